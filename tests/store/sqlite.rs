//! Opening a file: whose it is, and who may serve it.

use std::fs;
use std::path::Path;

use gridhall::internal::store::sqlite::{OpenError, Snapshot, SqliteStore};
use gridhall::internal::store::{Commit, FORMAT, Key, Store, Write};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::support::TestClock;

fn open(path: &Path) -> Result<SqliteStore, OpenError> {
    SqliteStore::open(path, TestClock::new())
}

#[tokio::test]
async fn a_closed_store_is_one_readable_file_with_everything_in_it() {
    let folder = TempDir::new().unwrap();
    let (path, moved) = (folder.path().join("a.db"), folder.path().join("b.db"));
    let key = Key::new("p", "s");
    let write = Write::Put { key: key.clone(), value: "kept".into(), expires: None, expect: None };
    open(&path).unwrap().commit(Commit::new(vec![write]).unwrap()).await.unwrap();

    fs::rename(path, &moved).unwrap();
    let store = open(&moved).unwrap();
    assert_eq!(store.get(&key).await.unwrap().unwrap().value, "kept");
    let plain = Connection::open(&moved).unwrap();
    let text = |sql| plain.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap();
    assert_eq!(text("SELECT value FROM items"), "kept");
    assert_eq!(text("PRAGMA journal_mode"), "wal");
}

#[test]
fn other_files_are_refused_untouched() {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("notes.txt"), "Dear diary, ".repeat(100)).unwrap();
    // SQLite takes a file of one byte for an empty database.
    fs::write(path("tiny"), "x").unwrap();
    Connection::open(path("other.db")).unwrap().execute_batch("CREATE TABLE items (a)").unwrap();
    for name in ["notes.txt", "tiny", "other.db"] {
        let before = fs::read(path(name)).unwrap();
        assert!(matches!(open(&path(name)), Err(OpenError::Foreign)), "{name}");
        assert_eq!(fs::read(path(name)).unwrap(), before);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    assert!(matches!(open(folder.path()), Err(OpenError::Folder)));
}

#[test]
fn a_newer_format_is_refused_untouched() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.db");
    drop(open(&path).unwrap());
    Connection::open(&path).unwrap().pragma_update(None, "user_version", FORMAT + 1).unwrap();
    let before = fs::read(&path).unwrap();
    assert!(matches!(open(&path), Err(OpenError::OtherFormat(found)) if found == FORMAT + 1));
    assert!(matches!(Snapshot::open(&path, TestClock::new()), Err(OpenError::OtherFormat(_))));
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[cfg(unix)]
#[test]
fn a_file_is_private_and_has_one_server_under_any_name() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = TempDir::new().unwrap();
    let (path, alias) = (folder.path().join("a.db"), folder.path().join("alias.db"));
    let first = open(&path).unwrap();
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0);
    let touched = folder.path().join("touched.db");
    fs::write(&touched, "").unwrap();
    drop(open(&touched).unwrap());
    assert_eq!(touched.metadata().unwrap().permissions().mode() & 0o077, 0);
    symlink(&path, &alias).unwrap();
    assert!(matches!(open(&path), Err(OpenError::InUse)));
    assert!(matches!(open(&alias), Err(OpenError::InUse)));
    drop(first);
    assert!(open(&alias).is_ok());
}

#[tokio::test]
async fn a_file_whose_first_commit_was_cut_short_opens_as_a_new_store() {
    let folder = TempDir::new().unwrap();
    let making = rusqlite::Connection::open(folder.path().join("a.db")).unwrap();
    making.execute_batch("BEGIN; CREATE TABLE half (made)").unwrap();
    // A tiny cache spills the pages before the commit, as a kill in the middle of it would leave them.
    making
        .execute_batch("PRAGMA cache_size = 1; INSERT INTO half VALUES (zeroblob(200000))")
        .unwrap();
    for suffix in ["", "-journal"] {
        let [from, to] = ["a.db", "b.db"].map(|name| folder.path().join(format!("{name}{suffix}")));
        assert!(std::fs::copy(from, to).unwrap() > 0);
    }
    let store = SqliteStore::open(&folder.path().join("b.db"), TestClock::new()).unwrap();
    assert_eq!(store.scan(None).await.unwrap().items, []);
}
