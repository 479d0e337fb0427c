//! What the deathmatch text asks for. These games end within six moves, or stop when sliding
//! starts, so they hold under any rules for it.

use super::game::{Game, Table, UNKNOWN_ID, call, is};
use crate::check::fault::Verdict;
use crate::check::lines::{self, DRAW, FIRST_WINS, Line, Seat};
use crate::check::probe::Probe;
use crate::check::request::Variable;

/// Any page might pass for a game id, so the game must have a status too.
pub(super) async fn recognise(probe: &Probe) -> Verdict {
    let reply = Table::start(probe, 3).await?.ask("status").await?;
    reply.ensure(["0", "1", "2"].iter().any(|status| is(&reply, status)), "a status").map(drop)
}

fn ensure_distinct(probe: &Probe, one: &Variable, other: &Variable) -> Verdict {
    if one.value == other.value {
        return Err(probe.fault("two different ids", format!("`{}` twice", one.value)));
    }
    Ok(())
}

pub(super) async fn start(probe: &Probe) -> Verdict {
    ensure_distinct(probe, &Table::start(probe, 3).await?.id, &Table::start(probe, 3).await?.id)
}

pub(super) async fn connect(probe: &Probe) -> Verdict {
    let [first, second] = &Game::new(probe).await?.players;
    ensure_distinct(probe, first, second)
}

pub(super) async fn waiting(probe: &Probe) -> Verdict {
    let table = Table::start(probe, 3).await?;
    table.says("status", "0", "nobody has connected").await?;
    table.connect().await?;
    table.says("status", "0", "only one player has connected").await?;
    table.connect().await?;
    table.says("status", "1", "player 1 is to move").await
}

pub(super) async fn mode(probe: &Probe) -> Verdict {
    Game::new(probe).await?.table.says("mode", "tictactoe", "no mark has been placed").await
}

pub(super) async fn moves(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    for (moves, position) in [0, 8, 4, 2].into_iter().enumerate() {
        game.play(&[position]).await?;
        game.is_turn_of(Seat::after(moves + 1)).await?;
    }
    Ok(())
}

pub(super) async fn grid(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    let (_, mut before) = game.table.grid().await?;
    let mut last_mark = None;
    // Off the diagonal, so that a grid with rows and columns swapped is found out.
    for position in [1, 5, 6] {
        game.play(&[position]).await?;
        let (reply, after) = game.table.grid().await?;
        reply.ensure(after != before, format!("a grid that shows the move at {position}"))?;
        // Only a flat grid has an order that a client can be sure of.
        if before.len() == 9 && after.len() == 9 {
            let changed = (0..9).filter(|cell| before[*cell] != after[*cell]);
            reply.ensure(changed.eq([position]), format!("a change at index {position} alone"))?;
            let mark = Some(after[position].clone());
            reply.ensure(mark != last_mark, "different marks for the two players")?;
            last_mark = mark;
        }
        before = after;
    }
    Ok(())
}

async fn wins(probe: &Probe, lines: &[Line]) -> Verdict {
    for line in lines {
        for seat in Seat::BOTH {
            let mut game = Game::new(&probe.fork()).await?;
            game.play(&lines::game_won_by(seat, *line)).await?;
            game.is_won_by(seat).await?;
        }
    }
    Ok(())
}

pub(super) async fn rows(probe: &Probe) -> Verdict {
    wins(probe, &lines::ROWS).await
}

pub(super) async fn columns(probe: &Probe) -> Verdict {
    wins(probe, &lines::COLUMNS).await
}

pub(super) async fn diagonals(probe: &Probe) -> Verdict {
    wins(probe, &lines::DIAGONALS).await
}

pub(super) async fn no_draw(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    for position in DRAW {
        game.play(&[position]).await?;
        if is(&game.table.ask("mode").await?, "slide") {
            return Ok(());
        }
    }
    let status = game.table.ask("status").await?;
    let expected = "a winner, since the board is full and `mode` was never `slide`";
    status.ensure(is(&status, "3") || is(&status, "4"), expected).map(drop)
}

pub(super) async fn full(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    game.table.refuses(game.table.call("connect"), "a third player").await?;
    game.play(&[0, 1]).await
}

pub(super) async fn not_started(probe: &Probe) -> Verdict {
    let table = Table::start(probe, 3).await?;
    let alone = table.connect().await?;
    table.refuses(table.move_by(alone, 4), "a move with no opponent").await
}

pub(super) async fn turns(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    game.refuses(Seat::Second, 0, "an opening move by player 2").await?;
    game.play(&[0]).await?;
    game.refuses(Seat::First, 1, "a second move running by player 1").await?;
    game.play(&[1]).await
}

pub(super) async fn cell_taken(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    game.play(&[0, 4]).await?;
    let (_, before) = game.table.grid().await?;
    game.refuses(Seat::First, 4, "a move on the opponent's mark").await?;
    game.refuses(Seat::First, 0, "a move on the player's own mark").await?;
    let (reply, after) = game.table.grid().await?;
    reply.ensure(after == before, "the grid as it was before the refused moves")?;
    game.is_turn_of(Seat::First).await
}

pub(super) async fn game_over(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    game.play(&FIRST_WINS).await?;
    game.refuses(Seat::Second, 5, "a move by the loser after the end").await?;
    game.refuses(Seat::First, 8, "a move by the winner after the end").await?;
    game.is_won_by(Seat::First).await
}

pub(super) async fn stranger(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    // On both turns, since a server may take anyone who is not player 1 for player 2.
    for position in 0..2 {
        let intrusion = game.table.move_by(UNKNOWN_ID, position);
        game.table.refuses(intrusion, "a move by a third player").await?;
        game.play(&[position]).await?;
    }
    Ok(())
}

pub(super) async fn off_board(probe: &Probe) -> Verdict {
    let game = Game::new(probe).await?;
    for position in [9, 99, -1] {
        game.refuses(Seat::First, position, &format!("a move at {position}")).await?;
    }
    game.is_turn_of(Seat::First).await
}

async fn all_refuse(probe: &Probe, parameters: &str, why: &str) -> Verdict {
    for method in ["connect", "status", "mode", "grid"] {
        let reply = probe.fork().send(call(method, parameters)).await?;
        reply.has(400, &format!("`{method}` {why}"))?;
    }
    Ok(())
}

pub(super) async fn unknown_game(probe: &Probe) -> Verdict {
    all_refuse(probe, &format!("&gameid={UNKNOWN_ID}"), "on an unknown game").await
}

pub(super) async fn missing_ids(probe: &Probe) -> Verdict {
    all_refuse(probe, "", "with no `gameid`").await?;
    let table = Game::new(probe).await?.table;
    let nameless = call("move", &format!("&gameid={}&position=0", table.id));
    table.refuses(nameless, "`move` with no `playerid`").await
}
