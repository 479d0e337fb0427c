//! What a position is worth to the side to move.

use std::ops::Neg;

/// A proven result. A ply is one move by one side, and the game ends within that many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Win { plies: u16 },
    Draw,
    Loss { plies: u16 },
}

/// From the top: proven wins, fastest first; likely wins; estimates; and their mirror images.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score(i32);

const WIN: i32 = 1 << 30;
const SLOWEST_WIN: i32 = WIN - u16::MAX as i32;

impl Score {
    pub(super) const DRAW: Self = Self(0);
    /// Below every other score.
    pub(super) const LEAST: Self = Self(-WIN - 1);

    /// The score of a verdict reached `ply` moves into a search.
    pub(super) fn of(verdict: Verdict, ply: u16) -> Self {
        match verdict {
            Verdict::Win { plies } => Self(WIN - i32::from(ply + plies)),
            Verdict::Draw => Self::DRAW,
            Verdict::Loss { plies } => -Self::of(Verdict::Win { plies }, ply),
        }
    }

    pub(super) fn estimate(advantage: i32) -> Self {
        Self(advantage.clamp(-WIN / 4, WIN / 4))
    }

    /// The score when some moves went untried: one of them might escape, so a loss is only likely.
    pub(super) fn doubted(self) -> Self {
        if self.0 <= -SLOWEST_WIN { Self(self.0 + WIN / 2) } else { self }
    }

    /// The proven win or loss that this stands for, counted from the start of the search.
    pub(super) fn decision(self) -> Option<Verdict> {
        let plies = u16::try_from(WIN - self.0.abs()).ok()?;
        Some(if self.0 > 0 { Verdict::Win { plies } } else { Verdict::Loss { plies } })
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}
