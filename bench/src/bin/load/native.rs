//! Load through `/api/v1`, with a token and a fresh idempotency key on every request.

use std::fmt::Arguments;

use crate::drive::{Client, GAMES_EACH};
use crate::http::{Connection, field};
use crate::{Result, SCRIPTS};

const LEADERS: usize = 200;
const SEEK: &str = r#"{"kind":"tictactoe","options":{"opponent":"anyone"}}"#;

/// Whose tic-tac-toe is played.
#[derive(Clone, Copy)]
pub enum Rules {
    BuiltIn,
    Script,
    Adapter,
}

impl Rules {
    fn creation(self) -> &'static str {
        match self {
            Self::BuiltIn => r#"{"kind":"tictactoe"}"#,
            Self::Script => r#"{"kind":"plain"}"#,
            Self::Adapter => r#"{"kind":"adapted"}"#,
        }
    }

    fn place(self, cell: usize) -> String {
        match self {
            Self::Adapter => format!(r#"{{"type":"move","name":"place","args":[{cell}]}}"#),
            _ => format!(r#"{{"type":"place","x":{},"y":{}}}"#, cell % 3, cell / 3),
        }
    }
}

/// Two guests of its own, and their game.
pub struct Duel {
    rules: Rules,
    pub tokens: [String; 2],
    script: &'static [usize],
    pub game: String,
    /// The game's requests so far: its creation, the join, and then the moves.
    requests: usize,
}

impl Duel {
    pub async fn new(connection: &mut Connection, rules: Rules, number: usize) -> Result<Self> {
        let mut guest = async || {
            field(
                connection
                    .call(format_args!("POST /api/v1/accounts"), format_args!(""), "{}")
                    .await?,
                "token",
            )
        };
        let tokens = [guest().await?, guest().await?];
        Ok(Self {
            rules,
            tokens,
            script: SCRIPTS[number % SCRIPTS.len()],
            game: String::new(),
            requests: 0,
        })
    }

    pub async fn step(&mut self, connection: &mut Connection) -> Result<()> {
        let (game, token) = (&self.game, &self.tokens[self.requests % 2]);
        let mut post = async |route: Arguments<'_>, body: &str| {
            let headers = format_args!(
                "authorization: Bearer {token}\r\nidempotency-key: {:x}\r\n",
                rand::random::<u128>()
            );
            field(
                connection.call(format_args!("POST /api/v1/games{route}"), headers, body).await?,
                "id",
            )
        };
        self.game = match self.requests {
            0 => post(format_args!(""), self.rules.creation()).await?,
            1 => post(format_args!("/{game}/join"), "").await?,
            number => {
                let cell = self.script[number - 2];
                post(format_args!("/{game}/moves"), &self.rules.place(cell)).await?
            }
        };
        self.requests = (self.requests + 1) % (self.script.len() + 2);
        Ok(())
    }
}

/// Fills the tic-tac-toe leaderboard with the winners of matched games, and gives a game's path.
pub async fn fill_leaderboard(address: &str) -> Result<String> {
    let (mut connection, mut game) = (Connection::open(address).await?, String::new());
    for _ in 0..LEADERS {
        let Duel { tokens, .. } = Duel::new(&mut connection, Rules::BuiltIn, 0).await?;
        let mut post = async |token: &str, route: &str, body: &str| {
            let headers = format_args!("authorization: Bearer {token}\r\n");
            let target = format_args!("POST /api/v1/games{route}");
            field(connection.call(target, headers, body).await?, "id")
        };
        for token in &tokens {
            game = post(token, "", SEEK).await?;
        }
        let moves = format!("/{game}/moves");
        // Seats are drawn by lot.
        let first = usize::from(post(&tokens[0], &moves, &Rules::BuiltIn.place(0)).await.is_err());
        for (number, cell) in SCRIPTS[0].iter().enumerate().skip(1 - first) {
            post(&tokens[(first + number) % 2], &moves, &Rules::BuiltIn.place(*cell)).await?;
        }
    }
    let target = format_args!("GET /api/v1/leaderboards/tictactoe");
    field(connection.call(target, format_args!(""), "").await?, "name")?;
    Ok(format!("/api/v1/games/{game}"))
}

/// Goes round its games, one request each, and replaces those that have ended.
pub struct Player {
    connection: Connection,
    duels: Vec<Duel>,
    turn: usize,
}

impl Player {
    pub async fn new(address: String, rules: Rules) -> Result<Self> {
        let (mut connection, mut duels) = (Connection::open(&address).await?, Vec::new());
        for number in 0..GAMES_EACH {
            let mut duel = Duel::new(&mut connection, rules, number).await?;
            for _ in 0..=number % 5 {
                duel.step(&mut connection).await?;
            }
            duels.push(duel);
        }
        Ok(Self { connection, duels, turn: 0 })
    }
}

impl Client for Player {
    async fn step(&mut self) -> Result<()> {
        self.turn = (self.turn + 1) % self.duels.len();
        self.duels[self.turn].step(&mut self.connection).await
    }
}
