//! Recognising, making and locking the file.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::permissions::{Access, require};
use crate::store::{FORMAT, Key, OLDEST_FORMAT, copy};

/// "grid" in ASCII, kept in the file's header.
const APPLICATION_ID: i32 = 0x6772_6964;

/// Where the header says how the file is journalled, and what it holds there when there is no log.
const JOURNAL_BYTE: usize = 18;
const WITHOUT_LOG: u8 = 1;
/// How a rollback journal begins.
const JOURNAL_MAGIC: [u8; 8] = [0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7];

/// Versions count up, so with them new entries of the index fall on one page and not on hundreds.
const SCHEMA: &str = "
    CREATE TABLE items (
        pk      TEXT    NOT NULL,
        sk      TEXT    NOT NULL,
        version INTEGER NOT NULL,
        expires INTEGER,
        value   TEXT    NOT NULL,
        PRIMARY KEY (pk, sk)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX items_by_expiry ON items (expires, version) WHERE expires IS NOT NULL;";

/// Why a file cannot serve as the store.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it is a folder, not a file")]
    Folder,
    #[error("it is not a gridhall store")]
    Foreign,
    #[error(
        "it has format {0}, and this gridhall knows only formats {OLDEST_FORMAT} to {FORMAT}; upgrade gridhall"
    )]
    OtherFormat(u32),
    #[error("another gridhall process is serving it")]
    InUse,
    #[error("{}", copy::UNFINISHED)]
    UnfinishedCopy,
    #[error(
        "the log beside it, {0}, was left by an earlier file of this name and would corrupt this one; move the log away"
    )]
    StrayLog(PathBuf),
    #[error("there is no permission to write to it")]
    ReadOnly,
    #[error(
        "SQLite cannot keep a write-ahead log for it, so a crash could corrupt it; keep it on a local disk"
    )]
    NoLog,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Pool(#[from] r2d2::Error),
}

/// Gives the writer's connection, and the lock that keeps other processes from serving the file.
pub(super) fn open_for_writing(path: &Path) -> Result<(Connection, File), OpenError> {
    // Look first, so that not even a lock file appears beside somebody else's data.
    if has_content(path)? && !is_half_made(path)? {
        recognise(path)?;
    } else {
        require_folder(path)?;
        require(path, Access::Write)?;
        create_private(path)?;
    }
    // The real path, so that two names for one file share a lock.
    let path = fs::canonicalize(path)?;
    require_files(&path, Access::Write)?;
    require_folder(&path)?;
    let lock = lock(&path)?;
    let connection = connect(&path)?;
    // Reading undoes a first commit that was cut short.
    connection.prepare("SELECT 1 FROM sqlite_schema")?.exists([])?;
    if !has_content(&path)? {
        connection.execute_batch(&format!(
            "BEGIN IMMEDIATE; {SCHEMA}
             PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT;"
        ))?;
    }
    start_log(&connection)?;
    if connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? < FORMAT {
        connection.pragma_update(None, "user_version", FORMAT)?;
    }
    Ok((connection, lock))
}

/// A connection that can write, and syncs all that it writes.
pub(super) fn connect(path: &Path) -> Result<Connection, OpenError> {
    let connection = Connection::open(fs::canonicalize(path)?)?;
    if connection.is_readonly(rusqlite::MAIN_DB)? {
        return Err(OpenError::ReadOnly);
    }
    connection.pragma_update(None, "synchronous", "FULL")?;
    // On macOS a plain fsync stops at the drive's cache.
    connection.pragma_update(None, "fullfsync", true)?;
    Ok(connection)
}

/// Puts the file in WAL mode. Where SQLite cannot, it keeps the old mode and gives no error.
fn start_log(connection: &Connection) -> Result<(), OpenError> {
    let mode =
        || connection.pragma_query_value(None, "journal_mode", |row| row.get::<_, String>(0));
    if mode()? != "wal" {
        // By way of MEMORY, so that a crash here leaves no journal that a reader could not roll back.
        connection.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL")?;
    }
    // The log and its shared memory are opened only by the next read.
    connection.prepare("SELECT 1 FROM sqlite_schema")?.exists([])?;
    if mode()? == "wal" { Ok(()) } else { Err(OpenError::NoLog) }
}

/// The store's file, and SQLite's two beside it.
fn require_files(path: &Path, access: Access) -> io::Result<()> {
    ["", "-wal", "-shm"].iter().try_for_each(|suffix| require(&side_file(path, suffix), access))
}

fn require_folder(path: &Path) -> io::Result<()> {
    std::path::absolute(path)?.parent().map_or(Ok(()), |folder| require(folder, Access::Write))
}

