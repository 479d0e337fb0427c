//! The URL that the user gave, and where a protocol's endpoint may be under it.

use std::fmt;
use std::str::FromStr;

use url::{Host, Url};

/// An HTTP or HTTPS URL with no query, fragment or password.
#[derive(Clone, Debug)]
pub struct Target(Url);

#[derive(Debug, thiserror::Error)]
pub enum BadUrl {
    #[error(transparent)]
    Malformed(#[from] url::ParseError),
    #[error("give an http or https URL")]
    Scheme,
    #[error("a user name or password in the URL would be printed with it")]
    Credentials,
}

impl FromStr for Target {
    type Err = BadUrl;

    fn from_str(typed: &str) -> Result<Self, BadUrl> {
        let typed = typed.trim();
        let typed = typed.split_once(['?', '#']).map_or(typed, |(before, _)| before);
        let url = if typed.contains("://") { typed.parse()? } else { with_scheme(typed)? };
        if !matches!(url.scheme(), "http" | "https") {
            Err(BadUrl::Scheme)
        } else if !url.username().is_empty() || url.password().is_some() {
            Err(BadUrl::Credentials)
        } else {
            Ok(Self(url))
        }
    }
}

/// A bare public name is a deployment. Anything else is somebody's laptop or container.
fn with_scheme(typed: &str) -> Result<Url, url::ParseError> {
    let [plain, secure] = ["http", "https"].map(|scheme| format!("{scheme}://{typed}").parse());
    let (plain, secure): (Url, Url) = (plain?, secure?);
    let public = plain.domain().is_some_and(|name| name.contains('.')) && !is_this_machine(&plain);
    Ok(if public && secure.port().is_none() { secure } else { plain })
}

fn is_this_machine(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        // Servers print the unspecified address when they start, and people paste it.
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        None => false,
    }
}

impl Target {
    pub fn url(&self) -> &Url {
        &self.0
    }

    pub fn is_this_machine(&self) -> bool {
        is_this_machine(&self.0)
    }

    /// The URL itself, if it ends in one of an endpoint's usual `paths`.
    pub(super) fn as_endpoint(&self, paths: &[&str]) -> Option<&str> {
        let own_path = self.0.path().trim_end_matches('/');
        let named = paths.iter().any(|path| !path.is_empty() && own_path.ends_with(path));
        named.then(|| self.0.as_str().trim_end_matches('/'))
    }

    /// Where to look for an endpoint that is usually at one of `paths`, the likeliest first.
    /// The empty path stands for the URL as it was typed.
    pub(super) fn endpoints(&self, paths: &[&str]) -> Vec<String> {
        let typed = self.0.as_str();
        let root = typed.trim_end_matches('/');
        let below = paths.iter().map(|path| match *path {
            "" => typed.to_owned(),
            path => format!("{root}{path}"),
        });
        let mut endpoints = Vec::new();
        for endpoint in self.as_endpoint(paths).map(str::to_owned).into_iter().chain(below) {
            if !endpoints.contains(&endpoint) {
                endpoints.push(endpoint);
            }
        }
        endpoints
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
