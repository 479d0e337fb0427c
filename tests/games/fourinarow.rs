//! Four in a row: its rules by counting, and its engine against a plain solver.

use gridhall::internal::games::fourinarow::{Move, Position, engine};
use gridhall::{Game, Level, Outcome, Seat, Viewer};
use serde_json::json;

use crate::players::{
    after, count_sequences, engine_move, play_out, quiet_position, record, seeded,
};
use crate::solver::is_optimal;

fn played(columns: &str) -> Position {
    let moves = columns.bytes().map(|digit| Move::Drop { x: usize::from(digit - b'0') });
    moves.fold(Position::default(), |game, play| after(&game, &play))
}

/// No game ends in six moves, so only a seventh disc in one column is missing. The benchmark counts eight.
#[test]
fn the_sequences_of_seven_moves_are_all_but_those_that_overfill_a_column() {
    assert_eq!(count_sequences(&Position::default(), 7), 7_u64.pow(7) - 7);
}

#[test]
fn a_line_in_any_direction_wins_and_is_shown_whole() {
    for (columns, winner, line) in [
        ("0101010", Seat::FIRST, vec![(0, 2), (0, 3), (0, 4), (0, 5)]),
        ("001133442", Seat::FIRST, vec![(0, 5), (1, 5), (2, 5), (3, 5), (4, 5)]),
        ("01123223363", Seat::FIRST, vec![(0, 5), (1, 4), (2, 3), (3, 2)]),
        ("065543443303", Seat::SECOND, vec![(3, 2), (4, 3), (5, 4), (6, 5)]),
    ] {
        let game = played(columns);
        assert_eq!(game.outcome(), Some(Outcome::win(winner, "line")), "{columns}");
        let shown = game.view(Viewer::playing(winner)).winning_line.unwrap();
        assert_eq!(shown.iter().map(|cell| (cell.x, cell.y)).collect::<Vec<_>>(), line);
    }
}

#[test]
fn a_full_board_is_a_draw() {
    let rows = json!(["xxooxxo", "ooxxoox", "xxooxxo", "ooxxoox", "xxooxxo", "ooxxoox"]);
    let game: Position = serde_json::from_value(rows).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::draw("board_full")));
}

#[test]
fn a_full_column_and_one_off_the_board_are_refused() {
    let refusal = |x| played("333333").decide(Seat::FIRST, &Move::Drop { x }, &mut seeded(0));
    let codes = [3, 7, usize::MAX].map(|x| refusal(x).unwrap_err().code().to_owned());
    assert_eq!(codes, ["column_full", "off_board", "off_board"]);
}

#[test]
fn rows_that_are_no_board_do_not_load() {
    for (above, bottom) in [
        ("x......", "......."),
        (".......", "o......"),
        (".......", "x......."),
        (".......", "é....."),
    ] {
        let rows = json!([".......", ".......", ".......", ".......", above, bottom]);
        assert!(serde_json::from_value::<Position>(rows).is_err(), "{above} {bottom}");
    }
}

#[test]
fn best_keeps_the_value_of_late_positions() {
    let mut rng = seeded(0);
    for discs in (25..=40).cycle().take(150) {
        let game = quiet_position(discs, &mut rng);
        let choice = engine::best(game, &mut rng).unwrap();
        assert!(choice.is_exact && is_optimal(game, choice.play), "{game:?}");
    }
}

#[test]
fn best_proves_its_fifteenth_move() {
    let mut rng = seeded(0);
    for _ in 0..10 {
        let game = quiet_position(14, &mut rng);
        assert!(engine::best(game, &mut rng).unwrap().is_exact, "{game:?}");
    }
}

#[test]
fn every_level_takes_a_win_in_one_before_it_blocks() {
    for (level, seed) in [Level::Easy, Level::Medium, Level::Best].into_iter().cycle().zip(0..30) {
        assert_eq!(
            engine_move(&played("060606"), 2, level, &mut seeded(seed)),
            Move::Drop { x: 0 }
        );
    }
}

#[test]
fn the_levels_are_in_order_of_strength() {
    let (wins, losses) = record(&Position::default(), Level::Medium, Level::Easy, 20);
    assert!(wins > 3 * losses, "{wins} to {losses}");

    // An opening takes `best` too long without optimisation, so each has both sides of later games.
    let (mut rng, mut lead) = (seeded(0), 0);
    for _ in 0..12 {
        let game = quiet_position(18, &mut rng);
        for levels in [[Level::Best, Level::Medium], [Level::Medium, Level::Best]] {
            let winner = play_out(game, &levels, &mut rng).winner();
            lead +=
                winner.map_or(0, |seat| if levels[seat.index()] == Level::Best { 1 } else { -1 });
        }
    }
    assert!(lead > 0, "{lead}");
}
