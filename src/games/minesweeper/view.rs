//! What a player may know.

use super::board::{Board, Cover};
use super::grid::Grid;
use super::size::Size;
use super::statistics::Statistics;
use crate::rules::Phase;

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Covered,
    Flag,
    Question,
    /// Opened, with the number of mines around it.
    Open(u8),
}

/// One cell as the player knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub face: Face,
    /// Whether it holds a mine: `None` until the game is over, and after that too if it ended
    /// before any was laid.
    pub mine: Option<bool>,
}

impl Tile {
    const COVERED: Self = Self { face: Face::Covered, mine: None };

    /// The number of mines around the cell, once it is open.
    pub const fn adjacent_mines(self) -> Option<u8> {
        match self.face {
            Face::Open(count) => Some(count),
            Face::Covered | Face::Flag | Face::Question => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Untouched,
    Playing,
    Paused,
    /// A mine has gone off, though the match has not said that it is over.
    Lost,
    Finished(Statistics),
}

/// The board as the player sees it. Until the game is over, nothing in it depends on where the
/// covered mines are; during a pause, nothing depends on the play so far.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    size: Size,
    tiles: Vec<Tile>,
    stage: Stage,
    is_laid: bool,
}

impl View {
    pub(super) fn new(board: &Board, clicks: u32, phase: Phase) -> Self {
        let (size, area) = (board.size(), board.grid().area());
        let stage = match phase {
            Phase::Paused => {
                let tiles = vec![Tile::COVERED; area];
                return Self { size, tiles, stage: Stage::Paused, is_laid: false };
            }
            Phase::Waiting | Phase::Playing if clicks == 0 => Stage::Untouched,
            Phase::Waiting | Phase::Playing if board.tally().exploded > 0 => Stage::Lost,
            Phase::Waiting | Phase::Playing => Stage::Playing,
            Phase::Finished { elapsed_ms, wasted_moves } => {
                Stage::Finished(Statistics::new(board, clicks, wasted_moves, elapsed_ms))
            }
        };
        let counts = board.counts();
        let shows_mines = board.is_laid() && matches!(stage, Stage::Finished(_));
        let tile = |cell: usize| Tile {
            face: match board.cover(cell) {
                Cover::Plain => Face::Covered,
                Cover::Flag => Face::Flag,
                Cover::Question => Face::Question,
                Cover::Open => Face::Open(counts[cell]),
            },
            mine: shows_mines.then(|| board.is_mine(cell)),
        };
        Self { size, tiles: (0..area).map(tile).collect(), stage, is_laid: board.is_laid() }
    }

    pub const fn width(&self) -> usize {
        self.size.grid().width
    }

    pub const fn height(&self) -> usize {
        self.size.grid().height
    }

    pub const fn mines(&self) -> usize {
        self.size.mines()
    }

    /// The mines less the red flags, which may be negative.
    pub fn remaining_mines(&self) -> i64 {
        let flags = self.tiles.iter().filter(|tile| tile.face == Face::Flag).count();
        self.mines() as i64 - flags as i64
    }

    /// The cell in column `x` and row `y`, if that is on the board.
    pub fn tile(&self, x: usize, y: usize) -> Option<Tile> {
        self.size.grid().cell_at(x, y).map(|cell| self.tiles[cell])
    }

    /// The rows from the top, each from the left.
    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.width())
    }

    /// Whether the game is still waiting for its first move, be it only a mark.
    pub fn is_untouched(&self) -> bool {
        self.stage == Stage::Untouched
    }

    pub(super) const fn grid(&self) -> Grid {
        self.size.grid()
    }

    /// Whether the mines are in place, so that a reveal can meet one.
    pub(super) const fn is_laid(&self) -> bool {
        self.is_laid
    }

    /// The cells in order, unless the game is paused or over.
    pub(super) fn tiles_in_play(&self) -> Option<&[Tile]> {
        matches!(self.stage, Stage::Untouched | Stage::Playing).then_some(&self.tiles)
    }

    /// How well the game was played, once it is over.
    pub const fn statistics(&self) -> Option<Statistics> {
        match self.stage {
            Stage::Finished(statistics) => Some(statistics),
            Stage::Untouched | Stage::Playing | Stage::Paused | Stage::Lost => None,
        }
    }
}
