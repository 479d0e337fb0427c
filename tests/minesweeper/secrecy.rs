use gridhall::games::minesweeper::{Minesweeper, Move};
use gridhall::games::{Game, Hosted, Phase};
use serde_json::json;

use crate::chances::{fitting_layouts, small_positions};
use crate::table::{OVER, Table};

#[test]
fn games_that_differ_only_in_covered_mines_look_and_answer_the_same() {
    let mut twins = 0;
    for mut table in small_positions().take(60) {
        for _ in 0..3 {
            let [(x, y), (qx, qy)] = [table.any_point(), table.any_point()];
            table.play(Move::Flag { x, y });
            table.play(Move::Question { x: qx, y: qy });
        }
        for mines in fitting_layouts(&table).iter().take(4) {
            let mut twin = table.twin(mines);
            twins += usize::from(twin.game.view(OVER) != table.game.view(OVER));
            for phase in [Phase::Waiting, Phase::Playing, Phase::Paused] {
                assert_eq!(twin.game.view(phase), table.game.view(phase));
            }
            assert_eq!(twin.hint(), table.hint());
            for _ in 0..40 {
                let play = table.any_move();
                let answer = table.game.decide(&play, &mut table.rng);
                assert_eq!(twin.game.decide(&play, &mut twin.rng), answer);
            }
        }
    }
    assert!(twins > 100, "only {twins} games differed");
}

#[test]
fn a_pause_shows_nothing_of_the_game() {
    let paused = Table::drawn("..Ff .q*#").game.view(Phase::Paused);
    assert_eq!(paused, Table::custom(4, 2, 2, 0).game.view(Phase::Paused));
    assert_eq!(
        json!(Minesweeper::present(&paused)),
        json!({"rows": ["####", "####"], "remainingMines": 2, "statistics": null})
    );
    assert_eq!(Minesweeper::hint(&paused), None);
}
