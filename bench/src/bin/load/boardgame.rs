//! Load on boardgame.io, through the Socket.IO messages that its own client sends.
//!
//! It is given its cheapest path: `sync` makes a match with no lobby and no credentials, and one
//! socket plays both seats. A socket follows one match at a time, so it plays each to its end
//! while the others stay open.

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::{WebSocketStream, client_async};

use crate::drive::{Client, GAMES_EACH};
use crate::{Result, SCRIPTS};

const NAMESPACE: &str = "/tictactoe,";

pub struct Player {
    socket: WebSocketStream<TcpStream>,
    number: usize,
    matches: usize,
    moves: usize,
}

impl Player {
    pub async fn new(address: String, number: usize) -> Result<Self> {
        let stream = TcpStream::connect(&address).await?;
        stream.set_nodelay(true)?;
        let (socket, _) =
            client_async(format!("ws://{address}/socket.io/?EIO=4&transport=websocket"), stream)
                .await?;
        let mut player = Self { socket, number, matches: 0, moves: 0 };
        player.exchange(format!("40{NAMESPACE}"), "40").await?;
        for _ in 0..GAMES_EACH {
            player.create().await?;
        }
        Ok(player)
    }

    async fn create(&mut self) -> Result<()> {
        (self.matches, self.moves) = (self.matches + 1, 0);
        self.emit("sync", &format!(r#""{}-{}","0",null,2"#, self.number, self.matches))
            .await
            .map(drop)
    }

    /// Sends an event, and gives the server's event of the same name.
    async fn emit(&mut self, event: &str, arguments: &str) -> Result<String> {
        let start = format!(r#"42{NAMESPACE}["{event}","#);
        self.exchange(format!("{start}{arguments}]"), &start).await
    }

    async fn exchange(&mut self, packet: String, awaited: &str) -> Result<String> {
        self.socket.send(packet.into()).await?;
        loop {
            match self.socket.next().await.ok_or("the server hung up")??.to_text()? {
                "2" => self.socket.send("3".into()).await?,
                packet if packet.starts_with(awaited) => return Ok(packet.into()),
                _ => {}
            }
        }
    }
}

impl Client for Player {
    async fn step(&mut self) -> Result<()> {
        let Self { number, matches, moves, .. } = *self;
        let script = SCRIPTS[matches % SCRIPTS.len()];
        let Some(cell) = script.get(moves) else { return self.create().await };
        let seat = moves % 2;
        let action = format!(
            r#"{{"type":"MAKE_MOVE","payload":{{"type":"place","args":[{cell}],"playerID":"{seat}"}}}}"#
        );
        let state = self
            .emit("update", &format!(r#"{action},{moves},"{number}-{matches}","{seat}""#))
            .await?;
        self.moves += 1;
        let is_right = state.contains(&format!(r#""_stateID":{}"#, self.moves))
            && state.contains("gameover") == (self.moves == script.len());
        if is_right { Ok(()) } else { Err(format!("a move went wrong: {state}").into()) }
    }
}
