//! Opponents for the engine, and games between them. The benchmark uses these too.

use gridhall::internal::games::tictactoe::{Board, Cell, Mark, Mode, Move, Position, engine};
use gridhall::{Level, Seat};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

#[derive(Clone, Copy, Debug)]
pub enum Player {
    Engine(Level),
    /// Takes a win in one, blocks a loss in one, and otherwise extends its longest run that has
    /// room to win. It breaks ties at random, and slides at random.
    Baseline,
}

impl Player {
    pub fn choose(self, position: &Position, rng: &mut StdRng) -> Option<Move> {
        match self {
            Self::Engine(level) => engine::choose(position, level, rng),
            Self::Baseline => baseline(position, rng),
        }
    }
}

/// Plays a game to its end, and gives the winner.
pub fn winner(start: &Position, players: [Player; 2], seed: u64) -> Option<Seat> {
    let (mut position, mut rng) = (start.clone(), StdRng::seed_from_u64(seed));
    while let Some(play) = players[position.mover().seat().index()].choose(&position, &mut rng) {
        position = position.after(play).expect("players make legal moves");
    }
    position.ending().expect("players move until the game is over").winner()
}

/// A player's wins and losses over games in which it starts every other one.
pub fn record(start: &Position, player: Player, rival: Player, games: u64) -> (usize, usize) {
    let results: Vec<_> = (0..games)
        .filter_map(|seed| match seed % 2 {
            0 => Some(winner(start, [player, rival], seed)? == Seat::FIRST),
            _ => Some(winner(start, [rival, player], seed)? == Seat::SECOND),
        })
        .collect();
    let wins = results.iter().filter(|won| **won).count();
    (wins, results.len() - wins)
}

fn baseline(position: &Position, rng: &mut StdRng) -> Option<Move> {
    let (board, mark) = (position.board(), position.mover());
    let length = position.rules().win_length();
    let mut moves = position.moves();
    moves.shuffle(rng);
    if position.mode() == Mode::Slide {
        return moves.pop();
    }
    moves.into_iter().max_by_key(|play| {
        let [ours, theirs] = [mark, mark.other()].map(|mark| run(board, play.cell(), mark, length));
        (ours >= length, theirs >= length, ours)
    })
}

/// The longest run that a mark on this cell would be part of, among those with room for `length`.
fn run(board: &Board, cell: Cell, mark: Mark, length: usize) -> usize {
    let reach = |(dx, dy): (isize, isize), fits: &dyn Fn(Option<Mark>) -> bool| {
        let step = |by: isize| {
            let (x, y) = (cell.x.checked_add_signed(dx * by)?, cell.y.checked_add_signed(dy * by)?);
            board.index(Cell { x, y }).map(|index| board.marks()[index])
        };
        let side = |sign: isize| {
            (1..length as isize).map_while(|by| step(sign * by)).take_while(|at| fits(*at)).count()
        };
        1 + side(1) + side(-1)
    };
    [(1, 0), (0, 1), (1, 1), (1, -1)]
        .into_iter()
        .filter(|way| reach(*way, &|held| held != Some(mark.other())) >= length)
        .map(|way| reach(way, &|held| held == Some(mark)))
        .max()
        .unwrap_or(0)
}
