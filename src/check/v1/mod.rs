//! A smoke test of gridhall's native API, fit to run against a live deployment: it deletes
//! its accounts, never joins the public queue, and plays no ranked game.

mod account;

use futures_util::future::try_join;
use serde_json::{Value, json};

use self::account::{Account, with_guest};
use super::fault::Verdict;
use super::lines::{FIRST_WINS, Seat};
use super::probe::Probe;
use super::request::Request;
use super::script::Source;
use super::suite::{Suite, checks};

pub(super) const SUITE: Suite = Suite {
    name: "v1",
    paths: &["/api/v1"],
    recognise: |probe| Box::pin(async move { leaderboard(&probe).await }),
    checks: checks! {
        Required "v1.leaderboard" => leaderboard,
            "A leaderboard can be read without a token.";
        Required "v1.problems" => problems,
            "An error is a problem document with a `code`.";
        Required "v1.guest" => guest,
            "A guest's token works until the account is deleted.";
        Required "v1.sessions" => sessions,
            "A named account signs in with its password, and signing out ends that session.";
        Required "v1.tictactoe" => tictactoe,
            "Two accounts play an invited game, in turn, to a win.";
        Required "v1.waiting" => waiting,
            "A read that waits for a change sees the opponent's move.";
        Required "v1.engine" => engine,
            "The engine answers a move in the same reply.";
        Required "v1.idempotency" => idempotency,
            "Simultaneous requests with one `Idempotency-Key` create one game.";
        Required "v1.minesweeper" => minesweeper,
            "A first reveal is safe, and the mines are shown only once the game is over.";
    },
};

fn place(cell: usize) -> Value {
    json!({"type": "place", "x": cell % 3, "y": cell / 3})
}

async fn leaderboard(probe: &Probe) -> Verdict {
    let reply = probe.send(Request::get("/leaderboards/tictactoe")).await?;
    reply.has(200, "a leaderboard")?.ensure(reply.json()["items"].is_array(), "`items`").map(drop)
}

async fn problems(probe: &Probe) -> Verdict {
    let unknown = format!("/games/{}", probe.fresh("game"));
    for (path, status, what) in [("/me", 401, "no token"), (&unknown, 404, "an unknown game")] {
        let reply = probe.send(Request::get(path)).await?;
        reply.has(status, what)?.shows("/status", status)?;
        reply.ensure(reply.json()["code"].is_string(), "a `code`")?;
    }
    Ok(())
}

async fn guest(probe: &Probe) -> Verdict {
    let mut read_me = Request::get("/me");
    with_guest(probe, async |guest| {
        read_me = guest.sign(Request::get("/me"));
        probe.send(read_me.clone()).await?.has(200, "reading the account").map(drop)
    })
    .await?;
    probe.send(read_me).await?.has(401, "a deleted account's token").map(drop)
}

async fn sessions(probe: &Probe) -> Verdict {
    let (name, password) = (probe.fresh("name"), probe.fresh("password"));
    let credentials =
        json!({"name": format!("check{name}"), "password": format!("pass{password}")});
    let account =
        Account::open(probe, Request::post("/accounts").json(credentials.clone())).await?;
    let verdict = async {
        let session = Account::open(probe, Request::post("/sessions").json(credentials)).await?;
        session.send(Request::get("/me")).await?.has(200, "the new session")?;
        session.send(Request::delete("/sessions/current")).await?.has(204, "signing out")?;
        session.send(Request::get("/me")).await?.has(401, "an ended session").map(drop)
    };
    verdict.await.and(account.delete().await)
}

/// Lends a scenario the path of a game that has just begun, and its two players.
async fn with_match(
    probe: &Probe,
    scenario: impl AsyncFnOnce(&str, [&Account; 2]) -> Verdict,
) -> Verdict {
    with_guest(probe, async |host| {
        with_guest(probe, async |guest| {
            let game = host.create("tictactoe", json!({"opponent": "invite"})).await?;
            let joined = guest.send(Request::post(format!("{game}/join"))).await?;
            joined.has(200, "joining")?.shows("/status", "playing")?.shows("/ranked", false)?;
            scenario(&game, [host, guest]).await
        })
        .await
    })
    .await
}

async fn tictactoe(probe: &Probe) -> Verdict {
    with_match(probe, async |game, players| {
        let early = players[1].play(game, place(4)).await?;
        early.has(409, "a move out of turn")?.shows("/code", "not_your_turn")?;
        for (moves, cell) in FIRST_WINS.into_iter().enumerate() {
            Seat::after(moves).of(players).play(game, place(cell)).await?.has(200, "a move")?;
        }
        let end = probe.send(Request::get(game)).await?;
        end.has(200, "reading the game")?.shows("/state/rows", json!(["xxx", "oo.", "..."]))?;
        end.shows("/result/outcome", "win")?.shows("/result/winner", 0).map(drop)
    })
    .await
}

async fn waiting(probe: &Probe) -> Verdict {
    with_match(probe, async |game, [host, guest]| {
        let read = probe.send(Request::get(game)).await?;
        let version = read.json()["version"].as_u64().ok_or_else(|| read.fault("a `version`"))?;
        let wait = || guest.send(Request::get(format!("{game}?after={version}&wait=5")));
        let (mut woken, moved) = try_join(wait(), host.play(game, place(4))).await?;
        moved.has(200, "a move")?;
        // On a slow server, or one that waits less, the wait may run out before the move is in.
        if woken.json()["version"] == version {
            woken = wait().await?;
        }
        woken.has(200, "waiting")?.shows("/moveCount", 1).map(drop)
    })
    .await
}

async fn engine(probe: &Probe) -> Verdict {
    with_guest(probe, async |guest| {
        let game = guest.create("tictactoe", json!({"opponent": "engine"})).await?;
        let reply = guest.play(&game, place(0)).await?;
        // Only the centre holds against a corner.
        reply.has(200, "a move")?.shows("/state/rows", json!(["x..", ".o.", "..."])).map(drop)
    })
    .await
}

async fn idempotency(probe: &Probe) -> Verdict {
    with_guest(probe, async |guest| {
        let create = Request::post("/games").json(json!({"kind": "tictactoe"}));
        let create = guest.sign(create).header("Idempotency-Key", probe.fresh("key"));
        let first = probe.race(std::iter::repeat_n(create.clone(), 4)).await?;
        let again = probe.send(create).await?;
        let id = again.has(201, "a repeated request")?.capture("game", Source::Field("id"))?;
        first.iter().try_for_each(|reply| {
            reply.has(201, "a repeated request")?.shows("/id", id.value.as_str()).map(drop)
        })
    })
    .await
}

async fn minesweeper(probe: &Probe) -> Verdict {
    with_guest(probe, async |guest| {
        // No preset, so no leaderboard; and too crowded for one reveal to win.
        let options = json!({"width": 20, "height": 12, "mines": 80});
        let game = guest.create("minesweeper", options).await?;
        let opened = guest.play(&game, json!({"type": "reveal", "x": 5, "y": 5})).await?;
        opened.has(200, "a reveal")?.shows("/status", "playing")?;
        let rows = opened.json()["state"]["rows"].to_string();
        opened
            .ensure(rows.contains('0') && !rows.contains('*'), "an opening, and no mine shown")?;
        let resigned = guest.play(&game, json!({"type": "resign"})).await?;
        resigned.has(200, "resigning")?.shows("/status", "finished")?;
        let mines = resigned.json()["state"]["rows"].to_string().matches('*').count();
        resigned.ensure(mines == 80, "80 mines shown").map(drop)
    })
    .await
}
