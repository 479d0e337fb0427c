//! What keeps a SQLite store's files and queue within bounds.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::future::join_all;
use gridhall::internal::store::sqlite::{SqliteStore, side_file};
use gridhall::internal::store::{Commit, Key, Store, StoreError, Write};
use gridhall::internal::time::Clock;
use rusqlite::Connection;
use tempfile::TempDir;

use crate::support::{TestClock, dump};

fn put(name: usize, value: String, expires: Option<u64>) -> Commit {
    Commit::new(vec![Write::Put {
        key: Key::new("p", name.to_string()),
        value,
        expires,
        expect: None,
    }])
    .unwrap()
}

#[tokio::test]
async fn expired_items_are_removed_from_the_file() {
    let (folder, clock) = (TempDir::new().unwrap(), TestClock::new());
    let path = folder.path().join("a.db");
    let store = SqliteStore::open(&path, clock.clone()).unwrap();
    let now = clock.now().unix_seconds();
    for (name, expires) in [Some(now + 10), Some(now + 11), None].into_iter().enumerate() {
        store.commit(put(name, String::new(), expires)).await.unwrap();
    }
    clock.advance(Duration::from_secs(10));
    let file = Connection::open(&path).unwrap();
    for _ in 0..1200 {
        if file
            .query_row("SELECT group_concat(sk) FROM items", [], |row| row.get::<_, String>(0))
            .unwrap()
            == "1,2"
        {
            return;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    panic!("the expired item is still there");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_log_stays_bounded_under_readers_that_always_overlap() {
    const MEGABYTE: u64 = 1024 * 1024;
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.db");
    let (store, done) = (
        Arc::new(SqliteStore::open(&path, TestClock::new()).unwrap()),
        Arc::new(AtomicBool::new(false)),
    );
    let readers = [(); 6].map(|()| {
        let (store, done) = (store.clone(), done.clone());
        tokio::spawn(async move {
            while !done.load(Ordering::SeqCst) {
                dump(&*store).await;
            }
        })
    });
    let mut longest = 0;
    // 300 MB in all.
    for round in 0..100 {
        let writes = (0..10)
            .map(|name| store.commit(put(name, format!("{round:03}").repeat(100_000), None)));
        assert!(join_all(writes).await.iter().all(Result::is_ok));
        longest = longest.max(side_file(&path, "-wal").metadata().unwrap().len());
    }
    done.store(true, Ordering::SeqCst);
    assert!(join_all(readers).await.iter().all(Result::is_ok));
    assert!(longest < 150 * MEGABYTE, "{longest}");
}

#[tokio::test]
async fn commits_beyond_the_queue_are_refused_and_leave_no_trace() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.db");
    let store = SqliteStore::open(&path, TestClock::new()).unwrap();
    // Another program's lock keeps the writer from draining its queue.
    let obstacle = Connection::open(&path).unwrap();
    obstacle.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut commits = Box::pin(join_all(
        (0..20_000)
            .map(|name| tokio::task::unconstrained(store.commit(put(name, String::new(), None)))),
    ));
    let _ = tokio::time::timeout(Duration::from_millis(1), &mut commits).await;
    drop(obstacle);
    let results = commits.await;
    assert!(results.contains(&Err(StoreError::Unavailable("too many commits are waiting".into()))));
    assert_eq!(dump(&store).await.len(), results.iter().filter(|result| result.is_ok()).count());
    store.commit(put(0, String::new(), None)).await.unwrap();
}
