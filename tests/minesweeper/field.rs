//! A game, as the tests set it up and play it.

use gridhall::internal::games::minesweeper::{Event, Hint, Minesweeper, Move, Options, State};
use gridhall::internal::json::{Invalid, from_body};
use gridhall::{Game, Outcome, Phase, Seat, Viewer};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

pub const WON: Option<Outcome> = Some(Outcome::win(Seat::FIRST, "cleared"));
pub const LOST: Option<Outcome> = Some(Outcome::loss("mine"));
pub const OVER: Phase = Phase::Finished { elapsed_ms: 0, wasted_moves: 0 };

pub type Point = (usize, usize);

pub fn resolve(request: Value) -> Result<Options, Invalid> {
    from_body(request.to_string().as_bytes())
}

pub const fn during(phase: Phase) -> Viewer {
    Viewer { seat: Some(Seat::FIRST), phase }
}

#[derive(Clone)]
pub struct Field {
    pub game: Minesweeper,
    pub rng: SmallRng,
    pub width: usize,
    pub height: usize,
}

impl Field {
    pub fn new(game: Minesweeper, seed: u64) -> Self {
        let view = game.view(during(Phase::Paused));
        Self {
            game,
            rng: SmallRng::seed_from_u64(seed),
            width: view.width(),
            height: view.height(),
        }
    }

    pub fn start(request: Value, seed: u64) -> Self {
        Self::new(Minesweeper::setup(&resolve(request).unwrap(), 1, &mut rand::rng()), seed)
    }

    pub fn custom(width: usize, height: usize, mines: usize, seed: u64) -> Self {
        Self::start(json!({"width": width, "height": height, "mines": mines}), seed)
    }

    /// A game under way, drawn in the stored form with spaces between the rows.
    pub fn drawn(rows: &str) -> Self {
        Self::drawn_under("standard", rows)
    }

    pub fn drawn_under(rules: &str, rows: &str) -> Self {
        let mines = rows.matches(['*', 'F', 'Q', 'X']).count();
        let rows: Vec<&str> = rows.split_whitespace().collect();
        let stored = json!({"rules": rules, "mines": mines, "clicks": 1, "rows": rows});
        Self::new(serde_json::from_value(stored).unwrap(), 0)
    }

    /// The same game with its mines on other covered cells.
    pub fn twin(&self, mines: &[Point]) -> Self {
        let rows = self.state(Phase::Playing).rows;
        let symbol = |(x, y): Point| match (rows[y].as_bytes()[x], mines.contains(&(x, y))) {
            (b'#', true) => '*',
            (b'#', false) => '#',
            (b'F', true) => 'F',
            (b'F', false) => 'f',
            (b'?', true) => 'Q',
            (b'?', false) => 'q',
            _ => '.',
        };
        let row = |y| (0..self.width).map(|x| symbol((x, y))).collect::<String>();
        let mut stored = json!(self.game);
        stored["rows"] = (0..self.height).map(row).collect();
        Self::new(serde_json::from_value(stored).unwrap(), 1)
    }

    /// Gives the event, if the move had an effect.
    pub fn play(&mut self, play: Move) -> Option<Event> {
        let event = self.game.decide(Seat::FIRST, &play, &mut self.rng).unwrap();
        event.inspect(|event| self.game.apply(Seat::FIRST, event))
    }

    pub fn reveal(&mut self, (x, y): Point) -> Option<Event> {
        self.play(Move::Reveal { x, y })
    }

    /// Reveals each safe cell with this chance, as only a player who knew the mines could.
    pub fn scatter(&mut self, chance: f64) {
        let mines = self.mines();
        for (x, y) in self.points() {
            if !mines[y][x] && self.rng.random_bool(chance) {
                self.reveal((x, y));
            }
        }
    }

    pub fn any_point(&mut self) -> Point {
        (self.rng.random_range(0..self.width), self.rng.random_range(0..self.height))
    }

    pub fn any_move(&mut self) -> Move {
        let (x, y) = self.any_point();
        match self.rng.random_range(0..5) {
            0 => Move::Reveal { x, y },
            1 => Move::Chord { x, y },
            2 => Move::Flag { x, y },
            3 => Move::Question { x, y },
            _ => Move::Clear { x, y },
        }
    }

    pub fn state(&self, phase: Phase) -> State {
        State::from(&self.game.view(during(phase)))
    }

    /// What the player sees, with spaces between the rows.
    pub fn shown(&self) -> String {
        let phase = if self.game.outcome().is_some() { OVER } else { Phase::Playing };
        self.state(phase).rows.join(" ")
    }

    pub fn hint(&self) -> Hint {
        Hint::new(&self.game.view(Viewer::playing(Seat::FIRST))).unwrap()
    }

    /// By row and then column.
    pub fn mines(&self) -> Vec<Vec<bool>> {
        let view = self.game.view(during(OVER));
        view.rows().map(|row| row.iter().map(|tile| tile.mine.unwrap()).collect()).collect()
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..width * self.height).map(move |cell| (cell % width, cell / width))
    }

    pub fn around(&self, (x, y): Point) -> Vec<Point> {
        let steps = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        let step = |(dx, dy)| Some((x.checked_add_signed(dx)?, y.checked_add_signed(dy)?));
        let points = steps.into_iter().filter_map(step);
        points.filter(|(x, y)| *x < self.width && *y < self.height).collect()
    }
}
