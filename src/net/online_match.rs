//! A match as its room log tells it. The hub and every client check each record with this same code.
//!
//! Each field is played at once in a game of its own, which shows its attacks and its end. The entries of all fields
//! are merged by time into the replay, as far as the slowest field has got.

use std::sync::Arc;

use super::fault::Fault;
use super::limits::{LONGEST_MATCH, MOST_ENTRIES};
use super::message::{Beginning, Entrant, MemberId, Record, Step, from_ms};
use crate::game::{Audit, Change, Entry, Event, Game, Micros, News, Owed, RoundCall, Seat, Session, Setup, Well};
use crate::replay::{Header, OpponentId};

/// No hub's clock is further from its start, which keeps sums of times in range.
pub const LATEST_HUB_TIME: Micros = Micros(1 << 55);

#[derive(Clone, Copy, PartialEq)]
pub enum FieldState {
    /// Not in this round, or no longer.
    Out,
    /// It has yet to take the round.
    Called,
    Playing,
}

/// One seat in the present round.
pub struct Field {
    pub state: FieldState,
    /// No earlier entry will follow.
    pub upto: Micros,
    pub log: Vec<Entry>,
    /// How many of the log's entries are in the replay.
    merged: usize,
    game: Game,
}

impl Field {
    fn new(setup: &Setup, state: FieldState, upto: Micros) -> Self {
        Self { state, upto, log: Vec::new(), merged: 0, game: Game::new(setup.clone(), &mut Vec::new()) }
    }
}

pub struct OnlineMatch {
    header: Header,
    origin: Micros,
    /// The member at each seat. None once it has left.
    members: Vec<Option<MemberId>>,
    fields: Vec<Field>,
    call: Option<RoundCall>,
    audit: Audit,
    replay: Session,
    /// Every entry before this time is in the replay.
    horizon: Micros,
    entries: usize,
    attacks_and_endings: u64,
    is_stopped: bool,
}

/// Covers what a client and the hub must agree on about a field.
pub fn checksum(well: &Well) -> [u8; 4] {
    let state = (well.board().text(), well.stats().score, well.stats().pieces, well.incoming());
    crc32fast::hash(&super::packet::encode(&state)).to_le_bytes()
}

impl OnlineMatch {
    pub fn begin(beginning: &Beginning) -> Result<Self, Fault> {
        let Beginning { terms, seed, started_unix, origin, entrants } = beginning;
        let setup = Setup {
            seats: entrants.iter().map(|entrant| entrant.setup).collect(),
            countdown: terms.kind.mode.countdown(),
            is_online: true,
            ..Setup::new(terms.kind.clone(), *seed)
        };
        setup.check().or(Err(Fault::BadTerms))?;
        if !(Micros::ZERO..LATEST_HUB_TIME).contains(origin) {
            return Err(Fault::BadTerms);
        }
        let players = entrants.iter().map(|entrant| entrant.who.clone()).collect();
        Ok(Self {
            origin: *origin,
            members: entrants.iter().map(|entrant| Some(entrant.member)).collect(),
            fields: entrants.iter().map(|_| Field::new(&setup, FieldState::Out, -setup.countdown)).collect(),
            call: None,
            audit: Audit::default(),
            replay: Session::new(setup.clone()),
            horizon: -setup.countdown,
            entries: 0,
            attacks_and_endings: 0,
            is_stopped: false,
            header: Header { opponent: Some(OpponentId::Online), players, ..Header::new(setup, *started_unix) },
        })
    }
}

/// Queries.
impl OnlineMatch {
    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn replay(&self) -> &Session {
        &self.replay
    }

    /// The hub's time at the game's time 0. It tells this match from the room's others.
    pub fn origin(&self) -> Micros {
        self.origin
    }

