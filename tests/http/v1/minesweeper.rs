use futures_util::future::join_all;
use gridhall::internal::store::MAX_ITEM_BYTES;
use serde_json::{Value, json};

use super::SECOND;
use crate::count;
use crate::support::{App, Player, mines_of, move_mine};

fn custom(width: usize, height: usize, mines: usize) -> Value {
    json!({"width": width, "height": height, "mines": mines})
}

fn cell(game: &Value, (x, y): (usize, usize)) -> char {
    game["state"]["rows"][y].as_str().unwrap().chars().nth(x).unwrap()
}

/// Reveals every safe cell of a square board that has had its first reveal.
async fn clear(player: &Player, game: &str, size: usize) -> Value {
    let mines = mines_of(&player.app, game).await;
    let safe = (0..size * size).map(|n| (n % size, n / size)).filter(|cell| !mines.contains(cell));
    let reveals: Vec<_> = safe.map(|(x, y)| json!({"type": "reveal", "x": x, "y": y})).collect();
    for batch in reveals.chunks(32) {
        let after = player.play(game, json!({"moves": batch})).await.has(200).json();
        if after["status"] == "finished" {
            return after;
        }
    }
    panic!("the game is not won")
}

/// An intermediate game after its first reveal, which cannot have won it.
async fn begun(player: &Player) -> String {
    let game = player.create("minesweeper", json!({"preset": "intermediate"})).await;
    player.app.clock.advance(SECOND * 100);
    assert_eq!(player.at(&game, "reveal", 8, 8).await.json()["elapsedMs"], 0);
    game
}

#[tokio::test]
async fn a_win_is_timed_from_the_first_reveal_and_the_best_time_is_ranked() {
    let app = App::new().await;
    let ada = Player::named(&app, "ada").await;
    let mut best = u64::MAX;
    for seconds in [40, 25, 30, 28] {
        let game = begun(&ada).await;
        app.clock.advance(SECOND * seconds);
        let won = clear(&ada, &game, 16).await;
        assert_eq!(
            [&won["result"], &won["elapsedMs"]],
            [
                &json!({"outcome": "win", "winner": 0, "places": [1], "reason": "cleared"}),
                &json!(seconds * 1000)
            ]
        );
        let three_bv = won["state"]["statistics"]["threeBv"].as_u64().unwrap();
        assert_eq!(won["ranked"], three_bv >= 30);
        if three_bv >= 30 {
            best = best.min(u64::from(seconds) * 1000);
        }
    }
    let entry = json!({"rank": 1, "id": ada.id, "name": "ada", "guest": false, "bot": false, "score": best});
    assert_eq!(
        ada.look("/leaderboards/minesweeper-intermediate").await,
        json!({"items": [entry], "next": null, "me": entry})
    );
    assert_eq!(
        ada.look("/leaderboards/minesweeper-intermediate-noguess").await["items"],
        json!([])
    );
    assert_eq!(ada.totals("minesweeper").await, [4, 4, 0, 0]);
}

#[tokio::test]
async fn a_board_that_is_too_easy_becomes_unranked_only_at_the_finish() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    let game = ada.create("minesweeper", json!({})).await;
    ada.at(&game, "reveal", 0, 0).await.has(200);
    let mut rows = vec!["#########"; 9];
    (rows[0], rows[7], rows[8]) = (".########", "*########", "*********");
    crate::support::set_rows(&app, &game, &rows).await;
    assert_eq!(ada.look(&game).await["ranked"], true);
    let won = ada.at(&game, "reveal", 4, 4).await.json();
    assert_eq!([&won["result"]["outcome"], &won["ranked"]], [&json!("win"), &json!(false)]);
    assert_eq!(ada.look("/leaderboards/minesweeper-beginner").await["items"], json!([]));
}

