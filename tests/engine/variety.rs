use std::collections::HashSet;

use gridhall::Level;
use gridhall::internal::games::tictactoe::engine;

use crate::{classic, played, seeded};

#[test]
fn best_varies_its_move_where_no_two_are_alike_by_symmetry() {
    let position = played(classic(15, 5), &[112, 98, 125]);
    let reply = |seed| engine::choose(&position, Level::Best, &mut seeded(seed));
    let mut replies = HashSet::new();
    assert!((0..6).any(|seed| replies.insert(reply(seed)) && replies.len() > 1));
}

#[test]
fn the_same_generator_gives_the_same_move() {
    let position = played(classic(9, 5), &[40]);
    let reply = || engine::choose(&position, Level::Best, &mut seeded(7));
    assert_eq!(reply(), reply());
}
