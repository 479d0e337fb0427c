//! Sets of cells as bits. Each column is a byte, with its bottom cell lowest. The two spare bits of
//! a byte keep a line from running on into the next column.

pub(super) const WIDTH: usize = 7;
pub(super) const HEIGHT: usize = 6;

pub(super) const BOTTOM: u64 = 0x01_01_01_01_01_01_01;
pub(super) const BOARD: u64 = BOTTOM * 0b11_1111;
/// Rows 1, 3 and 5 from the bottom, which fall to the first player when a board fills up evenly.
pub(super) const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
pub(super) const EVEN_ROWS: u64 = BOARD ^ ODD_ROWS;
/// The shifts that go one cell up, down and right, right, and up and right.
pub(super) const DIRECTIONS: [u32; 4] = [1, 7, 8, 9];

/// The cell in column `x` and row `y` from the top, both of which must be on the board.
pub(super) const fn cell(x: usize, y: usize) -> u64 {
    1 << (8 * x + HEIGHT - 1 - y)
}

/// The cells of a column, of which there are none off the board.
pub(super) const fn column(x: usize) -> u64 {
    if x < WIDTH { 0b11_1111 << (8 * x) } else { 0 }
}

pub(super) const fn column_of(cell: u64) -> usize {
    cell.trailing_zeros() as usize / 8
}

pub(super) const fn mirror(cells: u64) -> u64 {
    cells.swap_bytes() >> 8
}

pub(super) const fn has_several(cells: u64) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

/// Each cell as a set of its own.
pub(super) fn each(mut cells: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// These cells and all that are above them.
pub(super) const fn and_above(cells: u64) -> u64 {
    let cells = (cells | cells << 1) & BOARD;
    let cells = (cells | cells << 2) & BOARD;
    (cells | cells << 2) & BOARD
}

/// The first cell of every four in a row that runs in one direction.
pub(super) const fn line_starts(cells: u64, step: u32) -> u64 {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}

pub(super) const fn has_line(cells: u64) -> bool {
    line_starts(cells, 1) | line_starts(cells, 7) | line_starts(cells, 8) | line_starts(cells, 9)
        != 0
}

/// The cells, empty or not, that would make four in a row with these discs.
pub(super) const fn threats(discs: u64) -> u64 {
    const fn along(discs: u64, step: u32) -> u64 {
        let two_before = discs << step & discs << (2 * step);
        let two_after = discs >> step & discs >> (2 * step);
        two_before & (discs << (3 * step) | discs >> step)
            | two_after & (discs >> (3 * step) | discs << step)
    }
    let on_top = discs << 1 & discs << 2 & discs << 3;
    (on_top | along(discs, 7) | along(discs, 8) | along(discs, 9)) & BOARD
}
