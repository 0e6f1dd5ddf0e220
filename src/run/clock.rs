//! Turns the program's time into a game's.

use crate::game::Micros;

/// How fast a game's time passes.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct PlaybackSpeed {
    /// In quarters of the real speed.
    pub quarters: i64,
}

impl PlaybackSpeed {
    pub const REAL: Self = Self { quarters: 4 };
}

/// It reads whole milliseconds, so that a live game's entries have the times that its file will.
#[derive(Clone, Copy)]
pub struct GameClock {
    started_at: Micros,
    game_time_at_start: Micros,
    speed: PlaybackSpeed,
}

impl GameClock {
    pub fn start(now: Micros, game_time: Micros, speed: PlaybackSpeed) -> Self {
        Self { started_at: now, game_time_at_start: game_time, speed }
    }

    pub fn read(self, now: Micros) -> Micros {
        let elapsed = (now - self.started_at) * self.speed.quarters / PlaybackSpeed::REAL.quarters;
        (self.game_time_at_start + elapsed).floor_ms()
    }

    /// When it first reads `game_time` or later.
    pub fn when(self, game_time: Micros) -> Micros {
        let in_quarters = (game_time.ceil_ms() - self.game_time_at_start) * PlaybackSpeed::REAL.quarters;
        let rounded_up = (in_quarters + Micros(self.speed.quarters - 1)) / self.speed.quarters;
        self.started_at + rounded_up
    }
}
