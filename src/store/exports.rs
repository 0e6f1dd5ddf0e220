//! Files in `exports/`. Each gets a name that is safe and free, and appears only once it is whole.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::Folders;
use super::folders::hyphenated_words;

/// At four bytes a character, a name then fits every file system.
const LONGEST_STEM: usize = 48;
const MOST_OF_ONE_NAME: u32 = 9999;

/// Returns where it is. `title` may be any text.
pub fn write_export(
    folders: &Folders,
    title: &str,
    extension: &str,
    fill: impl FnOnce(&File) -> Result<()>,
) -> Result<PathBuf> {
    let folder = folders.exports();
    let write = || {
        fs::create_dir_all(&folder)?;
        let Reserved { path, draft, file } = reserve(&folder, &stem_of(title), extension)?;
        let filled = fill(&file).and_then(|()| Ok(file.sync_data()?));
        // Windows moves no file that is open.
        drop(file);
        let moved = filled.and_then(|()| Ok(fs::rename(&draft, &path)?));
        moved.inspect_err(|_| drop(fs::remove_file(&draft))).map(|()| path)
    };
    write().with_context(|| folder.display().to_string())
}

/// Letters and digits only. The prefix keeps it from being a name that Windows reserves, such as `con`.
fn stem_of(title: &str) -> String {
    let stem = format!("ochimono-{}", hyphenated_words(title));
    stem.chars().take(LONGEST_STEM).collect::<String>().trim_end_matches('-').into()
}

/// A free name, and the draft that is moved there once it is whole.
struct Reserved {
    path: PathBuf,
    draft: PathBuf,
    file: File,
}

/// Whoever creates the draft has the name, so two exports never share one.
fn reserve(folder: &Path, stem: &str, extension: &str) -> Result<Reserved> {
    for number in 1..=MOST_OF_ONE_NAME {
        let name = if number == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{number}.{extension}") };
        let path = folder.join(&name);
        let draft = folder.join(name + ".part");
        let file = match File::create_new(&draft) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            created => created?,
        };
        if path.symlink_metadata().is_err() {
            return Ok(Reserved { path, draft, file });
        }
        drop(file);
        fs::remove_file(draft)?;
    }
    bail!("there are {MOST_OF_ONE_NAME} files called {stem} already")
}
