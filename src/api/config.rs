//! What an operator decides about the HTTP surface.

use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use ipnet::IpNet;
use serde::Serialize;
use sha2::{Digest, Sha256};
use url::Url;
use utoipa::ToSchema;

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

/// Whether anyone may make an account, or only the operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum SignUp {
    Open,
    Closed,
}

impl FromStr for SignUp {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match &*text.to_ascii_lowercase() {
            "open" => Ok(Self::Open),
            "closed" => Ok(Self::Closed),
            _ => Err("give open or closed"),
        }
    }
}

/// What decides whether a group of routes exists.
#[derive(Clone, Copy)]
pub(super) enum Switch {
    Always,
    Protocol(Protocol),
    Admin,
}

/// The operator's secret. Only its digest is kept, so comparing takes no longer for a near guess.
#[derive(Clone, Debug)]
pub struct AdminToken([u8; 32]);

impl AdminToken {
    pub const VARIABLE: &str = "GRIDHALL_ADMIN_TOKEN";
    const MIN_CHARS: usize = 32;

    /// The variable's value, unless it is blank. It is no option, since anyone can see a command line.
    pub fn text_from_env() -> Result<Option<String>, String> {
        let value = std::env::var_os(Self::VARIABLE).unwrap_or_default();
        let text = value.to_string_lossy().trim().to_owned();
        let is_fit = text.len() >= Self::MIN_CHARS && text.bytes().all(|b| b.is_ascii_graphic());
        if is_fit || text.is_empty() {
            return Ok(is_fit.then_some(text));
        }
        Err(format!(
            "{} must be {} or more ASCII characters with no space; `openssl rand -hex 32` makes one",
            Self::VARIABLE,
            Self::MIN_CHARS
        ))
    }

    pub fn from_env() -> Result<Option<Self>, String> {
        Ok(Self::text_from_env()?.as_deref().map(Self::new))
    }

    pub fn new(text: &str) -> Self {
        Self(Sha256::digest(text).into())
    }

    pub(super) fn is(&self, given: &str) -> bool {
        self.0 == Self::new(given).0
    }
}

/// The settings of the HTTP surface. By default everything is served, to any page.
#[derive(Clone, Debug)]
pub struct HttpConfig {
    pub disabled: Vec<Protocol>,
    pub origins: Origins,
    /// The peers whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    pub sign_up: SignUp,
    /// The longest that a request may wait on a game here.
    pub longest_wait: Duration,
    /// Without one there are no admin routes.
    pub admin_token: Option<AdminToken>,
    /// Where the WebSocket is, if a gateway holds it.
    pub socket_url: Option<Url>,
}

impl Default for HttpConfig {
    fn default() -> Self {
        Self {
            disabled: Vec::new(),
            origins: Origins::Any,
            trusted_proxies: Vec::new(),
            sign_up: SignUp::Open,
            longest_wait: LONGEST_WAIT,
            admin_token: None,
            socket_url: None,
        }
    }
}

impl HttpConfig {
    pub fn serves(&self, protocol: Protocol) -> bool {
        !self.disabled.contains(&protocol)
    }

    pub(super) fn trusts(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|proxies| proxies.contains(&address.to_canonical()))
    }

    /// How long a request may wait that has asked for so many seconds.
    pub(super) fn wait(&self, seconds: Option<u64>) -> Duration {
        seconds.map_or(Duration::MAX, Duration::from_secs).min(self.longest_wait)
    }

    pub(super) fn is_on(&self, switch: Switch) -> bool {
        match switch {
            Switch::Always => true,
            Switch::Protocol(protocol) => self.serves(protocol),
            Switch::Admin => self.admin_token.is_some(),
        }
    }
}
