//! What an operator decides about the HTTP surface.

use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use super::Origins;

/// The longest that a request may ever wait on a game. API Gateway ends requests at 30 s.
pub const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// A classic protocol, which can be switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Noughts,
    Oracle,
    Deathmatch,
    Minesweeper,
    Referee,
}

impl Protocol {
    pub const ALL: &[Self] =
        &[Self::Noughts, Self::Oracle, Self::Deathmatch, Self::Minesweeper, Self::Referee];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Noughts => "noughts",
            Self::Oracle => "oracle",
            Self::Deathmatch => "deathmatch",
            Self::Minesweeper => "minesweeper",
            Self::Referee => "referee",
        }
    }
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|known| known.name()).collect();
            format!("the protocols are {}", names.join(", "))
        })
    }
}

/// The settings of the HTTP surface. By default everything is served, to any page.
#[derive(Clone, Debug)]
pub struct HttpConfig {
    pub disabled: Vec<Protocol>,
    pub origins: Origins,
    /// The peers whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpAddr>,
    /// The longest that a request may wait on a game here.
    pub longest_wait: Duration,
}

impl Default for HttpConfig {
    fn default() -> Self {
        Self {
            disabled: Vec::new(),
            origins: Origins::Any,
            trusted_proxies: Vec::new(),
            longest_wait: LONGEST_WAIT,
        }
    }
}

impl HttpConfig {
    pub fn serves(&self, protocol: Option<Protocol>) -> bool {
        protocol.is_none_or(|protocol| !self.disabled.contains(&protocol))
    }
}
