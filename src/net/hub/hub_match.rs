//! The hub's side of a match: it writes the room log, calls the rounds, and cuts a seat that falls behind.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::game::{Micros, News, RoundCall, Seat, SeatSet};
use crate::net::fault::Fault;
use crate::net::limits::{ENTRIES, FURTHEST_AHEAD, FURTHEST_BEHIND, LATENESS_ALLOWED};
use crate::net::message::{Beginning, Entrant, MemberId, Record, Step, StepAction, from_ms, to_ms};
use crate::net::online_match::{FieldState, OnlineMatch, checksum};
use crate::net::packet::Promise;
use crate::net::rate_limiter::RateLimiter;

/// The time from a verdict to the next countdown.
const ROUND_BREAK: Micros = Micros::from_ms(2500);
/// The seats are looked at this often. A longer gap is the hub's own stall, and is charged to nobody.
pub const CHECK_INTERVAL: Micros = Micros::from_ms(100);

/// Either can be an honest seat's bad luck, so it costs only the round.
#[derive(Clone, Copy)]
pub enum CutCause {
    Behind,
    Ahead,
}

/// What the hub measures of one seat in one round.
struct SeatMeter {
    /// The time that it has spent too far behind.
    lateness: Micros,
    /// When the hub learned each piece of news that the seat has yet to take.
    owed_since: VecDeque<Micros>,
    entries: RateLimiter,
}

impl SeatMeter {
    /// A seat takes its news in order, so what it no longer owes is the oldest.
    fn note_owed_news(&mut self, count: usize, now: Micros) {
        self.owed_since.drain(..self.owed_since.len().saturating_sub(count));
        self.owed_since.resize(count, now);
    }

    /// In the hub's time. A seat that ignores news is behind, however far its field has got.
    fn caught_up_to(&self, reached: Micros) -> Micros {
        self.owed_since.front().map_or(reached, |&since| since.min(reached))
    }
}

/// `now` is always the hub's time.
pub struct HubMatch {
    state: OnlineMatch,
    log: Vec<Record>,
    /// By seat.
    meters: Vec<SeatMeter>,
    checked_at: Micros,
    /// Set between rounds.
    break_ends_at: Option<Micros>,
    /// Seats whose leaving has yet to be logged.
    leavers: Vec<Seat>,
    cuts: Vec<(MemberId, CutCause)>,
}

impl HubMatch {
    pub fn begin(beginning: Beginning, now: Micros) -> Result<Self, Fault> {
        let state = OnlineMatch::begin(&beginning)?;
        let log = vec![Record::Begin(Box::new(beginning))];
        let mut hub_match = Self {
            state,
            log,
            meters: Vec::new(),
            checked_at: now,
            break_ends_at: None,
            leavers: Vec::new(),
            cuts: Vec::new(),
        };
        hub_match.call_round(SeatSet::of(hub_match.state.seats()), now);
        Ok(hub_match)
    }

    pub fn state(&self) -> &OnlineMatch {
        &self.state
    }

    pub fn log(&self) -> &[Record] {
        &self.log
    }

    pub fn into_log(self) -> Arc<[Record]> {
        self.log.into()
    }

    /// Who has been cut from a round since the last call.
    pub fn take_cuts(&mut self) -> Vec<(MemberId, CutCause)> {
        std::mem::take(&mut self.cuts)
    }

    /// How far each field that is in play has got.
    pub fn promises(&self) -> Vec<(Seat, i32)> {
        let playing = self.state.seats().filter(|&seat| self.is_in(seat, FieldState::Playing));
        playing.map(|seat| (seat, to_ms(self.state.field(seat).upto))).collect()
    }

    fn is_in(&self, seat: Seat, state: FieldState) -> bool {
        !self.state.is_over() && self.state.field(seat).state == state
    }

    fn append(&mut self, record: Record) -> Result<(), Fault> {
        self.state.apply(&record)?;
        self.log.push(record);
        Ok(())
    }

    /// The hub's own record fails only at a limit, and then the match cannot go on.
    fn append_own(&mut self, record: Record) {
        let result = self.append(record);
        if result.is_err() {
            self.stop();
        }
    }

    /// The last promises are logged, so that everyone's replay ends at the same moment.
    pub fn stop(&mut self) {
        self.log.extend(self.promises().into_iter().map(|(seat, upto)| Record::Reached(seat, upto)));
        self.append(Record::Stop).ok();
    }

    /// A seat that has been cut may not know it yet, so what it sends for that round is dropped.
    pub fn handle_step(&mut self, seat: Seat, step: Step, now: Micros) -> Result<(), Fault> {
        let at = from_ms(step.at_ms);
        let call = self.state.call().map(News::Round);
        let takes_round = matches!(&step.action, StepAction::News(news) if Some(**news) == call);
        if takes_round || self.is_in(seat, FieldState::Playing) {
            self.cut_if_ahead(seat, at, now);
        }
        if self.is_in(seat, FieldState::Called) && takes_round {
            return self.append(Record::Step(seat, step));
        }
        if !self.is_in(seat, FieldState::Playing) {
            return Ok(());
        }
        self.reach(seat, at)?;
        self.meters[seat.0].entries.count(at, Fault::TooManyKeys)?;
        if self.is_in(seat, FieldState::Playing) { self.append(Record::Step(seat, step)) } else { Ok(()) }
    }

