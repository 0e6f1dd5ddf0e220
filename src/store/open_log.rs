//! A replay in `unfinished/`, which grows as its game is played.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::disk::Disk;
use super::lock;
use crate::replay::{self, Decoded, Replay};
use crate::util::io::read_all;

pub fn read(file: &File) -> Result<Decoded> {
    Ok(Replay::decode(&read_all(file, replay::LARGEST_FILE)?)?)
}

pub fn is_empty(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.len() == 0)
}

/// New bytes for the place where a file states its format, once an entry has raised that.
#[derive(Clone, Copy)]
pub struct VersionPatch {
    pub offset: u64,
    pub version: [u8; 2],
}

/// A file that the writer appends to.
pub struct OpenLog {
    pub path: PathBuf,
    /// It holds the lock, and may be open only for reading. None until the first write has made the file.
    pub locked: Option<File>,
    writable: Option<File>,
    /// The bytes that are known to be whole.
    pub length: u64,
    /// Kept after a failed write and tried again with the next, since the disk may have room by then.
    unwritten: Vec<u8>,
    /// It is written with the next append.
    pub patch: Option<VersionPatch>,
    may_have_torn_tail: bool,
    is_synced: bool,
}

impl OpenLog {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            locked: None,
            writable: None,
            length: 0,
            unwritten: Vec::new(),
            patch: None,
            may_have_torn_tail: true,
            is_synced: true,
        }
    }

    pub fn existing(path: PathBuf, locked: File, whole_length: u64) -> Self {
        Self { locked: Some(locked), length: whole_length, ..Self::new(path) }
    }

    pub fn append(&mut self, bytes: &[u8], disk: &Disk) -> Result<()> {
        self.unwritten.extend(bytes);
        self.write(disk).with_context(|| self.path.display().to_string())
    }

    fn write(&mut self, disk: &Disk) -> io::Result<()> {
        self.start_over_if_deleted()?;
        if self.locked.is_none() {
            let file = disk.open(&self.path, OpenOptions::new().read(true).write(true).create_new(true))?;
            lock::hold(&file);
            self.locked = Some(file);
        }
        let mut file = match &mut self.writable {
            Some(file) => &*file,
            None => self.writable.insert(OpenOptions::new().write(true).open(&self.path)?),
        };
        if self.may_have_torn_tail {
            file.set_len(self.length)?;
            file.seek(SeekFrom::Start(self.length))?;
        }
        // It stays set if a write fails.
        self.may_have_torn_tail = true;
        disk.write(file, &self.unwritten)?;
        if let Some(VersionPatch { offset, version }) = self.patch {
            file.seek(SeekFrom::Start(offset))?;
            file.write_all(&version)?;
            file.seek(SeekFrom::End(0))?;
        }
        self.may_have_torn_tail = false;
        self.length += self.unwritten.len() as u64;
        self.unwritten = Vec::new();
        self.patch = None;
        self.is_synced = false;
        Ok(())
    }

    fn is_deleted(&self) -> bool {
        self.locked.is_some() && !self.path.exists()
    }

    /// The file or its folder may be deleted or moved during a game. What it held can still be read, to write it anew.
    fn start_over_if_deleted(&mut self) -> io::Result<()> {
        if !self.is_deleted() {
            return Ok(());
        }
        let Some(mut file) = self.locked.as_ref() else { return Ok(()) };
        let mut bytes = Vec::new();
        file.rewind()?;
        file.take(self.length).read_to_end(&mut bytes)?;
        bytes.append(&mut self.unwritten);
        *self = Self { unwritten: bytes, patch: self.patch, ..Self::new(self.path.clone()) };
        Ok(())
    }

    pub fn sync(&mut self, disk: &Disk) -> Result<()> {
        if !self.unwritten.is_empty() || self.is_deleted() {
            self.append(&[], disk)?;
        }
        if let Some(file) = &self.writable
            && !self.is_synced
        {
            self.is_synced = true;
            disk.sync(file).with_context(|| self.path.display().to_string())?;
        }
        Ok(())
    }
}
