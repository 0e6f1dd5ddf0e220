//! A game's state, and the two ways to change it: passing time, and applying an entry.

use std::sync::Arc;

use super::log::LateEntry;
use super::versus::OnlineRound;
use super::{
    Change, Entry, Event, Micros, Moment, News, Player, Referee, Round, RoundCall, Seat, Setup, TimedEvent, Well,
};

/// When the first piece of an online seat is due, until it has taken a round.
const NEVER: Micros = Micros(Micros::LONGEST_GAME.0 * 2);

/// It holds no events: each call that can cause some adds them to the caller's list. So a snapshot stays small.
#[derive(Clone)]
pub struct Game {
    setup: Arc<Setup>,
    now: Micros,
    /// When this round's first piece appears.
    round_starts_at: Micros,
    /// One for each seat.
    players: Vec<Player>,
    /// Only a match has one.
    referee: Option<Referee>,
    /// Online, one for each seat, which is None until it has taken a round. Otherwise it is empty.
    online: Vec<Option<OnlineRound>>,
}

impl Game {
    /// The game at the start of its countdown, or with its first piece dealt if it has none.
    pub fn new(setup: Setup, events: &mut Vec<TimedEvent>) -> Self {
        let starts_at = if setup.is_online { NEVER } else { Micros::ZERO };
        let mut game = Self {
            now: -setup.countdown,
            round_starts_at: Micros::ZERO,
            players: Seat::all(setup.seats.len()).map(|seat| Player::new(&setup, seat, 0, starts_at)).collect(),
            online: vec![None; if setup.is_online { setup.seats.len() } else { 0 }],
            referee: setup.kind.objective().rounds_to_win().map(|rounds| Referee::new(&setup, rounds)),
            setup: Arc::new(setup),
        };
        game.advance_to(game.now, events);
        game
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The log's time, which runs on after the game's own clock has stopped.
    pub fn now(&self) -> Micros {
        self.now
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.players.len())
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.0]
    }

    pub fn well(&self, seat: Seat) -> &Well {
        self.player(seat).well()
    }

    pub fn referee(&self) -> Option<&Referee> {
        self.referee.as_ref()
    }

    pub fn round(&self) -> u32 {
        self.referee.as_ref().map_or(0, Referee::round)
    }

    pub fn round_starts_at(&self) -> Micros {
        self.round_starts_at
    }

    /// True from a round's verdict until the next countdown, and after a match's last verdict.
    pub fn is_between_rounds(&self) -> bool {
        self.referee.as_ref().is_some_and(|referee| referee.verdict().is_some())
    }

    /// A match ends by its referee's verdict, and any other game when its last seat does.
    pub fn ended_at(&self) -> Option<Micros> {
        if let Some(referee) = &self.referee {
            return referee.match_ended_at();
        }
        let mut latest = None;
        for player in &self.players {
            latest = latest.max(Some(player.well().ended_at()?));
        }
        latest
    }

    pub fn is_over(&self) -> bool {
        self.ended_at().is_some()
    }

    /// Time since the first piece appeared; it stops when the game ends.
    pub fn clock(&self) -> Micros {
        self.ended_at().unwrap_or(self.now)
    }

    /// 3, 2 or 1 during a countdown.
    pub fn countdown_digit(&self) -> Option<i64> {
        let wait = self.round_starts_at - self.now;
        (wait > Micros::ZERO).then(|| (wait.0 * 3 - 1) / self.setup.countdown.0 + 1)
    }

    /// When something next happens without a key being touched. It is always later than now.
    pub fn deadline(&self) -> Option<Micros> {
        let Some(referee) = &self.referee else { return self.players_deadline() };
        if self.is_between_rounds() {
            referee.next_round_at()
        } else if referee.owes_ruling(&self.players) {
            // Just after the instant, when every seat has done all that it does in it.
            Some(self.now + Micros(1))
        } else {
            self.players_deadline()
        }
    }

    fn players_deadline(&self) -> Option<Micros> {
        self.players.iter().filter_map(Player::deadline).min()
    }

    /// Does everything that is due up to and including `time`. How time is sliced never changes the result.
    pub fn advance_to(&mut self, time: Micros, events: &mut Vec<TimedEvent>) {
        while let Some(due) = self.deadline().filter(|&due| due <= time) {
            let last_instant = self.now;
            self.now = due;
            if self.is_between_rounds() {
                self.start_next_round();
            } else if let Some(referee) = &mut self.referee {
                referee.rule(last_instant, &mut self.players, events);
                self.report_verdict(events);
            }
            if !self.is_between_rounds() {
                self.step_players(events);
            }
        }
        self.now = self.now.max(time);
    }

    fn report_verdict(&self, events: &mut Vec<TimedEvent>) {
        if let Some(verdict) = self.referee.as_ref().and_then(Referee::verdict) {
            let score = |player: &Player| player.well().stats().score.try_into().unwrap_or(u32::MAX);
            let scores = std::array::from_fn(|seat| self.players.get(seat).map_or(0, score));
            let round =
                Round { winner: verdict.winner, started_at: self.round_starts_at, ended_at: verdict.at, scores };
            events.push(TimedEvent { at: verdict.at, seat: Seat::FIRST, event: Event::RoundEnded(round) });
        }
    }

    fn step_players(&mut self, events: &mut Vec<TimedEvent>) {
        let is_alone = self.players.len() == 1;
        for (seat, player) in self.seats().zip(&mut self.players) {
            // A lone player's deadline is the game's, and is not worked out twice.
            if is_alone || player.deadline() == Some(self.now) {
                let moment = &mut Moment::new(self.now, seat, events);
                player.step(moment);
                if let Some(Some(online)) = self.online.get_mut(seat.0) {
                    online.after_action(player.well_mut(), moment);
                }
            }
        }
    }

    /// A seat that has forfeited keeps its last field.
    fn start_next_round(&mut self) {
        let seats = self.seats();
        let Some(referee) = &mut self.referee else { return };
        referee.start_next_round();
        self.round_starts_at = self.now + self.setup.countdown;
        for seat in seats.filter(|&seat| referee.is_standing(seat)) {
            let mut next = Player::new(&self.setup, seat, referee.round(), self.round_starts_at);
            next.carry_over_from(&self.players[seat.0]);
            self.players[seat.0] = next;
        }
    }

    /// Advances to the entry's time, then applies it. An entry from before now changes nothing.
    pub fn apply(&mut self, entry: &Entry, events: &mut Vec<TimedEvent>) -> Result<(), LateEntry> {
        if entry.at < self.now {
            return Err(LateEntry { at: entry.at, now: self.now });
        }
        self.advance_to(entry.at, events);
        self.apply_now(entry.seat, &entry.change, events);
        Ok(())
    }

    /// A change that the game does not allow is ignored, and so is one for a seat that it lacks.
    pub fn apply_now(&mut self, seat: Seat, change: &Change, events: &mut Vec<TimedEvent>) {
        let is_over = self.is_over();
        let is_frozen = self.is_between_rounds();
        let Some(player) = self.players.get_mut(seat.0) else { return };
        let moment = &mut Moment::new(self.now, seat, events);
        match *change {
            Change::Press(key) if !self.setup.has_key(key) => {}
            Change::Press(key) if is_frozen => player.note_press(key, moment.now),
            Change::Press(key) => player.press(key, moment),
            Change::Release(key) if is_frozen => player.note_release(key),
            Change::Release(key) => player.release(key, moment),
            Change::Edit(ref edit) if self.setup.mode().permissions().edit => player.edit(edit, moment),
            Change::Handling(ref handling) => player.change_handling(**handling, moment.now),
            Change::Forfeit if !is_over => self.forfeit(seat, events),
            Change::News(ref news) if self.setup.is_online && !is_over => self.take_news(seat, news, events),
            Change::Edit(_) | Change::Forfeit | Change::News(_) | Change::Mark => {}
        }
        if let Some(Some(online)) = self.online.get_mut(seat.0) {
            online.after_action(self.players[seat.0].well_mut(), &mut Moment::new(self.now, seat, events));
        }
    }

    fn forfeit(&mut self, seat: Seat, events: &mut Vec<TimedEvent>) {
        self.players[seat.0].forfeit(&mut Moment::new(self.now, seat, events));
        let Some(referee) = &mut self.referee else { return };
        let before = referee.verdict();
        referee.note_forfeit(seat, self.now);
        if referee.verdict() != before {
            self.report_verdict(events);
        }
    }
}

