//! Every operation that changes the disk, so that a test can make each one fail in turn.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

#[derive(Default)]
pub struct Disk {
    /// The operations that fail, counted from 0.
    #[cfg(test)]
    pub failing: std::ops::Range<usize>,
    #[cfg(test)]
    pub operations: std::sync::Arc<std::sync::atomic::AtomicUsize>,
}

impl Disk {
    fn fail_if_a_test_says_so(&self) -> io::Result<()> {
        #[cfg(test)]
        {
            let number = self.operations.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            if self.failing.contains(&number) {
                return Err(io::ErrorKind::StorageFull.into());
            }
        }
        Ok(())
    }

    fn create_parent_folder(&self, path: &Path) -> io::Result<()> {
        self.fail_if_a_test_says_so()?;
        path.parent().map_or(Ok(()), fs::create_dir_all)
    }

    pub fn open(&self, path: &Path, options: &OpenOptions) -> io::Result<File> {
        self.create_parent_folder(path)?;
        options.open(path)
    }

    pub fn write(&self, mut file: &File, bytes: &[u8]) -> io::Result<()> {
        match self.fail_if_a_test_says_so() {
            Ok(()) => file.write_all(bytes),
            // A disk that fills up takes a part of the bytes.
            Err(error) => file.write_all(&bytes[..bytes.len() / 2]).and(Err(error)),
        }
    }

    pub fn sync(&self, file: &File) -> io::Result<()> {
        self.fail_if_a_test_says_so()?;
        file.sync_data()
    }

    pub fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.create_parent_folder(to)?;
        fs::rename(from, to)
    }

    pub fn remove(&self, path: &Path) -> io::Result<()> {
        self.fail_if_a_test_says_so()?;
        fs::remove_file(path)
    }

    pub fn replace(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        // Two copies of the game may save at once.
        self.replace_with(path, &format!(".{}.tmp", std::process::id()), |file| Ok(self.write(file, bytes)?))
    }

    /// Leaves either the old file or the new one. A link is followed, and stays a link.
    fn replace_with(&self, path: &Path, draft_suffix: &str, fill: impl FnOnce(&File) -> Result<()>) -> Result<()> {
        let path = link_target(path);
        let old = fs::metadata(&path).ok();
        match &old {
            Some(old) if old.permissions().readonly() => bail!(io::Error::from(io::ErrorKind::PermissionDenied)),
            // A device or a pipe can only be written to.
            Some(old) if !old.is_file() => return fill(&File::create(path)?),
            _ => {}
        }
        let mut draft = path.clone();
        draft.as_mut_os_string().push(draft_suffix);
        let write = || {
            let file = self.open(&draft, OpenOptions::new().write(true).create(true).truncate(true))?;
            if let Some(old) = old {
                file.set_permissions(old.permissions())?;
            }
            fill(&file)?;
            self.sync(&file)?;
            drop(file);
            Ok(self.rename(&draft, &path)?)
        };
        write().inspect_err(|_| drop(fs::remove_file(&draft)))
    }
}

/// The file that `path` leads to, even if a link names one that does not exist yet.
fn link_target(path: &Path) -> PathBuf {
    let dangling = || fs::read_link(path).map_or(path.into(), |target| path.with_file_name("").join(target));
    fs::canonicalize(path).unwrap_or_else(|_| dangling())
}

/// For moving or removing a file, which another copy of the game may have done already.
pub fn ignore_not_found(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        _ => result,
    }
}

/// Writes a file that the player asked for by name.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    write_whole_with(path, |mut file| Ok(file.write_all(bytes)?))
}

/// As [`write_whole`], for a file that is too large to hold in memory.
pub fn write_whole_with(path: &Path, fill: impl FnOnce(&File) -> Result<()>) -> Result<()> {
    check_folder_of(path)?;
    // The next attempt takes over the draft of one that was interrupted.
    let written = Disk::default().replace_with(path, ".part", fill);
    written.map_err(|error| anyhow!("cannot write {}: {}", path.display(), error.root_cause()))
}

/// Checks that the folder exists in which `path` is to be written.
pub fn check_folder_of(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "cannot write {}: there is no folder {}", path.display(), folder.display());
    Ok(())
}
