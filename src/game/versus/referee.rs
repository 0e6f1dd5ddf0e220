//! The referee of a match: passes attacks on, judges rounds and says when the next one starts.
//!
//! Online it only judges, once every field has ended. Attacks and rounds come as entries there.

use super::RoundCall;
use crate::game::{Ending, Event, Micros, Player, Seat, Setup, TimedEvent};

/// How long a round's end stays on the screen.
const BREAK: Micros = Micros::from_ms(2000);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// None is a draw.
    pub winner: Option<Seat>,
    pub at: Micros,
    ends_match: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// Online: in the round, but yet to take its field.
    Called,
    InRound,
    OutOfRound,
    OutOfMatch,
}

#[derive(Clone)]
struct Contestant {
    standing: Standing,
    wins: u32,
    /// Its next attack goes to the first standing opponent after this seat.
    last_target: Seat,
}

#[derive(Clone)]
pub struct Referee {
    rounds_to_win: u32,
    /// Whether the highest score wins a round, instead of the last one standing.
    is_score_race: bool,
    is_online: bool,
    round: u32,
    /// One for each seat.
    contestants: Vec<Contestant>,
    verdict: Option<Verdict>,
}

impl Referee {
    pub(in crate::game) fn new(setup: &Setup, rounds_to_win: u32) -> Self {
        let is_online = setup.is_online;
        let is_score_race = setup.kind.is_score_race();
        // Online a seat joins the match with its first round.
        let standing = if is_online { Standing::OutOfMatch } else { Standing::InRound };
        let contestant = |seat: Seat| Contestant { standing, wins: 0, last_target: seat };
        let contestants = Seat::all(setup.seats.len()).map(contestant).collect();
        Self { rounds_to_win, is_score_race, is_online, round: 0, contestants, verdict: None }
    }

    /// Counted from 0.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The rounds that each seat has won.
    pub fn wins(&self) -> Vec<u32> {
        self.contestants.iter().map(|contestant| contestant.wins).collect()
    }

    /// Set from the end of a round until the next one's countdown.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Whether the seat is still in this round.
    pub fn is_standing(&self, seat: Seat) -> bool {
        self.contestants[seat.0].standing == Standing::InRound
    }

    pub(in crate::game) fn match_ended_at(&self) -> Option<Micros> {
        self.verdict.filter(|verdict| verdict.ends_match).map(|verdict| verdict.at)
    }

    pub(in crate::game) fn next_round_at(&self) -> Option<Micros> {
        self.verdict.filter(|verdict| !verdict.ends_match && !self.is_online).map(|verdict| verdict.at + BREAK)
    }

    /// Whether an attack, a top-out or a winning score has yet to be ruled on.
    pub(in crate::game) fn owes_ruling(&self, players: &[Player]) -> bool {
        if self.is_online {
            return self.has_every_field_ended(players);
        }
        let has_attack_or_top_out = self.seats().zip(players).any(|(seat, player)| {
            let well = player.well();
            well.has_outgoing() || (well.ending().is_some() && self.is_standing(seat))
        });
        has_attack_or_top_out || (self.is_score_race && self.winners(players).is_some())
    }

    /// None while the round is open, and several or none after a draw. A race for score is open until nobody who is
    /// still playing could be overtaken or could overtake.
    fn winners(&self, players: &[Player]) -> Option<Vec<Seat>> {
        let standing = self.standing_seats();
        if standing.len() > 1 {
            return None;
        }
        if !self.is_score_race {
            return Some(standing);
        }
        let leaders = leaders(self.seats_in_match(), |seat| players[seat.0].well().stats().score);
        (standing.is_empty() || standing == leaders).then_some(leaders)
    }

    /// Rules on all that the seats did in the instant `at`. Attacks go first, so those of one instant cross.
    pub(in crate::game) fn rule(&mut self, at: Micros, players: &mut [Player], events: &mut Vec<TimedEvent>) {
        if !self.owes_ruling(players) {
            return;
        }
        if self.is_online {
            return self.give_verdict(self.online_winner(players), at);
        }
        for seat in self.seats() {
            self.pass_attack(seat, at, players, events);
        }
        for (contestant, player) in self.contestants.iter_mut().zip(&*players) {
            if contestant.standing == Standing::InRound {
                contestant.standing = match player.well().ending() {
                    Some(Ending::Forfeit) => Standing::OutOfMatch,
                    Some(_) => Standing::OutOfRound,
                    None => Standing::InRound,
                };
            }
        }
        match self.winners(players).as_deref() {
            Some(&[winner]) => self.give_verdict(Some(winner), at),
            Some(_) => self.give_verdict(None, at),
            None => {}
        }
    }

