//! The minesweeper text's wish list, and gridhall's own choices.

use serde_json::json;

use super::game::{Game, Visit, creation};
use super::player;
use super::snapshot::{Cell, Cells, Snapshot, Status};
use crate::check::fault::Verdict;
use crate::check::probe::Probe;
use crate::check::request::Request;

pub(super) async fn flood(probe: &Probe) -> Verdict {
    let flooded = |snapshot: &Snapshot| {
        let mut zeros =
            snapshot.cells.iter().filter(|(_, cell)| matches!(cell, Cell::Open { count: 0 }));
        let unopened =
            zeros.any(|(zero, _)| snapshot.cells.covered().any(|place| place.touches(zero)));
        snapshot.ensure(!unopened, "no covered cell beside a 0")
    };
    // Three mines cannot touch all four corners, so each board has a 0; but on a rare one
    // the player opens its neighbours first.
    for _ in 0..3 {
        player::clear(probe, flooded).await?;
    }
    Ok(())
}

pub(super) async fn safe_first(probe: &Probe) -> Verdict {
    // Luck alone gets through this many once in 100,000 runs.
    const GAMES: usize = 30;
    for _ in 0..GAMES {
        let probe = probe.fork();
        let (game, snapshot) = player::crowded(&probe).await?;
        if let Visit::Mine(_) = game.visit(snapshot.cells.first).await? {
            return Err(probe.fault("a safe first visit", "a mine"));
        }
    }
    Ok(())
}

pub(super) async fn win_needs_flags(probe: &Probe) -> Verdict {
    let (_, snapshot) = player::clear(probe, |_| Ok(())).await?;
    snapshot.ensure(snapshot.status != Status::Won, "no win yet, since no mine is flagged")
}

pub(super) async fn question(probe: &Probe) -> Verdict {
    let (game, snapshot) = Game::new(probe, Request::post("")).await?;
    let place = snapshot.cells.first;
    let after = game.act(game.flagging(place).json(json!({"type": "question"})), "a mark").await?;
    let marked =
        matches!(after.cells.at(place), Some(Cell::Covered { question: true, flag: false, .. }));
    after.ensure(marked, format!("`question` and no `flag` on {place}"))
}

pub(super) async fn read(probe: &Probe) -> Verdict {
    let (game, snapshot) = Game::new(probe, Request::post("")).await?;
    let place = snapshot.cells.first;
    game.flag(place).await?;
    let reply = game.read("").await?;
    reply.accepts("reading the game")?.ensure(Status::of(&reply.json()).is_some(), "the game")?;
    for below in ["/board", "/board/cells"] {
        let reply = game.read(below).await?;
        let cells = Cells::within(&reply.accepts(&format!("reading {below}"))?.json());
        let current = cells.is_some_and(|cells| cells.flagged().eq([place]));
        reply.ensure(current, format!("the cells, with a flag on {place}"))?;
    }
    Ok(())
}

pub(super) async fn put_visit(probe: &Probe) -> Verdict {
    let (game, snapshot) = Game::new(probe, Request::post("")).await?;
    let place = snapshot.cells.first;
    let after = game.attempt(Request::put(game.cell_path(place))).await?;
    let after = after.ok_or_else(|| probe.fault("the game after the visit", "no game"))?;
    let visited = after.status == Status::Lost || after.cells.at(place).is_some_and(Cell::is_open);
    after.ensure(visited, format!("{place} visited"))
}

pub(super) async fn resume(probe: &Probe) -> Verdict {
    let (older, snapshot) = Game::new(probe, creation(7, 5, 4)).await?;
    Game::new(probe, Request::post("")).await?;
    let after = older.flag(snapshot.cells.first).await?;
    after.ensure(after.cells.last == snapshot.cells.last, "the older game's board")
}

pub(super) async fn time(probe: &Probe) -> Verdict {
    let (_, snapshot) = player::begin(probe).await?;
    snapshot
        .ensure(snapshot.number("elapsedMs").is_some_and(|ms| ms >= 0), "a number in `elapsedMs`")
}

pub(super) async fn unknown_game(probe: &Probe) -> Verdict {
    // A server that has no games at all has not shown this.
    Game::new(probe, Request::post("")).await?;
    let visit = Request::get("/00000000-0000-4000-8000-000000000000/board/cells/%5B1,1%5D");
    probe.send(visit).await?.has(404, "a visit in an unknown game").map(drop)
}

pub(super) async fn bad_sizes(probe: &Probe) -> Verdict {
    Game::new(probe, creation(5, 5, 3)).await?;
    // More mines than cells comes last: it sends a naive server into an endless loop.
    for (width, height, mines) in [(5, 5, -1), (-5, 5, 1), (5, 5, 26)] {
        let reply = probe.fork().send(creation(width, height, mines)).await?;
        reply.refuses(&format!("{mines} mines on a board of {width} by {height}"))?;
    }
    Ok(())
}
