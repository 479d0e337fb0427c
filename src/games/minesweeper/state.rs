//! The view as replies show it.

use serde::{Serialize, Serializer};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::statistics::Statistics;
use super::view::{Face, Tile, View};

/// The board as the player sees it.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct State {
    /// The rows from the top: `#` covered, `F` red flag, `?` question mark, `0` to `8` open.
    /// Once finished, `*` is a mine with no flag, `X` the one that went off, and `!` a wrong flag.
    /// While paused, every cell is `#`.
    pub rows: Vec<String>,
    /// The mines less the red flags, which may be negative. While paused, all the mines.
    pub remaining_mines: i64,
    /// Null until the game is finished.
    #[schema(required)]
    pub statistics: Option<Statistics>,
}

impl From<&View> for State {
    fn from(view: &View) -> Self {
        Self {
            rows: view.rows().map(|row| row.iter().map(symbol).collect()).collect(),
            remaining_mines: view.remaining_mines(),
            statistics: view.statistics(),
        }
    }
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        State::from(self).serialize(serializer)
    }
}

impl PartialSchema for View {
    fn schema() -> RefOr<Schema> {
        State::schema()
    }
}

impl ToSchema for View {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        State::schemas(schemas);
    }
}

fn symbol(tile: &Tile) -> char {
    match (tile.face, tile.mine) {
        (Face::Open(_), Some(true)) => 'X',
        (Face::Open(count), _) => char::from(b'0' + count),
        (Face::Flag, Some(false)) => '!',
        (Face::Flag, _) => 'F',
        (Face::Covered | Face::Question, Some(true)) => '*',
        (Face::Question, _) => '?',
        (Face::Covered, _) => '#',
    }
}
