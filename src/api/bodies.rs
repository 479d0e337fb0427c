//! Keeping the memory that bodies take within bounds, however slowly their clients send or read.
//!
//! Large bodies draw on a budget for the whole process. Ordinary ones do not, so ordinary play goes
//! on when it is spent.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

use super::problem::{Code, Problem};
use crate::service::Error;

pub const MAX_BODY_BYTES: usize = 64 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(15);
/// How long the rest of a refused body is taken in and thrown away.
const DISCARD_TIMEOUT: Duration = Duration::from_secs(5);

static REQUESTS: Budget =
    Budget { free_up_to: 4 * 1024, bytes: Semaphore::const_new(32 * 1024 * 1024) };
static REPLIES: Budget =
    Budget { free_up_to: 64 * 1024, bytes: Semaphore::const_new(128 * 1024 * 1024) };

struct Budget {
    free_up_to: u64,
    bytes: Semaphore,
}

impl Budget {
    fn reserve(&'static self, bytes: u64) -> Result<Option<SemaphorePermit<'static>>, Problem> {
        let permit = (bytes > self.free_up_to)
            .then(|| self.bytes.try_acquire_many(bytes.try_into().unwrap_or(u32::MAX)));
        Ok(permit.transpose().map_err(|_| Error::Busy)?)
    }
}

/// Bytes that count against a budget for as long as anything holds them.
struct Reserved {
    bytes: Bytes,
    _permit: SemaphorePermit<'static>,
}

impl AsRef<[u8]> for Reserved {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

fn holding(bytes: Bytes, permit: Option<SemaphorePermit<'static>>) -> Body {
    match permit {
        Some(permit) => Bytes::from_owner(Reserved { bytes, _permit: permit }).into(),
        None => bytes.into(),
    }
}

/// Reads a request's body whole, so that the limits also hold on routes that ignore theirs.
pub(super) async fn receive(mut body: Body, max_bytes: usize) -> Result<Body, Problem> {
    let received = read_whole(&mut body, max_bytes).await;
    if received.is_err() {
        // Most clients read no reply until they have sent everything, and would see only a broken pipe.
        let discard = async move { while let Some(Ok(_)) = body.frame().await {} };
        tokio::spawn(timeout(DISCARD_TIMEOUT, discard));
    }
    received
}

async fn read_whole(body: &mut Body, max_bytes: usize) -> Result<Body, Problem> {
    let too_large =
        || Problem::new(Code::BodyTooLarge, format!("a body has at most {max_bytes} bytes"));
    if body.size_hint().lower() > max_bytes as u64 {
        return Err(too_large());
    }
    let permit = REQUESTS.reserve(body.size_hint().exact().unwrap_or(max_bytes as u64))?;
    match timeout(BODY_TIMEOUT, Limited::new(body, max_bytes).collect()).await {
        Ok(Ok(whole)) => Ok(holding(whole.to_bytes(), permit)),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(_)) => Err(Problem::new(Code::Malformed, "the body was cut short")),
        Err(_) => Err(Problem::new(Code::RequestTimeout, "the body took too long to arrive")),
    }
}

/// A reply's body, if there is room to hold it until its client has read it.
pub(super) async fn send(body: Body) -> Result<Body, Problem> {
    let Some(permit) = REPLIES.reserve(body.size_hint().lower())? else { return Ok(body) };
    let whole = body.collect().await.map_err(|error| Error::Internal(error.to_string()))?;
    Ok(holding(whole.to_bytes(), Some(permit)))
}
