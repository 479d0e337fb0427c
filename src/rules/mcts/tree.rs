//! The search tree, with PUCT selection. It is open-loop: a node is a sequence of moves and holds no
//! state, so chance is rolled afresh on each visit.

use super::prior;
use super::searchable::Searchable;
use super::simulator::Simulator;
use crate::rules::Seat;

const EXPLORATION: f32 = 1.5;
const MAX_DEPTH: usize = 100;
const ROOT: usize = 0;

pub(super) struct Tree<M> {
    nodes: Vec<Node<M>>,
}

/// One seat's choice among one list of moves.
struct Node<M> {
    seat: Seat,
    /// As the game listed them, to tell this node from others that chance leads to.
    listed: Vec<M>,
    /// The listed moves that have an effect.
    edges: Vec<Edge<M>>,
    tally: Tally,
}

struct Edge<M> {
    play: M,
    prior: f32,
    tally: Tally,
    /// More than one only where chance decides who moves next, or what they may do.
    children: Vec<usize>,
}

/// The rewards so far of the seat that chooses.
#[derive(Clone, Copy, Default)]
struct Tally {
    visits: f32,
    rewards: f32,
}

impl Tally {
    fn add(&mut self, reward: f32) {
        self.visits += 1.0;
        self.rewards += reward;
    }

    /// The mean, counting `guess` as one more visit.
    fn mean(self, guess: f32) -> f32 {
        (self.rewards + guess) / (self.visits + 1.0)
    }
}

impl<M> Node<M> {
    fn new(seat: Seat, listed: Vec<M>, weighed: Vec<(M, f32)>) -> Self {
        let total: f32 = weighed.iter().map(|(_, weight)| weight).sum();
        let edge = |(play, weight): (M, f32)| Edge {
            play,
            prior: weight / total,
            tally: Tally::default(),
            children: Vec::new(),
        };
        Self {
            seat,
            listed,
            edges: weighed.into_iter().map(edge).collect(),
            tally: Tally::default(),
        }
    }

    fn select(&self) -> Option<usize> {
        let (guess, bonus) = (self.tally.mean(0.5), EXPLORATION * (self.tally.visits + 1.0).sqrt());
        let urgency = |edge: &Edge<M>| {
            edge.tally.mean(guess) + bonus * edge.prior / (edge.tally.visits + 1.0)
        };
        let urgencies = self.edges.iter().map(urgency).enumerate();
        urgencies.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(index, _)| index)
    }
}

impl<M: Clone + PartialEq> Tree<M> {
    pub(super) fn new(seat: Seat, weighed: Vec<(M, f32)>) -> Self {
        Self { nodes: vec![Node::new(seat, Vec::new(), weighed)] }
    }

    /// Descends to a move that has not been tried, plays the game out, and records the result.
    pub(super) fn simulate<G: Searchable<Move = M>>(
        &mut self,
        simulator: &mut Simulator,
        mut game: G,
    ) {
        let (mut path, mut at, mut last) = (Vec::new(), ROOT, self.nodes[ROOT].seat);
        while let Some(index) = self.nodes[at].select() {
            let (node, edge) = (&self.nodes[at], &self.nodes[at].edges[index]);
            simulator.charge_moves(node.edges.len());
            path.push((at, index));
            last = node.seat;
            let has_moved = simulator.make(&mut game, last, &edge.play);
            if !has_moved || edge.tally.visits == 0.0 || path.len() == MAX_DEPTH {
                break;
            }
            let Some(child) = self.child(simulator, &game, at, index) else { break };
            at = child;
        }
        let rewards = simulator.play_out(game, last, path.len() as i32);
        // The budget may have cut this playout short.
        if simulator.is_spent() {
            return;
        }
        for (at, index) in path {
            let node = &mut self.nodes[at];
            let reward = rewards[node.seat.index()];
            node.tally.add(reward);
            node.edges[index].tally.add(reward);
        }
    }

    /// The node for the game as it is after an edge's move, which is added if it is new.
    fn child<G: Searchable<Move = M>>(
        &mut self,
        simulator: &mut Simulator,
        game: &G,
        parent: usize,
        edge: usize,
    ) -> Option<usize> {
        let (seat, listed) = simulator.turn(game, self.nodes[parent].seat)?;
        for &child in &self.nodes[parent].edges[edge].children {
            simulator.charge_moves(listed.len());
            if self.nodes[child].seat == seat && self.nodes[child].listed == listed {
                return Some(child);
            }
        }
        let mut weighed = Vec::new();
        for play in &listed {
            if simulator.is_spent() {
                return None;
            }
            let effect = simulator.probe(game, seat, play);
            weighed.extend(effect.map(|effect| (play.clone(), prior::weight(effect))));
        }
        let child = self.nodes.len();
        self.nodes.push(Node::new(seat, listed, weighed));
        self.nodes[parent].edges[edge].children.push(child);
        Some(child)
    }

    /// The most visited move. Where there were few playouts, that is the one with the best prior.
    pub(super) fn into_best_move(self) -> Option<M> {
        let support = |edge: &Edge<M>| edge.tally.visits + edge.tally.mean(0.5) + edge.prior;
        let edges = self.nodes.into_iter().next()?.edges.into_iter();
        edges.max_by(|a, b| support(a).total_cmp(&support(b))).map(|edge| edge.play)
    }
}
