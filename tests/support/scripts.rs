//! Small scripted games, and installing them.

use gridhall::internal::api::{AdminToken, HttpConfig};

use super::{App, Reply};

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
    pub async fn as_admin(&self, method: &str, kind: &str, body: &str) -> Reply {
        let admin_token = Some(AdminToken::new(ADMIN_TOKEN));
        let app = self.clone().with_config(&HttpConfig { admin_token, ..HttpConfig::default() });
        let bearer = format!("Bearer {ADMIN_TOKEN}");
        let path = format!("/api/v1/admin/kinds/{kind}");
        app.send(method, &path, &[("authorization", &bearer)], body).await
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
