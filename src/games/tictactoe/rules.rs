//! The choices that make one kind of tic-tac-toe.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::json::Invalid;

/// How many slides make a draw, wherever the slide variant has draws.
pub const SLIDES_TO_DRAW: u32 = 100;

/// In `classic`, a full board is a draw. In `slide`, players place marks until one cell is left,
/// and then slide them into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Variant {
    #[default]
    Classic,
    Slide,
}

impl Variant {
    pub const fn sizes(self) -> RangeInclusive<usize> {
        match self {
            Self::Classic => 3..=19,
            Self::Slide => 3..=9,
        }
    }
}

/// A size, a win length and a variant that fit together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", try_from = "Unchecked")]
pub struct Rules {
    /// By default 3. The slide variant goes up to 9.
    #[schema(minimum = 3, maximum = 19)]
    size: usize,
    /// At most `size`; by default the smaller of `size` and 5. In the slide variant it is `size`.
    #[schema(minimum = 3, maximum = 19)]
    win_length: usize,
    variant: Variant,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Unchecked {
    size: Option<usize>,
    win_length: Option<usize>,
    variant: Option<Variant>,
}

impl TryFrom<Unchecked> for Rules {
    type Error = Invalid;

    fn try_from(Unchecked { size, win_length, variant }: Unchecked) -> Result<Self, Invalid> {
        Self::new(size.unwrap_or(3), win_length, variant.unwrap_or_default())
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl Rules {
    /// Three in a row on 3×3.
    pub const STANDARD: Self = Self { size: 3, win_length: 3, variant: Variant::Classic };

    /// Five in a row on 15×15.
    pub const GOMOKU: Self = Self { size: 15, win_length: 5, variant: Variant::Classic };

    /// With no win length given, it is the size, but at most five in the classic variant.
    pub fn new(size: usize, win_length: Option<usize>, variant: Variant) -> Result<Self, Invalid> {
        let sizes = variant.sizes();
        if !sizes.contains(&size) {
            let scope = if variant == Variant::Slide { " in the slide variant" } else { "" };
            let (least, most) = sizes.into_inner();
            return Err(Invalid(format!("size must be {least} to {most}{scope}, not {size}")));
        }
        let win_length = match (variant, win_length) {
            (Variant::Classic, None) => size.min(5),
            (Variant::Classic, Some(length)) if (3..=size).contains(&length) => length,
            (Variant::Classic, Some(length)) => {
                return Err(Invalid(format!(
                    "winLength must be 3 to the size, {size}, not {length}"
                )));
            }
            (Variant::Slide, length) if length.is_none_or(|length| length == size) => size,
            (Variant::Slide, _) => {
                return Err(Invalid("winLength must equal the size in the slide variant".into()));
            }
        };
        Ok(Self { size, win_length, variant })
    }

    pub const fn size(self) -> usize {
        self.size
    }

    pub const fn win_length(self) -> usize {
        self.win_length
    }

    pub const fn variant(self) -> Variant {
        self.variant
    }
}
