//! A game that a person can type, as JSON.

use std::fmt;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::game::dial::{find_name, quote, whole_number};
use crate::game::{Board, Cell, Choice, Game, Handling, Kind, Micros, Orientation, Piece, Session, Setup, Step};

pub const LARGEST_FILE: u64 = 16 << 20;

const FIELDS: [&str; 11] =
    ["rules", "mode", "goal", "level", "seed", "countdown_ms", "pieces", "board", "active", "handling", "script"];

pub struct Scenario {
    pub setup: Setup,
    script: Vec<Step>,
}

impl Scenario {
    pub fn parse(text: &str) -> Result<Self> {
        ensure!(!text.trim().is_empty(), "the scenario is empty; the shortest one is {{}}");
        let json: &RawValue = serde_json::from_str(text).map_err(|error| syntax_error(text, &error))?;
        let top = Value { path: String::new(), json }.object(&FIELDS)?;
        let rules = top.read("rules", Value::text)?;
        let mode = top.read("mode", Value::text)?;
        let goal = top.read("goal", Value::number)?;
        let level = top.read("level", Value::number)?;
        let choice = Choice::resolve(rules.as_deref(), mode.as_deref(), goal, level).map_err(anyhow::Error::msg)?;
        let mut setup = Setup::new(choice, top.read("seed", Value::number)?.unwrap_or(0));
        setup.countdown = top.read("countdown_ms", countdown)?.unwrap_or_default();
        setup.pieces = top.read("pieces", pieces)?.unwrap_or_default();
        setup.board = top.read("board", board)?;
        setup.handling = top.read("handling", handling)?.unwrap_or_default();
        setup.active = top.read("active", |value| active(value, &setup))?;
        setup.check().map_err(anyhow::Error::msg)?;
        let script = top.read("script", |value| script(value, &setup))?.unwrap_or_default();
        Ok(Self { setup, script })
    }

    pub fn play(&self) -> Session {
        let mut session = Session::new(self.setup.clone());
        for step in &self.script {
            // Only practice can go on after its end, by an undo.
            if session.game().is_over() && !self.setup.mode.is_sandbox() {
                break;
            }
            session.play(step);
            session.take_events();
        }
        session.mark();
        session
    }
}

fn syntax_error(text: &str, error: &serde_json::Error) -> anyhow::Error {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let start = (0..=error.column().saturating_sub(30).min(line.len())).rfind(|&index| line.is_char_boundary(index));
    anyhow!("not valid JSON: {error}, near {}", quote(line[start.unwrap_or(0)..].trim()))
}

fn countdown(value: &Value) -> Result<Micros> {
    let ms = value.number()?;
    let longest = Setup::LONGEST_COUNTDOWN.as_ms();
    ensure!(ms <= longest as u64, value.blame(format!("expected 0 to {longest}")));
    Ok(Micros::from_ms(ms as i64))
}

fn pieces(value: &Value) -> Result<Vec<Kind>> {
    Kind::parse_all(&value.text()?).map_err(|cause| value.blame(cause))
}

fn board(value: &Value) -> Result<Board> {
    Board::parse(&value.lines()?).map_err(|cause| anyhow!("board: {cause}"))
}

fn handling(value: &Value) -> Result<Handling> {
    let keys: Vec<&str> = Handling::DIALS.iter().map(|dial| dial.key).collect();
    let table = value.object(&keys)?;
    let mut handling = Handling::default();
    for dial in Handling::DIALS {
        if let Some(setting) =
            table.read(dial.key, |value| dial.scale.parse(&value.scalar()).map_err(|cause| value.blame(cause)))?
        {
            (dial.set)(&mut handling, setting);
        }
    }
    Ok(handling)
}

fn active(value: &Value, setup: &Setup) -> Result<Piece> {
    let table = value.object(&["x", "y", "orientation"])?;
    let coordinate =
        |value: &Value| i8::try_from(value.number()?).map_err(|_| value.blame("that is outside the board"));
    let orientation = |value: &Value| find_name(&value.text()?, Orientation::NAMES).map_err(|cause| value.blame(cause));
    let first = Game::new(Setup { countdown: Micros::ZERO, board: None, ..setup.clone() }).player().well().shown();
    let first = first.context("active needs a first piece")?;
    let x = table.read("x", coordinate)?.unwrap_or(first.centre.x);
    let y = table.read("y", coordinate)?.unwrap_or(first.centre.y);
    let orientation = Orientation::ALL[table.read("orientation", orientation)?.unwrap_or(0)];
    Ok(setup.rules.rotation.piece(first.kind, orientation, Cell::new(x, y)))
}

