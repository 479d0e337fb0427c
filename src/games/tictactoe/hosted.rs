//! Tic-tac-toe as the native API offers it.

use std::ops::RangeInclusive;

use rand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::engine::{self, Hint};
use super::{Cell, Mode, Move, Position, Rules, SLIDES_TO_DRAW, Variant, View};
use crate::games::{First, Hosted, Level, Opponent, Ranking, Terms};
use crate::json::Invalid;

const MOVE_SECONDS: RangeInclusive<u32> = 5..=604_800;
/// Strangers get a clock, so that nobody waits for ever on one who has left.
const STRANGERS_MOVE_SECONDS: u32 = 60;
const LEADERBOARD: Ranking = Ranking::Wins("tictactoe");

/// The options of a new tic-tac-toe game.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = TicTacToeRequest)]
pub struct Request {
    /// By default 3. The slide variant goes up to 9.
    #[schema(minimum = 3, maximum = 19)]
    size: Option<usize>,
    /// At most `size`; by default the smaller of `size` and 5. In the slide variant it is `size`.
    #[schema(minimum = 3, maximum = 19)]
    win_length: Option<usize>,
    variant: Option<Variant>,
    opponent: Option<Opponent>,
    level: Option<Level>,
    first: Option<First>,
    /// The time for each move. By default 60 against `anyone`, and otherwise no limit.
    #[schema(minimum = 5, maximum = 604_800)]
    move_seconds: Option<u32>,
}

/// The options of a tic-tac-toe game, with their defaults filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = TicTacToeOptions)]
pub struct Options {
    #[serde(flatten)]
    #[schema(inline)]
    rules: Rules,
    opponent: Opponent,
    /// Null unless the opponent is the engine.
    #[schema(required)]
    level: Option<Level>,
    first: First,
    #[schema(required)]
    move_seconds: Option<u32>,
}

/// A tic-tac-toe board. Seat 0 is x.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = TicTacToeState)]
pub struct State {
    /// One string a row, of `x`, `o` and `.`.
    rows: Vec<String>,
    mode: Mode,
    /// Exactly the moves that the seat to move may send, besides `resign`.
    legal_moves: Vec<Move>,
    /// The whole run that won, if one did.
    #[schema(required)]
    winning_line: Option<Vec<Cell>>,
    /// In the slide variant, how many more slides make a draw.
    #[schema(required)]
    slides_left: Option<u32>,
}

impl Hosted for Position {
    type Request = Request;
    type Options = Options;
    type State = State;
    type Hint = Hint;

    const RANKINGS: &'static [Ranking] = &[LEADERBOARD];

    fn resolve(request: Request) -> Result<Options, Invalid> {
        let Request { size, win_length, variant, opponent, level, first, move_seconds } = request;
        if let Some(seconds) = move_seconds.filter(|seconds| !MOVE_SECONDS.contains(seconds)) {
            let (least, most) = MOVE_SECONDS.into_inner();
            return Err(Invalid(format!("moveSeconds must be {least} to {most}, not {seconds}")));
        }
        if level.is_some() && opponent.is_none() {
            return Err(Invalid(r#"level is for the engine; add "opponent":"engine""#.into()));
        }
        let opponent = opponent.unwrap_or_default();
        let strangers = opponent == Opponent::Anyone;
        // What does not apply is dropped, so that it cannot keep two seekers apart.
        Ok(Options {
            rules: Rules::new(size.unwrap_or(3), win_length, variant.unwrap_or_default())?,
            opponent,
            level: (opponent == Opponent::Engine).then(|| level.unwrap_or_default()),
            first: if strangers { First::Random } else { first.unwrap_or_default() },
            move_seconds: move_seconds.or(strangers.then_some(STRANGERS_MOVE_SECONDS)),
        })
    }

    fn start(options: &Options) -> Self {
        match options.rules.variant() {
            Variant::Classic => Self::new(options.rules),
            Variant::Slide => Self::new(options.rules).with_slide_limit(SLIDES_TO_DRAW),
        }
    }

    fn terms(options: &Options) -> Terms {
        Terms {
            opponent: Some(options.opponent),
            level: options.level.unwrap_or_default(),
            first: options.first,
            move_seconds: options.move_seconds,
            ranked: options.opponent == Opponent::Anyone,
        }
    }

    fn present(View { position, in_play }: &View) -> State {
        State {
            rows: position.board().rows(),
            mode: position.mode(),
            legal_moves: if *in_play { position.legal_moves() } else { Vec::new() },
            winning_line: position.winning_line(),
            slides_left: position.slides_left(),
        }
    }

    fn move_of(event: &Move) -> Move {
        *event
    }

    fn hint(view: &View) -> Option<Hint> {
        engine::hint(&view.position)
    }

    fn engine_move(view: &View, level: Level, rng: &mut dyn Rng) -> Option<Move> {
        engine::choose(&view.position, level, rng)
    }

    fn ranking(&self, _: &Options) -> Option<Ranking> {
        Some(LEADERBOARD)
    }
}
