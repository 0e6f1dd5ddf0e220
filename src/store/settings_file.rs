//! `settings.toml`. A bad value falls back alone, and a save changes only the values that the player changed.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::worker::Desk;
use super::{AUTO, Folders, LANGUAGES, Preferences, Settings};
use crate::bot::LEVELS;
use crate::exchange::text::{printable, read_all};
use crate::exchange::toml::{self, Pair, Toml};
use crate::game::dial::{Dial, find_name, quote, whole_number};
use crate::game::{Choice, Handling, Mode, Rules};
use crate::input::{Bindings, Button, Scheme};
use crate::replay::Rival;

const VERSION: u64 = 1;
/// A new file: every setting at its default, with comments.
const TEMPLATE: &str = include_str!("../../assets/settings.toml");

const PREFERENCE_TABLES: [(&str, &[Dial<Preferences>]); 4] = [
    ("display", Preferences::DISPLAY),
    ("access", Preferences::ACCESS),
    ("sound", Preferences::SOUND),
    ("window", Preferences::WINDOW),
];

#[derive(Default)]
pub struct Loaded {
    pub settings: Settings,
    pub warnings: Vec<String>,
    /// Keys that mean nothing to this version. They may be a later one's, so they are not worth a word on screen.
    pub unknown: Vec<String>,
}

impl Loaded {
    pub fn read(folders: &Folders, themes: &[&str]) -> Self {
        let mut loaded = Self::default();
        match open(&folders.settings()) {
            Ok(Some((file, _))) => loaded.take_all(&file, themes),
            Ok(None) => {}
            Err(error) => loaded
                .warnings
                .push(format!("settings.toml, {error:#}. Using the defaults; the file is left as it is.")),
        }
        loaded
    }

    fn take_all(&mut self, file: &Toml, themes: &[&str]) {
        let pairs = file.pairs();
        for pair in &pairs {
            match take(&mut self.settings, pair, themes) {
                Some(Ok(())) => {}
                Some(Err(cause)) => {
                    let fallback = &self.settings.to_json()[&pair.table][&pair.key];
                    let using = if fallback.is_null() { String::new() } else { format!(" Using {fallback}.") };
                    self.warnings.push(format!("settings.toml, {}.{using}", pair.blame(&cause)));
                }
                None => {
                    let name = printable(format!("{}.{}", pair.table, pair.key).trim_start_matches('.'), 60);
                    self.unknown
                        .push(format!("settings.toml, line {}: {name} is not a setting; it is kept.", pair.line));
                }
            }
        }
        let last = |key: &str| pairs.iter().find(|pair| pair.table == "last_game" && pair.key == key).map(Pair::scalar);
        let number = |key: &str| last(key).and_then(|text| whole_number(&text));
        let (rules, mode) = (last("rules"), last("mode"));
        let choice = Choice::resolve(rules.as_deref(), mode.as_deref(), number("goal"), number("level"));
        self.settings.last_game = rules.and(choice.ok());
    }
}

/// The file and whether it has Windows line ends; None if there is no file.
fn open(path: &Path) -> Result<Option<(Toml, bool)>> {
    if !path.exists() {
        return Ok(None);
    }
    let bytes = read_all(std::fs::File::open(path)?, toml::LARGEST_FILE)?;
    Ok(Some((Toml::parse(&bytes)?, bytes.contains(&b'\r'))))
}

fn check_version(pair: &Pair) -> Result<(), String> {
    match whole_number(&pair.scalar()) {
        Some(1..=VERSION) => Ok(()),
        Some(1..) => Err("the file is from a newer version of Ochimono, so it is read but never changed".into()),
        _ => Err(format!("expected {VERSION}, so the file is read but never changed")),
    }
}

