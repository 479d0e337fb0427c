//! Nobody can pass for somebody else.

use serde_json::json;

use super::accounts::{sign_in, sign_up};
use crate::support::{App, Player};

#[tokio::test]
async fn names_are_unique_whatever_their_case_or_form() {
    let app = App::new().await;
    for (name, twins) in [
        ("Zoë", ["ZOË", "zoe\u{308}"]),
        ("Straße", ["STRASSE", "stra\u{200b}sse"]),
        ("ΟΔΟΣ", ["οδος", "οδοσ"]),
        ("ada", ["ａｄａ", "\u{a0}ada\u{fe0f}"]),
    ] {
        assert_eq!(sign_up(&app, name).await.has(201).json()["account"]["name"], name);
        for twin in twins {
            sign_up(&app, twin).await.is_problem(409, "name_taken");
        }
    }
    for name in [
        "李",
        "می\u{200c}خواهم",
        "<b>#/%</b>",
        "Zoe",
        "Мария",
        "Γιώργος",
        "さくら",
        "राहुल",
        "שרה",
        "🎲",
        "⠁⠙⠁",
        &"\u{fdfa}".repeat(32),
    ] {
        assert_eq!(sign_up(&app, name).await.has(201).json()["account"]["name"], name);
    }
}

#[tokio::test]
async fn nobody_can_pass_for_the_engine_a_guest_or_a_deleted_player() {
    let app = App::new().await;
    for name in [
        "engine",
        "Deleted  Player",
        "Guest 12345",
        "\u{415}ngine",
        "ENGlNE",
        "De1eted p1ayer",
        "Deleted\u{2800}player",
        "Gu\u{435}st 12O45",
    ] {
        sign_up(&app, name).await.is_problem(409, "name_taken");
    }
    for name in ["Guest of honour", "Guest lol", "Engineer"] {
        sign_up(&app, name).await.has(201);
    }
}

#[tokio::test]
async fn a_name_that_looks_like_a_taken_one_is_taken_until_that_one_is_given_up() {
    let app = App::new().await;
    for (name, lookalikes) in [
        ("marble", ["m\u{430}rble", "marble\u{2800}", "rnarb1e"]),
        ("Max", ["\u{41c}\u{410}\u{425}", "\u{39c}ax", "\u{2800}Max"]),
        ("Ian Lee", ["lan Lee", "Ian\u{2800}Lee", "\u{406}an Lee"]),
    ] {
        let owner = Player::named(&app, name).await;
        let guest = Player::guest(&app).await;
        for lookalike in lookalikes {
            sign_up(&app, lookalike).await.is_problem(409, "name_taken");
            let claim = json!({"name": lookalike, "password": Player::PASSWORD});
            guest.send("PUT", "/me/credentials", claim).await.is_problem(409, "name_taken");
            sign_in(&app, lookalike, Player::PASSWORD).await.has(401);
        }
        let rename = json!({"name": format!("not {name}"), "currentPassword": Player::PASSWORD});
        owner.send("PUT", "/me/credentials", rename).await.has(200);
        sign_up(&app, lookalikes[0]).await.has(201);
    }
}
