//! The rules and engines of four in a row, dots and boxes, and sea battle: `games TASK`.
//!
//! The tasks `random` and `answer` serve `bench/games.py`, which compares them with OpenSpiel.

#[path = "../../../tests/games/players.rs"]
mod players;
#[path = "../../../tests/games/solver.rs"]
mod solver;

use std::process::ExitCode;
use std::time::Duration;

use gridhall::internal::games::dots::{self, Dots};
use gridhall::internal::games::fourinarow::{self, Position, engine};
use gridhall::internal::games::seabattle::{Cells, LENGTHS, SeaBattle, Ship};
use gridhall::{Game, Level, NoOptions, Seat, Viewer};
use players::{
    after, count_sequences, engine_move, legal_moves, make, mover, quiet_position, random_move,
    record, seeded, shots_to_sink, start,
};
use rand::rngs::SmallRng;
use rustix::time::{ClockId, clock_gettime};
use serde_json::json;

const GAMES: u64 = 100;
const MOVE_LIMIT: Duration = Duration::from_millis(100);

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let numbers: Vec<usize> = arguments.iter().filter_map(|word| word.parse().ok()).collect();
    let is_met = match (arguments.first().map(String::as_str), &numbers[..]) {
        (Some("counts"), []) => count_exhaustively(),
        (Some("exact"), []) => measure_exactness(),
        (Some("verify"), []) => verify_moves(),
        (Some("boxes"), []) => count_gifts(),
        (Some("levels"), []) => compare_levels(),
        (Some("shots"), []) => count_shots(),
        (Some("time"), []) => time_moves(),
        (Some("random"), &[games]) => print_random_games(&Position::default(), games),
        (Some("random"), &[games, width, height]) => {
            print_random_games(&dots(width, height, 2), games)
        }
        (Some("answer"), &[seed, ref columns @ ..]) => print_answer(seed as u64, columns),
        _ => {
            eprintln!("usage: games counts|exact|verify|boxes|levels|shots|time");
            eprintln!("       games random GAMES [WIDTH HEIGHT] | answer SEED [COLUMN...]");
            return ExitCode::from(2);
        }
    };
    if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn dots(width: usize, height: usize, players: usize) -> Dots {
    start(&dots::Options { width, height }, players)
}

fn count_exhaustively() -> bool {
    fn fleets(placements: &[Vec<Cells>], taken: Cells) -> u64 {
        let [ways, rest @ ..] = placements else { return 1 };
        let free = ways.iter().filter(|cells| !cells.overlaps(taken));
        if rest.is_empty() {
            free.count() as u64
        } else {
            free.map(|cells| fleets(rest, taken | *cells)).sum()
        }
    }
    let sequences = count_sequences(&Position::default(), 8);
    println!("Four in a row has {sequences} sequences of 8 moves.");
    let placements = LENGTHS.map(|length| Ship::placements(length).map(|way| way.1).collect());
    let fleets = fleets(&placements, Cells::NONE);
    println!("Sea battle has {fleets} fleets, if the two ships of 3 are told apart.");
    (sequences, fleets) == (5_673_234, 30_093_975_536)
}

/// How often `best` proves its move in four in a row, and how long it takes.
fn measure_exactness() -> bool {
    println!("| Discs | From | Positions | Proved | Median (ms) | Slowest (ms) |");
    println!("|--:|---|--:|--:|--:|--:|");
    let (mut rng, mut is_met) = (seeded(0), true);
    let random =
        [(8, 500), (10, 500), (12, 2000), (14, 50_000), (15, 10_000), (16, 10_000), (20, 10_000)];
    let random = random.map(|(discs, count)| (discs, count, "random play"));
    for (discs, count, source) in random.into_iter().chain([(14, 10_000, "engine play")]) {
        let make_position = if source == "random play" { quiet_position } else { played_position };
        let (mut times, mut proved) = (Vec::new(), 0);
        for _ in 0..count {
            let position = make_position(discs, &mut rng);
            let (choice, time) = timed(|| engine::best(position, &mut rng));
            proved += usize::from(choice.is_some_and(|choice| choice.is_exact));
            times.push(time);
        }
        is_met &= print_times(&format!("{discs} | {source} | {count} | {proved}"), times);
        is_met &= discs < 14 || proved == count;
    }
    is_met
}

/// `medium` against itself, after four random moves.
fn played_position(discs: u32, rng: &mut SmallRng) -> Position {
    let mut game = quiet_position(4, rng);
    while game.discs() < discs {
        game = after(&game, &engine_move(&game, 2, Level::Medium, rng));
        if game.outcome().is_some() {
            game = quiet_position(4, rng);
        }
    }
    game
}

/// Holds the moves that `best` calls exact to a solver that shares nothing with it but the rules.
fn verify_moves() -> bool {
    let (mut rng, mut is_met) = (seeded(0), true);
    for (discs, count) in [(14, 100), (17, 300), (20, 2000), (23, 5000), (26, 20_000)] {
        let is_right = |_: &usize| {
            let position = quiet_position(discs, &mut rng);
            let choice = engine::best(position, &mut rng);
            choice.is_some_and(|choice| solver::is_optimal(position, choice.play))
        };
        let right = (0..count).filter(is_right).count();
        println!("With {discs} discs, {right} of {count} moves are optimal.");
        is_met &= right == count;
    }
    is_met
}

