//! The standings as a file.

use serde_json::json;

use crate::support::{App, Cup, Player};

#[tokio::test]
async fn the_file_has_a_line_for_each_entrant_best_first() {
    let app = App::new().await;
    let entrants = [Player::bot(&app, "Zoë, \"Z\"").await, Player::named(&app, "李").await];
    let cup = Cup::open(&entrants[1], json!({"gamesPerPair": 1}), &entrants).await;
    cup.order("start").await.has(200);
    cup.play_out().await;
    let file = app.get(&format!("/api/v1{}/standings.csv", cup.path)).await.has(200);
    assert_eq!(file.header("content-type"), "text/csv; charset=utf-8");
    let expected = format!(
        "\u{feff}rank,name,points,won,drawn,lost,byes,directEncounter,sonnebornBerger,wins,bot,withdrawn,id\r\n\
         1,\"Zoë, \"\"Z\"\"\",1,1,0,0,0,0,0,1,true,false,{}\r\n\
         2,李,0,0,0,1,0,0,0,0,false,false,{}\r\n",
        entrants[0].id, entrants[1].id
    );
    assert_eq!(file.text, expected);
}

#[tokio::test]
async fn a_name_that_a_spreadsheet_would_compute_or_convert_stays_text() {
    let app = App::new().await;
    let guarded = [
        "=1+1",
        "+bo",
        "-cy",
        "@SUM(A1)",
        "＝A1",
        "007",
        "1e5",
        "3/4",
        "May 5",
        "5 Mai",
        "Mon May 5 2025",
        "TRUE",
        "#N/A",
    ];
    let plain = ["May", "bot 7", "a=b", "r2d2", "s1234567", "e5", "20231234"];
    let cases = (guarded.iter().map(|name| (*name, format!("'{name}"))))
        .chain(plain.map(|name| (name, name.into())))
        .chain([("a;=B2", "\"a;'=B2\"".into())]);
    let cup = Cup::open(&Player::named(&app, "organiser").await, json!({}), &[]).await;
    for (name, cell) in cases {
        Player::named(&app, name).await.join(&cup.path).await.has(200);
        let file = app.get(&format!("/api/v1{}/standings.csv", cup.path)).await.text;
        assert_eq!(file.lines().last().unwrap().split(',').nth(1), Some(&*cell));
    }
}
