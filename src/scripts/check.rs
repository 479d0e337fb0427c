//! Plays a script at random, to find its faults before its players do.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;

use super::fault::{Fault, TIME_LIMIT, one_line};
use super::frame::{Frame, Request};
use super::script::Script;
use super::vm::{Surroundings, Terms, Vm};
use crate::json::Object;
use crate::rules::{Refusal, Seat, Seats};

/// How many of a position's moves are tried, besides the one that is made.
const TRIALS: usize = 3;
/// Longer than all the calls for one move can take.
const STUCK_AFTER: Duration = Duration::from_secs(4);
const USUAL: Surroundings = Surroundings { now_ms: 0.0, load_seed: 0, keeps_module: false };
const UNUSUAL: Surroundings =
    Surroundings { now_ms: 1_234_567_891_237.0, load_seed: 1, keeps_module: true };
/// The ways in which the two differ, one by one.
const DEPENDENCIES: [(Surroundings, &str); 3] = [
    (
        Surroundings { keeps_module: true, ..USUAL },
        "a module variable, which the server resets for every move; keep it in the state",
    ),
    (Surroundings { now_ms: UNUSUAL.now_ms, ..USUAL }, "Date, which stands still on the server"),
    (
        Surroundings { load_seed: UNUSUAL.load_seed, ..USUAL },
        "Math.random at the top level, which is the same for every game; use it in setup",
    ),
];

/// How hard to look.
pub struct Effort {
    pub players: RangeInclusive<usize>,
    /// For each number of players.
    pub games: u64,
    /// A game that takes more is taken never to end.
    pub moves: usize,
    /// No game is begun after this long, once each number of players has had one.
    pub time: Duration,
}

#[derive(Default)]
pub struct Survey {
    pub games: u64,
    pub moves: usize,
    /// The shortest game that failed.
    pub finding: Option<Finding>,
}

pub struct Finding {
    cause: String,
    players: usize,
    moves: Vec<String>,
    /// The state in which it failed.
    state: Option<String>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN_MOVES: usize = 100;
        const SHOWN_CHARS: usize = 2000;
        let Self { cause, players, moves, state } = self;
        let clip = |text: &str| one_line(&text.chars().take(SHOWN_CHARS).collect::<String>());
        writeln!(f, "{}", one_line(cause))?;
        let Some(state) = state else { return writeln!(f, "It was setting up for {players}.") };
        writeln!(f, "The shortest such game that was found is for {players}:")?;
        for (index, play) in moves.iter().enumerate().skip(moves.len().saturating_sub(SHOWN_MOVES))
        {
            writeln!(f, "{:>4}. {}", index + 1, clip(play))?;
        }
        writeln!(f, "The last good state was {}", clip(state))
    }
}

/// `options` are the game's own, with their defaults filled in. The games are seeded.
pub fn check(script: Arc<Script>, options: Object, effort: Effort) -> Result<Survey, Fault> {
    let (file, (sign_of_life, signs)) = (script.header.file.clone(), mpsc::channel());
    // A call that is stuck in a built-in function cannot be stopped, but its thread can be left.
    let playing = thread::spawn(move || survey(&script, &options, &effort, &sign_of_life));
    loop {
        match signs.recv_timeout(STUCK_AFTER) {
            Ok(()) => {}
            Err(RecvTimeoutError::Timeout) => return Err(Fault::out_of_time(&file)),
            Err(RecvTimeoutError::Disconnected) => {
                return playing.join().map_err(|_| Fault::of(&file, "the check failed"))?;
            }
        }
    }
}

fn survey(
    script: &Script,
    options: &Object,
    effort: &Effort,
    sign_of_life: &Sender<()>,
) -> Result<Survey, Fault> {
    let (give_up, mut survey) = (Instant::now() + effort.time, Survey::default());
    let vms = [script.compile(USUAL)?, script.compile(UNUSUAL)?];
    let (options, mut refused) = (json!(options).to_string(), None);
    let rounds = (0..effort.games).take_while(|round| *round == 0 || Instant::now() < give_up);
    for (round, players) in rounds.flat_map(|r| effort.players.clone().map(move |n| (r, n))) {
        let rng = SmallRng::seed_from_u64(round << 8 | players as u64);
        let mut trial =
            Trial { script, vms: &vms, sign_of_life, rng, frame: None, moves: Vec::new() };
        let shortest = survey.finding.as_ref().map(|finding| finding.moves.len());
        let stop = trial.play_out(players, &options, shortest.unwrap_or(effort.moves));
        let Trial { frame, moves, .. } = trial;
        survey.moves += moves.len();
        let is_endless = matches!(stop, Err(Stop::TooLong { .. }));
        let cause = match stop {
            Err(Stop::OptionsRefused(refusal)) => {
                refused = Some(refusal);
                continue;
            }
            Err(Stop::Broken(cause)) => Some(cause),
            Err(Stop::TooLong { has_changed }) if shortest.is_none() => Some(if has_changed {
                format!("the game has not ended after {} moves", effort.moves)
            } else {
                "no move changes the state, which play must change in place".into()
            }),
            Ok(()) | Err(Stop::TooLong { .. }) => None,
        };
        survey.games += 1;
        if let Some(cause) = cause.filter(|_| shortest.is_none_or(|most| moves.len() < most)) {
            let state = frame.map(|frame| frame.state);
            survey.finding = Some(Finding { cause, players, moves, state });
            if is_endless {
                break;
            }
        }
    }
    match refused.filter(|_| survey.games == 0) {
        Some(refusal) => Err(Fault::of(&script.header.file, format!("setup refuses: {refusal}"))),
        None => Ok(survey),
    }
}

