//! Accounts and sessions.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::examples;
use super::players::{Profile, profile};
use crate::api::extract::{JsonBody, NoQuery};
use crate::api::failures::failures;
use crate::api::problem::{Code, Problem};
use crate::api::{HttpConfig, SignUp};
use crate::json::Invalid;
use crate::service::accounts::{
    self, CredentialChange, Guesser, Identity, Name, Password, Session, SignedIn,
};
use crate::service::{Service, Source, merging, removal};

/// A name and a password, or neither for a guest.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({}), json!({"name": "ada", "password": "correct horse"})))]
pub(super) struct NewAccount {
    /// In any script. It must not look like another, whatever the case.
    #[schema(min_length = 1, max_length = 32)]
    name: Option<String>,
    #[schema(min_length = 8, max_length = 1024, format = Password)]
    password: Option<String>,
    /// Whether a program plays for it. That needs a name, and cannot be changed.
    bot: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(examples(json!({"name": "ada", "password": "correct horse"})))]
pub(super) struct Credentials {
    name: String,
    #[schema(format = Password)]
    password: String,
    /// The token of a guest, whose games pass to the account. The guest is then deleted.
    guest_token: Option<String>,
}

/// A guest gives `name` and `password`. Anyone else gives `currentPassword`, and either or both.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(examples(json!({"name": "ada", "password": "correct horse"})))]
pub(super) struct NewCredentials {
    #[schema(min_length = 1, max_length = 32)]
    name: Option<String>,
    #[schema(min_length = 8, max_length = 1024, format = Password)]
    password: Option<String>,
    #[schema(format = Password)]
    current_password: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Session, examples(examples::session))]
pub(in crate::api) struct NewSession {
    /// For `Authorization: Bearer <token>`. It is shown only here, and dies after 90 idle days.
    token: String,
    account: Identity,
}

pub(in crate::api) fn created(
    SignedIn { token, account }: SignedIn,
) -> (StatusCode, Json<NewSession>) {
    (StatusCode::CREATED, Json(NewSession { token, account }))
}

failures!(SignUpFailures: Malformed, SignUpClosed, OverAllowance, NameTaken, TooManyRequests);
failures!(SignInFailures: Malformed, Banned, OverAllowance, BadCredentials, TooManyAttempts, TooManyRequests);
failures!(SessionFailures: Malformed, Unauthenticated);
failures!(ChangeFailures: Malformed, Unauthenticated, WrongPassword, ManagedAccount, OverAllowance, NameTaken, TooManyAttempts, TooManyRequests);

/// Create an account, or a guest
#[utoipa::path(post, path = "/api/v1/accounts", tag = "accounts", operation_id = "signUp", request_body = NewAccount,
    responses((status = 201, description = "The account, signed in", body = NewSession), SignUpFailures),
)]
pub(super) async fn sign_up(
    State(service): State<Service>,
    Extension(config): Extension<Arc<HttpConfig>>,
    source: Source,
    _: NoQuery,
    JsonBody(NewAccount { name, password, bot }): JsonBody<NewAccount>,
) -> Result<(StatusCode, Json<NewSession>), Problem> {
    if config.sign_up == SignUp::Closed {
        let cause = "this server's accounts are made by its operator; sign in with yours";
        return Err(Problem::new(Code::SignUpClosed, cause));
    }
    let bot = bot.unwrap_or_default();
    Ok(created(match (name, password) {
        (None, None) if bot => {
            return Err(Invalid("a bot needs a name and a password".into()).into());
        }
        (None, None) => accounts::sign_up_guest(&service).await?,
        (Some(name), Some(password)) => {
            accounts::sign_up(&service, &Name::new(&name)?, Password::new(&password), bot, source)
                .await?
        }
        _ => {
            return Err(
                Invalid("give both name and password, or neither for a guest".into()).into()
            );
        }
    }))
}

/// Sign in
///
/// After ten wrong passwords for a name from one address, that address waits up to ten minutes.
#[utoipa::path(post, path = "/api/v1/sessions", tag = "accounts", operation_id = "signIn", request_body = Credentials,
    responses((status = 201, description = "A new session", body = NewSession), SignInFailures),
)]
pub(super) async fn sign_in(
    State(service): State<Service>,
    guesser: Guesser,
    _: NoQuery,
    JsonBody(Credentials { name, password, guest_token }): JsonBody<Credentials>,
) -> Result<(StatusCode, Json<NewSession>), Problem> {
    let (name, password) = (Name::new(&name)?, Password::new(&password));
    Ok(created(match guest_token {
        Some(token) => {
            merging::sign_in_with_guest(&service, (&name, password), token.trim(), guesser).await?
        }
        None => accounts::sign_in(&service, &name, password, guesser).await?,
    }))
}

/// Sign out
#[utoipa::path(delete, path = "/api/v1/sessions/current", tag = "accounts", operation_id = "signOut", security(("token" = [])),
    responses((status = 204, description = "The token is dead"), SessionFailures),
)]
pub(super) async fn sign_out(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
) -> Result<StatusCode, Problem> {
    accounts::sign_out(&service, &session).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Your account, with its totals and ratings
#[utoipa::path(get, path = "/api/v1/me", tag = "accounts", operation_id = "getMe", security(("token" = [])),
    responses((status = 200, description = "The account", body = Profile), SessionFailures),
)]
pub(super) async fn me(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
) -> Result<Json<Profile>, Problem> {
    profile(&service, session.account()).await
}

/// Change your name or password
///
/// A guest becomes a full account, and keeps its games. A new password ends all other sessions.
#[utoipa::path(put, path = "/api/v1/me/credentials", tag = "accounts", operation_id = "setCredentials", security(("token" = [])),
    request_body = NewCredentials,
    responses((status = 200, description = "The account", body = Identity), ChangeFailures),
)]
pub(super) async fn change_credentials(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    JsonBody(body): JsonBody<NewCredentials>,
) -> Result<Json<Identity>, Problem> {
    let change = CredentialChange {
        name: body.name.as_deref().map(Name::new).transpose()?,
        password: body.password.as_deref().map(Password::new),
        current_password: body.current_password.as_deref().map(Password::new),
    };
    Ok(Json(accounts::change_credentials(&service, &session, change).await?))
}

/// Delete your account
///
/// Its name and sessions go at once. Running games are resigned, rankings and games that no
/// other account is in are removed, and opponents see a deleted player.
#[utoipa::path(delete, path = "/api/v1/me", tag = "accounts", operation_id = "deleteMe", security(("token" = [])),
    responses((status = 204, description = "The account is gone"), SessionFailures),
)]
pub(super) async fn delete(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
) -> Result<StatusCode, Problem> {
    removal::delete_account(&service, &session).await?;
    Ok(StatusCode::NO_CONTENT)
}
