//! One room: who is in it, what they ask for, and when a match begins.

use super::member::{Bulletin, Member};
use super::output::{ConnectionId, Output};
use super::umpire::{CHECK_INTERVAL, CutCause, Umpire};
use crate::game::{Micros, Random, Seat, SeatSetup};
use crate::net::fault::{Fault, Parting};
use crate::net::limits::{LONGEST_SILENCE, MOST_MEMBERS};
use crate::net::message::{Beginning, Entrant, MemberId, Notice, Request, Roster, Update};
use crate::net::packet::{ClientData, Introduction};
use crate::net::terms::Terms;
use crate::replay::Name;

/// Pings are passed on this often.
const ROSTER_INTERVAL: Micros = Micros::from_ms(2000);
/// Between the beginnings of two matches, which keeps within what guests allow.
const MATCH_INTERVAL: Micros = Micros::from_ms(1200);

/// What the rooms of a hub share.
pub struct Surroundings {
    pub now: Micros,
    /// Seconds since 1970, when `now` was 0.
    pub unix_at_start: i64,
    pub seeds: Random,
    pub output: Vec<Output>,
}

pub struct Room {
    name: Name,
    /// In a player's own room, that player's token.
    owner: Option<u64>,
    /// In the order in which they came.
    members: Vec<Member>,
    ever_joined: u32,
    bulletin: Bulletin,
    roster_number: u32,
    roster_due_at: Micros,
    is_match_on: bool,
    /// None begins before this.
    next_match_at: Micros,
    /// When it next needs [`Room::settle`].
    pub due_at: Micros,
}

