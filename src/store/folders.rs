//! Where the player's files are.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::{learn, replay};

/// Windows has no files of these names, whatever follows the dot.
const DEVICE_NAMES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

#[derive(Clone, Debug)]
pub struct Folders {
    config: PathBuf,
    data: PathBuf,
}

impl Folders {
    /// `$OCHIMONO_HOME`, or else the platform's usual folders.
    pub fn locate() -> Self {
        match std::env::var_os("OCHIMONO_HOME").filter(|home| !home.is_empty()) {
            Some(home) => Self::within(Path::new(&home)),
            None => {
                let ours = |base: Option<PathBuf>| base.unwrap_or_else(std::env::temp_dir).join("ochimono");
                Self { config: ours(dirs::config_dir()), data: ours(dirs::data_dir()) }
            }
        }
    }

    pub fn within(home: &Path) -> Self {
        let home = std::path::absolute(home).unwrap_or_else(|_| home.into());
        Self { config: home.clone(), data: home }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn history(&self) -> PathBuf {
        self.data.join("history.jsonl")
    }

    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// Deleted replays, until the player empties it.
    pub fn trash(&self) -> PathBuf {
        self.data.join("trash")
    }

    pub fn labels(&self) -> PathBuf {
        self.data.join("labels.jsonl")
    }

    pub fn exports(&self) -> PathBuf {
        self.data.join("exports")
    }

    /// Games that are being played, or can be continued.
    pub fn unfinished(&self) -> PathBuf {
        self.data.join("unfinished")
    }

    pub fn crash_report(&self) -> PathBuf {
        self.data.join("crash.txt")
    }

    pub fn theme_files(&self) -> Vec<PathBuf> {
        files_in(&self.config.join("themes"), "toml")
    }

    pub fn rules(&self) -> PathBuf {
        self.config.join("rules")
    }

    pub fn rule_files(&self) -> Vec<PathBuf> {
        files_in(&self.rules(), "toml")
    }

    pub fn puzzles(&self) -> PathBuf {
        self.config.join("puzzles")
    }

    pub(super) fn puzzle_files(&self) -> Vec<PathBuf> {
        files_in(&self.puzzles(), learn::file::EXTENSION)
    }

    pub(super) fn mistakes(&self) -> PathBuf {
        self.data.join("mistakes.jsonl")
    }

    pub(super) fn learning(&self) -> PathBuf {
        self.data.join("learning.jsonl")
    }

    /// The editor's work in progress.
    pub fn sheet(&self) -> PathBuf {
        self.data.join("editor.json")
    }

    pub fn language_files(&self) -> Vec<PathBuf> {
        files_in(&self.config.join("text"), "txt")
    }

    /// Oldest first, since a name starts with its date.
    pub fn replay_files(&self) -> Vec<PathBuf> {
        files_in(&self.replays(), replay::EXTENSION)
    }

    pub(super) fn deleted_files(&self) -> Vec<PathBuf> {
        files_in(&self.trash(), replay::EXTENSION)
    }

    pub(super) fn unfinished_files(&self) -> Vec<PathBuf> {
        files_in(&self.unfinished(), replay::EXTENSION)
    }
}

/// The runs of letters and digits in `text`, joined by hyphens.
pub(super) fn hyphenated_words(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// A file's name for something that the player has named, which every system allows.
pub(super) fn stem_for(name: &str, is_reserved: impl Fn(&str) -> bool) -> String {
    let stem = hyphenated_words(name).to_lowercase();
    if stem.is_empty() || is_reserved(&stem) || DEVICE_NAMES.contains(&stem.trim_end_matches(char::is_numeric)) {
        format!("my-{stem}").trim_end_matches('-').into()
    } else {
        stem
    }
}

/// Sorted by name. Hidden files, such as an editor's or macOS's `._` companions, are passed over.
fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let is_wanted = |name: &OsStr| {
        !name.as_encoded_bytes().starts_with(b".")
            && Path::new(name).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    };
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).filter(|name| is_wanted(name)).collect();
    names.sort_unstable();
    names.into_iter().map(|name| folder.join(name)).collect()
}
