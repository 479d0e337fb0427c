//! gridhall's reading of what the deathmatch text leaves open.

use std::iter::repeat_n;

use super::game::{Game, Table, UNKNOWN_ID, call};
use crate::check::fault::Verdict;
use crate::check::lines::{FIRST_WINS, Seat};
use crate::check::probe::Probe;
use crate::check::reply::ensure_winners;
use crate::check::request::Request;

/// Leaves only cell 6 free, with player 1 on 0, 4, 5 and 7, and to move.
const UNTIL_SLIDING: [usize; 8] = [4, 2, 5, 3, 0, 8, 7, 1];
const ROUNDS: usize = 4;

pub(super) async fn exact_replies(probe: &Probe) -> Verdict {
    let game = Game::new(probe).await?;
    for (request, exact) in [
        (game.move_by(Seat::First, 0), "true"),
        (game.move_by(Seat::Second, 1), "true"),
        (game.table.call("status"), "1"),
        (game.table.call("mode"), "tictactoe"),
        (game.table.call("grid"), r#"["X","O","","","","","","",""]"#),
    ] {
        let reply = probe.send(request).await?;
        reply.ensure(reply.text == exact, format!("exactly `{exact}`"))?;
    }
    Ok(())
}

pub(super) async fn slide(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    game.play(&UNTIL_SLIDING).await?;
    game.table.says("mode", "slide", "one cell is left").await?;
    game.play(&[7, 8, 5]).await?;
    game.is_won_by(Seat::First).await
}

pub(super) async fn slide_limits(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    game.play(&UNTIL_SLIDING).await?;
    game.refuses(Seat::First, 3, "sliding the opponent's piece").await?;
    game.refuses(Seat::First, 0, "sliding two steps").await?;
    game.play(&[7]).await?;
    game.refuses(Seat::Second, 3, "sliding from 3 to 7, along a short diagonal").await
}

pub(super) async fn board_size(probe: &Probe) -> Verdict {
    let mut game = Table::start(probe, 4).await?.seat_players().await?;
    let (reply, rows_or_cells) = game.table.grid().await?;
    let cells = rows_or_cells.iter().map(|item| item.as_array().map_or(1, Vec::len));
    reply.ensure(cells.sum::<usize>() == 16, "16 cells")?;
    game.play(&[0, 4, 1, 5, 2, 15]).await?;
    game.is_turn_of(Seat::First).await?;
    game.play(&[3]).await?;
    game.is_won_by(Seat::First).await
}

pub(super) async fn form_body(probe: &Probe) -> Verdict {
    let game = Game::new(probe).await?;
    let form = format!("gameid={}&playerid={}&position=4", game.table.id, game.players[0]);
    let request = call("move", "").body("application/x-www-form-urlencoded", form);
    probe.send(request).await?.has(200, "a move in a form body")?;
    game.is_turn_of(Seat::Second).await
}

pub(super) async fn race_connect(probe: &Probe) -> Verdict {
    for _ in 0..ROUNDS {
        let probe = probe.fork();
        let connect = Table::start(&probe, 3).await?.call("connect");
        ensure_winners(&probe, &probe.race(repeat_n(connect, 9)).await?, 2)?;
    }
    Ok(())
}

pub(super) async fn race_move(probe: &Probe) -> Verdict {
    for _ in 0..ROUNDS {
        let probe = probe.fork();
        let game = Game::new(&probe).await?;
        let moves = (0..9).map(|position| game.move_by(Seat::First, position));
        ensure_winners(&probe, &probe.race(moves).await?, 1)?;
    }
    Ok(())
}

pub(super) async fn error_texts(probe: &Probe) -> Verdict {
    let says = async |request: Request, text: &str| {
        let reply = probe.send(request).await?;
        reply.ensure(reply.status == 400 && reply.bare() == text, format!("400 and `{text}`"))?;
        Ok(())
    };
    says(call("status", ""), "You must provide a valid game ID").await?;
    says(call("status", &format!("&gameid={UNKNOWN_ID}")), "That game does not exist").await?;
    let waiting = Table::start(probe, 3).await?;
    says(waiting.move_by(waiting.connect().await?, 0), "Game not started").await?;

    let mut game = Game::new(probe).await?;
    let nameless = call("move", &format!("&gameid={}&position=0", game.table.id));
    says(nameless, "You must provide a valid player ID").await?;
    says(game.table.call("connect"), "You cant join this game as it is already full").await?;
    says(game.table.move_by(UNKNOWN_ID, 0), "Player is not part of this game").await?;
    says(game.move_by(Seat::Second, 0), "It is not your turn").await?;
    says(game.move_by(Seat::First, 9), "Invalid Move/Command").await?;
    says(game.table.call("dance"), "Invalid Move/Command").await?;
    game.play(&FIRST_WINS).await?;
    says(game.move_by(Seat::Second, 8), "Game is over").await
}
