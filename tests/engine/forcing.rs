//! Puzzles that turn on a sequence of threats. In each, x is to move.

use gridhall::internal::games::tictactoe::engine::{self, HintReason};
use gridhall::internal::games::tictactoe::{Board, Mark, Move, Position};

use crate::classic;
use crate::solver::winning_cells;

fn puzzle(length: usize, picture: &str) -> Position {
    let rows: Vec<_> = picture.split_whitespace().map(String::from).collect();
    let rules = classic(rows.len(), length).rules();
    Position::from_board(rules, Board::try_from(rows).unwrap(), Mark::X).unwrap()
}

/// Whether the side to move wins within this many moves, of which each but the last is a threat.
fn wins_by_threats(position: &Position, moves: usize) -> bool {
    let mover = position.mover();
    let works = |play: Move| {
        let mut next = position.clone();
        next.make(play);
        let Some(block) = winning_cells(&next, mover).pop() else { return false };
        let is_safe = winning_cells(&next, mover.other()).is_empty();
        next.make(block);
        is_safe && wins_by_threats(&next, moves - 1)
    };
    !winning_cells(position, mover).is_empty()
        || moves > 1 && position.moves().into_iter().any(works)
}

/// Plays the engine against itself, and checks that x wins as soon as the hint promised.
fn assert_wins(mut position: Position) {
    let hint = engine::hint(&position).unwrap();
    assert_eq!((hint.reason, hint.exact), (HintReason::ForcedWin, true));
    let promised = hint.explanation.split(' ').find_map(|word| word.parse::<usize>().ok()).unwrap();
    for _ in 0..2 * promised - 1 {
        position.make(engine::best_move(&position).unwrap());
        if let Some(ending) = position.ending() {
            return assert_eq!(ending.winner(), Some(Mark::X.seat()));
        }
    }
    panic!("no win in {promised} moves: {:#?}", position.board().rows());
}

/// Each four brings a closed two to three, round to the diagonal's open three. Then x wins.
const STAIRCASE: &str = "
    ....o......
    oxxx.......
    ....x......
    ....x......
    ...........
    ...o..xx...
    ...........
    ..........o
    ......x....
    .....x.....
    .ooo.......";

#[test]
fn it_wins_by_a_run_of_fours_while_the_opponent_has_an_open_three() {
    let position = puzzle(5, STAIRCASE);
    assert!(wins_by_threats(&position, 5) && !wins_by_threats(&position, 4));
    assert_wins(position);
}

#[test]
fn it_wins_by_a_four_and_a_three_with_any_line_length() {
    for length in 4..=9 {
        let mut rows = vec![vec!['.'; 15]; 15];
        rows[1][0] = 'o';
        (1..length - 1).for_each(|x| rows[1][x] = 'x');
        (2..length - 1).for_each(|y| rows[y][length - 1] = 'x');
        (1..length - 1).for_each(|x| rows[14][x] = 'o');
        let rows: Vec<_> = rows.into_iter().map(String::from_iter).collect();
        assert_wins(puzzle(length, &rows.join(" ")));
    }
}

#[test]
fn it_avoids_a_four_and_three_whose_block_makes_an_open_four() {
    let position = puzzle(
        5,
        ".........
         oxxx.....
         ....xo...
         ....xo...
         .....o...
         .........
         .....x...
         .........
         .........",
    );
    let tempting = Move::Place { x: 4, y: 1 };
    let blocked = position.after(tempting).unwrap().after(Move::Place { x: 5, y: 1 }).unwrap();
    assert_eq!(winning_cells(&blocked, Mark::O).len(), 2);
    assert_ne!(engine::best_move(&position), Some(tempting));
}

#[test]
fn it_stops_a_run_of_fours_before_the_first_is_played() {
    let attack = puzzle(5, &STAIRCASE.replace(".ooo.", "....."));
    assert!(wins_by_threats(&attack, 5));
    let mut position =
        Position::from_board(attack.rules(), attack.board().clone(), Mark::O).unwrap();
    position.make(engine::best_move(&position).unwrap());
    assert!(!wins_by_threats(&position, 5), "{:#?}", position.board().rows());
}
