//! The running game's replay file, from its first byte to its place among the replays.
//!
//! It grows in `unfinished/` under a file lock, which keeps other copies of the game away and dies with the process.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result};

use super::volume::Volume;
use super::worker::Desk;
use super::{Folders, Record, Store, history};
use crate::exchange::text::read_all;
use crate::game::Session;
use crate::replay::{self, Decoded, Encoder, Header, Replay, Summary};

/// An unfinished game with fewer pieces than this is not worth keeping.
const FEWEST_PIECES_KEPT: usize = 10;

/// The game's side of a log file: what it has yet to hand to the worker.
pub struct Journal {
    path: PathBuf,
    encoder: Encoder,
    entries_sent: usize,
    /// From the replay that was taken over, which has them already.
    pieces_inherited: usize,
}

/// A game that can be continued. It stays locked for as long as this lives.
pub struct Unfinished {
    pub replay: Replay,
    journal: Journal,
    log: OpenLog,
}

impl Unfinished {
    /// The newest game that no running copy has, and why any others cannot be read.
    pub fn claim(folders: &Folders) -> (Option<Self>, Vec<String>) {
        let mut problems = Vec::new();
        for path in folders.unfinished_files().into_iter().rev() {
            let Some(file) = lock(&path) else { continue };
            match read(&file) {
                Ok(decoded) if decoded.replay.result.is_some() => {}
                Ok(Decoded { replay, whole_length, encoder }) => {
                    let log = OpenLog { file: Some(file), length: whole_length as u64, ..OpenLog::new(path.clone()) };
                    let journal = Journal { path, encoder, entries_sent: replay.log.len(), pieces_inherited: 0 };
                    return (Some(Self { replay, journal, log }), problems);
                }
                Err(_) if is_empty(&file) => {}
                Err(error) => problems.push(format!("{}: {error:#}", path.display())),
            }
        }
        (None, problems)
    }
}

fn lock(path: &Path) -> Option<File> {
    let file = OpenOptions::new().read(true).write(true).open(path).or_else(|_| File::open(path)).ok()?;
    // A file system without locks is no reason to lose a game.
    let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    (!is_taken && path.exists()).then_some(file)
}

fn read(file: &File) -> Result<Decoded> {
    Ok(Replay::decode(&read_all(file, replay::LARGEST_FILE)?)?)
}

fn is_empty(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.len() == 0)
}

/// An empty file that a kill left, as opposed to one that another copy is about to lock.
fn is_abandoned(file: &File) -> bool {
    let age = file.metadata().and_then(|metadata| metadata.modified()).ok().and_then(|time| time.elapsed().ok());
    age.is_some_and(|age| age.as_secs() > 60)
}

/// The worker's side of a log file.
pub struct OpenLog {
    path: PathBuf,
    file: Option<File>,
    /// The bytes that are known to be whole.
    length: u64,
    /// Kept after a failed write and tried again with the next, since the disk may have room by then.
    unwritten: Vec<u8>,
    /// Whether the file may have a torn tail.
    is_torn: bool,
    is_synced: bool,
    /// Once the game is closed: whether its file is kept, and its line for the history.
    filing: Option<(bool, Option<Record>)>,
}

impl OpenLog {
    fn new(path: PathBuf) -> Self {
        Self { path, file: None, length: 0, unwritten: Vec::new(), is_torn: true, is_synced: true, filing: None }
    }

    fn append(&mut self, bytes: &[u8], volume: &Volume) -> Result<()> {
        self.unwritten.extend(bytes);
        self.write(volume).with_context(|| self.path.display().to_string())
    }

    fn write(&mut self, volume: &Volume) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let file = volume.open(&self.path, OpenOptions::new().write(true).create_new(true))?;
                file.lock().ok();
                self.file.insert(file)
            }
        };
        if std::mem::replace(&mut self.is_torn, true) {
            file.set_len(self.length)?;
            file.seek(SeekFrom::Start(self.length))?;
        }
        volume.write(file, &self.unwritten)?;
        self.length += std::mem::take(&mut self.unwritten).len() as u64;
        (self.is_torn, self.is_synced) = (false, false);
        Ok(())
    }

    pub fn sync(&mut self, volume: &Volume) -> Result<()> {
        if !self.unwritten.is_empty() {
            self.append(&[], volume)?;
        }
        match &self.file {
            Some(file) if !std::mem::replace(&mut self.is_synced, true) => {
                volume.sync(file).with_context(|| self.path.display().to_string())
            }
            _ => Ok(()),
        }
    }
}

impl Store {
    /// Starts a new game's file. Games that were left unfinished are filed away.
    pub fn begin(&self, header: &Header, session: &Session) -> Journal {
        let path = self.folders.unfinished().join(file_name(header));
        let (encoder, opening) = Encoder::begin(header);
        let mut journal = Journal {
            path,
            encoder,
            entries_sent: 0,
            pieces_inherited: if header.pieces_known { pieces(session) } else { 0 },
        };
        self.playing.set(&journal.path);
        self.append(&journal, opening);
        self.extend(&mut journal, session);
        self.worker.run(|desk| file_leftovers(desk, true));
        journal
    }