/// Online.
impl Game {
    fn take_news(&mut self, seat: Seat, news: &News, events: &mut Vec<TimedEvent>) {
        if let News::Round(call) = news {
            return self.take_round(seat, call, events);
        }
        let player = &mut self.players[seat.0];
        let Some(online) = &mut self.online[seat.0] else { return };
        if player.well().ending().is_some() {
            return;
        }
        let moment = &mut Moment::new(self.now, seat, events);
        match news {
            News::Arrive(arrival) => online.take_attack(arrival, player.well_mut(), moment),
            News::Gone { seat, score } => online.note_gone(*seat, *score),
            News::Cut => player.forfeit(moment),
            News::Round(_) => {}
        }
    }

    /// A seat that hears of the round late has less of the countdown.
    fn take_round(&mut self, seat: Seat, call: &RoundCall, events: &mut Vec<TimedEvent>) {
        let Some(referee) = &mut self.referee else { return };
        let is_called = referee.answer_call(seat, call);
        if !is_called {
            return;
        }
        self.round_starts_at = call.at.min(self.now) + self.setup.countdown;
        self.players[seat.0] = Player::new(&self.setup, seat, call.round, self.round_starts_at.max(self.now));
        self.online[seat.0] = Some(OnlineRound::new(&self.setup, seat, call));
        self.advance_to(self.now, events);
    }

    /// Copies a seat from another game. This is for a game that is only drawn and never advanced, in which fields that
    /// are played apart are shown together.
    pub fn show_field_of(&mut self, seat: Seat, source: &Self) {
        self.players[seat.0].clone_from(source.player(seat));
    }

    /// Moves the time on without playing anything, in a game that is only drawn.
    pub fn show_time(&mut self, time: Micros) {
        self.now = self.now.max(time);
    }
}
