//! Advice, made from the player's view alone.

use serde::Serialize;
use utoipa::ToSchema;

use super::grid::Grid;
use super::solver::{Analysis, Deducer, Finding};
use super::{Face, Move, Tile, View};

/// The best move, and why.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Hint {
    /// A `reveal`, or a `clear` when a red flag guards the cell to reveal.
    #[serde(rename = "move")]
    pub play: Move,
    pub reason: HintReason,
    /// The reason as one sentence, with cells written as (x, y).
    pub explanation: String,
    /// False when the position was too tangled to count, so that `chances` are estimates.
    /// A chance of 0 or 1 is certain even then.
    pub exact: bool,
    /// Each covered cell's chance of being a mine, to six decimal places, as `chances[y][x]`.
    /// An open cell has null. The player's flags play no part.
    pub chances: Vec<Vec<Option<f64>>>,
}

/// Why a cell is the one to reveal. It is certainly safe unless the reason is `guess`.
///
/// `first_reveal`: no mine is laid yet. `deduction`: one number, or two together, rule a mine out.
/// `enumeration`: no arrangement of the mines that fits the board has one there. `guess`: no cell
/// is known to be safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum HintReason {
    FirstReveal,
    Deduction,
    Enumeration,
    Guess,
}

/// The grounds for revealing a cell.
#[derive(Clone, Copy)]
enum Grounds {
    FirstReveal,
    Deduction { number: usize, partner: Option<usize> },
    Enumeration,
    Guess,
}

impl Hint {
    /// `None` when the game is paused or has no safe cell left to reveal.
    pub fn new(view: &View) -> Option<Self> {
        let board = OpenBoard { grid: view.grid(), tiles: view.tiles_in_play()? };
        if !view.is_laid() {
            return board.first_hint();
        }
        let mut deducer = Deducer::new(board.grid);
        for (cell, tile) in board.tiles.iter().enumerate() {
            if let Some(number) = tile.adjacent_mines() {
                deducer.show(cell, number);
            }
        }
        let mut safe = Vec::new();
        while let Some(Finding { number, partner, safe: cells, .. }) = deducer.deduce() {
            safe.extend(cells.iter().map(|cell| (*cell, Grounds::Deduction { number, partner })));
        }
        let analysis = Analysis::new(&deducer, view.mines());
        let counted_safe = board.covered().filter(|cell| analysis.chances()[*cell] == 0.0);
        let safe = safe.into_iter().chain(counted_safe.map(|cell| (cell, Grounds::Enumeration)));
        let (cell, grounds) = safe
            .min_by_key(|(cell, _)| board.is_flagged(*cell))
            .or_else(|| Some((analysis.best_guess()?, Grounds::Guess)))?;
        Some(board.hint(cell, grounds, analysis.chances(), analysis.is_exact()))
    }
}

/// The board of a game in play.
struct OpenBoard<'a> {
    grid: Grid,
    tiles: &'a [Tile],
}

impl OpenBoard<'_> {
    fn covered(&self) -> impl Iterator<Item = usize> {
        (0..self.tiles.len()).filter(|cell| self.tiles[*cell].adjacent_mines().is_none())
    }

    fn is_flagged(&self, cell: usize) -> bool {
        self.tiles[cell].face == Face::Flag
    }

    /// Any cell is safe. An opening a little way in from a corner leaves the fewest guesses.
    fn first_hint(&self) -> Option<Hint> {
        let inset = |side: usize| (side / 4).min(3);
        let cell = self.covered().min_by_key(|cell| {
            let (x, y) = self.grid.point(*cell);
            let distance = x.abs_diff(inset(self.grid.width)) + y.abs_diff(inset(self.grid.height));
            (self.is_flagged(*cell), distance)
        })?;
        Some(self.hint(cell, Grounds::FirstReveal, &vec![0.0; self.tiles.len()], true))
    }

    fn hint(&self, cell: usize, grounds: Grounds, chances: &[f64], exact: bool) -> Hint {
        let (x, y) = self.grid.point(cell);
        let (reason, why) = self.explain(cell, grounds, chances[cell], exact);
        let (play, ending) = match self.is_flagged(cell) {
            true => (Move::Clear { x, y }, "; clear its flag first"),
            false => (Move::Reveal { x, y }, ""),
        };
        let shown = |(tile, chance): (&Tile, &f64)| {
            tile.adjacent_mines().is_none().then(|| rounded(*chance))
        };
        let rows = self.tiles.chunks(self.grid.width).zip(chances.chunks(self.grid.width));
        let chances = rows.map(|(tiles, row)| tiles.iter().zip(row).map(shown).collect()).collect();
        Hint { play, reason, explanation: format!("{why}{ending}."), exact, chances }
    }

    fn explain(&self, cell: usize, on: Grounds, chance: f64, exact: bool) -> (HintReason, String) {
        let cell = self.name(cell);
        match on {
            Grounds::FirstReveal => (
                HintReason::FirstReveal,
                format!("The first reveal is always safe, and {cell} is a good place to start"),
            ),
            Grounds::Deduction { number, partner: None } => (
                HintReason::Deduction,
                format!(
                    "Every mine around {} is accounted for, so {cell} is safe",
                    self.name(number)
                ),
            ),
            Grounds::Deduction { number, partner: Some(partner) } => (
                HintReason::Deduction,
                format!(
                    "Together, {} and {} leave no room for a mine at {cell}",
                    self.name(number),
                    self.name(partner)
                ),
            ),
            Grounds::Enumeration => (
                HintReason::Enumeration,
                format!("No arrangement of the mines that fits the numbers has one at {cell}"),
            ),
            Grounds::Guess => {
                let percent = (chance * 100.0).clamp(0.1, 99.9);
                let (lack, about) =
                    if exact { ("is certain", "") } else { ("could be proved", "about ") };
                let why = format!(
                    "No cell {lack} to be safe, and the best guess is {cell}, \
                     whose chance of a mine is {about}{percent:.1}%"
                );
                (HintReason::Guess, why)
            }
        }
    }

    fn name(&self, cell: usize) -> String {
        let (x, y) = self.grid.point(cell);
        match self.tiles[cell].adjacent_mines() {
            Some(number) => format!("the {number} at ({x}, {y})"),
            None => format!("({x}, {y})"),
        }
    }
}

/// To six places, without turning a doubt into a certainty.
fn rounded(chance: f64) -> f64 {
    if chance == 0.0 || chance == 1.0 {
        return chance;
    }
    (chance * 1e6).round().clamp(1.0, 999_999.0) / 1e6
}