enum Stop {
    Broken(String),
    TooLong { has_changed: bool },
    OptionsRefused(Refusal),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Broken(fault.to_string())
    }
}

/// One random game, which is played in usual and in unusual surroundings at once.
struct Trial<'t> {
    script: &'t Script,
    vms: &'t [Vm; 2],
    sign_of_life: &'t Sender<()>,
    rng: SmallRng,
    frame: Option<Frame<String>>,
    moves: Vec<String>,
}

impl Trial<'_> {
    fn play_out(&mut self, players: usize, options: &str, most: usize) -> Result<(), Stop> {
        let opening = self.ask(Request::Setup { players, options }, "")?;
        let mut frame = opening.map_err(Stop::OptionsRefused)?;
        let mut has_changed = false;
        while frame.shown.ending.is_none() {
            self.frame = Some(frame.clone());
            if self.moves.len() >= most {
                return Err(Stop::TooLong { has_changed });
            }
            let Some(next) = self.step(&frame)? else { break };
            has_changed |= next.state != frame.state;
            frame = next;
        }
        Ok(())
    }

    /// `None` if the script gives no moves to try.
    fn step(&mut self, from: &Frame<String>) -> Result<Option<Frame<String>>, Stop> {
        if let Some(seat) = self.leaver(from) {
            self.moves.push(format!("seat {seat} leaves"));
            return Ok(self.ask(Request::Leave { from, seats: seat.into() }, &from.state)?.ok());
        }
        let choices: Vec<_> = from.shown.to_move.iter().map(|s| (s, moves_of(from, s))).collect();
        let stuck = choices.iter().find(|(_, moves)| moves.is_empty());
        let choice = choices.iter().filter(|(_, moves)| !moves.is_empty()).choose(&mut self.rng);
        let Some((seat, moves)) = choice else {
            return match stuck.filter(|_| self.script.manifest().lists_moves) {
                Some((seat, _)) => {
                    Err(Stop::Broken(format!("seat {seat} is to move, but has no legal move")))
                }
                None => Ok(None),
            };
        };
        // The last one tried is the one that is made.
        let (mut next, made) = (None, self.moves.len());
        let tried: Vec<_> = moves.sample(&mut self.rng, 1 + TRIALS).collect();
        for play in tried {
            self.moves.truncate(made);
            self.moves.push(format!("seat {seat}: {play}"));
            let answer = self.ask(Request::Play { from, seat: *seat, play }, &from.state)?;
            next = Some(answer.map_err(|refusal| {
                let code = refusal.code();
                Stop::Broken(format!("the listed move {play} is refused with {code}: {refusal}"))
            })?);
        }
        Ok(next)
    }

    /// The odds fall as a game goes on, so that short games lose a seat too, and long ones not always.
    fn leaver(&mut self, frame: &Frame<String>) -> Option<Seat> {
        let active = Seats::all(frame.shown.players).without(frame.shown.left);
        let odds = (self.moves.len() as u32).saturating_add(3).saturating_pow(2);
        let may_leave = self.script.manifest().can_leave && active.len() > 2;
        (may_leave && self.rng.random_ratio(2, odds))
            .then(|| active.iter().choose(&mut self.rng))?
    }

    fn ask(
        &mut self,
        request: Request<'_>,
        state: &str,
    ) -> Result<Result<Frame<String>, Refusal>, Stop> {
        let _ = self.sign_of_life.send(());
        let terms = Terms { seed: self.rng.random(), time: TIME_LIMIT, is_quiet: true };
        let [answer, other] = self.vms.each_ref().map(|vm| request.send(vm, terms));
        let differs = |other: &Result<_, _>| other.as_ref().ok() != answer.as_ref().ok();
        if differs(&other) && answer.as_ref().err().is_none_or(|fault| fault.is_quoted) {
            // Where neither of the others is at fault, it is what the module has kept.
            let is_at_fault = |(around, _): &&(Surroundings, &str)| {
                self.script.compile(*around).is_ok_and(|vm| differs(&request.send(&vm, terms)))
            };
            let (_, what) = DEPENDENCIES[1..].iter().find(is_at_fault).unwrap_or(&DEPENDENCIES[0]);
            let file = &self.script.header.file;
            let place = answer.map_or_else(|fault| format!("{fault};"), |_| format!("{file}:"));
            return Err(Stop::Broken(format!("{place} the result depends on {what}")));
        }
        let answer = answer.map_err(|fault| fault.at_loop_in(&self.script.source))?;
        match request.read(&self.vms[0], &answer)? {
            Ok(step) => Frame::after(state, &step.change)
                .map(Ok)
                .map_err(|error| Stop::Broken(error.to_string())),
            Err(refusal) => Ok(Err(refusal)),
        }
    }
}

/// The moves that a seat is offered, in its list and on its board.
fn moves_of(frame: &Frame<String>, seat: Seat) -> Vec<String> {
    #[derive(Deserialize)]
    struct Cell {
        r#move: Option<Box<RawValue>>,
    }
    let board = frame.shown.boards.text("", Some(seat)).ok().flatten();
    let rows = board.and_then(|board| serde_json::from_str::<Vec<Vec<Cell>>>(&board).ok());
    let clicks = rows.into_iter().flatten().flatten().filter_map(|cell| cell.r#move);
    let listed = frame.each_legal_move(seat).into_iter().map(ToString::to_string);
    let mut moves: Vec<_> = listed.chain(clicks.map(|play| play.to_string())).collect();
    moves.sort();
    moves.dedup();
    moves
}
