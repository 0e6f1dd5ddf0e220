//! One tick of a ticked clock.

use crate::game::Micros;

#[derive(Clone, Copy)]
pub struct Tick {
    pub number: u64,
    pub per_second: u32,
    pub period: Micros,
}

impl Tick {
    pub fn half_a_second(self) -> u32 {
        self.per_second / 2
    }

    /// The whole number of ticks that is nearest to a time.
    pub fn ticks_in(self, ms: u32) -> u32 {
        ((Micros::from_ms(ms.into()) + self.period / 2).0 / self.period.0) as u32
    }
}
