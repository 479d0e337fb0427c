use std::collections::{HashMap, HashSet};

use gridhall::internal::games::tictactoe::{self, Mode, Move, Position, Rules, Variant};
use gridhall::{Outcome, Refusal, Seat};

use crate::played;

fn achi(size: usize) -> Rules {
    Rules::new(size, None, Variant::Slide).unwrap()
}

/// Every position that play can reach, with those that follow it.
fn graph() -> HashMap<Position, Vec<Position>> {
    let (mut graph, mut frontier) = (HashMap::new(), vec![Position::new(achi(3))]);
    while let Some(position) = frontier.pop() {
        graph.entry(position).or_insert_with_key(|position| {
            let next: Vec<_> =
                position.moves().iter().map(|play| position.after(*play).unwrap()).collect();
            frontier.extend(next.clone());
            next
        });
    }
    graph
}

#[test]
fn x_wins_from_the_centre_and_loses_after_any_other_opening() {
    let graph = graph();
    assert_eq!(graph.len(), 5_716);
    let mut winners: HashMap<&Position, Seat> = graph
        .keys()
        .filter_map(|position| Some((position, position.ending()?.winner()?)))
        .collect();
    loop {
        let settled = winners.len();
        for (position, next) in &graph {
            let mover = position.mover().seat();
            if next.iter().any(|next| winners.get(next) == Some(&mover)) {
                winners.insert(position, mover);
            } else if !next.is_empty() && next.iter().all(|next| winners.contains_key(next)) {
                winners.insert(position, mover.other());
            }
        }
        if winners.len() == settled {
            break;
        }
    }
    for opening in 0..9 {
        let expected = if opening == 4 { Seat::FIRST } else { Seat::SECOND };
        assert_eq!(winners.get(&played(achi(3), &[opening])), Some(&expected), "opening {opening}");
    }
}

#[test]
fn a_player_with_no_slide_loses_even_straight_after_the_last_placement() {
    let position = played(achi(3), &[2, 1, 5, 3, 6, 4, 7, 8]);
    assert_eq!(position.board().rows(), [".ox", "oox", "xxo"]);
    assert_eq!(position.ending(), Some(Outcome::win(Seat::SECOND, "blocked")));
    let blocked =
        |position: &&Position| position.ending().is_some_and(|end| end.reason() == "blocked");
    let graph = graph();
    let losers: HashSet<_> =
        graph.keys().filter(blocked).map(|position: &Position| position.mover().seat()).collect();
    assert_eq!(losers.len(), 2);
    assert!(graph.iter().all(|(position, next)| next.is_empty() == position.ending().is_some()));
}

#[test]
fn pieces_slide_along_rows_columns_and_the_long_diagonals_only() {
    for (size, links) in [(3, 12 + 4), (4, 24 + 6), (9, 144 + 16)] {
        let board = Position::new(achi(size)).board().clone();
        let linked =
            board.cells().map(|a| board.cells().filter(|b| board.are_linked(a, *b)).count());
        assert_eq!(linked.sum::<usize>(), 2 * links);
    }
    let board = Position::new(achi(3)).board().clone();
    assert!(board.are_linked(board.cell(8), board.cell(4)));
    assert!(!board.are_linked(board.cell(1), board.cell(3)));
}

#[test]
fn a_slide_names_a_piece_of_ones_own_beside_the_gap() {
    let position = played(achi(3), &[4, 2, 5, 3, 0, 8, 7, 1]);
    assert_eq!(position.mode(), Mode::Slide);
    assert_eq!(position.moves(), [Move::Slide { x: 1, y: 1 }, Move::Slide { x: 1, y: 2 }]);
    assert_eq!(position.after(Move::Slide { x: 0, y: 0 }), Err(tictactoe::NOT_ADJACENT));
    assert_eq!(position.after(Move::Slide { x: 0, y: 1 }), Err(tictactoe::NOT_YOUR_PIECE));
    assert_eq!(position.after(Move::Slide { x: 0, y: 2 }), Err(tictactoe::NOT_YOUR_PIECE));
    assert_eq!(
        position.after(Move::Place { x: 0, y: 2 }),
        Err(Refusal::rule("wrong_mode", "the board takes a move of type `slide` now"))
    );
}

#[test]
fn the_last_allowed_slide_draws_unless_it_wins() {
    let start = played(achi(3), &[4, 2, 5, 3, 0, 8, 7, 1]);
    let outcome_with = |limit| {
        let mut position = start.clone().with_slide_limit(limit);
        for cell in [7, 8, 5].into_iter().take(limit as usize) {
            position = position.after(position.move_at(position.board().cell(cell))).unwrap();
        }
        position.ending()
    };
    assert_eq!(outcome_with(2), Some(Outcome::draw("slide_limit")));
    assert_eq!(outcome_with(3), Some(Outcome::win(Seat::FIRST, "line")));
}
