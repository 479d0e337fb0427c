//! Counting the arrangements of one region without listing them.
//!
//! The sweep fills one group after another. Two partial arrangements that leave every half-done
//! clue lacking the same number of mines have the same futures, so they share a node. A frontier is
//! long and thin, which keeps the nodes of each step few.

use std::ops::Range;

use super::Budget;
use super::puzzle::Clue;
use super::region::Group;
use super::weight::Weight;
use crate::games::minesweeper::grid::Cells;

/// How many mines each half-done clue lacks, in four bits a slot.
type Needs = u128;
const SLOTS: usize = 32;

/// What an edge costs beside its multiplications: it is sorted, and kept.
const EDGE_WORK: usize = 4;

/// Partial arrangements with the same [`Needs`], counted by how many mines they hold.
#[derive(Clone)]
struct Node {
    fewest: usize,
    /// Where in [`Sweep::ways`] the counts are, from that for the fewest mines up.
    span: Range<usize>,
}

/// Putting so many mines in a step's group leads from one node to another.
struct Edge {
    from: usize,
    to: usize,
    mines: usize,
}

struct Step {
    cells: Cells,
    edges: Range<usize>,
}

/// A region, counted.
pub struct Sweep {
    pub clues: Vec<Clue>,
    nodes: Vec<Node>,
    ways: Vec<Weight>,
    edges: Vec<Edge>,
    steps: Vec<Step>,
    /// The node that every whole arrangement reaches. It counts nothing if the clues conflict.
    end: Node,
}

impl Sweep {
    /// `None` if the region is too wide or the budget runs out.
    pub fn new(region: &[Group], clues: &[Clue], budget: &mut Budget) -> Option<Self> {
        let mut named: Vec<usize> = region.iter().flat_map(|group| group.clues).collect();
        named.sort_unstable();
        named.dedup();
        let mut sweep = Self {
            clues: named.into_iter().map(|clue| clues[clue]).collect(),
            nodes: vec![Node { fewest: 0, span: 0..1 }],
            ways: vec![Weight::ONE],
            edges: Vec::with_capacity(4 * region.len()),
            steps: Vec::with_capacity(region.len()),
            end: Node { fewest: 0, span: 0..0 },
        };
        sweep.nodes.reserve(4 * region.len());
        sweep.ways.reserve(8 * region.len());
        let mut slots = Slots([None; SLOTS]);
        let mut layer: Vec<(Needs, usize)> = vec![(0, 0)];
        let mut moves: Vec<(Needs, usize, usize)> = Vec::new();
        for group in region {
            let gate = slots.admit(group, clues)?;
            for (needs, from) in layer.drain(..) {
                for (needs, mines) in gate.choices(needs) {
                    budget.spend(EDGE_WORK + sweep.nodes[from].span.len())?;
                    moves.push((needs, from, mines));
                }
            }
            moves.sort_unstable();
            let first_edge = sweep.edges.len();
            for arrivals in moves.chunk_by(|a, b| a.0 == b.0) {
                layer.push((arrivals[0].0, sweep.nodes.len()));
                sweep.add_node(arrivals, group.cells.len());
            }
            moves.clear();
            if layer.is_empty() {
                break;
            }
            sweep.steps.push(Step { cells: group.cells, edges: first_edge..sweep.edges.len() });
        }
        if let Some((_, end)) = layer.pop() {
            sweep.end = sweep.nodes[end].clone();
        }
        Some(sweep)
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().flat_map(|step| step.cells.iter().copied())
    }

    /// About what [`add_chances`](Self::add_chances) costs.
    pub const fn work(&self) -> usize {
        self.edges.len() + self.ways.len()
    }

    /// The fewest mines that the region can hold.
    pub const fn fewest(&self) -> usize {
        self.end.fewest
    }

    /// The number of arrangements with the fewest mines, then with one more, and so on.
    pub fn ways(&self) -> &[Weight] {
        &self.ways[self.end.span.clone()]
    }

