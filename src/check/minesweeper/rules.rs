//! What the minesweeper text's instructions for playing promise.

use super::game::{Game, creation};
use super::player::{self, Loss};
use super::snapshot::{Cells, Place, Snapshot, Status};
use crate::check::fault::Verdict;
use crate::check::probe::Probe;
use crate::check::request::Request;

pub(super) async fn recognise(probe: &Probe) -> Verdict {
    let reply = probe.send(Request::post("")).await?;
    let game = reply.accepts("a new game")?.json();
    let has_board = ["board", "cells", "mines"].iter().any(|field| !game[field].is_null());
    reply.ensure(has_board, "a game with a board").map(drop)
}

async fn is_new(probe: &Probe, creation: Request, cells: usize, mines: i64) -> Verdict {
    let (_, snapshot) = Game::new(probe, creation).await?;
    snapshot.ensure(snapshot.cells.iter().len() == cells, format!("{cells} cells"))?;
    snapshot
        .ensure(snapshot.cells.covered().count() == cells, "no cell with `adjacentMines` yet")?;
    snapshot.ensure(snapshot.number("mines") == Some(mines), format!("`mines` of {mines}"))?;
    snapshot.ensure(!snapshot.is_over(), "a game that is not over")
}

pub(super) async fn create(probe: &Probe) -> Verdict {
    is_new(probe, Request::post(""), 81, 10).await
}

pub(super) async fn custom(probe: &Probe) -> Verdict {
    is_new(probe, creation(7, 5, 4), 35, 4).await
}

pub(super) async fn axes(probe: &Probe) -> Verdict {
    let (game, snapshot) = Game::new(probe, creation(7, 5, 4)).await?;
    let corner = snapshot.cells.first.offset(4, 6);
    snapshot
        .ensure(snapshot.cells.last == corner, format!("5 rows of 7, which end at {corner}"))?;
    // On a square board a swap goes to the wrong cell; on this one it may fall off the edge.
    let inner = snapshot.cells.first.offset(1, 3);
    has_flags(&game.flag(inner).await?, &[inner])?;
    has_flags(&game.flag(corner).await?, &[inner, corner])
}

fn has_flags(snapshot: &Snapshot, places: &[Place]) -> Verdict {
    let names: Vec<_> = places.iter().map(Place::to_string).collect();
    let expected = format!("`flag` on exactly these cells: {{{}}}", names.join(" "));
    snapshot.ensure(snapshot.cells.flagged().eq(places.iter().copied()), expected)
}

pub(super) async fn hidden(probe: &Probe) -> Verdict {
    const EXPECTED: &str = "no `mine` and no count on a covered cell";
    let ensure_hidden = |snapshot: &Snapshot| {
        snapshot.ensure(snapshot.is_over() || !snapshot.cells.leak(), EXPECTED)
    };
    ensure_hidden(&Game::new(probe, Request::post("")).await?.1)?;
    // The mines may be laid only at the first visit.
    let (game, snapshot) = player::begin(probe).await?;
    ensure_hidden(&snapshot)?;
    // These need not exist, but must not leak if they do.
    for below in ["", "/board", "/board/cells"] {
        let reply = game.read(below).await?;
        reply.ensure(!Cells::within(&reply.json()).is_some_and(|cells| cells.leak()), EXPECTED)?;
    }
    let last_covered = snapshot.cells.covered().last().unwrap_or(snapshot.cells.last);
    game.attempt(game.flagging(last_covered)).await?.as_ref().map_or(Ok(()), ensure_hidden)
}

pub(super) async fn visit(probe: &Probe) -> Verdict {
    let (_, snapshot) = player::begin(probe).await?;
    snapshot.ensure(snapshot.status == Status::Playing, "the status `Playing`")
}

pub(super) async fn counts(probe: &Probe) -> Verdict {
    // Some faults, such as laying two mines on one cell, show on only a few boards.
    let boards = if probe.endpoint.quick { 6 } else { 24 };
    for _ in 0..boards {
        player::clear(probe, |_| Ok(())).await?;
    }
    Ok(())
}

pub(super) async fn flag(probe: &Probe) -> Verdict {
    let (game, snapshot) = Game::new(probe, Request::post("")).await?;
    let place = snapshot.cells.first.offset(2, 2);
    has_flags(&game.flag(place).await?, &[place])?;
    has_flags(&game.flag(place).await?, &[])
}

pub(super) async fn remaining(probe: &Probe) -> Verdict {
    let (game, snapshot) = Game::new(probe, Request::post("")).await?;
    for (step, left) in [(0, 9), (1, 8), (2, 7), (3, 6), (1, 7)] {
        let after = game.flag(snapshot.cells.first.offset(step, step)).await?;
        let expected = format!("`remainingMines` of {left}, with {} flags on 10 mines", 10 - left);
        after.ensure(after.number("remainingMines") == Some(left), expected)?;
    }
    Ok(())
}

pub(super) async fn lose(probe: &Probe) -> Verdict {
    player::lose(probe).await.map(drop)
}

pub(super) async fn win(probe: &Probe) -> Verdict {
    player::win(probe).await.map(drop)
}

/// The text does not say how a late move is answered, only that it has no effect. A server may
/// refuse one move and take the next, or refuse only some cells, so every cell is tried.
async fn stays(game: &Game, status: Status, end: Option<&Snapshot>, places: &[Place]) -> Verdict {
    let flags = places.iter().map(|place| (*place, game.flagging(*place)));
    let visits = places.iter().map(|place| (*place, game.visiting(*place)));
    // A refused visit may itself restart the game, which a flag shows without the risk of a mine.
    let first = flags.clone().take(1).chain(visits.clone().take(1)).chain(flags.clone().take(1));
    for (place, request) in first.chain(visits).chain(flags) {
        let Some(after) = game.attempt_late(request).await? else { continue };
        let look = |snapshot: &Snapshot| {
            snapshot.cells.at(place).map(|cell| (cell.is_open(), cell.is_flagged()))
        };
        // A loss may come with no board, and none of its cells has been flagged.
        let unflagged = !after.cells.at(place).is_some_and(|cell| cell.is_flagged());
        let same = after.status == status && end.map_or(unflagged, |end| look(end) == look(&after));
        after.ensure(same, format!("the status and {place} as they were when the game ended"))?;
    }
    Ok(())
}

pub(super) async fn after_loss(probe: &Probe) -> Verdict {
    let Loss { game, snapshot, places } = player::lose(probe).await?;
    stays(&game, Status::Lost, snapshot.as_ref(), &places).await
}

pub(super) async fn after_win(probe: &Probe) -> Verdict {
    let (game, snapshot, mine) = player::win(probe).await?;
    stays(&game, Status::Won, Some(&snapshot), &snapshot.cells.starting_with(mine)).await
}

pub(super) async fn off_board(probe: &Probe) -> Verdict {
    let (game, snapshot) = Game::new(probe, Request::post("")).await?;
    let first = snapshot.cells.first;
    for (x, y) in [(9, 0), (0, 9), (-1, 1), (1, -1)] {
        let outside = first.offset(x, y);
        probe.send(game.visiting(outside)).await?.refuses(&format!("visiting {outside}"))?;
        probe.send(game.flagging(outside)).await?.refuses(&format!("flagging {outside}"))?;
    }
    has_flags(&game.flag(first).await?, &[first])
}
