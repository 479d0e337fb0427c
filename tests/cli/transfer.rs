//! `gridhall backup` and `gridhall copy`.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use futures_util::future::join_all;
use gridhall::internal::store::copy::{CopyError, copy};
use gridhall::internal::store::sqlite::{SqliteStore, side_file};
use gridhall::internal::store::{Commit, Key, Store, StoreError, Write};

use crate::faults::{audit, play_until_failure};
use crate::support::{CutOff, Fixture, Server, Tamper, TestClock, Wrapped, dump, gridhall};
use crate::{assert_fails, scratch};

fn commands(source: &Path, target: &Path) -> [Command; 2] {
    let [mut backup, mut copy] = [gridhall(), gridhall()];
    backup.args(["backup", "--store"]).args([source, target]);
    copy.arg("copy").args([source, target]);
    [backup, copy]
}

fn every_command(store: &Path, target: &Path) -> impl Iterator<Item = Command> {
    let mut serve = gridhall();
    serve.args(["--listen=127.0.0.1:0", "--disable=referee", "--store"]).arg(store);
    commands(store, target).into_iter().chain([serve])
}

fn put(name: &str, value: String) -> Commit {
    let write = Write::Put { key: Key::new(name, "item"), value, expires: None, expect: None };
    Commit::new(vec![write]).unwrap()
}

/// A store with a few pages of items.
async fn filled(path: &Path) -> Arc<dyn Store> {
    let store = SqliteStore::open(path, TestClock::new()).unwrap();
    for n in 0..12 {
        store.commit(put(&n.to_string(), "v".repeat(300_000))).await.unwrap();
    }
    Arc::new(store)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_or_a_copy_taken_under_load_is_one_moment_of_the_store() {
    let (folder, store) = scratch();
    let server = Server::start(&store, &[]);
    let load =
        join_all((0..8).map(async |n| play_until_failure(&server, n % 2, &n.to_string()).await));
    let targets = ["backup.db", "copy.db"].map(|name| folder.path().join(name));
    let saving = async {
        while server.get("/game/leaderboard").await[0]["score"].as_u64() < Some(20) {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        for (which, target) in targets.iter().enumerate() {
            let mut command = commands(&store, target).into_iter().nth(which).unwrap();
            let output =
                tokio::task::spawn_blocking(move || command.output()).await.unwrap().unwrap();
            assert!(output.status.success(), "{output:?}");
        }
        server.signal("KILL");
    };
    assert!(tokio::join!(load, saving).0.iter().all(|(_, refusal)| refusal.is_none()));
    for target in targets {
        audit(&target, &[]).await;
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&target.metadata().unwrap()) & 0o077, 0);
        assert!(
            Server::start(&target, &[]).get("/game/leaderboard").await[0]["score"].as_u64()
                >= Some(20)
        );
    }
    assert!(fs::read_dir(&folder).unwrap().all(|entry| entry.unwrap().path().is_file()));
}

#[tokio::test]
async fn a_store_restored_beside_a_crashs_log_is_refused_until_the_log_is_gone() {
    for way in 0..2 {
        let (folder, store) = scratch();
        let (saved, create) = (folder.path().join("saved.db"), "/game?player1Id=a&player2Id=b");
        let server = Server::start(&store, &[]);
        assert!(commands(&store, &saved)[way].output().unwrap().status.success());
        server.send("POST", create, "").await.has(200);
        drop(server);

        fs::copy(&saved, &store).unwrap();
        for mut command in every_command(&store, &folder.path().join("fresh.db")) {
            assert_fails(&mut command, "test.db-wal, was left by an earlier file");
        }
        assert_eq!(fs::read(&store).unwrap(), fs::read(&saved).unwrap());
        fs::remove_file(side_file(&store, "-wal")).unwrap();
        Server::start(&store, &[]).send("POST", create, "").await.has(200);
    }
}

#[tokio::test]
async fn neither_overwrites_anything_or_makes_up_a_source() {
    let (folder, store) = scratch();
    let [other, notes, missing, fresh] =
        ["other.db", "notes.txt", "missing.db", "fresh.db"].map(|name| folder.path().join(name));
    drop((filled(&store).await, filled(&other).await));
    fs::write(&notes, "Dear diary").unwrap();
    let contents = || [&store, &other, &notes].map(|path| fs::read(path).unwrap());
    let before = contents();
    for (source, target, causes) in [
        (&store, &other, ["already exists", "the target is not empty"]),
        (&store, &store, ["already exists", "the target is not empty"]),
        (&store, &missing.join("a.db"), ["there is no folder", "No such file"]),
        (&store, &notes, ["already exists", "not a gridhall store"]),
        (&notes, &fresh, ["not a gridhall store"; 2]),
        (&missing, &fresh, ["No such file"; 2]),
    ] {
        for (mut command, cause) in commands(source, target).into_iter().zip(causes) {
            assert_fails(&mut command, cause);
        }
    }
    assert!(contents() == before && !missing.exists() && !fresh.exists());
}

#[test]
fn a_format_1_file_is_read_untouched_and_raised_only_by_serving_it() {
    let (folder, _) = scratch();
    let old = Fixture::FORMAT_1.unpack(folder.path());
    let format = |path: &Path| -> u32 {
        let file = rusqlite::Connection::open(path).unwrap();
        file.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
    };
    let before = fs::read(&old).unwrap();
    for (way, (name, expected)) in [("backup.db", 1), ("copy.db", 2)].into_iter().enumerate() {
        let target = folder.path().join(name);
        assert!(commands(&old, &target)[way].output().unwrap().status.success());
        assert_eq!(format(&target), expected);
    }
    assert_fails(&mut commands(&folder.path().join("copy.db"), &old)[1], "the target is not empty");
    assert_eq!(fs::read(&old).unwrap(), before);
    drop(Server::start(&old, &[]));
    assert_eq!(format(&old), 2);
}

#[tokio::test]
async fn a_copy_that_is_cut_off_is_refused_by_every_command() {
    let (folder, store) = scratch();
    let (source, half, fresh) =
        (filled(&store).await, folder.path().join("half.db"), folder.path().join("fresh.db"));
    let target: Arc<dyn Store> = Arc::new(SqliteStore::open(&half, TestClock::new()).unwrap());
    let result = copy(&*source, &*Wrapped::new(&target, CutOff::after(3)), |_| ()).await;
    assert!(matches!(result, Err(CopyError::Store(_))) && dump(&*target).await.len() > 1);
    drop(target);

    for mut command in every_command(&half, &fresh) {
        assert_fails(&mut command, "a copy that has not finished");
    }
}

/// Rewrites an item before each read, as a server on the same table would.
struct Busy(Arc<dyn Store>, AtomicUsize);

#[async_trait]
impl Tamper for Busy {
    async fn before_read(&self) -> Result<(), StoreError> {
        self.0.commit(put("0", self.1.fetch_add(1, Ordering::SeqCst).to_string())).await
    }
}

#[tokio::test]
async fn a_source_that_changes_during_its_copy_is_noticed() {
    let (folder, store) = scratch();
    let source = filled(&store).await;
    let target = SqliteStore::open(&folder.path().join("target.db"), TestClock::new()).unwrap();
    let result =
        copy(&*Wrapped::new(&source, Busy(source.clone(), 0.into())), &target, |_| ()).await;
    assert!(matches!(result, Err(CopyError::SourceChanged)));
}
