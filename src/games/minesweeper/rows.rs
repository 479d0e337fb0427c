//! A grid as text: one string for each row, and one character for each cell.

use super::grid::Grid;
use crate::json::Invalid;

pub(super) fn write_rows(grid: Grid, symbol: impl Fn(usize) -> char) -> Vec<String> {
    let row = |y| (y * grid.width..(y + 1) * grid.width).map(&symbol).collect();
    (0..grid.height).map(row).collect()
}

/// The reverse of [`write_rows`]. Errors quote no cell, since they may be logged or shown.
pub(super) fn read_rows<T>(
    rows: &[String],
    meaning: impl Fn(u8) -> Option<T>,
) -> Result<(Grid, Vec<T>), Invalid> {
    let grid = Grid { width: rows.first().map_or(0, String::len), height: rows.len() };
    if rows.iter().any(|row| row.len() != grid.width) {
        return Err(Invalid("the rows differ in length".into()));
    }
    let mut cells = Vec::with_capacity(grid.area());
    for row in rows {
        for symbol in row.bytes() {
            cells.push(meaning(symbol).ok_or_else(|| Invalid("a cell is unreadable".into()))?);
        }
    }
    Ok((grid, cells))
}
