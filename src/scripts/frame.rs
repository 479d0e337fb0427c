//! One moment of a scripted game, with all that will ever be shown of it.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::time::{Duration, Instant};

use rquickjs::Function;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::delta::Delta;
use super::fault::Fault;
use super::vm::{Terms, Vm};
use crate::rules::{Json, Outcome, Refusal, Seat, Seats};

/// With its options and the match around it, a frame within these limits fits one item of the store.
const MAX_STATE_BYTES: usize = 256 * 1024;
const MAX_SHOWN_BYTES: usize = 100 * 1024;
/// With the script's own time, it stays within what the server waits for a call.
const LONGEST_COMPARISON: Duration = Duration::from_millis(250);

/// `State` is the state's text in a game's record, and its difference from the last in the history.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Frame<State> {
    pub(super) state: State,
    pub(super) shown: Shown,
}

/// What the script said of a state.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Shown {
    pub(super) players: usize,
    /// The seats that the game has gone on without.
    #[serde(default, skip_serializing_if = "Seats::is_empty")]
    pub(super) left: Seats,
    pub(super) to_move: Seats,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) ending: Option<Ending>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) legal_moves: Vec<(Seat, Json)>,
    /// None where everyone sees the state itself.
    #[serde(default, skip_serializing_if = "ByViewer::is_empty")]
    pub(super) views: ByViewer,
    #[serde(default, skip_serializing_if = "ByViewer::is_empty")]
    pub(super) boards: ByViewer,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ending {
    places: Vec<u8>,
    reason: String,
}

impl Ending {
    pub(super) fn outcome(&self) -> Outcome {
        if self.places.contains(&1) {
            return Outcome::by_score(self.places.iter().map(Reverse), self.reason.clone());
        }
        Outcome::loss("").because(self.reason.clone())
    }
}

/// The spectator's text, as it differs from a base, and then each seat's, as it differs from that.
/// Where all are the same, there is only the first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct ByViewer(Vec<Delta>);

impl ByViewer {
    fn new(base: &str, texts: &[&RawValue], deadline: Instant) -> Self {
        let Some((public, mut seats)) = texts.split_first() else { return Self::default() };
        if seats.iter().all(|text| text.get() == public.get()) {
            seats = &[];
        }
        let seats = seats.iter().map(|text| Delta::between(public.get(), text, deadline));
        Self([Delta::between(base, public, deadline)].into_iter().chain(seats).collect())
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn text(
        &self,
        base: &str,
        seat: Option<Seat>,
    ) -> serde_json::Result<Option<Cow<'_, str>>> {
        let Some(public) = self.0.first() else { return Ok(None) };
        let public = public.apply(base)?;
        match seat.and_then(|seat| self.0.get(1 + seat.index())) {
            Some(own) => own.apply(&public).map(Some),
            None => Ok(Some(public)),
        }
    }
}

