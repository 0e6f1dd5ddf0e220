//! Checks the news in each seat's log of an online match against what the other seats' logs show.

use super::{News, RoundCall};
use crate::game::{Ending, Event, Game, Micros, Seat, TimedEvent};

/// News that a seat has yet to take.
#[derive(Clone, Copy, PartialEq)]
pub struct Owed {
    /// Counted from 1 within the round, in the order noted.
    pub number: u32,
    pub to: Seat,
    pub news: News,
    /// It can be taken only later than this.
    pub since: Micros,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("seat {} takes an attack or a top-out at {} ms that the other logs do not show", .seat.0 + 1, .at.as_ms())]
pub struct FalseNews {
    pub seat: Seat,
    pub at: Micros,
}

#[derive(Default)]
pub struct Audit {
    call: Option<RoundCall>,
    /// One sender's news is in the order in which it was sent.
    owed: Vec<Owed>,
    noted: u32,
}

impl Audit {
    /// Does nothing if that round is open already.
    pub fn open_round(&mut self, call: RoundCall) {
        if self.call != Some(call) {
            *self = Self { call: Some(call), ..Self::default() };
        }
    }

    /// `game` has the field that the event is from.
    pub fn note(&mut self, timed: &TimedEvent, game: &Game) {
        let Some(call) = self.call.filter(|call| call.at <= timed.at) else { return };
        let TimedEvent { seat, at: since, .. } = *timed;
        match timed.event {
            Event::Sent { to, arrival } => self.owe(to, News::Arrive(arrival), since),
            Event::Ended(ending) => {
                let score = (ending != Ending::Forfeit).then(|| game.well(seat).stats().score);
                for to in call.seats.iter().filter(|&to| to != seat) {
                    self.owe(to, News::Gone { seat, score }, since);
                }
            }
            _ => {}
        }
    }

    fn owe(&mut self, to: Seat, news: News, since: Micros) {
        self.noted += 1;
        self.owed.push(Owed { number: self.noted, to, news, since });
    }

    pub fn owed_to(&self, seat: Seat) -> impl Iterator<Item = Owed> {
        self.owed.iter().copied().filter(move |owed| owed.to == seat)
    }

    /// The k-th attack that a seat takes from another must be the k-th that was sent, and later than that.
    pub fn take(&mut self, seat: Seat, news: News, at: Micros) -> Result<(), FalseNews> {
        let is_next = |owed: &Owed| match (owed.news, news) {
            (News::Arrive(sent), News::Arrive(taken)) => sent.from == taken.from,
            (other, _) => other == news,
        };
        let next = self.owed.iter().position(|owed| owed.to == seat && is_next(owed));
        match next {
            Some(index) if self.owed[index].news == news && self.owed[index].since < at => {
                self.owed.remove(index);
                Ok(())
            }
            _ => Err(FalseNews { seat, at }),
        }
    }
}
