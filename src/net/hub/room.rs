//! One room: who is in it, what they ask for, and when a match begins.

use super::hub_match::{CHECK_INTERVAL, CutCause, HubMatch};
use super::member::Member;
use super::output::{ConnectionId, Output};
use super::shared::SharedState;
use crate::game::{Micros, Random, Seat, SeatSetup};
use crate::net::fault::{Fault, Parting};
use crate::net::limits::{LONGEST_SILENCE, MOST_MEMBERS};
use crate::net::message::{Beginning, Entrant, MemberId, Notice, Request, Roster, Update};
use crate::net::online_match::OnlineMatch;
use crate::net::packet::{ClientData, Introduction};
use crate::net::terms::Terms;
use crate::replay::Name;

/// The roster is refreshed this often, for the pings in it.
const ROSTER_INTERVAL: Micros = Micros::from_ms(2000);
/// The least time between the beginnings of two matches. It keeps within the rate that guests allow.
const MATCH_INTERVAL: Micros = Micros::from_ms(1200);

/// What the rooms of a hub share.
pub struct HubContext {
    pub now: Micros,
    /// Seconds since 1970, when `now` was 0.
    pub unix_at_start: i64,
    pub seeds: Random,
    pub output: Vec<Output>,
}

pub struct Room {
    name: Name,
    /// Set in a player's own room.
    owner_token: Option<u64>,
    /// In the order in which they came.
    members: Vec<Member>,
    ever_joined: u32,
    shared: SharedState,
    roster_number: u32,
    roster_due_at: Micros,
    is_match_on: bool,
    /// No match begins before this.
    next_match_at: Micros,
    /// When it next needs [`Room::advance`].
    pub due_at: Micros,
}