fn script(value: &Value, setup: &Setup) -> Result<Vec<Step>> {
    let tick_period = Game::new(setup.clone()).player().tick_period();
    let mut end = -setup.countdown;
    let read = |(line, number): (String, usize)| {
        let blame = |cause: &str| anyhow!("script line {number} is {}; {cause}", quote(&line));
        let step: Step = line.parse().map_err(|cause: String| blame(&cause))?;
        let no_ticks = || blame(&format!("{} has no ticks, so give a time such as \"120ms\"", setup.rules.id));
        end += step.duration(tick_period).ok_or_else(no_ticks)?;
        ensure!(end <= Micros::LONGEST_GAME, blame("the script runs past the limit of 24 hours"));
        Ok(step)
    };
    value.lines()?.into_iter().zip(1..).map(read).collect()
}

/// A piece of JSON that knows where it stands, so that an error can name and quote it.
struct Value<'a> {
    path: String,
    json: &'a RawValue,
}

impl<'a> Value<'a> {
    fn blame(&self, cause: impl fmt::Display) -> anyhow::Error {
        let name = if self.path.is_empty() { "the scenario" } else { &self.path };
        anyhow!("{name} is {}; {cause}", quote(&self.scalar()))
    }

    /// A string's content, or any other value as it is written.
    fn scalar(&self) -> String {
        serde_json::from_str(self.json.get()).unwrap_or_else(|_| self.json.get().to_owned())
    }

    fn text(&self) -> Result<String> {
        serde_json::from_str(self.json.get()).map_err(|_| self.blame("expected text in quotes"))
    }

    fn number(&self) -> Result<u64> {
        whole_number(&self.scalar()).ok_or_else(|| self.blame("expected a whole number from 0 up"))
    }

    /// A list of strings; a bare number stands for its digits.
    fn lines(&self) -> Result<Vec<String>> {
        let items: Vec<&RawValue> =
            serde_json::from_str(self.json.get()).map_err(|_| self.blame("expected a list in [ ]"))?;
        Ok(items.into_iter().map(|json| Value { path: String::new(), json }.scalar()).collect())
    }

    fn object(&self, known: &[&'static str]) -> Result<Object<'a>> {
        let Members(members) =
            serde_json::from_str(self.json.get()).map_err(|_| self.blame("expected fields in { }"))?;
        let prefix = if self.path.is_empty() { String::new() } else { format!("{}.", self.path) };
        let mut fields = Vec::new();
        for (name, json) in members {
            let unknown = |cause| anyhow!("unknown field {}; {cause}", quote(&format!("{prefix}{name}")));
            let key = known[find_name(&name, known.iter().copied()).map_err(unknown)?];
            if fields.iter().any(|&(seen, _)| seen == key) {
                bail!("{prefix}{key} is given twice");
            }
            fields.push((key, Value { path: format!("{prefix}{key}"), json }));
        }
        Ok(Object(fields))
    }
}

struct Object<'a>(Vec<(&'static str, Value<'a>)>);

impl<'a> Object<'a> {
    /// None if the field is absent or null.
    fn read<T>(&self, key: &str, read: impl FnOnce(&Value<'a>) -> Result<T>) -> Result<Option<T>> {
        self.0
            .iter()
            .find(|(name, value)| *name == key && value.json.get() != "null")
            .map(|(_, value)| read(value))
            .transpose()
    }
}

/// An object's members with repeats kept, which a map would silently drop.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exchange::text::decode;
    use crate::replay::tests::mangled;

    const SAMPLE: &str = r#"{"rules": "modern", "mode": "practice", "level": 3, "goal": 0, "seed": 7, "pieces": "TIO",
        "countdown_ms": 30, "board": ["GGG.......", "GG...GGGGG"], "active": {"x": 4, "y": 9, "orientation": "east"},
        "handling": {"das_ms": 90, "soft_drop": "instant"}, "script": ["120ms left", "1ms cw drop", "5ms undo"]}"#;

    #[test]
    fn null_means_the_default() {
        let setup = |text| Scenario::parse(text).unwrap().setup;
        assert_eq!(setup(r#"{"rules": null, "board": null, "handling": {"das_ms": null}}"#), setup("{}"));
    }

    #[test]
    fn the_largest_seed_is_read_exactly() {
        assert_eq!(Scenario::parse(r#"{"seed": 18446744073709551615}"#).unwrap().setup.seed, u64::MAX);
    }

    #[test]
    fn no_text_panics() {
        let texts = mangled(SAMPLE.as_bytes(), 20_000).filter_map(|bytes| decode(&bytes).ok());
        let played = texts.filter_map(|text| Scenario::parse(&text).ok()).map(|scenario| scenario.play());
        assert!(played.count() > 100);
    }
}
