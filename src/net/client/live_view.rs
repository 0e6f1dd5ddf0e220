//! The picture of an online match: one's own field as it is now, and the others a little behind.

use super::delayed_field::DelayedField;
use super::state::Client;
use crate::game::{Change, Event, Game, Micros, News, RoundCall, Seat, TimedEvent};
use crate::net::limits::FURTHEST_BEHIND;
use crate::net::online_match::{FieldState, OnlineMatch};

/// It shows one round, and is made anew for the next.
pub struct LiveView {
    origin: Micros,
    call: RoundCall,
    game: Game,
    others: Vec<DelayedField>,
    /// How many entries the replay had when the verdict was last shown.
    judged_entries: Option<usize>,
}

impl LiveView {
    /// None until a round has been called, and the hub's time is known.
    pub fn new(client: &Client, now: Micros) -> Option<Self> {
        client.game_time(now)?;
        let state = client.current_match()?;
        let call = state.call()?;
        // Every field of the round is shown fresh, before its seat has answered.
        let mut game = state.replay().game().clone();
        game.advance_to(call.at, &mut Vec::new());
        for seat in call.seats.iter() {
            game.apply_now(seat, &Change::News(Box::new(News::Round(call))), &mut Vec::new());
        }
        let own = client.own_field().map(|(seat, _)| seat);
        let others = call.seats.iter().filter(|&seat| Some(seat) != own);
        let others = others.map(|seat| DelayedField::new(&state.header().setup, seat, call.at)).collect();
        Some(Self { origin: state.origin(), call, game, others, judged_entries: None })
    }

    /// Whether it is still of the round that was last called.
    pub fn is_current(&self, client: &Client) -> bool {
        client.current_match().is_some_and(|state| {
            let has_same_seats = state.seats().count() == self.game.seats().count();
            state.origin() == self.origin && state.call() == Some(self.call) && has_same_seats
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns what has come into the picture. `own_events` are those of the client's own field.
    pub fn follow(&mut self, client: &Client, own_events: Vec<TimedEvent>, now: Micros) -> Vec<TimedEvent> {
        let (Some(state), Some(time)) = (client.current_match(), client.game_time(now)) else { return Vec::new() };
        let mut events: Vec<TimedEvent> = own_events.into_iter().map(sent_as_attack).collect();
        if self.judged_entries.is_none() {
            events.extend(self.show_fields(client, state, time));
        }
        events.extend(self.show_verdict(state, time));
        self.game.show_time(time);
        events
    }

    /// Returns the other fields' events.
    fn show_fields(&mut self, client: &Client, state: &OnlineMatch, time: Micros) -> Vec<TimedEvent> {
        let mut events = Vec::new();
        let own = client.own_field();
        if let Some((seat, session)) = own {
            self.game.show_field_of(seat, session.game());
        }
        for other in &mut self.others {
            events.extend(other.follow(state.field(other.seat), time));
            if other.has_begun() {
                self.game.show_field_of(other.seat, &other.game);
            }
        }
        // One's own attacks have been shown as they left.
        let own_seat = own.map(|(seat, _)| seat);
        events.retain(|timed| !matches!(timed.event, Event::Attacked { by, .. } if Some(by) == own_seat));
        events
    }

    /// Waits until every field has been seen to end. A seat that leaves in the break can change the verdict.
    fn show_verdict(&mut self, state: &OnlineMatch, time: Micros) -> Option<TimedEvent> {
        let replay = state.replay();
        let is_judged = !state.is_round_open() && self.others.iter().all(DelayedField::has_ended);
        if !is_judged || self.judged_entries == Some(replay.log().len()) {
            return None;
        }
        let is_announced = self.judged_entries.is_some();
        self.judged_entries = Some(replay.log().len());
        self.game = replay.game().clone();
        if is_announced {
            return None;
        }
        let round = *replay.rounds().last()?;
        Some(TimedEvent { at: time, seat: Seat::FIRST, event: Event::RoundEnded(round) })
    }

    /// How far each other field is shown.
    #[cfg(test)]
    pub fn shown_times(&self) -> Vec<(Seat, Micros)> {
        self.others.iter().map(|other| (other.seat, other.game.now())).collect()
    }

    /// Another seat that everyone is waiting to hear from.
    pub fn straggler(&self, state: &OnlineMatch) -> Option<Seat> {
        let is_late = |&seat: &Seat| {
            let field = state.field(seat);
            field.state != FieldState::Out && self.game.now() - field.upto > FURTHEST_BEHIND
        };
        self.others.iter().map(|other| other.seat).find(is_late)
    }

    /// When another field next changes, in the game's time.
    pub fn deadline(&self, state: &OnlineMatch) -> Option<Micros> {
        Micros::earliest(self.others.iter().map(|other| other.deadline(state.field(other.seat))))
    }
}

/// One's own attack is shown on its target's field as it leaves, without waiting for that field to take it.
fn sent_as_attack(timed: TimedEvent) -> TimedEvent {
    let Event::Sent { to, arrival } = timed.event else { return timed };
    TimedEvent { seat: to, event: Event::Attacked { by: arrival.from, rows: arrival.rows }, ..timed }
}
