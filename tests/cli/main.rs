//! The real command, as a process.
#![cfg(test)]
#![cfg(unix)]

mod access;
mod admin;
mod backups;
mod crowd;
mod faults;
mod games;
mod limits;
mod live;
mod metrics;
mod outages;
mod permissions;
mod referee;
mod serve;
#[path = "../support/mod.rs"]
mod support;
mod transfer;

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// A folder that is removed when dropped, and a store's path in it.
fn scratch() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let store = folder.path().join("test.db");
    (folder, store)
}

/// Asserts that a command fails with one line, which holds `cause`.
#[track_caller]
fn assert_fails(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), error.lines().count()), (Some(1), 1), "{error}");
    assert!(error.starts_with("gridhall: ") && error.contains(cause), "{error}");
}
