//! Scripts in the store, under their hashes. One never changes, and is kept for its games' sake.

use std::sync::Arc;

use serde::de::Error as _;

use crate::rules::Kind;
use crate::scripts::{Header, Script};
use crate::service::core::{Address, Result, Service, SkipUnreadable, decode, keys, unreadable};

/// JSON can take six bytes for one, and a part still fits an item.
const PART_BYTES: usize = 64 * 1024;

/// Each item is a commit of its own, so all of them show before any offer names the script.
pub(super) async fn save(service: &Service, script: &Script) -> Result<()> {
    let header = Address::<Header>::from(keys::script_header(&script.hash));
    // Installing a script again mends a damaged copy.
    if service.fetch(&header).await.skip_unreadable()?.flatten().is_some()
        && read(service, &script.hash).await.skip_unreadable()?.is_some()
    {
        return Ok(());
    }
    let mut rest = script.source.as_str();
    for number in 0.. {
        let (part, after) = rest.split_at(rest.floor_char_boundary(PART_BYTES));
        service.put(&keys::script_part(&script.hash, number).into(), &part).await?;
        rest = after;
        if rest.is_empty() {
            break;
        }
    }
    service.put(&header, &script.header).await
}

/// The kind that a stored script makes.
pub(in crate::service) async fn kind_of(service: &Service, hash: &str) -> Result<Arc<Kind>> {
    if let Some(kind) = service.scripted_kinds.get(hash) {
        return Ok(kind);
    }
    Box::pin(service.scripted_kinds.get_or_insert_async(hash, read(service, hash))).await
}

async fn read(service: &Service, hash: &str) -> Result<Arc<Kind>> {
    let damaged = || unreadable(&keys::script_header(hash), &serde_json::Error::custom("damaged"));
    // The header sorts before the parts.
    let items = service.fetch_range(keys::script_partition(hash)).await?;
    let (header, parts) = items.split_first().ok_or_else(damaged)?;
    let parts = parts.iter().map(|part| decode::<String>(&part.key, &part.value));
    let script =
        Script::restore(decode(&header.key, &header.value)?, parts.collect::<Result<_>>()?);
    let kind = (*script.hash == *hash).then(|| Arc::new(script).kind().ok());
    kind.flatten().map(Arc::new).ok_or_else(damaged)
}
