use std::collections::HashSet;

use gridhall::Game;
use gridhall::internal::games::minesweeper::{HintReason, Move};
use serde_json::json;

use crate::field::{Field, Point, WON};

fn no_guess(width: usize, height: usize, mines: usize, seed: u64) -> Field {
    Field::start(json!({"width": width, "height": height, "mines": mines, "noGuess": true}), seed)
}

/// A plain second solver, which shares nothing with the first and is not told the mine count.
fn can_be_deduced(field: &Field, first: Point) -> bool {
    let mines = field.mines();
    let is_mine = |(x, y): &&Point| mines[*y][*x];
    let mut known = vec![vec![false; field.width]; field.height];
    let (mut numbers, mut learnt) = (Vec::new(), vec![first]);
    while !learnt.is_empty() {
        for (x, y) in learnt.drain(..) {
            if !std::mem::replace(&mut known[y][x], true) && !mines[y][x] {
                numbers.push(((x, y), field.around((x, y))));
            }
        }
        numbers.retain_mut(|(_, cells)| {
            cells.retain(|(x, y)| !known[*y][*x]);
            !cells.is_empty()
        });
        let count = |cells: &[Point]| cells.iter().filter(is_mine).count();
        for (_, cells) in &numbers {
            if count(cells) == 0 || count(cells) == cells.len() {
                learnt.extend(cells);
            }
        }
        if !learnt.is_empty() {
            continue;
        }
        for ((x, y), more) in &numbers {
            let is_near = |(u, v): Point| x.abs_diff(u) <= 2 && y.abs_diff(v) <= 2;
            for (_, fewer) in numbers.iter().filter(|(point, _)| is_near(*point)) {
                let only_more = more.iter().filter(|cell| !fewer.contains(cell));
                if count(more) == count(fewer) + only_more.clone().count() {
                    learnt
                        .extend(only_more.chain(fewer.iter().filter(|cell| !more.contains(cell))));
                }
            }
        }
    }
    field.points().all(|(x, y)| mines[y][x] || known[y][x])
}

fn assert_no_guess(mut field: Field, mines: usize, first: Point) {
    field.reveal(first);
    let laid = field.mines();
    assert_eq!(laid.iter().flatten().filter(|mine| **mine).count(), mines);
    assert!(field.around(first).iter().chain([&first]).all(|(x, y)| !laid[*y][*x]));
    assert!(can_be_deduced(&field, first), "from {first:?}: {}", json!(field.game));
}

#[test]
fn the_second_solver_rejects_a_guess_and_the_mine_count() {
    assert!(can_be_deduced(&Field::drawn("..#*# ..### ..###"), (0, 0)));
    assert!(!can_be_deduced(&Field::drawn("..* ..#"), (0, 0)));
    assert!(!can_be_deduced(&Field::drawn("..*#"), (0, 0)));
}

#[test]
fn the_smallest_board_needs_no_guess_from_any_cell_with_any_count() {
    for mines in 1..=10 {
        for (seed, first) in (0..).zip(no_guess(5, 5, mines, 0).points()) {
            assert_no_guess(no_guess(5, 5, mines, seed), mines, first);
        }
    }
}

#[test]
fn boards_need_no_guess_up_to_the_limits() {
    let sizes = [(9, 9, 10), (30, 16, 99), (30, 16, 170), (30, 16, 192), (5, 200, 400)];
    for (width, height, mines) in sizes.into_iter().chain([(200, 5, 400), (60, 60, 1_440)]) {
        for (seed, first) in (0..).zip([(0, 0), (width / 2, height / 2), (width - 1, 1)]) {
            assert_no_guess(no_guess(width, height, mines, seed), mines, first);
        }
    }
}

#[test]
fn the_largest_and_densest_board_needs_no_guess() {
    assert_no_guess(no_guess(200, 200, 16_000, 0), 16_000, (199, 0));
}

#[test]
fn dense_boards_vary_and_spread_their_mines() {
    let (mut layouts, mut near) = (HashSet::new(), 0);
    for seed in 0..20 {
        let mut field = no_guess(30, 16, 170, seed);
        field.reveal((0, 0));
        near += field.mines().iter().flat_map(|row| &row[..15]).filter(|mine| **mine).count();
        layouts.insert(field.mines());
    }
    assert_eq!(layouts.len(), 20);
    assert!((70..100).contains(&(near / 20)), "{} of 170 in the nearer half", near / 20);
}

#[test]
fn hints_clear_a_board_by_deduction_alone() {
    for seed in 0..10 {
        let mut field = no_guess(9, 9, 25, seed);
        field.reveal((4, 4));
        while field.game.outcome().is_none() {
            let hint = field.hint();
            assert_eq!(hint.reason, HintReason::Deduction);
            field.play(hint.play);
        }
        assert_eq!(field.game.outcome(), WON);
    }
}

#[test]
fn only_the_reveal_that_makes_the_board_is_costly() {
    let reveal = |x| Move::Reveal { x, y: 0 };
    assert!(!Field::custom(9, 9, 10, 0).game.is_costly(&reveal(0)));
    let mut field = no_guess(9, 9, 10, 0);
    field.play(Move::Flag { x: 1, y: 0 });
    let plays = [reveal(0), reveal(1), reveal(9), Move::Flag { x: 0, y: 0 }];
    assert_eq!(plays.map(|play| field.game.is_costly(&play)), [true, false, false, false]);
    field.reveal((8, 8));
    assert!((0..9).all(|x| !field.game.is_costly(&reveal(x))));
}
