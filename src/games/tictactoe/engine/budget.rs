//! The work that one move may take. It is counted, so that no answer depends on the machine.

use crate::games::tictactoe::{Rules, Variant};

/// In units that take about as long on every board.
const WORK: usize = 2_600_000;

/// The search has done as much work as it may.
pub(super) struct Spent;

pub(super) struct Budget {
    left: usize,
    move_cost: usize,
}

impl Budget {
    pub(super) const UNLIMITED: Self = Self { left: usize::MAX, move_cost: 0 };

    pub(super) fn for_one_move(rules: Rules) -> Self {
        let length = rules.win_length();
        // Beyond five in a row, the shape of each cell that a move touches is worked out afresh.
        // In a slide game, a line spans the board, so a move touches fewer cells.
        let move_cost = match rules.variant() {
            _ if length <= 5 => 10,
            Variant::Classic => 3 * length * length / 2,
            Variant::Slide => length * length / 2,
        };
        Self { left: WORK, move_cost }
    }

    pub(super) fn pay_for_move(&mut self) -> Result<(), Spent> {
        self.pay(self.move_cost)
    }

    pub(super) fn pay_for_ranking(&mut self, moves: usize) -> Result<(), Spent> {
        self.pay(1 + moves / 16)
    }

    fn pay(&mut self, cost: usize) -> Result<(), Spent> {
        self.left = self.left.checked_sub(cost).ok_or(Spent)?;
        Ok(())
    }
}
