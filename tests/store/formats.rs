//! What an earlier version stored opens whole.

use std::sync::Arc;

use gridhall::internal::store::copy::copy;
use gridhall::internal::store::sqlite::{Snapshot, SqliteStore};
use tempfile::TempDir;

use crate::support::{App, TestStore, fixture};

#[tokio::test]
async fn a_format_1_store_opens_and_its_games_go_on() {
    let (folder, clock) = (TempDir::new().unwrap(), fixture::clock());
    let store = SqliteStore::open(&fixture::unpack(folder.path()), clock.clone()).unwrap();
    fixture::assert_whole(&App::over(Arc::new(store), clock)).await;
}

/// Under scripts/test-aws, this goes to DynamoDB and back.
#[tokio::test]
async fn it_is_still_whole_after_a_copy_to_the_store_under_test_and_back() {
    let (folder, clock) = (TempDir::new().unwrap(), fixture::clock());
    let original = Snapshot::open(&fixture::unpack(folder.path()), clock.clone()).unwrap();
    let there = TestStore::new(clock.clone()).await;
    let back = Arc::new(SqliteStore::open(&folder.path().join("back.db"), clock.clone()).unwrap());
    let items = original.length().await.unwrap() as usize;
    assert_eq!(copy(&original, &*there.store, |_| ()).await.unwrap(), items);
    assert_eq!(copy(&*there.store, &*back, |_| ()).await.unwrap(), items);
    for store in [there.store.clone(), back] {
        fixture::assert_whole(&App::over(store, clock.clone())).await;
    }
}
