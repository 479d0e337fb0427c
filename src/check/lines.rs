//! The 3×3 board's lines, and games that end in a known way. Cells count row by row from 0.

pub(super) type Line = [usize; 3];

pub(super) const ROWS: [Line; 3] = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
pub(super) const COLUMNS: [Line; 3] = [[0, 3, 6], [1, 4, 7], [2, 5, 8]];
pub(super) const DIAGONALS: [Line; 2] = [[0, 4, 8], [2, 4, 6]];

pub(super) const FIRST_WINS: [usize; 5] = [0, 3, 1, 4, 2];
pub(super) const DRAW: [usize; 9] = [0, 1, 2, 4, 3, 5, 7, 6, 8];

pub(super) fn all() -> impl Iterator<Item = Line> {
    ROWS.into_iter().chain(COLUMNS).chain(DIAGONALS)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seat {
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// Who moves after this many moves.
    pub fn after(moves: usize) -> Self {
        if moves.is_multiple_of(2) { Self::First } else { Self::Second }
    }

    pub fn of<T>(self, [first, second]: [T; 2]) -> T {
        match self {
            Self::First => first,
            Self::Second => second,
        }
    }

    pub fn name(self) -> &'static str {
        self.of(["player 1", "player 2"])
    }
}

/// The moves of a shortest game in which `winner` makes `line`.
pub(super) fn game_won_by(winner: Seat, line: Line) -> Vec<usize> {
    // The loser takes the lowest cells that make no line of their own.
    let mut idle = Vec::new();
    for cell in (0..9).filter(|cell| !line.contains(cell)) {
        if !all().any(|other| other.iter().all(|at| *at == cell || idle.contains(at))) {
            idle.push(cell);
        }
    }
    let rounds = line.into_iter().zip(idle);
    match winner {
        Seat::First => rounds.flat_map(|(winning, idle)| [winning, idle]).take(5).collect(),
        Seat::Second => rounds.flat_map(|(winning, idle)| [idle, winning]).collect(),
    }
}
