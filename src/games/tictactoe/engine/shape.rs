//! What a mark would make along one direction.

/// The names are those of five in a row. With any other length a *four* still lacks one mark, a
/// *three* two, and a *two* three. An *open* shape can be completed in two ways, and a *wide* one
/// in more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Dead,
    /// Less than a two, with no other mark.
    Alone,
    /// Less than a two, but not alone. Only lines of six or more have this.
    Begun,
    Two,
    OpenTwo,
    WideTwo,
    Three,
    OpenThree,
    WideThree,
    Four,
    OpenFour,
    Five,
}

use Shape::*;

impl Shape {
    pub(super) const ALL: [Self; 12] = [
        Dead, Alone, Begun, Two, OpenTwo, WideTwo, Three, OpenThree, WideThree, Four, OpenFour,
        Five,
    ];

    /// The shape of a mark in the middle of `2 * length - 1` cells, given as bits: those that hold
    /// the same mark, and those that hold the other or are off the board.
    fn of(ours: u64, barred: u64, length: usize) -> Self {
        let (mut fewest, mut ways, mut last) = (u32::MAX, 0, u64::MAX);
        for gaps in gaps_in_lines(ours, barred, length) {
            let lacking = gaps.count_ones();
            if lacking < fewest {
                (fewest, ways) = (lacking, 0);
            }
            // Lines that lack the same cells are only one way to win.
            if lacking == fewest && gaps != last {
                (ways, last) = (ways + 1, gaps);
            }
        }
        match (fewest, ways) {
            (_, 0) => Dead,
            (0, _) => Five,
            (1, 1) => Four,
            (1, _) => OpenFour,
            (2, 1) => Three,
            (2, 2) => OpenThree,
            (2, _) => WideThree,
            (3, 1) => Two,
            (3, 2) => OpenTwo,
            (3, _) => WideTwo,
            _ if fewest as usize == length - 1 => Alone,
            _ => Begun,
        }
    }
}

/// For each line through the middle cell that is not barred, the other cells that it lacks.
pub(super) fn gaps_in_lines(ours: u64, barred: u64, length: usize) -> impl Iterator<Item = u64> {
    let gaps = !(ours | 1 << (length - 1));
    let lines = (0..length).map(move |start| ((1 << length) - 1) << start);
    lines.filter(move |line: &u64| line & barred == 0).map(move |line| line & gaps)
}

/// The shapes that have been worked out so far. Lines longer than five have too many to keep.
pub(super) struct Shapes(Vec<u8>);

impl Shapes {
    pub(super) fn new(length: usize) -> Self {
        Self(vec![0; if length <= 5 { 1 << (4 * length - 2) } else { 0 }])
    }

    /// The number of the shape that x would make, plus that of o's shifted up by 16 bits.
    #[inline(always)]
    pub(super) fn get(&mut self, [x, o]: [u64; 2], length: usize) -> u32 {
        let width = 2 * length - 1;
        let (x, o) = (x & ((1 << width) - 1), o & ((1 << width) - 1));
        let index = if length <= 5 { (x << width | o) as usize } else { 0 };
        let pair = if index < self.0.len() {
            // Kept inverted, so that zero means unknown.
            if self.0[index] == 0 {
                self.0[index] = !pair(x, o, length);
            }
            !self.0[index]
        } else {
            pair(x, o, length)
        } as u32;
        (pair | pair << 12) & 0xf_000f
    }
}

#[cold]
fn pair(x: u64, o: u64, length: usize) -> u8 {
    Shape::of(x, o, length) as u8 | (Shape::of(o, x, length) as u8) << 4
}
