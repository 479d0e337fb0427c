//! Which moves the search looks at first. A weight only steers it, so results can overrule one.
//!
//! On a large board the budget allows a few playouts for each move, and then the weights decide.

use super::searchable::Searchable;
use super::simulator::{Effect, Simulator};
use crate::rules::Seat;

/// The factor for a move that lets the next seat win at once.
const ALLOWS_WIN: f32 = 0.0001;
/// The factor for a move that gives the next seat one extra turn. More turns lower it further.
const ALLOWS_EXTRA_TURN: f32 = 0.04;
const MAX_EXTRA_TURNS: u8 = 12;

pub(super) const fn weight(effect: Effect) -> f32 {
    match effect {
        Effect::Wins => 1000.0,
        Effect::ExtraTurn => 50.0,
        Effect::Plain => 1.0,
    }
}

/// Weighs the engine's own moves, by what they do and by what they allow in reply.
pub(super) fn at_root<G: Searchable>(
    simulator: &mut Simulator,
    game: &G,
    seat: Seat,
    candidates: Vec<(G::Move, Effect)>,
) -> Vec<(G::Move, f32)> {
    let reserve = simulator.work_left() / 2;
    let factors: Option<Vec<f32>> = (candidates.iter())
        .map(|(play, _)| {
            (simulator.work_left() > reserve).then(|| reply_factor(simulator, game, seat, play))
        })
        .collect();
    // Marking down only the moves that there was time for would favour the rest.
    let factors = factors.unwrap_or_else(|| vec![1.0; candidates.len()]);
    let weighed = candidates.into_iter().zip(factors);
    weighed.map(|((play, effect), factor)| (play, weight(effect) * factor)).collect()
}

fn reply_factor<G: Searchable>(
    simulator: &mut Simulator,
    game: &G,
    seat: Seat,
    play: &G::Move,
) -> f32 {
    let (mut game, mut extra_turns) = (game.clone(), 0);
    simulator.make(&mut game, seat, play);
    while extra_turns < MAX_EXTRA_TURNS
        && let Some((rival, moves)) = simulator.turn(&game, seat).filter(|(next, _)| *next != seat)
        && let Some((index, effect)) = simulator.find_gain(&game, rival, &moves)
    {
        if effect == Effect::Wins {
            return ALLOWS_WIN;
        }
        simulator.make(&mut game, rival, &moves[index]);
        extra_turns += 1;
    }
    if extra_turns == 0 || !simulator.takes_extra_turns() {
        return 1.0;
    }
    ALLOWS_EXTRA_TURN / f32::from(extra_turns).powi(2)
}
