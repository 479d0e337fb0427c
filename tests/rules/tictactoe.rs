use std::collections::HashMap;

use gridhall::internal::games::tictactoe::{self, Cell, Move, Position, Rules, Variant};
use gridhall::{Outcome, Refusal, Seat};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::played;

const X_WINS: Option<Outcome> = Some(Outcome::win(Seat::FIRST, "line"));

/// How many games from here are won by x, won by o, and drawn.
fn endings(position: Position, seen: &mut HashMap<Position, [u32; 3]>) -> [u32; 3] {
    if let Some(known) = seen.get(&position) {
        return *known;
    }
    let mut total = [0; 3];
    if let Some(outcome) = position.ending() {
        total[outcome.winner().map_or(2, Seat::index)] = 1;
    }
    for play in position.moves() {
        let below = endings(position.after(play).unwrap(), seen);
        total = [0, 1, 2].map(|kind| total[kind] + below[kind]);
    }
    seen.insert(position, total);
    total
}

#[test]
fn the_game_tree_has_its_known_size() {
    let mut positions = HashMap::new();
    let games = endings(Position::new(Rules::STANDARD), &mut positions);
    assert_eq!(positions.len(), 5_478);
    assert_eq!(games, [131_184, 77_904, 46_080]);
    assert_eq!(games.iter().sum::<u32>(), 255_168);
}

#[test]
fn a_ninth_move_that_wins_is_a_win() {
    let position = played(Rules::STANDARD, &[0, 1, 2, 3, 4, 5, 7, 6, 8]);
    assert_eq!(position.board().count(None), 0);
    assert_eq!(position.ending(), X_WINS);
}

#[test]
fn a_move_that_joins_two_runs_wins_and_the_whole_run_is_the_line() {
    let rules = Rules::new(9, Some(5), Variant::Classic).unwrap();
    for (first, step) in [(1, 1), (4, 9), (0, 10), (8, 8)] {
        let run: Vec<usize> = (0..6).map(|n| first + n * step).collect();
        let cells = [run[0], 72, run[1], 74, run[2], 76, run[4], 78, run[5], 80];
        let before = played(rules, &cells);
        assert_eq!(before.ending(), None);
        let after = before.after(before.move_at(before.board().cell(run[3]))).unwrap();
        assert_eq!(after.ending(), X_WINS);
        assert_eq!(
            after.winning_line(),
            Some(run.iter().map(|n| after.board().cell(*n)).collect())
        );
    }
}

#[test]
fn a_run_does_not_wrap_around_the_edge() {
    let rules = Rules::new(4, Some(3), Variant::Classic).unwrap();
    assert_eq!(played(rules, &[2, 12, 3, 15, 4]).ending(), None);
}

#[test]
fn illegal_moves_are_refused_with_their_reason() {
    let position = played(Rules::STANDARD, &[4]);
    assert_eq!(position.after(Move::Place { x: 1, y: 1 }), Err(tictactoe::CELL_TAKEN));
    assert_eq!(
        position.after(Move::Slide { x: 1, y: 1 }),
        Err(Refusal::rule("wrong_mode", "the board takes a move of type `place` now"))
    );
    for (x, y) in [(3, 0), (0, 3), (usize::MAX, usize::MAX)] {
        assert_eq!(position.after(Move::Place { x, y }), Err(Refusal::off_board(3, 3)));
    }
}

#[test]
fn rules_have_defaults_and_limits() {
    let win_length =
        |size, length, variant| Rules::new(size, length, variant).map(Rules::win_length).ok();
    let classic = [
        (2, None),
        (3, None),
        (4, None),
        (19, None),
        (20, None),
        (5, Some(2)),
        (5, Some(6)),
        (9, Some(9)),
    ];
    let expected = [None, Some(3), Some(4), Some(5), None, None, None, Some(9)];
    assert_eq!(classic.map(|(size, length)| win_length(size, length, Variant::Classic)), expected);
    let slide = [(9, None), (10, None), (4, Some(3)), (4, Some(4))];
    assert_eq!(
        slide.map(|(size, length)| win_length(size, length, Variant::Slide)),
        [Some(9), None, None, Some(4)]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_game_ends_exactly_when_some_window_is_all_one_mark(
        size in 3..9usize,
        length in 3..9usize,
        picks in prop::collection::vec(any::<prop::sample::Index>(), 64),
    ) {
        let length = length.min(size);
        let mut position = Position::new(Rules::new(size, Some(length), Variant::Classic).unwrap());
        for pick in picks {
            let mover = position.mover();
            position = position.after(*pick.get(&position.moves())).unwrap();
            let holds = |x, y| position.board().at(Cell { x, y }) == Some(mover);
            let won = position.board().cells().any(|Cell { x, y }| {
                (0..length).all(|n| holds(x + n, y))
                    || (0..length).all(|n| holds(x, y + n))
                    || (0..length).all(|n| holds(x + n, y + n))
                    || (0..length).all(|n| holds(x + n, y + length - 1 - n))
            });
            prop_assert_eq!(position.ending().and_then(|end| end.winner()), won.then_some(mover.seat()));
            let stored = serde_json::to_string(&position).unwrap();
            prop_assert_eq!(&serde_json::from_str::<Position>(&stored).unwrap(), &position);
            if position.ending().is_some() {
                prop_assert!(won || position.board().count(None) == 0);
                break;
            }
        }
    }
}
