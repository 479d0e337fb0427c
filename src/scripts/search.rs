//! Lets the generic engine search a script's positions, which stay inside the runtime throughout.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use rand::{Rng, RngExt};
use rquickjs::function::IntoArgs;
use rquickjs::{FromJs, Function, Object, Value};
use serde_json::value::RawValue;

use super::frame::{Ending, Frame};
use super::script::Script;
use super::vm::{Terms, Vm};
use crate::rules::mcts::{self, Searchable};
use crate::rules::{Level, Outcome, Seat, Seats};

/// The search is cut off here, even in an endless loop, and goes by what it has found.
pub(super) const LONGEST_SEARCH: Duration = Duration::from_millis(200);
/// An interpreter is slow, so it gets more time for a level's budget than compiled rules do.
const NANOSECONDS_A_UNIT: u128 = 3;

pub(super) fn choose(
    script: &Script,
    frame: &Frame<String>,
    seat: Seat,
    level: Level,
    rng: &mut dyn Rng,
) -> Option<Box<RawValue>> {
    let terms = Terms { seed: rng.random(), time: LONGEST_SEARCH, is_quiet: true };
    let (players, left) = (frame.shown.players, frame.shown.left.iter().map(u8::from));
    let chosen = script.with_vm(|vm| {
        vm.run(terms, |driver| {
            let rules: Object =
                driver.get::<_, Function>("search")?.call((players, left.collect::<Vec<_>>()))?;
            let search = Search {
                vm,
                started: Instant::now(),
                copy: rules.get("copy")?,
                legal_moves: rules.get("legalMoves")?,
                make: rules.get("make")?,
            };
            let state = Some(driver.ctx().json_parse(frame.state.as_str())?);
            let root = Position { search: &search, state, standing: Ok(frame.shown.to_move) };
            let play = mcts::choose(&root, seat, players, level, rng);
            Ok(play.and_then(|play| play.text().map(String::from)))
        })
    });
    RawValue::from_string(chosen.ok()??).ok()
}

struct Search<'s, 'js> {
    vm: &'s Vm,
    started: Instant,
    copy: Function<'js>,
    legal_moves: Function<'js>,
    make: Function<'js>,
}

impl<'js> Search<'_, 'js> {
    /// `None` if the script refuses or fails, which to a search are the same.
    fn call<T: FromJs<'js>>(
        &self,
        function: &Function<'js>,
        with: impl IntoArgs<'js>,
    ) -> Option<T> {
        if self.started.elapsed() >= LONGEST_SEARCH {
            return None;
        }
        function.call(with).inspect_err(|_| drop(function.ctx().catch())).ok()
    }
}

struct Position<'s, 'js> {
    search: &'s Search<'s, 'js>,
    /// `None` once a call on it has failed.
    state: Option<Value<'js>>,
    /// Who is to move, or how the game has ended.
    standing: Result<Seats, Outcome>,
}

impl Clone for Position<'_, '_> {
    fn clone(&self) -> Self {
        let search = self.search;
        let state = self.state.as_ref().and_then(|state| search.call(&search.copy, (state,)));
        Self { search, state, standing: self.standing.clone() }
    }
}

#[derive(Clone)]
struct Move<'js> {
    value: Value<'js>,
    /// Most moves are listed in a playout, and are never compared.
    text: OnceCell<Option<String>>,
}

impl Move<'_> {
    fn text(&self) -> Option<&str> {
        let ctx = self.value.ctx();
        let text = || ctx.json_stringify(&self.value).inspect_err(|_| drop(ctx.catch())).ok()?;
        self.text.get_or_init(|| text()?.to_string().ok()).as_deref()
    }
}

impl PartialEq for Move<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl<'js> Searchable for Position<'_, 'js> {
    type Move = Move<'js>;

    fn to_move(&self) -> Seats {
        self.standing.as_ref().map_or(Seats::NONE, |seats| *seats)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.standing.clone().err()
    }

    fn legal_moves(&self, seat: Seat) -> Option<Vec<Move<'js>>> {
        let search = self.search;
        let moves: Vec<_> =
            search.call(&search.legal_moves, (self.state.as_ref()?, seat.index()))?;
        Some(moves.into_iter().map(|value| Move { value, text: OnceCell::new() }).collect())
    }

    fn make(&mut self, seat: Seat, play: &Move<'js>, rng: &mut dyn Rng) -> bool {
        let (search, draws) = (self.search, self.search.vm.call.lock().draws);
        let made = self.state.take().and_then(|state| {
            let answer: Value = search.call(&search.make, (&state, seat.index(), &play.value))?;
            Some((state, read_standing(&answer)?))
        });
        let Some((state, standing)) = made else { return false };
        (self.state, self.standing) = (Some(state), standing);
        if search.vm.call.lock().draws != draws {
            rng.next_u32();
        }
        true
    }

    /// The time that a copy takes is metered.
    fn bytes(&self) -> u64 {
        0
    }

    fn metered_work(&self) -> u64 {
        (self.search.started.elapsed().as_nanos() / NANOSECONDS_A_UNIT) as u64
    }
}

fn read_standing(answer: &Value<'_>) -> Option<Result<Seats, Outcome>> {
    if answer.is_array() {
        return Some(Ok(answer
            .get::<Vec<usize>>()
            .ok()?
            .into_iter()
            .filter_map(Seat::new)
            .collect()));
    }
    let ending: Ending = serde_json::from_str(&answer.get::<String>().ok()?).ok()?;
    Some(Err(ending.outcome()))
}
