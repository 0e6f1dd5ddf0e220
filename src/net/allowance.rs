//! Holds something to a rate.

use crate::game::Micros;
use crate::net::limits::Rate;

pub struct Allowance {
    rate: Rate,
    /// By then all that has been used will have been earned back.
    even_at: Micros,
}

impl Allowance {
    pub fn new(rate: Rate, now: Micros) -> Self {
        Self { rate, even_at: now }
    }

    /// Uses one. If there was none left, the answer is `refusal`.
    pub fn take<E>(&mut self, now: Micros, refusal: E) -> Result<(), E> {
        let cost = Micros::from_ms(1000) / self.rate.per_second;
        self.even_at = self.even_at.max(now) + cost;
        if self.even_at - now <= cost * self.rate.burst { Ok(()) } else { Err(refusal) }
    }
}
