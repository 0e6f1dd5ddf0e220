//! `settings.toml`. A bad value falls back alone, and a save changes only the values that the player changed.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::disk::Disk;
use super::settings_keys::{KnownNames, SettingKey, check_version, settings_json};
use super::{Folders, RuleBook};
use crate::game::{GameKind, KindRequest};
use crate::settings::Settings;
use crate::util::io::read_regular;
use crate::util::names::nearest;
use crate::util::text::{printable, whole_number, with_native_line_ends};
use crate::util::toml::{self, Pair, Toml};

/// A new file: every setting at its default, with comments.
const TEMPLATE: &str = include_str!("../../assets/settings.toml");
/// More would only bury the first ones.
const MOST_WARNINGS: usize = 100;

#[derive(Default)]
pub struct LoadedSettings {
    pub settings: Settings,
    pub warnings: Vec<String>,
}

impl LoadedSettings {
    pub fn read(folders: &Folders, known: KnownNames) -> Self {
        let mut loaded = Self::default();
        match open(&folders.settings()) {
            Ok(Some(file)) => loaded.read_file(&file, known),
            Ok(None) => {}
            Err(error) => {
                let warning = format!("settings.toml, {error:#}. Using the defaults; the file is left as it is.");
                loaded.warnings.push(warning);
            }
        }
        loaded
    }

    fn read_file(&mut self, file: &Toml, known: KnownNames) {
        for problem in file.problems.iter().take(MOST_WARNINGS) {
            self.warnings.push(format!("settings.toml, {problem}."));
        }
        for pair in &file.pairs {
            let result = SettingKey::of(pair).map(|key| key.read(pair, known, &mut self.settings));
            if self.warnings.len() >= MOST_WARNINGS {
                continue;
            }
            match result {
                Some(Ok(())) => {}
                Some(Err(cause)) => self.warnings.push(refused_value(pair, &cause, &self.settings)),
                None => self.warnings.push(unknown_key(pair)),
            }
        }
        self.settings.last_game = last_game(&file.pairs, known.rules);
        let conflicts = file.pairs.iter().filter_map(|pair| binding_conflict(pair, &self.settings));
        self.warnings.extend(conflicts.take(MOST_WARNINGS.saturating_sub(self.warnings.len())));
    }
}

fn last_game(pairs: &[Pair], book: &RuleBook) -> Option<GameKind> {
    let text = |key: &str| pairs.iter().rfind(|pair| pair.table == "last_game" && pair.key == key).map(Pair::scalar);
    let number = |key: &str| whole_number(&text(key)?);
    let mode = text("mode");
    let speed = text("speed");
    let request = KindRequest {
        rules: Some(book.named(&text("rules")?).ok()?),
        mode: mode.as_deref(),
        goal: number("goal"),
        level: number("level"),
        speed: speed.as_deref(),
        garbage_rate: number("garbage_rate"),
        messiness: number("messiness"),
        backfire: None,
    };
    GameKind::resolve(request).ok()
}

fn refused_value(pair: &Pair, cause: &anyhow::Error, settings: &Settings) -> String {
    let fallback = &settings_json(settings)[&pair.table][&pair.key];
    let using = if fallback.is_null() { String::new() } else { format!(" Using {fallback}.") };
    format!("settings.toml, {}.{using}", pair.blame(cause))
}

fn binding_conflict(pair: &Pair, settings: &Settings) -> Option<String> {
    let SettingKey::Binding(scheme, action) = SettingKey::of(pair)? else { return None };
    let conflict = settings.bindings.conflict(scheme, action)?;
    let (button, other) = (conflict.button.name(), conflict.other.name());
    Some(format!("settings.toml, line {}: {button} is bound to {other} too.", pair.line))
}

fn unknown_key(pair: &Pair) -> String {
    let name = printable(&pair.path(), 60);
    let known = settings_json(&Settings::default());
    let mut tables = known.as_object().into_iter().flatten();
    let siblings = known[&pair.table].as_object().into_iter().flatten().map(|(key, _)| key.as_str());
    let remedy = match (tables.find(|(_, keys)| !keys[&pair.key].is_null()), nearest(&pair.key, siblings)) {
        (Some((table, _)), _) => format!("there is one of that name under [{table}]"),
        (None, Some(key)) => format!("there is {key}"),
        (None, None) => "it is kept".into(),
    };
    format!("settings.toml, line {}: {name} is not a setting; {remedy}.", pair.line)
}

fn parse(bytes: &[u8]) -> Result<Toml> {
    let known = settings_json(&Settings::default());
    let tables = known.as_object().into_iter().flatten().filter(|(_, value)| value.is_object());
    Toml::parse(bytes, &tables.map(|(name, _)| name.clone()).collect::<Vec<_>>())
}

/// None if there is no file.
fn open(path: &Path) -> Result<Option<Toml>> {
    if !path.exists() {
        return Ok(None);
    }
    Ok(Some(parse(&read_regular(path, toml::LARGEST_FILE)?)?))
}

/// Reads the file afresh, so that edits made meanwhile, by the player or another copy, are kept.
pub fn save(disk: &Disk, folders: &Folders, before: &Settings, after: &Settings) -> Result<()> {
    let path = folders.settings();
    let write = || {
        let bytes = match open(&path)? {
            Some(file) => with_changes(file, before, after)?,
            None => {
                let template = with_native_line_ends(TEMPLATE);
                with_changes(parse(template.as_bytes())?, &Settings::default(), after)?
            }
        };
        disk.replace(&path, &bytes)
    };
    write().with_context(|| path.display().to_string())
}

/// The file's bytes, with the values that differ between `before` and `after` set.
fn with_changes(mut file: Toml, before: &Settings, after: &Settings) -> Result<Vec<u8>> {
    for pair in file.pairs.iter().filter(|pair| SettingKey::of(pair) == Some(SettingKey::Version)) {
        ensure!(check_version(&pair.scalar()).is_ok(), "it is from another version");
    }
    let before = settings_json(before);
    let after = settings_json(after);
    for (table, values) in after.as_object().into_iter().flatten() {
        for (key, value) in values.as_object().into_iter().flatten() {
            if before[table][key] != *value {
                // For strings, numbers and lists of them, JSON is TOML too.
                file = parse(&file.with_value(table, key, &value.to_string()))?;
            }
        }
    }
    ensure!(file.bytes.len() as u64 <= toml::LARGEST_FILE, "it would be too large to read again");
    Ok(file.bytes)
}
