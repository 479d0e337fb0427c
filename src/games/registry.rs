//! Every hosted game behind one set of types, so that the native API is written once.

use rand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Game, Hosted, Level, Outcome, Phase, Ranking, Refusal, Seat, Terms, minesweeper, tictactoe,
};
use crate::json::{self, Invalid, Object};

/// Takes, for each game, its variant's name, its `kind` on the wire, its module and its type.
macro_rules! register {
    ($($Variant:ident $kind:tt $module:ident::$Game:ident),+ $(,)?) => {
        /// Which game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
        pub enum Kind { $(#[serde(rename = $kind)] $Variant),+ }

        /// A game of any kind, with the options that it was made from.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum AnyGame {
            $(#[serde(rename = $kind)] $Variant { options: $module::Options, state: $module::$Game }),+
        }

        /// A game to create. Options that are left out take their defaults.
        #[derive(Deserialize, ToSchema)]
        #[serde(tag = "kind", deny_unknown_fields)]
        pub enum NewGame {
            $(#[serde(rename = $kind)] $Variant { options: Option<$module::Request> }),+
        }

        #[derive(Clone, Debug, Serialize, ToSchema)]
        #[serde(untagged)]
        #[schema(as = GameMove)]
        pub enum AnyMove { $($Variant($module::Move)),+ }

        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum AnyEvent { $(#[serde(rename = $kind)] $Variant(<$module::$Game as Game>::Event)),+ }

        #[derive(Clone, Debug)]
        pub enum AnyView { $($Variant { options: $module::Options, view: $module::View }),+ }

        /// The part of a game that depends on its kind.
        #[derive(Debug, Serialize, ToSchema)]
        #[serde(tag = "kind")]
        #[schema(as = GameBoard)]
        pub enum AnyState {
            $(#[serde(rename = $kind)] $Variant { options: $module::Options, state: $module::State }),+
        }

        /// The best move and why.
        #[derive(Debug, Serialize, ToSchema)]
        #[serde(tag = "kind")]
        #[schema(as = Advice)]
        pub enum AnyHint { $(#[serde(rename = $kind)] $Variant($module::Hint)),+ }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$Variant),+];

            /// Every leaderboard of every game.
            pub fn rankings() -> impl Iterator<Item = Ranking> {
                [$(<$module::$Game>::RANKINGS),+].into_iter().flatten().copied()
            }

            /// A new game from options as a client wrote them.
            pub fn start(self, options: &Object) -> Result<AnyGame, Invalid> {
                match self {
                    $(Self::$Variant => {
                        let options = <$module::$Game>::resolve(json::from_object(options)?)?;
                        Ok(AnyGame::$Variant { state: Hosted::start(&options), options })
                    })+
                }
            }

            /// A move as a client wrote it.
            pub fn read_move(self, play: &Object) -> Result<AnyMove, Invalid> {
                match self { $(Self::$Variant => json::from_object(play).map(AnyMove::$Variant)),+ }
            }
        }

        impl AnyGame {
            pub fn kind(&self) -> Kind {
                match self { $(Self::$Variant { .. } => Kind::$Variant),+ }
            }

            /// A game with the same options, before any move.
            pub fn restarted(&self) -> Self {
                match self {
                    $(Self::$Variant { options, .. } => {
                        Self::$Variant { options: Clone::clone(options), state: Hosted::start(options) }
                    })+
                }
            }

            /// The kind and the options, as a text that is the same exactly when they are.
            pub fn description(&self) -> String {
                match self {
                    $(Self::$Variant { options, .. } => json::canonical(serde_json::json!([$kind, options]))),+
                }
            }

            pub fn terms(&self) -> Terms {
                match self { $(Self::$Variant { options, .. } => <$module::$Game>::terms(options)),+ }
            }

            pub fn ranking(&self) -> Option<Ranking> {
                match self { $(Self::$Variant { options, state } => state.ranking(options)),+ }
            }

            pub fn is_costly(&self, play: &AnyMove) -> bool {
                match (self, play) {
                    $((Self::$Variant { state, .. }, AnyMove::$Variant(play)) => state.is_costly(play),)+
                    _ => false,
                }
            }
        }

        /// A move or an event of another kind of game has no effect.
        impl Game for AnyGame {
            type Move = AnyMove;
            type Event = AnyEvent;
            type View = AnyView;

            fn is_solo(&self) -> bool {
                match self { $(Self::$Variant { state, .. } => state.is_solo()),+ }
            }

            fn turn(&self) -> Seat {
                match self { $(Self::$Variant { state, .. } => state.turn()),+ }
            }

            fn decide(&self, play: &AnyMove, rng: &mut dyn Rng) -> Result<Option<AnyEvent>, Refusal> {
                match (self, play) {
                    $((Self::$Variant { state, .. }, AnyMove::$Variant(play)) => {
                        Ok(state.decide(play, rng)?.map(AnyEvent::$Variant))
                    })+
                    _ => Ok(None),
                }
            }

            fn apply(&mut self, event: &AnyEvent) {
                match (self, event) {
                    $((Self::$Variant { state, .. }, AnyEvent::$Variant(event)) => state.apply(event),)+
                    _ => {}
                }
            }

            fn outcome(&self) -> Option<Outcome> {
                match self { $(Self::$Variant { state, .. } => state.outcome()),+ }
            }

            fn view(&self, phase: Phase) -> AnyView {
                match self {
                    $(Self::$Variant { options, state } => {
                        AnyView::$Variant { options: Clone::clone(options), view: state.view(phase) }
                    })+
                }
            }

            fn is_timed(&self) -> bool {
                match self { $(Self::$Variant { state, .. } => state.is_timed()),+ }
            }
        }

        impl AnyEvent {
            /// The move that led to it, without anything that chance decided.
            pub fn to_move(&self) -> AnyMove {
                match self { $(Self::$Variant(event) => AnyMove::$Variant(<$module::$Game>::move_of(event))),+ }
            }
        }

        impl AnyView {
            pub fn present(self) -> AnyState {
                match self {
                    $(Self::$Variant { options, view } => {
                        AnyState::$Variant { options, state: <$module::$Game>::present(&view) }
                    })+
                }
            }

            pub fn hint(&self) -> Option<AnyHint> {
                match self { $(Self::$Variant { view, .. } => <$module::$Game>::hint(view).map(AnyHint::$Variant)),+ }
            }

            pub fn engine_move(&self, level: Level, rng: &mut dyn Rng) -> Option<AnyMove> {
                match self {
                    $(Self::$Variant { view, .. } => {
                        <$module::$Game>::engine_move(view, level, rng).map(AnyMove::$Variant)
                    })+
                }
            }
        }
    };
}

register! {
    TicTacToe "tictactoe" tictactoe::Position,
    Minesweeper "minesweeper" minesweeper::Minesweeper,
}