/// What the server asks of a script.
#[derive(Clone, Copy)]
pub(super) enum Request<'r> {
    Setup { players: usize, options: &'r str },
    Play { from: &'r Frame<String>, seat: Seat, play: &'r str },
    Leave { from: &'r Frame<String>, seats: Seats },
}

/// What a script made of a request that it did not refuse.
pub(super) struct Step {
    /// A `Frame<Delta>`, from the state before.
    pub(super) change: Json,
    /// The move, as each viewer may see it.
    pub(super) event: Json,
    pub(super) by_chance: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Answer<'a> {
    Refusal {
        code: String,
        detail: String,
    },
    #[serde(borrow)]
    Frame(Texts<'a>),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Texts<'a> {
    #[serde(borrow)]
    state: &'a RawValue,
    to_move: Seats,
    ending: Option<Ending>,
    legal_moves: Vec<(Seat, Json)>,
    views: Vec<&'a RawValue>,
    boards: Vec<&'a RawValue>,
    shown: Vec<&'a RawValue>,
}

impl Request<'_> {
    /// The driver's answer, as it is.
    pub(super) fn send(self, vm: &Vm, terms: Terms) -> Result<String, Fault> {
        let numbers = |seats: Seats| seats.iter().map(u8::from).collect::<Vec<_>>();
        vm.run(terms, |driver| {
            let task = |name| driver.get::<_, Function>(name);
            match self {
                Self::Setup { players, options } => task("setup")?.call((players, options)),
                Self::Play { from: Frame { state, shown }, seat, play } => task("play")?.call((
                    state,
                    shown.players,
                    numbers(shown.left),
                    seat.index(),
                    play,
                )),
                Self::Leave { from: Frame { state, shown }, seats } => {
                    task("leave")?.call((state, shown.players, numbers(shown.left), numbers(seats)))
                }
            }
        })
    }

    pub(super) fn ask(self, vm: &Vm, terms: Terms) -> Result<Result<Step, Refusal>, Fault> {
        self.read(vm, &self.send(vm, terms)?)
    }

    /// Reads the answer that this runtime has just given.
    pub(super) fn read(self, vm: &Vm, answer: &str) -> Result<Result<Step, Refusal>, Fault> {
        let (member, old, players, left) = match self {
            Self::Setup { players, .. } => ("setup", "", players, Seats::NONE),
            Self::Play { from, .. } => ("play", &*from.state, from.shown.players, from.shown.left),
            Self::Leave { from, seats } => {
                ("leave", &*from.state, from.shown.players, from.shown.left.with(seats))
            }
        };
        let fault = |cause: String| vm.fault_of(member, cause);
        let not_json = |error: serde_json::Error| fault(error.to_string());
        let texts = match serde_json::from_str(answer).map_err(not_json)? {
            Answer::Refusal { code, detail } => return Ok(Err(Refusal::new(code, detail))),
            Answer::Frame(texts) => texts,
        };
        let Texts { state, to_move, ending, legal_moves, views, boards, shown: moves } = texts;
        within("the state takes", state.get().len(), MAX_STATE_BYTES).map_err(fault)?;
        for (member, texts) in [("view", &views), ("board", &boards)] {
            let largest = texts.iter().map(|text| text.get().len()).max().unwrap_or(0);
            within("what it gives takes", largest, MAX_STATE_BYTES)
                .map_err(|cause| vm.fault_of(member, cause))?;
        }

        let deadline = Instant::now() + LONGEST_COMPARISON;
        let views = ByViewer::new(state.get(), &views, deadline);
        let boards = ByViewer::new("", &boards, deadline);
        let shown = Shown { players, left, to_move, ending, legal_moves, views, boards };
        let change = Frame { state: Delta::between(old, state, deadline), shown };
        let whole = to_raw_value(&change).map_err(not_json)?;
        let event = to_raw_value(&ByViewer::new("", &moves, deadline)).map_err(not_json)?;
        if whole.get().len() + event.get().len() > MAX_SHOWN_BYTES {
            let shown = serde_json::to_string(&change.shown).map_err(not_json)?.len();
            within("the views, boards and moves take", shown + event.get().len(), MAX_SHOWN_BYTES)
                .map_err(fault)?;
        }
        Ok(Ok(Step {
            change: whole.into(),
            event: event.into(),
            by_chance: vm.call.lock().draws > 0,
        }))
    }
}

fn within(what_takes: &str, bytes: usize, most: usize) -> Result<(), String> {
    if bytes <= most {
        return Ok(());
    }
    Err(format!("{what_takes} {} KB, and the most is {} KB", bytes.div_ceil(1024), most / 1024))
}

impl Frame<String> {
    /// The frame that a change makes of a state. For a set-up, that state is empty.
    pub(super) fn after(state: &str, change: &RawValue) -> serde_json::Result<Self> {
        let change: Frame<Delta> = serde_json::from_str(change.get())?;
        Ok(Self { state: change.state.apply(state)?.into(), shown: change.shown })
    }

    /// A seat's moves, as a JSON array.
    pub(super) fn legal_moves(&self, seat: Seat) -> Option<&str> {
        let mut lists = self.shown.legal_moves.iter();
        lists.find(|(other, _)| *other == seat).map(|(_, moves)| moves.get())
    }

    pub(super) fn each_legal_move(&self, seat: Seat) -> Vec<&RawValue> {
        self.legal_moves(seat).and_then(|list| serde_json::from_str(list).ok()).unwrap_or_default()
    }
}
