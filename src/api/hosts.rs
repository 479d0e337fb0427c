//! Which host names a private server answers to.
//!
//! A site can point its own name at 127.0.0.1 (DNS rebinding). Its pages are then same-origin with
//! this server, and their requests differ from a local program's only in `Host`.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{Version, header};
use axum::middleware::map_request_with_state;

use super::origins::{Origin, Origins, ip_address, is_localhost};
use super::problem::{Code, Problem};

/// Makes every route of a private server refuse a `Host` that is neither local nor a named origin's.
pub fn guard_hosts(router: Router, origins: &Origins) -> Router {
    match origins {
        Origins::Any => router,
        Origins::LocalAnd(named) => {
            router.layer(map_request_with_state(Arc::from(named.as_slice()), admit))
        }
    }
}

async fn admit(State(named): State<Arc<[Origin]>>, request: Request) -> Result<Request, Problem> {
    let lines = request.headers().get_all(header::HOST);
    // A request's target may be a whole URL, which names a host too.
    let target = request.uri().authority();
    if lines.iter().next().is_none() && target.is_none() && request.version() != Version::HTTP_10 {
        return Err(no_host());
    }
    for line in lines {
        check(&line.as_bytes().try_into().map_err(|_| no_host())?, &named)?;
    }
    target.map_or(Ok(()), |target| check(target, &named))?;
    Ok(request)
}

/// The port plays no part, since a tunnel or a proxy may have another.
fn check(authority: &Authority, named: &[Origin]) -> Result<(), Problem> {
    let host = authority.host().trim_end_matches('.').to_ascii_lowercase();
    // No DNS answer can change where an address leads.
    if ip_address(&host).is_some()
        || is_localhost(&host)
        || named.iter().any(|origin| origin.is_site_at(&host))
    {
        return Ok(());
    }
    let detail = format!(
        "this server is private, and does not answer to the name {host}; if that name is \
         yours, add --allow-origin https://{authority} (or http://{authority} if it has no TLS)"
    );
    Err(Problem::new(Code::ForeignOrigin, detail))
}

fn no_host() -> Problem {
    let detail = "this server is private, and needs a header such as `Host: localhost`";
    Problem::new(Code::ForeignOrigin, detail)
}
