//! Load through the noughts protocol.

use crate::drive::{Client, GAMES_EACH};
use crate::http::{Connection, field};
use crate::{Result, SCRIPTS};

/// Goes round its games, one request each, and replaces those that have ended.
pub struct Player {
    connection: Connection,
    duels: Vec<Duel>,
    turn: usize,
}

struct Duel {
    players: [String; 2],
    script: &'static [usize],
    /// The game's id, and how many moves it has had.
    game: Option<(String, usize)>,
}

impl Player {
    pub async fn new(address: String, number: usize) -> Result<Self> {
        let mut player = Self::with(&address, &format!("p{number}"), GAMES_EACH, &SCRIPTS).await?;
        // The games start out at every stage, so that they do not all end together.
        for duel in 0..GAMES_EACH {
            for _ in 0..=duel % 5 {
                player.turn = duel;
                player.step().await?;
            }
        }
        Ok(player)
    }

    /// Fills a store with the shortest games, won by 40,000 players.
    pub async fn filler(address: String, number: usize) -> Result<Self> {
        Self::with(&address, &format!("f{number}"), 625, &SCRIPTS[..1]).await
    }

    async fn with(
        address: &str,
        prefix: &str,
        duels: usize,
        scripts: &[&'static [usize]],
    ) -> Result<Self> {
        let duel = |n| Duel {
            players: ["x", "o"].map(|side| format!("{prefix}-{n}{side}")),
            script: scripts[n % scripts.len()],
            game: None,
        };
        Ok(Self {
            connection: Connection::open(address).await?,
            duels: (0..duels).map(duel).collect(),
            turn: 0,
        })
    }
}

impl Client for Player {
    async fn step(&mut self) -> Result<()> {
        let index = self.turn % self.duels.len();
        let Duel { players, script, game } = &mut self.duels[index];
        self.turn += 1;
        match game {
            Some((id, moves)) if *moves < script.len() => {
                let (player, cell) = (&players[*moves % 2], script[*moves]);
                let body =
                    format!(r#"{{"playerId":"{player}","x":{},"y":{}}}"#, cell % 3, cell / 3);
                self.connection
                    .call(format_args!("PUT /game/{id}"), format_args!(""), &body)
                    .await?;
                *moves += 1;
            }
            _ => {
                let [first, second] = players;
                let target = format_args!("POST /game?player1Id={first}&player2Id={second}");
                *game = Some((
                    field(self.connection.call(target, format_args!(""), "").await?, "gameId")?,
                    0,
                ));
            }
        }
        Ok(())
    }
}

/// Makes a game, and gives its path.
pub async fn game_to_read(address: &str) -> Result<String> {
    let mut connection = Connection::open(address).await?;
    let target = format_args!("POST /game?player1Id=ada&player2Id=bo");
    let id = field(connection.call(target, format_args!(""), "").await?, "gameId")?;
    Ok(format!("/game/{id}"))
}
