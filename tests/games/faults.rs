//! `check_game` catches each kind of broken game that its documentation lists.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use gridhall::{Game, Outcome, Refusal, Seat, Seats, Viewer, check_game};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
enum Fault {
    #[default]
    None,
    NeverEnds,
    NobodyMoves,
    UnreadableState,
    UnstoredTurn,
    UnstoredPartOfMove,
    UnstoredPartOfEvent,
    ViewIsNoObject,
    RefusalLeavesTrace,
    RefusesByChance,
    ListsTakenCard,
    AllowsTakenCard,
    HidesFromSpectators,
    HidesFromRivals,
    WaitsForLeaver,
    UndeclaredRefusal,
    UndeclaredReason,
    UnplacedSeat,
}

#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(default)]
struct Options {
    fault: Fault,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Move {
    Take {
        card: usize,
        #[serde(skip)]
        is_marked: bool,
    },
}

#[derive(Serialize, Deserialize)]
struct Event {
    card: usize,
    fault: Fault,
    #[serde(skip)]
    bonus: u8,
}

/// The seats take six cards in turn.
#[derive(Clone, Serialize, Deserialize)]
struct Cards {
    fault: Fault,
    taken: [bool; 6],
    playing: Seats,
    turn: Seat,
    #[serde(skip)]
    unstored_turn: Option<Seat>,
    /// JSON writes NaN as null, which is not a number when it is read.
    score: f32,
    refusals: Arc<AtomicU32>,
}

impl Game for Cards {
    const KIND: &'static str = "cards";
    const NAME: &'static str = "Cards";
    const PLAYERS: RangeInclusive<usize> = 2..=3;
    const SECRETS: bool = false;
    const REFUSALS: &'static [&'static str] = &["card_taken"];
    const REASONS: &'static [&'static str] = &["no_cards"];

    type Options = Options;
    type Move = Move;
    type Event = Event;
    type ShownMove = Move;
    type View = Value;

    fn setup(&Options { fault }: &Options, players: usize, _: &mut dyn Rng) -> Self {
        Self {
            fault,
            taken: [false; 6],
            playing: Seats::all(players),
            turn: Seat::FIRST,
            unstored_turn: None,
            score: if fault == Fault::UnreadableState { f32::NAN } else { 0.0 },
            refusals: Arc::default(),
        }
    }

    fn to_move(&self) -> Seats {
        match self.fault {
            Fault::NobodyMoves if self.taken[0] => Seats::NONE,
            _ => self.unstored_turn.unwrap_or(self.turn).into(),
        }
    }

    fn decide(&self, _: Seat, play: &Move, rng: &mut dyn Rng) -> Result<Option<Event>, Refusal> {
        let (&Move::Take { card, .. }, fault) = (play, self.fault);
        let bonus = u8::from(fault == Fault::UnstoredPartOfEvent);
        match fault {
            _ if !self.taken[card] => return Ok(Some(Event { card, fault, bonus })),
            Fault::AllowsTakenCard => return Ok(Some(Event { card, fault, bonus })),
            Fault::RefusesByChance if rng.random() => return Ok(None),
            Fault::UndeclaredRefusal => return Err(Refusal::rule("gone", "it is gone")),
            Fault::RefusalLeavesTrace => _ = self.refusals.fetch_add(1, Ordering::Relaxed),
            _ => {}
        }
        Err(Refusal::rule("card_taken", "it is taken"))
    }

    fn apply(&mut self, seat: Seat, event: &Event) {
        self.taken[event.card] = self.fault != Fault::NeverEnds;
        self.score += f32::from(event.bonus);
        let next = self.playing.after(seat).unwrap();
        match self.fault {
            Fault::UnstoredTurn => self.unstored_turn = Some(next),
            _ => self.turn = next,
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (!self.taken.contains(&false)).then(|| match self.fault {
            Fault::UndeclaredReason => Outcome::draw("bored"),
            Fault::UnplacedSeat => Outcome::by_score([1, 2], "no_cards"),
            _ => Outcome::draw("no_cards"),
        })
    }

    fn view(&self, _: Viewer) -> Value {
        if self.fault == Fault::ViewIsNoObject { json!(self.taken) } else { json!({}) }
    }

    fn show_move(event: &Event, by: Seat, viewer: Viewer) -> Option<Move> {
        match (event.fault, viewer.seat) {
            (Fault::HidesFromSpectators, None) => None,
            (Fault::HidesFromRivals, Some(seat)) if seat != by => None,
            _ => Some(Move::Take { card: event.card, is_marked: false }),
        }
    }

    fn legal_moves(&self, _: Seat) -> Option<Vec<Move>> {
        let cards = (0..6).filter(|card| !self.taken[*card] || self.fault == Fault::ListsTakenCard);
        let is_marked = self.fault == Fault::UnstoredPartOfMove;
        Some(cards.map(|card| Move::Take { card, is_marked }).collect())
    }

    fn leave(&mut self, seat: Seat) -> bool {
        // The fault shows only if a seat leaves out of turn.
        if self.turn == seat || self.fault != Fault::WaitsForLeaver {
            self.playing = self.playing.without(seat);
        }
        if self.turn == seat {
            self.turn = self.playing.after(seat).unwrap();
        }
        true
    }
}

#[test]
fn a_sound_game_passes() {
    check_game::<Cards>(&Options::default(), 20).unwrap();
}

#[test]
fn each_fault_is_named() {
    for (fault, words) in [
        (Fault::NeverEnds, "has not ended after"),
        (Fault::NobodyMoves, "nobody is to move"),
        (Fault::UnreadableState, "the state cannot be read back"),
        (Fault::UnstoredTurn, "a replay of the stored events gives another game"),
        (Fault::UnstoredPartOfMove, "a move changes when it is stored"),
        (Fault::UnstoredPartOfEvent, "a replay of the stored events gives another game"),
        (Fault::ViewIsNoObject, "a view must be a struct"),
        (Fault::RefusalLeavesTrace, "decide changes the state"),
        (Fault::RefusesByChance, "depends on chance"),
        (Fault::ListsTakenCard, "is refused: it is taken"),
        (Fault::AllowsTakenCard, "which is not listed"),
        (Fault::HidesFromSpectators, "show_move hides a move"),
        (Fault::HidesFromRivals, "show_move hides a move"),
        (Fault::WaitsForLeaver, "but only"),
        (Fault::UndeclaredRefusal, "`gone` is missing from REFUSALS"),
        (Fault::UndeclaredReason, "`bored` is missing from REASONS"),
        (Fault::UnplacedSeat, "does not place each of the 3 seats"),
    ] {
        let verdict =
            check_game::<Cards>(&Options { fault }, 20).map_err(|cause| cause.to_string());
        assert!(verdict.as_ref().is_err_and(|text| text.contains(words)), "{fault:?}: {verdict:?}");
    }
}
