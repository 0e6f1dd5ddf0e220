//! The client's own field in one round. It never waits, and the network reaches it only as entries stamped now.

use crate::game::{Change, Event, Micros, News, RoundCall, Seat, Session, TimedEvent};
use crate::net::channel::Channel;
use crate::net::message::{Request, Step, to_ms};
use crate::net::online_match::{FieldState, OnlineMatch, checksum};
use crate::net::packet::Promise;

pub struct OwnField {
    pub seat: Seat,
    /// It has this seat's entries alone.
    pub session: Session,
    entries_sent: usize,
    /// The number of the last news that it has taken.
    news_taken: u32,
}

impl OwnField {
    pub fn new(state: &OnlineMatch, seat: Seat, call: RoundCall, time: Micros) -> Self {
        let mut session = Session::new(state.header().setup.clone());
        session.advance_to(time.max(call.at));
        session.enter(seat, Change::News(Box::new(News::Round(call))));
        Self { seat, session, entries_sent: 0, news_taken: 0 }
    }

    pub fn has_ended(&self) -> bool {
        self.session.game().well(self.seat).ending().is_some()
    }

    /// Plays up to `time`, and takes the news that is earlier than that.
    pub fn advance_to(&mut self, time: Micros, state: &OnlineMatch) {
        self.session.advance_to(time);
        if state.field(self.seat).state == FieldState::Out || state.is_over() {
            self.enter(News::Cut);
        }
        let now = self.session.game().now();
        let taken = self.news_taken;
        for owed in state.owed_to(self.seat).filter(|owed| owed.number > taken).take_while(|owed| owed.since < now) {
            self.news_taken = owed.number;
            self.enter(owed.news);
        }
    }

    fn enter(&mut self, news: News) {
        if !self.has_ended() {
            self.session.enter(self.seat, Change::News(Box::new(news)));
        }
    }

    /// When it next changes by itself, or can take news from a clock that is slightly ahead of its own.
    pub fn deadline(&self, state: &OnlineMatch) -> Option<Micros> {
        if self.has_ended() {
            return None;
        }
        let news = state.owed_to(self.seat).find(|owed| owed.number > self.news_taken);
        Micros::earliest([self.session.game().deadline(), news.map(|owed| owed.since + Micros(1))])
    }

    pub fn send_entries(&mut self, channel: &mut Channel) {
        let log = self.session.log();
        for step in log[self.entries_sent..].iter().filter_map(Step::of) {
            channel.send(&Request::Step(step));
        }
        self.entries_sent = log.len();
    }

    pub fn promise(&self) -> Promise {
        let game = self.session.game();
        Promise { upto_ms: to_ms(game.now()), checksum: checksum(game.well(self.seat)) }
    }
}

/// Whether the others should hear of it at once.
pub fn is_urgent(timed: &TimedEvent) -> bool {
    matches!(timed.event, Event::Locked(_) | Event::Sent { .. } | Event::Ended(_))
}
