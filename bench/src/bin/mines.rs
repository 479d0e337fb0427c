//! Measures Minesweeper through its public rules, and prints JSON for `bench/minesweeper.py`.

use std::error::Error;

use gridhall::internal::games::minesweeper::State;
use gridhall::internal::games::minesweeper::{Hint, HintReason, Minesweeper, Move};
use gridhall::{Game, Phase, Seat, Viewer};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rustix::time::{ClockId, clock_gettime};
use serde::Serialize;
use serde_json::{Value, json};

/// The server's allocator, since a hint allocates a great deal.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: minesweeper boards|play|hints|store WIDTH HEIGHT MINES COUNT SEED";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [task, width, height, mines, count, seed] = arguments.as_slice() else {
        return Err(USAGE.into());
    };
    let mut bench = Bench {
        width: width.parse()?,
        height: height.parse()?,
        mines: mines.parse()?,
        rng: StdRng::seed_from_u64(seed.parse()?),
    };
    let measure = match task.as_str() {
        "boards" => Bench::no_guess_board,
        "play" => Bench::game_by_hints,
        "hints" => Bench::hint_on_scattered_cells,
        "store" => Bench::stored_form,
        _ => return Err(USAGE.into()),
    };
    for _ in 0..count.parse::<usize>()? {
        println!("{}", measure(&mut bench)?);
    }
    Ok(())
}

struct Bench {
    width: usize,
    height: usize,
    mines: usize,
    rng: StdRng,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Played {
    won: bool,
    guesses: usize,
    estimates: usize,
    hint_ms: Vec<f64>,
}

impl Bench {
    /// The first reveal of a no-guess game, on any cell.
    fn no_guess_board(&mut self) -> Result<Value> {
        let mut game = self.start(true)?;
        let (x, y) = self.any_cell();
        let (revealed, ms) = timed(|| self.reveal(&mut game, x, y));
        revealed?;
        let view = game.view(Viewer {
            seat: Some(Seat::FIRST),
            phase: Phase::Finished { elapsed_ms: 0, wasted_moves: 0 },
        });
        let three_bv = view.statistics().map(|statistics| statistics.three_bv);
        let rows = State::from(&view).rows;
        Ok(json!({"x": x, "y": y, "ms": ms, "threeBv": three_bv, "rows": rows}))
    }

    /// An ordinary game from (3, 3). It takes all of a hint's safe cells at once, which leads to
    /// the same guesses as asking again after each.
    fn game_by_hints(&mut self) -> Result<Value> {
        let (mut game, mut played) = (self.start(false)?, Played::default());
        self.reveal(&mut game, 3, 3)?;
        while game.outcome().is_none() {
            let (hint, ms) = timed_hint(&game)?;
            played.hint_ms.push(ms);
            played.guesses += usize::from(hint.reason == HintReason::Guess);
            played.estimates += usize::from(!hint.exact);
            let safe = self.cells().filter(|(x, y)| hint.chances[*y][*x] == Some(0.0));
            for (x, y) in safe.chain([hint.play.point()]) {
                self.reveal(&mut game, x, y)?;
            }
        }
        played.won = game.outcome().is_some_and(|outcome| outcome.winner().is_some());
        Ok(serde_json::to_value(played)?)
    }

    /// A position that only a player who knows the mines could reach, and the hardest kind to count.
    fn hint_on_scattered_cells(&mut self) -> Result<Value> {
        let (hint, ms) = timed_hint(&self.scattered()?)?;
        Ok(json!({"ms": ms, "exact": hint.exact}))
    }

    fn stored_form(&mut self) -> Result<Value> {
        let game = self.scattered()?;
        let (text, write_ms) = timed(|| serde_json::to_string(&game));
        let text = text?;
        let (read, read_ms) = timed(|| serde_json::from_str::<Minesweeper>(&text));
        read?;
        Ok(json!({"bytes": text.len(), "writeMs": write_ms, "readMs": read_ms}))
    }

    /// A game with up to half of its safe cells open, picked at random.
    fn scattered(&mut self) -> Result<Minesweeper> {
        let mut game = self.start(false)?;
        self.reveal(&mut game, 3, 3)?;
        let truth = game.view(Viewer {
            seat: Some(Seat::FIRST),
            phase: Phase::Finished { elapsed_ms: 0, wasted_moves: 0 },
        });
        let share = self.rng.random_range(0.0..0.5);
        for (x, y) in self.cells() {
            let is_safe = truth.tile(x, y).is_some_and(|tile| tile.mine == Some(false));
            if is_safe && self.rng.random_bool(share) {
                self.reveal(&mut game, x, y)?;
            }
        }
        Ok(game)
    }

    fn start(&self, no_guess: bool) -> Result<Minesweeper> {
        let Self { width, height, mines, .. } = self;
        let options = serde_json::json!({"width": width, "height": height, "mines": mines, "noGuess": no_guess});
        Ok(Minesweeper::setup(&serde_json::from_value(options)?, 1, &mut rand::rng()))
    }

    fn reveal(&mut self, game: &mut Minesweeper, x: usize, y: usize) -> Result<()> {
        if let Some(event) = game.decide(Seat::FIRST, &Move::Reveal { x, y }, &mut self.rng)? {
            game.apply(Seat::FIRST, &event);
        }
        Ok(())
    }

    fn any_cell(&mut self) -> (usize, usize) {
        (self.rng.random_range(0..self.width), self.rng.random_range(0..self.height))
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let width = self.width;
        (0..width * self.height).map(move |cell| (cell % width, cell / width))
    }
}

fn timed_hint(game: &Minesweeper) -> Result<(Hint, f64)> {
    let (hint, ms) = timed(|| Hint::new(&game.view(Viewer::playing(Seat::FIRST))));
    Ok((hint.ok_or("the game is already won")?, ms))
}

/// The result, and how many milliseconds of CPU time it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let now = || {
        let time = clock_gettime(ClockId::ThreadCPUTime);
        time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
    };
    let start = now();
    (work(), now() - start)
}
