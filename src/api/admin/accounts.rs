//! Making, finding and changing accounts.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};

use super::{Admin, log_action};
use crate::api::extract::{JsonBody, NoBody, NoQuery, Query, Segments};
use crate::api::failures::failures;
use crate::api::problem::{Code, Problem};
use crate::api::v1::{NewSession, Page, Paging, created};
use crate::json::Invalid;
use crate::service::accounts::{self, Account, Identity, Name, Password, Totals};
use crate::service::moderation::{self, AccountChange};
use crate::service::{AccountId, Listing, Service, Source};
use crate::time::Time;

const ACCOUNTS_A_PAGE: NonZeroUsize = NonZeroUsize::new(20).unwrap();

/// An account, as the operator sees it.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(example))]
pub(super) struct ManagedAccount {
    #[serde(flatten)]
    account: Identity,
    banned: bool,
    /// Its id in the operator's app, if it came from there.
    #[schema(required)]
    subject: Option<String>,
    /// Within a day of its last request.
    seen_at: Time,
    /// For each kind of game that it has finished.
    totals: BTreeMap<String, Totals>,
    /// By leaderboard.
    scores: BTreeMap<String, u64>,
}

fn example() -> Value {
    json!({
        "id": "019cebab-11f0-7c52-9d3e-5b8a61c4f207", "name": "ada", "guest": false, "bot": false,
        "banned": false, "subject": null, "seenAt": "2026-03-14T09:26:53.589Z",
        "totals": {"tictactoe": {"played": 3, "won": 2, "lost": 1, "drawn": 0}}, "scores": {"tictactoe": 2},
    })
}

async fn show(service: &Service, account: Account) -> Result<ManagedAccount, Problem> {
    Ok(ManagedAccount {
        scores: moderation::scores_of(service, &account).await?,
        account: account.identity(),
        banned: account.is_banned(),
        subject: account.subject().map(String::from),
        seen_at: account.seen_at(),
        totals: account.played().clone(),
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"subject": "user-1815", "name": "Ada Lovelace"})))]
pub(super) struct AppUser {
    /// The user's id in your app, of up to 255 bytes. It is compared exactly.
    #[schema(min_length = 1, max_length = 255)]
    subject: String,
    /// A wish for a new account's name. It is shortened, or given a number, as it needs.
    name: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "bo", "password": "correct horse"})))]
pub(super) struct NamedAccount {
    #[schema(min_length = 1, max_length = 32)]
    name: String,
    #[schema(min_length = 8, max_length = 1024, format = Password)]
    password: String,
    bot: Option<bool>,
}

/// A guest needs both a name and a password, or neither.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = AccountChange, examples(json!({"banned": true})))]
pub(super) struct ChangeBody {
    #[schema(min_length = 1, max_length = 32)]
    name: Option<String>,
    #[schema(min_length = 8, max_length = 1024, format = Password)]
    password: Option<String>,
    banned: Option<bool>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct SearchQuery {
    /// The beginning of a name, in any case, or an id. Without it, every account is listed.
    #[param(nullable = false)]
    name: Option<String>,
    /// In place of `name`: a user's id in your app.
    #[param(nullable = false)]
    subject: Option<String>,
    #[param(ignore)]
    limit: Option<usize>,
    #[param(ignore)]
    cursor: Option<String>,
}

failures!(SignInFailures: Malformed, Unauthenticated, Banned);
failures!(SearchFailures: Malformed, Unauthenticated);
failures!(CreateFailures: Malformed, Unauthenticated, NameTaken, TooManyRequests);
failures!(ChangeFailures: Malformed, Unauthenticated, UnknownPlayer, NameTaken, TooManyRequests);
failures!(DeleteFailures: Malformed, Unauthenticated, UnknownPlayer);
failures!(ScoreFailures: Malformed, Unauthenticated, UnknownPlayer, UnknownLeaderboard);

/// Sign in a user of your own app
///
/// The account is made when its subject is first seen.
#[utoipa::path(post, path = "/api/v1/admin/sessions", tag = "admin", operation_id = "signInAppUser", security(("token" = [])),
    request_body = AppUser,
    responses((status = 201, description = "A new session", body = NewSession), SignInFailures),
)]
pub(super) async fn sign_in(
    State(service): State<Service>,
    _: Admin,
    _: NoQuery,
    JsonBody(AppUser { subject, name }): JsonBody<AppUser>,
) -> Result<(StatusCode, Json<NewSession>), Problem> {
    let session = accounts::sign_in_subject(&service, &subject, &name.unwrap_or_default()).await?;
    log_action!("sign in", account = %session.account.id, name = session.account.name);
    Ok(created(session))
}

