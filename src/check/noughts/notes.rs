//! The bonus leaderboard, and what the noughts text leaves open.

use serde_json::{Value, json};

use super::game::{Game, creation};
use crate::check::fault::Verdict;
use crate::check::lines::{DRAW, FIRST_WINS, Seat};
use crate::check::probe::Probe;
use crate::check::reply::{Reply, id_text};
use crate::check::request::{Request, Variable};

const LEADERS: usize = 10;

async fn leaders(probe: &Probe) -> Verdict<(Reply, Vec<(String, u64)>)> {
    let reply = probe.send(Request::get("/leaderboard")).await?;
    let listed = reply.accepts("the leaderboard")?.json();
    let entry = |entry: &Value| Some((id_text(&entry["playerId"])?, entry["score"].as_u64()?));
    let entries = listed.as_array().and_then(|entries| entries.iter().map(entry).collect());
    let entries = entries.ok_or_else(|| reply.fault("an array of `playerId` and `score`"))?;
    Ok((reply, entries))
}

pub(super) async fn leaderboard(probe: &Probe) -> Verdict {
    let (reply, entries) = leaders(probe).await?;
    reply.ensure(entries.len() <= LEADERS, "at most ten entries")?;
    reply.ensure(entries.is_sorted_by(|a, b| a.1 >= b.1), "the highest score first").map(drop)
}

pub(super) async fn scores(probe: &Probe) -> Verdict {
    let (winner, loser) = (probe.fresh("player"), probe.fresh("player"));
    for cells in [&FIRST_WINS[..], &DRAW, &FIRST_WINS] {
        Game::between(probe, &winner, &loser).await?.play(cells).await?;
    }
    let (reply, entries) = leaders(probe).await?;
    let score = |player: &Variable| {
        entries.iter().find(|(id, _)| *id == player.value).map(|(_, score)| *score)
    };
    // On a server that holds data, ten others may be as good.
    let crowded_out = entries.len() >= LEADERS && entries.iter().all(|(_, score)| *score >= 2);
    let counted = score(&winner).map_or(crowded_out, |score| score == 2);
    reply.ensure(counted, format!("2 points for {}, who won twice and drew", winner.value))?;
    let expected = format!("no points for {}, who lost twice and drew", loser.value);
    reply.ensure(score(&loser).unwrap_or(0) == 0, expected).map(drop)
}

pub(super) async fn exact_replies(probe: &Probe) -> Verdict {
    let players = [probe.fresh("player"), probe.fresh("player")];
    let created = probe.send(creation(&players[0], &players[1])).await?;
    let game = Game::created(probe, created.has(200, "a new game")?, players)?;
    created
        .ensure(created.json() == json!({"gameId": game.id.value}), "only `gameId`, a string")?;
    let moved = probe.send(game.mark(Seat::First, 4)).await?;
    moved.has(202, "a move")?.ensure(moved.text.is_empty(), "an empty body")?;
    let (read, exact) = (
        probe.send(Request::get(game.path())).await?,
        json!({"winnerId": null, "gameOver": false}),
    );
    read.has(200, "reading a game")?.ensure(read.json() == exact, exact.to_string()).map(drop)
}

pub(super) async fn opaque_ids(probe: &Probe) -> Verdict {
    let stem = probe.fresh("player");
    // Both pairs read the same to a server that joins two ids with a separator, or with nothing.
    for joint in ["", "%23", "%3A", "%7C", "-", "_", "%20%C3%A9"] {
        let [a, b, c] = ["a", "b", "c"].map(|letter| format!("{letter}{stem}"));
        for request in
            [creation(format!("{a}{joint}{b}"), &c), creation(&a, format!("{b}{joint}{c}"))]
        {
            probe.send(request).await?.accepts("a game for a new pair")?;
        }
    }
    Ok(())
}

pub(super) async fn unknown_game(probe: &Probe) -> Verdict {
    let (game, [player, _]) = (probe.fresh("game"), Game::new(probe).await?.players);
    probe.send(Request::get(format!("/{game}"))).await?.has(404, "reading an unknown game")?;
    let mark = json!({"playerId": player.to_string(), "x": 0, "y": 0});
    let reply = probe.send(Request::put(format!("/{game}")).json(mark)).await?;
    reply.has(404, "a move in an unknown game").map(drop)
}

pub(super) async fn self_play(probe: &Probe) -> Verdict {
    // A server that refuses every game has not shown this.
    let [player, _] = Game::new(probe).await?.players;
    probe.send(creation(&player, &player)).await?.refuses("the same player twice").map(drop)
}

pub(super) async fn malformed(probe: &Probe) -> Verdict {
    let game = Game::new(probe).await?;
    let (player, put) = (&game.players[0], Request::put(game.path()));
    for (request, what) in [
        (Request::post(format!("?player1Id={player}")), "a game with no `player2Id`"),
        (put.clone().body("application/json", r#"{"playerId":"#), "broken JSON"),
        (put.json(json!({"playerId": player.to_string()})), "a move with no `x` and `y`"),
        (game.mark_at(player, "left", 0), "a move whose `x` is a word"),
    ] {
        game.refuses(request, what).await?;
    }
    Ok(())
}
