//! Each planted fault fails the checks that are about it, and no others.

use axum::Router;
use gridhall::internal::check::{BoardCount, Level, Plan, Protocol};

use crate::loopback::serve;
use crate::rivals::{deathmatch, minesweeper, noughts, oracle};
use crate::{fault, found, plan, run, text, unmet};

async fn fails_only(app: Router, protocol: Protocol, names: &[&str]) {
    let report = run(plan(&serve(app).await, &[protocol])).await;
    let ids: Vec<_> = names.iter().map(|name| format!("{protocol}.{name}")).collect();
    assert_eq!(unmet(&report, Level::Required), ids, "{}", text(&report));
    assert!(!report.passed());
    for id in ids {
        assert!(fault(&report, &id).reproduce.iter().any(|line| line.contains("curl")), "{id}");
    }
}

macro_rules! planted {
    ($rival:ident, $protocol:ident: $($test:ident: $flaw:ident => $failing:expr;)*) => {$(
        #[tokio::test]
        async fn $test() {
            fails_only($rival::app(Some($rival::Flaw::$flaw)), Protocol::$protocol, &$failing).await;
        }
    )*};
}

planted! { noughts, Noughts:
    a_racy_create: RacyCreate => ["race-create"];
    a_racy_move: RacyMove => ["race-move", "race-cell"];
    a_missed_diagonal: MissedDiagonal => ["diagonals"];
    a_ninth_move_win_called_a_draw: FullBoardIsDraw => ["ninth-move-win"];
    a_pair_known_in_one_order: OrderedPairs => ["pair-reversed", "race-create"];
    a_column_that_wraps_into_the_next_row: WrappingColumns => ["off-board"];
    moves_after_a_win: PlaysOnAfterWin => ["game-over"];
}

planted! { oracle, Oracle:
    an_oracle_that_settles_for_draws: SettlesForDraws => ["takes-wins"];
    an_oracle_that_plays_finished_games: PlaysFinishedGames => ["finished"];
    an_oracle_that_never_opens: NeverOpens => ["example", "legal-move", "never-loses", "takes-wins"];
    a_line_break_after_the_board: TrailingNewline => ["example"];
}

planted! { deathmatch, Deathmatch:
    a_third_seat: ThirdSeat => ["full"];
    marks_that_overwrite: Overwrites => ["cell-taken"];
    the_wrong_winner: AlwaysCreditsFirst => ["rows", "columns", "diagonals"];
    a_transposed_grid: TransposedGrid => ["grid"];
    a_full_board_that_is_stuck: NeverSlides => ["no-draw"];
    errors_with_status_200: ErrorsAre200 => [
        "full", "not-started", "turns", "cell-taken", "game-over", "stranger", "off-board",
        "unknown-game", "missing-ids",
    ];
}

planted! { minesweeper, Minesweeper:
    visible_mines: VisibleMines => ["hidden"];
    mines_in_the_cell_list: MinesInTheCellList => ["hidden"];
    swapped_rows_and_columns: SwappedAxes => ["axes"];
    flags_that_stick: StickyFlags => ["flag", "remaining"];
    play_after_a_loss: PlaysOnAfterLoss => ["after-loss"];
    play_after_one_refusal_in_a_lost_game: RefusesOneVisitAfterLoss => ["after-loss"];
    play_after_one_refusal_in_a_won_game: RefusesOneVisitAfterWin => ["after-win"];
    a_game_that_cannot_be_won: NeverWon => ["win", "after-win"];
}

#[tokio::test]
async fn counts_that_ignore_diagonals() {
    let url = serve(minesweeper::app(Some(minesweeper::Flaw::IgnoresDiagonals))).await;
    let report = run(plan(&url, &[])).await;
    assert_eq!(found(&report), [Protocol::Minesweeper]);
    // The checks that win by the counts may fail too, or be lucky.
    assert_eq!(unmet(&report, Level::Required)[0], "minesweeper.counts");
}

#[tokio::test]
async fn one_losing_move_among_all_the_boards() {
    let url = serve(oracle::app(Some(oracle::Flaw::OneLosingMove))).await;
    let mut plan = Plan { quick: false, ..plan(&url, &[Protocol::Oracle]) };
    // Enough for the playable boards, which come first.
    plan.limits.requests = 4600;
    let report = run(plan).await;
    assert_eq!(unmet(&report, Level::Required)[..2], ["oracle.never-loses", "oracle.wrong-turn"]);
    let losing = fault(&report, "oracle.never-loses");
    assert_eq!(losing.expected, "`x   o    ` for `x        `");
    assert_eq!(losing.got, "`xo       `, after which x can force a win");
    assert_eq!(losing.boards.unwrap().failed, 1);
    assert_eq!(losing.reproduce.len(), 1);
    assert!(losing.reproduce[0].contains("/?board=x++++++++'"), "{losing:?}");
}

#[tokio::test]
async fn what_an_oracle_puts_round_its_board_is_named_and_costs_one_check() {
    for (flaw, cause) in [
        (oracle::Flaw::WrappedInJson, "not wrapped in JSON"),
        (oracle::Flaw::TrailingNewline, "not with a line break"),
    ] {
        let report = run(plan(&serve(oracle::app(Some(flaw))).await, &[])).await;
        assert_eq!(unmet(&report, Level::Required), ["oracle.example"]);
        assert!(fault(&report, "oracle.example").expected.ends_with(cause), "{}", text(&report));
    }
}

#[tokio::test]
async fn every_failing_board_is_counted_and_asked_only_once() {
    let url = serve(oracle::app(Some(oracle::Flaw::NeverOpens))).await;
    let report = run(Plan { quick: false, ..plan(&url, &[Protocol::Oracle]) }).await;
    // The positions in which the player who began is to move.
    let count = BoardCount { failed: 2423, asked: 4520 };
    assert_eq!(fault(&report, "oracle.legal-move").boards, Some(count));
    assert!(text(&report).contains("boards:   2423 failed, of 4520 asked"));
    assert!((19_683..19_700).contains(&report.protocols[0].requests));
}
