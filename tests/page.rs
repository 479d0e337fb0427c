//! The web page and the files that it loads. tests/browser plays on it.
#![cfg(test)]

mod support;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use support::App;
use url::Url;

/// The paths of the files that this one links to or imports.
fn references(path: &str, text: &str) -> Vec<String> {
    let base = Url::parse("http://gridhall.test").unwrap().join(path).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
    let quoted = code.flat_map(|line| line.split('"').skip(1).step_by(2));
    quoted
        .filter(|name| [".js", ".css", ".svg"].iter().any(|ending| name.ends_with(ending)))
        .map(|name| base.join(name).unwrap().path().to_owned())
        .collect()
}

#[tokio::test]
async fn every_file_that_the_page_loads_is_served_with_its_type() {
    let app = App::new().await;
    let mut wanted = references("/", &app.get("/").await.has(200).text);
    let mut served = BTreeSet::new();
    while let Some(path) = wanted.pop() {
        if !served.insert(path.clone()) {
            continue;
        }
        let reply = app.get(&path).await;
        assert_eq!(reply.status, 200, "{path} is not served");
        let media_type = match path.rsplit('.').next().unwrap() {
            "js" => "text/javascript; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            _ => "image/svg+xml",
        };
        assert_eq!(reply.header("content-type"), media_type);
        wanted.extend(references(&path, &reply.text));
    }
    assert!(served.contains("/assets/clients/js/src/transport.js"), "{served:?}");
}

#[tokio::test]
async fn every_script_style_and_picture_in_the_folders_is_served_as_it_is() {
    let app = App::new().await;
    let mut paths = Vec::from(["web", "clients/js/src"].map(PathBuf::from));
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if ["js", "css", "svg"].iter().any(|kind| path.extension() == Some(kind.as_ref())) {
            let reply = app.get(&format!("/assets/{}", path.display())).await.has(200);
            assert_eq!(reply.text, fs::read_to_string(path).unwrap());
        }
    }
}

#[tokio::test]
async fn a_file_is_sent_again_only_when_it_has_changed() {
    let app = App::new().await;
    let script = app.get("/assets/web/main.js").await.has(200);
    assert_eq!(script.header("cache-control"), "no-cache");
    let tag = script.header("etag");
    for known in [tag.to_owned(), format!("\"older\", W/{tag}")] {
        let reply = app.send("GET", "/assets/web/main.js", &[("if-none-match", &known)], "").await;
        assert_eq!(reply.has(304).text, "");
    }
    app.send("GET", "/assets/web/hall.js", &[("if-none-match", tag)], "").await.has(200);
}

#[tokio::test]
async fn the_page_may_load_nothing_inline_or_from_another_host() {
    let page = App::new().await.get("/").await.has(200);
    let policy = page.header("content-security-policy");
    assert!(policy.starts_with("default-src 'none';"), "{policy}");
    for source in policy.split(';').flat_map(|directive| directive.split_whitespace().skip(1)) {
        assert!(["'none'", "'self'", "'script'"].contains(&source), "{policy}");
    }
}

#[tokio::test]
async fn other_files_of_the_repository_are_not_served() {
    let app = App::new().await;
    for path in [
        "/assets/Cargo.toml",
        "/assets/web/../Cargo.toml",
        "/assets/web/",
        "/assets/clients/js/src/schema.ts",
        "/assets/%ff",
    ] {
        app.get(path).await.is_problem(404, "unknown_route");
    }
}
