//! Looking at the mines, and moving them, behind the server's back. A game is named by its path.

use gridhall::internal::store::{Commit, Item, Write};
use serde_json::Value;

use super::App;

async fn items_of(app: &App, game: &str) -> Vec<Item> {
    let id = game.rsplit('/').next().unwrap();
    app.stored().await.into_iter().filter(|item| item.key.pk.ends_with(id)).collect()
}

/// Where an item has the board of a game's state, and where the layout of its first reveal.
const BOARDS: [&str; 2] = ["/match/game/rows", "/game/rows"];
const LAYOUTS: [&str; 2] = ["/action/play/layout", "/lastMove/action/play/layout"];

async fn edit(app: &App, game: &str, grids: &[&str], change: impl Fn(&mut Vec<Vec<char>>)) {
    for Item { key, value, .. } in items_of(app, game).await {
        let mut value: Value = serde_json::from_str(&value).unwrap();
        for place in grids {
            let Some(grid) = value.pointer_mut(place) else { continue };
            let mut rows = read(grid);
            change(&mut rows);
            *grid = rows.iter().map(String::from_iter).collect();
        }
        let write = Write::Put { key, value: value.to_string(), expires: None, expect: None };
        app.store.commit(Commit::new(vec![write]).unwrap()).await.unwrap();
    }
}

fn read(grid: &Value) -> Vec<Vec<char>> {
    grid.as_array().unwrap().iter().map(|row| row.as_str().unwrap().chars().collect()).collect()
}

/// Each mine's column and row.
pub async fn mines_of(app: &App, game: &str) -> Vec<(usize, usize)> {
    let state = items_of(app, game).await.into_iter().find(|item| item.key.sk == "state").unwrap();
    let state: Value = serde_json::from_str(&state.value).unwrap();
    let rows = read(BOARDS.iter().find_map(|place| state.pointer(place)).unwrap());
    let cells = (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (x, y)));
    cells.filter(|(x, y)| "*FQX".contains(rows[*y][*x])).collect()
}

/// Replaces a game's board with one in the stored format.
pub async fn set_rows(app: &App, game: &str, rows: &[&str]) {
    edit(app, game, &BOARDS, |old| *old = read(&rows.into())).await;
}

/// Moves a covered mine to a covered safe cell, in the state and the history alike. Marks stay put.
pub async fn move_mine(app: &App, game: &str, from: (usize, usize), to: (usize, usize)) {
    edit(app, game, &[BOARDS, LAYOUTS].concat(), |rows| {
        let safe = if rows.concat().contains(&'#') { '#' } else { '.' };
        for (x, y) in [from, to] {
            rows[y][x] = match rows[y][x] {
                '*' => safe,
                '#' | '.' => '*',
                mark if mark.is_uppercase() => mark.to_ascii_lowercase(),
                mark => mark.to_ascii_uppercase(),
            };
        }
    })
    .await;
}
