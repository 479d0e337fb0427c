//! A game as the protocol writes it: the cells played, in order, numbered row by row from 0.

use crate::games::tictactoe::{Position, Rules, engine};
use crate::json::Invalid;
use crate::rules::Refusal;

/// A legal 3×3 game, finished or not.
#[derive(Clone, Debug)]
pub struct Transcript {
    moves: Vec<u8>,
    position: Position,
}

impl Transcript {
    pub fn new(cells: &[usize]) -> Result<Self, Invalid> {
        let mut game = Self { moves: Vec::new(), position: Position::new(Rules::STANDARD) };
        for (number, cell) in (1..).zip(cells) {
            game.push(*cell).map_err(|refusal| {
                let cause = match refusal.code() {
                    "off_board" => "the cells are 0 to 8".into(),
                    _ => refusal.to_string(),
                };
                Invalid(format!("move {number}, in cell {cell}, is illegal: {cause}"))
            })?;
        }
        Ok(game)
    }

    pub fn moves(&self) -> &[u8] {
        &self.moves
    }

    pub fn is_over(&self) -> bool {
        self.position.ending().is_some()
    }

    /// The game with the oracle's move added, unless it is over.
    pub(super) fn with_best_move(self) -> Self {
        let cell = engine::best_move(&self.position)
            .and_then(|play| self.position.board().index(play.cell()));
        self.with(cell)
    }

    /// The game with this move added, if there is one and it is legal.
    pub(super) fn with(mut self, cell: Option<impl Into<usize>>) -> Self {
        if let Some(cell) = cell {
            let _ = self.push(cell.into());
        }
        self
    }

    pub(super) fn lets_next_player_force_a_win(&self) -> bool {
        let mut perfect = self.position.clone();
        while let Some(play) = engine::best_move(&perfect) {
            perfect.make(play);
        }
        perfect.ending().and_then(|outcome| outcome.winner()) == Some(self.position.mover().seat())
    }

    fn push(&mut self, cell: usize) -> Result<(), Refusal> {
        self.position =
            self.position.after(self.position.move_at(self.position.board().cell(cell)))?;
        self.moves.push(cell as u8);
        Ok(())
    }
}
