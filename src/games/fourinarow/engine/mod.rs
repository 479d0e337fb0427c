//! The four-in-a-row engine. Its budgets count positions, and it keeps nothing between moves.

mod lookahead;
mod node;
mod solver;
mod transposition;
mod zugzwang;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use self::node::Node;
use self::solver::{Goal, Solver};
use super::bitboard::each;
use super::{Move, Position};
use crate::rules::Level;

/// With fewer discs than this, the solver seldom finishes, so the lookahead has the time instead.
const SOLVE_FROM_DISCS: u32 = 6;
const OPENING_NODES: u32 = 350_000;
/// From here on the solver nearly always finishes, so the lookahead need only order its moves.
const EXACT_FROM_DISCS: u32 = 14;
const MIDDLE_NODES: (u32, u32) = (150_000, 600_000);
const EXACT_NODES: (u32, u32) = (20_000, 1_500_000);

/// The move that `best` makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub play: Move,
    /// Whether it is proved that no other move leads to a better result.
    pub is_exact: bool,
}

/// A move in a game that is not over.
pub fn choose(position: Position, level: Level, rng: &mut dyn Rng) -> Option<Move> {
    let depth = match level {
        Level::Easy if rng.random_ratio(1, 2) => 0,
        Level::Easy => 1,
        Level::Medium => rng.random_range(2..=4),
        Level::Best => return best(position, rng).map(|choice| choice.play),
    };
    let node = Node::new(position);
    let is_careless = level == Level::Easy && rng.random_ratio(1, 4);
    let mut moves = candidates(&node, is_careless, rng);
    if moves.len() > 1 {
        lookahead::rank(&node, &mut moves, depth, OPENING_NODES);
    }
    moves.first().copied().map(Move::onto)
}

/// The strongest move that the budget finds, in a game that is not over.
pub fn best(position: Position, rng: &mut dyn Rng) -> Option<Choice> {
    let node = Node::new(position);
    let mut moves = candidates(&node, false, rng);
    if let [only] = moves[..] {
        return Some(Choice { play: Move::onto(only), is_exact: true });
    }
    let (lookahead_nodes, solver_nodes) = match node.discs {
        ..SOLVE_FROM_DISCS => (OPENING_NODES, 0),
        SOLVE_FROM_DISCS..EXACT_FROM_DISCS => MIDDLE_NODES,
        EXACT_FROM_DISCS.. => EXACT_NODES,
    };
    lookahead::rank(&node, &mut moves, u32::MAX, lookahead_nodes);
    let mut cell = *moves.first()?;
    let is_exact = improve(&mut Solver::new(solver_nodes), &node, &moves, &mut cell).is_some();
    Some(Choice { play: Move::onto(cell), is_exact })
}

/// The moves worth a search, shuffled. Where the result is plain, there is only one.
fn candidates(node: &Node, is_careless: bool, rng: &mut dyn Rng) -> Vec<u64> {
    let playable = node.position.playable();
    let (cells, count) =
        match (node.winning_moves(), node.safe_moves(), playable & node.other_threats) {
            (wins @ 1.., _, _) => (wins, 1),
            _ if is_careless => (playable, 1),
            (_, safe @ 1.., _) => (safe, usize::MAX),
            // The game is lost, but the opponent may not have seen both ways to win.
            (_, _, blocks @ 1..) => (blocks, 1),
            _ => (playable, 1),
        };
    let mut moves: Vec<_> = each(cells).collect();
    moves.shuffle(rng);
    moves.truncate(count);
    moves
}

/// Sets `choice` to the first of the moves with the best result. If the budget ends first, it gives
/// `None`, and leaves the first move that is not proved to lose. A draw is secured before a win is
/// sought for that reason.
fn improve(solver: &mut Solver, node: &Node, moves: &[u64], choice: &mut u64) -> Option<()> {
    let favourite = *choice;
    for (losers, &cell) in moves.iter().enumerate() {
        *choice = cell;
        if !solver.move_reaches(node, cell, Goal::Draw)? {
            continue;
        }
        for &cell in &moves[losers..] {
            if solver.move_reaches(node, cell, Goal::Win)? {
                *choice = cell;
                break;
            }
        }
        return Some(());
    }
    // Every move loses, and the lookahead's favourite holds out longest.
    *choice = favourite;
    Some(())
}
