//! Putting scripts on a server, changing them, and taking them off.

use gridhall::internal::api::{AdminToken, HttpConfig};
use gridhall::internal::store::{Commit, Write};
use serde_json::{Value, json};

use super::{add, count, counters};
use crate::support::scripts::{ADMIN_TOKEN, counting};
use crate::support::{App, Player};

async fn names(app: &App) -> Vec<Value> {
    let kinds = app.get("/api/v1/kinds").await.has(200).json();
    kinds["items"].as_array().unwrap().iter().map(|kind| kind["name"].clone()).collect()
}

#[tokio::test]
async fn only_the_admin_token_installs_and_without_one_there_is_no_route() {
    let (app, path) = (App::new().await, "/api/v1/admin/kinds/count");
    let script = counting("", "", "");
    app.put(path, &script).await.is_problem(404, "unknown_route");
    assert!(!app.get("/openapi.json").await.text.contains("/admin/"));

    let admin_token = Some(AdminToken::new(ADMIN_TOKEN));
    let app = app.with_config(&HttpConfig { admin_token, ..HttpConfig::default() });
    let player = Player::guest(&app).await;
    for method in ["PUT", "DELETE"] {
        app.send(method, path, &[], &script).await.is_problem(401, "unauthenticated");
        player.request(method, path, None, &script).await.is_problem(401, "unauthenticated");
    }
    assert!(!names(&app).await.contains(&json!("Counting")));
}

