//! The users of the operator's own app.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use gridhall::internal::service::upkeep;
use gridhall::internal::time::DAY;
use serde_json::json;

use super::names;
use crate::support::{App, Player, Reply};

async fn sign_in(app: &App, subject: &str, name: &str) -> Reply {
    app.operator().post("/admin/sessions", json!({"subject": subject, "name": name})).await
}

#[tokio::test(flavor = "multi_thread")]
async fn one_subject_is_one_account_and_one_name_however_requests_race() {
    let app = App::new().await;
    let instances = [app.clone(), app.twin(), app.twin()];
    let tries =
        (0..12).map(async |n| sign_in(&instances[n % 3], &format!("user {}", n % 4), "Ada").await);
    let sessions =
        Vec::from_iter(join_all(tries).await.into_iter().map(|reply| reply.has(201).json()));
    let ids = BTreeSet::from_iter(sessions.iter().map(|own| own["account"]["id"].to_string()));
    assert!((0..12).all(|n| sessions[n]["account"] == sessions[n % 4]["account"]));
    let names = names(&app, "").await;
    assert_eq!((ids.len(), BTreeSet::from_iter(&names).len(), &*names[0]), (4, 4, "Ada"));
}

#[tokio::test]
async fn any_wish_gives_a_usable_name() {
    let app = App::new().await;
    let long = "Augusta Ada King, Countess of Lovelace";
    let wishes = [
        ("  Bo\n\u{202e}Peep ", "Bo Peep"),
        (long, &long[..32]),
        (long, "Augusta Ada King, Counte "),
        ("Engine", "Engine "),
        ("Guest 12345", "Guest 12345 "),
        ("", "Player "),
        ("\u{200b}", "Player "),
    ];
    for (number, (wish, start)) in wishes.into_iter().enumerate() {
        let account =
            sign_in(&app, &number.to_string(), wish).await.has(201).json()["account"].clone();
        let rest = account["name"]
            .as_str()
            .unwrap()
            .strip_prefix(start)
            .unwrap_or_else(|| panic!("{account}"));
        assert_eq!(
            (rest.parse::<u32>().is_ok(), &account["guest"]),
            (start.ends_with(' '), &json!(false))
        );
    }
    for subject in ["", &"é".repeat(128)] {
        assert!(
            sign_in(&app, subject, "ada").await.is_problem(400, "malformed").contains("subject")
        );
    }
    sign_in(&app, &"x".repeat(255), "ada").await.has(201);
}

#[tokio::test]
async fn only_its_app_signs_it_in_and_it_never_expires_as_a_guest_would() {
    let app = App::new().await;
    let ada = Player::from_session(&app, sign_in(&app, "u/1", "ada").await);
    let credentials = json!({"name": "ada", "password": Player::PASSWORD});
    ada.send("PUT", "/me/credentials", &credentials).await.is_problem(403, "managed_account");
    app.post("/api/v1/sessions", &credentials).await.is_problem(401, "bad_credentials");
    app.post("/api/v1/accounts", &credentials).await.is_problem(409, "name_taken");
    assert!(!ada.get("/me").await.text.contains("u/1"));
    assert_eq!(names(&app, "subject=u%2F1").await, ["ada"]);

    app.clock.advance(DAY * 30);
    upkeep::run(&app.service, Some(DAY)).await.unwrap();
    let account = sign_in(&app, "u/1", "another wish").await.json()["account"].clone();
    assert_eq!([&account["id"], &account["name"]], [&ada.id, "ada"]);

    let path = format!("/admin/accounts/{}", ada.id);
    app.operator().send("PATCH", &path, json!({"banned": true})).await.has(200);
    sign_in(&app, "u/1", "ada").await.is_problem(403, "banned");
    app.operator().send("DELETE", &path, "").await.has(204);
    let new = sign_in(&app, "u/1", "ada").await.has(201).json()["account"].clone();
    assert!(new["id"] != ada.id && new["name"] == "ada");
}

#[tokio::test]
async fn its_sessions_can_be_ended_while_its_games_go_on() {
    let app = App::new().await;
    let session = async || Player::from_session(&app, sign_in(&app, "7", "ada").await);
    let (phone, laptop) = (session().await, session().await);
    let game = phone.create("tictactoe", json!({"opponent": "engine"})).await;
    let path = format!("/admin/accounts/{}/sessions", phone.id);
    app.operator().send("DELETE", &path, "").await.has(204);
    for device in [phone, laptop] {
        device.get("/me").await.is_problem(401, "unauthenticated");
    }
    assert_eq!(session().await.look(&game).await["status"], "playing");
}
