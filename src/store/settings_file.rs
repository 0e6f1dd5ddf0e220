//! `settings.toml`. A bad value falls back alone, and a save changes only the values that the player changed.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use strum::VariantArray;

use super::disk::Disk;
use super::{Folders, RuleBook};
use crate::bot::LEVELS;
use crate::game::{GameKind, KindRequest, Mode, Seat, Speed};
use crate::input::{Action, Bindings, Button, Scheme};
use crate::net::transport::{Destination, parse_relay};
use crate::replay::OpponentId;
use crate::scenery::Place;
use crate::settings::{
    AUTO, HandlingField, KeyHints, OnlineSettings, PreferenceField, SceneryMode, SettingField, Settings, parse_switch,
};
use crate::util::io::{open_regular, read_all};
use crate::util::names::{Named, find_named};
use crate::util::text::{printable, quote, whole_number};
use crate::util::toml::{self, Pair, Toml};

const VERSION: u64 = 1;
/// A new file: every setting at its default, with comments.
const TEMPLATE: &str = include_str!("../../assets/settings.toml");
const HANDLING_TABLES: [(&str, Seat); 2] = [("handling", Seat::FIRST), ("right_player_handling", Seat::SECOND)];
/// More would only bury the first ones.
const MOST_WARNINGS: usize = 100;

#[derive(Default)]
pub struct LoadedSettings {
    pub settings: Settings,
    pub warnings: Vec<String>,
}

/// The names that the player's other files make valid, with the built-in ones.
#[derive(Clone, Copy)]
pub struct KnownNames<'a> {
    pub themes: &'a [&'a str],
    pub languages: &'a [&'a str],
    pub rules: &'a RuleBook,
}

impl LoadedSettings {
    pub fn read(folders: &Folders, known: KnownNames) -> Self {
        let mut loaded = Self::default();
        match open(&folders.settings()) {
            Ok(Some(file)) => loaded.read_file(&file, known),
            Ok(None) => {}
            Err(error) => loaded
                .warnings
                .push(format!("settings.toml, {error:#}. Using the defaults; the file is left as it is.")),
        }
        loaded
    }

    fn read_file(&mut self, file: &Toml, known: KnownNames) {
        self.warnings
            .extend(file.problems.iter().take(MOST_WARNINGS).map(|problem| format!("settings.toml, {problem}.")));
        for pair in &file.pairs {
            let has_room = self.warnings.len() < MOST_WARNINGS;
            let Some(key) = SettingKey::of(pair) else {
                self.warnings.extend(has_room.then(|| unknown_key(pair)));
                continue;
            };
            let result = key.read(pair, known, &mut self.settings);
            if has_room && let Err(cause) = result {
                let fallback = &settings_json(&self.settings)[&pair.table][&pair.key];
                let using = if fallback.is_null() { String::new() } else { format!(" Using {fallback}.") };
                self.warnings.push(format!("settings.toml, {}.{using}", pair.blame(cause)));
            }
        }
        self.settings.last_game = last_game(&file.pairs, known.rules);
    }
}

fn last_game(pairs: &[Pair], book: &RuleBook) -> Option<GameKind> {
    let text = |key: &str| pairs.iter().rfind(|pair| pair.table == "last_game" && pair.key == key).map(Pair::scalar);
    let number = |key: &str| whole_number(&text(key)?);
    let (mode, speed) = (text("mode"), text("speed"));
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

fn unknown_key(pair: &Pair) -> String {
    let name = printable(&pair.path(), 60);
    let known = settings_json(&Settings::default());
    let mut tables = known.as_object().into_iter().flatten();
    let remedy = match tables.find(|(_, keys)| !keys[&pair.key].is_null()) {
        Some((table, _)) => format!("there is one of that name under [{table}]"),
        None => "it is kept".into(),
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
    Ok(Some(parse(&read_all(open_regular(path)?, toml::LARGEST_FILE)?)?))
}

/// What a key of the file stands for.
#[derive(Clone, Copy, PartialEq)]
enum SettingKey {
    Version,
    Handling(Seat, HandlingField),
    Preference(PreferenceField),
    Theme,
    Scenery,
    Place,
    KeyHints,
    Language,
    Binding(Scheme, Action),
    LastRules,
    LastMode,
    LastSpeed,
    LastNumber,
    LastOpponent,
    OnlineName,
    Relay,
    Address,
    Room,
}

impl SettingKey {
    fn of(pair: &Pair) -> Option<Self> {
        let (table, key) = (pair.table.as_str(), pair.key.as_str());
        if let Ok(scheme) = Scheme::named(table) {
            return scheme.actions().find(|action| action.name() == key).map(|action| Self::Binding(scheme, action));
        }
        if let Some(&(_, seat)) = HANDLING_TABLES.iter().find(|(name, _)| *name == table) {
            return Some(Self::Handling(seat, HandlingField::named(key).ok()?));
        }
        Some(match (table, key) {
            ("", "version") => Self::Version,
            ("display", "theme") => Self::Theme,
            ("display", "scenery") => Self::Scenery,
            ("display", "place") => Self::Place,
            ("display", "key_hints") => Self::KeyHints,
            ("display", "language") => Self::Language,
            ("last_game", "rules") => Self::LastRules,
            ("last_game", "mode") => Self::LastMode,
            ("last_game", "speed") => Self::LastSpeed,
            ("last_game", "goal" | "level" | "garbage_rate" | "messiness") => Self::LastNumber,
            ("last_game", "opponent") => Self::LastOpponent,
            ("online", "name") => Self::OnlineName,
            ("online", "relay") => Self::Relay,
            ("online", "address") => Self::Address,
            ("online", "room") => Self::Room,
            _ => Self::Preference(PreferenceField::named(key).ok().filter(|field| field.table() == table)?),
        })
    }

    /// The error says what is expected. The last game's keys are only checked here, since they are read together.
    fn read(self, pair: &Pair, known: KnownNames, settings: &mut Settings) -> Result<()> {
        let text = &pair.scalar();
        match self {
            Self::Version => check_version(text)?,
            Self::Handling(seat, field) => field.parse(text, settings.handling_at_mut(seat))?,
            Self::Preference(field) => field.parse(text, &mut settings.preferences)?,
            Self::Theme => settings.theme = name_or_auto(text, known.themes)?.map(String::from),
            // Beside so many switches, people write this one as a switch too.
            Self::Scenery => {
                settings.scenery = match parse_switch(text) {
                    Ok(true) => SceneryMode::Moving,
                    Ok(false) => SceneryMode::Off,
                    Err(_) => SceneryMode::named(text)?,
                }
            }
            Self::Place => {
                let places: Vec<&str> = Place::VARIANTS.iter().map(|place| place.name()).collect();
                settings.place = name_or_auto(text, &places)?.map(Place::named).transpose()?;
            }
            Self::KeyHints => settings.key_hints = KeyHints::named(text)?,
            Self::Language => settings.language = name_or_auto(text, known.languages)?.map(String::from),
            Self::Binding(scheme, action) => settings.bindings.set(scheme, action, buttons(pair, scheme)?),
            Self::LastRules => _ = known.rules.named(text)?,
            Self::LastMode => _ = find_named(text, Mode::OFFERED, |mode| mode.name())?,
            Self::LastSpeed => _ = Speed::named(text)?,
            Self::LastNumber => ensure!(whole_number(text).is_some(), "expected a whole number"),
            Self::LastOpponent => settings.last_opponent = opponent(text)?,
            Self::OnlineName => settings.online.name = text.clone().try_into()?,
            Self::Relay => settings.online.relay = parse_relay(text)?,
            Self::Address => settings.online.address = printable(text, Destination::LONGEST),
            Self::Room => settings.online.room = text.clone().try_into()?,
        }
        Ok(())
    }
}

/// None for `auto`.
fn name_or_auto<'a>(text: &str, names: &[&'a str]) -> Result<Option<&'a str>> {
    let name = *find_named(text, &[&[AUTO], names].concat(), |name| name)?;
    Ok((name != AUTO).then_some(name))
}

