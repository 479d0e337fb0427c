//! The web page and its files, embedded in the binary.

use axum::Router;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use sha2::{Digest, Sha256};

/// The page may load its own files and call its own server, and can turn no string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

/// A file, served under its path in the repository so that relative imports need no rewriting.
struct Asset {
    path: &'static str,
    text: &'static str,
}

macro_rules! embed {
    ($($path:literal,)+) => {
        &[$(Asset { path: $path, text: include_str!(concat!("../../../", $path)) }),+]
    };
}

const ASSETS: &[Asset] = embed![
    "clients/js/src/api.js",
    "clients/js/src/errors.js",
    "clients/js/src/gridhall.js",
    "clients/js/src/index.js",
    "clients/js/src/move-queue.js",
    "clients/js/src/sleep.js",
    "clients/js/src/table.js",
    "clients/js/src/transport.js",
    "clients/js/src/types.js",
    "web/games/index.js",
    "web/games/minesweeper/board.css",
    "web/games/minesweeper/board.js",
    "web/games/minesweeper/dashboard.js",
    "web/games/minesweeper/faces.js",
    "web/games/minesweeper/gestures.js",
    "web/games/minesweeper/index.js",
    "web/games/minesweeper/setup.js",
    "web/games/minesweeper/words.js",
    "web/games/tictactoe/board.css",
    "web/games/tictactoe/board.js",
    "web/games/tictactoe/index.js",
    "web/games/tictactoe/picture.js",
    "web/games/tictactoe/players.js",
    "web/games/tictactoe/setup.js",
    "web/games/tictactoe/words.js",
    "web/hall.js",
    "web/icon.svg",
    "web/main.js",
    "web/styles/controls.css",
    "web/styles/doors.css",
    "web/styles/frame.css",
    "web/styles/grid.css",
    "web/styles/play.css",
    "web/styles/records.css",
    "web/styles/theme.css",
    "web/ui/controls.js",
    "web/ui/dom.js",
    "web/ui/errors.js",
    "web/ui/format.js",
    "web/ui/grid.js",
    "web/ui/notices.js",
    "web/ui/storage.js",
    "web/views/account.js",
    "web/views/game-actions.js",
    "web/views/game-list.js",
    "web/views/game.js",
    "web/views/home.js",
    "web/views/leaderboards.js",
    "web/views/my-games.js",
    "web/views/referee.js",
    "web/views/replay.js",
    "web/views/setup.js",
    "web/views/status.js",
];

/// The page at `/`.
pub(super) fn index() -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, Html(include_str!("../../../web/index.html"))).into_response()
}

/// The files that it loads, under `/assets/`.
pub(super) fn assets() -> Router {
    ASSETS.iter().fold(Router::new(), |router, asset| {
        let serve = async move |request: HeaderMap| asset.reply(&request);
        router.route(&format!("/assets/{}", asset.path), get(serve))
    })
}

impl Asset {
    /// Browsers ask again on every visit, so that they never mix the modules of two releases.
    fn reply(&self, request: &HeaderMap) -> Response {
        let tag = format!("\"{}\"", hex::encode(Sha256::digest(self.text)));
        // The header is a list, in which a proxy that compresses may have marked our tag as weak.
        let known = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
        let caching = [(header::ETAG, tag.as_str()), (header::CACHE_CONTROL, "no-cache")];
        if known.is_some_and(|tags| tags.contains(&tag)) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        let content = [
            (header::CONTENT_TYPE, self.media_type()),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        (caching, content, self.text).into_response()
    }

    fn media_type(&self) -> &'static str {
        match self.path.rsplit('.').next() {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/plain; charset=utf-8",
        }
    }
}
