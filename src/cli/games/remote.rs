//! `gridhall games install` and `withdraw`, which call a server's admin routes.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use reqwest::header::CONTENT_TYPE;
use reqwest::redirect::Policy;
use reqwest::{Client, Method, RequestBuilder, StatusCode};
use serde::Deserialize;

use super::{Failure, load, print};
use crate::api::AdminToken;
use crate::check::Target;
use crate::cli::settings::Trimmed;
use crate::json::Invalid;
use crate::rules::{Games, Kind};
use crate::service::kinds::Candidate;

const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub(in crate::cli) struct Install {
    /// The script
    file: PathBuf,
    #[command(flatten)]
    server: Server,
}

#[derive(clap::Args)]
pub(in crate::cli) struct Withdraw {
    /// The script's kind
    #[arg(value_parser = |id: &str| Kind::check_id(id).map(|()| id.to_owned()) as Result<_, Invalid>)]
    kind: String,
    #[command(flatten)]
    server: Server,
}

#[derive(clap::Args)]
struct Server {
    /// Where the server is
    #[arg(long, default_value = "http://127.0.0.1:3000", value_parser = Trimmed(Target::from_str))]
    url: Target,
}

pub(super) async fn install(options: Install, games: &Games) -> Result<ExitCode, Failure> {
    let Install { file, server } = options;
    let Candidate { script, kind } = load(&file, games)?;
    let request = server.request(Method::PUT, &kind.id, Some(&script.header.file))?;
    let request = request.header(CONTENT_TYPE, "text/javascript").body(script.source.clone());
    let status = send(request).await.map_err(Failure::to(format_args!("install {}", kind.id)))?;
    let done = if status == StatusCode::CREATED { "installed" } else { "updated" };
    print(&format!("{done} {} at {}\n", kind.id, server.url));
    Ok(ExitCode::SUCCESS)
}

pub(super) async fn withdraw(Withdraw { kind, server }: Withdraw) -> Result<ExitCode, Failure> {
    let request = server.request(Method::DELETE, &kind, None)?;
    send(request).await.map_err(Failure::to(format_args!("withdraw {kind}")))?;
    print(&format!("withdrew {kind} at {}\n", server.url));
    Ok(ExitCode::SUCCESS)
}

impl Server {
    fn request(
        &self,
        method: Method,
        kind: &str,
        file: Option<&str>,
    ) -> Result<RequestBuilder, Failure> {
        let token = AdminToken::text_from_env().map_err(Failure)?;
        let token = token.ok_or_else(|| {
            Failure(format!("set {} to the server's admin token", AdminToken::VARIABLE))
        })?;
        let mut url = self.url.url().clone();
        let root = url.path().trim_end_matches('/').trim_end_matches("/api/v1").to_owned();
        url.set_path(&format!("{root}/api/v1/admin/kinds/{kind}"));
        if let Some(file) = file {
            url.query_pairs_mut().append_pair("file", file);
        }
        // The token goes to this server and nowhere else.
        let client = Client::builder().timeout(TIMEOUT).redirect(Policy::none());
        let client = if self.url.is_this_machine() { client.no_proxy() } else { client };
        let client = client.build().map_err(Failure::to("start"))?;
        Ok(client.request(method, url).bearer_auth(token))
    }
}

async fn send(request: RequestBuilder) -> Result<StatusCode, String> {
    #[derive(Deserialize)]
    struct Problem {
        code: String,
        detail: String,
    }
    let reply = request.send().await.map_err(|error| {
        let causes = std::iter::successors(Some(&error as &dyn Error), |error| (*error).source());
        format!("no reply from the server ({})", causes.last().unwrap_or(&error))
    })?;
    let status = reply.status();
    // Some servers answer any request with a page and 200.
    let is_ours = reply.headers().get(CONTENT_TYPE).is_none_or(|name| name == "application/json");
    if status.is_success() && is_ours {
        return Ok(status);
    }
    Err(match reply.json::<Problem>().await {
        Ok(problem) if problem.code == "unknown_route" => format!(
            "the server has no admin routes at this URL; start it with {} set",
            AdminToken::VARIABLE
        ),
        Ok(problem) => problem.detail.replace(char::is_control, " "),
        Err(_) => format!("the reply, {status}, is not a gridhall server's"),
    })
}
