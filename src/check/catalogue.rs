//! The protocols, and the checks that each has.

use std::fmt;

use serde::Serialize;

use super::suite::{Check, Suite};
use super::{deathmatch, minesweeper, noughts, oracle, v1};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Noughts,
    Oracle,
    Deathmatch,
    Minesweeper,
    V1,
}

impl Protocol {
    pub const ALL: [Self; 5] =
        [Self::Noughts, Self::Oracle, Self::Deathmatch, Self::Minesweeper, Self::V1];
    /// Those that are looked for when none is named.
    pub const CLASSIC: [Self; 4] =
        [Self::Noughts, Self::Oracle, Self::Deathmatch, Self::Minesweeper];

    /// In the order in which they run.
    pub fn checks(self) -> &'static [Check] {
        self.suite().checks
    }

    pub(super) fn suite(self) -> &'static Suite {
        match self {
            Self::Noughts => &noughts::SUITE,
            Self::Oracle => &oracle::SUITE,
            Self::Deathmatch => &deathmatch::SUITE,
            Self::Minesweeper => &minesweeper::SUITE,
            Self::V1 => &v1::SUITE,
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.suite().name)
    }
}
