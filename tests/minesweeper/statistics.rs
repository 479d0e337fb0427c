use gridhall::games::minesweeper::{Minesweeper, Move};
use gridhall::games::{Game, Hosted, Phase};
use serde_json::json;

use crate::table::{OVER, Table, WON, resolve};

fn three_bv(table: &Table) -> (u32, u32) {
    let statistics = table.state(OVER).statistics.unwrap();
    (statistics.three_bv, statistics.solved_three_bv)
}

#[test]
fn three_bv_counts_openings_and_the_numbers_that_touch_none() {
    assert_eq!(three_bv(&Table::drawn(".## #*# ###")), (8, 1));
    assert_eq!(three_bv(&Table::drawn("..*##*###")), (4, 1));
    // The two patches of zeros meet at a corner.
    assert_eq!(three_bv(&Table::drawn("###* #### #### *.##")), (1, 0));
}

#[test]
fn three_bv_is_the_number_of_reveals_when_zeros_go_first() {
    for seed in 0..20 {
        let mut table = Table::custom(16, 10, 30, seed);
        table.reveal((8, 5));
        let (mines, mut safe) = (table.mines(), table.points().collect::<Vec<_>>());
        safe.retain(|(x, y)| !mines[*y][*x]);
        safe.sort_by_cached_key(|point| table.around(*point).iter().any(|(x, y)| mines[*y][*x]));
        let reveals = 1 + safe.into_iter().filter_map(|point| table.reveal(point)).count() as u32;
        assert_eq!(three_bv(&table), (reveals, reveals));
    }
}

#[test]
fn rates_come_from_the_time_and_the_moves_that_had_an_effect() {
    let mut table = Table::drawn(".*#");
    for play in [Move::Flag { x: 1, y: 0 }, Move::Flag { x: 1, y: 0 }, Move::Reveal { x: 2, y: 0 }]
    {
        table.play(play);
    }
    assert_eq!(table.game.outcome(), WON);
    assert_eq!(
        json!(table.state(Phase::Finished { elapsed_ms: 1_600 }).statistics),
        json!({
            "threeBv": 2, "solvedThreeBv": 2, "threeBvPerSecond": 1.25,
            "clicks": 3, "efficiency": 0.667,
        })
    );
}

#[test]
fn a_resignation_before_any_mine_is_laid_has_nothing_to_show() {
    let mut table = Table::custom(3, 1, 1, 0);
    let statistics = json!({
        "threeBv": 0, "solvedThreeBv": 0, "threeBvPerSecond": null, "clicks": 0, "efficiency": null,
    });
    assert_eq!(
        json!(table.state(OVER)),
        json!({"rows": ["###"], "remainingMines": 1, "statistics": statistics})
    );
    table.play(Move::Flag { x: 0, y: 0 });
    assert_eq!(table.state(OVER).rows, ["F##"]);
}

#[test]
fn a_board_is_ranked_from_its_presets_least_three_bv() {
    // Mines and safe cells alternate, so that each safe cell adds one.
    let with_three_bv = |three_bv: usize| Table::drawn(&".*".repeat(three_bv)).game;
    let mut names = Vec::new();
    for (no_guess, suffix) in [(false, ""), (true, "-noguess")] {
        for (preset, least) in [("beginner", 5), ("intermediate", 30), ("expert", 100)] {
            let options = resolve(json!({"preset": preset, "noGuess": no_guess})).unwrap();
            assert_eq!(with_three_bv(least - 1).ranking(&options), None);
            let ranking = with_three_bv(least).ranking(&options).unwrap();
            assert_eq!(ranking.name(), format!("minesweeper-{preset}{suffix}"));
            names.push(ranking);
        }
    }
    assert_eq!(names, Minesweeper::RANKINGS);
    let custom = resolve(json!({"width": 9, "height": 9, "mines": 10})).unwrap();
    assert_eq!(with_three_bv(100).ranking(&custom), None);
}
