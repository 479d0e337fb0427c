//! Which web pages may call the APIs.

use std::str::FromStr;

use axum::http::{HeaderMap, header};
use url::{Host, Url};

/// A web origin, such as `https://example.com`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(url::Origin);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let origin = Url::parse(text).ok().map(|url| url.origin()).filter(url::Origin::is_tuple);
        origin.map(Self).ok_or("an origin looks like https://example.com")
    }
}

impl Origin {
    fn is_local(&self) -> bool {
        let url::Origin::Tuple(_, host, _) = &self.0 else { return false };
        match host {
            Host::Domain(name) => name == "localhost" || name.ends_with(".localhost"),
            Host::Ipv4(address) => address.is_loopback(),
            Host::Ipv6(address) => address.is_loopback(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Origins {
    Any,
    /// Pages on this machine, and these. A server on loopback is meant to be private, yet any site
    /// that its user visits could otherwise reach it through their browser.
    LocalAnd(Vec<Origin>),
}

impl Origins {
    pub(super) fn admit(&self, headers: &HeaderMap) -> bool {
        let Self::LocalAnd(named) = self else { return true };
        // Browsers set this, and pages cannot. It knows our own page behind an HTTPS proxy, and a
        // foreign page that sends no `Origin`, as with an image.
        let site = headers.get("sec-fetch-site");
        if site.is_some_and(|site| site == "same-origin" || site == "none") {
            return true;
        }
        let Some(page) = headers.get(header::ORIGIN).or_else(|| headers.get(header::REFERER))
        else {
            return site.is_none();
        };
        let origin = page.to_str().ok().and_then(|page| page.parse::<Origin>().ok());
        origin.is_some_and(|origin| origin.is_local() || named.contains(&origin))
    }
}
