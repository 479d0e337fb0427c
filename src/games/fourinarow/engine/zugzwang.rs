//! Results that follow from the parity of the columns, with no search.
//!
//! The side that has just moved can answer each move by playing on top of it, and so take every
//! second cell. Where that would leave a column's top cell over, the column's lowest empty cell is
//! set aside as *loose*, and a move on one loose cell is answered on another. The mover's cells are
//! then known in advance, and if they hold no line, the mover cannot win.

use super::node::Node;
use super::solver::Goal;
use crate::games::fourinarow::bitboard::{
    EVEN_ROWS, ODD_ROWS, and_above, column, column_of, each, has_line,
};

/// Whether answering in that way keeps the mover from a goal. The opponent has no playable threat.
pub(super) fn refutes(node: &Node, goal: Goal) -> bool {
    if node.first_player_moves() {
        let Some(answers) = answers(node, EVEN_ROWS) else { return false };
        return goal == Goal::Win || has_line(node.position.other | answers);
    }
    // With an odd number of cells left, the first player needs a threat on an odd row. It takes the
    // odd rows of that column, where the mover must in the end play beneath the threat.
    each(node.other_threats & ODD_ROWS)
        .any(|threat| answers(node, EVEN_ROWS ^ column(column_of(threat))).is_some())
}

/// The cells that the opponent is sure of by answering on `rows`, if the mover then gets no line.
fn answers(node: &Node, rows: u64) -> Option<u64> {
    let empty = node.position.empty();
    let loose = node.position.playable() & rows;
    let answers = empty & rows & !loose;
    // The game ends before anyone plays above an answer that wins.
    let reachable = empty & !rows & !and_above(node.other_threats & answers);
    stays_without_line(node.position.own | reachable, loose).then_some(answers)
}

/// Whether each loose cell that the mover might add to `cells` has an answer that prevents a line.
fn stays_without_line(cells: u64, loose: u64) -> bool {
    if has_line(cells) {
        return false;
    }
    !has_line(cells | loose)
        || each(loose).all(|taken| {
            let rest = loose ^ taken;
            each(rest).any(|answer| stays_without_line(cells | taken, rest ^ answer))
        })
}
