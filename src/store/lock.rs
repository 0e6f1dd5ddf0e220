//! The lock that keeps other copies of the game away from a running game's file. It dies with the process, and never
//! keeps anybody from reading the file.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

use anyhow::Result;

use crate::util::io::open_regular;

/// None if another copy has the file.
pub fn claim(path: &Path) -> Result<Option<File>> {
    let readable = open_regular(path)?;
    // Network file systems lock only a file that is open for writing.
    let file = OpenOptions::new().read(true).write(true).open(path).unwrap_or(readable);
    let is_ours = lock_if_free(&file);
    Ok((is_ours && path.exists()).then_some(file))
}

/// Locks a new file, trying for a second. Another copy has it only for as long as it takes to see that it is empty.
pub fn hold(file: &File) {
    for _ in 0..200 {
        let is_ours = lock_if_free(file);
        if is_ours {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

/// Returns false only if another copy has the lock. A file system without locks is no reason to lose a game.
fn lock_if_free(file: &File) -> bool {
    !try_lock(file).is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
}

#[cfg(not(windows))]
fn try_lock(file: &File) -> io::Result<()> {
    Ok(file.try_lock()?)
}

/// Windows lets nobody else read the bytes that are locked, so this locks one far past the end. Release 1 locks all
/// bytes, that one too, so each of the two sees the other's lock.
#[cfg(windows)]
fn try_lock(file: &File) -> io::Result<()> {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Foundation::ERROR_LOCK_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::LockFile;

    // SAFETY: the handle is open, and the other arguments are numbers: an offset of 4 GB and a length of 1.
    let is_locked = unsafe { LockFile(file.as_raw_handle(), 0, 1, 1, 0) } != 0;
    match io::Error::last_os_error() {
        _ if is_locked => Ok(()),
        error if error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32) => Err(io::ErrorKind::WouldBlock.into()),
        error => Err(error),
    }
}
