//! A deathmatch game on the server. Each call has the verb and the form of the text's example.

use std::fmt::Display;

use serde_json::Value;

use crate::check::fault::Verdict;
use crate::check::lines::Seat;
use crate::check::probe::Probe;
use crate::check::reply::Reply;
use crate::check::request::{Request, Variable};
use crate::check::script::Source;

/// An id that no server is likely to have given out, and that any can parse.
pub(super) const UNKNOWN_ID: &str = "1987654321";

pub(super) fn call(method: &str, parameters: &str) -> Request {
    let query = format!("?controller=api&method={method}{parameters}");
    if matches!(method, "move" | "grid") { Request::post(query) } else { Request::get(query) }
}

/// A game that may still lack its players.
pub(super) struct Table {
    probe: Probe,
    pub id: Variable,
}

impl Table {
    pub async fn start(probe: &Probe, size: usize) -> Verdict<Self> {
        let reply = probe.send(call("start", &format!("&boardsize={size}"))).await?;
        let id = reply.has(200, "`start`")?.capture("game", Source::Body)?;
        Ok(Self { probe: probe.clone(), id })
    }

    pub fn call(&self, method: &str) -> Request {
        call(method, &format!("&gameid={}", self.id))
    }

    pub fn move_by(&self, player: impl Display, position: impl Display) -> Request {
        call("move", &format!("&gameid={}&playerid={player}&position={position}", self.id))
    }

    pub async fn ask(&self, method: &str) -> Verdict<Reply> {
        let reply = self.probe.send(self.call(method)).await?;
        reply.has(200, &format!("`{method}`"))?;
        Ok(reply)
    }

    pub async fn connect(&self) -> Verdict<Variable> {
        self.ask("connect").await?.capture("player", Source::Body)
    }

    pub async fn says(&self, method: &str, word: &str, meaning: &str) -> Verdict {
        let reply = self.ask(method).await?;
        reply.ensure(is(&reply, word), format!("{method} `{word}`: {meaning}")).map(drop)
    }

    pub async fn grid(&self) -> Verdict<(Reply, Vec<Value>)> {
        let reply = self.ask("grid").await?;
        match reply.json() {
            Value::Array(cells) => Ok((reply, cells)),
            _ => Err(reply.fault("a JSON array")),
        }
    }

    pub async fn refuses(&self, request: Request, what: &str) -> Verdict {
        self.probe.send(request).await?.has(400, what).map(drop)
    }

    pub async fn seat_players(self) -> Verdict<Game> {
        let players = [self.connect().await?, self.connect().await?];
        Ok(Game { table: self, players, moves: 0 })
    }
}

/// Whether a reply is one word, however it is wrapped.
pub(super) fn is(reply: &Reply, word: &str) -> bool {
    reply.bare().trim().eq_ignore_ascii_case(word)
}

pub(super) struct Game {
    pub table: Table,
    pub players: [Variable; 2],
    moves: usize,
}

impl Game {
    pub async fn new(probe: &Probe) -> Verdict<Self> {
        Table::start(probe, 3).await?.seat_players().await
    }

    pub fn move_by(&self, seat: Seat, position: impl Display) -> Request {
        self.table.move_by(seat.of(self.players.each_ref()), position)
    }

    /// Makes legal moves, for each player in turn.
    pub async fn play(&mut self, positions: &[usize]) -> Verdict {
        for position in positions {
            let seat = Seat::after(self.moves);
            let reply = self.table.probe.send(self.move_by(seat, position)).await?;
            reply.has(200, &format!("a legal move by {} at {position}", seat.name()))?;
            // PHP prints true as 1.
            reply.ensure(is(&reply, "true") || is(&reply, "1"), "`true` for a legal move")?;
            self.moves += 1;
        }
        Ok(())
    }

    pub async fn refuses(&self, seat: Seat, position: impl Display, what: &str) -> Verdict {
        self.table.refuses(self.move_by(seat, position), what).await
    }

    pub async fn is_turn_of(&self, seat: Seat) -> Verdict {
        self.table.says("status", seat.of(["1", "2"]), &format!("{} is to move", seat.name())).await
    }

    pub async fn is_won_by(&self, seat: Seat) -> Verdict {
        self.table.says("status", seat.of(["3", "4"]), &format!("{} has won", seat.name())).await
    }
}
