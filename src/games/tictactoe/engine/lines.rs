//! What every free cell offers each side, kept up to date as marks come and go.

use super::cells::{CAPACITY, Cells};
use super::prospect::{FORCES, Force, Prospect, Prospects};
use super::shape::Shapes;
use super::tracks::Tracks;
use crate::games::tictactoe::{Mark, Rules};

#[derive(Clone)]
struct Tally {
    /// For each cell, the code of x's prospect and, above it, that of o's. Zero if it is taken.
    codes: [u32; CAPACITY],
    /// For each side, the cells of each force from `TwoOpenThrees` up.
    by_force: [[Cells; FORCES]; 2],
    worth: [i32; 2],
}

impl Tally {
    #[inline(always)]
    fn assign(&mut self, cell: usize, codes: u32, prospects: &mut Prospects) {
        let before = self.codes[cell];
        self.codes[cell] = codes;
        let new = (prospects.learn(codes as u16), prospects.learn((codes >> 16) as u16));
        self.replace(cell, 0, prospects.recall(before as u16), new.0);
        self.replace(cell, 1, prospects.recall((before >> 16) as u16), new.1);
    }

    #[inline(always)]
    fn replace(&mut self, cell: usize, side: usize, old: Prospect, new: Prospect) {
        self.worth[side] += new.worth as i32 - old.worth as i32;
        // Most changes are among the weaker forces, and one branch that skips them predicts well.
        let (old, new) = (old.force as usize, new.force as usize);
        if (old != new) & (old | new >= Force::TwoOpenThrees as usize) {
            self.by_force[side][old].toggle(cell);
            self.by_force[side][new].toggle(cell);
        }
    }
}

pub(super) struct Lines {
    length: usize,
    tracks: Tracks,
    shapes: Shapes,
    prospects: Prospects,
    /// One for each move being tried, since copying a tally is quicker than undoing a change to it.
    tallies: Vec<Tally>,
    current: usize,
}

impl Lines {
    pub(super) fn empty(rules: Rules) -> Self {
        let tally = Tally { codes: [0; CAPACITY], by_force: Default::default(), worth: [0; 2] };
        let mut lines = Self {
            length: rules.win_length(),
            tracks: Tracks::empty(rules),
            shapes: Shapes::new(rules.win_length()),
            prospects: Prospects::new(),
            tallies: vec![tally],
            current: 0,
        };
        (0..rules.size().pow(2)).for_each(|cell| lines.survey(cell));
        lines
    }

    pub(super) fn tracks(&self) -> &Tracks {
        &self.tracks
    }

    #[inline(always)]
    pub(super) fn prospect(&self, cell: usize, mark: Mark) -> Prospect {
        let codes = self.tallies[self.current].codes[cell];
        self.prospects.recall((codes >> (16 * mark as usize)) as u16)
    }

    /// The cells on which a side would make exactly this, which must be `TwoOpenThrees` or more.
    #[inline(always)]
    pub(super) fn cells(&self, force: Force, mark: Mark) -> &Cells {
        &self.tallies[self.current].by_force[mark as usize][force as usize]
    }

    /// The sum of what the free cells are worth to a side.
    pub(super) fn worth(&self, mark: Mark) -> i32 {
        self.tallies[self.current].worth[mark as usize]
    }

    pub(super) fn add(&mut self, cell: usize, mark: Mark) {
        self.tracks.toggle(cell, mark);
        self.tallies[self.current].assign(cell, 0, &mut self.prospects);
        self.spread(cell);
    }

    pub(super) fn remove(&mut self, cell: usize, mark: Mark) {
        self.tracks.toggle(cell, mark);
        self.survey(cell);
        self.spread(cell);
    }

    /// Prepares for a move that [`Self::restore`] will take back.
    pub(super) fn save(&mut self) {
        match &mut self.tallies[self.current..] {
            [tally, next, ..] => next.clone_from(tally),
            _ => self.tallies.extend_from_within(self.current..),
        }
        self.current += 1;
    }

    pub(super) fn restore(&mut self, mark: Mark, added: usize, removed: Option<usize>) {
        self.tracks.toggle(added, mark);
        if let Some(cell) = removed {
            self.tracks.toggle(cell, mark);
        }
        self.current -= 1;
    }

    /// Works out the four shapes of a free cell.
    fn survey(&mut self, cell: usize) {
        let mut codes = 0;
        for direction in 0..4 {
            let shapes = self.shapes.get(self.tracks.around(cell, direction), self.length);
            codes |= shapes << (4 * direction);
        }
        self.tallies[self.current].assign(cell, codes, &mut self.prospects);
    }

    /// Updates the free cells that share a line with this one. A search spends most of its time here.
    fn spread(&mut self, cell: usize) {
        // The compiler makes a faster copy for the usual length.
        match self.length {
            5 => self.spread_along(cell, 5),
            length => self.spread_along(cell, length),
        }
    }

    #[inline(always)]
    fn spread_along(&mut self, cell: usize, length: usize) {
        let (tally, middle) = (&mut self.tallies[self.current], length - 1);
        let reach: u64 = ((1 << (2 * length - 1)) - 1) ^ (1 << middle);
        for direction in 0..4 {
            let ([x, o], along) = self.tracks.through(cell, direction);
            let step = self.tracks.step(direction);
            let mut free = (!(x | o) & reach << along) >> middle;
            while free != 0 {
                let at = free.trailing_zeros() as usize;
                free &= free - 1;
                let other = cell + at * step - along * step;
                let shapes = self.shapes.get([x >> at, o >> at], length);
                let kept = tally.codes[other] & !(0xf_000f << (4 * direction));
                tally.assign(other, kept | shapes << (4 * direction), &mut self.prospects);
            }
        }
    }
}
