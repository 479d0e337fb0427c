//! Backups that a server makes by itself.

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::scratch;
use crate::support::{Server, gridhall};

fn files(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names = Vec::from_iter(names.map(|name| name.into_string().unwrap()));
    names.sort();
    names
}

/// Waits for so many more backups to appear, and gives the last.
async fn after_backups(folder: &Path, count: usize) -> String {
    let mut seen = files(folder);
    for _ in 0..count {
        let new = loop {
            match files(folder)
                .into_iter()
                .find(|name| !seen.contains(name) && !name.starts_with('.'))
            {
                Some(name) => break name,
                None => tokio::time::sleep(Duration::from_millis(50)).await,
            }
        };
        seen.push(new);
    }
    seen.pop().unwrap()
}

#[tokio::test]
async fn the_last_few_are_kept_and_one_restores_the_store() {
    let (folder, store) = scratch();
    let backups = folder.path().join("kept/backups");
    let option = format!("--backup-dir={}", backups.display());
    let mut server = Server::start(&store, &[&option, "--backup-every=1s", "--backup-keep=2"]);
    fs::write(backups.join("another.db"), "not the server's").unwrap();
    fs::create_dir(backups.join(".gridhall-unfinished-test-2026-03-14T092653Z.db~killed")).unwrap();
    let game = server.send("POST", "/game?player1Id=a&player2Id=b", "").await.has(200);
    let before = server.get(game.header("location")).await;
    after_backups(&backups, 3).await;
    server.signal("TERM");
    assert!(server.finish().0.success());
    let kept = files(&backups);
    assert_eq!((kept.len(), &*kept[0]), (3, "another.db"), "{kept:?}");

    // It is not due, so a restart makes none.
    let mut server = Server::start(&store, &[&option, "--backup-every=1d", "--backup-keep=1"]);
    server.send("GET", "/readyz", "").await.has(200);
    server.signal("TERM");
    server.finish();
    assert_eq!(files(&backups), kept);

    fs::remove_file(&store).unwrap();
    fs::copy(backups.join(&kept[2]), &store).unwrap();
    assert_eq!(Server::start(&store, &[]).get(game.header("location")).await, before);
}

#[tokio::test]
async fn after_a_backup_another_program_can_read_the_store_and_a_kill_loses_nothing() {
    let (folder, store) = scratch();
    let backups = folder.path().join("backups");
    let option = format!("--backup-dir={}", backups.display());
    let mut server = Server::start(&store, &[&option, "--backup-every=1s"]);
    server.send("POST", "/game?player1Id=a&player2Id=b", "").await.has(200);
    after_backups(&backups, 2).await;
    // As it closes, SQLite deletes the log unless it finds the server's lock on the file.
    let other = rusqlite::Connection::open(&store).unwrap();
    assert!(other.prepare("SELECT * FROM items").unwrap().exists([]).unwrap());
    drop(other);
    let game = server.send("POST", "/game?player1Id=c&player2Id=d", "").await.has(200);
    server.signal("KILL");
    server.finish();
    Server::start(&store, &[]).send("GET", game.header("location"), "").await.has(200);
}

#[test]
fn options_with_which_no_backup_could_be_made_stop_the_start() {
    let (folder, store) = scratch();
    fs::write(folder.path().join("file"), "").unwrap();
    for (options, cause) in [
        (&["--backup-keep=3"][..], "need --backup-dir"),
        (&["--backup-dir=file/backups"], "cannot use file/backups"),
        (&["--backup-dir=b", "--backup-every=24"], "a time with its unit"),
        (&["--backup-dir=b", "--backup-keep=0"], "--backup-keep"),
    ] {
        let mut command = gridhall();
        command.current_dir(folder.path()).args([
            "--listen=127.0.0.1:0",
            "--disable=referee",
            "--store",
        ]);
        let output = command.arg(&store).args(options).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && said.contains(cause) && !store.exists(), "{said}");
    }
}
