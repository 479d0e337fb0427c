//! Files that the user may not use. Root may use any, so as root these run the command as `nobody`.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use gridhall::internal::store::sqlite::side_file;
use tempfile::TempDir;

use crate::assert_fails;
use crate::support::Server;

const NOBODY: u32 = 65_534;

/// An ordinary user's store, as a crash leaves it: with its log and its lock.
struct Home {
    root: TempDir,
    user: Option<u32>,
    folder: PathBuf,
    store: PathBuf,
}

impl Home {
    async fn new() -> Self {
        let root = TempDir::new().unwrap();
        let user = (root.path().metadata().unwrap().uid() == 0).then_some(NOBODY);
        let folder = root.path().canonicalize().unwrap().join("state");
        fs::create_dir(&folder).unwrap();
        for folder in [root.path(), &folder] {
            chown(folder, user, user).unwrap();
        }
        // The build's own folder may be shut to that user. Another process copies it, since a file
        // cannot be run while a child of this one has inherited it open for writing.
        let mut install = Command::new("install");
        assert!(
            install
                .arg(env!("CARGO_BIN_EXE_gridhall"))
                .arg(root.path())
                .status()
                .unwrap()
                .success()
        );
        let home = Self { root, user, store: folder.join("a.db"), folder };
        Server::start_as(home.gridhall(), &home.store, &[])
            .send("POST", "/games", "")
            .await
            .has(201);
        home
    }

    fn gridhall(&self) -> Command {
        let mut command = Command::new(self.root.path().join("gridhall"));
        command.env_clear().current_dir(&self.root);
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }

    fn serve(&self, store: &Path) -> Command {
        let mut command = self.gridhall();
        command.args(["--listen=127.0.0.1:0", "--disable=referee", "--store"]).arg(store);
        command
    }

    fn backup_and_copy(&self, source: &Path, target: &Path) -> [Command; 2] {
        [&["backup", "--store"][..], &["copy"]].map(|words| {
            let mut command = self.gridhall();
            command.args(words).args([source, target]);
            command
        })
    }
}

#[track_caller]
fn assert_denied(command: &mut Command, path: &Path, mode: u32, verb: &str) {
    let before = path.metadata().unwrap().permissions();
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    assert_fails(command, &format!("this user has no permission to {verb} {}\n", path.display()));
    fs::set_permissions(path, before).unwrap();
}

#[tokio::test]
async fn serving_names_the_file_or_folder_that_it_has_no_permission_for() {
    let home = Home::new().await;
    let serve = &mut home.serve(&home.store);
    for file in ["", "-wal", "-shm"].map(|suffix| side_file(&home.store, suffix)) {
        assert_denied(serve, &file, 0o000, "read");
        assert_denied(serve, &file, 0o400, "write to");
    }
    assert_denied(serve, &side_file(&home.store, "-lock"), 0o400, "write to");
    for store in [&home.store, &home.folder.join("new.db")] {
        assert_denied(&mut home.serve(store), &home.folder, 0o500, "write to");
        assert_denied(&mut home.serve(store), &home.folder, 0o000, "enter");
    }
    Server::start_as(home.gridhall(), &home.store, &[]).send("POST", "/games", "").await.has(201);
}

#[tokio::test]
async fn backup_and_copy_name_the_file_or_folder_that_they_have_no_permission_for() {
    let home = Home::new().await;
    for command in &mut home.backup_and_copy(&home.store, &home.root.path().join("saved.db")) {
        for file in ["", "-wal", "-shm"].map(|suffix| side_file(&home.store, suffix)) {
            assert_denied(command, &file, 0o000, "read");
        }
        assert_denied(command, &home.folder, 0o000, "enter");
    }
    for command in &mut home.backup_and_copy(&home.store, &home.folder.join("saved.db")) {
        assert_denied(command, &home.folder, 0o500, "write to");
    }
}
