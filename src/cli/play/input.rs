//! Reading what the player types.

use super::picture::name;
use crate::games::tictactoe::{
    CELL_TAKEN, Cell, Mode, Move, NOT_ADJACENT, NOT_YOUR_PIECE, Position,
};

/// How much of a typo is quoted back.
const QUOTED_CHARS: usize = 20;

pub(super) enum Command {
    /// A legal move.
    Play(Move),
    Hint,
    Help,
    Quit,
    Nothing,
}

/// What a line asks for, or a sentence on why it cannot be done.
pub(super) fn parse(line: &str, position: &Position) -> Result<Command, String> {
    let line = line.trim();
    match line.to_ascii_lowercase().as_str() {
        "" => Ok(Command::Nothing),
        "hint" => Ok(Command::Hint),
        "help" | "?" => Ok(Command::Help),
        "quit" | "exit" | "q" => Ok(Command::Quit),
        text => match (cells(text).as_deref(), position.mode()) {
            (Some(&[cell]), _) => legal_move(cell, position),
            (Some(&[from, to]), Mode::Slide) => {
                if position.board().free_cells().any(|gap| gap == to) {
                    legal_move(from, position)
                } else {
                    Err("A piece can slide only into the empty cell.".into())
                }
            }
            _ => {
                // `Debug` writes control characters as escapes, so the terminal never obeys them.
                let quoted: String = line.chars().take(QUOTED_CHARS).collect();
                Err(format!("{quoted:?} is not a cell. Type a letter and a number, such as b2."))
            }
        },
    }
}

/// The cells in text such as `b2`, `2 b` or `b2-c3`.
fn cells(text: &str) -> Option<Vec<Cell>> {
    let words = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let is_filler = |word: &[u8]| matches!(word, [b' ' | b'\t' | b',' | b'.' | b'-' | b'(' | b')']);
    let words: Vec<_> = words.filter(|word| !is_filler(word)).collect();
    let cell = |pair: &[&[u8]]| match *pair {
        [&[letter @ b'a'..=b'z'], digits] | [digits, &[letter @ b'a'..=b'z']] => {
            let row: usize = str::from_utf8(digits).ok()?.parse().ok()?;
            // Row 0 wraps round to one far off the board, and is refused as that.
            Some(Cell { x: usize::from(letter - b'a'), y: row.wrapping_sub(1) })
        }
        _ => None,
    };
    words.chunks(2).map(cell).collect()
}

fn legal_move(cell: Cell, position: &Position) -> Result<Command, String> {
    let play = position.move_at(cell);
    let Err(refusal) = position.after(play) else { return Ok(Command::Play(play)) };
    let last = position.board().size() - 1;
    Err(if position.board().index(cell).is_none() {
        format!("That is off the board, which runs from a1 to {}.", name(Cell { x: last, y: last }))
    } else if refusal == CELL_TAKEN {
        format!("{} is taken.", name(cell))
    } else if refusal == NOT_YOUR_PIECE {
        format!("You have no piece on {}.", name(cell))
    } else if refusal == NOT_ADJACENT {
        format!(
            "{} is not one step from the empty cell along a row, a column or a long diagonal.",
            name(cell)
        )
    } else {
        format!("That cannot be played: {refusal}.")
    })
}