    /// The round that was last called.
    pub fn call(&self) -> Option<RoundCall> {
        self.call
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.fields.len())
    }

    pub fn field(&self, seat: Seat) -> &Field {
        &self.fields[seat.0]
    }

    pub fn well(&self, seat: Seat) -> &Well {
        self.fields[seat.0].game.well(seat)
    }

    pub fn member_at(&self, seat: Seat) -> Option<MemberId> {
        self.members[seat.0]
    }

    /// None once it has left the match.
    pub fn seat_of(&self, member: MemberId) -> Option<Seat> {
        self.members.iter().position(|&each| each == Some(member)).map(Seat)
    }

    pub fn owed_to(&self, seat: Seat) -> impl Iterator<Item = Owed> {
        self.audit.owed_to(seat)
    }

    pub fn horizon(&self) -> Micros {
        self.horizon
    }

    /// How many there have been in this match. When it rises, the other seats must be told.
    pub fn attacks_and_endings(&self) -> u64 {
        self.attacks_and_endings
    }

    pub fn is_round_open(&self) -> bool {
        !self.is_over() && self.fields.iter().any(|field| field.state != FieldState::Out)
    }

    /// Also true of a match that was stopped without a result.
    pub fn is_over(&self) -> bool {
        self.is_stopped || self.replay.game().is_over()
    }

    /// Whether it is so near a limit that it should stop.
    pub fn is_full(&self) -> bool {
        const SPARE_ENTRIES: usize = 1000;
        const SPARE_TIME: Micros = Micros::from_ms(60_000);
        self.entries + SPARE_ENTRIES > MOST_ENTRIES || self.horizon + SPARE_TIME > LONGEST_MATCH
    }
}

/// Following the log.
impl OnlineMatch {
    pub fn apply(&mut self, record: &Record) -> Result<(), Fault> {
        if self.is_over() {
            return Err(Fault::OutOfOrder);
        }
        match record {
            Record::Step(seat, step) => self.step(*seat, step)?,
            Record::Reached(seat, ms) => return self.promise(*seat, from_ms(*ms)),
            Record::Begin(_) => return Err(Fault::OutOfOrder),
            Record::NewSeat(entrant) => self.add_seat(entrant)?,
            Record::Call(call) => self.open_round(*call)?,
            Record::Cut(seat, ms) => self.put_out(*seat, from_ms(*ms), Change::News(Box::new(News::Cut)))?,
            Record::Leave(seat, ms) => {
                self.put_out(*seat, from_ms(*ms), Change::Forfeit)?;
                self.members[seat.0] = None;
            }
            Record::Stop => self.is_stopped = true,
        }
        self.merge()
    }

    /// A field that is in play has no further entry before this time.
    pub fn promise(&mut self, seat: Seat, upto: Micros) -> Result<(), Fault> {
        if self.state_of(seat)? != FieldState::Playing {
            return Err(Fault::OutOfOrder);
        }
        self.reach(seat, upto)?;
        self.merge()
    }

    fn state_of(&self, seat: Seat) -> Result<FieldState, Fault> {
        self.fields.get(seat.0).map(|field| field.state).ok_or(Fault::OutOfOrder)
    }

    fn step(&mut self, seat: Seat, step: &Step) -> Result<(), Fault> {
        let state = self.state_of(seat)?;
        let at = from_ms(step.at_ms);
        let change = step.change();
        let news = if let Change::News(news) = &change { Some(**news) } else { None };
        match (state, news) {
            (FieldState::Called, Some(News::Round(call))) if Some(call) == self.call => {}
            (FieldState::Playing, None | Some(News::Arrive(_) | News::Gone { .. })) => {}
            _ => return Err(Fault::OutOfOrder),
        }
        self.reach(seat, at)?;
        if self.fields[seat.0].state == FieldState::Out {
            return Err(Fault::OutOfOrder);
        }
        if state == FieldState::Playing
            && let Some(news) = news
        {
            self.audit.take(seat, news, at).or(Err(Fault::FalseNews))?;
        }
        self.fields[seat.0].state = FieldState::Playing;
        self.enter(seat, change)
    }

    /// A seat that has not taken the round yet takes it first, so that its log plays alone.
    fn put_out(&mut self, seat: Seat, at: Micros, change: Change) -> Result<(), Fault> {
        let state = self.state_of(seat)?;
        self.reach(seat, at)?;
        if let (FieldState::Called, Some(call)) = (state, self.call) {
            self.fields[seat.0].state = FieldState::Playing;
            self.enter(seat, Change::News(Box::new(News::Round(call))))?;
        }
        self.enter(seat, change)
    }

