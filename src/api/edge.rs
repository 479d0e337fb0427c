//! What an operator decides about the HTTP surface.

use std::str::FromStr;

use super::Origins;

/// A classic protocol, which can be switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Noughts,
    Oracle,
    Deathmatch,
}

impl Protocol {
    pub const ALL: &[Self] = &[Self::Noughts, Self::Oracle, Self::Deathmatch];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Noughts => "noughts",
            Self::Oracle => "oracle",
            Self::Deathmatch => "deathmatch",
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
#[derive(Clone, Debug, Default)]
pub struct Edge {
    pub disabled: Vec<Protocol>,
    pub origins: Origins,
}

impl Edge {
    pub(super) fn serves(&self, protocol: Option<Protocol>) -> bool {
        protocol.is_none_or(|protocol| !self.disabled.contains(&protocol))
    }
}
