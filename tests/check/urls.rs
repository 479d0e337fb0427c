//! URLs as people type them.

use axum::Router;
use axum::extract::RawQuery;
use axum::response::Redirect;
use axum::routing::any;
use gridhall::internal::check::{Protocol, Target};

use crate::loopback::serve;
use crate::rivals::deathmatch;
use crate::support::App;
use crate::{plan, run, text};

#[test]
fn a_missing_scheme_is_supplied_and_a_query_is_dropped() {
    for (typed, meant) in [
        ("localhost:3000", "http://localhost:3000/"),
        (" 127.0.0.1/api ", "http://127.0.0.1/api"),
        ("[::1]:3000", "http://[::1]:3000/"),
        ("app", "http://app/"),
        ("games.example", "https://games.example/"),
        ("games.example:443/prod", "https://games.example/prod"),
        ("games.example:80", "http://games.example/"),
        ("games.example:8080/?next=http://x#top", "http://games.example:8080/"),
        ("HTTP://games.example/?board=+xxo++o++", "http://games.example/"),
    ] {
        assert_eq!(typed.parse::<Target>().unwrap().to_string(), meant);
    }
    for typed in ["", "ftp://games.example", "http://", "http://ada:secret@games.example"] {
        assert!(typed.parse::<Target>().is_err(), "{typed}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn endpoints_are_found_under_a_prefix_or_given_outright() {
    let app = App::new().await;
    let url = serve(Router::new().nest_service("/class/ada", app.router.clone())).await;
    let root = format!("{url}/class/ada");
    let everything = ["/game", "", "/tictactoe/server", "/games"];
    for (typed, endpoints) in [
        (root.replace("http://", ""), &everything[..]),
        (format!("{root}/"), &["/game", "/", "/tictactoe/server", "/games"]),
        (format!("{root}/oracle?board=+xxo++o++"), &["/oracle"]),
        (format!("{root}/game?player1Id=a&player2Id=b"), &["/game"]),
        (format!("{root}/games/"), &["/games"]),
        (format!("{root}/~gq011/tictactoe/server?method=start"), &["/~gq011/tictactoe/server"]),
    ] {
        let mut plan = plan(&typed, &[]);
        // Enough to find the protocols, and not to examine them.
        plan.limits.requests = 2;
        let report = run(plan).await;
        let urls: Vec<_> =
            report.protocols.iter().map(|section| &section.url[root.len()..]).collect();
        assert_eq!(urls, endpoints, "{typed}");
    }
}

#[tokio::test]
async fn a_folder_that_redirects_to_its_slash_is_called_with_it() {
    let to_slash = async |RawQuery(query): RawQuery| {
        Redirect::to(&format!("/tictactoe/server/?{}", query.unwrap_or_default()))
    };
    let app = Router::new()
        .route("/tictactoe/server", any(to_slash))
        .nest_service("/tictactoe/server/", deathmatch::app(None));
    let url = serve(app).await;
    let report = run(plan(&url, &[Protocol::Deathmatch])).await;
    assert_eq!(report.protocols[0].url, format!("{url}/tictactoe/server/"));
    assert!(report.passed(), "{}", text(&report));
}
