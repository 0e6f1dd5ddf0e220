//! A log that a person can type: lines such as `120ms left cw`.

use std::str::FromStr;

use super::dial::{find_name, quote};
use super::{Key, Micros, Session};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Length {
    Ticks(u32),
    Time(Micros),
}

/// Holds exactly these keys for this long.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    length: Length,
    keys: Vec<Key>,
}

impl FromStr for Step {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let line = line.trim().to_lowercase();
        let (digits, rest) = line.split_at(line.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(line.len()));
        let (is_time, keys) = rest.trim_start().strip_prefix("ms").map_or((false, rest), |keys| (true, keys));
        if digits.is_empty() || !(keys.is_empty() || keys.starts_with(char::is_whitespace)) {
            return Err("expected a whole length first, as in \"120ms left\" or \"3 left\"".into());
        }
        let count: u32 = digits.parse().map_err(|_| "that is longer than the limit of 24 hours")?;
        let key = |name: &str| match find_name(name, Key::NAMES) {
            Ok(index) => Ok(Key::ALL[index]),
            Err(cause) => Err(format!("{} is not a key; {cause}", quote(name))),
        };
        let keys = keys.split_whitespace().map(key).collect::<Result<_, _>>()?;
        Ok(Self {
            length: if is_time { Length::Time(Micros::from_ms(count.into())) } else { Length::Ticks(count) },
            keys,
        })
    }
}

impl Step {
    /// How long this takes if the ticks keep their period. None if it counts ticks and there are none.
    pub fn duration(&self, tick_period: Option<Micros>) -> Option<Micros> {
        match self.length {
            Length::Time(time) => Some(time),
            Length::Ticks(ticks) => tick_period.map(|period| period * ticks.into()),
        }
    }
}

impl Session {
    /// Keys that change together are released first, then pressed in the order written.
    pub fn play(&mut self, step: &Step) {
        for key in self.game().player().held_in_order().into_iter().filter(|key| !step.keys.contains(key)) {
            self.set_key(0, key, false);
        }
        for &key in &step.keys {
            self.set_key(0, key, true);
        }
        match step.length {
            Length::Time(time) => self.advance_to(self.game().now() + time),
            Length::Ticks(ticks) => (0..ticks).for_each(|_| self.advance_one_tick()),
        }
    }

    /// Where no ticks run, in the countdown and after the end, a tick's worth of time passes.
    fn advance_one_tick(&mut self) {
        let (game, player) = (self.game(), self.game().player());
        let Some(period) = player.tick_period() else { return };
        let running = game.now() >= player.starts_at();
        let later = game.now() + period;
        self.advance_to(player.deadline().map_or(later, |due| if running { due } else { due.min(later) }));
    }
}
