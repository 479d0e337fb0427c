//! The choices that make one game of Minesweeper.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::no_guess;
use super::size::Size;
use crate::json::Invalid;

/// A standard board: `beginner` is 9×9 with 10 mines, `intermediate` 16×16 with 40, and `expert`
/// 30 wide and 16 high with 99. Only these are ranked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = MinesweeperPreset)]
pub enum Preset {
    #[default]
    Beginner,
    Intermediate,
    Expert,
}

impl Preset {
    const fn size(self) -> Size {
        match self {
            Self::Beginner => Size::BEGINNER,
            Self::Intermediate => Size::INTERMEDIATE,
            Self::Expert => Size::EXPERT,
        }
    }
}

/// The board to play: a `preset`, or all of `width`, `height` and `mines`. With neither, it is
/// `beginner`. A game's `options` are a valid request too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = MinesweeperRequest)]
pub struct Request {
    pub preset: Option<Preset>,
    /// The number of columns.
    #[schema(minimum = 1, maximum = 200)]
    pub width: Option<usize>,
    /// The number of rows.
    #[schema(minimum = 1, maximum = 200)]
    pub height: Option<usize>,
    /// The number of mines, which must be below the number of cells.
    #[schema(minimum = 1, maximum = 39_999)]
    pub mines: Option<usize>,
    /// Asks for a board that deduction alone can clear. Both sides must then be 5 or more, and at
    /// most 40% of the cells mines. The default is false.
    pub no_guess: Option<bool>,
}

/// The board of a game, with every default filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = MinesweeperOptions)]
pub struct Options {
    /// Null on a custom board.
    #[schema(required)]
    pub(super) preset: Option<Preset>,
    #[serde(flatten)]
    #[schema(inline)]
    pub(super) size: Size,
    /// Whether deduction alone can clear the board.
    pub(super) no_guess: bool,
}

impl TryFrom<Request> for Options {
    type Error = Invalid;

    fn try_from(request: Request) -> Result<Self, Invalid> {
        let (preset, size) = match (request.preset, request.width, request.height, request.mines) {
            (preset, None, None, None) => {
                let preset = preset.unwrap_or_default();
                (Some(preset), preset.size())
            }
            (None, Some(width), Some(height), Some(mines)) => {
                (None, Size::new(width, height, mines)?)
            }
            // Replies spell a preset's sizes out, and a client may send them back.
            (Some(preset), Some(width), Some(height), Some(mines))
                if Size::new(width, height, mines) == Ok(preset.size()) =>
            {
                (Some(preset), preset.size())
            }
            (Some(_), ..) => {
                return Err(Invalid("give either preset or width, height and mines".into()));
            }
            (None, width, height, _) => {
                let missing = match (width, height) {
                    (None, _) => "width",
                    (_, None) => "height",
                    _ => "mines",
                };
                return Err(Invalid(format!(
                    "a custom board needs width, height and mines, but {missing} is missing"
                )));
            }
        };
        let no_guess = request.no_guess.unwrap_or_default();
        if no_guess {
            no_guess::check(size)?;
        }
        Ok(Self { preset, size, no_guess })
    }
}