#[tokio::test]
async fn a_game_keeps_its_rules_and_new_ones_get_the_latest_on_every_instance() {
    let app = App::counting("", "", "").await;
    let other = app.twin();
    let (old, players) = counters(&other, 2).await;
    count(&players, &old, &[3, 3]).await;
    app.install(&counting("", "state.total += 100;", r#"name: "Leaping""#)).await.has(200);
    assert!(names(&other).await.contains(&json!("Leaping")));

    let restarted: Vec<_> = players.iter().map(|player| player.on(&app.twin())).collect();
    assert_eq!(count(&restarted, &old, &[3, 1]).await[1]["state"]["total"], 10);
    assert_eq!(players[0].look(&format!("{old}?at=1")).await["state"]["total"], 3);
    players[0].post(&format!("{old}/rematch"), "").await.has(201);
    let new = players[1].post(&format!("{old}/rematch"), "").await.has(200).json();
    let new = format!("/games/{}", new["id"].as_str().unwrap());
    assert_eq!(players[1].play(&new, add(1)).await.has(200).json()["state"]["total"], 101);
}

#[tokio::test]
async fn a_withdrawn_kind_makes_no_new_games_and_its_own_go_on() {
    let app = App::counting("", "", "").await;
    let (game, players) = counters(&app, 2).await;
    app.as_admin("DELETE", "count", "").await.has(204);
    app.as_admin("DELETE", "count", "").await.is_problem(404, "unknown_kind");
    app.as_admin("DELETE", "dots", "").await.is_problem(400, "malformed");
    players[0].post("/games", json!({"kind": "count"})).await.is_problem(400, "malformed");
    assert_eq!(count(&players, &game, &[3, 3, 3, 3]).await[3]["result"]["winner"], 1);
    assert_eq!(players[0].all("/me/games?kind=count&").await.len(), 1);
    players[0].post(&format!("{game}/rematch"), "").await.is_problem(404, "unknown_kind");
}

#[tokio::test]
async fn a_script_that_does_not_load_leaves_the_last_one_serving() {
    let app = App::counting("", "", "").await;
    let member = |member| counting("", "", member);
    for (script, cause) in [
        (counting("", "let = ;", ""), "count.js:10:"),
        (counting("throw new Error('early');", "", ""), "count.js:1:11: Error: early"),
        ("export default {\n  kind: 'count',\n".into(), "count.js:2: SyntaxError: a bracket is"),
        (counting("", "", "") + "oops(", "count.js:14: SyntaxError: a bracket is"),
        (counting("function f() {}}", "", ""), "count.js:2: SyntaxError: a bracket is"),
        (counting("for (;;);", "", ""), "it ran for more than 500 ms"),
        (counting("import x from 'y';", "", ""), "bundle it"),
        ("module.exports = {};".into(), "export default"),
        (String::new(), "export default"),
        ("\0".into(), "not text"),
        ("export default { moves: {} };".into(), "fromBoardgameIo"),
        (member("toMove: 0"), "toMove must be a function"),
        (member("async play() {}"), "play cannot be async"),
        (member("playerView: () => ({})"), "`playerView` should be `view`"),
        (member("players: { min: 2, max: 9 }"), "must be 2 to 8, not 9"),
        (member("name: 'a\\nb'"), "name must be one line"),
        (member("options: { level: 1 }"), "`level` belongs to the match"),
        (member("options: { size: { min: 1 } }"), "options.size.min: unknown field `min`"),
        (member("options: { size: { default: 1, minimum: 2 } }"), "size must be at least 2"),
        (member("kind: 'other'"), "the script's kind is `other`"),
        (member("kind: 'Count'"), "lower-case"),
    ] {
        let detail = app.install(&script).await.is_problem(400, "malformed");
        assert!(detail.contains(cause), "{script}: {detail}");
    }
    let (game, players) = counters(&app, 2).await;
    count(&players, &game, &[1]).await;
}

#[tokio::test]
async fn a_script_cannot_take_a_name_that_is_built_in() {
    let app = App::new().await;
    for kind in ["tictactoe", "gomoku", "minesweeper-expert", "noughts", "rating-dots"] {
        let script = counting("", "", &format!("kind: '{kind}'"));
        assert!(
            app.as_admin("PUT", kind, &script).await.is_problem(400, "malformed").contains(kind)
        );
    }
    assert_eq!(app.stored().await, []);
}

#[tokio::test]
async fn a_module_loads_however_it_was_saved_or_bundled() {
    let plain = counting("", "", "");
    let named = plain.replace("export default", "const game =");
    let decoys = r#"const a = "export default 1", b = `export const`, c = /export let/; /* export {a} */ export function é() {} export { a, b };"#;
    for script in [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        format!("{named}export{{game as default}};").replace('\n', ""),
        format!("export {{\n  game as default,\n}}\n{named}// the end"),
        counting(decoys, "", ""),
    ] {
        let app = App::new().await;
        app.install(&script).await.has(201);
        let (game, players) = counters(&app, 2).await;
        assert_eq!(count(&players, &game, &[2]).await[0]["state"]["total"], 2);
    }
}

#[tokio::test]
async fn a_script_of_one_megabyte_is_stored_whole_and_a_larger_one_is_refused() {
    let script =
        |filler: &str| counting(&format!("const S = `{filler}`;"), "state.n = S.length;", "");
    let room = (1 << 20) - script("").len();
    let filler = "\"\u{1}é".repeat(room / 4) + &"x".repeat(room % 4);
    let app = App::new().await;
    app.install(&script(&format!("{filler}x"))).await.is_problem(413, "body_too_large");
    app.install(&script(&filler)).await.has(201);
    let (game, players) = counters(&app.twin(), 2).await;
    assert_eq!(count(&players, &game, &[1]).await[0]["state"]["n"], filler.chars().count());
}

#[tokio::test]
async fn a_damaged_script_is_passed_over_until_it_is_installed_again() {
    let app = App::counting("", "", "").await;
    let key = app.stored().await.into_iter().find(|item| item.key.sk == "part#000").unwrap().key;
    let write = Write::Put { key, value: r#""""#.into(), expires: None, expect: None };
    app.store.commit(Commit::new(vec![write]).unwrap()).await.unwrap();
    assert_eq!(names(&app.twin()).await.last().unwrap(), "Sea battle");
    app.install(&counting("", "", "")).await.has(200);
    assert_eq!(names(&app.twin()).await.last().unwrap(), "Counting");
}

#[tokio::test]
async fn the_openapi_document_follows_the_scripts_and_keeps_its_own_names() {
    let app = App::new().await;
    let schemas = async || app.get("/openapi.json").await.json()["components"]["schemas"].take();
    let before = schemas().await;
    app.install(&counting("", "", "name: 'Past'")).await.has(201);
    let after = schemas().await;
    assert_eq!(after["Kind"]["enum"].as_array().unwrap().last().unwrap(), "count");
    assert!(after["Game"]["discriminator"]["mapping"]["count"].is_string());
    assert_eq!(after["PastMove"]["required"], before["PastMove"]["required"]);
}
