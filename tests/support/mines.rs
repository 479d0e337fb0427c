//! Looking at the mines, and moving them, behind the server's back. A game is named by its path.

use gridhall::store::{Commit, Item, Write};
use serde_json::Value;

use super::App;

async fn items_of(app: &App, game: &str) -> Vec<Item> {
    let id = game.rsplit('/').next().unwrap();
    app.stored().await.into_iter().filter(|item| item.key.pk.ends_with(id)).collect()
}

/// The board in a game's state, or the layout in its history.
fn grid_in(value: &mut Value) -> Option<&mut Value> {
    let mut fields = value.as_object_mut()?.iter_mut();
    fields.find_map(
        |(name, value)| {
            if name == "rows" || name == "layout" { Some(value) } else { grid_in(value) }
        },
    )
}

async fn edit(app: &App, items: Vec<Item>, change: impl Fn(&mut Vec<Vec<char>>)) {
    for Item { key, value, .. } in items {
        let mut value: Value = serde_json::from_str(&value).unwrap();
        let Some(grid) = grid_in(&mut value) else { continue };
        let mut rows = read(grid);
        change(&mut rows);
        *grid = rows.iter().map(String::from_iter).collect();
        let write = Write::Put { key, value: value.to_string(), expires: None, expect: None };
        app.store.commit(Commit::new(vec![write]).unwrap()).await.unwrap();
    }
}

fn read(grid: &Value) -> Vec<Vec<char>> {
    grid.as_array().unwrap().iter().map(|row| row.as_str().unwrap().chars().collect()).collect()
}

async fn state_of(app: &App, game: &str) -> Item {
    items_of(app, game).await.into_iter().find(|item| item.key.sk == "state").unwrap()
}

/// Each mine's column and row.
pub async fn mines_of(app: &App, game: &str) -> Vec<(usize, usize)> {
    let rows = read(
        grid_in(&mut serde_json::from_str(&state_of(app, game).await.value).unwrap()).unwrap(),
    );
    let cells = (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (x, y)));
    cells.filter(|(x, y)| "*FQX".contains(rows[*y][*x])).collect()
}

/// Replaces a game's board with one in the stored format.
pub async fn set_rows(app: &App, game: &str, rows: &[&str]) {
    edit(app, vec![state_of(app, game).await], |old| *old = read(&rows.into())).await;
}

/// Moves a covered mine to a covered safe cell, in the state and the history alike. Marks stay put.
pub async fn move_mine(app: &App, game: &str, from: (usize, usize), to: (usize, usize)) {
    edit(app, items_of(app, game).await, |rows| {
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
