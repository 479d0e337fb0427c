//! Another program as an opponent, over the Gomocup protocol on its standard input and output.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use gridhall::internal::games::tictactoe::{Cell, Move};

const MILLISECONDS_A_MOVE: u32 = 80;
const PATIENCE: Duration = Duration::from_secs(10);
/// A program may drop a command that comes just after its move, while it counts as still thinking.
const PAUSE: Duration = Duration::from_millis(10);

/// A running program, good for one game of freestyle five in a row on 15×15.
pub struct Program {
    process: Child,
    input: ChildStdin,
    output: Receiver<String>,
    has_board: bool,
}

impl Program {
    pub fn start(path: &str) -> io::Result<Self> {
        let mut process =
            Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let input = process.stdin.take().expect("it is piped");
        let lines = BufReader::new(process.stdout.take().expect("it is piped")).lines();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut program = Self { process, input, output, has_board: false };
        writeln!(program.input, "START 15")?;
        program.answer(|line| (line == "OK").then_some(()))?;
        writeln!(program.input, "INFO rule 0\nINFO thread_num 1\nINFO timeout_match 100000000")?;
        writeln!(program.input, "INFO timeout_turn {MILLISECONDS_A_MOVE}")?;
        Ok(program)
    }

    /// Its move after these, which are all those of the game so far.
    pub fn reply(&mut self, moves: &[Move]) -> io::Result<Move> {
        thread::sleep(PAUSE);
        if let Some(Cell { x, y }) = moves.last().filter(|_| self.has_board).map(|play| play.cell())
        {
            writeln!(self.input, "TURN {x},{y}")?;
        } else {
            writeln!(self.input, "BOARD")?;
            for (index, play) in moves.iter().enumerate() {
                let (Cell { x, y }, owner) = (play.cell(), 1 + (moves.len() - index) % 2);
                writeln!(self.input, "{x},{y},{owner}")?;
            }
            writeln!(self.input, "DONE")?;
            self.has_board = true;
        }
        self.answer(|line| {
            let (x, y) = line.split_once(',')?;
            Some(Move::Place { x: x.parse().ok()?, y: y.parse().ok()? })
        })
    }

    /// The first line that `parse` accepts. The others go to standard error.
    fn answer<T>(&self, parse: impl Fn(&str) -> Option<T>) -> io::Result<T> {
        loop {
            let line = self.output.recv_timeout(PATIENCE);
            let line = line.map_err(|_| io::Error::other("the program did not answer"))?;
            match parse(line.trim()) {
                Some(answer) => return Ok(answer),
                None => eprintln!("{line}"),
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