    pub fn resume(&self, unfinished: Unfinished) -> (Replay, Journal) {
        let Unfinished { replay, journal, log } = unfinished;
        self.playing.set(&journal.path);
        self.worker.run(|desk| {
            desk.logs.insert(log.path.clone(), log);
            Ok(())
        });
        (replay, journal)
    }

    /// Completes the filing of games that ended just as the program died.
    pub fn recover(&self) {
        self.worker.run(|desk| file_leftovers(desk, false));
    }

    /// Appends the entries that the file does not have yet.
    pub fn extend(&self, journal: &mut Journal, session: &Session) {
        let bytes = journal.encoder.entries(&session.log()[journal.entries_sent..]);
        journal.entries_sent = session.log().len();
        if !bytes.is_empty() {
            self.append(journal, bytes);
        }
    }

    /// Files the game: in the history too if it is over, and not at all if it had hardly begun.
    pub fn close(&self, mut journal: Journal, header: &Header, session: &Session) {
        self.extend(&mut journal, session);
        if session.game().is_over() {
            let bytes = journal.encoder.result(&Summary::of(session.game()));
            self.append(&journal, bytes);
        }
        let record = record_of(header, session, &journal.path);
        let is_kept = is_worth_keeping(session, journal.pieces_inherited);
        self.worker.run(move |desk| {
            desk.logs.entry(journal.path).and_modify(|log| log.filing = Some((is_kept, record)));
            file_closed_logs(desk)
        });
    }

    fn append(&self, journal: &Journal, bytes: Vec<u8>) {
        let path = journal.path.clone();
        self.worker.run(move |desk| {
            desk.logs.entry(path.clone()).or_insert_with(|| OpenLog::new(path)).append(&bytes, &desk.volume)
        });
    }
}

/// One that cannot be completed yet stays open, and is tried again with the next sync.
pub fn file_closed_logs(desk: &mut Desk) -> Result<()> {
    while let Some(log) = desk.logs.values_mut().find(|log| log.filing.is_some()) {
        if matches!(log.filing, Some((true, _))) {
            log.sync(&desk.volume)?;
        }
        let path = log.path.clone();
        if let Some(OpenLog { file, filing: Some((is_kept, record)), .. }) = desk.logs.remove(&path) {
            file_away(desk, &path, file, is_kept, record.as_ref())?;
        }
    }
    Ok(())
}

fn pieces(session: &Session) -> usize {
    session.locks(0).len().max(session.locks(1).len())
}

fn is_worth_keeping(session: &Session, pieces_inherited: usize) -> bool {
    session.game().is_over() || pieces(session) >= pieces_inherited + FEWEST_PIECES_KEPT
}

/// Sorts by time, and is unique among running copies.
fn file_name(header: &Header) -> String {
    static GAMES: AtomicU32 = AtomicU32::new(0);
    let started = jiff::Timestamp::from_second(header.started_unix).unwrap_or_default().strftime("%Y%m%d-%H%M%S");
    let setup = &header.setup;
    let game = GAMES.fetch_add(1, Ordering::Relaxed);
    format!("{started}-{:x}-{game:04}-{}-{}.{}", std::process::id(), setup.rules.id, setup.mode.id, replay::EXTENSION)
}

/// The history comes first: a file that is still here after a crash can be filed again, but a line cannot be found again.
fn file_away(desk: &Desk, path: &Path, lock: Option<File>, is_kept: bool, record: Option<&Record>) -> Result<()> {
    record.map_or(Ok(()), |record| history::append(desk, record))?;
    // Windows moves no file that is open.
    drop(lock);
    let shelved = desk.folders.replays().join(path.file_name().unwrap_or_default());
    match if is_kept { desk.volume.rename(path, &shelved) } else { desk.volume.remove(path) } {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error).with_context(|| path.display().to_string()),
        _ => Ok(()),
    }
}

/// A file that cannot be read moves to the replays as it is.
fn file_leftovers(desk: &mut Desk, unfinished_too: bool) -> Result<()> {
    for path in desk.folders.unfinished_files().into_iter().filter(|path| !desk.logs.contains_key(path)) {
        let Some(file) = lock(&path) else { continue };
        if is_empty(&file) {
            if is_abandoned(&file) {
                file_away(desk, &path, Some(file), false, None)?;
            }
            continue;
        }
        let replay = read(&file).ok().map(|decoded| decoded.replay);
        let has_result = replay.as_ref().is_some_and(|replay| replay.result.is_some());
        if !has_result && !unfinished_too {
            continue;
        }
        // A game can be over although the program died before it could write the result.
        let played = replay.map(|replay| (replay.play(), replay.header));
        let is_kept = has_result || played.as_ref().is_none_or(|(session, _)| is_worth_keeping(session, 0));
        let record = played.and_then(|(session, header)| record_of(&header, &session, &path));
        let is_new = |record: &Record| history::read(&desk.folders).0.iter().all(|old| old.replay != record.replay);
        file_away(desk, &path, Some(file), is_kept, record.filter(is_new).as_ref())?;
    }
    Ok(())
}

/// None unless the game is over.
fn record_of(header: &Header, session: &Session, path: &Path) -> Option<Record> {
    session.game().is_over().then(|| Record::new(header, &Summary::of(session.game()), path))
}
