//! The drills that come with the game. They are the files of `assets/openers`.

use std::sync::{Arc, LazyLock};

use super::Drill;

/// Each file's folder, its name and its text, sorted.
const FILES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/openers.rs"));

/// The easiest first. An id is the file's name without its number.
pub fn all() -> &'static [Arc<Drill>] {
    static ALL: LazyLock<Vec<Arc<Drill>>> = LazyLock::new(|| {
        let read = |&(_, name, text): &(&str, &str, &str)| {
            let id = name.split_once('-').map_or(name, |(_, id)| id);
            Arc::new(Drill::read(id.into(), text.as_bytes()).expect("a test reads every opener"))
        };
        FILES.iter().map(read).collect()
    });
    &ALL
}