#[tokio::test]
async fn a_batch_stops_at_a_mine_and_a_move_with_no_effect_keeps_the_version() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    let game = begun(&ada).await;
    let mines = mines_of(&app, &game).await;
    let on = |kind, (x, y): (usize, usize)| json!({"type": kind, "x": x, "y": y});
    let flagged = ada.play(&game, on("flag", mines[0])).await.json();
    for idle in [
        on("flag", mines[0]),
        on("reveal", mines[0]),
        on("reveal", (8, 8)),
        on("flag", (8, 8)),
        json!({"type": "resume"}),
    ] {
        assert_eq!(ada.play(&game, idle).await.has(200).json(), flagged);
    }
    ada.play(&game, json!({"moves": [on("flag", mines[1]), on("flag", (16, 0))]}))
        .await
        .is_problem(400, "off_board");
    ada.play(&game, json!({"moves": vec![on("flag", mines[1]); 33]}))
        .await
        .is_problem(400, "malformed");
    assert_eq!(ada.look(&game).await, flagged);

    let lost = ada.play(&game, json!({"moves": [on("question", mines[1]), on("reveal", mines[2]), on("flag", mines[3])]})).await.json();
    assert_eq!(
        [&lost["result"], &lost["moveCount"]],
        [&json!({"outcome": "loss", "winner": null, "places": [2], "reason": "mine"}), &json!(4)]
    );
    assert_eq!([0, 1, 2, 3].map(|n| cell(&lost, mines[n])), ['F', '*', 'X', '*']);
    assert_eq!(ada.look(&format!("{game}?at=2")).await["state"], flagged["state"]);
}

#[tokio::test]
async fn wasted_clicks_lower_the_efficiency_and_not_the_throughput() {
    let ada = Player::guest(&App::new().await).await;
    let game = ada.create("minesweeper", custom(3, 1, 1)).await;
    ada.at(&game, "flag", 1, 0).await.has(200);
    crate::support::set_rows(&ada.app, &game, &[".F#"]).await;
    for (kind, x) in [("flag", 1), ("reveal", 0), ("reveal", 1), ("reveal", 2)] {
        ada.at(&game, kind, x, 0).await.has(200);
    }
    let figures = ada.look(&game).await["state"]["statistics"].take();
    assert_eq!([&figures["threeBv"], &figures["clicks"], &figures["effectiveClicks"]], [2, 5, 2]);
    assert_eq!([&figures["efficiency"], &figures["throughput"]], [0.4, 1.0]);
}

#[tokio::test]
async fn a_pause_stops_the_clock_unranks_the_game_and_hides_the_board_on_every_route() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    let game = begun(&ada).await;
    let board = ada.look(&game).await["state"].clone();
    app.clock.advance(SECOND * 7);
    let paused =
        ada.post_once("k", &format!("{game}/moves"), json!({"type": "pause"})).await.json();
    assert_eq!([&paused["status"], &paused["ranked"]], [&json!("paused"), &json!(false)]);
    assert_eq!(paused["state"]["rows"], json!(vec!["#".repeat(16); 16]));

    app.clock.advance(SECOND * 600);
    for shown in [
        ada.look(&game).await,
        ada.look(&format!("{game}?after=0")).await,
        ada.look("/me/games?status=paused").await["items"][0].clone(),
        ada.post_once("k", &format!("{game}/moves"), json!({"type": "pause"})).await.json(),
    ] {
        assert_eq!([&shown["state"], &shown["elapsedMs"]], [&paused["state"], &json!(7000)]);
    }
    ada.get(&format!("{game}?at=1")).await.is_problem(409, "game_paused");
    ada.get(&format!("{game}/moves")).await.is_problem(409, "game_paused");
    ada.post(&format!("{game}/hints"), "").await.is_problem(409, "game_paused");
    ada.at(&game, "reveal", 0, 0).await.is_problem(409, "game_paused");

    assert_eq!(
        ada.on(&app.twin()).play(&game, json!({"type": "resume"})).await.json()["state"],
        board
    );
    app.clock.advance(SECOND);
    assert_eq!(clear(&ada, &game, 16).await["elapsedMs"], 8000);
    assert_eq!(ada.look("/leaderboards/minesweeper-intermediate").await["items"], json!([]));
}

