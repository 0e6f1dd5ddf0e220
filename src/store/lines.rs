//! A file of JSON lines that only grows. Each line has a version, and damage costs only the line that it is in.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Folders;
use super::disk::Disk;
use crate::util::io::open_regular;

const MOST_PROBLEMS: usize = 10_000;
const LONGEST_LINE: u64 = 64 << 10;

/// The type of one line. Its first field must be `version`, by which the start of a line is found after damage.
pub trait Line: Serialize + DeserializeOwned {
    /// The newest version that can be read.
    const VERSION: u32;

    /// What reading one line keeps for the next ones.
    type Cache: Default;

    /// Fills in what the line only names. None if that is not known.
    fn resolved(self, _cache: &mut Self::Cache) -> Option<Self> {
        Some(self)
    }

    fn file(folders: &Folders) -> PathBuf;

    fn version(&self) -> u32;
}

/// Why a line is passed over.
#[derive(Debug, thiserror::Error)]
enum LineError {
    #[error("from a newer version")]
    Newer,
    #[error("damaged, or from a newer version")]
    Unreadable,
}

/// A file's lines, read as they are asked for.
pub struct Lines<L: Line> {
    file_name: String,
    /// None at the end.
    reader: Option<BufReader<File>>,
    line: Vec<u8>,
    lines_read: usize,
    /// What is wrong with the lines that have been passed over.
    pub problems: Vec<String>,
    cache: L::Cache,
}

impl<L: Line> Lines<L> {
    pub fn open(folders: &Folders) -> Self {
        let path = L::file(folders);
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let mut lines = Self {
            file_name,
            reader: None,
            line: Vec::new(),
            lines_read: 0,
            problems: Vec::new(),
            cache: L::Cache::default(),
        };
        match open_regular(&path) {
            Ok(file) => lines.reader = Some(BufReader::with_capacity(LONGEST_LINE as usize, file)),
            Err(_) if !path.exists() => {}
            Err(error) => lines.problems.push(format!("{}: {error}", lines.file_name)),
        }
        lines
    }

    /// Returns false at the end of the file. Of a line that is too long, only the start is kept.
    fn read_line(&mut self) -> io::Result<bool> {
        let Some(reader) = &mut self.reader else { return Ok(false) };
        self.line.clear();
        self.lines_read += 1;
        let length = reader.take(LONGEST_LINE).read_until(b'\n', &mut self.line)?;
        if length as u64 == LONGEST_LINE && !self.line.ends_with(b"\n") {
            reader.skip_until(b'\n')?;
        }
        Ok(length > 0)
    }

    fn parse_line(&mut self) -> Option<L> {
        const START: &[u8] = b"{\"version\"";
        let line = self.line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&self.line).trim_ascii();
        let problem = match parse(line, &mut self.cache) {
            Ok(parsed) => return Some(parsed),
            Err(_) if line.is_empty() => return None,
            Err(problem) => problem,
        };
        if self.problems.len() < MOST_PROBLEMS {
            let Self { file_name, lines_read, .. } = self;
            self.problems.push(format!("{file_name}, line {lines_read}: {problem}; it is kept, and passed over"));
        }
        // A damaged line end joins two lines, and the second is still whole.
        let start = line.windows(START.len()).rposition(|window| window == START)?;
        parse(&line[start..], &mut self.cache).ok()
    }
}

impl<L: Line> Iterator for Lines<L> {
    type Item = L;

    fn next(&mut self) -> Option<L> {
        while self.reader.is_some() {
            match self.read_line() {
                Ok(true) => {
                    let parsed = self.parse_line();
                    if parsed.is_some() {
                        return parsed;
                    }
                }
                Ok(false) => self.reader = None,
                Err(error) => {
                    self.problems.push(format!("{}: {error}", self.file_name));
                    self.reader = None;
                }
            }
        }
        None
    }
}

fn parse<L: Line>(line: &[u8], cache: &mut L::Cache) -> Result<L, LineError> {
    let parsed: L = serde_json::from_slice(line).map_err(|_| LineError::Unreadable)?;
    if parsed.version() <= L::VERSION {
        parsed.resolved(cache).ok_or(LineError::Unreadable)
    } else {
        Err(LineError::Newer)
    }
}

pub fn append<L: Line>(disk: &Disk, folders: &Folders, added: &L) -> Result<()> {
    let path = L::file(folders);
    let append = || {
        let mut file = disk.open(&path, OpenOptions::new().read(true).append(true).create(true))?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let mut last = [b'\n'];
        if metadata.len() > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        // One write, so that the lines of two copies never mix; and never onto the end of a torn line.
        let separator = if last == [b'\n'] { "" } else { "\n" };
        let line = format!("{separator}{}\n", serde_json::to_string(added)?);
        disk.write(&file, line.as_bytes())?;
        disk.sync(&file)
    };
    append().with_context(|| path.display().to_string())
}
