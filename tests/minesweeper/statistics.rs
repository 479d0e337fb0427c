use gridhall::internal::games::minesweeper::Move;
use gridhall::{Game, Phase};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::field::{Field, OVER, WON};

fn three_bv(field: &Field) -> (u32, u32) {
    let statistics = field.state(OVER).statistics.unwrap();
    (statistics.three_bv, statistics.solved_three_bv)
}

#[test]
fn three_bv_counts_openings_and_the_numbers_that_touch_none() {
    assert_eq!(three_bv(&Field::drawn(".## #*# ###")), (8, 1));
    assert_eq!(three_bv(&Field::drawn("..*##*###")), (4, 1));
    // The two patches of zeros meet at a corner.
    assert_eq!(three_bv(&Field::drawn("###* #### #### *.##")), (1, 0));
}

#[test]
fn three_bv_is_the_number_of_reveals_when_zeros_go_first() {
    for seed in 0..20 {
        let mut field = Field::custom(16, 10, 30, seed);
        field.reveal((8, 5));
        let (mines, mut safe) = (field.mines(), field.points().collect::<Vec<_>>());
        safe.retain(|(x, y)| !mines[*y][*x]);
        safe.sort_by_cached_key(|point| field.around(*point).iter().any(|(x, y)| mines[*y][*x]));
        let reveals = 1 + safe.into_iter().filter_map(|point| field.reveal(point)).count() as u32;
        assert_eq!(three_bv(&field), (reveals, reveals));
    }
}

#[test]
fn rates_come_from_the_time_and_the_moves_that_had_an_effect() {
    let mut field = Field::drawn(".*#");
    for play in [Move::Flag { x: 1, y: 0 }, Move::Flag { x: 1, y: 0 }, Move::Reveal { x: 2, y: 0 }]
    {
        field.play(play);
    }
    assert_eq!(field.game.outcome(), WON);
    assert_eq!(
        json!(field.state(Phase::Finished { elapsed_ms: 1_600, wasted_moves: 1 }).statistics),
        json!({
            "threeBv": 2, "solvedThreeBv": 2, "threeBvPerSecond": 1.25,
            "clicks": 4, "effectiveClicks": 3, "efficiency": 0.5, "throughput": 0.667,
        })
    );
}

#[test]
fn a_resignation_before_any_mine_is_laid_has_nothing_to_show() {
    let mut field = Field::custom(3, 1, 1, 0);
    let statistics = json!({
        "threeBv": 0, "solvedThreeBv": 0, "threeBvPerSecond": null,
        "clicks": 0, "effectiveClicks": 0, "efficiency": null, "throughput": null,
    });
    assert_eq!(
        json!(field.state(OVER)),
        json!({"rows": ["###"], "remainingMines": 1, "statistics": statistics})
    );
    field.play(Move::Flag { x: 0, y: 0 });
    assert_eq!(field.state(OVER).rows, ["F##"]);
}

#[test]
fn a_board_is_ranked_from_its_presets_least_three_bv() {
    let mut rng = SmallRng::seed_from_u64(0);
    for (width, height, mines, least) in [(9, 9, 10, 5), (16, 16, 40, 30), (30, 16, 99, 100)] {
        // The mines start in one heap, and are scattered until both sides of the limit are met.
        let mut seen = Vec::new();
        while !(seen.contains(&(least - 1)) && seen.contains(&least)) {
            let mut cells =
                [vec!["*"; mines], vec!["#"; width * height - mines - 1], vec!["."]].concat();
            for mine in 0..mines {
                cells.swap(mine, rng.random_range(mines..width * height - 1));
                let field = Field::drawn(
                    &cells.chunks(width).map(<[_]>::concat).collect::<Vec<_>>().join(" "),
                );
                let three_bv = field.state(OVER).statistics.unwrap().three_bv;
                assert_eq!(field.game.counts(), three_bv >= least);
                seen.push(three_bv);
            }
        }
    }
}