    /// A seat aims at each of its standing opponents in turn.
    fn pass_attack(&mut self, from: Seat, at: Micros, players: &mut [Player], events: &mut Vec<TimedEvent>) {
        let volley = players[from.0].well_mut().take_outgoing();
        let rows = volley.iter().sum();
        if rows == 0 {
            return;
        }
        let count = self.contestants.len();
        let last_target = self.contestants[from.0].last_target;
        let mut in_turn = (1..=count).map(|step| Seat((last_target.0 + step) % count));
        if let Some(target) = in_turn.find(|&seat| seat != from && self.is_standing(seat)) {
            self.contestants[from.0].last_target = target;
            let well = players[target.0].well_mut();
            well.receive(volley, at + well.travel_time());
            events.push(TimedEvent { at, seat: target, event: Event::Attacked { by: from, rows } });
        }
    }

    /// A seat that is playing loses by its field's ending, at the next ruling. This is for one that is not,
    /// and for any seat online, where a round is judged only when all its fields have ended.
    pub(in crate::game) fn note_forfeit(&mut self, seat: Seat, at: Micros) {
        let is_playing = self.verdict.is_none() && self.is_standing(seat);
        if is_playing && !self.is_online {
            return;
        }
        self.contestants[seat.0].standing = Standing::OutOfMatch;
        if self.is_online && self.verdict.is_none() {
            return;
        }
        if let [last] = self.seats_in_match()[..] {
            self.give_verdict(Some(last), at);
        }
    }

    fn give_verdict(&mut self, winner: Option<Seat>, at: Micros) {
        if let Some(seat) = winner {
            self.contestants[seat.0].wins += 1;
        }
        let has_champion = self.contestants.iter().any(|contestant| contestant.wins == self.rounds_to_win);
        let ends_match = has_champion || self.seats_in_match().len() <= 1;
        self.verdict = Some(Verdict { winner, at, ends_match });
    }

    pub(in crate::game) fn start_next_round(&mut self) {
        self.round += 1;
        self.verdict = None;
        for seat in self.seats_in_match() {
            let contestant = &mut self.contestants[seat.0];
            contestant.standing = Standing::InRound;
            contestant.last_target = seat;
        }
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.contestants.len())
    }

    fn standing_seats(&self) -> Vec<Seat> {
        self.seats().filter(|&seat| self.is_standing(seat)).collect()
    }

    fn seats_in_match(&self) -> Vec<Seat> {
        self.seats().filter(|seat| self.contestants[seat.0].standing != Standing::OutOfMatch).collect()
    }
}

/// Online.
impl Referee {
    /// A call opens a round only once the last has been judged. Says whether the seat may take its field.
    pub(in crate::game) fn answer_call(&mut self, seat: Seat, call: &RoundCall) -> bool {
        let is_first = self.seats_in_match().is_empty();
        if is_first || self.verdict.is_some() {
            self.round = call.round;
            self.verdict = None;
            for (each, contestant) in self.seats().zip(&mut self.contestants) {
                if call.seats.contains(each) {
                    contestant.standing = Standing::Called;
                } else if contestant.standing == Standing::InRound {
                    contestant.standing = Standing::OutOfRound;
                }
            }
        }
        let standing = &mut self.contestants[seat.0].standing;
        let is_called = *standing == Standing::Called && call.round == self.round;
        if is_called {
            *standing = Standing::InRound;
        }
        is_called
    }

    fn has_every_field_ended(&self, players: &[Player]) -> bool {
        let is_busy = |(contestant, player): (&Contestant, &Player)| match contestant.standing {
            Standing::Called => true,
            Standing::InRound => player.well().ending().is_none(),
            Standing::OutOfRound | Standing::OutOfMatch => false,
        };
        let has_begun = players.iter().any(|player| player.well().ending().is_some());
        has_begun && !self.contestants.iter().zip(players).any(is_busy)
    }

    /// The field that ended last in the log's time, or that scored most. None is a draw.
    fn online_winner(&self, players: &[Player]) -> Option<Seat> {
        if let [last] = self.seats_in_match()[..] {
            return Some(last);
        }
        let merit = |seat: Seat| {
            let well = players[seat.0].well();
            if self.is_score_race {
                (well.ending() != Some(Ending::Forfeit)).then_some(well.stats().score as i64)
            } else {
                well.ended_at().map(|at| at.0)
            }
        };
        if let [winner] = leaders(self.standing_seats(), merit)[..] { Some(winner) } else { None }
    }
}

/// The seats that share the highest merit.
fn leaders<T: Ord>(mut seats: Vec<Seat>, merit: impl Fn(Seat) -> T) -> Vec<Seat> {
    let best = seats.iter().map(|&seat| merit(seat)).max();
    seats.retain(|&seat| Some(merit(seat)) == best);
    seats
}
