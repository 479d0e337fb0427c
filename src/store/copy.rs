//! Filling an empty store from another, so that half a copy can never pass for a whole one.

use futures_util::{StreamExt, TryStreamExt, stream};

use super::{
    Commit, Expect, Item, Key, MAX_COMMIT_BYTES, MAX_WRITES, Page, Store, StoreError, Write,
};

const CONCURRENT_COMMITS: usize = 8;

/// The item that a store holds while it is being filled. No adapter opens a store that has it.
pub(super) fn unfinished() -> Key {
    Key::new("gridhall", "unfinished-copy")
}

/// What adapters say of such a store.
pub const UNFINISHED: &str =
    "it holds a copy that has not finished; copy again into an empty store";

#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    #[error("the target is not empty")]
    NotEmpty,
    #[error(
        "the source changed meanwhile; stop whatever writes to it, and copy again into an empty store"
    )]
    SourceChanged,
    #[error(transparent)]
    Store(StoreError),
}

impl From<StoreError> for CopyError {
    fn from(error: StoreError) -> Self {
        if matches!(error, StoreError::Conflict(_)) { Self::NotEmpty } else { Self::Store(error) }
    }
}

/// Copies every item, and gives their number. `progress` is told of each page.
///
/// A scan is no snapshot, so the source is read twice, and must be the same both times.
pub async fn copy(
    source: &dyn Store,
    target: &dyn Store,
    progress: impl Fn(usize),
) -> Result<usize, CopyError> {
    ensure_empty(target).await?;
    target.commit(Commit::new(vec![insert(unfinished(), "true".into(), None)])?).await?;

    let mut count = 0;
    let copied = each_page(source, async |items| {
        let length = items.len();
        let commits = stream::iter(commits(items)).map(Commit::new);
        commits.try_for_each_concurrent(CONCURRENT_COMMITS, |commit| target.commit(commit)).await?;
        count += length;
        progress(length);
        Ok(())
    });
    if copied.await? != each_page(source, async |_| Ok(())).await? {
        return Err(CopyError::SourceChanged);
    }
    target.commit(Commit::new(vec![Write::Delete { key: unfinished(), expect: None }])?).await?;
    Ok(count)
}

pub async fn ensure_empty(target: &dyn Store) -> Result<(), CopyError> {
    let refuse =
        async |items: Vec<Item>| items.first().map_or(Ok(()), |_| Err(CopyError::NotEmpty));
    each_page(target, refuse).await.map(drop)
}

/// Visits a whole store, and gives a sum of its versions, which any write changes. Items that expire
/// are left out of the sum, since they go by themselves.
async fn each_page(
    store: &dyn Store,
    mut visit: impl AsyncFnMut(Vec<Item>) -> Result<(), CopyError>,
) -> Result<i64, CopyError> {
    let (mut after, mut sum) = (None, 0_i64);
    loop {
        let Page { items, next } = store.scan(after.as_ref()).await?;
        sum = items
            .iter()
            .filter(|item| item.expires.is_none())
            .fold(sum, |sum, item| sum.wrapping_add(item.version.0));
        visit(items).await?;
        after = next;
        if after.is_none() {
            return Ok(sum);
        }
    }
}

fn insert(key: Key, value: String, expires: Option<u64>) -> Write {
    Write::Put { key, value, expires, expect: Some(Expect::Absent) }
}

/// The items, in groups that each fit a commit.
fn commits(items: Vec<Item>) -> Vec<Vec<Write>> {
    let (mut groups, mut bytes) = (Vec::<Vec<Write>>::new(), 0);
    for Item { key, value, expires, .. } in items {
        let write = insert(key, value, expires);
        bytes += write.bytes();
        match groups.last_mut() {
            Some(group) if group.len() < MAX_WRITES && bytes <= MAX_COMMIT_BYTES => {
                group.push(write)
            }
            _ => {
                bytes = write.bytes();
                groups.push(vec![write]);
            }
        }
    }
    groups
}
