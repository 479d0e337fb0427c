//! HTTP with a server that is not trusted to answer, to stop, or to stay in one place.

use std::error::Error;
use std::time::Duration;

use reqwest::header::LOCATION;
use reqwest::redirect::Policy;
use reqwest::{ClientBuilder, Method, RequestBuilder};

use super::target::Target;

const MAX_REPLY_BYTES: usize = 1 << 20;
const MAX_REDIRECTS: usize = 3;
/// Shorter than servers' own idle limits, so that a request seldom meets a connection as it closes.
const IDLE_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(super) struct Client {
    /// Opens a connection for each request.
    fresh: reqwest::Client,
    /// Keeps its connections open.
    pooled: reqwest::Client,
    pub timeout: Duration,
    pub bypasses_proxies: bool,
}

pub(super) struct Response {
    pub status: u16,
    /// The target of a redirect that was not followed.
    pub points_to: Option<String>,
    pub was_redirected: bool,
    pub text: String,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum NoResponse {
    #[error("no connection ({0})")]
    Unreachable(String),
    #[error("no whole reply within {0:?}")]
    TimedOut(Duration),
    #[error("a reply of more than {MAX_REPLY_BYTES} bytes")]
    TooLong,
    #[error("no HTTP reply ({0})")]
    Broken(String),
}

impl Client {
    pub fn new(target: &Target, timeout: Duration) -> reqwest::Result<Self> {
        Ok(Self {
            fresh: Self::builder(target, timeout).pool_max_idle_per_host(0).build()?,
            pooled: Self::builder(target, timeout).pool_idle_timeout(IDLE_TIMEOUT).build()?,
            timeout,
            bypasses_proxies: target.is_this_machine(),
        })
    }

    fn builder(target: &Target, timeout: Duration) -> ClientBuilder {
        let origin = target.url().origin();
        let redirects = Policy::custom(move |attempt| {
            let stays = attempt.url().origin() == origin;
            if stays && attempt.previous().len() <= MAX_REDIRECTS {
                attempt.follow()
            } else {
                attempt.stop()
            }
        });
        let mut builder = reqwest::Client::builder()
            .user_agent(concat!("gridhall-check/", env!("CARGO_PKG_VERSION")))
            .http1_title_case_headers()
            .redirect(redirects)
            .timeout(timeout)
            // It fires first, so that a host that is not there is told from a server that hangs.
            .connect_timeout(timeout - timeout / 10);
        if target.url().scheme() == "http" {
            // A bare container has no root certificates to load, and needs none for this.
            builder = builder.tls_certs_only([]);
        }
        if target.is_this_machine() { builder.no_proxy() } else { builder }
    }

    pub fn request(&self, method: Method, url: &str) -> RequestBuilder {
        self.fresh.request(method, url)
    }

    /// Sends on a new connection. A server may close an old one at any time after its reply, and
    /// a request that met that would be blamed for it, or not, by chance.
    pub async fn send(&self, request: RequestBuilder) -> Result<Response, NoResponse> {
        self.send_with(&self.fresh, request).await
    }

    /// For a request that changes nothing, and is one of thousands: a connection each could use up
    /// the machine's ports. If an old connection breaks, a new one decides.
    pub async fn send_repeatable(&self, request: RequestBuilder) -> Result<Response, NoResponse> {
        let again = request.try_clone();
        match (self.send_with(&self.pooled, request).await, again) {
            (Err(NoResponse::Broken(_)), Some(again)) => self.send(again).await,
            (result, _) => result,
        }
    }

    async fn send_with(
        &self,
        http: &reqwest::Client,
        request: RequestBuilder,
    ) -> Result<Response, NoResponse> {
        let explain = |error| self.explain(&error);
        let request = request.build().map_err(explain)?;
        let asked = request.url().clone();
        let mut response = http.execute(request).await.map_err(explain)?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(explain)? {
            body.extend_from_slice(&chunk);
            if body.len() > MAX_REPLY_BYTES {
                return Err(NoResponse::TooLong);
            }
        }
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let location = response.headers().get(LOCATION).map(|value| text(value.as_bytes()));
        Ok(Response {
            status: response.status().as_u16(),
            points_to: location.filter(|_| response.status().is_redirection()),
            was_redirected: *response.url() != asked,
            text: text(&body),
        })
    }

    fn explain(&self, error: &reqwest::Error) -> NoResponse {
        let mut cause: &dyn Error = error;
        while let Some(deeper) = cause.source() {
            cause = deeper;
        }
        if error.is_connect() {
            NoResponse::Unreachable(cause.to_string())
        } else if error.is_timeout() {
            NoResponse::TimedOut(self.timeout)
        } else {
            NoResponse::Broken(cause.to_string())
        }
    }
}
