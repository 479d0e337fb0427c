//! Minesweeper as the native API offers it.

use serde::Serialize;
use utoipa::ToSchema;

use super::game::Rules;
use super::statistics::ThreeBv;
use super::{Event, Face, Hint, Minesweeper, Move, Options, Preset, Request, Statistics};
use super::{Tile, View};
use crate::games::{Hosted, Ranking, Terms};
use crate::json::Invalid;

const BEGINNER: Ranking = Ranking::BestTime("minesweeper-beginner");
const INTERMEDIATE: Ranking = Ranking::BestTime("minesweeper-intermediate");
const EXPERT: Ranking = Ranking::BestTime("minesweeper-expert");
const BEGINNER_NO_GUESS: Ranking = Ranking::BestTime("minesweeper-beginner-noguess");
const INTERMEDIATE_NO_GUESS: Ranking = Ranking::BestTime("minesweeper-intermediate-noguess");
const EXPERT_NO_GUESS: Ranking = Ranking::BestTime("minesweeper-expert-noguess");

/// The board as the player sees it.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = MinesweeperState)]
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

impl Hosted for Minesweeper {
    type Request = Request;
    type Options = Options;
    type State = State;
    type Hint = Hint;

    const RANKINGS: &'static [Ranking] = &[
        BEGINNER,
        INTERMEDIATE,
        EXPERT,
        BEGINNER_NO_GUESS,
        INTERMEDIATE_NO_GUESS,
        EXPERT_NO_GUESS,
    ];

    fn resolve(request: Request) -> Result<Options, Invalid> {
        request.try_into()
    }

    fn start(options: &Options) -> Self {
        Self::new(options.size, if options.no_guess { Rules::NoGuess } else { Rules::Standard })
    }

    fn terms(options: &Options) -> Terms {
        Terms::solo(options.preset.is_some())
    }

    fn present(view: &View) -> State {
        State {
            rows: view.rows().map(|row| row.iter().map(symbol).collect()).collect(),
            remaining_mines: view.remaining_mines(),
            statistics: view.statistics(),
        }
    }

    fn move_of(event: &Event) -> Move {
        event.play
    }

    fn is_costly(&self, play: &Move) -> bool {
        self.rules == Rules::NoGuess && self.lays_mines(*play)
    }

    fn hint(view: &View) -> Option<Hint> {
        Hint::new(view)
    }

    fn ranking(&self, options: &Options) -> Option<Ranking> {
        // Below these, a best time would measure the luck of the layout.
        let (least_three_bv, ordinary, no_guess) = match options.preset? {
            Preset::Beginner => (5, BEGINNER, BEGINNER_NO_GUESS),
            Preset::Intermediate => (30, INTERMEDIATE, INTERMEDIATE_NO_GUESS),
            Preset::Expert => (100, EXPERT, EXPERT_NO_GUESS),
        };
        let ranking = if options.no_guess { no_guess } else { ordinary };
        (ThreeBv::of(&self.board).total >= least_three_bv).then_some(ranking)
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
