//! The kinds of game that are on offer: those compiled in, and the scripts that are installed.
//!
//! The store says which script a kind has now, and is asked each time, so instances never disagree.

mod scripts;

use std::num::NonZeroUsize;
use std::sync::Arc;

use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};

use self::scripts::kind_of;
use super::core::{Address, Error, Result, Service, SkipUnreadable, decode, keys};
use crate::json::Invalid;
use crate::rules::{Games, Kind};
use crate::scripts::{Fault, Script};
use crate::store::Range;

const MAX_SCRIPTED_KINDS: usize = 100;
/// Installs that race may pass the limit by a few.
const OFFERS_READ: NonZeroUsize = NonZeroUsize::new(MAX_SCRIPTED_KINDS + 20).unwrap();

/// The script with which new games of a kind begin.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub kind: String,
    pub script: String,
    /// The file in a served folder that it came from, and that it goes with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub served_file: Option<String>,
}

impl Offer {
    fn address(kind: &str) -> Address<Self> {
        keys::offer(kind).into()
    }
}

/// A script that has loaded, and that can be a kind beside these games.
pub struct Candidate {
    pub script: Arc<Script>,
    pub kind: Arc<Kind>,
}

impl Candidate {
    /// It takes up to seconds, so it needs a thread that may block.
    pub fn load(games: &Games, file: &str, bytes: &[u8]) -> std::result::Result<Self, Fault> {
        let script = Arc::new(Script::load(file, bytes)?);
        let kind = Arc::new(script.kind()?);
        games.check_free(&kind.id).map_err(|cause| Fault::of(file, cause))?;
        Ok(Self { script, kind })
    }
}

/// Loads a script, without installing it.
pub async fn load(service: &Service, file: String, bytes: Vec<u8>) -> Result<Candidate> {
    let games = service.games().clone();
    let loading = tokio::task::spawn_blocking(move || Candidate::load(&games, &file, &bytes));
    let loaded = loading.await.map_err(|error| Error::Internal(error.to_string()))?;
    Ok(loaded.map_err(|fault| Invalid(fault.to_string()))?)
}

/// Makes new games of its kind begin with this script. Says whether the kind is new.
pub async fn install(service: &Service, candidate: &Candidate, is_served: bool) -> Result<bool> {
    let Candidate { script, kind } = candidate;
    let offers = offers(service).await?;
    let is_new = offers.iter().all(|offer| offer.kind != kind.id);
    if is_new && offers.len() >= MAX_SCRIPTED_KINDS {
        return Err(Invalid(format!("a server has at most {MAX_SCRIPTED_KINDS} scripts")).into());
    }
    scripts::save(service, script).await?;
    let served_file = is_served.then(|| script.header.file.clone());
    let offer = Offer { kind: kind.id.clone(), script: script.hash.to_string(), served_file };
    if !offers.contains(&offer) {
        service.put(&Offer::address(&kind.id), &offer).await?;
    }
    Ok(is_new)
}

/// Stops new games of a scripted kind. Those that have begun go on.
pub async fn withdraw(service: &Service, id: &str) -> Result<()> {
    service.games().check_free(id)?;
    if !offers(service).await?.iter().any(|offer| offer.kind == id) {
        return Err(Error::NoSuchScript(id.into()));
    }
    service.delete_all(&[keys::offer(id)]).await
}

pub async fn offers(service: &Service) -> Result<Vec<Offer>> {
    let items = service.fetch_range(Range { limit: OFFERS_READ, ..keys::offers() }).await?;
    Ok(items.iter().filter_map(|item| decode(&item.key, &item.value).ok()).collect())
}

/// Every kind of which a game can be created now.
pub async fn offered(service: &Service) -> Result<Games> {
    let load = async |offer: Offer| kind_of(service, &offer.script).await.skip_unreadable();
    let scripted = try_join_all(offers(service).await?.into_iter().map(load)).await?;
    let mut games = service.games().clone();
    for kind in scripted.into_iter().flatten() {
        // A kind that was compiled in later hides the script of its name.
        let _ = games.add(kind);
    }
    Ok(games)
}

/// The kind with which a new game begins, if it is on offer.
pub(super) async fn current(service: &Service, id: &str) -> Result<Option<Arc<Kind>>> {
    if service.games().check_free(id).is_err() || Kind::check_id(id).is_err() {
        return Ok(service.games().get(id).cloned());
    }
    match service.fetch(&Offer::address(id)).await? {
        Some(offer) => kind_of(service, &offer.script).await.map(Some),
        None => Ok(None),
    }
}

/// The kind with which something began: that of this script, or else one that is compiled in.
pub(super) async fn pinned(service: &Service, id: &str, script: Option<&str>) -> Result<Arc<Kind>> {
    match script {
        Some(hash) => kind_of(service, hash).await,
        None => service.games().get(id).cloned().ok_or_else(|| Error::UnknownKind(id.into())),
    }
}

/// The kind that a client names.
pub(super) async fn require(service: &Service, id: &str) -> Result<Arc<Kind>> {
    match current(service, id).await? {
        Some(kind) => Ok(kind),
        None => Ok(Box::pin(offered(service)).await?.require(id)?.clone()),
    }
}
