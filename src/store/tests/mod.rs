mod games;
mod library;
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
        self.store_on(Disk::default())
    }

    fn store_on(&self, disk: Disk) -> Store {
        Store::on_disk(disk, self.folders.clone(), self.load().settings, Waker::default())
    }

    fn load(&self) -> LoadedSettings {
        LoadedSettings::read(
            &self.folders,
            KnownNames { themes: &["paper"], languages: &["en", "ja"], rules: &RuleBook::read(&self.folders).0 },
        )
    }
}

fn failures_reported(store: &Store) -> usize {
    store.catch_up();
    std::iter::from_fn(|| store.next_failure()).count()
}

/// Runs `work` with each of its disk operations failing in turn: once, and then for good.
fn with_each_failure(prepare: impl Fn(&Home), work: impl Fn(&mut Store), check: impl Fn(&Home, &Range<usize>)) {
    let run = |failing: Range<usize>| {
        let (home, disk) = (Home::new(), Disk { failing: failing.clone(), ..Disk::default() });
        prepare(&home);
        let operations = disk.operations.clone();
        let mut store = home.store_on(disk);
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
