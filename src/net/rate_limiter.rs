//! Limits how often something may happen, allowing a burst.

use crate::game::Micros;
use crate::net::limits::Rate;

pub struct RateLimiter {
    rate: Rate,
    /// By then all that has been used will have been earned back.
    repaid_at: Micros,
}

impl RateLimiter {
    pub fn new(rate: Rate, now: Micros) -> Self {
        Self { rate, repaid_at: now }
    }

    /// Counts one event, and returns `refusal` if that is past the limit.
    pub fn count<E>(&mut self, now: Micros, refusal: E) -> Result<(), E> {
        let cost = Micros::from_ms(1000) / self.rate.per_second;
        self.repaid_at = self.repaid_at.max(now) + cost;
        if self.repaid_at - now <= cost * self.rate.burst { Ok(()) } else { Err(refusal) }
    }
}
