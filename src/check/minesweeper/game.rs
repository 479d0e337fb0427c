//! A minesweeper game on the server.

use std::cell::OnceCell;

use serde_json::json;

use super::snapshot::{Cells, Place, Snapshot, Status};
use crate::check::fault::Verdict;
use crate::check::probe::Probe;
use crate::check::reply::Reply;
use crate::check::request::{Request, Variable};
use crate::check::script::Source;

/// How `[x,y]` is written. Some servers refuse raw brackets, and some do not decode a path.
#[derive(Clone, Copy)]
enum Brackets {
    Raw,
    Encoded,
}

impl Brackets {
    /// Finds out once, on a game of its own.
    async fn of(probe: &Probe) -> Verdict<Self> {
        let cache = probe.cache::<OnceCell<Self>>();
        if let Some(known) = cache.get() {
            return Ok(*known);
        }
        let (game, snapshot) = Game::open(&probe.fork(), Request::post(""), Self::Raw).await?;
        let brackets =
            if game.flag(snapshot.cells.first).await.is_ok() { Self::Raw } else { Self::Encoded };
        Ok(*cache.get_or_init(|| brackets))
    }
}

pub(super) fn creation(width: i32, height: i32, mines: i32) -> Request {
    Request::post("").json(json!({"width": width, "height": height, "mines": mines}))
}

pub(super) enum Visit {
    Safe(Snapshot),
    /// A server may answer a mine with an error alone, and have no way to read the game.
    Mine(Option<Snapshot>),
}

pub(super) struct Game {
    probe: Probe,
    id: Variable,
    brackets: Brackets,
}

impl Game {
    pub async fn new(probe: &Probe, creation: Request) -> Verdict<(Self, Snapshot)> {
        Self::open(probe, creation, Brackets::of(probe).await?).await
    }

    async fn open(
        probe: &Probe,
        creation: Request,
        brackets: Brackets,
    ) -> Verdict<(Self, Snapshot)> {
        let reply = probe.send(creation).await?;
        let has_game_id = !reply.accepts("a new game")?.json()["gameId"].is_null();
        let id = reply.capture("game", Source::Field(if has_game_id { "gameId" } else { "id" }))?;
        let game = Self { probe: probe.clone(), id, brackets };
        let snapshot = game.require_snapshot(reply).await?;
        Ok((game, snapshot))
    }

    fn path(&self, below: &str) -> String {
        format!("/{}{below}", self.id)
    }

    pub fn cell_path(&self, place: Place) -> String {
        self.path(&match self.brackets {
            Brackets::Raw => format!("/board/cells/{place}"),
            Brackets::Encoded => format!("/board/cells/%5B{},{}%5D", place.x, place.y),
        })
    }

    pub fn visiting(&self, place: Place) -> Request {
        Request::get(self.cell_path(place))
    }

    pub fn flagging(&self, place: Place) -> Request {
        Request::put(self.cell_path(place) + "/flag")
    }

    pub async fn read(&self, below: &str) -> Verdict<Reply> {
        self.probe.send(Request::get(self.path(below))).await
    }

    pub async fn flag(&self, place: Place) -> Verdict<Snapshot> {
        self.act(self.flagging(place), &format!("flagging {place}")).await
    }

    /// Sends a request that must succeed, and gives the game after it.
    pub async fn act(&self, request: Request, what: &str) -> Verdict<Snapshot> {
        let reply = self.probe.send(request).await?;
        reply.accepts(what)?;
        self.require_snapshot(reply).await
    }

    pub async fn visit(&self, place: Place) -> Verdict<Visit> {
        let reply = self.probe.send(self.visiting(place)).await?;
        let expected = format!("2xx for visiting {place}, or else the status `Lost`");
        let accepted = reply.ensure(reply.is_success(), expected).map(drop);
        match self.snapshot_from(reply).await? {
            Some(snapshot) if snapshot.status != Status::Lost => {
                accepted?;
                let opened = snapshot.cells.at(place).is_some_and(|cell| cell.is_open());
                snapshot
                    .ensure(opened, format!("`adjacentMines` on {place}, or the status `Lost`"))?;
                Ok(Visit::Safe(snapshot))
            }
            lost => Ok(Visit::Mine(lost)),
        }
    }

    /// Sends any request, and gives the game after it if the server shows it.
    pub async fn attempt(&self, request: Request) -> Verdict<Option<Snapshot>> {
        self.snapshot_from(self.probe.send(request).await?).await
    }

    /// As [`Self::attempt`], in a game that is over.
    pub async fn attempt_late(&self, request: Request) -> Verdict<Option<Snapshot>> {
        let reply = self.probe.send(request).await?;
        let plays_on = Status::stated(&reply.json()) == Some(Status::Playing);
        reply.ensure(!plays_on, "no status `Playing` once the game is over")?;
        self.snapshot_from(reply).await
    }

    async fn require_snapshot(&self, reply: Reply) -> Verdict<Snapshot> {
        let no_game = reply.fault("a game, with its `status` and its `board`");
        self.snapshot_from(reply).await?.ok_or(no_game)
    }

    /// The game in a reply. Whatever that leaves out, or only links to, is fetched.
    async fn snapshot_from(&self, mut reply: Reply) -> Verdict<Option<Snapshot>> {
        let mut game = reply.json();
        if Status::of(&game).is_none() {
            reply = self.read("").await?;
            game = reply.json();
        }
        let Some(status) = Status::of(&game) else { return Ok(None) };
        let mut cells = Cells::within(&game);
        for below in ["/board", "/board/cells"] {
            if cells.is_none() {
                cells = Cells::within(&self.read(below).await?.json());
            }
        }
        let cells = cells.ok_or_else(|| reply.fault("a board whose cells are JSON objects"))?;
        Ok(Some(Snapshot { reply, status, cells }))
    }
}
