//! What a copy takes, and what it leaves, on the store under test.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use async_trait::async_trait;
use gridhall::internal::service::upkeep;
use gridhall::internal::store::copy::{CopyError, copy};
use gridhall::internal::store::{
    Commit, Key, LOCAL_PARTITION, MAX_WRITES, Store, StoreError, Write,
};
use gridhall::internal::time::DAY;

use crate::support::{App, Tamper, Wrapped, dump};

const FAR_OFF: Option<u64> = Some(4_000_000_000);

async fn put(store: &dyn Store, (pk, sk): (&str, &str), value: &str, expires: Option<u64>) {
    let write = Write::Put { key: Key::new(pk, sk), value: value.into(), expires, expect: None };
    store.commit(Commit::new(vec![write]).unwrap()).await.unwrap();
}

async fn contents(store: &dyn Store) -> Vec<String> {
    dump(store).await.iter().map(|item| format!("{}: {}", item.key, item.value)).collect()
}

#[tokio::test]
async fn a_new_store_on_which_upkeep_has_run_takes_a_copy() {
    let (source, target) = (App::new().await, App::new().await);
    let game = source.post("/games", "").await.has(201);
    for app in [&source, &target] {
        upkeep::run(&app.service, Some(DAY * 30)).await.unwrap();
    }
    assert_ne!(target.stored().await, []);
    copy(&*source.store, &*target.store, |_| ()).await.unwrap();
    assert_eq!(target.get(game.header("location")).await.text, game.text);
}

#[tokio::test]
async fn local_items_are_not_copied_and_the_targets_own_are_deleted() {
    let (source, target) = (App::new().await, App::new().await);
    put(&*source.store, ("p", "s"), "kept", None).await;
    put(&*source.store, (LOCAL_PARTITION, "note"), "source", None).await;
    for n in 0..=MAX_WRITES {
        put(&*target.store, (LOCAL_PARTITION, &format!("z{n}")), "target", None).await;
    }
    let marker = Key::new(LOCAL_PARTITION, "format");
    let format = target.store.get(&marker).await;
    assert_eq!(copy(&*source.store, &*target.store, |_| ()).await.unwrap(), 1);
    assert_eq!(contents(&*target.store).await, ["p / s: kept"]);
    assert_eq!(target.store.get(&marker).await, format);
}

#[tokio::test]
async fn items_that_expire_leave_a_target_empty_and_the_sources_replace_them() {
    let (source, target) = (App::new().await, App::new().await);
    put(&*source.store, ("p", "both"), "source", FAR_OFF).await;
    put(&*target.store, ("p", "both"), "target", FAR_OFF).await;
    put(&*target.store, ("p", "own"), "target", FAR_OFF).await;
    copy(&*source.store, &*target.store, |_| ()).await.unwrap();
    assert_eq!(contents(&*target.store).await, ["p / both: source", "p / own: target"]);
    assert!(target.stored().await.iter().all(|item| item.expires == FAR_OFF));
}

/// Rewrites a local item and one that expires before each read.
struct Upkeep(Arc<dyn Store>);

#[async_trait]
impl Tamper for Upkeep {
    async fn before_read(&self) -> Result<(), StoreError> {
        put(&*self.0, (LOCAL_PARTITION, "cursor"), "1", None).await;
        put(&*self.0, ("p", "heartbeat"), "1", FAR_OFF).await;
        Ok(())
    }
}

/// Holds the item of every other unconditional write, as another transaction on DynamoDB may.
struct Contended(AtomicBool);

#[async_trait]
impl Tamper for Contended {
    async fn commit(&self, store: &dyn Store, commit: Commit) -> Result<(), StoreError> {
        match commit.writes().iter().find(|write| write.expect().is_none()) {
            Some(held) if self.0.fetch_not(Ordering::SeqCst) => {
                Err(StoreError::Conflict(held.key().clone()))
            }
            _ => store.commit(commit).await,
        }
    }
}

#[tokio::test]
async fn upkeep_on_either_store_during_a_copy_does_not_fail_it() {
    let (source, target) = (App::new().await, App::new().await);
    put(&*source.store, ("p", "s"), "kept", None).await;
    let busy_source = Wrapped::new(&source.store, Upkeep(source.store.clone()));
    let busy_target = Wrapped::new(&target.store, Contended(true.into()));
    copy(&*busy_source, &*busy_target, |_| ()).await.unwrap();
    assert_eq!(contents(&*target.store).await, ["p / heartbeat: 1", "p / s: kept"]);
}

#[tokio::test]
async fn an_item_with_no_value_fails_the_copy_by_name() {
    let (source, target) = (App::new().await, App::new().await);
    put(&*source.store, ("p", "s"), "", None).await;
    let error = copy(&*source.store, &*target.store, |_| ()).await.unwrap_err();
    assert!(
        matches!(error, CopyError::Damaged(_)) && error.to_string().contains("p / s"),
        "{error}"
    );
    assert_eq!(target.store.get(&Key::new("p", "s")).await, Ok(None));
}
