//! The marks as bits along every *track*: a whole row, column or diagonal.

use super::cells::Cells;
use super::shape::gaps_in_lines;
use crate::games::tictactoe::{Mark, Rules};

/// More than the tracks that run in one direction.
const TRACKS: usize = 40;

pub(super) struct Tracks {
    length: usize,
    /// For each direction, what one step adds to a cell's number.
    steps: [usize; 4],
    /// For each cell and direction, its track and how far along that it is.
    places: Vec<[(u8, u8); 4]>,
    /// For each direction, track and side. Off the board, both sides have a mark. The cells start
    /// at bit `length - 1`, so that shifting by a cell's place centres it in its surroundings.
    marks: [[[u64; 2]; TRACKS]; 4],
}

impl Tracks {
    pub(super) fn empty(rules: Rules) -> Self {
        let size = rules.size();
        let place = |cell: usize| {
            let (x, y) = ((cell % size) as u8, (cell / size) as u8);
            [(y, x), (x, y), (x + size as u8 - y, y), (x + y, y)]
        };
        let mut tracks = Self {
            length: rules.win_length(),
            steps: [1, size, size + 1, size - 1],
            places: (0..size * size).map(place).collect(),
            marks: [[[u64::MAX; 2]; TRACKS]; 4],
        };
        for cell in 0..size * size {
            tracks.toggle(cell, Mark::X);
            tracks.toggle(cell, Mark::O);
        }
        tracks
    }

    pub(super) fn toggle(&mut self, cell: usize, mark: Mark) {
        for (marks, (track, along)) in self.marks.iter_mut().zip(self.places[cell]) {
            marks[track as usize][mark as usize] ^= 1 << (along as usize + self.length - 1);
        }
    }

    pub(super) fn holds(&self, cell: usize, mark: Mark) -> bool {
        self.around(cell, 0)[mark as usize] >> (self.length - 1) & 1 == 1
    }

    /// Each side's marks in one direction, with this cell at bit `length - 1`.
    #[inline(always)]
    pub(super) fn around(&self, cell: usize, direction: usize) -> [u64; 2] {
        let (track, along) = self.places[cell][direction];
        let [x, o] = self.marks[direction][track as usize];
        [x >> along, o >> along]
    }

    /// The whole track through a cell, and how far along it the cell is.
    #[inline(always)]
    pub(super) fn through(&self, cell: usize, direction: usize) -> ([u64; 2], usize) {
        let (track, along) = self.places[cell][direction];
        (self.marks[direction][track as usize], along as usize)
    }

    #[inline(always)]
    pub(super) fn step(&self, direction: usize) -> usize {
        self.steps[direction]
    }

    /// Whether two cells are near enough along one track to be in the same line.
    pub(super) fn are_aligned(&self, a: usize, b: usize) -> bool {
        let mut pairs = self.places[a].into_iter().zip(self.places[b]);
        pairs.any(|(a, b)| a.0 == b.0 && usize::from(a.1.abs_diff(b.1)) < self.length)
    }

    /// How many marks a side has in each line through a free cell that the other has not spoilt.
    pub(super) fn open_lines(&self, cell: usize, mark: Mark) -> impl Iterator<Item = usize> {
        let gaps = (0..4).flat_map(move |direction| self.gaps(cell, direction, mark));
        gaps.map(|gaps| self.length - 1 - gaps.count_ones() as usize)
    }

    /// The cells that a mark on this free one would leave a side needing to complete a line.
    pub(super) fn completions(&self, cell: usize, mark: Mark) -> Cells {
        let in_direction = |direction| {
            let lone = self.gaps(cell, direction, mark).filter(|gaps| gaps.is_power_of_two());
            let step = self.steps[direction];
            lone.map(move |gap| cell + gap.ilog2() as usize * step - (self.length - 1) * step)
        };
        (0..4).flat_map(in_direction).collect()
    }

    fn gaps(&self, cell: usize, direction: usize, mark: Mark) -> impl Iterator<Item = u64> {
        let around = self.around(cell, direction);
        gaps_in_lines(around[mark as usize], around[mark.other() as usize], self.length)
    }
}
