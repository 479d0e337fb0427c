//! Boards that deduction alone can clear from the first reveal, without the mine count.
//!
//! As in Simon Tatham's Mines, a random layout is solved, and mines are moved wherever the solver
//! stalls. See [`attempt`] for why a board that has been cleared once needs no second check.

mod attempt;

use rand::Rng;

use super::layout::Layout;
use super::size::Size;
use crate::json::Invalid;
use attempt::Attempt;

const SHORTEST_SIDE: usize = 5;
const MOST_MINES_PERCENT: usize = 40;

/// An attempt takes time in proportion to the area, and the first nearly always succeeds.
const ATTEMPTS: usize = 32;

/// Refuses a size for which [`layout`] promises nothing.
pub(super) fn check(size: Size) -> Result<(), Invalid> {
    let (grid, mines) = (size.grid(), size.mines());
    if grid.width.min(grid.height) < SHORTEST_SIDE {
        return Err(Invalid(format!(
            "noGuess needs a width and height of {SHORTEST_SIDE} or more"
        )));
    }
    let most = grid.area() * MOST_MINES_PERCENT / 100;
    if mines > most {
        return Err(Invalid(format!(
            "noGuess allows at most {most} mines on a {}x{} board, not {mines}",
            grid.width, grid.height
        )));
    }
    Ok(())
}

/// The size must have passed [`check`].
pub(super) fn layout(size: Size, first: usize, rng: &mut dyn Rng) -> Layout {
    (0..ATTEMPTS)
        .find_map(|_| Attempt::run(Layout::random(size, first, rng), first, rng))
        .unwrap_or_else(|| banded(size, first))
}

/// The last resort, which lets the search be bounded: dull, but sure to need no guess.
///
/// The safe cells fill the rows nearest the first cell, which within the limits is three rows or
/// more. The first reveal floods them all, except for a lone cell in the last row, and the numbers
/// beside that one prove it safe.
fn banded(size: Size, first: usize) -> Layout {
    let grid = size.grid();
    let row = |cell| grid.point(cell).1;
    let mut cells: Vec<usize> = (0..grid.area()).collect();
    cells.sort_by_key(|cell| row(*cell).abs_diff(row(first)));
    let mut mines = vec![false; grid.area()];
    cells.iter().rev().take(size.mines()).for_each(|cell| mines[*cell] = true);
    Layout { grid, mines }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::SmallRng;

    use super::*;

    /// No seed is known to reach it, so the public surface cannot test it.
    #[test]
    fn the_last_resort_needs_no_guess() {
        let mut rng = SmallRng::seed_from_u64(0);
        for (width, height) in [(5, 5), (5, 8), (8, 5), (6, 6)] {
            let sizes = (1..width * height).map(|mines| Size::new(width, height, mines).unwrap());
            for size in sizes.filter(|size| check(*size).is_ok()) {
                for first in 0..width * height {
                    let layout = banded(size, first);
                    assert!(layout.fits(size));
                    assert!(!layout.mines[first] && layout.grid.counts(&layout.mines)[first] == 0);
                    let mended = Attempt::run(layout.clone(), first, &mut rng);
                    assert_eq!(mended, Some(layout), "{size:?} from {first} needed mending");
                }
            }
        }
    }
}
