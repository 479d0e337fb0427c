//! A layout as a client gives it: drawn with `*` and `.`, or the rows of a finished game.

use super::grid::Grid;
use super::layout::Layout;
use super::size::Size;
use crate::json::Invalid;

/// The layout and its size. A refusal names the cell at fault, since the rows are the client's own.
pub(super) fn read(rows: &[String]) -> Result<(Layout, Size), Invalid> {
    checked(rows).map_err(|cause| Invalid(format!("layout: {cause}")))
}

fn checked(rows: &[String]) -> Result<(Layout, Size), Invalid> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    let grid = Grid { width, height: rows.len() };
    if let Some(y) = rows.iter().position(|row| row.chars().count() != width) {
        return Err(Invalid(format!("row {y} differs in length from row 0")));
    }
    // The sides are judged before any cell is.
    Size::new(grid.width, grid.height, 1)?;

    let symbols: Vec<char> = rows.iter().flat_map(|row| row.chars()).collect();
    let is_mine = |(cell, symbol): (usize, &char)| match symbol {
        '*' | 'X' | 'F' => Ok(true),
        '.' | '#' | '?' | '!' | '0'..='8' => Ok(false),
        _ => Err(Invalid(format!(
            "{symbol:?} at {:?} is not `*` for a mine, `.` for a safe cell, or a symbol of a \
             finished game",
            grid.point(cell)
        ))),
    };
    let mines = symbols.iter().enumerate().map(is_mine).collect::<Result<Vec<_>, _>>()?;

    // Only a finished game shows `*`, `X` or `!`. In any other, a covered cell may be a mine.
    let has_any = |wanted: &[char]| symbols.iter().any(|symbol| wanted.contains(symbol));
    if has_any(&['#', '?']) && !has_any(&['*', 'X', '!']) {
        return Err(Invalid(
            "these could be the rows of an unfinished game, which do not say where the mines are; \
             write `*` for each mine"
                .into(),
        ));
    }
    for (cell, count) in grid.counts(&mines).into_iter().enumerate() {
        if let Some(number) =
            symbols[cell].to_digit(10).filter(|number| *number != u32::from(count))
        {
            let point = grid.point(cell);
            return Err(Invalid(format!("the {number} at {point:?} should be {count}")));
        }
    }
    let size = Size::new(grid.width, grid.height, mines.iter().filter(|mine| **mine).count())?;
    Ok((Layout { grid, mines }, size))
}
