//! The rules of sea battle.

use std::ops::RangeInclusive;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::cells::{Cells, SIDE};
use super::engine;
use super::fleet::{Fleet, LENGTHS};
use super::sea::Sea;
use super::view::{Move, View};
use crate::rules::{Engine, Game, NoOptions, Outcome, Refusal, Seat, Seats, Viewer};

const SEATS: [Seat; 2] = [Seat::FIRST, Seat::SECOND];
const ALREADY_FIRED: Refusal =
    Refusal::rule("already_fired", "you have already fired at that cell");
const MUST_DEPLOY: Refusal =
    Refusal::rule("wrong_mode", "nobody can fire until both fleets are deployed");
const MUST_FIRE: Refusal = Refusal::rule("wrong_mode", "your fleet is already deployed");

/// A game of sea battle, with both fleets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeaBattle {
    seas: [Sea; 2],
}

impl SeaBattle {
    const fn sea(&self, owner: Seat) -> &Sea {
        &self.seas[owner.index() % 2]
    }

    const fn sea_mut(&mut self, owner: Seat) -> &mut Sea {
        &mut self.seas[owner.index() % 2]
    }

    fn deploying(&self) -> Seats {
        SEATS.into_iter().filter(|seat| self.sea(*seat).fleet.is_none()).collect()
    }
}

impl Game for SeaBattle {
    const KIND: &'static str = "seabattle";
    const NAME: &'static str = "Sea battle";
    const PLAYERS: RangeInclusive<usize> = 2..=2;
    const SECRETS: bool = true;
    const REFUSALS: &'static [&'static str] =
        &["already_fired", "ships_overlap", "wrong_fleet", "wrong_mode"];
    const REASONS: &'static [&'static str] = &["fleet_sunk"];
    const ENGINE: Option<Engine<Self>> = Some(engine::choose);

    type Options = NoOptions;
    type Move = Move;
    type Event = Move;
    type ShownMove = Move;
    type View = View;

    fn setup(_: &NoOptions, _: usize, _: &mut dyn Rng) -> Self {
        Self { seas: Default::default() }
    }

    fn to_move(&self) -> Seats {
        let [first, second] = &self.seas;
        match self.deploying() {
            Seats::NONE if first.shots.count() == second.shots.count() => Seat::FIRST.into(),
            Seats::NONE => Seat::SECOND.into(),
            deploying => deploying,
        }
    }

    fn check_move(&self, play: &Move) -> Result<(), Refusal> {
        match *play {
            Move::Deploy { ref ships } => Fleet::new(ships).map(drop),
            Move::Fire { x, y } => {
                Cells::at(x, y).map(drop).ok_or_else(|| Refusal::off_board(SIDE, SIDE))
            }
        }
    }

    fn decide(&self, seat: Seat, play: &Move, _: &mut dyn Rng) -> Result<Option<Move>, Refusal> {
        self.check_move(play)?;
        match *play {
            Move::Deploy { .. } if !self.deploying().contains(seat) => Err(MUST_FIRE),
            Move::Fire { .. } if !self.deploying().is_empty() => Err(MUST_DEPLOY),
            Move::Fire { x, y } if self.sea(seat.other()).shots.contains(x, y) => {
                Err(ALREADY_FIRED)
            }
            _ => Ok(Some(play.clone())),
        }
    }

    fn apply(&mut self, seat: Seat, play: &Move) {
        match *play {
            Move::Deploy { ref ships } => self.sea_mut(seat).fleet = Fleet::new(ships).ok(),
            Move::Fire { x, y } => {
                let target = self.sea_mut(seat.other());
                target.shots = target.shots | Cells::at(x, y).unwrap_or_default();
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let loser = SEATS.into_iter().find(|seat| self.sea(*seat).is_lost())?;
        Some(Outcome::win(loser.other(), "fleet_sunk"))
    }

    fn view(&self, viewer: Viewer) -> View {
        let seas = SEATS.map(|owner| self.sea(owner).view(sees_fleet(viewer, owner)));
        View { seas: seas.into(), fleet: LENGTHS.into() }
    }

    fn show_move(play: &Move, by: Seat, viewer: Viewer) -> Option<Move> {
        (matches!(play, Move::Fire { .. }) || sees_fleet(viewer, by)).then(|| play.clone())
    }

    fn legal_moves(&self, seat: Seat) -> Option<Vec<Move>> {
        let unshot = (!self.sea(seat.other()).shots).iter();
        self.deploying().is_empty().then(|| unshot.map(|(x, y)| Move::Fire { x, y }).collect())
    }
}

fn sees_fleet(viewer: Viewer, owner: Seat) -> bool {
    viewer.seat == Some(owner) || viewer.is_finished()
}
