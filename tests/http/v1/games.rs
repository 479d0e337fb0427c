use futures_util::future::join_all;
use gridhall::internal::time::Clock;
use serde_json::{Value, json};

use super::{Duel, SECOND, result};
use crate::count;
use crate::support::{App, Player};

#[tokio::test]
async fn an_invitation_is_played_to_a_win() {
    let app = App::new().await;
    let (ada, bo) = (Player::named(&app, "ada").await, Player::named(&app, "bo").await);
    let created_at = app.clock.now();
    let game = ada.create("tictactoe", Value::Null).await;
    let waiting = ada.look(&game).await;
    assert_eq!(
        [&waiting["status"], &waiting["version"], &waiting["turn"]],
        [&json!("waiting"), &json!(1), &Value::Null]
    );
    ada.at(&game, "place", 0, 0).await.is_problem(409, "not_started");
    ada.join(&game).await.is_problem(409, "already_seated");

    app.clock.advance(SECOND * 60);
    bo.join(&game).await.has(200);
    app.clock.advance(SECOND * 5);
    let seat = |seat, player: &Player, name| json!({"seat": seat, "id": player.id, "name": name, "guest": false, "bot": false, "engine": false, "deleted": false});
    let legal: Value =
        (1..9).map(|cell| json!({"type": "place", "x": cell % 3, "y": cell / 3})).collect();
    let expected = json!({
        "id": game["/games/".len()..], "kind": "tictactoe", "version": 3, "status": "playing", "ranked": false,
        "options": {"size": 3, "winLength": 3, "variant": "classic", "players": 2, "opponent": "invite", "level": null, "first": "me", "moveSeconds": null},
        "createdAt": created_at, "now": app.clock.now(), "moveCount": 1,
        "players": [seat(0, &ada, "ada"), seat(1, &bo, "bo")],
        "toMove": [1], "turn": 1, "out": [],
        "lastMove": {"number": 1, "seat": 0, "at": app.clock.now(), "move": {"type": "place", "x": 0, "y": 0}},
        "public": false, "invited": [], "hostId": null, "expiresAt": null, "clocksMs": null, "clocksRunning": [], "drawOffers": [],
        "deadline": null, "elapsedMs": 5000, "result": null, "tournamentId": null, "rematchId": null, "reservedFor": null,
        "state": {"rows": ["x..", "...", "..."], "mode": "place", "legalMoves": legal, "winningLine": null, "slidesLeft": null},
    });
    assert_eq!(ada.at(&game, "place", 0, 0).await.json(), expected);
    assert_eq!(app.get(&format!("/api/v1{game}")).await.json(), expected);

    for (player, x, y) in [(&bo, 1, 0), (&ada, 0, 1), (&bo, 1, 1), (&ada, 0, 2)] {
        player.at(&game, "place", x, y).await.has(200);
    }
    let over = bo.look(&game).await;
    assert_eq!(over["result"], result("win", Some(0), "line"));
    assert_eq!(
        over["state"]["winningLine"],
        json!([{"x": 0, "y": 0}, {"x": 0, "y": 1}, {"x": 0, "y": 2}])
    );
    assert_eq!(
        [ada.totals("tictactoe").await, bo.totals("tictactoe").await],
        [[1, 1, 0, 0], [1, 0, 1, 0]]
    );
    assert_eq!(ada.look("/leaderboards/tictactoe").await["items"], json!([]));
}

#[tokio::test]
async fn a_refused_move_changes_nothing() {
    let app = App::new().await;
    let (duel, stranger) = (Duel::invited(&app, json!({})).await, Player::guest(&app).await);
    duel.place(&[4]).await;
    let (game, [x, o]) = (&duel.game, &duel.seats);
    let before = app.stored().await;
    x.at(game, "place", 0, 0).await.is_problem(409, "not_your_turn");
    o.at(game, "place", 1, 1).await.is_problem(409, "cell_taken");
    o.at(game, "slide", 0, 0).await.is_problem(409, "wrong_mode");
    o.at(game, "place", 3, 0).await.is_problem(400, "off_board");
    o.play(game, json!({"type": "place", "x": 0, "y": 0, "version": 2}))
        .await
        .is_problem(409, "stale_version");
    o.play(game, json!({"type": "pause"})).await.is_problem(409, "cannot_pause");
    let twice =
        json!({"moves": [{"type": "place", "x": 0, "y": 0}, {"type": "place", "x": 2, "y": 2}]});
    o.play(game, twice).await.is_problem(409, "not_your_turn");
    stranger.resign(game).await.is_problem(403, "not_a_player");
    stranger.join(game).await.is_problem(409, "game_full");
    o.post(&format!("{game}/hints"), "").await.is_problem(409, "no_hints");
    o.post(&format!("{game}/rematch"), "").await.is_problem(409, "game_not_over");
    for (body, cause) in [
        (json!({"type": "place", "x": 0}), "missing field `y`"),
        (json!({"type": "place", "x": "0", "y": 0}), "x: invalid type"),
        (
            json!({"type": "place", "x": 0, "y": -1}),
            "y: invalid value: integer `-1`, expected a whole number",
        ),
        (json!({"type": "place", "x": 0, "y": 0, "verison": 3}), "`verison`"),
        (json!({"type": "place", "x": 0, "y": 0, "version": "3"}), "version: invalid type"),
        (json!({"type": "resign", "reason": "tired"}), "`reason`"),
        (
            json!({"type": "reveal", "x": 0, "y": 0}),
            "unknown move type `reveal`; the move types are `place`, `slide`, `resign`",
        ),
        (json!({"x": 0, "y": 0}), "missing field `type`"),
        (json!({"moves": []}), "1 to 32 moves"),
        (json!({"moves": [{"type": "resign"}], "type": "resign"}), "`type`"),
    ] {
        let detail = o.play(game, body.clone()).await.is_problem(400, "malformed");
        assert!(detail.contains(cause), "{body}: {detail}");
    }
    assert_eq!(app.stored().await, before);
    o.play(game, json!({"type": "place", "x": 0, "y": 0, "version": 3})).await.has(200);
}