/// Whether `best` opens sensibly in dots and boxes, over the first 14 lines of random safe play.
fn count_gifts() -> bool {
    let boxes = |game: &Dots| game.view(Viewer::playing(Seat::FIRST)).scores.iter().sum::<u8>();
    let offers = |game: &Dots| legal_moves(game).iter().any(|play| boxes(&after(game, play)) > 0);
    let (mut rng, mut positions, mut gifts, mut offered, mut taken) = (seeded(0), 0, 0, 0, 0);
    for _ in 0..40 {
        let mut game = dots(4, 4, 2);
        while legal_moves(&game).len() > 40 - 14 {
            let next = after(&game, &random_move(&game, &mut rng));
            let answered = after(&next, &engine_move(&next, 2, Level::Best, &mut rng));
            if offers(&next) {
                (offered, taken) = (offered + 1, taken + usize::from(boxes(&answered) > 0));
            } else {
                (positions, gifts) = (positions + 1, gifts + usize::from(offers(&answered)));
                game = next;
            }
        }
    }
    println!("It gives a box away in {gifts} of {positions} positions.");
    println!("It takes the box in {taken} of {offered} positions that offer one.");
    true
}

/// Wins and losses of each level against the one below it.
fn compare_levels() -> bool {
    fn row(name: &str, start: &impl Game, games: u64) -> bool {
        let [(a, b), (c, d)] = [(Level::Medium, Level::Easy), (Level::Best, Level::Medium)]
            .map(|(level, rival)| record(start, level, rival, games));
        println!("| {name} | {games} | {a}–{b} | {c}–{d} |");
        a > b && c > d
    }
    println!(
        "| Game | Games | `medium` against `easy` | `best` against `medium` |\n|---|--:|--:|--:|"
    );
    row("Four in a row", &Position::default(), GAMES)
        & row("Dots and boxes, 4×4", &dots(4, 4, 2), GAMES)
        & row("Dots and boxes, 10×10", &dots(10, 10, 2), 20)
        & row("Sea battle", &start::<SeaBattle>(&NoOptions {}, 2), 1000)
}

fn count_shots() -> bool {
    const FLEETS: u32 = 10_000;
    println!("| Level | Mean shots | Most |\n|---|--:|--:|");
    let levels = [("easy", Level::Easy), ("medium", Level::Medium), ("best", Level::Best)];
    let [.., best] = levels.map(|(name, level)| {
        let mut rng = seeded(0);
        let shots: Vec<_> = (0..FLEETS).map(|_| shots_to_sink(level, &mut rng)).collect();
        let mean = f64::from(shots.iter().sum::<u32>()) / f64::from(FLEETS);
        println!("| `{name}` | {mean:.1} | {} |", shots.iter().max().unwrap_or(&0));
        mean
    });
    best < 50.0
}

/// The time that `best` takes over the moves of games against itself.
fn time_moves() -> bool {
    fn row<G: Game>(name: &str, start: &G, players: usize) -> bool {
        let (mut times, mut rng) = (Vec::new(), seeded(0));
        while times.len() < 400 {
            let mut game = start.clone();
            while game.outcome().is_none() {
                let (play, time) = timed(|| engine_move(&game, players, Level::Best, &mut rng));
                times.push(time);
                make(&mut game, &play, &mut rng);
            }
        }
        print_times(name, times)
    }
    println!("| Game | Median (ms) | Slowest (ms) |\n|---|--:|--:|");
    row("Four in a row", &Position::default(), 2)
        & row("Dots and boxes, 2×2", &dots(2, 2, 2), 2)
        & row("Dots and boxes, 4×4", &dots(4, 4, 2), 2)
        & row("Dots and boxes, 10×10", &dots(10, 10, 2), 2)
        & row("Dots and boxes, 10×10, four players", &dots(10, 10, 4), 4)
        & row("Sea battle", &start::<SeaBattle>(&NoOptions {}, 2), 2)
}

/// CPU time, so that other work on the machine does not count as a slow move.
fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let now = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).expect("it is positive");
    let began = now();
    (work(), now() - began)
}

fn print_times(label: &str, mut times: Vec<Duration>) -> bool {
    times.sort();
    let [median, slowest] = [times.len() / 2, times.len() - 1].map(|rank| times[rank]);
    let [median_ms, slowest_ms] = [median, slowest].map(|time| time.as_secs_f64() * 1e3);
    println!("| {label} | {median_ms:.2} | {slowest_ms:.2} |");
    slowest <= MOVE_LIMIT
}

/// One line of JSON for each game: every turn, and the end.
fn print_random_games<G: Game>(start: &G, games: usize) -> bool {
    let mut rng = seeded(0);
    for _ in 0..games {
        let (mut game, mut turns) = (start.clone(), Vec::new());
        while game.outcome().is_none() {
            let play = random_move(&game, &mut rng);
            turns.push(json!({"seat": mover(&game), "legal": legal_moves(&game), "move": play}));
            make(&mut game, &play, &mut rng);
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        let state = game.view(Viewer::playing(Seat::FIRST));
        println!("{}", json!({"turns": turns, "winner": winner, "state": state}));
    }
    true
}

/// The column that `best` plays in four in a row, after these.
fn print_answer(seed: u64, columns: &[usize]) -> bool {
    let drop = |game, &x| after(&game, &fourinarow::Move::Drop { x });
    let game = columns.iter().fold(Position::default(), drop);
    let fourinarow::Move::Drop { x } = engine_move(&game, 2, Level::Best, &mut seeded(seed));
    println!("{x}");
    true
}
