//! Cutting the frontier into regions that share no clue, and so can be counted apart.

use std::collections::VecDeque;

use super::puzzle::Clue;
use crate::games::minesweeper::grid::Cells;

/// How many half-done clues are weighed when choosing the next to finish.
const SHORTLIST: usize = 32;

/// Cells that the same clues name, so that only how many of them are mines matters.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub cells: Cells,
    /// Indexes of clues.
    pub clues: Cells,
}

/// The regions, smallest first. Each lists its groups in an order that leaves few clues half done
/// at any point, since counting costs exponentially more with each of those.
pub fn regions(clues: &[Clue]) -> Vec<Vec<Group>> {
    let groups = groups(clues);
    let mut members = vec![Cells::default(); clues.len()];
    for (index, group) in groups.iter().enumerate() {
        group.clues.into_iter().for_each(|clue| members[clue].push(index));
    }
    let mut is_reached = vec![false; clues.len()];
    let mut regions = Vec::new();
    for clue in 0..clues.len() {
        if !is_reached[clue] && !members[clue].is_empty() {
            let end = far_end(clue, &groups, &members, &mut is_reached);
            regions.push(walk(end, &groups, &mut members));
        }
    }
    regions.sort_by_key(Vec::len);
    regions
}

fn groups(clues: &[Clue]) -> Vec<Group> {
    let named = clues.iter().enumerate();
    let mut mentions: Vec<(usize, usize)> = named
        .flat_map(|(index, clue)| clue.cells.into_iter().map(move |cell| (cell, index)))
        .collect();
    mentions.sort_unstable();
    let mut cells: Vec<(usize, Cells)> = mentions
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| (same[0].0, same.iter().map(|(_, clue)| *clue).collect()))
        .collect();
    cells.sort_by_key(|(_, clues)| *clues);
    cells
        .chunk_by(|a, b| a.1 == b.1)
        .map(|same| Group { cells: same.iter().map(|(cell, _)| *cell).collect(), clues: same[0].1 })
        .collect()
}

/// The clue furthest from `start`. A walk from there has one front, where one from the middle
/// would have two.
fn far_end(start: usize, groups: &[Group], members: &[Cells], is_reached: &mut [bool]) -> usize {
    is_reached[start] = true;
    let (mut queue, mut last) = (VecDeque::from([start]), start);
    while let Some(clue) = queue.pop_front() {
        last = clue;
        for next in members[clue].iter().flat_map(|group| groups[*group].clues) {
            if !std::mem::replace(&mut is_reached[next], true) {
                queue.push_back(next);
            }
        }
    }
    last
}

/// Takes a region's groups out of `members`, always finishing the clue that is nearest to done.
fn walk(start: usize, groups: &[Group], members: &mut [Cells]) -> Vec<Group> {
    let (mut begun, mut order) = (vec![start], Vec::new());
    loop {
        let shortlist = (0..begun.len()).rev().take(SHORTLIST);
        let Some(nearest) = shortlist.min_by_key(|place| members[begun[*place]].len()) else {
            return order;
        };
        for group in members[begun.remove(nearest)] {
            order.push(groups[group]);
            for clue in groups[group].clues {
                members[clue] = members[clue].filter(|other| other != group);
                begun.push(clue);
            }
        }
    }
}
