//! Proves a position won, drawn or lost. It never asks how soon, so every search is alpha-beta with
//! a null window: a question with a yes or a no.

use super::node::{MoveOrder, Node};
use super::transposition::TranspositionTable;
use super::zugzwang;
use crate::games::fourinarow::bitboard::{each, has_line, has_several};

/// With this many discs, a safe move and no win at once, the last two cells change nothing.
const DRAWN_AT_DISCS: u32 = 40;

/// The least result that would satisfy the mover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Draw,
    Win,
}

impl Goal {
    /// What the opponent needs, to keep the mover from this goal.
    const fn opposed(self) -> Self {
        match self {
            Self::Draw => Self::Win,
            Self::Win => Self::Draw,
        }
    }
}

/// Each of its answers is `None` once the budget is spent.
pub(super) struct Solver {
    table: TranspositionTable,
    nodes_left: u32,
    /// By side and cell, how much better than its place in the order a move has lately proved.
    history: [[i32; 64]; 2],
}

impl Solver {
    pub(super) fn new(nodes: u32) -> Self {
        Self { table: TranspositionTable::new(), nodes_left: nodes, history: [[0; 64]; 2] }
    }

    /// Whether a safe move reaches a goal against any defence.
    pub(super) fn move_reaches(&mut self, node: &Node, cell: u64, goal: Goal) -> Option<bool> {
        self.reaches(&node.after(cell), goal.opposed()).map(|is_refuted| !is_refuted)
    }

    /// Only safe moves are made, so the mover never has a win at once.
    fn reaches(&mut self, node: &Node, goal: Goal) -> Option<bool> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let (moves, position) = (node.safe_moves(), node.position);
        if moves == 0 {
            return Some(position.empty() == 0 && goal == Goal::Draw);
        }
        if node.discs >= DRAWN_AT_DISCS {
            return Some(goal == Goal::Draw);
        }
        if !has_several(moves) {
            return self.move_reaches(node, moves, goal);
        }
        let needs_line = if goal == Goal::Win { position.own } else { position.other };
        if !has_line(needs_line | position.empty()) {
            return Some(goal == Goal::Draw);
        }
        if zugzwang::refutes(node, goal) {
            return Some(false);
        }
        let (key, nodes_before) = (key(node, goal), self.nodes_left);
        if let Some(known) = self.table.get(key) {
            return Some(known);
        }
        let answer = self.any_reaches(node, moves, goal)?;
        self.table.insert(key, answer, nodes_before - self.nodes_left);
        Some(answer)
    }

    fn any_reaches(&mut self, node: &Node, moves: u64, goal: Goal) -> Option<bool> {
        let mut order = MoveOrder::default();
        for cell in each(moves) {
            let child = node.after(cell);
            let is_lost = child.safe_moves() == 0;
            if is_lost || self.table.get(key(&child, goal.opposed())) == Some(false) {
                return Some(true);
            }
            order.insert(node.promise(cell, &child) + *self.history(node, cell) / 5, cell);
        }
        for (tried, cell) in order.cells().enumerate() {
            if self.move_reaches(node, cell, goal)? {
                if tried > 0 {
                    order.cells().take(tried).for_each(|failed| self.learn(node, failed, -8));
                    self.learn(node, cell, 8);
                }
                return Some(true);
            }
        }
        Some(false)
    }

    fn history(&mut self, node: &Node, cell: u64) -> &mut i32 {
        &mut self.history[node.discs as usize % 2][cell.trailing_zeros() as usize % 64]
    }

    /// Older lessons fade, which also bounds the number.
    fn learn(&mut self, node: &Node, cell: u64, change: i32) {
        let history = self.history(node, cell);
        *history += change - *history / 32;
    }
}

fn key(node: &Node, goal: Goal) -> u64 {
    node.key() << 1 | u64::from(goal == Goal::Win)
}
