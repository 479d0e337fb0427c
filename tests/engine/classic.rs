use std::collections::HashSet;

use gridhall::internal::games::tictactoe::engine::{self, HintReason};
use gridhall::internal::games::tictactoe::{Mark, Position, Rules};
use gridhall::{Level, Seat};

use crate::solver::Solver;
use crate::{classic, scrambled, seeded, with_marks};

/// The winner of each game that the engine can be led into from here.
fn endings(position: &Position, engine_seat: Seat) -> Vec<Option<Seat>> {
    let moves = match position.ending() {
        Some(outcome) => return vec![outcome.winner()],
        None if position.mover().seat() == engine_seat => {
            vec![engine::best_move(position).unwrap()]
        }
        None => position.moves(),
    };
    moves.iter().flat_map(|play| endings(&position.after(*play).unwrap(), engine_seat)).collect()
}

/// Every unfinished 3×3 position, with either side having started.
fn standard_positions() -> impl Iterator<Item = Position> {
    let all = (0..19_683).flat_map(|number| {
        let mark = |cell| [None, Some(Mark::X), Some(Mark::O)][number / 3_usize.pow(cell) % 3];
        [Mark::X, Mark::O].map(|side| with_marks(Rules::STANDARD, (0..9).map(mark).collect(), side))
    });
    all.filter(|position| {
        let [ours, theirs] = [position.mover(), position.mover().other()]
            .map(|mark| position.board().count(Some(mark)));
        (theirs == ours || theirs == ours + 1) && position.ending().is_none()
    })
}

fn assert_perfect(position: &Position, solver: &mut Solver) {
    let value = solver.value(position);
    let first_best =
        position.moves().into_iter().find(|play| solver.value_of(position, *play) == value);
    let rows = position.board().rows();
    assert_eq!(engine::best_move(position), first_best, "{rows:?}");
    let chosen = engine::choose(position, Level::Best, &mut seeded(1)).unwrap();
    assert_eq!(solver.value_of(position, chosen), value, "{rows:?}");
}

#[test]
fn on_3x3_it_loses_no_line_of_play_in_either_seat() {
    for seat in [Seat::FIRST, Seat::SECOND] {
        let results: HashSet<_> = endings(&classic(3, 3), seat).into_iter().collect();
        assert_eq!(results, HashSet::from([Some(seat), None]));
    }
}

#[test]
fn on_3x3_it_wins_every_won_position_against_every_defence() {
    let mut solver = Solver::new(Rules::STANDARD);
    let won: Vec<_> = standard_positions().filter(|position| solver.value(position) > 0).collect();
    assert_eq!(won.len(), 2 * 2_836);
    for position in won {
        let seat = position.mover().seat();
        assert!(endings(&position, seat).iter().all(|winner| *winner == Some(seat)));
    }
}

#[test]
fn on_3x3_it_plays_the_fastest_win_or_slowest_loss_on_the_lowest_cell() {
    let mut solver = Solver::new(Rules::STANDARD);
    let checked = standard_positions().inspect(|position| assert_perfect(position, &mut solver));
    assert_eq!(checked.count(), 2 * 4_520);
}

#[test]
fn on_4x4_the_first_player_wins_with_three_in_a_row() {
    let start = classic(4, 3);
    assert!(Solver::new(start.rules()).value(&start) > 0);
    assert_eq!(engine::hint(&start).unwrap().reason, HintReason::ForcedWin);
    assert!(endings(&start, Seat::FIRST).iter().all(|winner| *winner == Some(Seat::FIRST)));
}

#[test]
fn on_4x4_four_in_a_row_is_a_draw() {
    let start = classic(4, 4);
    assert_eq!(Solver::new(start.rules()).value(&start), 0);
    let hint = engine::hint(&start).unwrap();
    assert_eq!((hint.reason, hint.exact), (HintReason::HoldsDraw, true));
}

#[test]
fn on_4x4_it_is_perfect_in_sampled_positions() {
    for (start, moves) in [(classic(4, 3), 1..8), (classic(4, 4), 5..13)] {
        let (mut solver, mut rng) = (Solver::new(start.rules()), seeded(4));
        for moves in moves.cycle().take(200) {
            assert_perfect(&scrambled(start.clone(), moves, &mut rng), &mut solver);
        }
    }
}

#[test]
fn best_varies_its_games_among_equal_moves() {
    let opening = |seed| engine::choose(&classic(3, 3), Level::Best, &mut seeded(seed));
    assert_eq!((0..100).filter_map(opening).collect::<HashSet<_>>().len(), 9);
}
