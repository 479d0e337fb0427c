//! Pairing everyone with everyone, by the circle method.

use super::pairing::Pairing;

pub(super) fn pair(entrants: usize, games_per_pair: usize) -> Vec<Pairing> {
    // All but the last of an even number stand in a circle, and meet when their numbers add up to the
    // round's. Whoever that pairs with themselves meets the last, or else sits out.
    let circle = entrants.next_multiple_of(2).saturating_sub(1);
    let mut pairings = Vec::new();
    for round in 0..circle * games_per_pair {
        for low in 0..circle {
            let opposite = (round + circle - low) % circle;
            let high = if opposite == low { circle } else { opposite };
            if low < high && high < entrants {
                // Each entrant's opponents are by turns odd and even, so their seats alternate too.
                let is_swapped = (low + high + round / circle).is_multiple_of(2);
                let seats = if is_swapped { [high, low] } else { [low, high] };
                pairings.push(Pairing::new(round + 1, seats));
            }
        }
    }
    pairings
}
