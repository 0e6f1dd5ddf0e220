//! How fast keys are pressed.

use crate::game::{Micros, Rehearsal};

#[derive(Clone, Copy, Debug)]
pub struct Hands {
    pub taps_per_second: u32,
    /// The wait before the first key.
    pub reaction: Micros,
}

impl Hands {
    /// The rate at which the NES repeats a held key. What the coach advises needs no more.
    pub const ORDINARY: Self = Self { taps_per_second: 10, reaction: Micros::from_ms(50) };

    pub const fn at_rate(taps_per_second: u32) -> Self {
        Self { taps_per_second, reaction: Micros::ZERO }
    }

    /// The time from one tap to the next. Where keys are read once a tick, a tick between them must see the key up.
    pub fn gap(self, rehearsal: &Rehearsal) -> Micros {
        let two_ticks = rehearsal.tick_period().map_or(Micros::ZERO, |period| period * 2);
        (Micros::from_ms(1000) / self.taps_per_second.into()).max(two_ticks).ceil_ms()
    }

    /// How far a piece falls from one tap to the next.
    pub fn rows_per_tap(self, rehearsal: &Rehearsal) -> f32 {
        rehearsal.row_time().map_or(0.0, |row| self.gap(rehearsal).0 as f32 / row.0.max(1) as f32)
    }
}