#[tokio::test]
async fn games_that_differ_only_in_covered_mines_answer_alike_on_every_route() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    let game = ada.create("minesweeper", custom(30, 16, 200)).await;
    let classic = ada
        .request("POST", "/games", None, custom(30, 16, 200))
        .await
        .header("location")
        .to_owned();
    ada.at(&game, "reveal", 0, 0).await.has(200);
    ada.request("PUT", &format!("{classic}/board/cells/0,0"), None, "").await.has(200);

    for (path, flag) in [(format!("/api/v1{game}"), false), (classic.clone(), true)] {
        // A mine and a safe cell far from the opening. Flagging the one must not tell which it is.
        let mines = mines_of(&app, &path).await;
        let far = (20..30).flat_map(|x| (8..16).map(move |y| (x, y)));
        let (mine, safe) = (
            far.clone().find(|cell| mines.contains(cell)).unwrap(),
            far.clone().find(|cell| !mines.contains(cell)).unwrap(),
        );
        let (x, y) = mine;
        if flag {
            ada.request("PUT", &format!("{classic}/board/cells/{y},{x}/flag"), None, "")
                .await
                .has(200);
        } else {
            ada.play(&game, json!({"moves": [{"type": "flag", "x": x, "y": y}, {"type": "question", "x": safe.0, "y": safe.1}]})).await.has(200);
            ada.post(&format!("{game}/hints"), "").await.has(200);
        }
        let ask_everything = async || {
            let mut replies = Vec::new();
            for route in [
                "",
                "?after=0",
                "?at=0",
                "?at=1",
                "?at=2",
                "?at=99",
                "/moves",
                "/board",
                "/board/cells",
            ] {
                replies.push(ada.request("GET", &format!("{path}{route}"), None, "").await);
            }
            for route in ["hints", "join", "rematch"] {
                replies.push(ada.post(&format!("{game}/{route}"), "").await);
            }
            for kind in ["reveal", "chord", "flag", "dig"] {
                replies.push(ada.at(&game, kind, if flag { 99 } else { x }, y).await);
            }
            replies.extend([
                ada.get("/me/games").await,
                ada.get("/me").await,
                ada.request("GET", "/games", None, "").await,
            ]);
            format!("{replies:#?}")
        };
        let before = ask_everything().await;
        move_mine(&app, &path, mine, safe).await;
        assert!(mines_of(&app, &path).await.contains(&safe));
        assert_eq!(ask_everything().await, before);
    }
}

#[tokio::test]
async fn a_no_guess_game_is_won_by_hints_that_never_guess_and_is_then_unranked() {
    let ada = Player::guest(&App::new().await).await;
    let game = ada.create("minesweeper", json!({"noGuess": true})).await;
    let mut now = ada.at(&game, "reveal", 0, 8).await.has(200).json();
    while now["status"] == "playing" {
        let hint = ada.post(&format!("{game}/hints"), "").await.has(200).json();
        assert_ne!(hint["reason"], "guess");
        now = ada.play(&game, hint["move"].clone()).await.has(200).json();
    }
    assert_eq!([&now["result"]["outcome"], &now["ranked"]], [&json!("win"), &json!(false)]);
    let again = ada.post(&format!("{game}/rematch"), "").await.has(201).json();
    assert_eq!([&again["options"], &again["ranked"]], [&now["options"], &json!(true)]);
}

