//! A game that a person can type, as JSON.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::json::{self, Lines, Quoted, Scalar, Whole};
use crate::game::{
    Board, Cell, Game, GameKind, Handling, KindRequest, Micros, Orientation, Piece, PieceKind, Rules, ScriptStep, Seat,
    SeatSetup, Session, Setup, TooLong, rules,
};
use crate::settings::{HandlingField, SettingField};
use crate::util::names::{Named, plain_name};
use crate::util::text::{bad_value, switch};

pub const LARGEST_FILE: u64 = 16 << 20;

/// A field that is absent or null has its default.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioFields<'a> {
    rules: Option<Quoted>,
    rules_version: Option<Whole>,
    mode: Option<Quoted>,
    goal: Option<Whole>,
    level: Option<Whole>,
    speed: Option<Quoted>,
    garbage_rate: Option<Whole>,
    messiness: Option<Whole>,
    backfire: Option<Scalar>,
    seats: Option<Whole>,
    seed: Option<Whole>,
    countdown_ms: Option<Whole>,
    pieces: Option<Quoted>,
    hold: Option<Quoted>,
    board: Option<Lines>,
    #[serde(borrow)]
    active: Option<&'a RawValue>,
    #[serde(borrow)]
    handling: Option<&'a RawValue>,
    script: Option<Lines>,
}

impl ScenarioFields<'_> {
    fn kind(&self, given: Option<Arc<Rules>>, find_rules: impl Fn(&str) -> Result<Arc<Rules>>) -> Result<GameKind> {
        // `rules_version` does not apply to a player's own rule set that replaces the scenario's.
        let takes_version = given.as_ref().is_none_or(|rules| rules.is_built_in);
        let rules = match (given, &self.rules) {
            (None, Some(Quoted(name))) => Some(find_rules(name)?),
            (given, _) => given,
        };
        let backfire =
            |Scalar(text): &Scalar| switch(text).ok_or_else(|| bad_value("backfire", text, "expected true or false"));
        let mut kind = GameKind::resolve(KindRequest {
            rules,
            mode: self.mode.as_ref().map(Quoted::as_str),
            goal: number(self.goal),
            level: number(self.level),
            speed: self.speed.as_ref().map(Quoted::as_str),
            garbage_rate: number(self.garbage_rate),
            messiness: number(self.messiness),
            backfire: self.backfire.as_ref().map(backfire).transpose()?,
        })?;
        if takes_version && let Some(Whole(version)) = self.rules_version {
            kind.rules = in_version(&kind.rules, version)?;
        }
        Ok(kind)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PuzzleFields<'a> {
    rules: Option<Quoted>,
    seed: Option<Whole>,
    #[serde(borrow)]
    handling: Option<&'a RawValue>,
    script: Option<Lines>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ActiveFields {
    x: Option<Whole>,
    y: Option<Whole>,
    orientation: Option<Quoted>,
}

pub struct Scenario {
    pub setup: Setup,
    script: Vec<ScriptStep>,
}

impl Scenario {
    /// `given` takes the place of the rule set that the scenario names, and `find_rules` looks that one up.
    pub fn parse(
        text: &str,
        given: Option<Arc<Rules>>,
        find_rules: impl Fn(&str) -> Result<Arc<Rules>>,
    ) -> Result<Self> {
        let fields: ScenarioFields = read_fields(text)?;
        let mut setup = Setup::new(fields.kind(given, find_rules)?, number(fields.seed).unwrap_or(0));
        setup.countdown = countdown(number(fields.countdown_ms).unwrap_or(0))?;
        if let Some(Whole(count)) = fields.seats {
            setup.seats = seats(count, &setup)?;
        }
        if let Some(Quoted(letters)) = &fields.pieces {
            setup.pieces = PieceKind::parse_all(letters).map_err(|cause| bad_value("pieces", letters, cause))?.into();
        }
        if let Some(Quoted(letter)) = &fields.hold {
            setup.hold = hold(letter)?;
        }
        if let Some(Lines(rows)) = &fields.board {
            setup.board = Some(Board::parse(rows).context("board")?);
        }
        if let Some(table) = fields.handling {
            setup.seats[0].handling = handling(table)?;
        }
        if let Some(table) = fields.active {
            setup.active = Some(active(table, &setup)?);
        }
        setup.check()?;
        Self::of_lines(setup, &fields.script.map_or(Vec::new(), |Lines(lines)| lines))
    }

    /// `setup_for` gives the puzzle's game for a seed, and the scenario adds only its handling and its script.
    pub fn parse_in_puzzle(text: &str, setup_for: impl FnOnce(u64, Handling) -> Setup) -> Result<Self> {
        let fields: PuzzleFields = read_fields(text)?;
        if let Some(Quoted(name)) = &fields.rules
            && plain_name(name) != rules::modern().id
        {
            bail!(bad_value("rules", name, "a puzzle is played by modern"));
        }
        let handling = fields.handling.map(handling).transpose()?.unwrap_or_default();
        let setup = setup_for(number(fields.seed).unwrap_or(0), handling);
        Self::of_lines(setup, &fields.script.map_or(Vec::new(), |Lines(lines)| lines))
    }

    pub fn of_lines(setup: Setup, lines: &[String]) -> Result<Self> {
        Ok(Self { script: script(lines, &setup)?, setup })
    }

    pub fn play(&self) -> Result<Session, TooLong> {
        let mut session = Session::new(self.setup.clone());
        // An undo can take a game back from its end.
        let can_go_on = self.setup.mode().permissions().undo;
        for step in &self.script {
            if session.game().is_over() && !can_go_on {
                break;
            }
            step.play(&mut session);
            session.take_events();
            session.check_length()?;
        }
        session.mark();
        session.check_length()?;
        Ok(session)
    }
}

fn read_fields<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    ensure!(!text.trim().is_empty(), "the scenario is empty; the shortest one is {{}}");
    json::read_document(text, "the scenario")
}

