use std::collections::HashSet;

use futures_util::future::join_all;

use crate::count;
use crate::support::{App, Reply};

const TO_SLIDING: [usize; 8] = [4, 2, 5, 3, 0, 8, 7, 1];

async fn call(app: &App, parameters: &str) -> Reply {
    app.get(&format!("/tictactoe/server?controller=api&{parameters}")).await
}

pub struct Table {
    app: App,
    pub id: String,
    pub players: Vec<String>,
}

impl Table {
    pub async fn new(app: &App, size: usize, seated: usize) -> Self {
        let id = call(app, &format!("method=start&boardsize={size}")).await.has(200).text;
        let mut table = Self { app: app.clone(), id, players: Vec::new() };
        for _ in 0..seated {
            table.players.push(table.ask("connect").await);
        }
        table
    }

    pub async fn ask(&self, method: &str) -> String {
        call(&self.app, &format!("method={method}&gameid={}", self.id)).await.has(200).text
    }

    /// Moves for the first player and the second in turn.
    pub async fn play(&self, cells: &[usize]) {
        for (turn, cell) in cells.iter().enumerate() {
            assert_eq!(self.try_move(turn % 2, cell).await.has(200).text, "true");
        }
    }

    async fn try_move(&self, seat: usize, position: impl std::fmt::Display) -> Reply {
        let (id, player) = (&self.id, &self.players[seat]);
        call(&self.app, &format!("method=move&gameid={id}&playerid={player}&position={position}"))
            .await
    }
}

