//! The protocols, and the checks that each has.

use std::fmt;

use futures_util::future::LocalBoxFuture;
use serde::Serialize;

use super::fault::Verdict;
use super::probe::Probe;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The protocol's text asks for it, or the game cannot be played without it.
    Required,
    /// Optional, or one choice among several fair ones. It never fails a run.
    Note,
}

#[derive(Debug, Serialize)]
pub struct Check {
    /// Stable between versions.
    pub id: &'static str,
    pub level: Level,
    pub rule: &'static str,
    #[serde(skip)]
    pub(super) run: Scenario,
}

pub(super) type Scenario = fn(Probe) -> LocalBoxFuture<'static, Verdict>;

pub(super) struct Suite {
    pub name: &'static str,
    /// Where the endpoint may be, below the URL given; the likeliest first.
    pub paths: &'static [&'static str],
    /// Passes if the protocol is spoken at all, however badly.
    pub recognise: Scenario,
    /// Fair play comes before bad input, in case that brings the server down.
    pub checks: &'static [Check],
}

/// A table of checks, each as `Level "id" => function, "rule";`.
macro_rules! checks {
    ($($level:ident $id:literal => $run:path, $rule:literal;)*) => {
        &[$($crate::check::Check {
            id: $id,
            level: $crate::check::Level::$level,
            rule: $rule,
            run: |probe| Box::pin(async move { $run(&probe).await }),
        }),*]
    };
}
pub(super) use checks;