/// Marks the file as having no log, as a backup is. That is how a stray one can be told.
pub(super) fn close(connection: Connection) {
    // This fails while another program is reading, which leaves the file whole and unmarked.
    if let Err(error) = connection.pragma_update(None, "journal_mode", "MEMORY") {
        tracing::debug!(%error, "the store keeps its log");
    }
}

fn has_content(path: &Path) -> Result<bool, OpenError> {
    require(path, Access::Read)?;
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(OpenError::Folder),
        Ok(found) if found.is_file() => Ok(found.len() > 0),
        Ok(_) => Err(OpenError::Foreign),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error.into()),
    }
}

/// Whether the file's very first commit was cut short. Its journal then says that it had no pages.
fn is_half_made(path: &Path) -> io::Result<bool> {
    let (journal, mut header) = (side_file(&fs::canonicalize(path)?, "-journal"), [0; 20]);
    let is_read = File::open(journal).and_then(|mut file| file.read_exact(&mut header)).is_ok();
    Ok(is_read && header.starts_with(&JOURNAL_MAGIC) && header.ends_with(&[0; 4]))
}

/// The file holds password hashes and unopened mines, so only its owner may read it.
/// SQLite gives its side files the same mode.
fn create_private(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    const PRIVATE: u32 = 0o600;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, PRIVATE);
    options.append(true).create(true).open(path)?;
    // An empty file may have been there already. If it is another user's, the mode is their choice.
    #[cfg(unix)]
    let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(PRIVATE));
    Ok(())
}

/// SQLite applies any log that it finds, even one that a crash left before a backup was restored.
fn refuse_stray_log(path: &Path) -> Result<(), OpenError> {
    let log = side_file(path, "-wal");
    if log.metadata().is_ok_and(|log| log.len() > 0) {
        let mut header = [0; JOURNAL_BYTE + 1];
        File::open(path)?.read_exact(&mut header)?;
        if header[JOURNAL_BYTE] == WITHOUT_LOG {
            return Err(OpenError::StrayLog(log));
        }
    }
    Ok(())
}

pub(super) fn open_for_reading(path: &Path) -> Result<Connection, OpenError> {
    // The real path, since SQLite gives names such as `:memory:` a meaning.
    Ok(Connection::open_with_flags(fs::canonicalize(path)?, OpenFlags::SQLITE_OPEN_READ_ONLY)?)
}

/// A read-only connection to the file, if it is a whole store of a known format.
pub(super) fn recognise(path: &Path) -> Result<Connection, OpenError> {
    if !has_content(path)? {
        return Err(fs::metadata(path).map_or_else(OpenError::Io, |_| OpenError::Foreign));
    }
    let path = fs::canonicalize(path)?;
    require_files(&path, Access::Read)?;
    refuse_stray_log(&path)?;
    let connection = open_for_reading(&path)?;
    let header = connection.query_row(
        "SELECT * FROM pragma_application_id, pragma_user_version",
        [],
        |row| Ok((row.get::<_, i32>(0)?, row.get::<_, i32>(1)?.cast_unsigned())),
    );
    match header {
        Ok((APPLICATION_ID, OLDEST_FORMAT..=FORMAT)) => {}
        Ok((APPLICATION_ID, format)) => return Err(OpenError::OtherFormat(format)),
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            // Even a reader has to make the log's files, if the store is in WAL mode and they are gone.
            if matches!(
                error.sqlite_error_code(),
                Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly)
            ) {
                require_folder(&path)?;
            }
            return Err(error.into());
        }
        Ok(_) | Err(_) => return Err(OpenError::Foreign),
    }
    let Key { pk, sk } = copy::unfinished();
    let is_unfinished =
        connection.prepare("SELECT 1 FROM items WHERE pk = ?1 AND sk = ?2")?.exists([pk, sk])?;
    if is_unfinished { Err(OpenError::UnfinishedCopy) } else { Ok(connection) }
}

/// Locks a side file: a second descriptor on the database itself would disturb SQLite's own locks.
fn lock(path: &Path) -> Result<File, OpenError> {
    let path = side_file(path, "-lock");
    require(&path, Access::Write)?;
    let lock = File::options().append(true).create(true).open(path)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// The name of a file that lies beside a store, such as its log.
pub fn side_file(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// No path makes SQLite choose a VFS without shared memory, so this cannot go through `open`.
    #[test]
    fn a_file_that_cannot_have_a_log_is_refused() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("a.db");
        let connection =
            Connection::open_with_flags_and_vfs(path, OpenFlags::default(), "unix-dotfile")
                .unwrap();
        connection.execute_batch(SCHEMA).unwrap();
        assert!(matches!(start_log(&connection), Err(OpenError::NoLog)));
    }
}
