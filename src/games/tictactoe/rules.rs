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
#[serde(rename_all = "camelCase")]
pub struct Rules {
    size: usize,
    win_length: usize,
    variant: Variant,
}

impl Rules {
    /// Three in a row on 3×3.
    pub const STANDARD: Self = Self { size: 3, win_length: 3, variant: Variant::Classic };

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
