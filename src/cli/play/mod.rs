//! `gridhall play`.

mod input;
mod picture;
mod session;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::Failure;
use crate::games::tictactoe::{Mark, Position, Rules, SLIDES_TO_DRAW, Variant};
use crate::rules::Level;
use session::Session;

#[derive(Args)]
pub(super) struct Options {
    /// Who starts, and so plays X
    #[arg(long, value_name = "WHO", default_value = "me")]
    first: FirstOption,

    /// The board's width and height: 3 to 19, or 3 to 9 with --variant slide
    #[arg(long, value_name = "CELLS", default_value_t = 3)]
    size: usize,

    /// How many in a row win [default: the size, but at most 5 in the classic variant]
    #[arg(long, value_name = "MARKS")]
    win_length: Option<usize>,

    /// The rules
    #[arg(long, default_value = "classic")]
    variant: VariantOption,

    /// How well the engine plays
    #[arg(long, default_value = "best")]
    level: LevelOption,

    /// Make the engine's random choices the same each time
    #[arg(long, value_name = "NUMBER")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FirstOption {
    Me,
    #[value(alias = "opponent")]
    Engine,
    Random,
}

#[derive(Clone, Copy, ValueEnum)]
enum VariantOption {
    /// A full board is a draw
    Classic,
    /// When one cell is left, pieces slide into it
    Slide,
}

#[derive(Clone, Copy, ValueEnum)]
enum LevelOption {
    /// Takes a win, but can miss yours
    Easy,
    /// Usually sees a double threat coming
    Medium,
    /// Perfect on 3×3 and classic 4×4, and searches on larger boards
    Best,
}

pub(super) fn run(options: Options) -> Result<ExitCode, Failure> {
    let variant = match options.variant {
        VariantOption::Classic => Variant::Classic,
        VariantOption::Slide => Variant::Slide,
    };
    let level = match options.level {
        LevelOption::Easy => Level::Easy,
        LevelOption::Medium => Level::Medium,
        LevelOption::Best => Level::Best,
    };
    let rules = Rules::new(options.size, options.win_length, variant)
        .map_err(|invalid| Failure(invalid.0.replace("winLength", "the win length")))?;
    let mut rng = StdRng::seed_from_u64(options.seed.unwrap_or_else(rand::random));
    let person = match options.first {
        FirstOption::Me => Mark::X,
        FirstOption::Random if rng.random() => Mark::X,
        FirstOption::Engine | FirstOption::Random => Mark::O,
    };
    let session = Session {
        position: Position::new(rules).with_slide_limit(SLIDES_TO_DRAW),
        person,
        level,
        rng,
        input: io::stdin().lock(),
        output: io::stdout().lock(),
    };
    match session.play() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::to("play")(error)),
        // Whoever was reading has seen enough, as with `gridhall play | head`.
        Ok(()) | Err(_) => Ok(ExitCode::SUCCESS),
    }
}
