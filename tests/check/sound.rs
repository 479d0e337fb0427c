//! Servers that deserve to pass.

use gridhall::internal::check::{Level, Plan, Protocol, Report};

use crate::loopback::serve;
use crate::rivals::{deathmatch, minesweeper, noughts, oracle};
use crate::support::App;
use crate::{found, plan, run, text, unmet};

#[track_caller]
fn assert_flawless(report: &Report) {
    assert!(report.passed() && unmet(report, Level::Note).is_empty(), "{}", text(report));
}

#[tokio::test(flavor = "multi_thread")]
async fn gridhall_meets_every_check_and_note_twice_on_one_store() {
    let app = App::new().await;
    let url = serve(app.router.clone()).await;
    let unasked = run(plan(&url, &[])).await;
    assert_flawless(&unasked);
    assert_eq!(found(&unasked), Protocol::CLASSIC);
    let asked = run(plan(&url, &Protocol::ALL)).await;
    assert_flawless(&asked);
    assert_eq!(found(&asked), Protocol::ALL);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_full_run_asks_the_oracle_about_each_board_once() {
    let app = App::new().await;
    let url = serve(app.router.clone()).await;
    let report = run(Plan { quick: false, ..plan(&url, &[Protocol::Oracle]) }).await;
    assert_flawless(&report);
    assert!((19_683..19_700).contains(&report.protocols[0].requests), "{}", text(&report));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_smoke_test_leaves_no_account_and_no_rank() {
    let app = App::new().await;
    assert_flawless(&run(plan(&serve(app.router.clone()).await, &[Protocol::V1])).await);
    let stored = format!("{:?}", app.stored().await);
    for trace in ["account#", "name#", "rank#", "seek#"] {
        assert!(!stored.contains(trace), "{trace} in {stored}");
    }
}

#[tokio::test]
async fn solutions_unlike_gridhall_pass_and_differ_only_in_notes() {
    for (app, protocol, note) in [
        (noughts::app(None), Protocol::Noughts, "noughts.leaderboard"),
        (oracle::app(None), Protocol::Oracle, "oracle.strict"),
        (deathmatch::app(None), Protocol::Deathmatch, "deathmatch.slide"),
        (minesweeper::app(None), Protocol::Minesweeper, "minesweeper.read"),
    ] {
        let report = run(plan(&serve(app).await, &[])).await;
        assert_eq!(found(&report), [protocol]);
        assert!(report.passed(), "{}", text(&report));
        assert!(unmet(&report, Level::Note).contains(&note), "{}", text(&report));
    }
}
