use std::collections::HashMap;

use gridhall::Game;
use gridhall::internal::games::minesweeper::Move;
use serde_json::json;

use crate::field::{Field, LOST, Point, resolve};

/// Checks a first reveal: it is safe, and a zero wherever the mines leave room for one.
fn assert_fair_start(mut field: Field, mines: usize, first: Point) {
    field.reveal(first);
    assert_ne!(field.game.outcome(), LOST);
    let (laid, around) = (field.mines(), field.around(first));
    assert_eq!(laid.iter().flatten().filter(|mine| **mine).count(), mines);
    let has_room = mines + around.len() < field.width * field.height;
    assert_eq!(around.iter().all(|(x, y)| !laid[*y][*x]), has_room);
}

#[test]
fn the_first_reveal_is_safe_from_every_cell() {
    for (width, height, mines) in [(9, 9, 10), (7, 4, 19), (4, 7, 27), (1, 2, 1), (6, 1, 3)] {
        for (seed, first) in (0..).zip(Field::custom(width, height, mines, 0).points()) {
            assert_fair_start(Field::custom(width, height, mines, seed), mines, first);
        }
    }
}

#[test]
fn every_count_near_a_full_board_gives_a_game_or_a_clear_refusal() {
    for (width, height) in [(4, 3), (9, 9), (30, 16), (1, 12)] {
        let cells = width * height;
        for mines in cells - 10..=cells + 1 {
            let request = json!({"width": width, "height": height, "mines": mines});
            if mines >= cells {
                let start = format!("mines must be 1 to {}", cells - 1);
                assert!(resolve(request).unwrap_err().0.starts_with(&start));
                continue;
            }
            for first in [(0, 0), (width / 2, height / 2)] {
                assert_fair_start(Field::start(request.clone(), 0), mines, first);
            }
        }
    }
}

#[test]
fn every_layout_is_as_likely_as_the_next() {
    let mut seen = HashMap::<_, u32>::new();
    for seed in 0..2_000 {
        let mut field = Field::custom(3, 3, 2, seed);
        field.reveal((0, 0));
        *seen.entry(field.mines()).or_default() += 1;
    }
    assert_eq!(seen.len(), 10);
    assert!(seen.values().all(|times| (150..250).contains(times)), "{seen:?}");
}

#[test]
fn only_a_reveal_lays_the_mines_and_starts_the_clock() {
    let mut field = Field::custom(9, 9, 10, 0);
    field.play(Move::Flag { x: 0, y: 0 }).unwrap();
    assert_eq!(field.reveal((0, 0)), None);
    assert_eq!(field.play(Move::Chord { x: 1, y: 1 }), None);
    assert!(!field.game.is_timed());
    field.reveal((8, 8)).unwrap();
    assert!(field.game.is_timed());
    assert!(field.shown().starts_with('F'));
}
