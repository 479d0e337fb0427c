//! What a client needs to know of the server itself.

use std::sync::Arc;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use axum::{Extension, Json};
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::extract::NoQuery;
use crate::api::failures::failures;
use crate::api::source::forwarded;
use crate::api::{HttpConfig, SignUp, socket};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({"socketUrl": "ws://127.0.0.1:3000/api/v1/socket", "socketPath": "/api/v1/socket", "signUp": "open"})))]
pub(super) struct Server {
    /// The address of the WebSocket.
    socket_url: String,
    /// Its path, if it is on this API's own host. That is right behind any proxy.
    #[schema(required)]
    socket_path: Option<&'static str>,
    #[schema(inline)]
    sign_up: SignUp,
}

failures!(ShowFailures: Malformed);

/// Where the WebSocket is, and whether sign-up is open
///
/// Send it `{"type":"hello","token":…}` for a notice of each change to your games, and
/// `{"type":"watch","id":…}` for those of any other.
#[utoipa::path(get, path = "/api/v1/server", tag = "games", operation_id = "getServer",
    responses((status = 200, description = "The server", body = Server), ShowFailures),
)]
pub(super) async fn show(
    Extension(config): Extension<Arc<HttpConfig>>,
    _: NoQuery,
    headers: HeaderMap,
) -> Json<Server> {
    if let Some(url) = &config.socket_url {
        return Json(Server {
            socket_url: url.to_string(),
            socket_path: None,
            sign_up: config.sign_up,
        });
    }
    // Anyone may set these, since they change only the sender's own reply.
    let host =
        forwarded(&headers, "x-forwarded-host").or(forwarded(&headers, header::HOST.as_str()));
    let host = host.filter(|host| host.parse::<Authority>().is_ok()).unwrap_or("localhost");
    let is_secure = forwarded(&headers, "x-forwarded-proto") == Some("https");
    let socket_url = format!("{}://{host}{}", if is_secure { "wss" } else { "ws" }, socket::PATH);
    Json(Server { socket_url, socket_path: Some(socket::PATH), sign_up: config.sign_up })
}
