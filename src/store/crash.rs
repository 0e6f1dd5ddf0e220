//! The report that a panic leaves.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::Folders;
use super::disk::Disk;
use crate::util::io::warn;

/// Its clones share the replay of the latest game, which the report names.
#[derive(Clone)]
pub struct CrashReporter {
    path: PathBuf,
    replay: Arc<Mutex<Option<PathBuf>>>,
}

impl CrashReporter {
    pub(super) fn new(folders: &Folders) -> Self {
        Self { path: folders.crash_report(), replay: Arc::default() }
    }

    pub(super) fn note_replay(&self, path: &Path) {
        if let Ok(mut replay) = self.replay.lock() {
            *replay = Some(path.into());
        }
    }

    pub fn report(&self, cause: &dyn std::fmt::Display) {
        let replay = self.replay.try_lock().ok().and_then(|replay| replay.clone());
        let replay = replay.map_or("none".into(), |replay| format!("{} (later in replays/)", replay.display()));
        let version = env!("CARGO_PKG_VERSION");
        let system = std::env::consts::OS;
        let report = format!("Ochimono {version} on {system} {cause}\nReplay: {replay}\n");
        let is_saved = Disk::default().replace(&self.path, report.as_bytes()).is_ok();
        let place = if is_saved { format!("This report is in {}. ", self.path.display()) } else { String::new() };
        warn(format!("{report}{place}Start the game again to continue."));
    }
}
