use std::io::Read;
use std::sync::Arc;

use axum::body::Body;
use axum::http::{HeaderMap, Request};
use axum::{Extension, Router};
use flate2::read::GzDecoder;
use gridhall::Games;
use gridhall::internal::api::{self, HttpConfig, Peer};
use gridhall::internal::service::{HostConfig, Service};
use gridhall::internal::store::{Item, Store};
use http_body_util::BodyExt;
use serde_json::Value;
use tower::ServiceExt;

use super::{TestClock, TestStore, dump};

/// One instance of the whole application, called in-process.
#[derive(Clone)]
pub struct App {
    pub clock: Arc<TestClock>,
    pub store: Arc<dyn Store>,
    pub service: Service,
    pub router: Router,
    /// Keeps the store's files for as long as any instance lives.
    backing: Option<Arc<TestStore>>,
}

impl App {
    pub async fn new() -> Self {
        let clock = TestClock::new();
        let backing = Arc::new(TestStore::new(clock.clone()).await);
        let store = backing.store.clone();
        Self { backing: Some(backing), ..Self::over(store, clock) }
    }

    pub fn over(store: Arc<dyn Store>, clock: Arc<TestClock>) -> Self {
        Self::offering(Games::builtin(), store, clock)
    }

    pub fn offering(games: Games, store: Arc<dyn Store>, clock: Arc<TestClock>) -> Self {
        Self::hosted(Default::default(), games, store, clock)
    }

    pub fn hosted(
        (host, config): (HostConfig, HttpConfig),
        games: Games,
        store: Arc<dyn Store>,
        clock: Arc<TestClock>,
    ) -> Self {
        let service = Service::new(store.clone(), clock.clone(), games, host);
        let router = api::app(&service, &config);
        Self { clock, store, service, router, backing: None }
    }

    /// Another instance, which shares only the store and the time.
    pub fn twin(&self) -> Self {
        self.twin_over(self.store.clone())
    }

    /// Another instance over a store of the test's making, usually a wrapper around this one's.
    pub fn twin_over(&self, store: Arc<dyn Store>) -> Self {
        let twin = Self::offering(self.service.games().clone(), store, self.clock.clone());
        Self { backing: self.backing.clone(), ..twin }
    }

    /// Another instance, as after a restart with other games registered.
    pub fn twin_offering(&self, games: Games) -> Self {
        let twin = Self::offering(games, self.store.clone(), self.clock.clone());
        Self { backing: self.backing.clone(), ..twin }
    }

    /// This instance, started again as another kind of host.
    pub fn with_host(self, host: HostConfig) -> Self {
        let games = self.service.games().clone();
        Self {
            backing: self.backing,
            ..Self::hosted((host, HttpConfig::default()), games, self.store, self.clock)
        }
    }

    pub fn with_config(self, config: &HttpConfig) -> Self {
        Self { router: api::app(&self.service, config), ..self }
    }

    /// The same instance, to which every request comes from this address.
    pub fn seen_from(self, address: &str) -> Self {
        Self { router: self.router.layer(Extension(Peer(address.parse().unwrap()))), ..self }
    }

    pub async fn stored(&self) -> Vec<Item> {
        dump(&*self.store).await
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "").await
    }

    pub async fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.send("POST", path, &[], body).await
    }

    pub async fn put(&self, path: &str, body: impl ToString) -> Reply {
        self.send("PUT", path, &[], body).await
    }

    pub async fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl ToString,
    ) -> Reply {
        let request = Request::builder().method(method).uri(path);
        let request =
            headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        self.call(request.body(Body::from(body.to_string())).unwrap()).await
    }

    /// Each request is a task of its own, as in a server, so that joined requests really race.
    pub async fn call(&self, request: Request<Body>) -> Reply {
        let response = tokio::spawn(self.router.clone().oneshot(request)).await.unwrap().unwrap();
        let (parts, body) = response.into_parts();
        let mut bytes = Vec::from(body.collect().await.unwrap().to_bytes());
        if parts.headers.contains_key("content-encoding") && !bytes.is_empty() {
            GzDecoder::new(&*std::mem::take(&mut bytes)).read_to_end(&mut bytes).unwrap();
        }
        let text = String::from_utf8(bytes).unwrap();
        Reply { status: parts.status.as_u16(), headers: parts.headers, text }
    }
}

#[derive(Clone, Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).unwrap_or_else(|| panic!("no {name}: {self:?}")).to_str().unwrap()
    }

    #[track_caller]
    pub fn has(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text);
        self
    }

    /// Asserts that this is a problem document, and gives its detail.
    #[track_caller]
    pub fn is_problem(&self, status: u16, code: &str) -> String {
        let problem = self.json();
        assert_eq!((self.status, problem["code"].as_str()), (status, Some(code)), "{}", self.text);
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert_eq!(problem["status"], status);
        problem["detail"].as_str().unwrap().to_owned()
    }
}
