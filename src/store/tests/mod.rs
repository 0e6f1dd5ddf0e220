mod games;
mod settings;

use std::fs;
use std::ops::Range;

use tempfile::TempDir;

use super::*;

/// The player's files, in a temporary folder.
struct Home {
    folders: Folders,
    _folder: TempDir,
}

impl Home {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { folders: Folders::within(folder.path()), _folder: folder }
    }

    /// A run of the program.
    fn store(&self) -> Store {
        self.store_on(Volume::default())
    }

    fn store_on(&self, volume: Volume) -> Store {
        let worker = Worker::start(self.folders.clone(), volume, Arc::new(|| {}));
        Store { folders: self.folders.clone(), worker, saved: self.load().settings, playing: Default::default() }
    }

    fn load(&self) -> Loaded {
        Loaded::read(&self.folders, &["paper"])
    }
}

fn failures_reported(store: &Store) -> usize {
    store.catch_up();
    std::iter::from_fn(|| store.next_report()).filter(|report| matches!(report, Report::CannotSave(_))).count()
}

/// Runs `work` with each of its disk operations failing in turn: once, and then for good.
fn with_each_failure(prepare: impl Fn(&Home), work: impl Fn(&mut Store), check: impl Fn(&Home, &Range<usize>)) {
    let run = |failing: Range<usize>| {
        let (home, volume) = (Home::new(), Volume { failing: failing.clone(), ..Volume::default() });
        prepare(&home);
        let operations = volume.operations.clone();
        let mut store = home.store_on(volume);
        work(&mut store);
        assert_eq!(failures_reported(&store), usize::from(!failing.is_empty()), "failing {failing:?}");
        let count = operations.load(std::sync::atomic::Ordering::Relaxed);
        drop(store);
        check(&home, &failing);
        count
    };
    let operations = run(0..0);
    assert!(operations > 0);
    for first in 0..operations {
        run(first..first + 1);
        run(first..usize::MAX);
    }
}
