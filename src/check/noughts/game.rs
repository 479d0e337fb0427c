//! A noughts game on the server.

use serde_json::{Value, json};

use crate::check::fault::Verdict;
use crate::check::lines::Seat;
use crate::check::probe::Probe;
use crate::check::reply::{Reply, id_text};
use crate::check::request::{Request, Variable};
use crate::check::script::Source;

#[derive(Clone, Copy)]
pub(super) enum State {
    Playing,
    Drawn,
    Won(Seat),
}

pub(super) struct Game {
    probe: Probe,
    pub id: Variable,
    pub players: [Variable; 2],
    moves: usize,
}

pub(super) fn creation(first: impl ToString, second: impl ToString) -> Request {
    Request::post(format!("?player1Id={}&player2Id={}", first.to_string(), second.to_string()))
}

impl Game {
    /// A game between two new players.
    pub async fn new(probe: &Probe) -> Verdict<Self> {
        Self::between(probe, &probe.fresh("player"), &probe.fresh("player")).await
    }

    pub async fn between(probe: &Probe, first: &Variable, second: &Variable) -> Verdict<Self> {
        let reply = probe.send(creation(first, second)).await?;
        Self::created(probe, &reply, [first.clone(), second.clone()])
    }

    pub fn created(probe: &Probe, reply: &Reply, players: [Variable; 2]) -> Verdict<Self> {
        let id = reply.accepts("a new game")?.capture("game", Source::Field("gameId"))?;
        Ok(Self { probe: probe.clone(), id, players, moves: 0 })
    }

    pub fn path(&self) -> String {
        format!("/{}", self.id)
    }

    pub fn mark_at(&self, player: &Variable, x: impl Into<Value>, y: impl Into<Value>) -> Request {
        let body = json!({"playerId": player.to_string(), "x": x.into(), "y": y.into()});
        Request::put(self.path()).json(body)
    }

    pub fn mark(&self, seat: Seat, cell: usize) -> Request {
        self.mark_at(seat.of(self.players.each_ref()), cell % 3, cell / 3)
    }

    /// Makes legal moves, for each player in turn.
    pub async fn play(&mut self, cells: &[usize]) -> Verdict {
        for cell in cells {
            let seat = Seat::after(self.moves);
            let reply = self.probe.send(self.mark(seat, *cell)).await?;
            reply.accepts(&format!(
                "move {}, by {} on the free cell x {}, y {}",
                self.moves + 1,
                seat.name(),
                cell % 3,
                cell / 3
            ))?;
            self.moves += 1;
        }
        Ok(())
    }

    /// Plays, and demands that the game is open until the last move and is in `state` after it.
    pub async fn play_to(&mut self, cells: &[usize], state: State) -> Verdict {
        let (before, last) = cells.split_at(cells.len().saturating_sub(1));
        self.play(before).await?;
        self.expect(State::Playing).await?;
        self.play(last).await?;
        self.expect(state).await
    }

    pub async fn refuses(&self, request: Request, what: &str) -> Verdict {
        self.probe.send(request).await?.refuses(what).map(drop)
    }

    pub async fn expect(&self, state: State) -> Verdict {
        let (winner, over, meaning) = match state {
            State::Playing => (None, false, "a game in progress".into()),
            State::Drawn => (None, true, "a draw".into()),
            State::Won(seat) => (
                Some(&seat.of(self.players.each_ref()).value),
                true,
                format!("a win for {}", seat.name()),
            ),
        };
        let reply = self.probe.send(Request::get(self.path())).await?;
        let shown = reply.accepts("reading a game")?.json();
        // Many serialisers leave out a null, and indexing reads that as null too.
        let right = shown["gameOver"] == over && id_text(&shown["winnerId"]).as_ref() == winner;
        let expected = json!({"winnerId": winner, "gameOver": over});
        reply.ensure(right, format!("{meaning}: {expected}")).map(drop)
    }
}