#[tokio::test]
async fn bad_options_are_told_their_cause() {
    let ada = Player::guest(&App::new().await).await;
    let with = |options| json!({"kind": "tictactoe", "options": options});
    for (body, cause) in [
        (json!({}), "missing field `kind`"),
        (json!({"kind": "chess"}), "unknown kind `chess`; the kinds are `tictactoe`"),
        (
            json!({"kind": "tictactoe", "size": 4}),
            "unknown field `size`, expected one of `kind`, `options`",
        ),
        (with(json!({"oponent": "engine"})), "`oponent`"),
        (with(json!({"size": 20})), "size must be 3 to 19"),
        (with(json!({"size": 4, "winLength": 5})), "winLength"),
        (with(json!({"size": 10, "variant": "slide"})), "3 to 9"),
        (with(json!({"moveSeconds": 4})), "moveSeconds must be 5 to 604800"),
        (with(json!({"level": "hard"})), "level: unknown variant"),
        (with(json!({"level": "easy"})), "level is for the engine"),
    ] {
        let detail = ada.post("/games", &body).await.is_problem(400, "malformed");
        assert!(detail.contains(cause), "{body}: {detail}");
    }
}

#[tokio::test]
async fn the_listed_moves_are_exactly_the_accepted_ones() {
    let app = App::new().await;
    for (variant, script) in [
        ("classic", &[4, 0, 8, 2, 1, 7, 6, 3, 5][..]),
        ("slide", &[4, 2, 5, 3, 0, 8, 7, 1, 7, 8, 5]),
    ] {
        for played in 0..=script.len() {
            let reach = async || {
                let duel = Duel::invited(&app, json!({"variant": variant})).await;
                for (turn, cell) in script[..played].iter().enumerate() {
                    let mode = if variant == "slide" && turn >= 8 { "slide" } else { "place" };
                    duel.seats[turn % 2].at(&duel.game, mode, cell % 3, cell / 3).await.has(200);
                }
                duel
            };
            let mut duel = reach().await;
            let listed = duel.look().await["state"]["legalMoves"].clone();
            let mut accepted = Vec::new();
            for (kind, cell) in
                ["place", "slide"].into_iter().flat_map(|kind| (0..9).map(move |cell| (kind, cell)))
            {
                let play = json!({"type": kind, "x": cell % 3, "y": cell / 3});
                if duel.seats[played % 2].play(&duel.game, play.clone()).await.status == 200 {
                    accepted.push(play);
                    duel = reach().await;
                }
            }
            assert_eq!(listed, Value::from(accepted), "{variant} after {played} moves");
        }
    }
}

#[tokio::test]
async fn a_hundred_slides_make_a_draw() {
    let duel = Duel::invited(&App::new().await, json!({"variant": "slide"})).await;
    duel.place(&[4, 1, 5, 2, 6, 3, 8, 7]).await;
    for (turn, cell) in [4, 1, 0].into_iter().cycle().take(100).enumerate() {
        duel.seats[turn % 2].at(&duel.game, "slide", cell % 3, cell / 3).await.has(200);
    }
    assert_eq!(duel.look().await["result"], result("draw", None, "slide_limit"));
    assert_eq!(duel.seats[1].totals("tictactoe").await, [1, 0, 0, 1]);
}

#[tokio::test(flavor = "multi_thread")]
async fn twenty_joins_at_once_fill_the_one_free_seat() {
    let app = App::new().await;
    let apps = [app.twin(), app.twin()];
    let game = Player::guest(&app).await.create("tictactoe", json!({"first": "opponent"})).await;
    let players = join_all((0..20).map(|n| Player::guest(&apps[n % 2]))).await;
    let replies = join_all(players.iter().map(|player| player.join(&game))).await;
    assert_eq!((count(&replies, 200), count(&replies, 409)), (1, 19));
    for (player, reply) in players.iter().zip(replies) {
        assert_eq!(player.look(&game).await["players"][0]["id"] == player.id, reply.status == 200);
        assert_eq!(player.all("/me/games?").await.len(), usize::from(reply.status == 200));
    }
}

