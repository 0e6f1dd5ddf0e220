//! The client's state machine. `now` is always its own clock, and `time` the game's.

use super::clock::HubClock;
use super::own_field::{self, OwnField};
use crate::game::{Handling, Micros, Seat, Session, TimedEvent};
use crate::net::channel::Channel;
use crate::net::fault::{Fault, Trouble};
use crate::net::limits::{
    AWAY_AFTER, FURTHEST_BEHIND, LONGEST_GREETING, LONGEST_MATCH, LONGEST_SILENCE, MATCHES, MOST_MEMBERS,
};
use crate::net::message::{Beginning, MemberId, MemberView, Notice, Record, Request, Roster, Update, from_ms};
use crate::net::online_match::{FieldState, OnlineMatch};
use crate::net::packet::{self, ClientData, ClientPacket, HubData, HubPacket, Introduction, PACKET_INTERVAL, VERSION};
use crate::net::rate_limiter::RateLimiter;
use crate::net::terms::Terms;

/// How often it sends while it has only something to acknowledge.
const ACKNOWLEDGE_INTERVAL: Micros = Micros::from_ms(100);
const HELLO_INTERVAL: Micros = Micros::from_ms(200);
/// The most notices, and the most replaced matches, that are kept until they are taken.
const MOST_UNREAD: usize = 16;

pub struct Client {
    introduction: Introduction,
    /// What the room plays if this client is the one to open it.
    opening_terms: Terms,
    channel: Channel,
    clock: HubClock,
    /// The hub's time less its own. It stays the same within a round.
    offset: Option<Micros>,
    /// None until the transport has a connection.
    heard_at: Option<Micros>,
    sent_at: Micros,
    /// None while the hub knows this connection.
    hello_due_at: Option<Micros>,
    /// Its next packet goes at once.
    is_urgent: bool,
    id: Option<MemberId>,
    terms: Option<Terms>,
    has_sent_terms: bool,
    roster: Roster,
    current: Option<OnlineMatch>,
    /// Its seat in the current match, even after giving the match up.
    seat: Option<Seat>,
    own: Option<OwnField>,
    matches: RateLimiter,
    /// Matches that have made way for a later one, each with its seat there.
    replaced: Vec<(OnlineMatch, Option<Seat>)>,
    notices: Vec<Notice>,
    events: Vec<TimedEvent>,
    trouble: Option<Trouble>,
}

impl Client {
    pub fn new(introduction: Introduction, opening_terms: Terms) -> Self {
        Self {
            introduction,
            opening_terms,
            channel: Channel::default(),
            clock: HubClock::default(),
            offset: None,
            heard_at: None,
            sent_at: Micros::ZERO,
            hello_due_at: None,
            is_urgent: false,
            id: None,
            terms: None,
            has_sent_terms: false,
            roster: Roster::default(),
            current: None,
            seat: None,
            own: None,
            matches: RateLimiter::new(MATCHES, Micros::ZERO),
            replaced: Vec::new(),
            notices: Vec::new(),
            events: Vec::new(),
            trouble: None,
        }
    }

    /// Why the visit has ended, once it has.
    pub fn trouble(&self) -> Option<&Trouble> {
        self.trouble.as_ref()
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// None until it is in the room and knows the hub's time.
    pub fn me(&self) -> Option<&MemberView> {
        if !self.clock.is_set() {
            return None;
        }
        self.roster.members.iter().find(|member| Some(member.id) == self.id)
    }

    pub fn is_host(&self) -> bool {
        self.id.is_some() && self.roster.host == self.id
    }

    pub fn terms(&self) -> Option<&Terms> {
        self.terms.as_ref()
    }

    /// The match that is on, or else the last one.
    pub fn current_match(&self) -> Option<&OnlineMatch> {
        self.current.as_ref()
    }

    /// Its seat in the current match, even after giving the match up.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    fn running_match(&self) -> Option<&OnlineMatch> {
        self.current.as_ref().filter(|state| !state.is_over())
    }

    pub fn is_match_on(&self) -> bool {
        self.running_match().is_some()
    }

    /// Whether it has a seat in a match that is on.
    pub fn is_in_match(&self) -> bool {
        self.running_match().zip(self.id).is_some_and(|(state, id)| state.seat_of(id).is_some())
    }

    fn is_round_open(&self) -> bool {
        self.current.as_ref().is_some_and(OnlineMatch::is_round_open)
    }

    pub fn is_link_down(&self, now: Micros) -> bool {
        self.id.is_some() && self.heard_at.is_some_and(|heard_at| now - heard_at > AWAY_AFTER)
    }

    /// Whether the hub has been silent for longer than it ever is during a round.
    pub fn is_hub_late(&self, now: Micros) -> bool {
        self.is_round_open() && self.heard_at.is_some_and(|heard_at| now - heard_at > FURTHEST_BEHIND / 2)
    }