fn check_version(text: &str) -> Result<()> {
    match whole_number(text) {
        Some(1..=VERSION) => Ok(()),
        Some(1..) => bail!("the file is from a newer version of Ochimono, so it is read but never changed"),
        _ => bail!("expected {VERSION}, so the file is read but never changed"),
    }
}

fn opponent(text: &str) -> Result<OpponentId> {
    let expected = || anyhow!("expected human, or cpu:{} to cpu:{}", LEVELS.start(), LEVELS.end());
    match text.parse() {
        Ok(OpponentId::Computer(level)) if !LEVELS.contains(&level) => Err(expected()),
        Ok(OpponentId::Bot(_) | OpponentId::Online) | Err(_) => Err(expected()),
        Ok(opponent) => Ok(opponent),
    }
}

fn buttons(pair: &Pair, scheme: Scheme) -> Result<Vec<Button>> {
    let names = pair.list()?;
    ensure!(names.len() <= Bindings::MOST_PER_ACTION, "expected at most {} buttons", Bindings::MOST_PER_ACTION);
    let button = |name: &String| {
        Button::named(name, scheme.device()).ok_or_else(|| anyhow!("no button is called {}", quote(name)))
    };
    names.iter().map(button).collect()
}

/// In the file's own tables.
pub fn settings_json(settings: &Settings) -> Value {
    let mut json = json!({"version": VERSION});
    for (table, seat) in HANDLING_TABLES {
        for field in HandlingField::VARIANTS {
            json[table][field.name()] = field.to_json(settings.handling_at(seat));
        }
    }
    for field in PreferenceField::VARIANTS {
        json[field.table()][field.name()] = field.to_json(settings.preferences);
    }
    json["display"]["theme"] = settings.theme.as_deref().unwrap_or(AUTO).into();
    json["display"]["language"] = settings.language.as_deref().unwrap_or(AUTO).into();
    json["display"]["scenery"] = settings.scenery.name().into();
    json["display"]["place"] = settings.place.map_or(AUTO, Place::name).into();
    json["display"]["key_hints"] = settings.key_hints.name().into();
    for &scheme in Scheme::VARIANTS {
        for action in scheme.actions() {
            let buttons = settings.bindings.buttons(scheme, action);
            json[scheme.name()][action.name()] = buttons.iter().map(|button| button.name()).collect();
        }
    }
    if let Some(GameKind { rules, mode, goal, level, speed, garbage }) = &settings.last_game {
        json["last_game"] = json!({"rules": rules.id, "mode": mode, "goal": goal, "level": level, "speed": speed,
            "garbage_rate": garbage.rate, "messiness": garbage.messiness});
    }
    json["last_game"]["opponent"] = json!(settings.last_opponent);
    let OnlineSettings { name, relay, address, room } = &settings.online;
    json["online"] = json!({"name": name, "relay": relay.as_deref().unwrap_or(AUTO), "address": address, "room": room});
    json
}

/// Reads the file afresh, so that edits made meanwhile, by the player or another copy, are kept.
pub fn save(disk: &Disk, folders: &Folders, before: &Settings, after: &Settings) -> Result<()> {
    let path = folders.settings();
    let write = || {
        let bytes = match open(&path)? {
            Some(file) => with_changes(file, before, after)?,
            None => {
                let template = if cfg!(windows) { TEMPLATE.replace('\n', "\r\n") } else { TEMPLATE.into() };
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
