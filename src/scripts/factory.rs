//! A script as a kind of game.

use std::sync::Arc;

use rand::Rng;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::fault::{Fault, SCRIPT_FAILED};
use super::frame::{Frame, Request};
use super::options;
use super::script::{Manifest, Script};
use super::state::{Scripted, ask};
use crate::json::{Invalid, Object};
use crate::rules::{
    AnyGame, Factory, Kind, Leaderboard, Measure, Profile, Refusal, Schema, Schemas, ScriptId,
    Stock,
};

/// They are stored with every move.
const MAX_OPTIONS_BYTES: usize = 16 * 1024;

impl Script {
    /// Fails if the script's name, players or options cannot be a kind's.
    pub fn kind(self: &Arc<Self>) -> Result<Kind, Fault> {
        let fault = |cause| Fault::of(&self.header.file, cause);
        let Manifest { kind, name, players, options, has_secrets, lists_moves, .. } =
            self.manifest().clone();
        let factory = ScriptFactory(self.clone());
        let defaults = factory.read_options(&Object::new(), *players.start()).map_err(fault)?;
        let leaderboard = Leaderboard { name: kind.clone(), measure: Measure::Wins };
        let stock = Stock { pool: kind.clone(), options: defaults, leaderboard };
        let profile = Profile {
            id: kind,
            name,
            stock: if *players.start() > 1 { vec![stock] } else { Vec::new() },
            players,
            has_secrets,
            has_engine: lists_moves,
            has_hints: lists_moves && !has_secrets,
            has_public_moves: false,
            has_open_options: options.is_none(),
            refusals: vec![SCRIPT_FAILED.into()],
            reasons: Vec::new(),
            script: Some(ScriptId { hash: self.hash.clone(), file: self.header.file.clone() }),
        };
        Kind::new(profile, Box::new(factory)).map_err(fault)
    }
}

struct ScriptFactory(Arc<Script>);

impl Factory for ScriptFactory {
    fn read_options(&self, given: &Object, _: usize) -> Result<Object, Invalid> {
        let declared = self.0.manifest().options.as_ref();
        let options = declared.map_or_else(|| Ok(given.clone()), |d| options::read(d, given))?;
        if json!(options).to_string().len() > MAX_OPTIONS_BYTES {
            return Err(Invalid(format!("the options take at most {MAX_OPTIONS_BYTES} bytes")));
        }
        Ok(options)
    }

    fn setup(
        &self,
        options: &Object,
        players: usize,
        rng: &mut dyn Rng,
    ) -> Result<AnyGame, Refusal> {
        let request = Request::Setup { players, options: &json!(options).to_string() };
        let step = ask(&self.0, request, rng).map_err(|refusal| match refusal.code() {
            SCRIPT_FAILED => refusal,
            _ => Invalid(refusal.to_string()).into(),
        })?;
        let frame = Frame::after("", &step.change);
        let frame = frame.map_err(|error| Refusal::new("internal", error.to_string()))?;
        Ok(AnyGame::new(Scripted { script: self.0.clone(), frame }))
    }

    fn load(&self, state: &RawValue) -> serde_json::Result<AnyGame> {
        let Frame::<&RawValue> { state, shown } = serde_json::from_str(state.get())?;
        let frame = Frame { state: state.get().into(), shown };
        Ok(AnyGame::new(Scripted { script: self.0.clone(), frame }))
    }

    fn schemas(&self) -> Schemas {
        let object = |name: &str, properties: Value, required: &[&str]| {
            let root = json!({"type": "object", "properties": properties, "required": required});
            Schema { name: name.into(), root, named: Default::default() }
        };
        let declared = self.0.manifest().options.iter().flatten();
        let options = declared.map(|(name, option)| (name.clone(), option.schema())).collect();
        let play = object("Move", json!({"type": {"type": "string"}}), &["type"]);
        Schemas {
            options: object("Options", Value::Object(options), &[]),
            shown_move: play.clone(),
            play,
            view: object("State", json!({}), &[]),
            hint: None,
        }
    }

    fn warm_up(&self) {
        // The call that follows meets any failure again, and reports it.
        let _ = self.0.with_vm(|_| Ok(()));
    }
}