#[tokio::test]
async fn resigning_works_out_of_turn_and_aborts_a_waiting_game() {
    let app = App::new().await;
    let duel = Duel::invited(&app, json!({})).await;
    duel.place(&[4, 0]).await;
    let over = duel.seats[1].resign(&duel.game).await.json();
    assert_eq!(
        [&over["result"], &over["state"]["legalMoves"]],
        [&result("win", Some(0), "resigned"), &json!([])]
    );
    duel.seats[0].resign(&duel.game).await.is_problem(409, "game_over");

    let ada = Player::guest(&app).await;
    let game = ada.create("tictactoe", json!({})).await;
    assert_eq!(ada.resign(&game).await.json()["result"], result("aborted", None, "resigned"));
    duel.seats[0].join(&game).await.is_problem(409, "game_over");
    ada.post(&format!("{game}/rematch"), "").await.is_problem(409, "no_opponent");
    assert_eq!(ada.totals("tictactoe").await, [0; 4]);
}

#[tokio::test]
async fn the_engine_answers_in_the_same_reply_and_its_hints_hold_it_to_a_draw() {
    let ada = Player::guest(&App::new().await).await;
    let game = ada.create("tictactoe", json!({"opponent": "engine", "first": "opponent"})).await;
    let mut now = ada.look(&game).await;
    assert_eq!(
        [&now["players"][0]["engine"], &now["players"][0]["id"]],
        [&json!(true), &Value::Null]
    );
    for moves in [1, 3, 5, 7] {
        assert_eq!([&now["moveCount"], &now["turn"]], [moves, 1]);
        let hint = ada.post(&format!("{game}/hints"), "").await.has(200).json();
        assert_eq!([&hint["version"], &hint["exact"]], [&now["version"], &json!(true)]);
        now = ada.play(&game, hint["move"].clone()).await.has(200).json();
    }
    assert_eq!(now["result"], result("draw", None, "board_full"));
    ada.post(&format!("{game}/hints"), "").await.is_problem(409, "game_over");
    let again = ada.post(&format!("{game}/rematch"), "").await.has(201).json();
    assert_eq!([&again["status"], &again["players"][0]["id"]], ["playing", &ada.id]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_rematch_swaps_the_seats_and_is_kept_for_the_same_two() {
    let app = App::new().await;
    let stranger = Player::guest(&app).await;
    let duel = Duel::ranked([&Player::guest(&app).await, &Player::guest(&app).await]).await;
    let ([x, o], rematch) = (&duel.seats, format!("{}/rematch", duel.game));
    let old = duel.place(&[0, 3, 1, 4, 2]).await;
    stranger.post(&rematch, "").await.is_problem(403, "not_a_player");
    let offer = x.post(&rematch, "").await.has(201).json();
    assert_eq!(
        [&offer["status"], &offer["options"], &offer["ranked"]],
        [&json!("waiting"), &old["options"], &json!(false)]
    );
    assert_eq!(x.post(&rematch, "").await.has(200).json(), offer);
    assert_eq!(offer["reservedFor"], o.id);
    let told = duel.look().await;
    assert_eq!(
        (&told["rematchId"], told["version"].as_u64()),
        (&offer["id"], old["version"].as_u64().map(|v| v + 1))
    );

    let next = format!("/games/{}", offer["id"].as_str().unwrap());
    stranger.join(&next).await.is_problem(409, "seat_reserved");
    assert_ne!(stranger.create("tictactoe", json!({"opponent": "anyone"})).await, next);
    let started = o.post(&rematch, "").await.has(200).json();
    assert_eq!(
        [&started["status"], &started["players"][0]["id"], &started["players"][1]["id"]],
        ["playing", &o.id, &x.id]
    );

    o.resign(&next).await.has(200);
    let (both, third) = ([x.clone(), o.on(&app.twin())], format!("{next}/rematch"));
    let replies = join_all(both.iter().map(|player| player.post(&third, ""))).await;
    assert_eq!((count(&replies, 201), &replies[0].json()["id"]), (1, &replies[1].json()["id"]));
    assert_eq!(x.all("/me/games?status=playing&").await.len(), 1);
}

#[tokio::test]
async fn a_withdrawn_rematch_can_be_offered_again_and_one_with_a_deleted_rival_is_aborted() {
    let app = App::new().await;
    let duel = Duel::invited(&app, json!({})).await;
    duel.place(&[0, 3, 1, 4, 2]).await;
    let ([x, o], rematch) = (&duel.seats, format!("{}/rematch", duel.game));
    let offer = async |player: &Player| {
        let id = player.post(&rematch, "").await.has(201).json()["id"].take();
        assert_eq!(duel.look().await["rematchId"], id);
        format!("/games/{}", id.as_str().unwrap())
    };
    x.resign(&offer(x).await).await.has(200);
    o.resign(&offer(o).await).await.has(200);

    let unanswered = offer(x).await;
    o.send("DELETE", "/me", "").await.has(204);
    x.post(&rematch, "").await.is_problem(409, "no_opponent");
    assert_eq!(x.look(&unanswered).await["result"], result("aborted", None, "abandoned"));
    assert!(x.all("/me/games?status=unfinished&").await.is_empty());
}
