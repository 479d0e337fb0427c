//! The choices that make one game of Minesweeper.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grid::Grid;
use super::layout::Layout;
use super::size::Size;
use super::{given, no_guess};
use crate::json::Invalid;
use crate::rules::{Leaderboard, Measure, Stock};

/// A standard board: `beginner` is 9×9 with 10 mines, `intermediate` 16×16 with 40, and `expert`
/// 30 wide and 16 high with 99. Only these are ranked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    #[default]
    Beginner,
    Intermediate,
    Expert,
}

impl Preset {
    pub(super) const ALL: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Expert];

    pub(super) const fn size(self) -> Size {
        match self {
            Self::Beginner => Size::BEGINNER,
            Self::Intermediate => Size::INTERMEDIATE,
            Self::Expert => Size::EXPERT,
        }
    }

    /// Below this 3BV, a best time would measure the luck of the layout.
    pub(super) const fn least_ranked_three_bv(self) -> u32 {
        match self {
            Self::Beginner => 5,
            Self::Intermediate => 30,
            Self::Expert => 100,
        }
    }

    pub(super) fn stock(self, no_guess: bool) -> Stock<Options> {
        let preset = match self {
            Self::Beginner => "beginner",
            Self::Intermediate => "intermediate",
            Self::Expert => "expert",
        };
        let name = format!("minesweeper-{preset}{}", if no_guess { "-noguess" } else { "" });
        Stock {
            pool: name.clone(),
            options: Options { preset: Some(self), size: self.size(), no_guess, layout: None },
            leaderboard: Leaderboard { name, measure: Measure::BestTime },
        }
    }
}

/// The board: a `preset`, a `layout`, or all of `width`, `height` and `mines`. With none of them,
/// it is `beginner`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", try_from = "Request")]
pub struct Options {
    /// Null on a custom board.
    preset: Option<Preset>,
    #[serde(flatten)]
    #[schema(inline)]
    pub(super) size: Size,
    /// Whether deduction alone can clear the board. Both sides must then be 5 or more, and at most
    /// 40% of the cells mines.
    pub(super) no_guess: bool,
    /// Where the mines are, as rows from the top with `*` for a mine and `.` for a safe cell. A
    /// request may also give a finished game's `state.rows`. The game is unranked, its first reveal
    /// can meet a mine, and whoever can read the game can read its layout.
    // Left out when absent, so that the options of stored games still equal the ranked ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false, min_items = 1, max_items = 200)]
    pub(super) layout: Option<Layout>,
}

impl Default for Options {
    fn default() -> Self {
        Preset::default().stock(false).options
    }
}

/// The options as a client writes them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    preset: Option<Preset>,
    width: Option<usize>,
    height: Option<usize>,
    mines: Option<usize>,
    no_guess: Option<bool>,
    layout: Option<Vec<String>>,
}

impl Request {
    fn size(&self) -> Result<(Option<Preset>, Size), Invalid> {
        match (self.preset, self.width, self.height, self.mines) {
            (preset, None, None, None) => {
                let preset = preset.unwrap_or_default();
                Ok((Some(preset), preset.size()))
            }
            (None, Some(width), Some(height), Some(mines)) => {
                Ok((None, Size::new(width, height, mines)?))
            }
            // Replies spell a preset's sizes out, and a client may send them back.
            (Some(preset), Some(width), Some(height), Some(mines))
                if Size::new(width, height, mines) == Ok(preset.size()) =>
            {
                Ok((Some(preset), preset.size()))
            }
            (Some(_), ..) => Err(Invalid("give either preset or width, height and mines".into())),
            (None, width, height, _) => {
                let missing = match (width, height) {
                    (None, _) => "width",
                    (_, None) => "height",
                    _ => "mines",
                };
                Err(Invalid(format!(
                    "a custom board needs width, height and mines, but {missing} is missing"
                )))
            }
        }
    }

    /// Beside a layout of this size, the other options may only repeat what it says.
    fn check_against_layout(&self, size: Size) -> Result<(), Invalid> {
        let (Grid { width, height }, mines) = (size.grid(), size.mines());
        let differs = |given: Option<usize>, actual| given.is_some_and(|given| given != actual);
        let conflicts = [
            ("preset", self.preset.is_some_and(|preset| preset.size() != size)),
            ("width", differs(self.width, width)),
            ("height", differs(self.height, height)),
            ("mines", differs(self.mines, mines)),
        ];
        if let Some((name, _)) = conflicts.iter().find(|(_, conflicts)| *conflicts) {
            return Err(Invalid(format!(
                "{name} conflicts with layout, whose width, height and mines are \
                 {width}, {height} and {mines}"
            )));
        }
        if self.no_guess == Some(true) {
            return Err(Invalid("noGuess conflicts with layout, which may need a guess".into()));
        }
        Ok(())
    }
}

impl TryFrom<Request> for Options {
    type Error = Invalid;

    fn try_from(request: Request) -> Result<Self, Invalid> {
        if let Some(rows) = &request.layout {
            let (layout, size) = given::read(rows)?;
            request.check_against_layout(size)?;
            return Ok(Self { preset: None, size, no_guess: false, layout: Some(layout) });
        }
        let (preset, size) = request.size()?;
        let no_guess = request.no_guess.unwrap_or_default();
        if no_guess {
            no_guess::check(size)?;
        }
        Ok(Self { preset, size, no_guess, layout: None })
    }
}
