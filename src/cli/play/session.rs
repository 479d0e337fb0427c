//! One game, as a conversation.

use std::io::{self, BufRead, Write};

use rand::rngs::StdRng;

use super::input::{self, Command};
use super::picture::{Picture, name, symbol};
use crate::games::tictactoe::{Cell, Mark, Mode, Move, Position, Variant, engine};
use crate::rules::{Level, Outcome};

pub(super) struct Session<R, W> {
    pub(super) position: Position,
    pub(super) person: Mark,
    pub(super) level: Level,
    pub(super) rng: StdRng,
    pub(super) input: R,
    pub(super) output: W,
}

impl<R: BufRead, W: Write> Session<R, W> {
    /// Plays until the game ends, the person quits or the input runs out.
    pub(super) fn play(mut self) -> io::Result<()> {
        self.explain()?;
        let mut last = None;
        loop {
            if let Some(outcome) = self.position.ending() {
                self.show(last)?;
                return writeln!(self.output, "{}", self.result(&outcome));
            }
            let play = if self.position.mover() == self.person {
                self.show(last)?;
                self.ask()?
            } else {
                self.reply()?
            };
            let Some(play) = play else { return writeln!(self.output, "Bye.") };
            last = Some(self.destination(play));
            self.position.make(play);
        }
    }

    fn explain(&mut self) -> io::Result<()> {
        let rules = self.position.rules();
        let (mark, length) = (symbol(self.person), rules.win_length());
        writeln!(self.output, "You are {mark}. Get {length} in a row to win.")?;
        if rules.variant() == Variant::Slide {
            writeln!(
                self.output,
                "When one cell is left, slide a piece into it: one step along a row, a column\n\
                 or a long diagonal. A player who cannot slide loses."
            )?;
        }
        writeln!(self.output, "Type a cell, such as b2, or hint, help or quit.")
    }

    fn show(&mut self, last: Option<Cell>) -> io::Result<()> {
        writeln!(self.output, "\n{}", Picture { position: &self.position, last })
    }

    /// The person's move, or `None` if they leave.
    fn ask(&mut self) -> io::Result<Option<Move>> {
        loop {
            write!(self.output, "{}: ", self.prompt())?;
            self.output.flush()?;
            let mut line = Vec::new();
            if self.input.read_until(b'\n', &mut line)? == 0 {
                writeln!(self.output)?;
                return Ok(None);
            }
            match input::parse(&String::from_utf8_lossy(&line), &self.position) {
                Ok(Command::Play(play)) => return Ok(Some(play)),
                Ok(Command::Quit) => return Ok(None),
                Ok(Command::Hint) => self.hint()?,
                Ok(Command::Help) => self.explain()?,
                Ok(Command::Nothing) => {}
                Err(why) => writeln!(self.output, "{why}")?,
            }
        }
    }

    fn prompt(&self) -> String {
        let mark = symbol(self.person);
        match (self.position.mode(), self.position.slides_left()) {
            (Mode::Slide, Some(left)) => {
                let moves = self.position.moves();
                let pieces: Vec<_> = moves.iter().map(|play| name(play.cell())).collect();
                format!("Your slide as {mark} ({}; {left} to a draw)", pieces.join(" or "))
            }
            _ => format!("Your move as {mark}"),
        }
    }

    fn hint(&mut self) -> io::Result<()> {
        let Some(hint) = engine::hint(&self.position) else { return Ok(()) };
        writeln!(self.output, "Try {}. {}", name(hint.play.cell()), hint.explanation)
    }

    fn reply(&mut self) -> io::Result<Option<Move>> {
        let reply = engine::choose(&self.position, self.level, &mut self.rng);
        if let Some(play) = reply {
            let (from, to) = (name(play.cell()), name(self.destination(play)));
            match play {
                Move::Place { .. } => writeln!(self.output, "The engine plays {to}.")?,
                Move::Slide { .. } => writeln!(self.output, "The engine slides {from} to {to}.")?,
            }
        }
        Ok(reply)
    }

    /// Where the mark of a move that is yet to be made will stand.
    fn destination(&self, play: Move) -> Cell {
        match play {
            Move::Place { .. } => play.cell(),
            Move::Slide { .. } => self.position.board().free_cells().next().unwrap_or(play.cell()),
        }
    }

    fn result(&self, outcome: &Outcome) -> &'static str {
        match (outcome.winner().map(|winner| winner == self.person.seat()), outcome.reason()) {
            (Some(true), "blocked") => "You win: the engine cannot slide.",
            (Some(false), "blocked") => "The engine wins: you cannot slide.",
            (Some(true), _) => "You win.",
            (Some(false), _) => "The engine wins.",
            (None, "slide_limit") => "A draw: the slides have run out.",
            (None, _) => "A draw: the board is full.",
        }
    }
}
