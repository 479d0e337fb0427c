//! Other people's solutions. With no flaw, each keeps to its protocol's text while differing from
//! gridhall wherever the text allows.

pub mod deathmatch;
pub mod minesweeper;
pub mod noughts;
pub mod oracle;

/// The anti-diagonal is last.
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

fn winner(board: &[Option<usize>; 9], lines: &[[usize; 3]]) -> Option<usize> {
    lines
        .iter()
        .find_map(|&[a, b, c]| board[a].filter(|_| board[a] == board[b] && board[b] == board[c]))
}
