use gridhall::internal::games::minesweeper::Hint;
use gridhall::internal::games::minesweeper::Move;
use gridhall::internal::games::minesweeper::State;
use gridhall::{Game, Phase, Seat};
use serde_json::json;

use crate::chances::{fitting_layouts, small_positions};
use crate::field::during;
use crate::field::{Field, OVER};

#[test]
fn games_that_differ_only_in_covered_mines_look_and_answer_the_same() {
    let mut twins = 0;
    for mut field in small_positions().take(60) {
        for _ in 0..3 {
            let [(x, y), (qx, qy)] = [field.any_point(), field.any_point()];
            field.play(Move::Flag { x, y });
            field.play(Move::Question { x: qx, y: qy });
        }
        for mines in fitting_layouts(&field).iter().take(4) {
            let mut twin = field.twin(mines);
            twins += usize::from(twin.game.view(during(OVER)) != field.game.view(during(OVER)));
            for phase in [Phase::Waiting, Phase::Playing, Phase::Paused] {
                assert_eq!(twin.game.view(during(phase)), field.game.view(during(phase)));
            }
            assert_eq!(twin.hint(), field.hint());
            for _ in 0..40 {
                let play = field.any_move();
                let answer = field.game.decide(Seat::FIRST, &play, &mut field.rng);
                assert_eq!(twin.game.decide(Seat::FIRST, &play, &mut twin.rng), answer);
            }
        }
    }
    assert!(twins > 100, "only {twins} games differed");
}

#[test]
fn a_pause_shows_nothing_of_the_game() {
    let paused = Field::drawn("..Ff .q*#").game.view(during(Phase::Paused));
    assert_eq!(paused, Field::custom(4, 2, 2, 0).game.view(during(Phase::Paused)));
    assert_eq!(
        json!(State::from(&paused)),
        json!({"rows": ["####", "####"], "remainingMines": 2, "statistics": null})
    );
    assert_eq!(Hint::new(&paused), None);
}
