//! The rule sets that can be chosen: the built-in ones, and the files of the player's `rules` folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

use super::Folders;
use super::folders::stem_for;
use crate::game::rules::file::{self, Base, RuleFile};
use crate::game::{Rules, rules};
use crate::util::io::read_regular;
use crate::util::names::{UnknownName, find_named, plain_name};
use crate::util::text::printable;

const MOST_FILES: usize = 200;

/// The built-in ones come first.
#[derive(Clone)]
pub struct RuleBook(Vec<Arc<Rules>>);

impl Default for RuleBook {
    fn default() -> Self {
        Self(rules::all().to_vec())
    }
}

impl RuleBook {
    /// Also returns why any file is left out.
    pub fn read(folders: &Folders) -> (Self, Vec<String>) {
        let mut book = Self::default();
        let mut problems = Vec::new();
        let files = folders.rule_files();
        for path in files.iter().take(MOST_FILES) {
            match read_rule_file(path, folders) {
                Ok(rules) if is_reserved(&rules.id) || book.named(&rules.id).is_ok() => {
                    let origin = origin_of(path, folders);
                    problems.push(format!("{origin}: another rule set has this id; rename the file."));
                }
                Ok(rules) => book.0.push(Arc::new(rules)),
                Err(error) => problems.push(format!("{error:#}. The rule set is left out.")),
            }
        }
        if files.len() > MOST_FILES {
            problems.push(format!("The rules folder has {} files; only the first {MOST_FILES} are read.", files.len()));
        }
        (book, problems)
    }

    pub fn all(&self) -> &[Arc<Rules>] {
        &self.0
    }

    pub fn named(&self, name: &str) -> Result<Arc<Rules>, UnknownName> {
        find_named(name, &self.0, |rules| &rules.id).cloned()
    }

    /// The listed one that plays alike, for a rule set that has come from elsewhere.
    pub fn listed_as(&self, rules: &Rules) -> Option<&Arc<Rules>> {
        let alike = || self.0.iter().filter(|own| own.plays_like(rules));
        alike().find(|own| own.name == rules.name).or(alike().next())
    }

    /// Whether it is what one of the player's files said before an edit.
    pub fn has_newer_edit_of(&self, rules: &Rules) -> bool {
        self.listed_as(rules).is_none() && self.0.iter().any(|own| !own.is_built_in && own.name == rules.name)
    }

    /// It takes the place of one with the same id.
    pub fn add(&mut self, rules: Arc<Rules>) {
        self.0.retain(|own| plain_name(&own.id) != plain_name(&rules.id));
        self.0.push(rules);
    }

    /// The file that a rule set is saved in, which may be taken. Its stem is the rule set's id.
    pub fn path_for(name: &str, folders: &Folders) -> PathBuf {
        let id = stem_for(name, is_reserved);
        file_named(&id, &folders.rule_files()).unwrap_or(folders.rules().join(id + ".toml"))
    }
}

fn is_reserved(id: &str) -> bool {
    rules::in_file(id).is_some() || plain_name(id) == Rules::CUSTOM
}

fn id_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn file_named(name: &str, files: &[PathBuf]) -> Option<PathBuf> {
    files.iter().find(|path| plain_name(&id_of(path)) == plain_name(name)).cloned()
}

/// How messages name the file. One in the rules folder is just `rules/NAME`.
fn origin_of(path: &Path, folders: &Folders) -> String {
    let short = path.strip_prefix(folders.rules()).map(|name| Path::new("rules").join(name));
    printable(&short.as_deref().unwrap_or(path).display().to_string(), 200)
}

fn open(path: &Path, folders: &Folders) -> Result<RuleFile> {
    let origin = origin_of(path, folders);
    let bytes = read_regular(path, file::LARGEST_FILE).map_err(|cause| anyhow!("{origin}: {cause}"))?;
    Ok(RuleFile { id: id_of(path), bytes, origin })
}

pub fn read_rule_file(path: &Path, folders: &Folders) -> Result<Rules> {
    file::read(&open(path, folders)?, &|name: &str| find_base(name, path, folders))
}

/// A base is a built-in rule set, or else a file beside `path` or in the rules folder.
fn find_base(name: &str, path: &Path, folders: &Folders) -> Result<Base> {
    if let Some(rules) = rules::in_file(name) {
        return Ok(Base::Rules(rules));
    }
    let stem = name.strip_suffix(".toml").unwrap_or(name);
    let beside = path.with_file_name(format!("{stem}.toml"));
    // A file may come from a stranger, so it names no other folder.
    let is_beside = id_of(&beside) == stem && beside.is_file();
    let found = if is_beside { Some(beside) } else { file_named(stem, &folders.rule_files()) };
    let found = found.with_context(|| {
        let ids: Vec<&str> = rules::all().iter().map(|rules| rules.id.as_str()).collect();
        format!("expected one of {}, or a file beside this one or in the rules folder", ids.join(", "))
    })?;
    Ok(Base::File(open(&found, folders)?))
}
