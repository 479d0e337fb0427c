//! Alpha-beta to a fixed depth, with an estimate at the end. It ranks the moves for the solver, finds
//! the quickest wins, and plays alone where the solver cannot finish.

use std::cmp::Reverse;

use super::node::{MoveOrder, Node};
use crate::games::fourinarow::bitboard::{BOARD, DIRECTIONS, each, has_several, line_starts};

/// A win scores this, less the discs on the board by then.
const WIN: i32 = 10_000;

/// Sorts safe moves, best first, by the deepest search that fits in both limits. Equal moves keep
/// their order.
pub(super) fn rank(node: &Node, moves: &mut [u64], max_depth: u32, nodes: u32) {
    let mut search = Search { nodes_left: nodes };
    for depth in 0..max_depth.min(node.position.empty().count_ones()) {
        let score =
            |cell: &u64| Some((-search.score(&node.after(*cell), depth, -WIN, WIN)?, *cell));
        let Some(mut scored) = moves.iter().map(score).collect::<Option<Vec<_>>>() else { return };
        scored.sort_by_key(|(score, _)| Reverse(*score));
        moves.iter_mut().zip(&scored).for_each(|(cell, (_, ranked))| *cell = *ranked);
    }
}

struct Search {
    nodes_left: u32,
}

impl Search {
    /// The mover has no win at once. `None` once the budget is spent.
    fn score(&mut self, node: &Node, depth: u32, mut alpha: i32, beta: i32) -> Option<i32> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let moves = node.safe_moves();
        if moves == 0 {
            return Some(if node.position.empty() == 0 { 0 } else { node.discs as i32 - WIN });
        }
        if depth == 0 {
            return Some(estimate(node));
        }
        let mut order = MoveOrder::default();
        each(moves).for_each(|cell| order.insert(node.promise(cell, &node.after(cell)), cell));
        // A forced move costs no depth.
        let depth = depth - u32::from(has_several(moves));
        for cell in order.cells() {
            alpha = alpha.max(-self.score(&node.after(cell), depth, -beta, -alpha)?);
            if alpha >= beta {
                break;
            }
        }
        Some(alpha)
    }
}

fn estimate(node: &Node) -> i32 {
    let (position, rows) = (node.position, node.own_rows());
    let side = |discs: u64, threats: u64, rows: u64| {
        open_lines(discs, position.empty())
            + 4 * threats.count_ones()
            + 16 * (threats & rows).count_ones()
    };
    // A threat just above the opponent's is never reached.
    let own = side(position.own, node.own_threats & !(node.other_threats << 1), rows);
    let other = side(position.other, node.other_threats & !(node.own_threats << 1), BOARD ^ rows);
    own as i32 - other as i32
}

/// Counts the lines that a side can still make, and again those in which it has two discs.
fn open_lines(discs: u64, empty: u64) -> u32 {
    let count = |step: u32| {
        let open = line_starts(discs | empty, step);
        let [a, b, c, d] = [0, 1, 2, 3].map(|nth| discs >> (nth * step));
        let has_two = a & b | c & d | (a | b) & (c | d);
        open.count_ones() + 2 * (open & has_two).count_ones()
    };
    // Upright lines are left out, since one disc on top always stops them.
    DIRECTIONS.into_iter().skip(1).map(count).sum()
}
