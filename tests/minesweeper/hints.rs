use std::collections::HashMap;

use gridhall::games::minesweeper::{HintReason, Minesweeper, Move};
use gridhall::games::{Game, Hosted, Phase};
use serde_json::json;

use crate::chances::{fitting_layouts, small_positions};
use crate::table::{LOST, OVER, Table, WON};

#[test]
fn a_hint_on_the_wire() {
    assert_eq!(
        json!(Table::drawn("#.*##*").hint()),
        json!({
            "move": {"type": "reveal", "x": 3, "y": 0},
            "reason": "guess",
            "explanation": "No cell is certain to be safe, and the best guess is (3, 0), \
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
        let hint = Table::drawn(rows).hint();
        assert_eq!((hint.reason, hint.explanation.as_str()), (reason, explanation));
    }
}

#[test]
fn flags_are_not_trusted() {
    assert_eq!(Table::drawn("f.*qfF").hint().chances, Table::drawn("#.*##*").hint().chances);
}

#[test]
fn a_wrong_flag_is_cleared_only_when_no_other_cell_is_safe() {
    assert_eq!(Table::drawn("#.*f#").hint().play, Move::Reveal { x: 4, y: 0 });
    let hint = Table::drawn("#.*f").hint();
    assert_eq!(hint.play, Move::Clear { x: 3, y: 0 });
    assert!(hint.explanation.ends_with("; clear its flag first."));
}

#[test]
fn the_first_hint_is_any_cell_that_can_be_revealed() {
    let hint = Table::start(json!({"preset": "expert"}), 0).hint();
    assert_eq!((hint.play, hint.reason), (Move::Reveal { x: 3, y: 3 }, HintReason::FirstReveal));
    assert!(hint.chances.iter().flatten().all(|chance| *chance == Some(0.0)));

    let mut table = Table::custom(2, 1, 1, 0);
    table.play(Move::Flag { x: 0, y: 0 });
    assert_eq!(table.hint().play, Move::Reveal { x: 1, y: 0 });
    table.play(Move::Flag { x: 1, y: 0 });
    assert_eq!(table.hint().play, Move::Clear { x: 0, y: 0 });
}

#[test]
fn a_guess_prefers_a_corner_among_equals() {
    let hint = Table::drawn("###*### ##*.*## ####### ##*#*## ##**###").hint();
    let (x, y) = hint.play.point();
    assert!([0, 6].contains(&x) && [0, 4].contains(&y), "{hint:?}");
}

#[test]
fn a_finished_game_has_no_hint() {
    assert_eq!(Minesweeper::hint(&Table::drawn(".*#").game.view(OVER)), None);
    for rows in [".*.", ".X#*"] {
        assert_eq!(Minesweeper::hint(&Table::drawn(rows).game.view(Phase::Playing)), None);
    }
}

#[test]
fn hints_always_have_an_effect_and_only_a_guess_can_lose() {
    let mut reasons = Vec::new();
    for seed in 0..40 {
        let mut table = Table::custom(8, 8, 12, seed);
        for _ in 0..10 {
            let (x, y) = table.any_point();
            table.play(Move::Flag { x, y });
        }
        while table.game.outcome().is_none() {
            let hint = table.hint();
            assert!(table.play(hint.play).is_some(), "{hint:?}");
            assert!(table.game.outcome() != LOST || hint.reason == HintReason::Guess);
            reasons.push(hint.reason);
        }
    }
    let rare = [HintReason::FirstReveal, HintReason::Enumeration, HintReason::Guess];
    assert!(rare.iter().all(|reason| reasons.contains(reason)));
}

fn is_won_by_hints(mut table: Table) -> bool {
    while table.game.outcome().is_none() {
        table.play(table.hint().play).unwrap();
    }
    table.game.outcome() == WON
}

#[test]
fn wrong_flags_never_change_how_hints_end_a_game() {
    let mut wins = 0;
    for seed in 0..50 {
        let mut table = Table::custom(8, 8, 12, seed);
        table.reveal((2, 2));
        let mut flagged = table.clone();
        for (x, y) in table.points().step_by(3) {
            flagged.play(Move::Flag { x, y });
        }
        let is_won = is_won_by_hints(table);
        assert_eq!(is_won_by_hints(flagged), is_won);
        wins += usize::from(is_won);
    }
    assert!(wins >= 30, "{wins}");
}

/// How many of these games, which look alike, the best play wins: found by trying every order.
fn most_wins(games: &[Table], seen: &mut HashMap<String, usize>) -> usize {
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
    let endgames = small_positions().filter(|table| table.shown().matches('#').count() <= 7);
    for table in endgames.filter(|table| table.hint().reason == HintReason::Guess).take(30) {
        let games: Vec<_> = fitting_layouts(&table).iter().map(|mines| table.twin(mines)).collect();
        let most = most_wins(&games, &mut HashMap::new());
        let wins = games.into_iter().map(is_won_by_hints).filter(|won| *won).count();
        assert_eq!(wins, most, "{}", table.shown());
    }
}