    /// A promise that has been overtaken changes nothing.
    pub fn handle_promise(&mut self, seat: Seat, promise: Promise, now: Micros) -> Result<(), Fault> {
        let upto = from_ms(promise.upto_ms);
        if self.is_in(seat, FieldState::Playing) {
            self.cut_if_ahead(seat, upto, now);
        }
        if !self.is_in(seat, FieldState::Playing) || upto < self.state.field(seat).upto {
            return Ok(());
        }
        self.reach(seat, upto)?;
        if checksum(self.state.well(seat)) == promise.checksum { Ok(()) } else { Err(Fault::Desync) }
    }

    fn cut_if_ahead(&mut self, seat: Seat, time: Micros, now: Micros) {
        if time > now - self.state.origin() + FURTHEST_AHEAD && !self.is_in(seat, FieldState::Out) {
            self.cut(seat, CutCause::Ahead);
        }
    }

    fn cut(&mut self, seat: Seat, cause: CutCause) {
        if let Some(member) = self.state.member_at(seat) {
            self.cuts.push((member, cause));
        }
        self.append_own(Record::Cut(seat, self.last_promise_ms(seat)));
    }

    /// Promises are not logged, so one that brings an attack or an ending becomes a record.
    fn reach(&mut self, seat: Seat, time: Micros) -> Result<(), Fault> {
        let count_before = self.state.attacks_and_endings();
        self.state.promise(seat, time)?;
        if self.state.attacks_and_endings() != count_before {
            self.log.push(Record::Reached(seat, to_ms(time)));
        }
        Ok(())
    }

    /// The last moment that the seat has answered for, which is when it is cut or leaves.
    fn last_promise_ms(&self, seat: Seat) -> i32 {
        to_ms(self.state.field(seat).upto.max(self.state.horizon()))
    }

    pub fn leave(&mut self, member: MemberId) {
        if let Some(seat) = self.state.seat_of(member)
            && !self.leavers.contains(&seat)
        {
            self.leavers.push(seat);
        }
        self.log_leavers();
    }

    /// A seat that was not called waits until the replay has begun the round. Leaving sooner could end the match.
    fn log_leavers(&mut self) {
        for seat in std::mem::take(&mut self.leavers) {
            let is_round_starting = self.state.is_round_open() && self.state.replay().game().is_between_rounds();
            let is_called = self.state.call().is_some_and(|call| call.seats.contains(seat));
            if is_round_starting && !is_called {
                self.leavers.push(seat);
            } else {
                self.append_own(Record::Leave(seat, self.last_promise_ms(seat)));
            }
        }
    }

    pub fn check_seats(&mut self, now: Micros) {
        self.log_leavers();
        let elapsed = (now - self.checked_at).min(CHECK_INTERVAL);
        self.checked_at = now;
        for seat in self.state.seats() {
            if self.is_in(seat, FieldState::Out) || self.state.is_over() {
                continue;
            }
            let meter = &mut self.meters[seat.0];
            meter.note_owed_news(self.state.owed_to(seat).count(), now);
            let behind = now - meter.caught_up_to(self.state.origin() + self.state.field(seat).upto);
            if behind > FURTHEST_BEHIND {
                meter.lateness += elapsed;
            }
            if meter.lateness > LATENESS_ALLOWED {
                self.cut(seat, CutCause::Behind);
            }
        }
    }

    /// Calls a round after the break, once two of `present` can play. Newcomers get the seats that are left.
    pub fn call_next_round(&mut self, present: Vec<Entrant>, now: Micros) {
        if self.state.is_round_open() || self.state.is_over() {
            return;
        }
        let break_ends_at = *self.break_ends_at.get_or_insert(now + ROUND_BREAK);
        let (seated, mut newcomers): (Vec<_>, Vec<_>) =
            present.into_iter().partition(|entrant| self.state.seat_of(entrant.member).is_some());
        newcomers.truncate(Seat::MOST - self.state.seats().count());
        if now < break_ends_at || seated.len() + newcomers.len() < 2 {
            return;
        }
        for newcomer in &newcomers {
            self.append_own(Record::NewSeat(Box::new(newcomer.clone())));
        }
        let seats = seated.iter().chain(&newcomers).filter_map(|entrant| self.state.seat_of(entrant.member));
        self.call_round(SeatSet::of(seats), now);
    }

    fn call_round(&mut self, seats: SeatSet, now: Micros) {
        let at = (now - self.state.origin()).floor_ms().max(self.state.horizon());
        let round = self.state.call().map_or(0, |last| last.round + 1);
        self.append_own(Record::Call(RoundCall { round, seats, at }));
        let fresh = |_| SeatMeter {
            lateness: Micros::ZERO,
            owed_since: VecDeque::new(),
            entries: RateLimiter::new(ENTRIES, at),
        };
        self.meters = self.state.seats().map(fresh).collect();
        self.break_ends_at = None;
    }
}
