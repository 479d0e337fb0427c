//! What the search with a budget calls proven, checked against the plain solver.

use gridhall::internal::games::tictactoe::Position;
use gridhall::internal::games::tictactoe::engine::{self, HintReason};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::solver::{Solver, winning_cells};
use crate::{classic, scrambled, seeded};

/// Fills the board at random until this many cells are free, with no line left one mark short.
fn crowded(mut position: Position, free: usize, rng: &mut StdRng) -> Option<Position> {
    while position.board().count(None) > free {
        let mut moves: Vec<_> = position.board().free_cells().collect();
        moves.shuffle(rng);
        let mut sequels = moves.into_iter().map(|cell| {
            let mut next = position.clone();
            next.make(position.move_at(cell));
            next
        });
        position = sequels.find(|next| winning_cells(next, position.mover()).is_empty())?;
    }
    Some(position)
}

fn assert_claims_hold(positions: impl Iterator<Item = Position>) {
    let mut reasons = Vec::new();
    for position in positions {
        let (hint, mut solver) = (engine::hint(&position).unwrap(), Solver::new(position.rules()));
        let value = solver.value(&position);
        let claim = match hint.reason {
            HintReason::WinsNow | HintReason::ForcedWin => 1,
            HintReason::HoldsDraw => 0,
            HintReason::DelaysLoss => -1,
            HintReason::Blocks => value.signum(),
            HintReason::BestFound => continue,
        };
        let (kept, rows) = (solver.value_of(&position, hint.play), position.board().rows());
        assert_eq!((claim, kept.signum()), (value.signum(), value.signum()), "{rows:?}");
        if hint.reason == HintReason::ForcedWin {
            let plies = position.board().count(None) + 1 - kept as usize;
            let promised = hint.explanation.split(' ').find_map(|word| word.parse::<usize>().ok());
            assert!(plies.div_ceil(2) <= promised.unwrap(), "{hint:?} in {rows:?}");
        }
        reasons.push(hint.reason);
    }
    for reason in [HintReason::ForcedWin, HintReason::HoldsDraw, HintReason::DelaysLoss] {
        assert!(reasons.contains(&reason), "{reason:?} never came up");
    }
}

#[test]
fn what_is_called_proven_after_random_moves_on_5x5_is_true() {
    let mut rng = seeded(3);
    let positions = (0..150).map(|round| scrambled(classic(5, 4), 13 + round % 4, &mut rng));
    assert_claims_hold(positions.filter(|position| position.board().count(None) <= 12));
}

#[test]
fn what_is_called_proven_on_crowded_boards_of_any_line_length_is_true() {
    let mut rng = seeded(5);
    let boards = [(6, 4), (6, 4), (7, 4), (7, 5), (9, 5), (8, 6)].into_iter().cycle().take(120);
    assert_claims_hold(
        boards.filter_map(|(size, length)| crowded(classic(size, length), 12, &mut rng)),
    );
}