    /// Adds each cell's chance to `chances`. For each entry of [`ways`](Self::ways), `outside`
    /// gives the ways to arrange the rest of the board.
    pub fn add_chances(&self, outside: &[Weight], chances: &mut Vec<(usize, f64)>) {
        // The ways to finish from each node, laid out as the ways to reach it are.
        let mut onward = vec![Weight::ZERO; self.ways.len()];
        onward[self.end.span.clone()].copy_from_slice(outside);
        for Step { cells, edges } in self.steps.iter().rev() {
            let (mut mined, mut free) = (Weight::ZERO, Weight::ZERO);
            for edge in &self.edges[edges.clone()] {
                let (choices, mut through) = (choose(cells.len(), edge.mines), Weight::ZERO);
                for (from, to) in self.links(edge) {
                    let ways = onward[to] * choices;
                    onward[from] += ways;
                    through += self.ways[from] * ways;
                }
                mined += through * edge.mines as f64;
                free += through * (cells.len() - edge.mines) as f64;
            }
            let chance = mined.against(free);
            chances.extend(cells.iter().map(|cell| (*cell, chance)));
        }
    }

    fn add_node(&mut self, arrivals: &[(Needs, usize, usize)], cells: usize) {
        let (mut fewest, mut beyond) = (usize::MAX, 0);
        for (_, from, mines) in arrivals {
            let from = &self.nodes[*from];
            fewest = fewest.min(from.fewest + mines);
            beyond = beyond.max(from.fewest + mines + from.span.len());
        }
        let (to, span) = (self.nodes.len(), self.ways.len()..self.ways.len() + beyond - fewest);
        self.ways.resize(span.end, Weight::ZERO);
        self.nodes.push(Node { fewest, span });
        for &(_, from, mines) in arrivals {
            let (edge, choices) = (Edge { from, to, mines }, choose(cells, mines));
            for (from, to) in self.links(&edge) {
                let ways = self.ways[from] * choices;
                self.ways[to] += ways;
            }
            self.edges.push(edge);
        }
    }

    /// Pairs each count at the start of an edge with the count that it feeds.
    fn links(&self, edge: &Edge) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (from, to) = (&self.nodes[edge.from], &self.nodes[edge.to]);
        from.span.clone().zip(to.span.start + from.fewest + edge.mines - to.fewest..)
    }
}

/// The ways to put so many mines in the cells of a group.
fn choose(cells: usize, mines: usize) -> f64 {
    const FACTORIALS: [f64; 9] = [1.0, 1.0, 2.0, 6.0, 24.0, 120.0, 720.0, 5040.0, 40320.0];
    FACTORIALS[cells] / (FACTORIALS[mines] * FACTORIALS[cells - mines])
}

/// The half-done clues, each with the number of its cells that are still to fill.
struct Slots([Option<(usize, usize)>; SLOTS]);

impl Slots {
    /// Moves past a group. `None` if too many clues would be half done.
    fn admit(&mut self, group: &Group, clues: &[Clue]) -> Option<Gate> {
        let mut gate = Gate { cells: group.cells.len(), begun: 0, touched: Vec::new() };
        for clue in group.clues {
            let held = self.0.iter().position(|slot| slot.is_some_and(|(held, _)| held == clue));
            let slot = held.or_else(|| self.0.iter().position(Option::is_none))?;
            let (_, room) = self.0[slot].get_or_insert_with(|| {
                gate.begun |= (clues[clue].mines as Needs) << (4 * slot);
                (clue, clues[clue].cells.len())
            });
            *room -= gate.cells;
            gate.touched.push((slot, *room));
        }
        for (slot, _) in gate.touched.iter().filter(|(_, room)| *room == 0) {
            self.0[*slot] = None;
        }
        Some(gate)
    }
}

/// What one group's clues ask of it.
struct Gate {
    cells: usize,
    /// The needs of the clues that begin here.
    begun: Needs,
    /// The slots of the group's clues, each with the cells that its clue has left afterwards.
    touched: Vec<(usize, usize)>,
}

impl Gate {
    /// Each number of mines that the group can take, after the needs that it leaves.
    fn choices(&self, needs: Needs) -> impl Iterator<Item = (Needs, usize)> {
        let needs = needs | self.begun;
        let (mut fewest, mut most, mut one_each) = (0, self.cells, 0);
        for (slot, room) in &self.touched {
            let need = (needs >> (4 * slot) & 0xf) as usize;
            fewest = fewest.max(need.saturating_sub(*room));
            most = most.min(need);
            one_each |= 1 << (4 * slot);
        }
        (fewest..=most).map(move |mines| (needs - one_each * mines as Needs, mines))
    }
}
