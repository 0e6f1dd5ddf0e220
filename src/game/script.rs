//! A log that a person can type: lines such as `120ms left cw`.

use std::str::FromStr;

use super::{Key, Micros, Seat, Session};
use crate::util::names::{Named, UnknownName};
use crate::util::text::quote;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Length {
    Ticks(u32),
    Time(Micros),
}

/// Holds exactly these keys of the first seat for this long.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptStep {
    length: Length,
    keys: Vec<Key>,
}

#[derive(Debug, thiserror::Error)]
pub enum ScriptError {
    #[error("expected a whole length first, as in \"120ms left\" or \"3 left\"")]
    NoLength,
    #[error("that is longer than the limit of 24 hours")]
    TooLong,
    #[error("{} is not a key; {cause}", quote(.name))]
    UnknownKey { name: String, cause: UnknownName },
}

impl FromStr for ScriptStep {
    type Err = ScriptError;

    fn from_str(line: &str) -> Result<Self, ScriptError> {
        let line = line.trim().to_lowercase();
        let (digits, rest) = line.split_at(line.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(line.len()));
        let after_unit = rest.trim_start().strip_prefix("ms");
        let keys = after_unit.unwrap_or(rest);
        let is_length_whole = keys.is_empty() || keys.starts_with(char::is_whitespace);
        if digits.is_empty() || !is_length_whole {
            return Err(ScriptError::NoLength);
        }
        let count: u32 = digits.parse().map_err(|_| ScriptError::TooLong)?;
        let length = match after_unit {
            Some(_) => Length::Time(Micros::from_ms(count.into())),
            None => Length::Ticks(count),
        };
        let key = |name: &str| Key::named(name).map_err(|cause| ScriptError::UnknownKey { name: name.into(), cause });
        Ok(Self { length, keys: keys.split_whitespace().map(key).collect::<Result<_, _>>()? })
    }
}

impl ScriptStep {
    /// How long this takes if the ticks keep their period. None if it counts ticks and there are none.
    pub fn duration(&self, tick_period: Option<Micros>) -> Option<Micros> {
        match self.length {
            Length::Time(time) => Some(time),
            Length::Ticks(ticks) => tick_period.map(|period| period * ticks.into()),
        }
    }

    /// Keys that change together are released first, then pressed in the order written.
    pub fn play(&self, session: &mut Session) {
        for key in session.game().player(Seat::FIRST).held_in_order() {
            if !self.keys.contains(&key) {
                session.set_key(Seat::FIRST, key, false);
            }
        }
        for &key in &self.keys {
            session.set_key(Seat::FIRST, key, true);
        }
        match self.length {
            Length::Time(time) => session.advance_to(session.game().now() + time),
            Length::Ticks(ticks) => (0..ticks).for_each(|_| advance_one_tick(session)),
        }
    }
}

/// Where no ticks run, in the countdown and after the end, a tick's worth of time passes.
fn advance_one_tick(session: &mut Session) {
    let game = session.game();
    let player = game.player(Seat::FIRST);
    let Some(period) = player.tick_period() else { return };
    let a_period_later = game.now() + period;
    let is_counting_down = game.countdown_digit().is_some();
    session.advance_to(match player.deadline() {
        Some(start) if is_counting_down => start.min(a_period_later),
        Some(next_tick) => next_tick,
        None => a_period_later,
    });
}
