use std::collections::HashMap;

use gridhall::internal::games::minesweeper::Hint;
use gridhall::internal::games::minesweeper::{HintReason, Move};
use gridhall::{Game, Seat, Viewer};
use serde_json::json;

use crate::chances::{fitting_layouts, small_positions};
use crate::field::during;
use crate::field::{Field, LOST, OVER, WON};

#[test]
fn a_hint_on_the_wire() {
    assert_eq!(
        json!(Field::drawn("#.*##*").hint()),
        json!({
            "move": {"type": "reveal", "x": 5, "y": 0},
            "reason": "guess",
            "explanation": "No cell is certain to be safe, and the best guess is (5, 0), \
                whose chance of a mine is 33.3%.",
            "exact": true,
            "chances": [[0.5, null, 0.5, 0.333333, 0.333333, 0.333333]],
        })
    );
}

#[test]
fn each_kind_of_proof_is_explained() {
    let cases = [
        (
            ".*.#*#",
            HintReason::Deduction,
            "Every mine around the 1 at (2, 0) is accounted for, so (3, 0) is safe.",
        ),
        (
            "..# *## ##*",
            HintReason::Deduction,
            "Together, the 1 at (0, 0) and the 1 at (1, 0) leave no room for a mine at (2, 0).",
        ),
        (
            "#.*#",
            HintReason::Enumeration,
            "No arrangement of the mines that fits the numbers has one at (3, 0).",
        ),
    ];
    for (rows, reason, explanation) in cases {
        let hint = Field::drawn(rows).hint();
        assert_eq!((hint.reason, hint.explanation.as_str()), (reason, explanation));
    }
}

#[test]
fn flags_are_not_trusted() {
    assert_eq!(Field::drawn("f.*qfF").hint().chances, Field::drawn("#.*##*").hint().chances);
}

#[test]
fn a_wrong_flag_is_cleared_only_when_no_other_cell_is_safe() {
    assert_eq!(Field::drawn("#.*f#").hint().play, Move::Reveal { x: 4, y: 0 });
    let hint = Field::drawn("#.*f").hint();
    assert_eq!(hint.play, Move::Clear { x: 3, y: 0 });
    assert!(hint.explanation.ends_with("; clear its flag first."));
}

#[test]
fn the_first_hint_is_any_cell_that_can_be_revealed() {
    let hint = Field::start(json!({"preset": "expert"}), 0).hint();
    assert_eq!((hint.play, hint.reason), (Move::Reveal { x: 3, y: 3 }, HintReason::FirstReveal));
    assert!(hint.chances.iter().flatten().all(|chance| *chance == Some(0.0)));

    let mut field = Field::custom(2, 1, 1, 0);
    field.play(Move::Flag { x: 0, y: 0 });
    assert_eq!(field.hint().play, Move::Reveal { x: 1, y: 0 });
    field.play(Move::Flag { x: 1, y: 0 });
    assert_eq!(field.hint().play, Move::Clear { x: 0, y: 0 });
}

#[test]
fn a_guess_prefers_a_corner_among_equals() {
    let hint = Field::drawn("###*### ##*.*## ####### ##*#*## ##**###").hint();
    let (x, y) = hint.play.point();
    assert!([0, 6].contains(&x) && [0, 4].contains(&y), "{hint:?}");
}

#[test]
fn a_toss_that_nothing_can_settle_is_taken_before_safer_guesses() {
    let hint = Field::drawn("*#*####### ..*####*## ..*####### ***##*#### ###*####*#").hint();
    assert!([(0, 0), (1, 0)].contains(&hint.play.point()), "{hint:?}");
    assert_eq!(hint.chances[0][0], Some(0.5));
    assert!(hint.chances[0][9] < Some(0.2));
}

#[test]
fn a_cell_whose_number_is_known_is_not_guessed_though_none_is_safer() {
    let hint = Field::drawn("#*.*###### **.*###### ...*###*## ****#*#### ####*###*#").hint();
    let (x, y) = hint.play.point();
    assert_ne!((x, y), (0, 0));
    assert_eq!((hint.reason, hint.chances[y][x]), (HintReason::Guess, hint.chances[0][0]));
}

#[test]
fn a_finished_game_has_no_hint() {
    assert_eq!(Hint::new(&Field::drawn(".*#").game.view(during(OVER))), None);
    for rows in [".*.", ".X#*"] {
        assert_eq!(Hint::new(&Field::drawn(rows).game.view(Viewer::playing(Seat::FIRST))), None);
    }
}

#[test]
fn hints_always_have_an_effect_and_only_a_guess_can_lose() {
    let mut reasons = Vec::new();
    for seed in 0..15 {
        let mut field = Field::custom(8, 8, 12, seed);
        for _ in 0..10 {
            let (x, y) = field.any_point();
            field.play(Move::Flag { x, y });
        }
        while field.game.outcome().is_none() {
            let hint = field.hint();
            assert!(field.play(hint.play).is_some(), "{hint:?}");
            assert!(field.game.outcome() != LOST || hint.reason == HintReason::Guess);
            reasons.push(hint.reason);
        }
    }
    let rare = [HintReason::FirstReveal, HintReason::Enumeration, HintReason::Guess];
    assert!(rare.iter().all(|reason| reasons.contains(reason)));
}

fn is_won_by_hints(mut field: Field) -> bool {
    while field.game.outcome().is_none() {
        field.play(field.hint().play).unwrap();
    }
    field.game.outcome() == WON
}

#[test]
fn wrong_flags_never_change_how_hints_end_a_game() {
    let mut wins = 0;
    for seed in 0..20 {
        let mut field = Field::custom(8, 8, 10, seed);
        field.reveal((2, 2));
        let mut flagged = field.clone();
        for (x, y) in field.points().step_by(3) {
            flagged.play(Move::Flag { x, y });
        }
        let is_won = is_won_by_hints(field);
        assert_eq!(is_won_by_hints(flagged), is_won);
        wins += usize::from(is_won);
    }
    assert!(wins >= 12, "{wins}");
}

/// How many of these games, which look alike, the best play wins: found by trying every order.
fn most_wins(games: &[Field], seen: &mut HashMap<String, usize>) -> usize {
    let shown = games[0].shown();
    if games.len() == 1 {
        return 1;
    }
    if let Some(wins) = seen.get(&shown) {
        return *wins;
    }
    let mut most = 0;
    for point in games[0].points() {
        let mut alike = HashMap::<_, Vec<_>>::new();
        for mut game in games.iter().cloned() {
            if game.reveal(point).is_some() && game.game.outcome() != LOST {
                alike.entry(game.shown()).or_default().push(game);
            }
        }
        most = most.max(alike.values().map(|games| most_wins(games, seen)).sum());
    }
    seen.insert(shown, most);
    most
}

#[test]
fn hints_play_an_endgame_perfectly() {
    let endgames = small_positions().filter(|field| field.shown().matches('#').count() <= 7);
    for field in endgames.filter(|field| field.hint().reason == HintReason::Guess).take(30) {
        let games: Vec<_> = fitting_layouts(&field).iter().map(|mines| field.twin(mines)).collect();
        let most = most_wins(&games, &mut HashMap::new());
        let wins = games.into_iter().map(is_won_by_hints).filter(|won| *won).count();
        assert_eq!(wins, most, "{}", field.shown());
    }
}
