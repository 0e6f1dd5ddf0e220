//! The keys of `settings.toml`: how each is read into the settings, and written from them.

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use strum::VariantArray;

use super::RuleBook;
use crate::bot::LEVELS;
use crate::game::{GameKind, Mode, Seat, Speed};
use crate::input::{Action, Bindings, Button, Scheme};
use crate::net::transport::{Destination, parse_relay};
use crate::replay::OpponentId;
use crate::scenery::Place;
use crate::settings::{
    AUTO, HandlingField, KeyHints, OnlineSettings, PreferenceField, SceneryMode, SettingField, Settings, parse_switch,
};
use crate::util::names::{Named, find_named};
use crate::util::text::{printable, quote, whole_number};
use crate::util::toml::Pair;

const VERSION: u64 = 1;
const HANDLING_TABLES: [(&str, Seat); 2] = [("handling", Seat::FIRST), ("other_players_handling", Seat::SECOND)];

/// The names that the player's other files make valid, with the built-in ones.
#[derive(Clone, Copy)]
pub struct KnownNames<'a> {
    pub themes: &'a [&'a str],
    pub languages: &'a [&'a str],
    pub rules: &'a RuleBook,
}

/// What a key of the file stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum SettingKey {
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
    pub fn of(pair: &Pair) -> Option<Self> {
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
    pub fn read(self, pair: &Pair, known: KnownNames, settings: &mut Settings) -> Result<()> {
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

pub fn check_version(text: &str) -> Result<()> {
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

/// Every setting, in the file's own tables.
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
