//! The oracle: o's best move on a 3×3 board. It keeps nothing.

use crate::games::tictactoe::{Board, Mark, Position, Rules, engine};
use crate::json::Invalid;

/// The board with o's perfect move added. Either side may have started.
pub fn answer(marks: Vec<Option<Mark>>) -> Result<Board, Invalid> {
    let cells = marks.len();
    let mut position = Board::from_marks(marks)
        .and_then(|board| Position::from_board(Rules::STANDARD, board, Mark::O))
        .ok_or_else(|| Invalid(format!("a board has 9 characters, not {cells}")))?;
    let [xs, os] = [Mark::X, Mark::O].map(|mark| position.board().count(Some(mark)));
    let play = engine::best_move(&position).ok_or_else(|| Invalid("the game is over".into()))?;
    if xs != os && xs != os + 1 {
        return Err(Invalid(format!("it cannot be o's turn with {xs} x and {os} o on the board")));
    }
    position.make(play);
    Ok(position.board().clone())
}
