use gridhall::games::minesweeper::{Hint, HintReason};
use gridhall::games::{Game, Phase};

use crate::table::{Point, Table};

/// Every set of cells that the mines could be on, found by trying them all.
pub fn fitting_layouts(table: &Table) -> Vec<Vec<Point>> {
    let view = table.game.view(Phase::Playing);
    let number = |(x, y): Point| view.tile(x, y).unwrap().adjacent_mines();
    let covered: Vec<Point> = table.points().filter(|point| number(*point).is_none()).collect();
    let bits = || (0..covered.len()).map(|index| (1_u32 << index, covered[index]));
    let mask = |points: Vec<Point>| -> u32 {
        bits().filter(|(_, point)| points.contains(point)).map(|(bit, _)| bit).sum()
    };
    let clue = |point| Some((u32::from(number(point)?), mask(table.around(point))));
    let clues: Vec<(u32, u32)> = table.points().filter_map(clue).collect();
    (0_u32..1 << covered.len())
        .filter(|mines| mines.count_ones() as usize == view.mines())
        .filter(|mines| clues.iter().all(|(count, mask)| (mines & mask).count_ones() == *count))
        .map(|mines| bits().filter(|(bit, _)| mines & bit != 0).map(|(_, point)| point).collect())
        .collect()
}

/// Unfinished games with at most 14 covered cells, in many shapes and densities.
pub fn small_positions() -> impl Iterator<Item = Table> {
    let sizes = [(4, 4, 4), (5, 3, 6), (6, 3, 5), (2, 9, 5), (16, 1, 5), (5, 4, 7), (4, 4, 10)];
    (0..).zip(sizes.into_iter().cycle()).filter_map(|(seed, (width, height, mines))| {
        let mut table = Table::custom(width, height, mines, seed);
        let first = table.any_point();
        table.reveal(first);
        table.scatter(0.2);
        let is_small = table.shown().matches('#').count() <= 14;
        (is_small && table.game.outcome().is_none()).then_some(table)
    })
}

/// Checks that every certainty is true and every chance a chance. Gives the sum of the chances.
fn assert_sound(table: &Table, hint: &Hint) -> f64 {
    let (mines, mut sum) = (table.mines(), 0.0);
    for (x, y) in table.points() {
        let Some(chance) = hint.chances[y][x] else { continue };
        assert!((0.0..=1.0).contains(&chance), "{chance} at ({x}, {y})");
        assert_ne!(chance, if mines[y][x] { 0.0 } else { 1.0 }, "at ({x}, {y})");
        sum += chance;
    }
    sum
}

#[test]
fn chances_equal_brute_force_on_small_boards() {
    for table in small_positions().take(400) {
        let (hint, layouts, shown) = (table.hint(), fitting_layouts(&table), table.shown());
        assert!(hint.exact);
        let (view, mut has_safe_cell) = (table.game.view(Phase::Playing), false);
        for (x, y) in table.points() {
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
        let mut table = Table::custom(30, 16, 130, seed);
        table.reveal((3, 3));
        table.scatter(0.15);
        let hint = table.hint();
        let sum = assert_sound(&table, &hint);
        assert!(!hint.exact || (sum - 130.0).abs() < 1e-3, "{sum}");
        exact += usize::from(hint.exact);
    }
    assert!(exact >= 5);
}

#[test]
fn the_largest_board_is_counted_exactly_at_any_density() {
    for mines in [8_000, 20_000, 39_900] {
        let mut table = Table::custom(200, 200, mines, 0);
        table.reveal((100, 100));
        table.scatter(0.002);
        let hint = table.hint();
        assert!(hint.exact);
        assert!((assert_sound(&table, &hint) - mines as f64).abs() < 0.05);
    }
}

#[test]
fn a_position_beyond_the_budget_gets_sound_estimates() {
    for (side, mines, share) in [(60, 1_400, 0.45), (200, 14_000, 0.15)] {
        let mut table = Table::custom(side, side, mines, 0);
        table.reveal((0, 0));
        table.scatter(share);
        let hint = table.hint();
        assert!(!hint.exact, "{side} a side");
        let error = assert_sound(&table, &hint) / mines as f64 - 1.0;
        assert!(error.abs() < 0.02, "{error}");
    }
}
