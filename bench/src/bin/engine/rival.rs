//! `best` against another program at five in a row on 15×15: its score, and how much it varies.

use std::collections::HashSet;
use std::io;
use std::time::Duration;

use gridhall::Seat;
use gridhall::internal::games::tictactoe::{Move, Position, Rules};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::gomocup::Program;
use crate::{BEST, timed};

const GAMES_A_SEAT: usize = 100;
/// How many moves, by both sides, make an opening.
const OPENING: usize = 7;
const REPLAYS: usize = 2;

struct Game {
    moves: Vec<Move>,
    winner: Option<Seat>,
    /// The engine's slowest move.
    slowest: Duration,
}

pub fn play_match(path: &str) -> io::Result<()> {
    let mut rng = StdRng::seed_from_u64(0);
    let (mut losses, mut slowest) = (Vec::new(), Duration::ZERO);
    println!(
        "| The engine moves | Won | Drawn | Lost | Different openings |\n|---|--:|--:|--:|--:|"
    );
    for (label, seat) in [("first", Seat::FIRST), ("second", Seat::SECOND)] {
        let mut games = Vec::new();
        for _ in 0..GAMES_A_SEAT {
            let mut program = Program::start(path)?;
            let [x, y] = [(); 2].map(|()| rng.random_range(5..=9));
            games.push(play(seat, &mut rng, |moves| match moves {
                [] => Ok(Some(Move::Place { x, y })),
                _ => program.reply(moves).map(Some),
            })?);
        }
        let [won, drawn, lost] = [Some(seat), None, Some(seat.other())]
            .map(|result| games.iter().filter(|game| game.winner == result).count());
        let openings: HashSet<_> = games.iter().map(|game| game.moves.get(..OPENING)).collect();
        println!("| {label} | {won} | {drawn} | {lost} | {} |", openings.len());
        slowest = games.iter().map(|game| game.slowest).fold(slowest, Duration::max);
        let lost = games.into_iter().filter(|game| game.winner == Some(seat.other()));
        losses.extend(lost.map(|game| (seat, game.moves)));
    }
    println!("\nThe engine's slowest move took {:.1} ms.", slowest.as_secs_f64() * 1e3);

    let mut repeats = 0;
    for (seat, line) in losses.iter().flat_map(|loss| [loss; REPLAYS]) {
        let same =
            |moves: &[Move]| Ok(line.get(moves.len()).copied().filter(|it| !moves.contains(it)));
        repeats += usize::from(play(*seat, &mut rng, same)?.winner == Some(seat.other()));
    }
    println!("The lines that beat it won {repeats} of {} replays.", REPLAYS * losses.len());
    Ok(())
}

/// A game with the engine in this seat. It stops with no winner if the rival has no move to give.
fn play(
    seat: Seat,
    rng: &mut StdRng,
    mut rival: impl FnMut(&[Move]) -> io::Result<Option<Move>>,
) -> io::Result<Game> {
    let mut position = Position::new(Rules::GOMOKU);
    let (mut moves, mut slowest) = (Vec::new(), Duration::ZERO);
    while position.ending().is_none() {
        let play = if position.mover().seat() == seat {
            let (play, time) = timed(|| BEST.choose(&position, rng));
            slowest = slowest.max(time);
            play
        } else {
            rival(&moves)?
        };
        let Some(play) = play else { break };
        position =
            position.after(play).map_err(|_| io::Error::other(format!("{play:?} is illegal")))?;
        moves.push(play);
    }
    Ok(Game { moves, winner: position.ending().and_then(|ending| ending.winner()), slowest })
}