fn number(field: Option<Whole>) -> Option<u64> {
    field.map(|Whole(number)| number)
}

fn in_version(newest: &Arc<Rules>, version: u64) -> Result<Arc<Rules>> {
    let is_wanted = |rules: &&Arc<Rules>| rules.id == newest.id && u64::from(rules.version) == version;
    let found = [newest].into_iter().chain(rules::every_version()).find(is_wanted);
    found.cloned().ok_or_else(|| {
        bad_value("rules_version", version, format!("the newest of {} is {}", newest.id, newest.version))
    })
}

fn hold(letter: &str) -> Result<Option<PieceKind>> {
    let kinds = PieceKind::parse_all(letter).map_err(|cause| bad_value("hold", letter, cause))?;
    ensure!(kinds.len() <= 1, bad_value("hold", letter, "expected one piece"));
    Ok(kinds.first().copied())
}

fn seats(count: u64, setup: &Setup) -> Result<Vec<SeatSetup>> {
    let (is_allowed, expected) = if setup.mode().is_match() {
        ((2..=Seat::MOST as u64).contains(&count), format!("expected 2 to {}", Seat::MOST))
    } else {
        (count == 1, "only versus has more than 1".into())
    };
    ensure!(is_allowed, bad_value("seats", count, expected));
    Ok(vec![SeatSetup::default(); count as usize])
}

fn countdown(ms: u64) -> Result<Micros> {
    let longest = Setup::LONGEST_COUNTDOWN.as_ms();
    ensure!(ms <= longest as u64, bad_value("countdown_ms", ms, format!("expected 0 to {longest}")));
    Ok(Micros::from_ms(ms as i64))
}

fn handling(table: &RawValue) -> Result<Handling> {
    let given: BTreeMap<HandlingField, Option<Scalar>> = json::read_table(table, "handling")?;
    let mut handling = Handling::default();
    for (field, value) in given {
        if let Some(Scalar(text)) = value {
            let blame = |cause| bad_value(&format!("handling.{}", field.name()), &text, cause);
            field.parse(&text, &mut handling).map_err(blame)?;
        }
    }
    Ok(handling)
}

/// What is not given stays as the first piece spawns.
fn active(table: &RawValue, setup: &Setup) -> Result<Piece> {
    let fields: ActiveFields = json::read_table(table, "active")?;
    let unhindered = Game::new(Setup { countdown: Micros::ZERO, board: None, ..setup.clone() }, &mut Vec::new());
    let first = unhindered.well(Seat::FIRST).shown_piece().context("active needs a first piece")?;
    let coordinate = |name: &str, given: Option<Whole>, spawned: i8| match given {
        Some(Whole(number)) => i8::try_from(number).map_err(|_| bad_value(name, number, "that is outside the board")),
        None => Ok(spawned),
    };
    let x = coordinate("active.x", fields.x, first.centre.x)?;
    let y = coordinate("active.y", fields.y, first.centre.y)?;
    let orientation = match &fields.orientation {
        Some(Quoted(name)) => Orientation::named(name).map_err(|cause| bad_value("active.orientation", name, cause))?,
        None => Orientation::North,
    };
    Ok(setup.rules().rotation.piece(first.kind, orientation, Cell::new(x, y)))
}

fn script(lines: &[String], setup: &Setup) -> Result<Vec<ScriptStep>> {
    let tick_period = Game::new(setup.clone(), &mut Vec::new()).player(Seat::FIRST).tick_period();
    let mut end = -setup.countdown;
    let mut steps = Vec::new();
    for (line, number) in lines.iter().zip(1..) {
        let blame = |cause: anyhow::Error| bad_value(&format!("script line {number}"), line, cause);
        let step = line.parse::<ScriptStep>().map_err(|cause| blame(cause.into()))?;
        let no_ticks = || blame(anyhow!("{} has no ticks, so give a time such as \"120ms\"", setup.rules().id));
        end += step.duration(tick_period).ok_or_else(no_ticks)?;
        ensure!(end <= Micros::LONGEST_GAME, blame(anyhow!("the script runs past the limit of 24 hours")));
        steps.push(step);
    }
    Ok(steps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::tests::mangled;
    use crate::util::text::decode;

    const SAMPLE: &str = r#"{"rules": "modern", "mode": "practice", "level": 3, "goal": 0, "seed": 7, "pieces": "TIO",
        "countdown_ms": 30, "board": ["GGG.......", "GG...GGGGG"], "active": {"x": 4, "y": 9, "orientation": "east"},
        "handling": {"das_ms": 90, "soft_drop": "instant"}, "script": ["120ms left", "1ms cw drop", "5ms undo"]}"#;

    fn parse(text: &str) -> Result<Scenario> {
        Scenario::parse(text, None, |name| Ok(rules::named(name)?))
    }

    #[test]
    fn null_means_the_default() {
        let setup = |text| parse(text).unwrap().setup;
        assert_eq!(setup(r#"{"rules": null, "board": null, "handling": {"das_ms": null}}"#), setup("{}"));
    }

    #[test]
    fn the_largest_seed_is_read_exactly() {
        assert_eq!(parse(r#"{"seed": 18446744073709551615}"#).unwrap().setup.seed, u64::MAX);
    }

    #[test]
    fn no_text_panics() {
        let texts = mangled(SAMPLE.as_bytes(), 20_000).filter_map(|bytes| decode(&bytes).ok());
        let played = texts.filter_map(|text| parse(&text).ok()).map(|scenario| scenario.play());
        assert!(played.count() > 100);
    }
}