#[tokio::test]
async fn the_example_game_comes_out_to_the_byte() {
    let app = App::new().await;
    assert_eq!(Table::new(&app, 3, 1).await.ask("status").await, "0");
    let table = Table::new(&app, 3, 2).await;
    assert!(table.id.len() == 10 && table.id.chars().all(|c| c.is_ascii_alphanumeric()));
    assert!(
        table.players.iter().all(|id| id.len() == 32 && id.chars().all(|c| c.is_ascii_hexdigit()))
    );
    assert_eq!([table.ask("status").await, table.ask("mode").await], ["1", "tictactoe"]);
    table.play(&TO_SLIDING[..2]).await;
    let grid = call(&app, &format!("method=grid&gameid={}", table.id)).await;
    assert_eq!(grid.text, r#"["","","O","","X","","","",""]"#);
    assert_eq!(
        [grid.header("content-type"), grid.header("cache-control")],
        ["application/json", "no-store"]
    );
    table.play(&TO_SLIDING[2..]).await;
    assert_eq!([table.ask("status").await, table.ask("mode").await], ["1", "slide"]);
    for (seat, cell, status) in [(0, 7, "2"), (1, 8, "1"), (0, 5, "3")] {
        table.try_move(seat, cell).await.has(200);
        assert_eq!(table.ask("status").await, status);
    }
    let blocked = Table::new(&app, 3, 2).await;
    blocked.play(&[2, 1, 5, 3, 6, 4, 7, 8]).await;
    assert_eq!(blocked.ask("status").await, "4");
}

#[tokio::test]
async fn any_verb_path_and_place_for_parameters_will_do() {
    let app = App::new().await;
    for path in [
        "/tictactoe/server",
        "/tictactoe/server/",
        "/~gq011/tictactoe/server",
        "/game/tictactoe/server/",
    ] {
        let id =
            app.post(path, "controller=api&method=start&boardSize=4&extra=1").await.has(200).text;
        let typed = format!("+{}%0D%0A", id.to_uppercase());
        let first = app
            .post(&format!("{path}?method=connect"), format!("gameid={typed}"))
            .await
            .has(200)
            .text;
        app.send("GET", path, &[], format!("method=connect&gameid={id}")).await.has(200);
        let form = format!("playerid={}&position=15", first.to_uppercase());
        assert_eq!(app.post(&format!("{path}?method=move&gameid={id}"), form).await.text, "true");
        let grid = app.post(&format!("{path}?method=grid&gameid={id}"), "").await.json();
        assert_eq!((grid.as_array().unwrap().len(), grid[15].as_str()), (16, Some("X")));
    }
    let id = call(&app, "method=start").await.text;
    assert_eq!(
        call(&app, &format!("method=grid&gameid={id}")).await.json().as_array().unwrap().len(),
        9
    );
}

#[tokio::test]
async fn errors_come_in_the_stated_order_and_change_nothing() {
    let app = App::new().await;
    let (waiting, playing, over) =
        (Table::new(&app, 3, 1).await, Table::new(&app, 3, 2).await, Table::new(&app, 3, 2).await);
    playing.play(&[4, 0]).await;
    over.play(&[0, 3, 1, 4, 2]).await;
    let before = app.stored().await;
    let mut replies = Vec::new();
    for (parameters, text) in [
        ("method=move", "You must provide a valid game ID"),
        ("method=status&gameid=", "You must provide a valid game ID"),
        ("method=move&gameid=none", "You must provide a valid player ID"),
        ("method=move&gameid=none&playerid=x", "Invalid Move/Command"),
        ("method=move&gameid=none&playerid=x&position=z", "That game does not exist"),
        ("method=connect&gameid=aaaaaaaaaa", "That game does not exist"),
        (
            &format!("method=move&gameid={}&playerid=x&position=z", waiting.id),
            "Player is not part of this game",
        ),
        (
            &format!("method=connect&gameid={}", playing.id),
            "You cant join this game as it is already full",
        ),
        (
            &format!("method=connect&gameid={}", over.id),
            "You cant join this game as it is already full",
        ),
        ("method=dance", "Invalid Move/Command"),
        ("", "Invalid Move/Command"),
        ("method=start&boardsize=2", "Invalid Move/Command"),
        ("method=start&boardsize=10", "Invalid Move/Command"),
        ("method=start&boardsize=three", "Invalid Move/Command"),
    ] {
        replies.push((call(&app, parameters).await, text));
    }
    for position in ["4", "9", "-1", "z", "99999999999999999999"] {
        replies.push((waiting.try_move(0, position).await, "Game not started"));
        replies.push((over.try_move(0, position).await, "Game is over"));
        replies.push((playing.try_move(1, position).await, "It is not your turn"));
        replies.push((playing.try_move(0, position).await, "Invalid Move/Command"));
    }
    replies.push((
        app.post("/tictactoe/server?method=start", "a".repeat(70_000)).await,
        "Unknown Error",
    ));
    replies.push((app.put("/tictactoe/server?method=start", "").await, "Unknown Error"));
    for (reply, text) in replies {
        assert_eq!((reply.status, reply.text.as_str()), (400, text));
    }
    let (id, player) = (&playing.id, &playing.players[0]);
    for parameters in [
        "method=start".to_owned(),
        format!("method=connect&gameid={}", waiting.id),
        format!("method=move&gameid={id}&playerid={player}&position=8"),
    ] {
        app.send("HEAD", &format!("/tictactoe/server?{parameters}"), &[], "").await.has(200);
    }
    assert_eq!(app.stored().await, before);
}

#[tokio::test(flavor = "multi_thread")]
async fn twenty_connects_at_once_fill_two_seats_with_secrets_that_stay_secret() {
    let app = App::new().await;
    let (apps, table) = ([app.twin(), app.clone()], Table::new(&app, 3, 0).await);
    let connect = format!("method=connect&gameid={}", table.id);
    let replies = join_all((0..20).map(|n| call(&apps[n % 2], &connect))).await;
    assert_eq!((count(&replies, 200), count(&replies, 400)), (2, 18));
    let (seated, refused): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| reply.status == 200);
    let secrets: HashSet<_> = seated.iter().map(|reply| &reply.text).collect();
    assert_eq!(secrets.len(), 2);
    let asked = join_all(["status", "mode", "grid"].map(|method| table.ask(method))).await;
    let everything_else = format!("{refused:?} {asked:?} {:?}", app.stored().await);
    assert!(secrets.iter().all(|secret| !everything_else.contains(*secret)));
}

#[tokio::test]
async fn ten_thousand_slides_take_no_more_room_than_ten() {
    let app = App::new().await;
    let table = Table::new(&app, 3, 2).await;
    table.play(&[4, 1, 5, 2, 6, 3, 8, 7]).await;
    let slides: Vec<_> = [4, 1, 0].into_iter().cycle().take(10_000).collect();
    let size = async || app.stored().await.iter().map(|item| item.value.len()).sum::<usize>();
    table.play(&slides[..10]).await;
    let after_ten = size().await;
    table.play(&slides[10..]).await;
    assert_eq!((size().await, table.ask("status").await.as_str()), (after_ten, "1"));
}
