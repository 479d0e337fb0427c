//! A position inside a search, with each side's threats: the empty cells on which it would win.

use crate::games::fourinarow::Position;
use crate::games::fourinarow::bitboard::{self, BOTTOM, EVEN_ROWS, ODD_ROWS, WIDTH};

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) own_threats: u64,
    pub(super) other_threats: u64,
    pub(super) discs: u32,
}

impl Node {
    pub(super) const fn new(position: Position) -> Self {
        Self {
            position,
            own_threats: bitboard::threats(position.own) & position.empty(),
            other_threats: bitboard::threats(position.other) & position.empty(),
            discs: position.discs(),
        }
    }

    pub(super) const fn after(&self, cell: u64) -> Self {
        let position = self.position.after(cell);
        Self {
            position,
            own_threats: self.other_threats & !cell,
            other_threats: bitboard::threats(position.other) & position.empty(),
            discs: self.discs + 1,
        }
    }

    pub(super) const fn first_player_moves(&self) -> bool {
        self.discs.is_multiple_of(2)
    }

    /// The rows on which the mover's threats tend to decide the game once the board fills up.
    pub(super) const fn own_rows(&self) -> u64 {
        if self.first_player_moves() { ODD_ROWS } else { EVEN_ROWS }
    }

    pub(super) const fn winning_moves(&self) -> u64 {
        self.own_threats & self.position.playable()
    }

    /// The moves after which the opponent cannot win at once.
    pub(super) const fn safe_moves(&self) -> u64 {
        let playable = self.position.playable();
        let moves = match playable & self.other_threats {
            0 => playable,
            blocks if bitboard::has_several(blocks) => 0,
            block => block,
        };
        moves & !(self.other_threats >> 1)
    }

    /// 56 bits that are the same only for this position and its mirror image.
    pub(super) fn key(&self) -> u64 {
        let Position { own, other } = self.position;
        // The sum is the mover's discs, with one more bit on top of each column.
        let key = own + (own | other) + BOTTOM;
        key.min(bitboard::mirror(key))
    }

    /// How good the move to `child` looks without a search. The weights were tuned to make the
    /// solver visit the fewest positions.
    pub(super) const fn promise(&self, cell: u64, child: &Self) -> i32 {
        let (threats, playable) = (child.other_threats, child.position.playable());
        // A threat that can be blocked now, or lies just above the opponent's, will not last.
        let lasting = threats & !playable & !(child.own_threats << 1);
        let off_centre = bitboard::column_of(cell).abs_diff(WIDTH / 2) as i32;
        28 * lasting.count_ones() as i32
            + 30 * (lasting & self.own_rows()).count_ones() as i32
            + 20 * (threats & playable != 0) as i32
            + 10 * (cell & self.own_rows() != 0) as i32
            - 13 * off_centre
    }
}

/// A node's moves, most promising first.
#[derive(Default)]
pub(super) struct MoveOrder {
    moves: [(i32, u64); WIDTH],
    count: usize,
}

impl MoveOrder {
    /// There is room for one move in each column.
    pub(super) fn insert(&mut self, promise: i32, cell: u64) {
        let mut index = self.count;
        while index > 0 && self.moves[index - 1].0 < promise {
            self.moves[index] = self.moves[index - 1];
            index -= 1;
        }
        self.moves[index] = (promise, cell);
        self.count += 1;
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = u64> {
        self.moves.iter().take(self.count).map(|(_, cell)| *cell)
    }
}
