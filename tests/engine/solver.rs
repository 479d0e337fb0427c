//! A plain alpha-beta with a table, for classic boards up to 11×11 with few cells free. It shares
//! nothing with the engine.

use std::collections::HashMap;

use gridhall::internal::games::tictactoe::{Mark, Move, Position, Rules};

pub struct Solver {
    cells: u32,
    lines: Vec<u128>,
    /// The least and the most that a position can be worth.
    known: HashMap<(u128, u128), (i32, i32)>,
}

impl Solver {
    pub fn new(rules: Rules) -> Self {
        let (size, length) = (rules.size() as i32, rules.win_length() as i32);
        let line = |start: i32, (dx, dy): (i32, i32)| {
            let cells = (0..length).map(|n| (start % size + n * dx, start / size + n * dy));
            cells
                .map(|(x, y)| ((0..size).contains(&x) && y < size).then(|| 1 << (y * size + x)))
                .sum::<Option<u128>>()
        };
        let lines = (0..size * size)
            .flat_map(|start| [(1, 0), (0, 1), (1, 1), (-1, 1)].map(|way| line(start, way)));
        Self {
            cells: (size * size) as u32,
            lines: lines.flatten().collect(),
            known: HashMap::new(),
        }
    }

    /// For the side to move: 0 is a draw, and a win is 1 more than the cells that it leaves free.
    pub fn value(&mut self, position: &Position) -> i32 {
        let [ours, theirs] = [position.mover(), position.mover().other()].map(|side| {
            let marks = position.board().marks().iter().enumerate();
            marks.map(|(cell, mark)| u128::from(*mark == Some(side)) << cell).sum()
        });
        self.search(ours, theirs, -99, 99)
    }

    pub fn value_of(&mut self, position: &Position, play: Move) -> i32 {
        -self.value(&position.after(play).unwrap())
    }

    fn search(&mut self, ours: u128, theirs: u128, alpha: i32, beta: i32) -> i32 {
        let free = (self.cells - (ours | theirs).count_ones()) as i32;
        if self.lines.iter().any(|line| line & theirs == *line) {
            return -free - 1;
        }
        if self.lines.iter().all(|line| line & ours != 0 && line & theirs != 0) {
            return 0;
        }
        if self.lines.iter().any(|line| line & theirs == 0 && (line & !ours).count_ones() == 1) {
            return free;
        }
        let (mut least, mut most) = self.known.get(&(ours, theirs)).copied().unwrap_or((-99, 99));
        if least >= beta || least == most {
            return least;
        }
        if most <= alpha {
            return most;
        }
        let mut best = -99;
        for cell in (0..self.cells).map(|cell| 1 << cell) {
            if (ours | theirs) & cell == 0 && best < beta {
                best = best.max(-self.search(theirs, ours | cell, -beta, -alpha.max(best)));
            }
        }
        if best > alpha {
            least = best;
        }
        if best < beta {
            most = best;
        }
        self.known.insert((ours, theirs), (least, most));
        best
    }
}

/// The free cells on which a mark would complete a line.
pub fn winning_cells(position: &Position, mark: Mark) -> Vec<Move> {
    let (board, length) = (position.board(), position.rules().win_length());
    let run = |play: Move, dx: isize, dy: isize| {
        let step = |by: isize| {
            let mut cell = play.cell();
            (cell.x, cell.y) =
                (cell.x.checked_add_signed(dx * by)?, cell.y.checked_add_signed(dy * by)?);
            board.at(cell)
        };
        (1..).take_while(|by| step(*by) == Some(mark)).count()
    };
    let wins = |play: &Move| {
        let ways = [(1, 0), (0, 1), (1, 1), (1, -1)];
        ways.iter().any(|(dx, dy)| 1 + run(*play, *dx, *dy) + run(*play, -dx, -dy) >= length)
    };
    board.free_cells().map(|cell| position.move_at(cell)).filter(wins).collect()
}
