//! The time between two pieces, on a clock without ticks.

use crate::game::player::phase::ClearDelay;
use crate::game::rules::timing::{Delay, frames};
use crate::game::{Lock, Micros};

/// Full rows are wiped in so many steps, each of which is a deadline so that it gets drawn.
const WIPE_STEPS: i64 = 6;
/// What [`Delay::ByHeight`] adds for a clear where there is no count of frames to go by.
const CLEAR_FRAMES: u32 = 18;

#[derive(Clone, Copy)]
pub struct Wait {
    locked_at: Micros,
    pub clears_at: Micros,
    pub spawns_at: Micros,
}

impl Wait {
    /// None if the next piece comes at once.
    pub fn after(lock: &Lock, delay: Delay) -> Option<Self> {
        let if_cleared = |time: Micros| if lock.rows.is_empty() { Micros::ZERO } else { time };
        let (clear, entry) = match delay {
            Delay::Fixed { clear_ms, entry_ms } => {
                (if_cleared(Micros::from_ms(clear_ms.into())), Micros::from_ms(entry_ms.into()))
            }
            Delay::HalfSecond => (Micros::from_ms(500), Micros::ZERO),
            Delay::ByHeight => (if_cleared(frames(CLEAR_FRAMES)), frames(Delay::frames_at_height(lock.piece.centre.y))),
        };
        let wait = Self { locked_at: lock.at, clears_at: lock.at + clear, spawns_at: lock.at + clear + entry };
        (wait.spawns_at > lock.at).then_some(wait)
    }

    pub fn deadline(self, now: Micros) -> Micros {
        if now >= self.clears_at {
            return self.spawns_at;
        }
        let step = (self.clears_at - self.locked_at) / WIPE_STEPS + Micros(1);
        (self.locked_at + (now - self.locked_at).next_multiple(step)).min(self.clears_at)
    }

    pub fn clear_delay(self, now: Micros) -> Option<ClearDelay> {
        let micros_from = |time: Micros| (self.clears_at - time).0 as u32;
        (now < self.clears_at).then(|| ClearDelay { left: micros_from(now), total: micros_from(self.locked_at) })
    }
}
