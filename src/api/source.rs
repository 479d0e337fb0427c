//! Where a request comes from.

use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};

use axum::extract::{FromRequestParts, Request};
use axum::http::HeaderMap;
use axum::http::request::Parts;

use super::HttpConfig;
use crate::service::Source;
use crate::service::accounts::Guesser;

/// The request extension in which a host gives the address at the other end of the connection.
#[derive(Clone, Copy, Debug)]
pub struct Peer(pub IpAddr);

impl Peer {
    /// Whose allowance its own requests count against. Local tools have none.
    pub fn payer(self) -> Option<Source> {
        (!self.0.to_canonical().is_loopback()).then(|| self.0.into())
    }
}

/// Who has sent a request, as its connection and its proxies tell. The middleware works it out.
#[derive(Clone, Copy, Default)]
pub(super) struct Sender {
    /// The nearest address that is not a trusted proxy's.
    source: Source,
    /// Whom a peer that is not trusted says it is forwarding.
    claimed: Option<Source>,
    pub(super) payer: Option<Source>,
}

impl Sender {
    pub(super) fn of(request: &Request, config: &HttpConfig) -> Self {
        let Some(&peer) = request.extensions().get::<Peer>() else { return Self::default() };
        let (headers, is_proxy) = (request.headers(), |address| config.trusts(address));
        // Each proxy appends the address that it saw. Anything to the left of the first stranger
        // could have been written by that stranger.
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops =
            lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b',')).map_while(read_hop);
        let is_forwarded =
            is_proxy(peer.0) && headers.get("x-forwarded-for").is_some_and(|hops| !hops.is_empty());
        let mut address = peer.0;
        while is_proxy(address)
            && let Some(earlier) = hops.next()
        {
            address = earlier;
        }
        let claimed = hops.next().filter(|_| !is_proxy(peer.0)).map(Source::from);
        let payer = if is_forwarded { Some(address.into()) } else { peer.payer() };
        Self { source: address.into(), claimed, payer }
    }
}

fn sender(parts: &Parts) -> Sender {
    parts.extensions.get().copied().unwrap_or_default()
}

pub(super) fn source(parts: &Parts) -> Source {
    sender(parts).source
}

/// What the first proxy on the way has put in a header, to which later ones may have added.
pub(super) fn forwarded<'h>(headers: &'h HeaderMap, name: &str) -> Option<&'h str> {
    headers.get(name)?.to_str().ok()?.split(',').next().map(str::trim)
}

/// Some proxies write the port too.
fn read_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().ok().or_else(|| hop.parse().ok().as_ref().map(SocketAddr::ip))
}

impl<S: Send + Sync> FromRequestParts<S> for Source {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(source(parts))
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Guesser {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let Sender { source, claimed, .. } = sender(parts);
        Ok(Self { source, claimed })
    }
}
