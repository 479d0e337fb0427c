//! The deathmatch protocol's use cases: the slide variant, between whichever two connect first.

use std::fmt;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::games::tictactoe::{Position, Rules, Variant};
use crate::rules::{Action, Match, Occupant, Status};
use crate::service::core::{Address, Error, Growth, Result, Service, digest, keys};

const CODE_LENGTH: usize = 10;
/// People type game codes, so new ones leave out 0, 1, i, l and o, which look alike.
const CODE_ALPHABET: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";

pub(in crate::service) type Record = Match<Position, SecretDigest>;

fn address(code: &GameCode) -> Address<Record> {
    keys::deathmatch_game(&code.0).into()
}

/// A game's id: ten letters and digits, in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameCode(String);

impl GameCode {
    /// Reads a code in either case.
    pub fn parse(typed: &str) -> Result<Self> {
        let fits =
            typed.len() == CODE_LENGTH && typed.bytes().all(|byte| byte.is_ascii_alphanumeric());
        fits.then(|| Self(typed.to_ascii_lowercase())).ok_or(Error::UnknownGame)
    }

    fn fresh() -> Self {
        let letters = CODE_ALPHABET
            .choose_iter(&mut rand::rng())
            .map(|letters| letters.take(CODE_LENGTH).map(|letter| char::from(*letter)).collect());
        Self(letters.unwrap_or_default())
    }
}

impl fmt::Display for GameCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What is stored in place of a player's secret id.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::service) struct SecretDigest(String);

impl Occupant for SecretDigest {}

impl SecretDigest {
    fn of(secret: &str) -> Self {
        Self(digest(secret.to_ascii_lowercase()))
    }
}

/// A game as anyone with its code may see it.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub status: Status,
    pub position: Position,
}

pub async fn start(service: &Service, size: usize) -> Result<GameCode> {
    let rules = Rules::new(size, None, Variant::Slide)?;
    service
        .transact(|tx| async move {
            tx.admit(Growth::New).await?;
            // Codes are short enough for two to meet in a large store.
            let mut code = GameCode::fresh();
            while tx.read(&address(&code)).await?.is_some() {
                code = GameCode::fresh();
            }
            tx.put(&address(&code), &Record::new(Position::new(rules), 2, tx.now))?;
            Ok(code)
        })
        .await
}

/// Takes the next free seat, and gives the secret id that plays it.
pub async fn connect(service: &Service, code: &GameCode) -> Result<String> {
    let address = &address(code);
    service
        .transact(|tx| async move {
            let mut game = tx.read(address).await?.ok_or(Error::UnknownGame)?;
            let secret = hex::encode(rand::random::<[u8; 16]>());
            game.join(SecretDigest::of(&secret), tx.now)?;
            tx.put(address, &game)?;
            Ok(secret)
        })
        .await
}

/// Places on, or slides from, the cell with this number.
pub async fn play(service: &Service, code: &GameCode, secret: &str, cell: usize) -> Result<()> {
    let address = &address(code);
    service
        .transact(|tx| async move {
            let mut game = tx.read(address).await?.ok_or(Error::UnknownGame)?;
            let seat = game.seat_of(&SecretDigest::of(secret))?;
            let play = game.game().move_at(game.game().board().cell(cell));
            game.act(seat, &Action::Play(play), tx.now, &mut rand::rng())?;
            tx.put(address, &game)
        })
        .await
}

pub async fn read(service: &Service, code: &GameCode) -> Result<Snapshot> {
    let game = service.fetch(&address(code)).await?.ok_or(Error::UnknownGame)?;
    Ok(Snapshot { status: game.status().clone(), position: game.game().clone() })
}
