//! A position in the form that a search needs: moves are cell numbers, made and taken back in place.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::cells::Cells;
use super::lines::Lines;
use super::prospect::{Force, Prospect};
use super::score::Verdict;
use crate::games::tictactoe::{Mark, Position, Rules, Variant};

/// The same rules as [`Position`], which judges a move by scanning the whole board.
pub(super) struct Grid {
    rules: Rules,
    lines: Lines,
    /// For each cell, those from which a piece can slide into it. Empty in the classic variant.
    links: Vec<Vec<usize>>,
    /// A random number for each cell and mark.
    codes: Vec<[u64; 2]>,
    now: State,
}

/// What a move changes, apart from the lines.
#[derive(Clone, Copy)]
struct State {
    mover: Mark,
    free: Cells,
    free_count: usize,
    slides_left: u32,
    /// Whether the last move completed a line.
    is_won: bool,
    /// For each side, the sum over its open lines of 2 to the power of the marks in them. It is
    /// kept only where it might prove a draw.
    potential: Option<[i32; 2]>,
    /// The xor of the codes of the marks on the board.
    key: u64,
    ply: u16,
    last_move: usize,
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
        let starts = rules.size() + 1 - rules.win_length();
        let line_count = (2 * starts * (rules.size() + starts)) as i32;
        let mut grid = Self {
            rules,
            lines: Lines::empty(rules),
            links: match rules.variant() {
                Variant::Classic => Vec::new(),
                Variant::Slide => board.cells().map(linked_to).collect(),
            },
            codes: (0..cells).map(|_| [codes.next_u64(), codes.next_u64()]).collect(),
            now: State {
                mover: position.mover(),
                free: (0..cells).collect(),
                free_count: cells,
                slides_left: position.slides_left().unwrap_or(u32::MAX),
                is_won: false,
                // Sliding reopens spoilt lines.
                potential: (rules.variant() == Variant::Classic).then_some([line_count; 2]),
                key: 0,
                ply: 0,
                last_move: 0,
            },
        };
        for (cell, mark) in board.marks().iter().enumerate() {
            if let Some(mark) = mark {
                grid.put(cell, *mark);
            }
        }
        grid.now.potential.take_if(|[x, o]| *x.min(o) > 3 << rules.win_length());
        Some(grid)
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules
    }

    pub(super) fn lines(&self) -> &Lines {
        &self.lines
    }

    pub(super) fn mover(&self) -> Mark {
        self.now.mover
    }

    /// Identifies the marks on the board.
    pub(super) fn key(&self) -> u64 {
        self.now.key
    }

    /// How many moves have been made since the position that the grid was made from.
    pub(super) fn ply(&self) -> u16 {
        self.now.ply
    }

    pub(super) fn last_move(&self) -> usize {
        self.now.last_move
    }

    pub(super) fn placements_left(&self) -> usize {
        self.now.free_count - usize::from(self.rules.variant() == Variant::Slide)
    }

    pub(super) fn limit_slides(&mut self, most: u32) {
        self.now.slides_left = self.now.slides_left.min(most);
    }

    /// The legal moves of an unfinished game.
    pub(super) fn moves(&self) -> Cells {
        if self.placements_left() > 0 {
            return self.now.free;
        }
        let linked = self.links[self.gap()].iter().copied();
        linked.filter(|cell| self.lines.tracks().holds(*cell, self.mover())).collect()
    }

    /// What a free cell offers the side to move, and then its opponent.
    #[inline(always)]
    pub(super) fn prospects(&self, cell: usize) -> (Prospect, Prospect) {
        (self.lines.prospect(cell, self.mover()), self.lines.prospect(cell, self.mover().other()))
    }

    /// The cells on which the side to move would make exactly this.
    pub(super) fn ours(&self, force: Force) -> &Cells {
        self.lines.cells(force, self.mover())
    }

    pub(super) fn theirs(&self, force: Force) -> &Cells {
        self.lines.cells(force, self.mover().other())
    }

    /// Grows with the distance from the middle of the board.
    pub(super) fn remoteness(&self, cell: usize) -> usize {
        let size = self.rules.size();
        [cell % size, cell / size].map(|at| (2 * at + 1).abs_diff(size).pow(2)).iter().sum()
    }

    /// Whether the other side is known to have a way to spoil every line of this one.
    ///
    /// This is the Erdős–Selfridge bound. Count each open line as ½ to the power of the marks it
    /// lacks. A defender who always takes the cell with most to lose keeps that sum from growing,
    /// so if it is below 1 on the defender's turn, no line is ever full. A move at most doubles it.
    pub(super) fn is_containable(&self, mark: Mark) -> bool {
        self.now.potential.is_some_and(|sums| {
            sums[mark as usize] << u8::from(mark == self.mover()) < 1 << self.rules.win_length()
        })
    }

    /// How the game has ended for the side to move, if it has.
    pub(super) fn ending(&self) -> Option<Verdict> {
        let lost = Some(Verdict::Loss { plies: 0 });
        match self.rules.variant() {
            _ if self.now.is_won => lost,
            _ if self.placements_left() > 0 => None,
            Variant::Classic => Some(Verdict::Draw),
            Variant::Slide if self.moves().is_empty() => lost,
            Variant::Slide => (self.now.slides_left == 0).then_some(Verdict::Draw),
        }
    }

    /// Makes a legal move, lets `look` see the result, and takes the move back.
    pub(super) fn after<T>(&mut self, cell: usize, look: impl FnOnce(&mut Self) -> T) -> T {
        let (before, mover) = (self.now, self.mover());
        let slides = self.placements_left() == 0;
        let target = if slides { self.gap() } else { cell };
        self.lines.save();
        if slides {
            self.lift(cell, mover);
            self.now.slides_left -= 1;
        }
        self.now.is_won = self.lines.cells(Force::Win, mover).has(target);
        self.put(target, mover);
        (self.now.mover, self.now.ply, self.now.last_move) = (mover.other(), before.ply + 1, cell);

        let seen = look(self);

        self.lines.restore(mover, target, slides.then_some(cell));
        self.now = before;
        seen
    }

    /// The one empty cell, once pieces slide.
    fn gap(&self) -> usize {
        self.now.free.first().unwrap_or(0)
    }

    fn put(&mut self, cell: usize, mark: Mark) {
        if let Some(sums) = &mut self.now.potential {
            for (side, sign) in [(mark, 1), (mark.other(), -1)] {
                let lines = self.lines.tracks().open_lines(cell, side);
                sums[side as usize] += lines.map(|marks| sign << marks).sum::<i32>();
            }
        }
        self.lines.add(cell, mark);
        self.now.key ^= self.codes[cell][mark as usize];
        self.now.free.toggle(cell);
        self.now.free_count -= 1;
    }

    fn lift(&mut self, cell: usize, mark: Mark) {
        self.lines.remove(cell, mark);
        self.now.key ^= self.codes[cell][mark as usize];
        self.now.free.toggle(cell);
        self.now.free_count += 1;
    }
}
