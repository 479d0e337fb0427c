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

#[tokio::test(flavor = "multi_thread")]
async fn no_read_is_older_than_the_last_answered_commit_while_the_cache_overflows() {
    let folder = TempDir::new().unwrap();
    let store = Arc::new(SqliteStore::open(&folder.path().join("a.db"), TestClock::new()).unwrap());
    let read =
        async |store: &SqliteStore, key: &Key| store.get(key).await.unwrap().map(|item| item.value);
    // 60 MB in all.
    let names = (0..200).map(|name| {
        let (writer, reader) = (store.clone(), store.clone());
        let [key, same] = [(); 2].map(|()| Key::new(name.to_string(), "s"));
        async move {
            let rival = tokio::spawn(async move {
                loop {
                    read(&reader, &same).await;
                    tokio::time::sleep(Duration::from_millis(5)).await;
                }
            });
            for value in [Some("a"), Some("b"), None, Some("c")] {
                let (value, revision) =
                    (value.map(|v| v.repeat(300_000)), writer.revision(&key.pk));
                let write = match value.clone() {
                    Some(value) => {
                        Write::Put { key: key.clone(), value, expires: None, expect: None }
                    }
                    None => Write::Delete { key: key.clone(), expect: None },
                };
                writer.commit(Commit::new(vec![write]).unwrap()).await.unwrap();
                assert!(read(&writer, &key).await == value && writer.revision(&key.pk) > revision);
            }
            rival.abort();
        }
    });
    join_all(names).await;
}

#[tokio::test]
async fn what_an_operator_changes_by_hand_is_soon_seen() {
    let folder = TempDir::new().unwrap();
    let (path, key) = (folder.path().join("a.db"), Key::new("p", "0"));
    let store = SqliteStore::open(&path, TestClock::new()).unwrap();
    store.commit(put(0, "old".into(), None)).await.unwrap();
    assert_eq!(store.get(&key).await.unwrap().unwrap().value, "old");
    Connection::open(&path).unwrap().execute_batch("UPDATE items SET value = 'new'").unwrap();
    let seen = async {
        while store.get(&key).await.unwrap().unwrap().value != "new" {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), seen).await.unwrap();
}

#[tokio::test]
async fn a_log_of_48_megabytes_is_copied_into_the_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.db");
    let store = SqliteStore::open(&path, TestClock::new()).unwrap();
    for name in 0..170 {
        store.commit(put(name, "x".repeat(300_000), None)).await.unwrap();
    }
    let copied = async {
        while path.metadata().unwrap().len() < 45_000_000 {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(120), copied).await.unwrap();
}
