//! A game as a reply shows it. The text names the fields but not how they nest, so this reads
//! the shapes that honest servers choose.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use crate::check::fault::{Fault, Verdict};
use crate::check::reply::Reply;

/// The server's own coordinates, so a board that counts from 1 needs no special care.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub x: i32,
    pub y: i32,
}

impl Place {
    pub fn offset(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    pub fn touches(self, other: Self) -> bool {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)) == 1
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{},{}]", self.x, self.y)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Playing,
    Won,
    Lost,
    /// The text has no word for a game before its first move.
    Other,
}

impl Status {
    /// Nothing if this is not a game, but an error or a cell, say.
    pub fn of(game: &Value) -> Option<Self> {
        Self::stated(game).filter(|_| !game["board"].is_null() || !game["cells"].is_null())
    }

    /// What any reply's `status` says, with or without a board.
    pub fn stated(reply: &Value) -> Option<Self> {
        let word = reply["status"].as_str()?.to_lowercase();
        Some(match word.as_str() {
            "won" | "win" => Self::Won,
            "lost" | "lose" => Self::Lost,
            _ if word == "playing" || word.ends_with("progress") => Self::Playing,
            _ => Self::Other,
        })
    }
}

#[derive(Clone, Copy)]
pub(super) enum Cell {
    Open { count: u64 },
    Covered { flag: bool, question: bool, leaked: bool },
}

impl Cell {
    fn read(cell: &Value) -> Self {
        let count = cell["adjacentMines"].as_u64();
        // A server may give every covered cell a count of 0, and tell them apart another way.
        let said_open = ["visited", "revealed"].iter().find_map(|name| cell[name].as_bool());
        match count {
            Some(count) if said_open != Some(false) => Self::Open { count },
            _ => Self::Covered {
                flag: cell["flag"] == true,
                question: cell["question"] == true,
                leaked: cell["mine"] == true || count.is_some_and(|count| count > 0),
            },
        }
    }

    pub fn is_open(self) -> bool {
        matches!(self, Self::Open { .. })
    }

    pub fn is_flagged(self) -> bool {
        matches!(self, Self::Covered { flag: true, .. })
    }
}

/// At least one cell.
pub(super) struct Cells {
    by_place: BTreeMap<Place, Cell>,
    pub first: Place,
    pub last: Place,
}

impl Cells {
    /// Finds them in a game, in a board, or alone; in rows, or in one list.
    pub fn within(document: &Value) -> Option<Self> {
        let pointers = ["/board/cells", "/board", "/cells", ""];
        let items = pointers.iter().find_map(|pointer| document.pointer(pointer)?.as_array())?;
        let mut by_place = BTreeMap::new();
        for (x, item) in items.iter().enumerate() {
            let row = item.as_array().map_or(std::slice::from_ref(item), Vec::as_slice);
            for (y, cell) in row.iter().enumerate() {
                let cell = Some(cell).filter(|cell| cell.is_object())?;
                let coordinate = |name: &str, index: usize| {
                    let number = cell[name].as_i64().unwrap_or(index as i64);
                    // Small, so that no arithmetic on it overflows.
                    i16::try_from(number).ok().map(i32::from)
                };
                let place = Place { x: coordinate("x", x)?, y: coordinate("y", y)? };
                by_place.insert(place, Cell::read(cell));
            }
        }
        let (first, last) = (*by_place.keys().next()?, *by_place.keys().next_back()?);
        Some(Self { by_place, first, last })
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Place, Cell)> {
        self.by_place.iter().map(|(place, cell)| (*place, *cell))
    }

    /// Every place, with this one moved to the front.
    pub fn starting_with(&self, first: Place) -> Vec<Place> {
        let rest = self.by_place.keys().copied().filter(|place| *place != first);
        std::iter::once(first).chain(rest).collect()
    }

    pub fn covered(&self) -> impl Iterator<Item = Place> {
        self.iter().filter(|(_, cell)| !cell.is_open()).map(|(place, _)| place)
    }

    pub fn flagged(&self) -> impl Iterator<Item = Place> {
        self.iter().filter(|(_, cell)| cell.is_flagged()).map(|(place, _)| place)
    }

    /// Whether a covered cell gives away what is under it.
    pub fn leak(&self) -> bool {
        self.iter().any(|(_, cell)| matches!(cell, Cell::Covered { leaked: true, .. }))
    }

    pub fn at(&self, place: Place) -> Option<Cell> {
        self.by_place.get(&place).copied()
    }
}

pub(super) struct Snapshot {
    /// The one that showed the status.
    pub reply: Reply,
    pub status: Status,
    pub cells: Cells,
}

impl Snapshot {
    /// A number that the game or its board gives.
    pub fn number(&self, name: &str) -> Option<i64> {
        let game = self.reply.json();
        game[name].as_i64().or(game["board"][name].as_i64())
    }

    pub fn is_over(&self) -> bool {
        matches!(self.status, Status::Won | Status::Lost)
    }

    /// A reply is too long to quote whole, so the fault draws its board too.
    pub fn ensure(&self, holds: bool, expected: impl AsRef<str>) -> Verdict {
        self.reply.ensure(holds, expected).map(drop).map_err(|fault| Fault {
            got: format!("{}, with {}", fault.got, self.picture()),
            ..fault
        })
    }

    /// A word for each `x`: counts, `#` covered, `F` flagged, and `*` covered but given away.
    pub fn picture(&self) -> String {
        const MAX_CELLS: usize = 100;
        let (mut picture, mut row) = (String::from("the rows"), None);
        for (place, cell) in self.cells.iter().take(MAX_CELLS) {
            picture.extend((row.replace(place.x) != Some(place.x)).then_some(' '));
            picture += &match cell {
                Cell::Open { count } => count.to_string(),
                Cell::Covered { leaked: true, .. } => "*".into(),
                Cell::Covered { flag: true, .. } => "F".into(),
                Cell::Covered { .. } => "#".into(),
            };
        }
        picture
    }
}
