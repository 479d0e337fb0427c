//! A scripted game, behind the interface that every game has.

use std::sync::Arc;
use std::time::Instant;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::fault::TIME_LIMIT;
use super::frame::{ByViewer, Ending, Frame, Request, Shown, Step};
use super::script::Script;
use super::search;
use super::vm::Terms;
use crate::json::{Invalid, Object};
use crate::rules::{
    AnyEvent, AnyMove, Json, Level, Outcome, Refusal, Seat, Seats, State, Viewer, mcts,
};

#[derive(Clone)]
pub(super) struct Scripted {
    pub(super) script: Arc<Script>,
    pub(super) frame: Frame<String>,
}

/// A move's JSON.
struct Move(String);

/// Calls on the script. A fault is logged, and becomes a refusal.
pub(super) fn ask(
    script: &Script,
    request: Request<'_>,
    rng: &mut dyn Rng,
) -> Result<Step, Refusal> {
    let terms = Terms { seed: rng.random(), time: TIME_LIMIT, is_quiet: false };
    let answer = script.with_vm(|vm| request.ask(vm, terms));
    answer.map_err(|fault| fault.report(script.manifest().has_secrets))?
}

impl Scripted {
    fn choose(&self, seat: Seat, level: Level, rng: &mut dyn Rng) -> Option<Box<RawValue>> {
        let mut listed = self.frame.each_legal_move(seat);
        let searches = listed.len() > 1 && !self.script.manifest().has_secrets;
        let found = searches.then(|| search::choose(&self.script, &self.frame, seat, level, rng));
        found.flatten().or_else(|| {
            listed.shuffle(rng);
            self.first_allowed(seat, &listed, rng).map(RawValue::to_owned)
        })
    }

    /// A list may hold moves that are refused, as boardgame.io's often do, and an engine that makes
    /// one resigns. When the time is up, the next move is taken untried.
    fn first_allowed<'m>(
        &self,
        seat: Seat,
        moves: &[&'m RawValue],
        rng: &mut dyn Rng,
    ) -> Option<&'m RawValue> {
        let give_up = Instant::now() + search::LONGEST_SEARCH;
        let mut is_allowed = |play: &RawValue| {
            let time = give_up.saturating_duration_since(Instant::now());
            let terms = Terms { seed: rng.random(), time, is_quiet: true };
            let request = Request::Play { from: &self.frame, seat, play: play.get() };
            let answer = self.script.with_vm(|vm| request.ask(vm, terms));
            answer.map_or_else(|_| Instant::now() >= give_up, |step| step.is_ok())
        };
        moves.iter().copied().find(|play| Instant::now() >= give_up || is_allowed(play))
    }
}

impl State for Scripted {
    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn store(&self) -> serde_json::Result<Box<RawValue>> {
        #[derive(Serialize)]
        struct Borrowed<'f> {
            state: &'f RawValue,
            shown: &'f Shown,
        }
        let Frame { state, shown } = &self.frame;
        to_raw_value(&Borrowed { state: serde_json::from_str(state)?, shown })
    }

    fn read_move(&self, play: &Object) -> Result<AnyMove, Refusal> {
        if play.get("type").is_some_and(|name| name == "timeout") {
            return Err(Invalid("only the server makes a move of the type `timeout`".into()).into());
        }
        if let Some(field) = ["version", "moves"].into_iter().find(|f| play.contains_key(*f)) {
            return Err(Invalid(format!("a move of a batch cannot have `{field}`")).into());
        }
        let text = serde_json::to_string(play).map_err(|error| Invalid(error.to_string()))?;
        Ok(AnyMove(Box::new(Move(text))))
    }

    fn read_event(&self, json: Json) -> serde_json::Result<AnyEvent> {
        Ok(AnyEvent { json, parsed: Box::new(()), change: None, by_chance: false })
    }

    fn to_move(&self) -> Seats {
        self.frame.shown.to_move
    }

    fn decide(
        &self,
        seat: Seat,
        play: &AnyMove,
        rng: &mut dyn Rng,
    ) -> Result<Option<AnyEvent>, Refusal> {
        let Some(Move(play)) = play.0.downcast_ref() else { return Ok(None) };
        let Step { change, event, by_chance } =
            ask(&self.script, Request::Play { from: &self.frame, seat, play }, rng)?;
        Ok(Some(AnyEvent { json: event, parsed: Box::new(()), change: Some(change), by_chance }))
    }

    /// The event's change has done it all.
    fn apply(&mut self, _: Seat, _: &AnyEvent) {}

    fn amend(&mut self, change: &RawValue) -> serde_json::Result<()> {
        self.frame = Frame::after(&self.frame.state, change)?;
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.frame.shown.ending.as_ref().map(Ending::outcome)
    }

    fn decide_leave(&self, seats: Seats, rng: &mut dyn Rng) -> Option<Json> {
        let request = Request::Leave { from: &self.frame, seats };
        let step = self.script.manifest().can_leave.then(|| ask(&self.script, request, rng));
        step?.ok().map(|step| step.change)
    }

    fn leave(&mut self, seat: Seat) -> bool {
        self.frame.shown.left.contains(seat)
    }

    fn view(&self, viewer: Viewer, may_move: Seats) -> serde_json::Result<Json> {
        let Frame { state, shown } = &self.frame;
        let mut view =
            shown.views.text(state, viewer.seat)?.map_or_else(|| state.clone(), Into::into);
        if self.script.manifest().lists_moves {
            let mover = viewer.seat.filter(|seat| may_move.contains(*seat));
            let moves = mover.and_then(|seat| self.frame.legal_moves(seat)).unwrap_or("[]");
            // The driver gives an object, with no space in it.
            view.pop();
            view.extend([if view == "{" { "" } else { "," }, r#""legalMoves":"#, moves, "}"]);
        }
        RawValue::from_string(view).map(Json::from)
    }

    fn board(&self, viewer: Viewer) -> serde_json::Result<Option<Json>> {
        text_for(&self.frame.shown.boards, viewer)
    }

    fn show_move(
        &self,
        event: &RawValue,
        _: Seat,
        viewer: Viewer,
    ) -> serde_json::Result<Option<Json>> {
        text_for(&serde_json::from_str(event.get())?, viewer)
    }

    fn engine_move(
        &self,
        seat: Seat,
        _: usize,
        level: Level,
        rng: &mut dyn Rng,
    ) -> Option<AnyMove> {
        self.choose(seat, level, rng).map(|play| AnyMove(Box::new(Move(play.get().into()))))
    }

    fn hint(&self, seat: Seat, _: usize, rng: &mut dyn Rng) -> Option<Object> {
        mcts::hint(&self.choose(seat, Level::Best, rng)?)
    }

    fn counts(&self) -> bool {
        true
    }

    fn is_timed(&self) -> bool {
        true
    }

    fn is_costly(&self, _: &AnyMove) -> bool {
        true
    }
}

/// `None` where the script gave nothing for this viewer.
fn text_for(texts: &ByViewer, viewer: Viewer) -> serde_json::Result<Option<Json>> {
    let text = texts.text("", viewer.seat)?.filter(|text| text != "null");
    text.map(|text| RawValue::from_string(text.into()).map(Json::from)).transpose()
}
