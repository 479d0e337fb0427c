//! The classic Minesweeper protocol.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::count;
use crate::support::{App, Player, Reply, set_rows};

async fn create(app: &App, body: impl ToString) -> String {
    format!("/games/{}", app.post("/games", body).await.has(201).json()["id"].as_str().unwrap())
}

/// Two rows of four, with the top left cell visited and mines in the top row's last two.
async fn rigged(app: &App) -> String {
    let game = create(app, json!({"width": 4, "height": 2, "mines": 2})).await;
    app.put(&format!("{game}/board/cells/0,0"), "").await.has(200);
    set_rows(app, &game, &[".#**", "####"]).await;
    game
}

#[track_caller]
fn assert_error(reply: Reply, code: u16, message: &str) {
    assert_eq!((reply.status, reply.json()), (code, json!({"code": code, "message": message})));
}

#[tokio::test]
async fn a_new_game_has_exactly_the_published_shape() {
    let app = App::new().await;
    let created = app.post("/games", json!({"width": 2, "height": 1, "mines": 1})).await.has(201);
    let id = created.json()["id"].as_str().unwrap().to_owned();
    let cells = r#"[[{"id":0,"x":0,"y":0,"flag":false},{"id":1,"x":0,"y":1,"flag":false}]]"#;
    let field = format!(r#""id":"{id}","width":2,"height":1,"mines":1,"remainingMines":1"#);
    let board = format!(r#"{{{field},"cells":{cells}}}"#);
    assert_eq!(
        created.text,
        format!(r#"{{{field},"status":"New Game","elapsedMs":0,"board":{board}}}"#)
    );
    for (route, expected) in
        [("", created.text.as_str()), ("/board", &board), ("/board/cells", cells)]
    {
        assert_eq!(app.get(&format!("/games/{id}{route}")).await.has(200).text, expected);
    }
}

#[tokio::test]
async fn sizes_count_in_any_case_and_in_the_query() {
    let app = App::new().await;
    for (query, body) in [
        ("", r#"{"Width":20,"Height":15,"Mines":50}"#),
        ("", "WIDTH=20&Height=15&mines=50"),
        ("?width=20&height=15&mines=50", ""),
        ("?Width=20&mines=50&_=1700000000", r#"{"height":15,"mines":50}"#),
        ("", r#"{"width":20,"height":15,"mines":50,"userId":7}"#),
    ] {
        let game = app.post(&format!("/games{query}"), body).await.has(201).json();
        assert_eq!(
            [&game["width"], &game["height"], &game["mines"]],
            [20, 15, 50],
            "{query}{body}"
        );
    }
}

#[tokio::test]
async fn sizes_that_disagree_or_may_be_misspelt_make_no_game() {
    let app = App::new().await;
    let twice = "width is given twice, with different values";
    let unknown = |name| format!("unknown field `{name}`; this route takes width, height, mines");
    for (query, body, message) in [
        ("?width=20", r#"{"width":21}"#, twice.into()),
        ("", r#"{"width":20,"Width":21}"#, twice.into()),
        ("", r#"{"width":20,"width":21}"#, twice.into()),
        ("", r#"{"widht":20,"height":20,"mines":50}"#, unknown("widht")),
        ("?rows=20&cols=20", "", unknown("rows")),
        ("?mines=5", r#"{"board":{"width":20}}"#, unknown("board")),
        ("", "level=expert", unknown("level")),
    ] {
        assert_error(app.post(&format!("/games{query}"), body).await, 400, &message);
    }
    assert_eq!(app.stored().await, []);
}

#[tokio::test]
async fn a_question_mark_is_never_taken_for_a_flag() {
    let app = App::new().await;
    for (query, body, status) in [
        ("?type=question", "", 200),
        ("", r#"{"Type":"Question"}"#, 200),
        ("", r#"{"typ":"question"}"#, 400),
        ("", r#"{"question":true}"#, 400),
        ("?type=flag", "type=question", 400),
        ("?type=questoin", "", 400),
    ] {
        let game = create(&app, "").await;
        app.put(&format!("{game}/board/cells/0,0/flag{query}"), body).await.has(status);
        let cell = &app.get(&format!("{game}/board/cells")).await.json()[0][0];
        assert_eq!((cell["flag"] == true, cell["question"] == true), (false, status == 200));
    }
}

#[tokio::test]
async fn sizes_come_as_json_a_form_or_not_at_all() {
    let app = App::new().await;
    for (body, expected) in [
        ("", [9, 9, 10]),
        ("{}", [9, 9, 10]),
        ("width=5&height=+6&mines=", [5, 6, 10]),
        ("mines=3\r\n", [9, 9, 3]),
        ("\u{feff}{\"width\": \"20\", \"mines\": null, \"name\": \"a=b\"}", [20, 9, 10]),
    ] {
        let game = app.post("/games", body).await.has(201).json();
        assert_eq!([&game["width"], &game["height"], &game["mines"]], expected, "{body}");
    }
    let before = app.stored().await;
    for (body, cause) in [
        (r#"{"width":0}"#, "width"),
        (r#"{"height":201}"#, "height"),
        (r#"{"width":2.5}"#, "width"),
        ("mines=81", "mines"),
        ("mines=-1", "mines"),
        ("width=3&width=4", "given twice"),
        (r#"{"width":"#, "not valid JSON"),
        ("[9,9,10]", "JSON object"),
        ("--b\r\nContent-Disposition: form-data; name=\"width\"\r\n\r\n5\r\n--b--", "JSON object"),
    ] {
        let error = app.post("/games", body).await.has(400).json();
        assert!(
            error["code"] == 400 && error["message"].as_str().unwrap().contains(cause),
            "{body}: {error}"
        );
    }
    assert_eq!(app.post("/games", " ".repeat(70_000)).await.json()["code"], 413);
    assert_eq!(app.stored().await, before);
}

#[tokio::test]
async fn x_is_the_row_and_coordinates_come_in_any_spelling() {
    let app = App::new().await;
    for (verb, coords) in
        [("GET", "[1,3]"), ("PUT", "%5B1,3%5D"), ("GET", "1,3"), ("PUT", "%5B1%2C%203%5D")]
    {
        let game = rigged(&app).await;
        let after =
            app.send(verb, &format!("{game}/board/cells/{coords}"), &[], "").await.has(200).json();
        assert_eq!(
            after["board"]["cells"][1][3],
            json!({"id": 7, "x": 1, "y": 3, "flag": false, "adjacentMines": 2})
        );
    }
    let game = rigged(&app).await;
    let before = app.stored().await;
    for off in ["[3,1]", "0,4", "[-1,0]", "99999999999999999999,0"] {
        assert_error(app.get(&format!("{game}/board/cells/{off}")).await, 404, "Cell not found");
        assert_error(
            app.put(&format!("{game}/board/cells/{off}/flag"), "").await,
            404,
            "Cell not found",
        );
    }
    for bad in ["1", "[1,2", "a,b", "1,2,3", "1.5,0", "%FF"] {
        assert_eq!(
            app.get(&format!("{game}/board/cells/{bad}")).await.has(400).json()["code"],
            400
        );
    }
    for unknown in ["/games/7", "/games/7/board", "/games/7/board/cells/0,0"] {
        assert_error(app.get(unknown).await, 404, "Game not Found");
    }
    app.put(&format!("{game}/board/cells/1,1/flag"), json!({"type": "blue"})).await.has(400);
    app.send("HEAD", &format!("{game}/board/cells/0,2"), &[], "").await.has(200);
    assert_eq!(app.stored().await, before);
}

#[tokio::test]
async fn marks_toggle_and_a_visit_removes_them() {
    let app = App::new().await;
    let game = create(&app, "mines=70").await;
    let (flag, question) = (Value::Null, json!({"type": "question"}));
    for (body, flagged, questioned) in [
        (&flag, true, false),
        (&flag, false, false),
        (&question, false, true),
        (&flag, true, false),
        (&question, false, true),
        (&question, false, false),
        (&flag, true, false),
    ] {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let after = app.put(&format!("{game}/board/cells/0,0/flag"), body).await.has(200).json();
        let cell = &after["board"]["cells"][0][0];
        assert_eq!(
            (&cell["flag"], cell.get("question")),
            (&json!(flagged), questioned.then_some(&json!(true)))
        );
        assert_eq!(
            [&after["status"], &after["remainingMines"]],
            [&json!("Playing"), &json!(70 - u8::from(flagged))]
        );
    }
    let visited = app.get(&format!("{game}/board/cells/0,0")).await.json();
    assert_eq!(
        visited["board"]["cells"][0][0],
        json!({"id": 0, "x": 0, "y": 0, "flag": false, "adjacentMines": 0})
    );
    assert_eq!(visited["remainingMines"], 70);
    assert_eq!(app.put(&format!("{game}/board/cells/0,0/flag"), "").await.json(), visited);
}

#[tokio::test]
async fn a_win_needs_every_mine_flagged_too() {
    let app = App::new().await;
    let game = rigged(&app).await;
    app.clock.advance(Duration::from_secs(3));
    for route in ["1,0", "1,2", "1,3", "0,2/flag"] {
        let after = app.put(&format!("{game}/board/cells/{route}"), "").await;
        assert!(after.json()["status"] == "Playing" && !after.text.contains("\"mine\""));
    }
    let won = app.put(&format!("{game}/board/cells/0,3/flag"), "").await.json();
    assert_eq!(
        (&won["status"], &won["elapsedMs"], won.get("code")),
        (&json!("Won"), &json!(3000), None)
    );
    assert_error(
        app.get(&format!("{game}/board/cells/0,0")).await,
        409,
        "You have already Won. Stop visiting cells.",
    );
    assert_error(
        app.put(&format!("{game}/board/cells/0,3/flag"), "").await,
        409,
        "You have already Won. Stop flagging cells.",
    );
}

#[tokio::test]
async fn a_mine_answers_200_and_shows_the_rest() {
    let app = App::new().await;
    let game = rigged(&app).await;
    let mut lost = app.get(&format!("{game}/board/cells/0,2")).await.has(200).json();
    let added =
        ["code", "message"].map(|field| lost.as_object_mut().unwrap().remove(field).unwrap());
    assert_eq!(added, [json!(200), json!("Mine Exploded! You lose.")]);
    assert_eq!(
        [0, 1, 2, 3].map(|y| lost["board"]["cells"][0][y]["mine"].clone()),
        [false, false, true, true]
    );
    assert_eq!((&lost["status"], &lost), (&json!("Lost"), &app.get(&game).await.json()));
    assert_error(
        app.get(&format!("{game}/board/cells/1,1")).await,
        409,
        "You have already Lost. Stop visiting cells.",
    );
}

#[tokio::test]
async fn a_game_made_with_a_token_is_that_accounts_alone() {
    let app = App::new().await;
    let (ada, bo) = (Player::guest(&app).await, Player::guest(&app).await);
    let mut made = Vec::new();
    for _ in 0..2 {
        app.clock.advance(Duration::from_secs(1));
        let mut game = ada.request("POST", "/games", None, "").await.has(201).json();
        game.as_object_mut().unwrap().remove("board");
        made.insert(0, game);
    }
    let public = create(&app, "").await;
    assert_eq!(ada.request("GET", "/games", None, "").await.json(), json!(made));
    assert_eq!(bo.request("GET", "/games", None, "").await.json(), json!([]));
    assert_eq!(app.get("/games").await.has(401).json()["code"], 401);
    let private = format!("/games/{}", made[0]["id"].as_str().unwrap());
    for route in ["", "/board/cells/0,0"] {
        assert_error(app.get(&format!("{private}{route}")).await, 404, "Game not Found");
        assert_error(
            bo.request("GET", &format!("{private}{route}"), None, "").await,
            404,
            "Game not Found",
        );
        ada.request("GET", &format!("{private}{route}"), None, "").await.has(200);
        bo.request("GET", &format!("{public}{route}"), None, "").await.has(200);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn toggles_at_once_each_count_once() {
    let app = App::new().await;
    let (game, apps) = (create(&app, "").await, [app.twin(), app.twin()]);
    let toggles = (0..27)
        .map(async |n| apps[n % 2].put(&format!("{game}/board/cells/0,{}/flag", n % 9), "").await);
    assert_eq!(count(&join_all(toggles).await, 200), 27);
    assert_eq!(app.get(&game).await.json()["remainingMines"], 1);
}
