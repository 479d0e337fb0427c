//! What the minesweeper text's instructions for playing promise.

use super::game::{Game, creation};
use super::player::{self, Loss};
use super::sight::{Cells, Place, Sight, Status};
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
    let (_, sight) = Game::new(probe, creation).await?;
    sight.ensure(sight.cells.iter().len() == cells, format!("{cells} cells"))?;
    sight.ensure(sight.cells.covered().count() == cells, "no cell with `adjacentMines` yet")?;
    sight.ensure(sight.number("mines") == Some(mines), format!("`mines` of {mines}"))?;
    sight.ensure(!sight.is_over(), "a game that is not over")
}

pub(super) async fn create(probe: &Probe) -> Verdict {
    is_new(probe, Request::post(""), 81, 10).await
}

pub(super) async fn custom(probe: &Probe) -> Verdict {
    is_new(probe, creation(7, 5, 4), 35, 4).await
}

pub(super) async fn axes(probe: &Probe) -> Verdict {
    let (game, sight) = Game::new(probe, creation(7, 5, 4)).await?;
    let corner = sight.cells.first.offset(4, 6);
    sight.ensure(sight.cells.last == corner, format!("5 rows of 7, which end at {corner}"))?;
    // On a square board a swap goes to the wrong cell; on this one it may fall off the edge.
    let inner = sight.cells.first.offset(1, 3);
    has_flags(&game.flag(inner).await?, &[inner])?;
    has_flags(&game.flag(corner).await?, &[inner, corner])
}

fn has_flags(sight: &Sight, places: &[Place]) -> Verdict {
    let names: Vec<_> = places.iter().map(Place::to_string).collect();
    let expected = format!("`flag` on exactly these cells: {{{}}}", names.join(" "));
    sight.ensure(sight.cells.flagged().eq(places.iter().copied()), expected)
}

pub(super) async fn hidden(probe: &Probe) -> Verdict {
    const EXPECTED: &str = "no `mine` and no count on a covered cell";
    let discreet = |sight: &Sight| sight.ensure(sight.is_over() || !sight.cells.betray(), EXPECTED);
    discreet(&Game::new(probe, Request::post("")).await?.1)?;
    // The mines may be laid only at the first visit.
    let (game, sight) = player::begin(probe).await?;
    discreet(&sight)?;
    // These need not exist, but must not leak if they do.
    for below in ["", "/board", "/board/cells"] {
        let reply = game.read(below).await?;
        reply
            .ensure(!Cells::within(&reply.json()).is_some_and(|cells| cells.betray()), EXPECTED)?;
    }
    let last_covered = sight.cells.covered().last().unwrap_or(sight.cells.last);
    game.attempt(game.flagging(last_covered)).await?.as_ref().map_or(Ok(()), discreet)
}

pub(super) async fn visit(probe: &Probe) -> Verdict {
    let (_, sight) = player::begin(probe).await?;
    sight.ensure(sight.status == Status::Playing, "the status `Playing`")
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
    let (game, sight) = Game::new(probe, Request::post("")).await?;
    let place = sight.cells.first.offset(2, 2);
    has_flags(&game.flag(place).await?, &[place])?;
    has_flags(&game.flag(place).await?, &[])
}

pub(super) async fn remaining(probe: &Probe) -> Verdict {
    let (game, sight) = Game::new(probe, Request::post("")).await?;
    for (step, left) in [(0, 9), (1, 8), (2, 7), (3, 6), (1, 7)] {
        let after = game.flag(sight.cells.first.offset(step, step)).await?;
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

/// The text does not say how a late move is answered, only that it has no effect.
async fn stays(game: &Game, status: Status, end: Option<&Sight>, place: Place) -> Verdict {
    let look =
        |sight: &Sight| sight.cells.at(place).map(|cell| (cell.is_open(), cell.is_flagged()));
    for request in [game.flagging(place), game.visiting(place)] {
        if let Some(after) = game.attempt(request).await? {
            // A loss may come with no board, and none of its cells has been flagged.
            let unflagged = !after.cells.at(place).is_some_and(|cell| cell.is_flagged());
            let same =
                after.status == status && end.map_or(unflagged, |end| look(end) == look(&after));
            after
                .ensure(same, format!("the status and {place} as they were when the game ended"))?;
        }
    }
    Ok(())
}

pub(super) async fn after_loss(probe: &Probe) -> Verdict {
    let Loss { game, sight, untouched } = player::lose(probe).await?;
    stays(&game, Status::Lost, sight.as_ref(), untouched).await
}

pub(super) async fn after_win(probe: &Probe) -> Verdict {
    let (game, sight, mine) = player::win(probe).await?;
    stays(&game, Status::Won, Some(&sight), mine).await
}

pub(super) async fn off_board(probe: &Probe) -> Verdict {
    let (game, sight) = Game::new(probe, Request::post("")).await?;
    let first = sight.cells.first;
    for (x, y) in [(9, 0), (0, 9), (-1, 1), (1, -1)] {
        let outside = first.offset(x, y);
        probe.send(game.visiting(outside)).await?.refuses(&format!("visiting {outside}"))?;
        probe.send(game.flagging(outside)).await?.refuses(&format!("flagging {outside}"))?;
    }
    has_flags(&game.flag(first).await?, &[first])
}