/// Coming and going.
impl Room {
    pub fn new(name: Name, owner: Option<u64>) -> Self {
        Self {
            name,
            owner,
            members: Vec::new(),
            ever_joined: 0,
            bulletin: Bulletin::default(),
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
    pub fn is_at_rest(&self) -> bool {
        !self.is_match_on && self.members.iter().all(|member| member.has_everything(&self.bulletin))
    }

    fn member(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    fn log(&self, line: impl std::fmt::Display, around: &mut Surroundings) {
        around.output.push(Output::Log(format!("room {:?}: {line}", self.name.as_str())));
    }

    /// A client that it knows moves to the new connection.
    pub fn admit(
        &mut self,
        connection: ConnectionId,
        mut hello: Introduction,
        is_returning: bool,
        around: &mut Surroundings,
    ) -> Result<MemberId, Parting> {
        if let Some(known) = self.members.iter_mut().find(|member| member.token == hello.token) {
            let old = std::mem::replace(&mut known.connection, connection);
            around.output.push(Output::Close(old, None));
            known.heard_at = around.now;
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
        self.log(format_args!("{:?} joined", hello.who.name.as_str()), around);
        self.announce(&Notice::Joined(hello.who.name.clone()));
        self.ever_joined += 1;
        let mut member = Member::new(MemberId(self.ever_joined), hello, connection, &self.bulletin, around.now);
        member.is_watching |= !self.has_free_seat();
        self.members.push(member);
        self.note_change();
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
        self.players().count() < self.bulletin.terms.as_ref().map_or(Seat::MOST, Terms::most_players)
    }

    /// Its owner. On a server, the first person who came to play, or else the first computer.
    fn host(&self) -> Option<MemberId> {
        let able = self
            .members
            .iter()
            .filter(|member| self.owner.map_or(!member.came_to_watch, |token| token == member.token));
        able.min_by_key(|member| member.who.computer.is_some()).map(|member| member.id)
    }

    pub fn dismiss(&mut self, id: MemberId, parting: Parting, around: &mut Surroundings) {
        let Some(index) = self.members.iter().position(|member| member.id == id) else { return };
        let member = self.members.remove(index);
        around.output.push(Output::parting(member.connection, parting));
        self.log(format_args!("{:?} {parting}", member.who.name.as_str()), around);
        self.announce(&Notice::Parted(member.who.name, parting));
        if let Some(umpire) = self.bulletin.running() {
            umpire.leave(id);
        }
        if self.host().is_none() && self.bulletin.terms.is_some() {
            self.bulletin.terms = None;
            self.bulletin.terms_changes += 1;
        }
        self.note_change();
    }

    /// A member whose stream is full does without.
    fn announce(&mut self, notice: &Notice) {
        for member in self.members.iter_mut().filter(|member| member.channel.has_room()) {
            member.channel.send(&Update::Notice(notice.clone()));
        }
    }

    /// The roster goes out with the next packets.
    fn note_change(&mut self) {
        self.roster_due_at = Micros::ZERO;
    }
}

/// What members send.
impl Room {
    pub fn receive(&mut self, id: MemberId, data: &ClientData, around: &mut Surroundings) -> Result<(), Fault> {
        let now = around.now;
        let upheavals = self.upheavals();
        let Some(member) = self.member(id) else { return Ok(()) };
        member.heard_at = now;
        data.ping.inspect(|&ping| member.answer(ping, now));
        let is_up_to_date = member.channel.receive(&data.segment, now)?;
        while let Some(request) = self.next_request(id, now)? {
            self.grant(id, request, around)?;
        }
        let mut has_played = false;
        if let Some((umpire, seat)) = self.seat_of(id)
            && let Some(promise) = data.promise.filter(|_| is_up_to_date)
        {
            umpire.take_promise(seat, promise, now)?;
            has_played = true;
        }
        if self.upheavals() != upheavals || (has_played && self.bulletin.seats_in_round() == 2) {
            self.members.iter_mut().filter(|other| other.id != id).for_each(|other| other.is_urgent = true);
        }
        Ok(())
    }

    fn upheavals(&self) -> Option<u64> {
        self.bulletin.umpire.as_ref().map(|umpire| umpire.state().upheavals())
    }

    fn seat_of(&mut self, id: MemberId) -> Option<(&mut Umpire, Seat)> {
        let umpire = self.bulletin.running()?;
        let seat = umpire.state().seat_of(id)?;
        Some((umpire, seat))
    }

    fn next_request(&mut self, id: MemberId, now: Micros) -> Result<Option<Request>, Fault> {
        let Some(member) = self.member(id) else { return Ok(None) };
        let request = member.channel.next_message()?;
        if !matches!(request, None | Some(Request::Step(_))) {
            member.requests.take(now, Fault::TooManyRequests)?;
            self.note_change();
        }
        Ok(request)
    }

    /// One that has been overtaken by events is ignored, such as a former host's.
    fn grant(&mut self, id: MemberId, request: Request, around: &mut Surroundings) -> Result<(), Fault> {
        let (is_host, is_seated) = (self.host() == Some(id), self.seat_of(id).is_some());
        match request {
            Request::Step(step) => {
                if let Some((umpire, seat)) = self.seat_of(id) {
                    umpire.take_step(seat, step, around.now)?;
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
            Request::NotReady if !is_seated => self.member(id).into_iter().for_each(|member| member.handling = None),
            Request::Watch(is_wanted) => self.set_watching(id, is_wanted),
            Request::Terms(terms) if is_host && !self.is_match_on => self.set_terms(*terms),
            Request::Handicap(other, rows) if is_host => {
                self.member(other).into_iter().for_each(|member| member.handicap = rows);
            }
            Request::Remove(other) if is_host && other != id => self.dismiss(other, Parting::Removed, around),
            _ => {}
        }
        Ok(())
    }

    fn set_watching(&mut self, id: MemberId, is_wanted: bool) {
        let has_free_seat = self.has_free_seat();
        let Some(member) = self.member(id) else { return };
        if is_wanted {
            member.is_watching = true;
            member.handling = None;
            self.bulletin.running().into_iter().for_each(|umpire| umpire.leave(id));
        } else if has_free_seat {
            member.is_watching = false;
            member.came_to_watch = false;
        }
    }

    /// The players who came last watch, if there are now too few seats.
    fn set_terms(&mut self, terms: Terms) {
        let players = self.members.iter_mut().filter(|member| !member.is_watching);
        players.skip(terms.most_players()).for_each(|member| member.is_watching = true);
        self.bulletin.terms = Some(terms);
        self.bulletin.terms_changes += 1;
        self.ask_again_who_is_ready();
    }

    fn ask_again_who_is_ready(&mut self) {
        self.roster_number += 1;
        self.members.iter_mut().for_each(|member| member.handling = None);
        self.note_change();
    }
}

/// What time brings.
impl Room {
    /// Does what is due, and sends the packets that are.
    pub fn settle(&mut self, around: &mut Surroundings) {
        let now = around.now;
        // The owner is in this same program, and can only have stalled.
        let owner = self.owner;
        let is_silent = |member: &&Member| now - member.heard_at > LONGEST_SILENCE && Some(member.token) != owner;
        while let Some(silent) = self.members.iter().find(is_silent) {
            self.dismiss(silent.id, Parting::Silent, around);
        }
        if self.is_match_on {
            self.follow_match(around);
        } else {
            self.begin_match_if_ready(around);
        }
        if self.roster_due_at <= now {
            self.refresh_roster(now);
        }
        self.due_at =
            if self.is_match_on || now < self.next_match_at { now + CHECK_INTERVAL } else { self.roster_due_at };
        for member in &mut self.members {
            member.top_up(&self.bulletin);
            if member.next_packet_at(&self.bulletin, now) <= now {
                around.output.push(Output::Send(member.connection, member.packet(&self.bulletin, now)));
            }
            self.due_at = self.due_at.min(member.next_packet_at(&self.bulletin, now));
        }
    }

    fn refresh_roster(&mut self, now: Micros) {
        let members = self.members.iter().map(|member| member.view(now)).collect();
        let roster =
            Roster { number: self.roster_number, host: self.host(), is_on_server: self.owner.is_none(), members };
        if roster != self.bulletin.roster {
            self.bulletin.roster = roster;
            self.bulletin.roster_changes += 1;
        }
        self.roster_due_at = now + ROSTER_INTERVAL;
    }

    fn entrants(&self, now: Micros) -> Vec<Entrant> {
        self.players().filter_map(|member| member.entrant(now)).collect()
    }

    fn begin_match_if_ready(&mut self, around: &mut Surroundings) {
        let (now, entrants) = (around.now, self.entrants(around.now));
        let Some(terms) = &self.bulletin.terms else { return };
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
            seed: around.seeds.short_seed(),
            started_unix: around.unix_at_start + now.as_ms() / 1000,
            origin: now.floor_ms() + terms.kind.mode.countdown(),
            entrants,
        };
        let Ok(umpire) = Umpire::begin(beginning, now) else { return };
        let last_log = self.bulletin.umpire.replace(umpire).map(Umpire::into_log).unwrap_or_default();
        self.members.iter_mut().for_each(|member| member.turn_to_next_log(&last_log));
        self.is_match_on = true;
        self.next_match_at = now + MATCH_INTERVAL;
        self.log(line, around);
    }

    fn follow_match(&mut self, around: &mut Surroundings) {
        let present = if self.bulletin.seats_in_round() == 0 { self.entrants(around.now) } else { Vec::new() };
        let Some(umpire) = &mut self.bulletin.umpire else { return };
        let is_full = !umpire.state().is_over() && umpire.state().is_full();
        if is_full {
            umpire.stop();
        }
        umpire.call_next_round(present, around.now);
        umpire.check_seats(around.now);
        let cuts = umpire.take_cuts();
        let state = umpire.state();
        let wins = state.replay().game().referee().filter(|_| state.is_over()).map(|referee| referee.wins());
        for (id, cause) in cuts {
            let Some(name) = self.member(id).map(|member| member.who.name.clone()) else { continue };
            let (words, notice) = match cause {
                CutCause::Behind => ("behind", Notice::TooLate(name.clone())),
                CutCause::Ahead => ("ahead", Notice::TooEarly(name.clone())),
            };
            self.log(format_args!("{:?} is out of the round, for being too far {words}", name.as_str()), around);
            self.announce(&notice);
        }
        if is_full {
            self.announce(&Notice::MatchTooLong);
        }
        if let Some(wins) = wins {
            self.log(format_args!("the match is over, with the wins {wins:?}"), around);
            self.is_match_on = false;
            self.ask_again_who_is_ready();
        }
    }
}
