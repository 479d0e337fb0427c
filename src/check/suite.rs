//! What a check is, and how a protocol lists its own.

use futures_util::future::LocalBoxFuture;
use serde::Serialize;

use super::fault::Verdict;
use super::probe::Probe;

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
        &[$($crate::check::suite::Check {
            id: $id,
            level: $crate::check::suite::Level::$level,
            rule: $rule,
            run: |probe| Box::pin(async move { $run(&probe).await }),
        }),*]
    };
}
pub(super) use checks;
