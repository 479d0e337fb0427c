//! Sits under the SDK, and does to its requests what no emulator does. Otherwise it passes them on.

use std::collections::VecDeque;
use std::sync::Arc;
use std::{env, io};

use axum::body::Body;
use axum::http::{Request, Response};
use futures_util::future::BoxFuture;
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::support::http_client;

/// What becomes of one request.
pub enum Fault {
    /// DynamoDB acts on it, and the connection breaks before the reply.
    LoseReply,
    /// The connection breaks before DynamoDB sees it.
    LoseRequest,
    /// Nothing ever comes back.
    Silence,
    /// DynamoDB never sees it, and this is the reply.
    Answer(u16, Value),
    /// It is passed on once this has happened.
    After(BoxFuture<'static, ()>),
}

impl Fault {
    pub fn error(status: u16, name: &str) -> Self {
        Self::Answer(status, json!({"__type": name, "message": "scripted"}))
    }

    /// A cancelled transaction, with a reason for each of its writes.
    pub fn cancelled(codes: &[&str]) -> Self {
        let reasons: Vec<_> = codes.iter().map(|code| json!({"Code": code})).collect();
        let name = "TransactionCanceledException";
        Self::Answer(400, json!({"__type": name, "CancellationReasons": reasons}))
    }
}

#[derive(Default)]
struct Script {
    faults: VecDeque<(&'static str, Fault)>,
    outage: Option<fn() -> Fault>,
    seen: Vec<(String, Value)>,
}

#[derive(Clone)]
pub struct Relay {
    pub port: u16,
    script: Arc<Mutex<Script>>,
    upstream: reqwest::Client,
}

impl Relay {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let relay = Self { port, script: Arc::default(), upstream: http_client() };
        tokio::spawn(relay.clone().accept(listener));
        relay
    }

    /// Applies these, in turn, to the next requests for an operation.
    pub fn script(&self, operation: &'static str, faults: impl IntoIterator<Item = Fault>) {
        self.script.lock().faults.extend(faults.into_iter().map(|fault| (operation, fault)));
    }

    /// Applies a fault to every request, or with `None` stops doing so.
    pub fn set_outage(&self, fault: Option<fn() -> Fault>) {
        self.script.lock().outage = fault;
    }

    /// The requests for an operation since this was last called. The script must be used up.
    #[track_caller]
    pub fn take_seen(&self, operation: &str) -> Vec<Value> {
        let mut script = self.script.lock();
        assert!(script.faults.is_empty(), "a scripted fault never happened");
        script.seen.drain(..).filter(|(name, _)| name == operation).map(|(_, body)| body).collect()
    }

    async fn accept(self, listener: TcpListener) {
        while let Ok((stream, _)) = listener.accept().await {
            let relay = self.clone();
            let service = service_fn(move |request| relay.clone().answer(request));
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        }
    }

    fn fault_for(&self, operation: &str, body: &[u8]) -> Option<Fault> {
        let mut script = self.script.lock();
        script.seen.push((operation.into(), serde_json::from_slice(body).unwrap()));
        let scripted = script.faults.pop_front_if(|(name, _)| *name == operation);
        scripted.map(|(_, fault)| fault).or(script.outage.map(|fault| fault()))
    }

    /// An error breaks the connection.
    async fn answer(self, request: Request<Incoming>) -> io::Result<Response<Body>> {
        let (parts, body) = request.into_parts();
        let body = body.collect().await.map_err(io::Error::other)?.to_bytes();
        let (_, operation) =
            parts.headers["x-amz-target"].to_str().unwrap().split_once('.').unwrap();
        let fault = self.fault_for(operation, &body);
        let pass_on = async {
            let request = self.upstream.post(env::var("AWS_ENDPOINT_URL").unwrap());
            let response = request.headers(parts.headers).body(body).send().await.unwrap();
            (response.status().as_u16(), response.text().await.unwrap())
        };
        let (status, text) = match fault {
            None => pass_on.await,
            Some(Fault::After(event)) => {
                event.await;
                pass_on.await
            }
            Some(Fault::Answer(status, body)) => (status, body.to_string()),
            Some(Fault::Silence) => std::future::pending().await,
            Some(Fault::LoseRequest) => return Err(io::ErrorKind::ConnectionReset.into()),
            Some(Fault::LoseReply) => {
                assert_eq!(pass_on.await.0, 200);
                return Err(io::ErrorKind::ConnectionReset.into());
            }
        };
        let response = Response::builder().header("content-type", "application/x-amz-json-1.0");
        Ok(response.status(status).body(text.into()).unwrap())
    }
}
