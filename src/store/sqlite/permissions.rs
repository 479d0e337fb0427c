//! Finding the file that this user may not use. SQLite says only that it cannot open the database,
//! or that it is read-only.

use std::io::{self, ErrorKind};
use std::path::Path;

/// What is to be done with a file or a folder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

/// Fails, naming the path in the way, if this user is denied. Any other trouble, such as a missing
/// file, is left to whoever opens it.
pub fn require(path: &Path, access: Access) -> io::Result<()> {
    let Err(error) = test(path, access) else { return Ok(()) };
    let verb = if access == Access::Read { "read" } else { "write to" };
    let message = match error.kind() {
        ErrorKind::PermissionDenied if path.metadata().is_ok() => {
            format!("this user has no permission to {verb} {}", path.display())
        }
        // The path cannot even be looked at, so the nearest folder that can is the one that is shut.
        ErrorKind::PermissionDenied => {
            let mut folders = path.ancestors().skip(1);
            let shut = folders.find(|folder| folder.symlink_metadata().is_ok()).unwrap_or(path);
            format!("this user has no permission to enter {}", shut.display())
        }
        ErrorKind::ReadOnlyFilesystem => {
            format!(
                "there is no permission to {verb} {}, on a read-only file system",
                path.display()
            )
        }
        _ => return Ok(()),
    };
    Err(io::Error::new(error.kind(), message))
}

/// Asks without opening the file: closing it again would drop SQLite's locks in this process.
#[cfg(unix)]
fn test(path: &Path, access: Access) -> io::Result<()> {
    use rustix::fs::Access as Mode;
    let mode = if access == Access::Read { Mode::READ_OK } else { Mode::WRITE_OK };
    Ok(rustix::fs::access(path, mode)?)
}

#[cfg(not(unix))]
fn test(path: &Path, access: Access) -> io::Result<()> {
    let found = path.metadata()?;
    if access == Access::Write && found.is_file() && found.permissions().readonly() {
        return Err(ErrorKind::PermissionDenied.into());
    }
    Ok(())
}
