//! The scripts that are installed.

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Admin, log_action};
use crate::api::extract::{NoBody, NoQuery, Query, Segments};
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::api::v1::{KindInfo, Page};
use crate::json::Invalid;
use crate::rules::Kind;
use crate::service::{Listing, Service, kinds};

#[derive(Serialize, ToSchema)]
pub(super) struct InstalledScript {
    kind: String,
    name: String,
    /// The name that its errors give.
    file: String,
    /// It changes whenever the script does.
    hash: String,
    /// Whether it comes from the folder of `--games`, which would install it again.
    served: bool,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct InstallQuery {
    /// The name that the script's errors give. By default it is the kind, with `.js`.
    #[param(nullable = false)]
    file: Option<String>,
}

failures!(InstallFailures: Malformed, Unauthenticated);
failures!(WithdrawFailures: Malformed, Unauthenticated, UnknownKind);

failures!(ListFailures: Malformed, Unauthenticated);

/// The scripts that are installed
#[utoipa::path(get, path = "/api/v1/admin/kinds", tag = "admin", operation_id = "listScripts", security(("token" = [])),
    responses(
        (status = 200, description = "All of them", body = inline(Page<InstalledScript>),
            example = json!({"items": [{"kind": "chomp", "name": "Chomp", "file": "chomp.js", "hash": "9f2c…", "served": false}], "next": null})),
        ListFailures,
    ),
)]
pub(super) async fn list(
    State(service): State<Service>,
    _: Admin,
    _: NoQuery,
) -> Result<Json<Page<InstalledScript>>, Problem> {
    let games = kinds::offered(&service).await?;
    let show = |offer: kinds::Offer| {
        // One that is damaged is listed too, so that it can be withdrawn.
        let kind = games.get(&offer.kind);
        let file = kind.and_then(|kind| Some(kind.script.as_ref()?.file.clone()));
        InstalledScript {
            name: kind.map_or(&offer.kind, |kind| &kind.name).clone(),
            file: file.unwrap_or_default(),
            served: offer.served_file.is_some(),
            hash: offer.script,
            kind: offer.kind,
        }
    };
    let items = kinds::offers(&service).await?.into_iter().map(show).collect();
    Ok(Json(Page::new(Listing { items, next: None::<String> })))
}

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
pub(super) async fn install(
    State(service): State<Service>,
    _: Admin,
    Segments([id]): Segments<1>,
    Query(InstallQuery { file }): Query<InstallQuery>,
    source: Bytes,
) -> Result<(StatusCode, Json<KindInfo>), Problem> {
    Kind::check_id(&id)?;
    let file = file.unwrap_or_else(|| format!("{id}.js"));
    let candidate = kinds::load(&service, file, source.into()).await?;
    if candidate.kind.id != id {
        let own = &candidate.kind.id;
        return Err(Invalid(format!("the script's kind is `{own}`, and not `{id}`")).into());
    }
    let is_new = kinds::install(&service, &candidate, false).await?;
    log_action!("install script", kind = id, hash = &*candidate.script.hash);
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
pub(super) async fn withdraw(
    State(service): State<Service>,
    _: Admin,
    _: NoQuery,
    Segments([id]): Segments<1>,
    _: NoBody,
) -> Result<StatusCode, Problem> {
    Kind::check_id(&id)?;
    kinds::withdraw(&service, &id).await?;
    log_action!("withdraw script", kind = id);
    Ok(StatusCode::NO_CONTENT)
}