    /// In whole milliseconds. None without a match.
    pub fn game_time(&self, now: Micros) -> Option<Micros> {
        let state = self.current.as_ref()?;
        let time = (now + self.offset? - state.origin()).floor_ms();
        Some(time.clamp(-state.header().setup.countdown, LONGEST_MATCH))
    }

    /// When the game's time will have got to `time`.
    pub fn when(&self, time: Micros) -> Option<Micros> {
        if time > LONGEST_MATCH {
            return None;
        }
        Some(time.ceil_ms() + self.current.as_ref()?.origin() - self.offset?)
    }

    /// Its field in this round, even after that has ended.
    pub fn own_field(&self) -> Option<(Seat, &Session)> {
        self.own.as_ref().map(|own| (own.seat, &own.session))
    }

    pub fn is_playing(&self) -> bool {
        self.trouble.is_none() && self.own.as_ref().is_some_and(|own| !own.has_ended())
    }

    /// Its field, for keys to be entered in. None unless it is in play.
    pub fn playing_field(&mut self) -> Option<(Seat, &mut Session)> {
        if !self.is_playing() {
            return None;
        }
        self.own.as_mut().map(|own| (own.seat, &mut own.session))
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Its own field's events since the last call.
    pub fn take_events(&mut self) -> Vec<TimedEvent> {
        std::mem::take(&mut self.events)
    }

    /// The matches that have made way for a later one since the last call, each with its seat there.
    pub fn take_replaced(&mut self) -> Vec<(OnlineMatch, Option<Seat>)> {
        std::mem::take(&mut self.replaced)
    }
}

/// What comes in.
impl Client {
    /// The transport has a new connection, on which the client must say who it is.
    pub fn connect(&mut self, now: Micros) {
        self.hello_due_at = Some(now);
        self.heard_at.get_or_insert(now);
    }

    #[cfg(test)]
    pub fn overlook_trouble(&mut self) -> Option<Trouble> {
        self.trouble.take()
    }

    /// Ends the visit. The first cause stands.
    pub fn fail(&mut self, trouble: Trouble) {
        self.trouble.get_or_insert(trouble);
    }

    pub fn receive(&mut self, bytes: &[u8], now: Micros) {
        if self.trouble.is_some() {
            return;
        }
        let result = match packet::decode_packet(bytes) {
            Ok(HubPacket::Parting(parting)) => Err(Trouble::Parted(parting)),
            Ok(HubPacket::Data(data)) => self.handle_data(&data, now).map_err(Trouble::BadHost),
            Err(fault) => Err(Trouble::BadHost(fault)),
        };
        self.trouble = result.err();
    }

    fn handle_data(&mut self, data: &HubData, now: Micros) -> Result<(), Fault> {
        self.heard_at = Some(now);
        self.hello_due_at = None;
        if let Some(pong) = data.pong {
            self.clock.note(pong, now)?;
        }
        if self.offset.is_none() || !self.is_round_open() {
            self.offset = self.clock.offset();
        }
        let is_up_to_date = self.channel.receive(&data.segment, now)?;
        while let Some(update) = self.channel.next_message()? {
            if let Update::Record(Record::Begin(_)) = update {
                self.matches.count(now, Fault::TooManyRequests)?;
            }
            self.handle_update(update)?;
        }
        if is_up_to_date {
            self.handle_promises(&data.promises)?;
        }
        Ok(())
    }

    fn handle_promises(&mut self, promises: &[(Seat, i32)]) -> Result<(), Fault> {
        let Some(state) = &mut self.current else { return Ok(()) };
        for &(seat, ms) in promises {
            let is_overtaken = state.seats().any(|each| each == seat && from_ms(ms) < state.field(seat).upto);
            if !is_overtaken {
                state.promise(seat, from_ms(ms))?;
            }
        }
        Ok(())
    }

    fn handle_update(&mut self, update: Update) -> Result<(), Fault> {
        match update {
            Update::Welcome(id) => self.id = Some(id),
            Update::Terms(terms) => {
                self.terms = Some(*terms);
                self.has_sent_terms = false;
            }
            Update::NoTerms => self.terms = None,
            Update::Roster(roster) if roster.members.len() > MOST_MEMBERS => return Err(Fault::TooLarge),
            Update::Roster(roster) => self.roster = roster,
            Update::Notice(_) if self.notices.len() >= MOST_UNREAD => {}
            Update::Notice(notice) => self.notices.push(notice),
            Update::Record(record) => self.handle_record(&record)?,
        }
        Ok(())
    }

