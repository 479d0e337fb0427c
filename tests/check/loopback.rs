//! Servers on ports of their own, which last as long as the test's runtime.

use std::collections::HashMap;

use axum::Router;
use axum::http::{Method, StatusCode, Uri};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use serde_json::Value;
use tokio::net::{TcpListener, TcpStream};

/// Hands each connection to `handle`, and gives the URL, with no trailing slash.
pub async fn listen<F>(handle: impl Fn(TcpStream) -> F + Send + 'static) -> String
where
    F: Future<Output: Send> + Send + 'static,
{
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        loop {
            let (stream, _) = listener.accept().await.unwrap();
            tokio::spawn(handle(stream));
        }
    });
    url
}

pub async fn serve(app: Router) -> String {
    listen(move |stream| {
        stream.set_nodelay(true).unwrap();
        let service = TowerToHyperService::new(app.clone());
        http1::Builder::new().serve_connection(TokioIo::new(stream), service)
    })
    .await
}

pub struct Call {
    pub method: Method,
    pub path: String,
    pub query: HashMap<String, String>,
    pub body: Value,
}

pub type Answer = (u16, String);

/// A server that is one function.
pub fn router<F>(answer: impl Fn(Call) -> F + Clone + Send + Sync + 'static) -> Router
where
    F: Future<Output = Answer> + Send,
{
    Router::new().fallback(move |method: Method, uri: Uri, body: String| async move {
        let query = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
        let (query, body) = (query.into_owned().collect(), body.parse().unwrap_or_default());
        let (status, text) = answer(Call { method, path: uri.path().into(), query, body }).await;
        (StatusCode::from_u16(status).unwrap(), text)
    })
}