#[tokio::test]
async fn every_mine_count_near_the_cell_count_gives_a_game_or_a_clear_refusal() {
    let ada = Player::guest(&App::new().await).await;
    for (mines, start) in (71..=82).flat_map(|mines| [(mines, 0), (mines, 4)]) {
        let reply = ada
            .post("/games", json!({"kind": "minesweeper", "options": custom(9, 9, mines)}))
            .await;
        if mines >= 81 {
            assert!(reply.is_problem(400, "malformed").contains("mines"));
            continue;
        }
        let game = &reply.header("location")["/api/v1".len()..];
        assert!(
            cell(&ada.at(game, "reveal", start, start).await.has(200).json(), (start, start))
                .is_ascii_digit()
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn moves_on_different_cells_at_once_all_land() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    let game = ada.create("minesweeper", json!({})).await;
    let devices = [ada.on(&app.twin()), ada.clone()];
    assert_eq!(
        count(
            &join_all((0..81).map(|n| devices[n % 2].at(&game, "flag", n % 9, n / 9))).await,
            200
        ),
        81
    );
    let after = ada.look(&game).await;
    assert_eq!(
        [&after["state"]["rows"], &after["state"]["remainingMines"]],
        [&json!(vec!["F".repeat(9); 9]), &json!(-71)]
    );
    assert_eq!(ada.all(&format!("{game}/moves?")).await.len(), 81);
}

#[tokio::test]
async fn the_last_move_of_a_long_game_on_the_largest_board_costs_what_the_first_did() {
    let app = App::new().await;
    let meter = crate::support::Wrapped::new(&app.store, crate::support::Meter::default());
    let ada = Player::guest(&app.twin_over(meter.clone())).await;
    let game = ada.create("minesweeper", custom(200, 200, 20_000)).await;
    ada.at(&game, "reveal", 0, 0).await.has(200);
    let cost_of_a_flag = async |x| {
        meter.tamper.take();
        ada.at(&game, "flag", x, 199).await.has(200);
        meter.tamper.take()
    };
    // The first move with a running clock also reads the heartbeat, for the whole instance.
    cost_of_a_flag(2).await;
    let first = cost_of_a_flag(0).await;
    let flags: Vec<_> =
        (0..20_000).map(|n| json!({"type": "flag", "x": n % 200, "y": 90 + n / 200})).collect();
    for batch in flags.chunks(32) {
        ada.play(&game, json!({"moves": batch})).await.has(200);
    }
    let last = cost_of_a_flag(1).await;
    assert_eq!((last.reads, last.writes), (first.reads, first.writes));
    // Only the counters have more digits.
    assert!(
        last.bytes <= first.bytes + 32 && last.bytes < MAX_ITEM_BYTES / 8,
        "{first:?} {last:?}"
    );
    let halfway = ada.look(&format!("{game}?at=10002")).await;
    assert_eq!([&halfway["moveCount"], &halfway["state"]["remainingMines"]], [10_002, 9_999]);
}

#[tokio::test]
async fn a_lost_board_is_tried_again_unranked_and_its_replay_and_rematch_have_the_same_mines() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    let first = begun(&ada).await;
    let mines = mines_of(&app, &first).await;
    let &(x, y) = mines.first().unwrap();
    let lost = ada.at(&first, "reveal", x, y).await.json();

    let again = ada.create("minesweeper", json!({"layout": lost["state"]["rows"]})).await;
    let fresh = ada.look(&again).await;
    assert_eq!(fresh["ranked"], false);
    assert_eq!(fresh["state"]["rows"], json!(vec!["#".repeat(16); 16]));
    assert_eq!(mines_of(&app, &again).await, mines);
    app.clock.advance(SECOND * 9);
    let opened = ada.at(&again, "reveal", 8, 8).await.json();
    app.clock.advance(SECOND);
    let won = clear(&ada, &again, 16).await;
    assert_eq!([&won["ranked"], &won["elapsedMs"]], [&json!(false), &json!(1000)]);
    assert_eq!(ada.look("/leaderboards/minesweeper-intermediate").await["items"], json!([]));
    assert_eq!(ada.look(&format!("{again}?at=1")).await["state"], opened["state"]);

    let rematch = ada.post(&format!("{again}/rematch"), "").await.has(201).json();
    assert_eq!([&rematch["options"], &rematch["ranked"]], [&fresh["options"], &json!(false)]);
    let rematch = format!("/games/{}", rematch["id"].as_str().unwrap());
    assert_eq!(mines_of(&app, &rematch).await, mines);
}

#[tokio::test]
async fn the_largest_layout_is_played_and_one_more_row_is_refused() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    let rows = |count| vec!["*...".repeat(50); count];
    let create = |rows| json!({"kind": "minesweeper", "options": {"layout": rows}});
    ada.post("/games", create(rows(201))).await.is_problem(400, "malformed");
    let game = ada.post_once("k", "/games", create(rows(200))).await.has(201).json();
    assert_eq!(game["options"]["layout"], json!(rows(200)));
    let game = format!("/games/{}", game["id"].as_str().unwrap());
    assert_eq!(cell(&ada.at(&game, "reveal", 1, 1).await.json(), (1, 1)), '3');
}
