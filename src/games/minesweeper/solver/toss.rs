//! Tosses: places where two arrangements could differ with no number ever to tell them apart.
//!
//! Two cells side by side can swap their mine unseen if every cell that touches only one of them is
//! a mine. So can the two diagonals of a square, if the four cells off its corners are mines.

use super::Budget;
use super::position::Position;
use crate::games::minesweeper::grid::Cells;

/// A toss is weighed only if it lacks at most so many walls, and may have at least this chance.
const MOST_WALLS: usize = 2;
const LEAST_CHANCE: f64 = 0.01;

/// If the walls are mines, and one side is all mines and the other all safe, it takes a guess to
/// find out which.
#[derive(Clone, Copy)]
pub struct Toss {
    pub sides: [Cells; 2],
    /// Those that are still in doubt.
    pub walls: Cells,
}

type Steps = &'static [(isize, isize)];

/// The two sides and the walls, as steps from the top left cell.
const SHAPES: [(Steps, Steps, Steps); 3] = [
    (&[(0, 0)], &[(1, 0)], &[(-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)]),
    (&[(0, 0)], &[(0, 1)], &[(-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)]),
    (&[(0, 0), (1, 1)], &[(1, 0), (0, 1)], &[(-1, -1), (2, -1), (-1, 2), (2, 2)]),
];

/// The tosses that lack at most so many walls.
pub fn tosses(position: &Position, most_walls: usize) -> Vec<Toss> {
    let (grid, mut found) = (position.grid, Vec::new());
    for cell in position.doubts() {
        let (x, y) = grid.point(cell);
        let step = |(dx, dy): &(isize, isize)| {
            grid.cell_at(x.checked_add_signed(*dx)?, y.checked_add_signed(*dy)?)
        };
        let side = |steps: Steps| -> Option<Cells> {
            steps.iter().map(|to| step(to).filter(|cell| position.is_in_doubt(*cell))).collect()
        };
        for (first, second, walls) in SHAPES {
            let walls = walls.iter().filter_map(step).filter(|wall| position.chances[*wall] < 1.0);
            if walls.clone().all(|wall| position.chances[wall] > 0.0)
                && walls.clone().count() <= most_walls
                && let (Some(first), Some(second)) = (side(first), side(second))
            {
                found.push(Toss { sides: [first, second], walls: walls.collect() });
            }
        }
    }
    found
}

/// What the tosses mean for the next guess.
pub struct Outlook {
    /// A cell of a toss that nothing can settle. Waiting cannot help, and its number might.
    pub unavoidable: Option<usize>,
    /// By cell, how many times likelier the tosses are to be survived once it has proved safe.
    /// That is above 1 for a side, whose risk had to be taken anyway, and for a wall.
    pub relief: Vec<f64>,
}

impl Outlook {
    /// Weighs as many tosses as the budget allows.
    pub fn new(position: &Position, budget: &mut Budget) -> Self {
        let chances = &position.chances;
        let mut outlook = Self { unavoidable: None, relief: vec![1.0; chances.len()] };
        for Toss { sides: [first, second], walls } in tosses(position, MOST_WALLS) {
            let walled: f64 = walls.iter().map(|wall| chances[*wall]).product();
            if walled * chances[first[0]].min(chances[second[0]]) < LEAST_CHANCE {
                continue;
            }
            // The toss comes about in two equally likely ways, and whoever meets it loses one.
            let mines = first.into_iter().chain(walls).collect();
            let Some(lost) = position.supposing(mines, second, budget) else { break };
            let loss = lost.arrangements / position.arrangements;
            let is_whole = |chance: f64| (loss - chance).abs() < 1e-9;
            let is_walled_pair = first.len() == 1 && walls.is_empty();
            if is_whole(0.5) || is_walled_pair && is_whole(chances[first[0]]) {
                outlook.unavoidable.get_or_insert(first[0]);
            }
            for cell in position.doubts() {
                let is_side = first.contains(&cell) || second.contains(&cell);
                let if_safe = loss * (1.0 - lost.chances[cell]) / (1.0 - chances[cell]);
                let left = if is_side { 0.0 } else { if_safe.min(0.5) };
                outlook.relief[cell] *= (1.0 - left) / (1.0 - loss);
            }
        }
        outlook
    }
}
