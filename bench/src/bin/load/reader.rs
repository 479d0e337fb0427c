//! Load that reads one thing over and over, with no token.

use crate::Result;
use crate::drive::Client;
use crate::http::Connection;

pub struct Reader {
    connection: Connection,
    path: String,
}

impl Reader {
    pub async fn new(address: &str, path: &str) -> Result<Self> {
        Ok(Self { connection: Connection::open(address).await?, path: path.into() })
    }
}

impl Client for Reader {
    async fn step(&mut self) -> Result<()> {
        let Self { connection, path } = self;
        connection.call(format_args!("GET {path}"), format_args!(""), "").await.map(drop)
    }
}
