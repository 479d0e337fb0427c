//! Two entrants who are to meet, and what came of it.

use serde::{Deserialize, Serialize};

use crate::rules::matches::{Match, Occupant, Verdict};
use crate::rules::seat::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Decision {
    FirstWon,
    SecondWon,
    Drawn,
    BothLost,
}

impl Decision {
    /// By seat. Halves keep the sums whole.
    pub const fn half_points(self) -> [u32; 2] {
        match self {
            Self::FirstWon => [2, 0],
            Self::SecondWon => [0, 2],
            Self::Drawn => [1, 1],
            Self::BothLost => [0, 0],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Progress {
    Pending,
    Playing,
    /// Its game was lost without a move by the loser.
    Forfeited(Decision),
    /// It was decided with no game.
    Unplayed(Decision),
    #[serde(untagged)]
    Played(Decision),
}

impl Progress {
    /// What a match for two means for its pairing.
    pub fn of<G, P: Occupant>(r#match: &Match<G, P>) -> Self {
        let Some(result) = r#match.result() else { return Self::Playing };
        let decision = match (result.winner, result.outcome) {
            (Some(Seat::FIRST), _) => Decision::FirstWon,
            (Some(_), _) => Decision::SecondWon,
            (None, Verdict::Loss) => Decision::BothLost,
            _ if r#match.out().len() == 2 => Decision::BothLost,
            (None, _) => Decision::Drawn,
        };
        let absent = r#match.out().intersection(r#match.unmoved());
        if absent.is_empty() { Self::Played(decision) } else { Self::Forfeited(decision) }
    }

    pub const fn decision(self) -> Option<Decision> {
        match self {
            Self::Pending | Self::Playing => None,
            Self::Forfeited(decision) | Self::Unplayed(decision) | Self::Played(decision) => {
                Some(decision)
            }
        }
    }
}

/// It is stored as a tuple, since there are thousands to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Pairing {
    /// From 1.
    pub round: usize,
    pub first: usize,
    /// `None` for a bye.
    pub second: Option<usize>,
    pub progress: Progress,
}

type Stored = (usize, usize, Option<usize>, Progress);

impl From<Stored> for Pairing {
    fn from((round, first, second, progress): Stored) -> Self {
        Self { round, first, second, progress }
    }
}

impl From<Pairing> for Stored {
    fn from(Pairing { round, first, second, progress }: Pairing) -> Self {
        (round, first, second, progress)
    }
}

impl Pairing {
    pub(super) const fn new(round: usize, [first, second]: [usize; 2]) -> Self {
        Self { round, first, second: Some(second), progress: Progress::Pending }
    }

    pub(super) const fn bye(round: usize, entrant: usize) -> Self {
        let progress = Progress::Unplayed(Decision::FirstWon);
        Self { round, first: entrant, second: None, progress }
    }

    /// By seat, unless it is a bye.
    pub fn players(&self) -> Option<[usize; 2]> {
        self.second.map(|second| [self.first, second])
    }

    pub fn is_pending(&self) -> bool {
        self.progress == Progress::Pending
    }

    pub fn is_forfeit(&self) -> bool {
        match self.progress {
            Progress::Forfeited(_) => true,
            Progress::Unplayed(decision) => self.second.is_some() && decision != Decision::Drawn,
            _ => false,
        }
    }

    pub(super) fn is_open(&self) -> bool {
        matches!(self.progress, Progress::Pending | Progress::Playing)
    }

    pub(super) fn has_game(&self) -> bool {
        !matches!(self.progress, Progress::Pending | Progress::Unplayed(_))
    }
}
