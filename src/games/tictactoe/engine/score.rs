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
pub(super) struct Score(i16);

/// A score of the first or less means only "at most this", and of the second or more "at least".
pub(super) type Window = (Score, Score);

const WIN: i16 = 30_000;
const SLOWEST_WIN: i16 = WIN - 1_000;
/// How far a likely result is from the proven one.
const DOUBT: i16 = 2_000;
const BEST_ESTIMATE: i32 = 20_000;

impl Score {
    pub(super) const DRAW: Self = Self(0);
    /// Below every other score.
    pub(super) const LEAST: Self = Self(-WIN - 1);

    /// The score of a verdict reached `ply` moves into a search.
    pub(super) fn of(verdict: Verdict, ply: u16) -> Self {
        match verdict {
            Verdict::Win { plies } => Self(WIN - (ply + plies) as i16),
            Verdict::Draw => Self::DRAW,
            Verdict::Loss { plies } => -Self::of(Verdict::Win { plies }, ply),
        }
    }

    pub(super) fn estimate(advantage: i32) -> Self {
        Self(advantage.clamp(-BEST_ESTIMATE, BEST_ESTIMATE) as i16)
    }

    pub(super) fn is_estimate(self) -> bool {
        i32::from(self.0).abs() <= BEST_ESTIMATE
    }

    /// Whether it is a loss, proven or likely.
    pub(super) fn is_losing(self) -> bool {
        i32::from(self.0) < -BEST_ESTIMATE
    }

    /// An estimate moved by some points. A win or a loss stays as it is.
    pub(super) fn plus(self, points: i32) -> Self {
        if self.is_estimate() { Self::estimate(i32::from(self.0) + points) } else { self }
    }

    /// The least score that is better.
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// The score when some moves went untried: one of them might escape, so a loss is only likely.
    pub(super) fn doubted(self) -> Self {
        if self.0 <= -SLOWEST_WIN { Self(self.0 + DOUBT) } else { self }
    }

    pub(super) fn is_proven_win(self) -> bool {
        self.0 >= SLOWEST_WIN
    }

    /// The proven win or loss that this stands for, counted from the start of the search.
    pub(super) fn decision(self) -> Option<Verdict> {
        let plies = u16::try_from(WIN - self.0.abs()).ok()?;
        let verdict = if self.0 > 0 { Verdict::Win { plies } } else { Verdict::Loss { plies } };
        (self.0.abs() >= SLOWEST_WIN).then_some(verdict)
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The score to give, if these bounds on it already tell the caller all that it asks.
pub(super) fn enough_for((floor, ceiling): (Score, Score), (alpha, beta): Window) -> Option<Score> {
    if floor >= beta || floor == ceiling {
        Some(floor)
    } else {
        (ceiling <= alpha).then_some(ceiling)
    }
}
