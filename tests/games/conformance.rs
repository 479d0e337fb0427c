//! Every built-in game passes the test that an outside game would.

use gridhall::internal::games::dots::Dots;
use gridhall::internal::games::minesweeper::Minesweeper;
use gridhall::internal::games::seabattle::SeaBattle;
use gridhall::internal::games::{fourinarow, tictactoe};
use gridhall::{Game, Violation, check_game};
use serde_json::{Value, json};

fn check<G: Game>(options: Value, games: u64) -> Result<(), Violation> {
    check_game::<G>(&serde_json::from_value(options).unwrap(), games)
}

#[test]
fn tictactoe_conforms() -> Result<(), Violation> {
    check::<tictactoe::Position>(json!({}), 20)?;
    check::<tictactoe::Position>(json!({"size": 6, "winLength": 4}), 3)?;
    check::<tictactoe::Position>(json!({"variant": "slide"}), 5)
}

#[test]
fn minesweeper_conforms() -> Result<(), Violation> {
    check::<Minesweeper>(json!({}), 2)?;
    check::<Minesweeper>(json!({"width": 6, "height": 5, "mines": 8}), 5)?;
    check::<Minesweeper>(json!({"layout": ["..*.", "....", "*..."]}), 5)?;
    check::<Minesweeper>(json!({"preset": "beginner", "noGuess": true}), 1)
}

#[test]
fn four_in_a_row_conforms() -> Result<(), Violation> {
    check::<fourinarow::Position>(json!({}), 20)
}

#[test]
fn dots_conforms() -> Result<(), Violation> {
    check::<Dots>(json!({}), 2)?;
    check::<Dots>(json!({"width": 2, "height": 2}), 8)?;
    check::<Dots>(json!({"width": 10, "height": 2}), 1)?;
    check::<Dots>(json!({"width": 2, "height": 10}), 1)
}

#[test]
fn sea_battle_conforms() -> Result<(), Violation> {
    check::<SeaBattle>(json!({}), 1)
}
