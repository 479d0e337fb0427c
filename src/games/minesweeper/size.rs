//! The boards that can be played.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grid::Grid;
use crate::json::Invalid;

const LONGEST_SIDE: usize = 200;

/// A width, a height and a number of mines that fit together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "Unchecked")]
pub(super) struct Size {
    /// The number of columns.
    #[schema(minimum = 1, maximum = 200)]
    width: usize,
    /// The number of rows.
    #[schema(minimum = 1, maximum = 200)]
    height: usize,
    /// The number of mines, which is below the number of cells.
    #[schema(minimum = 1, maximum = 39_999)]
    mines: usize,
}

impl Size {
    pub(super) const BEGINNER: Self = Self { width: 9, height: 9, mines: 10 };
    pub(super) const INTERMEDIATE: Self = Self { width: 16, height: 16, mines: 40 };
    pub(super) const EXPERT: Self = Self { width: 30, height: 16, mines: 99 };

    pub(super) fn new(width: usize, height: usize, mines: usize) -> Result<Self, Invalid> {
        for (name, side) in [("width", width), ("height", height)] {
            Invalid::unless_within(name, side, 1..=LONGEST_SIDE)?;
        }
        match width * height - 1 {
            0 => Err(Invalid("width and height must give at least two cells".into())),
            most if (1..=most).contains(&mines) => Ok(Self { width, height, mines }),
            most => Err(Invalid(format!(
                "mines must be 1 to {most} on a {width}x{height} board, not {mines}"
            ))),
        }
    }

    pub(super) const fn grid(self) -> Grid {
        Grid { width: self.width, height: self.height }
    }

    pub(super) const fn mines(self) -> usize {
        self.mines
    }
}

#[derive(Deserialize)]
struct Unchecked {
    width: usize,
    height: usize,
    mines: usize,
}

impl TryFrom<Unchecked> for Size {
    type Error = Invalid;

    fn try_from(Unchecked { width, height, mines }: Unchecked) -> Result<Self, Invalid> {
        Self::new(width, height, mines)
    }
}
