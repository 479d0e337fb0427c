//! Dots and boxes: its rules by counting, and how the generic engine plays it.

use std::collections::HashMap;

use gridhall::internal::games::dots::{Dots, Move, Options, Toward};
use gridhall::{Game, Level, Seat, Viewer};
use serde_json::json;

use crate::players::{after, engine_move, legal_moves, mover, record, seeded, start};

const fn right(x: usize, y: usize) -> Move {
    Move::Draw { x, y, toward: Toward::Right }
}

const fn down(x: usize, y: usize) -> Move {
    Move::Draw { x, y, toward: Toward::Down }
}

fn played(width: usize, height: usize, players: usize, moves: &[Move]) -> Dots {
    moves.iter().fold(start(&Options { width, height }, players), |game, play| after(&game, play))
}

fn scores(game: &Dots) -> Vec<u8> {
    game.view(Viewer::playing(Seat::FIRST)).scores
}

/// The games that go on from here to a win for seat 0, a draw, and a win for seat 1.
fn endings(game: &Dots, known: &mut HashMap<(u32, Seat, Vec<u8>), [u64; 3]>) -> [u64; 3] {
    if let Some(outcome) = game.outcome() {
        return [Some(Seat::FIRST), None, Some(Seat::SECOND)]
            .map(|seat| u64::from(outcome.winner() == seat));
    }
    let moves = legal_moves(game);
    let bit = |&Move::Draw { x, y, toward }: &Move| 1 << (16 * toward as usize + 4 * y + x);
    let key = (moves.iter().map(bit).sum(), mover(game), scores(game));
    if let Some(counts) = known.get(&key) {
        return *counts;
    }
    let each = moves.iter().map(|play| endings(&after(game, play), known));
    let counts = each.fold([0; 3], |sum, more| [0, 1, 2].map(|index| sum[index] + more[index]));
    known.insert(key, counts);
    counts
}

/// `bench/games.py` gets the same numbers from OpenSpiel.
#[test]
fn all_games_on_small_boards_end_as_they_do_in_openspiel() {
    let count = |width, height| endings(&played(width, height, 2, &[]), &mut HashMap::new());
    assert_eq!(count(3, 1), [1_280_448, 0, 2_348_352]);
    assert_eq!(count(1, 3), [1_280_448, 0, 2_348_352]);
    assert_eq!(count(2, 2), [201_415_680, 76_096_512, 201_489_408]);
}

#[test]
fn a_line_that_closes_two_boxes_scores_both_and_moves_again() {
    let ring = [right(0, 0), right(1, 0), down(0, 0), down(2, 0), right(0, 1), right(1, 1)];
    let game = after(&played(3, 2, 4, &ring), &down(1, 0));
    let expected = json!({
        "scores": [0, 0, 2, 0],
        "right": ["01.", "01.", "..."],
        "down": ["223.", "...."],
        "boxes": ["22.", "..."],
    });
    assert_eq!(json!(game.view(Viewer::playing(Seat::FIRST))), expected);
    assert_eq!(mover(&game).index(), 2);
}

#[test]
fn refusals_give_the_bounds_for_each_direction() {
    let game = played(3, 2, 2, &[right(2, 2), down(3, 1)]);
    let refusal = |play| game.decide(Seat::FIRST, &play, &mut seeded(0)).unwrap_err();
    assert_eq!(refusal(down(3, 1)).code(), "line_taken");
    for (play, bounds) in [
        (right(3, 0), "x must be below 3 and y below 3"),
        (right(0, usize::MAX), "x must be below 3 and y below 3"),
        (down(0, 2), "x must be below 4 and y below 2"),
    ] {
        assert_eq!(refusal(play).code(), "off_board");
        assert!(refusal(play).to_string().ends_with(bounds), "{}", refusal(play));
    }
}

#[test]
fn a_seat_that_leaves_keeps_its_boxes_but_is_passed_over_and_last() {
    let mut game = played(2, 2, 3, &[right(0, 0), down(0, 0), right(0, 1), down(1, 0)]);
    assert!(game.leave(Seat::FIRST));
    while game.outcome().is_none() {
        assert_ne!(mover(&game), Seat::FIRST);
        game = after(&game, &legal_moves(&game)[0]);
    }
    assert_eq!((scores(&game)[0], game.outcome().unwrap().places(3)[0]), (1, 3));
}

#[test]
fn best_takes_a_free_box_on_any_board() {
    for side in [4, 10] {
        let game = played(side, side, 2, &[right(1, 1), down(1, 1), right(1, 2)]);
        assert_eq!(engine_move(&game, 2, Level::Best, &mut seeded(0)), down(2, 1));
    }
}

#[test]
fn best_gives_no_box_away_while_it_need_not() {
    // The top three rows of boxes have two sides each, so most moves would give one away.
    let lines: Vec<_> = (0..4).flat_map(|y| (0..4).map(move |x| right(x, y))).collect();
    let game = played(4, 4, 2, &lines);
    let game = after(&game, &engine_move(&game, 2, Level::Best, &mut seeded(0)));
    assert!(legal_moves(&game).iter().all(|play| scores(&after(&game, play)) == [0, 0]));
}

#[test]
fn best_gives_up_two_boxes_to_take_the_last_chain() {
    // Each row is a chain of four. The top one has been opened, and two of its boxes taken.
    let mut lines: Vec<_> = (0..3).flat_map(|y| (0..4).map(move |x| right(x, y))).collect();
    lines.extend([down(0, 0), down(1, 0), down(2, 0)]);
    assert_eq!(engine_move(&played(4, 2, 2, &lines), 2, Level::Best, &mut seeded(0)), down(4, 0));
}

#[test]
fn medium_beats_easy() {
    let (wins, losses) = record(&played(3, 2, 2, &[]), Level::Medium, Level::Easy, 6);
    assert!(wins > 2 * losses, "{wins} to {losses}");
}
