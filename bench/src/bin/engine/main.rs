//! The tic-tac-toe engine's strength and speed.

mod gomocup;
#[path = "../../../../tests/engine/players.rs"]
mod players;
mod rival;

use std::process::ExitCode;
use std::time::Duration;

use gridhall::internal::games::tictactoe::{Position, Rules, Variant};
use gridhall::{Level, Seat};
use players::{Player, record, winner};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rustix::time::{ClockId, clock_gettime};

const GAMES: u64 = 100;
const REQUIRED_WINS: usize = 95;
const TIMED_MOVES: usize = 80;
const BEST: Player = Player::Engine(Level::Best);

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["match"] => return baseline_match(),
        ["levels"] => compare_levels(),
        ["time"] => time_moves(),
        ["gomocup", path] => {
            if let Err(error) = rival::play_match(path) {
                eprintln!("{path}: {error}");
                return ExitCode::FAILURE;
            }
        }
        _ => {
            eprintln!("usage: engine match | levels | time | gomocup PROGRAM");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

/// Five in a row on 15×15 against the baseline player. It fails if either seat wins too few.
fn baseline_match() -> ExitCode {
    let start = start(15, 5, Variant::Classic);
    let mut code = ExitCode::SUCCESS;
    println!("| The engine moves | Won | Drawn | Lost |\n|---|--:|--:|--:|");
    for (label, seat, players) in [
        ("first", Seat::FIRST, [BEST, Player::Baseline]),
        ("second", Seat::SECOND, [Player::Baseline, BEST]),
    ] {
        let winners: Vec<_> = (0..GAMES).map(|seed| winner(&start, players, seed)).collect();
        let [won, drawn, lost] = [Some(seat), None, Some(seat.other())]
            .map(|result| winners.iter().filter(|winner| **winner == result).count());
        println!("| {label} | {won} | {drawn} | {lost} |");
        if won < REQUIRED_WINS {
            code = ExitCode::FAILURE;
        }
    }
    code
}

/// Wins and losses of each level against the one below it.
fn compare_levels() {
    let [easy, medium] = [Level::Easy, Level::Medium].map(Player::Engine);
    println!("| Board | `medium` against `easy` | `best` against `medium` |\n|---|--:|--:|");
    for start in [
        start(3, 3, Variant::Classic),
        start(3, 3, Variant::Slide),
        start(4, 4, Variant::Classic),
        start(15, 5, Variant::Classic),
    ] {
        let [lower, upper] = [(medium, easy), (BEST, medium)].map(|(player, rival)| {
            let (wins, losses) = record(&start, player, rival, GAMES);
            format!("{wins}–{losses}")
        });
        println!("| {} | {lower} | {upper} |", describe(start.rules()));
    }
}

/// The time that `best` takes over the moves of games against itself.
fn time_moves() {
    let classic = [
        (3, 3),
        (4, 3),
        (4, 4),
        (5, 4),
        (6, 4),
        (7, 5),
        (9, 5),
        (15, 5),
        (15, 6),
        (19, 3),
        (19, 4),
        (19, 5),
        (19, 7),
        (19, 10),
        (19, 14),
        (19, 19),
    ];
    let classic = classic.map(|(size, length)| start(size, length, Variant::Classic));
    let slide = [3, 4, 6, 9].map(|size| start(size, size, Variant::Slide));
    println!("| Board | Median (ms) | Slowest (ms) |\n|---|--:|--:|");
    for start in classic.iter().chain(&slide) {
        let times = move_times(start);
        let [median, slowest] =
            [times.len() / 2, times.len() - 1].map(|rank| times[rank].as_secs_f64() * 1e3);
        println!("| {} | {median:.3} | {slowest:.3} |", describe(start.rules()));
    }
}

/// The times of whole games, at least `TIMED_MOVES` of them, shortest first.
fn move_times(start: &Position) -> Vec<Duration> {
    let (mut times, mut rng) = (Vec::new(), StdRng::seed_from_u64(0));
    while times.len() < TIMED_MOVES {
        let mut position = start.clone();
        loop {
            let (play, time) = timed(|| BEST.choose(&position, &mut rng));
            let Some(play) = play else { break };
            times.push(time);
            position.make(play);
        }
    }
    times.sort();
    times
}

/// CPU time, so that other work on the machine does not count as a slow move.
fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let now = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).expect("it is positive");
    let began = now();
    (work(), now() - began)
}

fn start(size: usize, win_length: usize, variant: Variant) -> Position {
    let rules = Rules::new(size, Some(win_length), variant).expect("these boards are valid");
    Position::new(rules).with_slide_limit(100)
}

fn describe(rules: Rules) -> String {
    let size = rules.size();
    match rules.variant() {
        Variant::Classic => format!("{size}×{size}, {} in a row", rules.win_length()),
        Variant::Slide => format!("{size}×{size}, slide"),
    }
}