/// Find accounts, in the order of their names
#[utoipa::path(get, path = "/api/v1/admin/accounts", tag = "admin", operation_id = "findAccounts", security(("token" = [])),
    params(SearchQuery, Paging),
    responses(
        (status = 200, description = "Twenty by default", body = inline(Page<ManagedAccount>), example = json!({"items": [example()], "next": null})),
        SearchFailures,
    ),
)]
pub(super) async fn search(
    State(service): State<Service>,
    _: Admin,
    Query(SearchQuery { name, subject, limit, cursor }): Query<SearchQuery>,
) -> Result<Json<Page<ManagedAccount>>, Problem> {
    let paging = Paging { limit, cursor };
    // A cursor holds a name, which may have any character.
    let decode = |cursor: &str| String::from_utf8(URL_SAFE_NO_PAD.decode(cursor).ok()?).ok();
    let (after, limit) = (paging.cursor_by(decode)?, paging.limit_or(ACCOUNTS_A_PAGE)?);
    let Listing { items, next } = match (name, subject) {
        (name, None) => accounts::search(&service, &name.unwrap_or_default(), after, limit).await?,
        (None, Some(subject)) => {
            let items = Vec::from_iter(accounts::find_subject(&service, &subject).await?);
            Listing { items, next: None }
        }
        (Some(_), Some(_)) => {
            return Err(Invalid("give name or subject, and not both".into()).into());
        }
    };
    let items = try_join_all(items.into_iter().map(|account| show(&service, account))).await?;
    Ok(Json(Page::new(Listing { items, next: next.map(|key| URL_SAFE_NO_PAD.encode(key)) })))
}

/// Make an account with a password
///
/// This works while sign-up is closed.
#[utoipa::path(post, path = "/api/v1/admin/accounts", tag = "admin", operation_id = "makeAccount", security(("token" = [])),
    request_body = NamedAccount,
    responses((status = 201, description = "The account, signed in", body = NewSession), CreateFailures),
)]
pub(super) async fn create(
    State(service): State<Service>,
    (_, source): (Admin, Source),
    _: NoQuery,
    JsonBody(NamedAccount { name, password, bot }): JsonBody<NamedAccount>,
) -> Result<(StatusCode, Json<NewSession>), Problem> {
    let (name, password) = (Name::new(&name)?, Password::new(&password));
    let session = accounts::sign_up(&service, &name, password, bot == Some(true), source).await?;
    log_action!("make account", account = %session.account.id, name = session.account.name);
    Ok(created(session))
}

/// Rename an account, reset its password, or ban it
///
/// A new password or a ban ends its sessions. A ban also resigns its games, withdraws it from
/// tournaments, hides its scores and holds its name.
#[utoipa::path(patch, path = "/api/v1/admin/accounts/{id}", tag = "admin", operation_id = "changeAccount", security(("token" = [])),
    params(("id" = AccountId, Path)), request_body = ChangeBody,
    responses((status = 200, description = "The account", body = ManagedAccount), ChangeFailures),
)]
pub(super) async fn change(
    State(service): State<Service>,
    (_, source): (Admin, Source),
    _: NoQuery,
    id: AccountId,
    JsonBody(ChangeBody { name, password, banned }): JsonBody<ChangeBody>,
) -> Result<Json<ManagedAccount>, Problem> {
    if name.is_none() && password.is_none() && banned.is_none() {
        return Err(Invalid("give name, password or banned".into()).into());
    }
    let (new_name, password) =
        (name.as_deref().map(Name::new), password.as_deref().map(Password::new));
    let password_reset = password.is_some();
    let change = AccountChange { name: new_name.transpose()?, password, banned };
    let account = moderation::change_account(&service, id, change, source).await?;
    log_action!("change account", account = %id, name, password_reset, banned);
    Ok(Json(show(&service, account).await?))
}

/// Delete an account
///
/// It is as if its owner had.
#[utoipa::path(delete, path = "/api/v1/admin/accounts/{id}", tag = "admin", operation_id = "deleteAccount", security(("token" = [])),
    params(("id" = AccountId, Path)),
    responses((status = 204, description = "The account is gone"), DeleteFailures),
)]
pub(super) async fn delete(
    State(service): State<Service>,
    _: Admin,
    _: NoQuery,
    id: AccountId,
    _: NoBody,
) -> Result<StatusCode, Problem> {
    moderation::delete_account(&service, id).await?;
    log_action!("delete account", account = %id);
    Ok(StatusCode::NO_CONTENT)
}

/// End all of an account's sessions
///
/// Its games go on. A guest has no way to sign in again.
#[utoipa::path(delete, path = "/api/v1/admin/accounts/{id}/sessions", tag = "admin", operation_id = "endSessions", security(("token" = [])),
    params(("id" = AccountId, Path)),
    responses((status = 204, description = "None of its tokens works"), DeleteFailures),
)]
pub(super) async fn end_sessions(
    State(service): State<Service>,
    _: Admin,
    _: NoQuery,
    id: AccountId,
    _: NoBody,
) -> Result<StatusCode, Problem> {
    moderation::end_sessions(&service, id).await?;
    log_action!("end sessions", account = %id);
    Ok(StatusCode::NO_CONTENT)
}

/// Take an account's score off a leaderboard
#[utoipa::path(delete, path = "/api/v1/admin/accounts/{id}/scores/{leaderboard}", tag = "admin", operation_id = "removeScore", security(("token" = [])),
    params(("id" = AccountId, Path), ("leaderboard" = String, Path)),
    responses((status = 204, description = "The score is gone"), ScoreFailures),
)]
pub(super) async fn remove_score(
    State(service): State<Service>,
    _: Admin,
    _: NoQuery,
    Segments([id, leaderboard]): Segments<2>,
    _: NoBody,
) -> Result<StatusCode, Problem> {
    let id = id.parse()?;
    if !moderation::remove_score(&service, id, &leaderboard).await? {
        return Err(Problem::new(
            Code::UnknownLeaderboard,
            "the account has no score on such a leaderboard",
        ));
    }
    log_action!("remove score", account = %id, leaderboard);
    Ok(StatusCode::NO_CONTENT)
}
