//! Small scripted games, and installing them.

use gridhall::internal::api::{AdminToken, HttpConfig};

use super::{App, Player, Reply};

pub const ADMIN_TOKEN: &str = "an-admin-token-of-32-characters!";

/// The kind `count`: seats add `by` to a total in turn, and whoever reaches 10 wins. `top` is on line
/// 1, `play` on line 10, and `members` on line 12, where they replace those of the same name.
pub fn counting(top: &str, play: &str, members: &str) -> String {
    format!(
        r#"{top}
export default {{
  kind: "count", name: "Counting", players: {{ min: 2, max: 4 }},
  setup: ({{ players }}) => ({{ total: 0, turn: 0, players }}),
  toMove: (state) => [state.turn],
  legalMoves: () => [1, 2, 3].map((by) => ({{ type: "add", by }})),
  result: ({{ total, last }}) => (total < 10 ? null : {{ winner: last, reason: "reached" }}),
  play(state, {{ seat, move, random, refuse }}) {{
    Object.assign(state, {{ total: state.total + move.by, last: seat, turn: (seat + 1) % state.players }});
    {play}
  }},
  {members}
}};
"#
    )
}

/// The first block of JavaScript in the README.
pub fn readme_game() -> &'static str {
    let (_, rest) = include_str!("../../README.md").split_once("```js\n").unwrap();
    rest.split_once("```").unwrap().0
}

impl App {
    pub fn admin_config() -> HttpConfig {
        HttpConfig { admin_token: Some(AdminToken::new(ADMIN_TOKEN)), ..HttpConfig::default() }
    }

    /// Sends the admin token, to this instance with its admin routes switched on.
    pub fn operator(&self) -> Player {
        let app = self.clone().with_config(&Self::admin_config());
        Player { app, token: ADMIN_TOKEN.into(), id: String::new() }
    }

    pub async fn as_admin(&self, method: &str, kind: &str, body: &str) -> Reply {
        self.operator().send(method, &format!("/admin/kinds/{kind}"), body).await
    }

    pub async fn install(&self, source: &str) -> Reply {
        self.as_admin("PUT", "count", source).await
    }

    /// A new server, with a variant of [`counting`] on it.
    pub async fn counting(top: &str, play: &str, members: &str) -> Self {
        let app = Self::new().await;
        app.install(&counting(top, play, members)).await.has(201);
        app
    }
}
