//! A replay in `unfinished/`, under a file lock that keeps other copies of the game away and dies with the process.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::disk::Disk;
use crate::replay::{self, Decoded, Replay};
use crate::util::io::read_all;

/// None if another copy has the file, or it has gone.
pub fn lock(path: &Path) -> Option<File> {
    let file = OpenOptions::new().read(true).write(true).open(path).or_else(|_| File::open(path)).ok()?;
    // A file system without locks is no reason to lose a game.
    let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    (!is_taken && path.exists()).then_some(file)
}

pub fn read(file: &File) -> Result<Decoded> {
    Ok(Replay::decode(&read_all(file, replay::LARGEST_FILE)?)?)
}

pub fn is_empty(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.len() == 0)
}

/// A file that the writer appends to.
pub struct OpenLog {
    pub path: PathBuf,
    /// None until the first write has made it.
    pub file: Option<File>,
    /// The bytes that are known to be whole.
    length: u64,
    /// Kept after a failed write and tried again with the next, since the disk may have room by then.
    unwritten: Vec<u8>,
    may_have_torn_tail: bool,
    is_synced: bool,
}

impl OpenLog {
    pub fn new(path: PathBuf) -> Self {
        Self { path, file: None, length: 0, unwritten: Vec::new(), may_have_torn_tail: true, is_synced: true }
    }

    pub fn existing(path: PathBuf, file: File, whole_length: u64) -> Self {
        Self { file: Some(file), length: whole_length, ..Self::new(path) }
    }

    pub fn append(&mut self, bytes: &[u8], disk: &Disk) -> Result<()> {
        self.unwritten.extend(bytes);
        self.write(disk).with_context(|| self.path.display().to_string())
    }

    fn write(&mut self, disk: &Disk) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let file = disk.open(&self.path, OpenOptions::new().write(true).create_new(true))?;
                file.lock().ok();
                self.file.insert(file)
            }
        };
        if self.may_have_torn_tail {
            file.set_len(self.length)?;
            file.seek(SeekFrom::Start(self.length))?;
        }
        // It stays set if the write fails.
        self.may_have_torn_tail = true;
        disk.write(file, &self.unwritten)?;
        self.may_have_torn_tail = false;
        self.length += self.unwritten.len() as u64;
        self.unwritten = Vec::new();
        self.is_synced = false;
        Ok(())
    }

    pub fn sync(&mut self, disk: &Disk) -> Result<()> {
        if !self.unwritten.is_empty() {
            self.append(&[], disk)?;
        }
        if let Some(file) = &self.file
            && !self.is_synced
        {
            self.is_synced = true;
            disk.sync(file).with_context(|| self.path.display().to_string())?;
        }
        Ok(())
    }
}
