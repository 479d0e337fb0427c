//! Answers API Gateway's events with a router.

use std::convert::Infallible;

use axum::Router;
use gridhall::internal::api::{self, Peer};
use lambda_http::lambda_runtime::layers::TracingLayer;
use lambda_http::request::RequestContext;
use lambda_http::{Body, Error, IntoResponse, Request, RequestExt, Response, service_fn};
use tower::ServiceExt;
use tower::util::MapRequestLayer;

use crate::event;

pub(crate) async fn listen(routes: Router) -> Result<(), Error> {
    let app = api::finish(routes);
    lambda_http::runtime(service_fn(move |request| answer(app.clone(), request)))
        .layer(MapRequestLayer::new(event::mend_invocation))
        .layer(TracingLayer::new())
        .run()
        .await
}

async fn answer(app: Router, mut request: Request) -> Result<Response<Body>, Infallible> {
    if let Some(peer) = peer(&request) {
        request.extensions_mut().insert(peer);
    }
    // The runtime wants a reply that is `Sync`, which axum's is not until it has been gathered.
    Ok(app.oneshot(request).await?.into_response().await)
}

fn peer(request: &Request) -> Option<Peer> {
    let Some(RequestContext::ApiGatewayV2(context)) = request.request_context_ref() else {
        return None;
    };
    context.http.source_ip.as_ref()?.parse().ok().map(Peer)
}

#[cfg(test)]
mod tests {
    use axum::Extension;
    use serde_json::json;

    use super::*;

    #[tokio::test]
    async fn the_peer_is_the_address_that_the_gateway_saw() {
        let event = json!({
            "rawPath": "/",
            "headers": {"x-forwarded-for": "192.0.2.1"},
            "requestContext": {
                "domainName": "example.com",
                "http": {"method": "GET", "sourceIp": "2001:db8::7"},
            },
        });
        let echo = Router::new().fallback(async |Extension(Peer(peer))| peer.to_string());
        let request = lambda_http::request::from_str(&event.to_string()).unwrap();
        assert_eq!(answer(echo, request).await.unwrap().into_body(), Body::from("2001:db8::7"));
    }
}
