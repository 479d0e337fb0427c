//! The two formats, and their limits.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::json::Invalid;

const MAX_ROUND_ROBIN_ENTRANTS: usize = 64;
const MAX_SWISS_ENTRANTS: usize = 512;
const MAX_GAMES_PER_PAIR: usize = 100;
const MAX_SWISS_ROUNDS: usize = 20;
/// Four between each two of 64. All of a tournament's results have to fit one item.
const MAX_GAMES: usize = 8064;

/// In a `roundRobin`, everyone meets everyone. In a `swiss`, each round pairs those with like points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = TournamentFormat)]
pub enum System {
    RoundRobin,
    Swiss,
}

/// A system, and how long it goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Format {
    RoundRobin { games_per_pair: usize },
    Swiss { rounds: Option<usize> },
}

impl Format {
    pub fn new(
        system: System,
        games_per_pair: Option<usize>,
        rounds: Option<usize>,
    ) -> Result<Self, Invalid> {
        match (system, games_per_pair, rounds) {
            (System::RoundRobin, _, Some(_)) => {
                Err(Invalid("rounds is for a swiss; a roundRobin takes gamesPerPair".into()))
            }
            (System::Swiss, Some(_), _) => {
                Err(Invalid("gamesPerPair is for a roundRobin; a swiss takes rounds".into()))
            }
            (System::RoundRobin, ..) => {
                let games_per_pair = games_per_pair.unwrap_or(2);
                Invalid::unless_within("gamesPerPair", games_per_pair, 1..=MAX_GAMES_PER_PAIR)?;
                Ok(Self::RoundRobin { games_per_pair })
            }
            (System::Swiss, ..) => {
                Invalid::unless_within("rounds", rounds.unwrap_or(1), 1..=MAX_SWISS_ROUNDS)?;
                Ok(Self::Swiss { rounds })
            }
        }
    }

    pub fn system(self) -> System {
        match self {
            Self::RoundRobin { .. } => System::RoundRobin,
            Self::Swiss { .. } => System::Swiss,
        }
    }

    pub fn max_entrants(self) -> usize {
        let most = match self {
            Self::RoundRobin { .. } => MAX_ROUND_ROBIN_ENTRANTS,
            Self::Swiss { .. } => MAX_SWISS_ENTRANTS,
        };
        (2..=most).rev().find(|entrants| self.games_for(*entrants) <= MAX_GAMES).unwrap_or(2)
    }

    pub fn games_for(self, entrants: usize) -> usize {
        self.rounds_for(entrants) * (entrants / 2)
    }

    pub(super) fn rounds_for(self, entrants: usize) -> usize {
        // With an odd number, each also sits out once.
        let for_all_to_meet = entrants.next_multiple_of(2).saturating_sub(1);
        match self {
            Self::RoundRobin { games_per_pair } => for_all_to_meet * games_per_pair,
            Self::Swiss { rounds: Some(rounds) } => rounds.min(for_all_to_meet),
            Self::Swiss { rounds: None } => entrants.next_power_of_two().ilog2() as usize,
        }
    }
}