/// None if the key is unknown. The error says what is expected.
fn take(settings: &mut Settings, pair: &Pair, themes: &[&str]) -> Option<Result<(), String>> {
    let table = pair.table.as_str();
    let key = pair.key.as_str();
    let text = pair.scalar();
    let word = |target: &mut String, words: &[&str]| {
        find_name(&text, words.iter().copied()).map(|index| *target = words[index].into())
    };
    match (table, key) {
        ("", "version") => Some(check_version(pair)),
        ("handling", _) => turn(Handling::DIALS, &mut settings.handling, key, &text),
        ("display", "theme") => Some(word(&mut settings.theme, &[&[AUTO], themes].concat())),
        ("display", "language") => Some(word(&mut settings.language, &LANGUAGES)),
        ("last_game", "rules") => Some(Rules::named(&text).map(drop)),
        ("last_game", "mode") => Some(Mode::named(&text).map(drop)),
        ("last_game", "opponent") => Some(opponent(&text).map(|opponent| settings.last_opponent = opponent)),
        ("last_game", "goal" | "level") => Some(whole_number(&text).map(drop).ok_or("expected a whole number".into())),
        _ => match PREFERENCE_TABLES.iter().find(|(name, _)| *name == table) {
            Some((_, dials)) => turn(dials, &mut settings.preferences, key, &text),
            None => {
                let scheme = Scheme::ALL.into_iter().find(|scheme| scheme.name() == table)?;
                let action = scheme.actions().find(|action| action.name() == key)?;
                Some(buttons(pair, scheme).map(|buttons| settings.bindings.set(scheme, action, buttons)))
            }
        },
    }
}

fn turn<T>(dials: &[Dial<T>], values: &mut T, key: &str, text: &str) -> Option<Result<(), String>> {
    let dial = dials.iter().find(|dial| dial.key == key)?;
    Some(dial.scale.parse(text).map(|value| (dial.set)(values, value)))
}

fn opponent(text: &str) -> Result<Rival, String> {
    match text.parse() {
        Ok(Rival::Human) => Ok(Rival::Human),
        Ok(Rival::Computer(level)) if LEVELS.contains(&level) => Ok(Rival::Computer(level)),
        _ => Err(format!("expected human, or cpu:{} to cpu:{}", LEVELS.start(), LEVELS.end())),
    }
}

fn buttons(pair: &Pair, scheme: Scheme) -> Result<Vec<Button>, String> {
    let names = pair.list();
    if names.len() > Bindings::MOST_PER_ACTION {
        return Err(format!("expected at most {} buttons", Bindings::MOST_PER_ACTION));
    }
    let button = |name: &String| {
        Button::named(name, scheme.device()).ok_or_else(|| format!("no button is called {}", quote(name)))
    };
    names.iter().map(button).collect()
}

impl Settings {
    /// In the file's own tables.
    pub fn to_json(&self) -> Value {
        let mut json = json!({"version": VERSION, "handling": dials_json(Handling::DIALS, &self.handling)});
        for (table, dials) in PREFERENCE_TABLES {
            json[table] = dials_json(dials, &self.preferences);
        }
        json["display"]["theme"] = self.theme.as_str().into();
        json["display"]["language"] = self.language.as_str().into();
        for scheme in Scheme::ALL {
            for action in scheme.actions() {
                json[scheme.name()][action.name()] =
                    self.bindings.buttons(scheme, action).iter().map(|button| button.name()).collect();
            }
        }
        json["last_game"] = self.last_game.map_or(json!({}), |choice| json!(choice));
        json["last_game"]["opponent"] = json!(self.last_opponent);
        json
    }
}

fn dials_json<T>(dials: &[Dial<T>], values: &T) -> Value {
    dials
        .iter()
        .map(|dial| (dial.key, dial.scale.literal((dial.get)(values)).parse::<Value>().unwrap_or_default()))
        .collect()
}

/// Reads the file afresh, so that edits made meanwhile, by the player or another copy, are kept.
pub fn save(desk: &Desk, before: &Settings, after: &Settings) -> Result<()> {
    let path = desk.folders.settings();
    let write = || {
        let (file, before, crlf) = match open(&path)? {
            Some((file, crlf)) => (file, before.to_json(), crlf),
            None => (Toml::parse(TEMPLATE.as_bytes())?, Settings::default().to_json(), cfg!(windows)),
        };
        let versions = file.pairs().into_iter().filter(|pair| pair.table.is_empty() && pair.key == "version");
        ensure!(versions.into_iter().all(|pair| check_version(&pair).is_ok()), "it is from another version");
        let mut document = file.into_editable();
        let after = after.to_json();
        for (table, values) in after.as_object().into_iter().flatten() {
            for (key, value) in
                values.as_object().into_iter().flatten().filter(|&(key, value)| before[table][key] != *value)
            {
                toml::set(&mut document, table, key, value.to_string().parse()?);
            }
        }
        let text = document.to_string();
        desk.volume.replace(&path, if crlf { text.replace('\n', "\r\n") } else { text }.as_bytes())
    };
    write().with_context(|| path.display().to_string())
}