/// Coming and going.
impl Room {
    pub fn new(name: Name, owner_token: Option<u64>) -> Self {
        Self {
            name,
            owner_token,
            members: Vec::new(),
            ever_joined: 0,
            shared: SharedState::default(),
            roster_number: 0,
            roster_due_at: Micros::ZERO,
            is_match_on: false,
            next_match_at: Micros::ZERO,
            due_at: Micros::ZERO,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Whether no match is on, and everyone has all of the last.
    pub fn is_idle(&self) -> bool {
        !self.is_match_on && self.members.iter().all(|member| member.has_everything(&self.shared))
    }

    fn member(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    fn log(&self, line: impl std::fmt::Display, context: &mut HubContext) {
        context.output.push(Output::Log(format!("room {:?}: {line}", self.name.as_str())));
    }

    /// A client that it knows moves to the new connection.
    pub fn admit(
        &mut self,
        connection: ConnectionId,
        mut hello: Introduction,
        is_returning: bool,
        context: &mut HubContext,
    ) -> Result<MemberId, Parting> {
        if let Some(known) = self.members.iter_mut().find(|member| member.token == hello.token) {
            let old = std::mem::replace(&mut known.connection, connection);
            context.output.push(Output::Close(old, None));
            known.heard_at = context.now;
            known.is_urgent = true;
            return Ok(known.id);
        }
        if is_returning {
            return Err(Parting::Silent);
        }
        if self.members.len() == MOST_MEMBERS {
            return Err(Parting::RoomFull);
        }
        hello.who.name = self.unused_name(&hello.who.name);
        self.log(format_args!("{:?} joined", hello.who.name.as_str()), context);
        self.announce(&Notice::Joined(hello.who.name.clone()));
        self.ever_joined += 1;
        let mut member = Member::new(MemberId(self.ever_joined), hello, connection, &self.shared, context.now);
        member.is_watching |= !self.has_free_seat();
        self.members.push(member);
        self.schedule_roster();
        Ok(MemberId(self.ever_joined))
    }

    fn unused_name(&self, wanted: &Name) -> Name {
        let mut names = std::iter::once(wanted.clone()).chain((2..=u8::MAX).map(|number| wanted.numbered(number)));
        let unused = names.find(|name| self.members.iter().all(|member| member.who.name != *name));
        unused.expect("a room has fewer members than that")
    }

    fn players(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.is_watching)
    }

    fn has_free_seat(&self) -> bool {
        self.players().count() < self.shared.terms.as_ref().map_or(Seat::MOST, Terms::most_players)
    }

    /// The room's owner. On a server, the first person who came to play, or else the first computer.
    fn host(&self) -> Option<MemberId> {
        let can_host = |member: &&Member| match self.owner_token {
            Some(token) => member.token == token,
            None => !member.came_to_watch,
        };
        self.members.iter().filter(can_host).min_by_key(|member| member.who.computer.is_some()).map(|member| member.id)
    }

    pub fn dismiss(&mut self, id: MemberId, parting: Parting, context: &mut HubContext) {
        let Some(index) = self.members.iter().position(|member| member.id == id) else { return };
        let member = self.members.remove(index);
        context.output.push(Output::parting(member.connection, parting));
        self.log(format_args!("{:?} {parting}", member.who.name.as_str()), context);
        self.announce(&Notice::Parted(member.who.name, parting));
        if let Some(hub_match) = self.shared.running_match() {
            hub_match.leave(id);
        }
        if self.host().is_none() && self.shared.terms.is_some() {
            self.shared.set_terms(None);
        }
        self.schedule_roster();
    }

    /// A member whose stream is full does without.
    fn announce(&mut self, notice: &Notice) {
        for member in self.members.iter_mut().filter(|member| member.channel.has_room()) {
            member.channel.send(&Update::Notice(notice.clone()));
        }
    }

    /// The roster goes out with the next packets.
    fn schedule_roster(&mut self) {
        self.roster_due_at = Micros::ZERO;
    }
}

/// What members send.
impl Room {
    pub fn receive(&mut self, id: MemberId, data: &ClientData, context: &mut HubContext) -> Result<(), Fault> {
        let now = context.now;
        let count_before = self.attacks_and_endings();
        let Some(member) = self.member(id) else { return Ok(()) };
        member.heard_at = now;
        if let Some(ping) = data.ping {
            member.answer_ping(ping, now);
        }
        let is_up_to_date = member.channel.receive(&data.segment, now)?;
        self.handle_requests(id, context)?;
        let mut has_promised = false;
        if is_up_to_date
            && let Some(promise) = data.promise
            && let Some((hub_match, seat)) = self.seat_of(id)
        {
            hub_match.handle_promise(seat, promise, now)?;
            has_promised = true;
        }
        // Between two seats each packet is passed on at once, and among more only an attack or an ending.
        let is_duel = self.shared.seats_in_round() == 2;
        if (has_promised && is_duel) || self.attacks_and_endings() != count_before {
            for other in self.members.iter_mut().filter(|other| other.id != id) {
                other.is_urgent = true;
            }
        }
        Ok(())
    }

    fn attacks_and_endings(&self) -> Option<u64> {
        self.shared.match_state().map(OnlineMatch::attacks_and_endings)
    }

    fn seat_of(&mut self, id: MemberId) -> Option<(&mut HubMatch, Seat)> {
        let hub_match = self.shared.running_match()?;
        let seat = hub_match.state().seat_of(id)?;
        Some((hub_match, seat))
    }

    fn handle_requests(&mut self, id: MemberId, context: &mut HubContext) -> Result<(), Fault> {
        loop {
            let Some(member) = self.member(id) else { return Ok(()) };
            let Some(request) = member.next_request(context.now)? else { return Ok(()) };
            if !matches!(request, Request::Step(_)) {
                self.schedule_roster();
            }
            self.handle_request(id, request, context)?;
        }
    }

    /// A request that has been overtaken by events is ignored, such as a former host's.
    fn handle_request(&mut self, id: MemberId, request: Request, context: &mut HubContext) -> Result<(), Fault> {
        let is_host = self.host() == Some(id);
        let is_seated = self.seat_of(id).is_some();
        match request {
            Request::Step(step) => {
                if let Some((hub_match, seat)) = self.seat_of(id) {
                    hub_match.handle_step(seat, step, context.now)?;
                }
            }
            Request::Ready { handling, .. } if !handling.is_valid() => return Err(Fault::BadTerms),
            Request::Handicap(_, rows) if rows > SeatSetup::LARGEST_HANDICAP => return Err(Fault::BadTerms),
            // The host knows the terms before its roster does.
            Request::Ready { roster, handling } if roster == self.roster_number || is_host => {
                if let Some(player) = self.member(id).filter(|member| !member.is_watching || is_host) {
                    player.handling = Some(handling);
                }
            }
            Request::NotReady if !is_seated => {
                if let Some(member) = self.member(id) {
                    member.handling = None;
                }
            }
            Request::Watch(true) => self.give_up_seat(id),
            Request::Watch(false) if self.has_free_seat() => self.give_seat_to(id),
            Request::Terms(terms) if is_host && !self.is_match_on => self.set_terms(*terms),
            Request::Handicap(other, rows) if is_host => {
                if let Some(member) = self.member(other) {
                    member.handicap = rows;
                }
            }
            Request::Remove(other) if is_host && other != id => self.dismiss(other, Parting::Removed, context),
            _ => {}
        }
        Ok(())
    }

    fn give_up_seat(&mut self, id: MemberId) {
        let Some(member) = self.member(id) else { return };
        member.is_watching = true;
        member.handling = None;
        if let Some(hub_match) = self.shared.running_match() {
            hub_match.leave(id);
        }
    }

    fn give_seat_to(&mut self, id: MemberId) {
        let Some(member) = self.member(id) else { return };
        member.is_watching = false;
        member.came_to_watch = false;
    }

    /// The players who came last watch, if there are now too few seats.
    fn set_terms(&mut self, terms: Terms) {
        let players = self.members.iter_mut().filter(|member| !member.is_watching);
        players.skip(terms.most_players()).for_each(|member| member.is_watching = true);
        self.shared.set_terms(Some(terms));
        self.ask_again_who_is_ready();
    }

    fn ask_again_who_is_ready(&mut self) {
        self.roster_number += 1;
        self.members.iter_mut().for_each(|member| member.handling = None);
        self.schedule_roster();
    }
}

/// Advancing in time.
impl Room {
    /// Does what is due, and sends the packets that are.
    pub fn advance(&mut self, context: &mut HubContext) {
        let now = context.now;
        self.dismiss_silent_members(context);
        if self.is_match_on {
            self.follow_match(context);
        } else {
            self.begin_match_if_ready(context);
        }
        if self.roster_due_at <= now {
            self.refresh_roster(now);
        }
        let needs_checks = self.is_match_on || now < self.next_match_at;
        self.due_at = if needs_checks { now + CHECK_INTERVAL } else { self.roster_due_at };
        self.send_due_packets(context);
    }

    fn dismiss_silent_members(&mut self, context: &mut HubContext) {
        let now = context.now;
        // The owner is in this same program, and can only have stalled.
        let owner_token = self.owner_token;
        let is_silent = |member: &&Member| now - member.heard_at > LONGEST_SILENCE && Some(member.token) != owner_token;
        while let Some(silent) = self.members.iter().find(is_silent) {
            self.dismiss(silent.id, Parting::Silent, context);
        }
    }

    /// Also brings `due_at` forward to the next packet.
    fn send_due_packets(&mut self, context: &mut HubContext) {
        let now = context.now;
        for member in &mut self.members {
            member.queue_updates(&self.shared);
            if member.next_packet_at(&self.shared, now) <= now {
                context.output.push(Output::Send(member.connection, member.packet(&self.shared, now)));
            }
            self.due_at = self.due_at.min(member.next_packet_at(&self.shared, now));
        }
    }

    fn refresh_roster(&mut self, now: Micros) {
        let members = self.members.iter().map(|member| member.view(now)).collect();
        let roster =
            Roster { number: self.roster_number, host: self.host(), is_on_server: self.owner_token.is_none(), members };
        self.shared.set_roster(roster);
        self.roster_due_at = now + ROSTER_INTERVAL;
    }

    fn entrants(&self, now: Micros) -> Vec<Entrant> {
        self.players().filter_map(|member| member.entrant(now)).collect()
    }

    fn begin_match_if_ready(&mut self, context: &mut HubContext) {
        let now = context.now;
        let entrants = self.entrants(now);
        let Some(terms) = &self.shared.terms else { return };
        // A host who only watches says when, too, or computers would play on without a pause.
        let is_host_ready =
            self.members.iter().any(|member| Some(member.id) == self.host() && member.handling.is_some());
        let is_everyone_ready = is_host_ready && entrants.len() >= terms.fewest_players().max(self.players().count());
        if !is_everyone_ready || now < self.next_match_at {
            return;
        }
        let line = format!("a match of {} begins, by the rules {:?}", entrants.len(), terms.kind.rules.name);
        let beginning = Beginning {
            terms: terms.clone(),
            seed: context.seeds.short_seed(),
            started_unix: context.unix_at_start + now.as_ms() / 1000,
            origin: now.floor_ms() + terms.kind.mode.countdown(),
            entrants,
        };
        let Ok(hub_match) = HubMatch::begin(beginning, now) else { return };
        let last_log = self.shared.latest_match.replace(hub_match).map(HubMatch::into_log).unwrap_or_default();
        self.members.iter_mut().for_each(|member| member.turn_to_next_log(&last_log));
        self.is_match_on = true;
        self.next_match_at = now + MATCH_INTERVAL;
        self.log(line, context);
    }

    fn follow_match(&mut self, context: &mut HubContext) {
        let present = if self.shared.seats_in_round() == 0 { self.entrants(context.now) } else { Vec::new() };
        let Some(hub_match) = &mut self.shared.latest_match else { return };
        let is_full = !hub_match.state().is_over() && hub_match.state().is_full();
        if is_full {
            hub_match.stop();
        }
        hub_match.call_next_round(present, context.now);
        hub_match.check_seats(context.now);
        let cuts = hub_match.take_cuts();
        let state = hub_match.state();
        let final_wins =
            if state.is_over() { state.replay().game().referee().map(|referee| referee.wins()) } else { None };
        for (id, cause) in cuts {
            self.report_cut(id, cause, context);
        }
        if is_full {
            self.announce(&Notice::MatchTooLong);
        }
        if let Some(wins) = final_wins {
            self.log(format_args!("the match is over, with the wins {wins:?}"), context);
            self.is_match_on = false;
            self.ask_again_who_is_ready();
        }
    }

    fn report_cut(&mut self, id: MemberId, cause: CutCause, context: &mut HubContext) {
        let Some(name) = self.member(id).map(|member| member.who.name.clone()) else { return };
        let (words, notice) = match cause {
            CutCause::Behind => ("behind", Notice::TooLate(name.clone())),
            CutCause::Ahead => ("ahead", Notice::TooEarly(name.clone())),
        };
        self.log(format_args!("{:?} is out of the round, for being too far {words}", name.as_str()), context);
        self.announce(&notice);
    }
}
