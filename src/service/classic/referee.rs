//! The referee's records, which are the same over TCP and HTTP.

use serde::{Deserialize, Serialize};

use crate::json::Invalid;
use crate::referee::{Examination, Report, Transcript};
use crate::service::core::{Address, Growth, Result, Service, keys};
use crate::time::Time;

/// A bot's name for itself: 40 hex digits, kept in lower case.
#[derive(Clone, Debug)]
pub struct BotId(String);

impl BotId {
    pub fn new(sha1: &str) -> std::result::Result<Self, Invalid> {
        let fits = sha1.len() == 40 && sha1.bytes().all(|byte| byte.is_ascii_hexdigit());
        fits.then(|| Self(sha1.to_ascii_lowercase()))
            .ok_or_else(|| Invalid("sha1 must be 40 hex digits".into()))
    }

    fn address(&self) -> Address<Record> {
        keys::examination(&self.0).into()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::service) struct Record {
    pub(in crate::service) changed_at: Time,
    examination: Examination,
}

/// Starts a game, and gives its moves so far.
pub async fn start(service: &Service, bot: &BotId) -> Result<Vec<u8>> {
    change(service, bot, |examination, _| examination.start(&mut rand::rng())).await
}

/// Gives the game with the referee's move added.
pub async fn answer(service: &Service, bot: &BotId, game: &Transcript) -> Result<Vec<u8>> {
    change(service, bot, |examination, now| examination.answer(game.clone(), now, &mut rand::rng()))
        .await
}

/// A bot that has never played has the report of an examination not yet begun.
pub async fn report(service: &Service, bot: &BotId) -> Result<Report> {
    let record = service.fetch(&bot.address()).await?;
    Ok(record.map(|record| record.examination).unwrap_or_default().report())
}

async fn change(
    service: &Service,
    bot: &BotId,
    step: impl Fn(&mut Examination, Time) -> Vec<u8>,
) -> Result<Vec<u8>> {
    let (address, step) = (&bot.address(), &step);
    service
        .transact(|tx| async move {
            let begun = tx.read(address).await?.map(|record| record.examination);
            let more = |_: &_| Growth::Solo(address.key().clone());
            tx.admit(begun.as_ref().map_or(Growth::New, more)).await?;
            let mut examination = begun.unwrap_or_default();
            let moves = step(&mut examination, tx.now);
            tx.put(address, &Record { changed_at: tx.now, examination })?;
            Ok(moves)
        })
        .await
}
