use std::collections::HashMap;
use std::sync::LazyLock;

use gridhall::internal::games::tictactoe::engine::{self, HintReason};
use gridhall::internal::games::tictactoe::{Mode, Move, Position};
use gridhall::{Level, Seat};

use crate::players::{Player, winner};
use crate::{played, scrambled, seeded, slide};

const WIN: i32 = 1_000;

/// Every position of the unlimited 3×3 game, and its value to the side to move: `WIN` less the
/// plies to a win, the negative of that for a loss, and 0 for endless play.
static VALUES: LazyLock<HashMap<Position, i32>> = LazyLock::new(|| {
    let mut positions = vec![Position::new(slide(3).rules())];
    let mut numbers = HashMap::from([(positions[0].clone(), 0)]);
    let mut successors: Vec<Vec<usize>> = Vec::new();
    while let Some(position) = positions.get(successors.len()).cloned() {
        let number = |play| {
            *numbers.entry(position.after(play).unwrap()).or_insert_with_key(|next| {
                positions.push(next.clone());
                positions.len() - 1
            })
        };
        successors.push(position.moves().into_iter().map(number).collect());
    }
    let mut values = vec![0; positions.len()];
    loop {
        let best = |next: &Vec<usize>| next.iter().map(|at| a_ply_earlier(values[*at])).max();
        let better: Vec<_> = successors.iter().map(|next| best(next).unwrap_or(-WIN)).collect();
        if better == values {
            return positions.into_iter().zip(values).collect();
        }
        values = better;
    }
});

fn a_ply_earlier(value: i32) -> i32 {
    value.signum() - value
}

fn value_of(position: &Position, play: Move) -> i32 {
    a_ply_earlier(VALUES[&position.after(play).unwrap()])
}

fn unfinished() -> impl Iterator<Item = (&'static Position, i32)> {
    VALUES.iter().map(|(position, value)| (position, *value)).filter(|(_, value)| *value != -WIN)
}

#[test]
fn on_3x3_it_plays_the_fastest_win_or_slowest_loss_in_every_position() {
    assert_eq!(VALUES.len(), 5_716);
    for (position, value) in unfinished() {
        let mut moves = position.moves().into_iter();
        let first_best = moves.find(|play| value_of(position, *play) == value);
        assert_eq!(engine::best_move(position), first_best, "{position:?}");
    }
}

#[test]
fn on_3x3_it_knows_which_results_the_slide_limit_turns_into_draws() {
    let mut saved = 0;
    for (position, value) in unfinished().filter(|(position, _)| position.mode() == Mode::Slide) {
        let plies = (WIN - value.abs()) as u32;
        for limit in [plies - 1, plies].into_iter().filter(|limit| *limit > 0) {
            let within_limit =
                |value: i32| if WIN - value.abs() > limit as i32 { 0 } else { value };
            let hint = engine::hint(&position.clone().with_slide_limit(limit)).unwrap();
            let expected = match within_limit(value) {
                0 => HintReason::HoldsDraw,
                ..0 => HintReason::DelaysLoss,
                _ if plies == 1 => HintReason::WinsNow,
                _ => HintReason::ForcedWin,
            };
            assert_eq!(hint.reason, expected, "{position:?} with {limit} left");
            assert_eq!(within_limit(value_of(position, hint.play)), within_limit(value));
            saved += usize::from(value < 0 && within_limit(value) == 0);
        }
    }
    assert!(saved > 0);
}

#[test]
fn against_itself_the_centre_wins_and_any_other_opening_loses() {
    let best = [Player::Engine(Level::Best); 2];
    for opening in 0..9 {
        let expected = if opening == 4 { Seat::FIRST } else { Seat::SECOND };
        assert_eq!(winner(&played(slide(3), &[opening]), best, 0), Some(expected));
    }
    let opening = engine::choose(&slide(3), Level::Best, &mut seeded(0));
    assert_eq!(opening, Some(Move::Place { x: 1, y: 1 }));
}

#[test]
fn on_larger_boards_it_takes_a_win_and_avoids_a_loss_as_sliding_starts() {
    let wins = |position: &Position, play: Move| {
        position.after(play).unwrap().ending().is_some_and(|end| end.winner().is_some())
    };
    let is_safe = |position: &Position, play: Move| {
        let next = position.after(play).unwrap();
        next.moves().into_iter().all(|reply| !wins(&next, reply))
    };
    let (mut rng, mut won, mut saved) = (seeded(9), 0, 0);
    for size in (4..=9).cycle().take(90) {
        let mut position = scrambled(slide(size).with_slide_limit(4), size * size - 4, &mut rng);
        while position.ending().is_none() && position.board().count(None) <= 4 {
            let (moves, play) = (position.moves(), engine::best_move(&position).unwrap());
            let safe = moves.iter().filter(|play| is_safe(&position, **play)).count();
            if moves.iter().any(|play| wins(&position, *play)) {
                assert!(wins(&position, play), "{position:?}");
                won += 1;
            } else if 0 < safe && safe < moves.len() {
                assert!(is_safe(&position, play), "{position:?}");
                saved += 1;
            }
            position.make(play);
        }
    }
    assert!(won >= 10 && saved >= 10, "only {won} wins and {saved} saves came up");
}