    fn handle_record(&mut self, record: &Record) -> Result<(), Fault> {
        match record {
            Record::Begin(beginning) => self.begin_match(beginning)?,
            _ => self.current.as_mut().ok_or(Fault::OutOfOrder)?.apply(record)?,
        }
        if matches!(record, Record::Begin(_) | Record::Call(_)) {
            self.own = None;
            self.events.clear();
            let seat = self.current.as_ref().zip(self.id).and_then(|(state, id)| state.seat_of(id));
            self.seat = seat.or(self.seat);
        }
        Ok(())
    }

    fn begin_match(&mut self, beginning: &Beginning) -> Result<(), Fault> {
        if self.current.as_ref().is_some_and(|last| last.origin() >= beginning.origin) {
            return Err(Fault::OutOfOrder);
        }
        let last = self.current.replace(OnlineMatch::begin(beginning)?);
        if let Some(last) = last
            && self.replaced.len() < MOST_UNREAD
        {
            self.replaced.push((last, self.seat));
        }
        self.seat = None;
        Ok(())
    }
}

/// What goes out.
impl Client {
    pub fn request(&mut self, request: &Request) {
        self.channel.send(request);
        self.is_urgent = true;
    }

    pub fn say_ready(&mut self, handling: Handling) {
        self.request(&Request::Ready { roster: self.roster.number, handling });
    }

    /// Moves time on, after any change to its own field too. Returns the packets to send.
    pub fn advance(&mut self, now: Micros) -> Vec<Vec<u8>> {
        if self.gives_up_at().is_some_and(|due| due <= now) {
            self.fail(if self.id.is_some() { Trouble::Lost } else { Trouble::NoAnswer });
        }
        if self.trouble.is_some() || self.heard_at.is_none() {
            return Vec::new();
        }
        if self.is_host() && self.terms.is_none() && !self.has_sent_terms {
            self.has_sent_terms = true;
            self.request(&Request::Terms(Box::new(self.opening_terms.clone())));
        }
        self.play_own_field(now);
        let mut packets = Vec::new();
        if self.hello_due_at.is_some_and(|due| due <= now) {
            self.hello_due_at = Some(now + HELLO_INTERVAL);
            self.is_urgent = true;
            let introduction = self.introduction.clone();
            packets.push(ClientPacket::Hello { version: VERSION, introduction, is_returning: self.id.is_some() });
        }
        if self.next_packet_at() <= now {
            packets.push(ClientPacket::Data(self.data(now)));
        }
        packets.iter().map(packet::encode).collect()
    }

    fn play_own_field(&mut self, now: Micros) {
        let (Some(time), Some(state), Some(seat)) = (self.game_time(now), &self.current, self.seat) else { return };
        if self.own.is_none()
            && let Some(call) = state.call()
            && state.field(seat).state == FieldState::Called
        {
            self.own = Some(OwnField::new(state, seat, call, time));
        }
        let Some(own) = &mut self.own else { return };
        own.advance_to(time, state);
        own.send_entries(&mut self.channel);
        let events = own.session.take_events();
        self.is_urgent |= events.iter().any(own_field::is_urgent);
        self.events.extend(events);
    }

    /// Its own field, until the hub has seen it end.
    fn unsettled_field(&self) -> Option<&OwnField> {
        let state = self.running_match()?;
        self.own.as_ref().filter(|own| state.field(own.seat).state != FieldState::Out)
    }

    fn data(&mut self, now: Micros) -> ClientData {
        let segment = self.channel.segment(now);
        // A promise must not overtake the entries that it covers.
        let promise = if self.channel.has_unsent() { None } else { self.unsettled_field().map(OwnField::promise) };
        self.sent_at = now;
        self.is_urgent = false;
        ClientData { segment, ping: self.clock.ping(now), promise }
    }

    /// While it sends anyway, a ping waits for the next packet.
    fn next_packet_at(&self) -> Micros {
        if self.is_urgent {
            self.sent_at
        } else if self.unsettled_field().is_some() || self.channel.has_unacknowledged() {
            self.sent_at + PACKET_INTERVAL
        } else if self.channel.owes_acknowledgement() {
            self.clock.next_ping_at().min(self.sent_at + ACKNOWLEDGE_INTERVAL)
        } else {
            self.clock.next_ping_at()
        }
    }

    fn gives_up_at(&self) -> Option<Micros> {
        let longest_wait = if self.id.is_some() { LONGEST_SILENCE } else { LONGEST_GREETING };
        Some(self.heard_at? + longest_wait)
    }

    /// When [`Client::advance`] is next needed.
    pub fn deadline(&self) -> Option<Micros> {
        if self.trouble.is_some() {
            return None;
        }
        let gives_up_at = self.gives_up_at()?;
        let own = self.own.as_ref().zip(self.current.as_ref()).and_then(|(own, state)| self.when(own.deadline(state)?));
        Micros::earliest([Some(gives_up_at), Some(self.next_packet_at()), self.hello_due_at, own])
    }
}
