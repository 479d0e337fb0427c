use gridhall::internal::games::minesweeper::{Hint, HintReason};
use gridhall::{Game, Seat, Viewer};

use crate::field::{Field, Point};

/// Every set of cells that the mines could be on, found by trying them all.
pub fn fitting_layouts(field: &Field) -> Vec<Vec<Point>> {
    let view = field.game.view(Viewer::playing(Seat::FIRST));
    let number = |(x, y): Point| view.tile(x, y).unwrap().adjacent_mines();
    let covered: Vec<Point> = field.points().filter(|point| number(*point).is_none()).collect();
    let bits = || (0..covered.len()).map(|index| (1_u32 << index, covered[index]));
    let mask = |points: Vec<Point>| -> u32 {
        bits().filter(|(_, point)| points.contains(point)).map(|(bit, _)| bit).sum()
    };
    let clue = |point| Some((u32::from(number(point)?), mask(field.around(point))));
    let clues: Vec<(u32, u32)> = field.points().filter_map(clue).collect();
    (0_u32..1 << covered.len())
        .filter(|mines| mines.count_ones() as usize == view.mines())
        .filter(|mines| clues.iter().all(|(count, mask)| (mines & mask).count_ones() == *count))
        .map(|mines| bits().filter(|(bit, _)| mines & bit != 0).map(|(_, point)| point).collect())
        .collect()
}

/// Unfinished games with at most 14 covered cells, in many shapes and densities.
pub fn small_positions() -> impl Iterator<Item = Field> {
    let sizes = [(4, 4, 4), (5, 3, 6), (6, 3, 5), (2, 9, 5), (16, 1, 5), (5, 4, 7), (4, 4, 10)];
    (0..).zip(sizes.into_iter().cycle()).filter_map(|(seed, (width, height, mines))| {
        let mut field = Field::custom(width, height, mines, seed);
        let first = field.any_point();
        field.reveal(first);
        field.scatter(0.2);
        let is_small = field.shown().matches('#').count() <= 14;
        (is_small && field.game.outcome().is_none()).then_some(field)
    })
}

/// Checks that every certainty is true and every chance a chance. Gives the sum of the chances.
fn assert_sound(field: &Field, hint: &Hint) -> f64 {
    let (mines, mut sum) = (field.mines(), 0.0);
    for (x, y) in field.points() {
        let Some(chance) = hint.chances[y][x] else { continue };
        assert!((0.0..=1.0).contains(&chance), "{chance} at ({x}, {y})");
        assert_ne!(chance, if mines[y][x] { 0.0 } else { 1.0 }, "at ({x}, {y})");
        sum += chance;
    }
    sum
}

#[test]
fn chances_equal_brute_force_on_small_boards() {
    for field in small_positions().take(400) {
        let (hint, layouts, shown) = (field.hint(), fitting_layouts(&field), field.shown());
        assert!(hint.exact);
        let (view, mut has_safe_cell) = (field.game.view(Viewer::playing(Seat::FIRST)), false);
        for (x, y) in field.points() {
            let is_open = view.tile(x, y).unwrap().adjacent_mines().is_some();
            assert_eq!(hint.chances[y][x].is_none(), is_open);
            let Some(chance) = hint.chances[y][x] else { continue };
            let mined = layouts.iter().filter(|layout| layout.contains(&(x, y))).count();
            let expected = mined as f64 / layouts.len() as f64;
            assert!((chance - expected).abs() < 1e-6, "({x}, {y}) of {shown}: {chance}");
            has_safe_cell |= mined == 0;
        }
        assert_eq!(hint.reason != HintReason::Guess, has_safe_cell, "{shown}");
    }
}

#[test]
fn exact_chances_add_up_to_the_mines_on_tangled_boards() {
    let mut exact = 0;
    for seed in 0..10 {
        let mut field = Field::custom(30, 16, 130, seed);
        field.reveal((3, 3));
        field.scatter(0.15);
        let hint = field.hint();
        let sum = assert_sound(&field, &hint);
        assert!(!hint.exact || (sum - 130.0).abs() < 1e-3, "{sum}");
        exact += usize::from(hint.exact);
    }
    assert!(exact >= 5);
}

#[test]
fn the_largest_board_is_counted_exactly_at_any_density() {
    for mines in [8_000, 20_000, 39_900] {
        let mut field = Field::custom(200, 200, mines, 0);
        field.reveal((100, 100));
        field.scatter(0.002);
        let hint = field.hint();
        assert!(hint.exact);
        assert!((assert_sound(&field, &hint) - mines as f64).abs() < 0.05);
    }
}

#[test]
fn a_position_beyond_the_budget_gets_sound_estimates() {
    for (side, mines, share) in [(60, 1_400, 0.45), (200, 14_000, 0.15)] {
        let mut field = Field::custom(side, side, mines, 0);
        field.reveal((0, 0));
        field.scatter(share);
        let hint = field.hint();
        assert!(!hint.exact, "{side} a side");
        let error = assert_sound(&field, &hint) / mines as f64 - 1.0;
        assert!(error.abs() < 0.02, "{error}");
    }
}
