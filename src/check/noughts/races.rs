//! Players who try to break the game with simultaneous requests.

use futures_util::future::try_join_all;

use super::game::{Game, State, creation};
use crate::check::fault::Verdict;
use crate::check::lines::{FIRST_WINS, Seat};
use crate::check::probe::Probe;
use crate::check::reply::ensure_winners;

/// A sound server passes every round, and each is another chance to catch one that is not.
const ROUNDS: usize = 8;
const RACERS: usize = 9;

pub(super) async fn parallel_games(probe: &Probe) -> Verdict {
    // The shared player loses, so that nobody goes far up the leaderboard.
    let busy = probe.fresh("player");
    let mut games = Vec::new();
    for _ in 0..RACERS {
        games.push(Game::between(probe, &probe.fresh("player"), &busy).await?);
    }
    for (moves, cell) in FIRST_WINS.into_iter().enumerate() {
        let marks = games.iter().map(|game| game.mark(Seat::after(moves), cell));
        for reply in probe.race(marks).await? {
            reply.accepts("a legal move, sent at the same time as moves in other games")?;
        }
    }
    try_join_all(games.iter().map(|game| game.expect(State::Won(Seat::First)))).await.map(drop)
}

pub(super) async fn create(probe: &Probe) -> Verdict {
    for _ in 0..ROUNDS {
        let probe = probe.fork();
        let (one, other) = (probe.fresh("player"), probe.fresh("player"));
        let both_ways = [creation(&one, &other), creation(&other, &one)];
        ensure_winners(&probe, &probe.race(both_ways.into_iter().cycle().take(RACERS)).await?, 1)?;
    }
    Ok(())
}

pub(super) async fn one_turn(probe: &Probe) -> Verdict {
    for _ in 0..ROUNDS {
        let probe = probe.fork();
        let game = Game::new(&probe).await?;
        let marks = (0..9).map(|cell| game.mark(Seat::First, cell));
        ensure_winners(&probe, &probe.race(marks).await?, 1)?;
    }
    Ok(())
}

pub(super) async fn one_cell(probe: &Probe) -> Verdict {
    for _ in 0..ROUNDS {
        let probe = probe.fork();
        let game = Game::new(&probe).await?;
        let marks = (0..RACERS).map(|n| game.mark(Seat::after(n), 4));
        ensure_winners(&probe, &probe.race(marks).await?, 1)?;
    }
    Ok(())
}
