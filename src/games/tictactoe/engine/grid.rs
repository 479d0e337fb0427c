//! A position in the form that a search needs: moves are cell numbers, made and taken back in place.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::lines::{Lines, Prospect};
use super::score::Verdict;
use crate::games::tictactoe::{Mark, Position, Rules, Variant};

/// The same rules as [`Position`], which judges a move by scanning the whole board.
pub(super) struct Grid {
    rules: Rules,
    marks: Vec<Option<Mark>>,
    lines: Lines,
    mover: Mark,
    free: usize,
    /// The cell that was emptied last, which is the only empty one once pieces slide.
    gap: usize,
    slides_left: u32,
    /// For each cell, those from which a piece can slide into it. Empty in the classic variant.
    links: Vec<Vec<usize>>,
    /// A random number for each cell and mark. `key` is the xor of those on the board.
    codes: Vec<[u64; 2]>,
    key: u64,
    ply: u16,
}

impl Grid {
    /// `None` if the game is over.
    pub(super) fn new(position: &Position) -> Option<Self> {
        if position.ending().is_some() {
            return None;
        }
        let (rules, board) = (position.rules(), position.board());
        let cells = board.marks().len();
        let linked_to = |gap| {
            (0..cells).filter(|cell| board.are_linked(board.cell(*cell), gap)).collect::<Vec<_>>()
        };
        let mut codes = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut grid = Self {
            rules,
            marks: vec![None; cells],
            lines: Lines::empty(rules),
            mover: position.mover(),
            free: cells,
            gap: 0,
            slides_left: position.slides_left().unwrap_or(u32::MAX),
            links: match rules.variant() {
                Variant::Classic => Vec::new(),
                Variant::Slide => board.cells().map(linked_to).collect(),
            },
            codes: (0..cells).map(|_| [codes.next_u64(), codes.next_u64()]).collect(),
            key: 0,
            ply: 0,
        };
        for (cell, mark) in board.marks().iter().enumerate() {
            if let Some(mark) = mark {
                grid.put(cell, *mark);
            }
        }
        Some(grid)
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules
    }

    pub(super) fn lines(&self) -> &Lines {
        &self.lines
    }

    pub(super) fn mover(&self) -> Mark {
        self.mover
    }

    /// Identifies the marks on the board.
    pub(super) fn key(&self) -> u64 {
        self.key
    }

    /// How many moves have been made since the position that the grid was made from.
    pub(super) fn ply(&self) -> u16 {
        self.ply
    }

    pub(super) fn placements_left(&self) -> usize {
        self.free - usize::from(self.rules.variant() == Variant::Slide)
    }

    pub(super) fn limit_slides(&mut self, most: u32) {
        self.slides_left = self.slides_left.min(most);
    }

    pub(super) fn is_free(&self, cell: usize) -> bool {
        self.marks[cell].is_none()
    }

    pub(super) fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).filter(|cell| self.is_free(*cell))
    }

    /// The legal moves of an unfinished game, lowest cell first.
    pub(super) fn moves(&self) -> Vec<usize> {
        let mut moves = Vec::with_capacity(self.free);
        if self.placements_left() > 0 {
            moves.extend(self.free_cells());
        } else {
            moves.extend(self.sliders());
        }
        moves
    }

    /// What a free cell offers the side to move, and then its opponent.
    pub(super) fn prospects(&self, cell: usize) -> (Prospect, Prospect) {
        (self.lines.prospect(cell, self.mover), self.lines.prospect(cell, self.mover.other()))
    }

    /// Grows with the distance from the middle of the board.
    pub(super) fn remoteness(&self, cell: usize) -> usize {
        let size = self.rules.size();
        [cell % size, cell / size].map(|at| (2 * at + 1).abs_diff(size).pow(2)).iter().sum()
    }

    /// How the game has ended for the side to move, if it has.
    pub(super) fn ending(&self) -> Option<Verdict> {
        let lost = Some(Verdict::Loss { plies: 0 });
        if self.lines.short_by(0, self.mover.other()) > 0 {
            return lost;
        }
        match self.rules.variant() {
            _ if self.placements_left() > 0 => None,
            Variant::Classic => Some(Verdict::Draw),
            Variant::Slide if self.sliders().next().is_none() => lost,
            Variant::Slide => (self.slides_left == 0).then_some(Verdict::Draw),
        }
    }

    /// Makes a legal move, lets `look` see the result, and takes the move back.
    pub(super) fn after<T>(&mut self, cell: usize, look: impl FnOnce(&mut Self) -> T) -> T {
        let (mover, gap, slides_left) = (self.mover, self.gap, self.slides_left);
        let slides = self.placements_left() == 0;
        if slides {
            self.lift(cell, mover);
            self.slides_left -= 1;
        }
        let target = if slides { gap } else { cell };
        self.put(target, mover);
        (self.mover, self.ply) = (mover.other(), self.ply + 1);

        let seen = look(self);

        self.lift(target, mover);
        if slides {
            self.put(cell, mover);
        }
        (self.mover, self.ply) = (mover, self.ply - 1);
        (self.gap, self.slides_left) = (gap, slides_left);
        seen
    }

    fn sliders(&self) -> impl Iterator<Item = usize> {
        self.links[self.gap].iter().copied().filter(|cell| self.marks[*cell] == Some(self.mover))
    }

    fn put(&mut self, cell: usize, mark: Mark) {
        self.marks[cell] = Some(mark);
        self.lines.add(cell, mark);
        self.key ^= self.codes[cell][mark as usize];
        self.free -= 1;
        if self.free == 1 && !self.is_free(self.gap) {
            self.gap = self.marks.iter().position(Option::is_none).unwrap_or(self.gap);
        }
    }

    fn lift(&mut self, cell: usize, mark: Mark) {
        self.marks[cell] = None;
        self.lines.remove(cell, mark);
        self.key ^= self.codes[cell][mark as usize];
        self.free += 1;
        self.gap = cell;
    }
}
