//! One game at a time, which cannot be read. No safe first visit, no flood, a flat list of cells
//! that count from 1, encoded brackets only, a bare error for a mine, and a win without flags.

use std::future::ready;
use std::sync::Arc;

use axum::Router;
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::loopback::{Answer, Call, router};

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    VisibleMines,
    MinesInTheCellList,
    SwappedAxes,
    IgnoresDiagonals,
    StickyFlags,
    PlaysOnAfterLoss,
    RefusesOneVisitAfterLoss,
    RefusesOneVisitAfterWin,
    NeverWon,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    mine: bool,
    open: bool,
    flag: bool,
}

struct Game {
    flaw: Option<Flaw>,
    width: usize,
    cells: Vec<Cell>,
    status: &'static str,
}

pub fn app(flaw: Option<Flaw>) -> Router {
    let last = Arc::new(Mutex::new(None));
    router(move |call| ready(answer(&mut last.lock(), &call, flaw).unwrap_or((400, "no".into()))))
}

fn answer(last: &mut Option<Game>, call: &Call, flaw: Option<Flaw>) -> Option<Answer> {
    let path: Vec<_> = call.path.split('/').skip(1).collect();
    match (call.method.as_str(), path.as_slice()) {
        ("POST", ["games"]) => Some(last.insert(Game::new(&call.body, flaw)?).show()),
        ("GET", ["games", _, "board", "cells", at]) => last.as_mut()?.visit(at),
        ("PUT", ["games", _, "board", "cells", at, "flag"]) => last.as_mut()?.flag(at),
        ("GET", ["games", _, "board", "cells"]) if flaw == Some(Flaw::MinesInTheCellList) => {
            let cells = last.as_ref()?.cells.iter().enumerate();
            let cells = cells.map(|(x, cell)| json!({"x": x, "y": 0, "mine": cell.mine}));
            Some((200, Value::from_iter(cells).to_string()))
        }
        _ => None,
    }
}

impl Game {
    fn new(options: &Value, flaw: Option<Flaw>) -> Option<Self> {
        let option = |name: &str, default| options[name].as_u64().unwrap_or(default) as usize;
        let (mut width, mut height, mines) =
            (option("width", 9), option("height", 9), option("mines", 10));
        if flaw == Some(Flaw::SwappedAxes) {
            (width, height) = (height, width);
        }
        let mut cells = vec![Cell::default(); width * height];
        cells.len().checked_sub(mines)?;
        for index in rand::seq::index::sample(&mut rand::rng(), cells.len(), mines) {
            cells[index].mine = true;
        }
        Some(Self { flaw, width, cells, status: "created" })
    }

    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    /// The index of a cell that may be played.
    fn playable(&self, at: &str) -> Option<usize> {
        let (x, y) = at.strip_prefix("%5B")?.strip_suffix("%5D")?.split_once(',')?;
        let [x, y] = [x, y].map(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let index = x? * self.width + y.filter(|y| *y < self.width)?;
        let over =
            self.status == "WON" || (self.status == "LOST" && !self.has(Flaw::PlaysOnAfterLoss));
        (index < self.cells.len() && !over).then_some(index)
    }

    fn visit(&mut self, at: &str) -> Option<Answer> {
        if (self.status == "LOST" && self.has(Flaw::RefusesOneVisitAfterLoss))
            || (self.status == "WON" && self.has(Flaw::RefusesOneVisitAfterWin))
        {
            self.status = "IN_PROGRESS";
            return Some((409, "the game is over".into()));
        }
        let index = self.playable(at)?;
        if self.cells[index].mine {
            self.status = "LOST";
            return Some((410, json!({"status": 410, "message": "Boom"}).to_string()));
        }
        self.cells[index].open = true;
        let cleared = self.cells.iter().all(|cell| cell.open || cell.mine);
        self.status = if cleared && !self.has(Flaw::NeverWon) { "WON" } else { "IN_PROGRESS" };
        Some(self.show())
    }

    fn flag(&mut self, at: &str) -> Option<Answer> {
        let index = self.playable(at)?;
        self.cells[index].flag = !self.cells[index].flag || self.has(Flaw::StickyFlags);
        Some(self.show())
    }

    fn count(&self, index: usize) -> usize {
        let adjacent = |other: usize| {
            let down = (index / self.width).abs_diff(other / self.width);
            let across = (index % self.width).abs_diff(other % self.width);
            1 == if self.has(Flaw::IgnoresDiagonals) { down + across } else { down.max(across) }
        };
        (0..self.cells.len()).filter(|other| self.cells[*other].mine && adjacent(*other)).count()
    }

    fn show(&self) -> Answer {
        let cells = self.cells.iter().enumerate().map(|(index, cell)| {
            format!(
                r#"{{"x":{},"y":{},"flag":{},"mine":{},"visited":{},"adjacentMines":{}}}"#,
                index / self.width + 1,
                index % self.width + 1,
                cell.flag,
                cell.mine && self.has(Flaw::VisibleMines),
                cell.open,
                if cell.open { self.count(index) } else { 0 },
            )
        });
        let (status, cells) = (self.status, cells.collect::<Vec<_>>().join(","));
        let mines = self.cells.iter().filter(|cell| cell.mine).count();
        let remaining = mines - self.cells.iter().filter(|cell| cell.flag).count();
        let numbers = format!(r#""id":1,"mines":{mines},"remainingMines":{remaining}"#);
        (200, format!(r#"{{{numbers},"status":"{status}","board":[{cells}]}}"#))
    }
}
