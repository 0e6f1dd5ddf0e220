//! The report that a panic leaves.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::Store;
use super::volume::Volume;

/// The replay of the latest game.
#[derive(Clone, Default)]
pub struct Playing(Arc<Mutex<Option<PathBuf>>>);

impl Playing {
    pub fn set(&self, replay: &Path) {
        if let Ok(mut playing) = self.0.lock() {
            *playing = Some(replay.into());
        }
    }
}

impl Store {
    /// Returns a function that writes the report, given what went wrong.
    pub fn crash_reporter(&self) -> impl Fn(&dyn std::fmt::Display) + Send + Sync + 'static {
        let playing = self.playing.clone();
        let path = self.folders.crash_report();
        move |cause| {
            let replay = playing.0.try_lock().ok().and_then(|playing| playing.clone());
            let replay = replay.map_or("none".into(), |replay| format!("{} (later in replays/)", replay.display()));
            let version = env!("CARGO_PKG_VERSION");
            let system = std::env::consts::OS;
            let report = format!("Ochimono {version} on {system} {cause}\nReplay: {replay}\n");
            let is_saved = Volume::default().replace(&path, report.as_bytes()).is_ok();
            let place = if is_saved { format!("This report is in {}. ", path.display()) } else { String::new() };
            crate::exchange::text::warn(format!("{report}{place}Start the game again to continue."));
        }
    }
}
