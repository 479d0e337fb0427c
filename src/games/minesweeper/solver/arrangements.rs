//! Arrangements listed one by one, as sets of bits.

use super::Budget;

/// A set of the cells in doubt, one bit each. An arrangement is the set of its mines.
pub type Set = u64;

/// Every arrangement that has the wanted number of mines in each of these sets, or `None` if the
/// budget runs out.
pub fn list(clues: &[(Set, usize)], budget: &mut Budget) -> Option<Vec<Set>> {
    let mut found = Vec::new();
    // The cell that was decided last, all those decided, and the mines among them.
    let mut partial: Vec<(Set, Set, Set)> = vec![(0, 0, 0)];
    while let Some((last, decided, mines)) = partial.pop() {
        budget.spend(clues.len())?;
        let can_hold = |(cells, wanted): &(Set, usize)| {
            (size(cells & mines)..=size(cells & (mines | !decided))).contains(wanted)
        };
        if !clues.iter().filter(|(cells, _)| cells & last != 0).all(can_hold) {
            continue;
        }
        match clues.iter().map(|(cells, _)| cells & !decided).find(|open| *open != 0) {
            None => found.push(mines),
            Some(open) => {
                let cell = 1 << open.trailing_zeros();
                partial.extend([mines | cell, mines].map(|mines| (cell, decided | cell, mines)));
            }
        }
    }
    Some(found)
}

/// The cells that are a mine in any of these arrangements, and those that are in only some.
pub fn spread(arrangements: &[Set]) -> (Set, Set) {
    let ever = arrangements.iter().fold(0, |cells, mines| cells | mines);
    let always = arrangements.iter().fold(ever, |cells, mines| cells & mines);
    (ever, ever & !always)
}

/// Stands for a list in a table. A collision could cost the best guess, but never a certainty.
pub fn fingerprint(arrangements: &[Set]) -> u64 {
    arrangements.iter().fold(0, |hash, mines| {
        let mixed = u128::from(hash ^ mines ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
        (mixed >> 64) as u64 ^ mixed as u64
    })
}

pub fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

pub const fn size(set: Set) -> usize {
    set.count_ones() as usize
}

pub const fn has(set: Set, cell: usize) -> bool {
    set >> cell & 1 == 1
}
