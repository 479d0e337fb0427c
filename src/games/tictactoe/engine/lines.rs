//! Every stretch of cells that would win, and how near each side is to filling it.

use crate::games::tictactoe::{Mark, Rules};

/// What a mark on a free cell would do for one side.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    /// The weight of the lines through the cell, with the mark in them.
    pub(super) weight: i32,
    /// How many lines it would complete.
    pub(super) wins: i16,
    /// How many lines it would leave one mark short.
    pub(super) threats: i16,
}

#[derive(Clone, Copy)]
struct Line {
    start: usize,
    step: usize,
    marks: [u8; 2],
}

impl Line {
    fn cells(self, length: usize) -> impl Iterator<Item = usize> {
        (0..length).map(move |offset| self.start + offset * self.step)
    }

    /// How many marks a side has here, if the line is open to it: the other side has none.
    fn progress(self, side: usize) -> Option<usize> {
        (self.marks[1 - side] == 0).then_some(self.marks[side] as usize)
    }
}

/// Tallies that follow each mark as it comes and goes, so that a search never rescans the lines.
pub(super) struct Lines {
    length: usize,
    lines: Vec<Line>,
    /// For each cell, the lines that it is in.
    through: Vec<Vec<usize>>,
    /// For each side, how many open lines hold 0, 1, 2… of its marks.
    open: [Vec<i32>; 2],
    /// For each side and cell. Those of taken cells mean nothing.
    prospects: [Vec<Prospect>; 2],
}

impl Lines {
    pub(super) fn empty(rules: Rules) -> Self {
        let (size, length) = (rules.size(), rules.win_length());
        let (any, early, late) = (0..size, 0..size + 1 - length, length - 1..size);
        let directions = [
            (1, &early, &any),
            (size, &any, &early),
            (size + 1, &early, &early),
            (size - 1, &late, &early),
        ];
        let mut lines = Vec::new();
        for (step, columns, rows) in directions {
            let starts = rows.clone().flat_map(|y| columns.clone().map(move |x| y * size + x));
            lines.extend(starts.map(|start| Line { start, step, marks: [0; 2] }));
        }
        let mut through = vec![Vec::new(); size * size];
        for (id, line) in lines.iter().enumerate() {
            line.cells(length).for_each(|cell| through[cell].push(id));
        }
        let mut open = vec![0; length + 1];
        open[0] = lines.len() as i32;
        let prospect = |ids: &Vec<usize>| Prospect {
            weight: ids.len() as i32 * weight(1, length),
            ..Prospect::default()
        };
        let prospects: Vec<_> = through.iter().map(prospect).collect();
        Self {
            length,
            lines,
            through,
            open: [open.clone(), open],
            prospects: [prospects.clone(), prospects],
        }
    }

    pub(super) fn add(&mut self, cell: usize, mark: Mark) {
        self.change(cell, mark, 1);
    }

    pub(super) fn remove(&mut self, cell: usize, mark: Mark) {
        self.change(cell, mark, -1);
    }

    pub(super) fn prospect(&self, cell: usize, mark: Mark) -> Prospect {
        self.prospects[mark as usize][cell]
    }

    /// How many open lines a side could complete with exactly this many more marks.
    pub(super) fn short_by(&self, missing: usize, mark: Mark) -> i32 {
        self.open[mark as usize][self.length - missing]
    }

    /// The cells of each line that a mark on this cell would leave one short.
    pub(super) fn threatened(&self, cell: usize, mark: Mark) -> impl Iterator<Item = usize> {
        self.through[cell]
            .iter()
            .map(|id| self.lines[*id])
            .filter(move |line| line.progress(mark as usize) == Some(self.length - 2))
            .flat_map(|line| line.cells(self.length))
    }

    /// The weight of all of a side's open lines.
    pub(super) fn strength(&self, mark: Mark) -> i32 {
        let open = self.open[mark as usize].iter().enumerate().skip(1);
        open.map(|(marks, count)| count * weight(marks, self.length)).sum()
    }

    /// Whether the other side has a way to spoil every line, however the marks are placed.
    ///
    /// This is the Erdős–Selfridge bound. Count each open line as ½ to the power of the marks it
    /// lacks. A defender who always takes the cell with most to lose keeps that sum from growing,
    /// so if it is below 1 on the defender's turn, no line is ever full. A move at most doubles it.
    pub(super) fn is_containable(&self, mark: Mark, to_move: Mark) -> bool {
        let open = self.open[mark as usize].iter().enumerate();
        let sum: i32 = open.map(|(marks, count)| count << marks).sum();
        sum << u8::from(mark == to_move) < 1 << self.length
    }

    fn change(&mut self, cell: usize, mark: Mark, by: i8) {
        for index in 0..self.through[cell].len() {
            let line = &mut self.lines[self.through[cell][index]];
            let before = *line;
            line.marks[mark as usize] = line.marks[mark as usize].wrapping_add_signed(by);
            let after = *line;
            self.retally(before, after, 0);
            self.retally(before, after, 1);
        }
    }

    fn retally(&mut self, before: Line, after: Line, side: usize) {
        let mut change = Prospect::default();
        match (before.progress(side), after.progress(side)) {
            (None, None) => return,
            (Some(old), None) => self.count(side, old, -1, &mut change),
            (None, Some(new)) => self.count(side, new, 1, &mut change),
            (Some(old), Some(new)) => {
                self.count(side, old, -1, &mut change);
                self.count(side, new, 1, &mut change);
            }
        }
        let prospects = self.prospects[side].as_mut_slice();
        for cell in after.cells(self.length) {
            let prospect = &mut prospects[cell];
            prospect.weight += change.weight;
            prospect.wins += change.wins;
            prospect.threats += change.threats;
        }
    }

    /// Counts one open line in or out, and adds what that means for its cells to `change`.
    fn count(&mut self, side: usize, marks: usize, sign: i16, change: &mut Prospect) {
        self.open[side][marks] += i32::from(sign);
        change.weight += i32::from(sign) * weight(marks + 1, self.length);
        change.wins += sign * i16::from(marks + 1 == self.length);
        change.threats += sign * i16::from(marks + 2 == self.length);
    }
}

/// What an open line with this many marks is worth. It soars over the last few, and the square
/// gives long lines a slope before that.
fn weight(marks: usize, length: usize) -> i32 {
    const BY_MARKS_MISSING: [i32; 5] = [20_000, 1_200, 300, 50, 6];
    let nearness = BY_MARKS_MISSING.get(length.saturating_sub(marks)).unwrap_or(&0);
    nearness + (marks * marks) as i32
}
