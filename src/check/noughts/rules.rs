//! The rules and restrictions in the noughts text, one request at a time.

use super::game::{Game, State, creation};
use crate::check::fault::Verdict;
use crate::check::lines::{self, DRAW, FIRST_WINS, Line, Seat};
use crate::check::probe::Probe;

pub(super) async fn create(probe: &Probe) -> Verdict {
    let (one, other) = (Game::new(probe).await?, Game::new(probe).await?);
    if one.id.value == other.id.value {
        return Err(probe.fault("two ids for two games", format!("`{}` twice", one.id.value)));
    }
    Ok(())
}

pub(super) async fn new_game(probe: &Probe) -> Verdict {
    Game::new(probe).await?.expect(State::Playing).await
}

/// A game of its own, with a transcript of its own.
async fn ends(probe: &Probe, cells: &[usize], state: State) -> Verdict {
    Game::new(&probe.fork()).await?.play_to(cells, state).await
}

pub(super) async fn any_opening(probe: &Probe) -> Verdict {
    for cell in 0..9 {
        ends(probe, &[cell], State::Playing).await?;
    }
    Ok(())
}

async fn wins(probe: &Probe, lines: &[Line]) -> Verdict {
    for line in lines {
        for seat in Seat::BOTH {
            ends(probe, &lines::game_won_by(seat, *line), State::Won(seat)).await?;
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

pub(super) async fn no_false_win(probe: &Probe) -> Verdict {
    // Each is a line to arithmetic that wraps round an edge, or that mixes the two diagonals.
    for crooked in [[1, 2, 3], [5, 6, 7], [1, 3, 5], [1, 5, 6], [0, 2, 4]] {
        ends(probe, &lines::game_won_by(Seat::First, crooked), State::Playing).await?;
    }
    Ok(())
}

pub(super) async fn ninth_move_win(probe: &Probe) -> Verdict {
    ends(probe, &[0, 3, 1, 4, 5, 7, 6, 8, 2], State::Won(Seat::First)).await
}

pub(super) async fn draw(probe: &Probe) -> Verdict {
    ends(probe, &DRAW, State::Drawn).await
}

pub(super) async fn many_opponents(probe: &Probe) -> Verdict {
    let busy = probe.fresh("player");
    let mut won = Game::between(probe, &busy, &probe.fresh("player")).await?;
    let mut opened = Game::between(probe, &busy, &probe.fresh("player")).await?;
    let mut joined = Game::between(probe, &probe.fresh("player"), &busy).await?;
    opened.play(&[0]).await?;
    joined.play(&[0, 1]).await?;
    won.play_to(&FIRST_WINS, State::Won(Seat::First)).await?;
    opened.play_to(&[1], State::Playing).await?;
    joined.play_to(&[2], State::Playing).await
}

pub(super) async fn play_again(probe: &Probe) -> Verdict {
    for cells in [&FIRST_WINS[..], &DRAW] {
        let probe = probe.fork();
        let mut finished = Game::new(&probe).await?;
        finished.play(cells).await?;
        let [first, second] = &finished.players;
        Game::between(&probe, first, second).await?.play_to(&[0], State::Playing).await?;
    }
    Ok(())
}

pub(super) async fn one_game_a_pair(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    let again = creation(&game.players[0], &game.players[1]);
    game.refuses(again.clone(), "a second game for the pair").await?;
    game.play(&[4]).await?;
    game.refuses(again, "a second game while the first is in play").await
}

pub(super) async fn pair_reversed(probe: &Probe) -> Verdict {
    let game = Game::new(probe).await?;
    let [first, second] = &game.players;
    game.refuses(creation(second, first), "a second game with the players swapped").await
}

pub(super) async fn first_turn(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    game.refuses(game.mark(Seat::Second, 4), "an opening move by player 2").await?;
    game.play(&[4]).await
}

pub(super) async fn turns(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    game.play(&[0]).await?;
    game.refuses(game.mark(Seat::First, 1), "a second move running by player 1").await?;
    game.play(&[1]).await?;
    game.refuses(game.mark(Seat::Second, 2), "a second move running by player 2").await?;
    game.play(&[2]).await
}

pub(super) async fn cell_taken(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    game.play(&[1]).await?;
    game.refuses(game.mark(Seat::Second, 1), "a move on the opponent's mark").await?;
    game.play(&[3]).await?;
    game.refuses(game.mark(Seat::First, 1), "a move on the player's own mark").await?;
    game.play_to(&[0, 4, 2], State::Won(Seat::First)).await
}

pub(super) async fn game_over(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    game.play(&FIRST_WINS).await?;
    game.refuses(game.mark(Seat::Second, 5), "a move by the loser after the end").await?;
    game.refuses(game.mark(Seat::First, 8), "a move by the winner after the end").await?;
    game.expect(State::Won(Seat::First)).await
}

pub(super) async fn stranger(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    let stranger = probe.fresh("stranger");
    // On both turns, since a server may take anyone who is not player 1 for player 2.
    for x in 0..2 {
        game.refuses(game.mark_at(&stranger, x, 0), "a move by a third player").await?;
        game.play(&[x]).await?;
    }
    Ok(())
}

pub(super) async fn off_board(probe: &Probe) -> Verdict {
    let mut game = Game::new(probe).await?;
    for (x, y) in [(3, 0), (0, 3), (3, 1), (1, 3), (-1, 1), (1, -1)] {
        let outside = game.mark_at(&game.players[0], x, y);
        game.refuses(outside, &format!("a move at x {x}, y {y}")).await?;
    }
    game.play(&[4]).await
}