    fn reach(&mut self, seat: Seat, time: Micros) -> Result<(), Fault> {
        if time < self.fields[seat.0].upto.max(self.horizon) {
            return Err(Fault::OutOfOrder);
        }
        if time > LONGEST_MATCH {
            return Err(Fault::TooLong);
        }
        self.fields[seat.0].upto = time;
        self.play(seat, None);
        Ok(())
    }

    fn enter(&mut self, seat: Seat, change: Change) -> Result<(), Fault> {
        if self.entries == MOST_ENTRIES {
            return Err(Fault::TooLong);
        }
        self.entries += 1;
        self.play(seat, Some(&change));
        let field = &mut self.fields[seat.0];
        field.log.push(Entry { at: field.upto, seat, change });
        Ok(())
    }

    /// Plays the field up to its promise, and then the change.
    fn play(&mut self, seat: Seat, change: Option<&Change>) {
        let field = &mut self.fields[seat.0];
        let mut events = Vec::new();
        field.game.advance_to(field.upto, &mut events);
        if field.state == FieldState::Out {
            return;
        }
        if let Some(change) = change {
            field.game.apply_now(seat, change, &mut events);
        }
        for timed in events.iter().filter(|timed| matches!(timed.event, Event::Sent { .. } | Event::Ended(_))) {
            self.audit.note(timed, &field.game);
            self.attacks_and_endings += 1;
        }
        if field.game.well(seat).ending().is_some() {
            field.state = FieldState::Out;
        }
    }

    /// The replay is played again with the further seat, which changes none of the others' fields.
    fn add_seat(&mut self, entrant: &Entrant) -> Result<(), Fault> {
        let mut setup = self.header.setup.clone();
        setup.seats.push(entrant.setup);
        setup.check().or(Err(Fault::BadTerms))?;
        if self.is_round_open() {
            return Err(Fault::OutOfOrder);
        }
        let log = Arc::clone(self.replay.log());
        self.replay = Session::replay_reporting(setup.clone(), log, |_| ()).or(Err(Fault::TooLong))?;
        self.fields.push(Field::new(&setup, FieldState::Out, -setup.countdown));
        self.members.push(Some(entrant.member));
        self.header.players.push(entrant.who.clone());
        self.header.setup = setup;
        Ok(())
    }

    fn open_round(&mut self, call: RoundCall) -> Result<(), Fault> {
        let is_next = call.round == self.call.map_or(0, |last| last.round + 1) && !self.is_round_open();
        let is_timely = (self.horizon..LONGEST_MATCH).contains(&call.at) && call.at == call.at.floor_ms();
        let is_seated = |seat: Seat| self.members.get(seat.0).is_some_and(Option::is_some);
        if !(is_next && is_timely && call.seats.iter().count() >= 2 && call.seats.iter().all(is_seated)) {
            return Err(Fault::OutOfOrder);
        }
        let state = |seat: Seat| if call.seats.contains(seat) { FieldState::Called } else { FieldState::Out };
        self.fields = self.seats().map(|seat| Field::new(&self.header.setup, state(seat), call.at)).collect();
        self.audit.open_round(call);
        self.call = Some(call);
        Ok(())
    }

    /// As far as the slowest field in play has got. With none in play, it is just past the one that ended last.
    fn next_horizon(&self) -> Micros {
        let slowest = self.fields.iter().filter(|field| field.state != FieldState::Out).map(|field| field.upto).min();
        let past_all = self.fields.iter().map(|field| field.upto + Micros::from_ms(1)).fold(self.horizon, Micros::max);
        slowest.unwrap_or(past_all)
    }

    /// Merges by time and then by seat, so the replay does not depend on the order in which the entries came.
    fn merge(&mut self) -> Result<(), Fault> {
        self.horizon = self.next_horizon();
        let mut entries = Vec::new();
        for field in &mut self.fields {
            let count = field.log[field.merged..].partition_point(|entry| entry.at < self.horizon);
            entries.extend_from_slice(&field.log[field.merged..][..count]);
            field.merged += count;
        }
        entries.sort_by_key(|entry| entry.at);
        for Entry { at, seat, change } in entries {
            self.replay.advance_to(at);
            self.replay.enter(seat, change);
        }
        self.replay.advance_to(self.horizon - Micros(1));
        self.replay.take_events();
        if self.replay.game().is_over() {
            self.replay.mark();
        }
        self.replay.check_length().or(Err(Fault::TooLong))
    }
}
