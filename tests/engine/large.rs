use gridhall::Level;
use gridhall::internal::games::tictactoe::engine::{self, HintReason};
use gridhall::internal::games::tictactoe::{Mark, Move, Position};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::players::{Player, record};
use crate::solver::winning_cells;
use crate::{classic, played, seeded, with_marks};

/// A cluttered board of any size and win length, with x to move, on which each of these sides is
/// one mark short of a line. `None` if a line came about by chance.
fn with_threats(sides: &[Mark], rng: &mut StdRng) -> Option<Position> {
    let size = rng.random_range(5..=19);
    let length = rng.random_range(3..=size);
    let clutter = rng.random_range(0.0..0.07) * length.min(9) as f64;
    let mut marks: Vec<_> = (0..size * size)
        .map(|_| [Mark::X, Mark::O].choose(rng).copied().filter(|_| rng.random_bool(clutter)))
        .collect();
    for side in sides {
        let (along, across) = (rng.random_range(0..=size - length), rng.random_range(0..size));
        let other = rng.random_range(0..=size - length);
        let ways = [
            (across * size + along, 1),
            (along * size + across, size),
            (along * size + other, size + 1),
            (along * size + other + length - 1, size - 1),
        ];
        let (start, step) = *ways.choose(rng)?;
        let mut cells: Vec<_> = (0..length).map(|offset| start + offset * step).collect();
        cells.shuffle(rng);
        cells.iter().for_each(|cell| marks[*cell] = Some(*side));
        marks[cells[0]] = None;
    }
    let position = with_marks(classic(size, length).rules(), marks, Mark::X);
    position.ending().is_none().then_some(position)
}

fn answers(position: &Position, rng: &mut StdRng) -> [Move; 3] {
    let hinted = engine::hint(position).map(|hint| hint.play);
    [engine::best_move(position), engine::choose(position, Level::Best, rng), hinted]
        .map(Option::unwrap)
}

#[test]
fn every_level_takes_a_win_in_one_even_under_threat() {
    let (mut rng, mut checked) = (seeded(1), 0);
    while checked < 150 {
        let Some(position) = with_threats(&[Mark::O, Mark::X], &mut rng) else { continue };
        let wins = winning_cells(&position, Mark::X);
        let casual = [Level::Easy, Level::Medium]
            .map(|level| engine::choose(&position, level, &mut rng).unwrap());
        for play in answers(&position, &mut rng).iter().chain(&casual) {
            assert!(wins.contains(play), "{play:?} in {:#?}", position.board().rows());
        }
        checked += 1;
    }
}

#[test]
fn best_blocks_a_loss_in_one() {
    let (mut rng, mut checked) = (seeded(2), 0);
    while checked < 150 {
        let position = with_threats(&[Mark::O], &mut rng);
        let Some(position) = position.filter(|it| winning_cells(it, Mark::X).is_empty()) else {
            continue;
        };
        let blocks = winning_cells(&position, Mark::O);
        for play in answers(&position, &mut rng) {
            assert!(blocks.contains(&play), "{play:?} in {:#?}", position.board().rows());
        }
        checked += 1;
    }
}

#[test]
fn best_closes_an_open_three() {
    let position = played(classic(15, 5), &[111, 0, 112, 14, 113]);
    let ends = [5, 9].map(|x| Move::Place { x, y: 7 });
    assert!(ends.contains(&engine::best_move(&position).unwrap()));
}

#[test]
fn best_finds_a_win_by_two_open_threes_and_carries_it_out() {
    let mut position = played(classic(15, 5), &[110, 0, 111, 14, 82, 210, 97, 224]);
    let hint = engine::hint(&position).unwrap();
    assert_eq!((hint.reason, hint.exact), (HintReason::ForcedWin, true));
    for _ in 0..5 {
        position.make(engine::best_move(&position).unwrap());
    }
    assert!(position.winning_line().is_some(), "{:#?}", position.board().rows());
}

/// The benchmark plays a hundred games in each seat.
#[test]
fn best_beats_the_baseline_at_five_in_a_row_in_both_seats() {
    assert_eq!(record(&classic(15, 5), Player::Engine(Level::Best), Player::Baseline, 2), (2, 0));
}
