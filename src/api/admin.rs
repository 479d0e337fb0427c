//! The operator's routes, which exist only where there is an admin token.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::PathRejection;
use axum::extract::{FromRequestParts, Path, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::auth::bearer_token;
use super::config::Switch;
use super::extract::{NoBody, NoQuery, Query};
use super::failures::failures;
use super::problem::{Code, Problem};
use super::v1::KindInfo;
use super::{Api, HttpConfig};
use crate::json::Invalid;
use crate::rules::Kind;
use crate::scripts::MAX_SOURCE_BYTES;
use crate::service::{Service, kinds};

pub fn api() -> Api {
    let routes = OpenApiRouter::new().routes(routes!(install, withdraw));
    Api { max_body_bytes: MAX_SOURCE_BYTES, ..Api::new(Switch::Admin, routes) }
}

/// Proof that a request has the admin token.
struct Admin;

impl<S: Send + Sync> FromRequestParts<S> for Admin {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let token = parts.extensions.get::<Arc<HttpConfig>>().and_then(|c| c.admin_token.as_ref());
        match token.zip(bearer_token(&parts.headers)) {
            Some((token, given)) if token.is(&given) => Ok(Self),
            _ => Err(Problem::new(
                Code::Unauthenticated,
                "this needs the server's GRIDHALL_ADMIN_TOKEN as the bearer token",
            )),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct InstallQuery {
    /// The name that the script's errors give. By default it is the kind, with `.js`.
    #[param(nullable = false)]
    file: Option<String>,
}

fn read_kind(path: Result<Path<String>, PathRejection>) -> Result<String, Invalid> {
    let kind = path.map(|Path(kind)| kind).unwrap_or_default();
    Kind::check_id(&kind).map(|()| kind)
}

failures!(InstallFailures: Malformed, Unauthenticated);
failures!(WithdrawFailures: Malformed, Unauthenticated, UnknownKind);

/// Install or update a scripted game
///
/// New games begin with this script, and those that have begun keep theirs. A script that does not
/// load is a 400, and changes nothing.
#[utoipa::path(put, path = "/api/v1/admin/kinds/{kind}", tag = "admin", operation_id = "installKind", security(("token" = [])),
    params(("kind" = String, Path), InstallQuery),
    request_body(content = String, content_type = "text/javascript", description = "One ES module, of up to 1 MB"),
    responses(
        (status = 201, description = "The kind, which is new", body = KindInfo),
        (status = 200, description = "The kind, which was there before", body = KindInfo),
        InstallFailures,
    ),
)]
async fn install(
    State(service): State<Service>,
    _: Admin,
    kind: Result<Path<String>, PathRejection>,
    Query(InstallQuery { file }): Query<InstallQuery>,
    source: Bytes,
) -> Result<(StatusCode, Json<KindInfo>), Problem> {
    let id = read_kind(kind)?;
    let file = file.unwrap_or_else(|| format!("{id}.js"));
    let candidate = kinds::load(&service, file, source.into()).await?;
    if candidate.kind.id != id {
        let own = &candidate.kind.id;
        return Err(Invalid(format!("the script's kind is `{own}`, and not `{id}`")).into());
    }
    let is_new = kinds::install(&service, &candidate, false).await?;
    let status = if is_new { StatusCode::CREATED } else { StatusCode::OK };
    Ok((status, Json(KindInfo::from(&*candidate.kind))))
}

/// Withdraw a scripted game
///
/// No new game of the kind can be made. Those that have begun go on, and can be replayed.
#[utoipa::path(delete, path = "/api/v1/admin/kinds/{kind}", tag = "admin", operation_id = "withdrawKind", security(("token" = [])),
    params(("kind" = String, Path)),
    responses((status = 204, description = "It is withdrawn"), WithdrawFailures),
)]
async fn withdraw(
    State(service): State<Service>,
    _: Admin,
    _: NoQuery,
    kind: Result<Path<String>, PathRejection>,
    _: NoBody,
) -> Result<StatusCode, Problem> {
    kinds::withdraw(&service, &read_kind(kind)?).await?;
    Ok(StatusCode::NO_CONTENT)
}
