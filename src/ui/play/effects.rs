//! The brief effects that are running, on a clock of their own. They never delay input.
//!
//! `field_effects.rs`, `border.rs`, `flights.rs` and `callout.rs` draw them.

use crate::game::{Clear, Event, Game, Lock, Micros, Piece, RowSet, Seat, Spin, TimedEvent};

const FRAME: Micros = Micros::from_ms(16);
const TRAIL: Micros = Micros::from_ms(130);
const LEVEL_UP: Micros = Micros::from_ms(520);
const ENDING: Micros = Micros::from_ms(440);
const CONFETTI: Micros = Micros::from_ms(1100);
const CALLOUT: Micros = Micros::from_ms(1800);
/// As long as an attack usually takes to be ready.
const FLIGHT: Micros = Micros::from_ms(334);
const MOOD: Micros = Micros::from_ms(1300);
/// A feat of this power is celebrated outside the field too.
const GREAT: i32 = 4;

/// Something that is shown from a moment of the effects' clock on.
#[derive(Clone, Copy)]
struct Started<T> {
    what: T,
    at: Micros,
}

/// An effect that is running.
#[derive(Clone, Copy)]
pub(super) struct Running<T> {
    pub what: T,
    /// From 0 to 255.
    pub progress: i32,
}

/// The streak above a piece that was hard-dropped.
#[derive(Clone, Copy)]
pub(super) struct Trail {
    pub landed: Piece,
    pub rows: i8,
}

/// A lock that cleared rows, or was a spin.
#[derive(Clone, Copy)]
pub(super) struct Feat {
    pub piece: Piece,
    pub rows: RowSet,
    /// Without the bonuses that the rule set does not name.
    pub clear: Clear,
    /// Whether the rules leave the rows on the field for a moment.
    pub is_delayed: bool,
}

impl Feat {
    fn of(lock: &Lock, seat: Seat, game: &Game) -> Option<Self> {
        let Clear { lines, spin, perfect, .. } = lock.clear;
        let names_bonuses = game.setup().rules().scoring.names_bonuses();
        let clear = if names_bonuses { lock.clear } else { Clear { lines, spin, perfect, ..Clear::default() } };
        let is_delayed = game.player(seat).clear_delay().is_some();
        (lines > 0 || spin != Spin::None).then_some(Self { piece: lock.piece, rows: lock.rows, clear, is_delayed })
    }

    /// From 0 to 12. Every effect grows with it.
    pub fn power(self) -> i32 {
        let Clear { spin, combo, back_to_back, perfect, .. } = self.clear;
        let lines = self.clear.size() as i32 * if spin == Spin::Full { 2 } else { 1 };
        (lines + i32::from(combo / 2) + i32::from(back_to_back) + 8 * i32::from(perfect)).min(12)
    }

    fn length(self) -> Micros {
        Micros::from_ms(if self.clear.perfect { 1100 } else { 260 + 30 * i64::from(self.power()) })
    }

    fn is_worth_naming(self) -> bool {
        let Clear { lines, spin, combo, perfect, .. } = self.clear;
        lines >= 2 || spin != Spin::None || combo > 0 || perfect
    }
}

/// An attack on its way to a seat's meter.
#[derive(Clone, Copy)]
pub(super) struct Shot {
    pub from: Seat,
    pub rows: u32,
}

/// What is announced beside the field.
#[derive(Clone, Copy)]
pub(super) struct Callout {
    pub clear: Option<Clear>,
    pub has_levelled_up: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blow {
    Dealt,
    Taken,
}

#[derive(Clone, Default)]
struct SeatEffects {
    trail: Option<Started<Trail>>,
    feat: Option<Started<Feat>>,
    /// With the feat's power.
    confetti: Option<Started<i32>>,
    level_up: Option<Started<()>>,
    callout: Option<Started<Callout>>,
    shots: Vec<Started<Shot>>,
    blow: Option<Started<Blow>>,
    attacker: Option<Started<Seat>>,
    /// With the game's time of it.
    ending: Option<Started<Micros>>,
}

impl SeatEffects {
    fn start_feat(&mut self, feat: Feat, at: Micros) {
        self.feat = Some(Started { what: feat, at });
        if !feat.rows.is_empty() && !feat.is_delayed {
            self.trail = None;
        }
        if feat.power() >= GREAT {
            self.confetti = Some(Started { what: feat.power(), at });
        }
        if feat.is_worth_naming() {
            self.callout = Some(Started { what: Callout { clear: Some(feat.clear), has_levelled_up: false }, at });
        }
    }

    /// The clear that has brought it about keeps its name.
    fn start_level_up(&mut self, at: Micros) {
        let clear = self.callout.filter(|callout| at - callout.at < LEVEL_UP).and_then(|callout| callout.what.clear);
        self.callout = Some(Started { what: Callout { clear, has_levelled_up: true }, at });
        self.level_up = Some(Started { what: (), at });
    }
}

pub struct Effects {
    now: Micros,
    /// One for each seat.
    seats: Vec<SeatEffects>,
}

impl Effects {
    /// None are running, but for the ending of a seat that has only just ended.
    pub fn new(game: &Game) -> Self {
        let mut effects = Self { now: Micros::ZERO, seats: game.seats().map(|_| SeatEffects::default()).collect() };
        effects.observe(game, &[]);
        effects
    }

    pub fn advance(&mut self, elapsed: Micros) {
        self.now += elapsed;
    }

    /// Starts the effects of these events. Each is taken to be as old as the game says.
    pub(super) fn observe(&mut self, game: &Game, events: &[TimedEvent]) {
        let now = self.now;
        let on_own_clock = |time: Micros| now - (game.now() - time);
        for timed in events {
            let (seat, at) = (&mut self.seats[timed.seat.0], on_own_clock(timed.at));
            match timed.event {
                // It starts now, however old the event is, so that its first frame is always seen.
                Event::HardDropped { landed, rows } => {
                    seat.trail = Some(Started { what: Trail { landed, rows }, at: now })
                }
                Event::Locked(lock) => {
                    if let Some(feat) = Feat::of(&lock, timed.seat, game) {
                        seat.start_feat(feat, at);
                    }
                }
                Event::LevelledUp => seat.start_level_up(at),
                Event::Attacked { by, rows } => {
                    seat.shots.retain(|shot| at - shot.at < FLIGHT);
                    seat.shots.push(Started { what: Shot { from: by, rows }, at });
                    seat.attacker = Some(Started { what: by, at });
                    self.seats[by.0].blow = Some(Started { what: Blow::Dealt, at });
                }
                Event::GarbageRose => seat.blow = Some(Started { what: Blow::Taken, at }),
                Event::Ended(ending) if ending.is_finish() => seat.confetti = Some(Started { what: 12, at }),
                Event::RoundEnded(round) => {
                    if let Some(winner) = round.winner {
                        self.seats[winner.0].confetti = Some(Started { what: 12, at });
                    }
                }
                event if event.is_jump() => *seat = SeatEffects::default(),
                _ => {}
            }
        }
        // Read from the game, since an edit or a new round takes an ending back without an event.
        for (seat, effects) in game.seats().zip(&mut self.seats) {
            let ended_at = game.well(seat).ended_at();
            if effects.ending.map(|ending| ending.what) != ended_at {
                effects.ending = ended_at.map(|time| Started { what: time, at: on_own_clock(time) });
            }
        }
    }

    /// None while nothing moves.
    pub fn time_to_next_frame(&self) -> Option<Micros> {
        let is_moving = |seat: Seat| {
            self.trail(seat).is_some()
                || self.feat(seat).is_some()
                || self.confetti(seat).is_some()
                || self.level_up(seat).is_some()
                || self.shots(seat).next().is_some()
                || self.ending(seat).is_some()
        };
        Seat::all(self.seats.len()).any(is_moving).then_some(FRAME)
    }

    fn running<T>(&self, effect: Option<Started<T>>, length: Micros) -> Option<Running<T>> {
        let Started { what, at } = effect?;
        let elapsed = self.now - at;
        (Micros::ZERO..length)
            .contains(&elapsed)
            .then(|| Running { what, progress: (elapsed.0 * 256 / length.0) as i32 })
    }

    pub(super) fn trail(&self, seat: Seat) -> Option<Running<Trail>> {
        self.running(self.seats[seat.0].trail, TRAIL)
    }

    pub(super) fn feat(&self, seat: Seat) -> Option<Running<Feat>> {
        let feat = self.seats[seat.0].feat;
        self.running(feat, feat?.what.length())
    }

    /// With the power of what is celebrated.
    pub(super) fn confetti(&self, seat: Seat) -> Option<Running<i32>> {
        self.running(self.seats[seat.0].confetti, CONFETTI)
    }

    /// Its progress.
    pub(super) fn level_up(&self, seat: Seat) -> Option<i32> {
        self.running(self.seats[seat.0].level_up, LEVEL_UP).map(|running| running.progress)
    }

    /// Those that are coming to this seat.
    pub(super) fn shots(&self, seat: Seat) -> impl Iterator<Item = Running<Shot>> {
        self.seats[seat.0].shots.iter().filter_map(|&shot| self.running(Some(shot), FLIGHT))
    }

    /// The row that the wave which ends a game has climbed to.
    pub(super) fn ending(&self, seat: Seat) -> Option<i32> {
        self.running(self.seats[seat.0].ending, ENDING).map(|ending| ending.progress * 24 / 256)
    }

    pub(super) fn callout(&self, seat: Seat) -> Option<Callout> {
        self.running(self.seats[seat.0].callout, CALLOUT).map(|running| running.what)
    }

    pub(super) fn attacker(&self, seat: Seat) -> Option<Seat> {
        self.running(self.seats[seat.0].attacker, CALLOUT).map(|running| running.what)
    }

    pub(super) fn blow(&self, seat: Seat) -> Option<Blow> {
        self.running(self.seats[seat.0].blow, MOOD).map(|running| running.what)
    }

    /// How far the field has given way under a drop or a great clear, in layout units. It sinks and comes back in one
    /// step each, since all of it is drawn again when it moves.
    pub(super) fn sag(&self, seat: Seat) -> i32 {
        let by_drop = self.trail(seat).filter(|trail| trail.progress < 128).map_or(0, |_| 2);
        let by_feat =
            self.feat(seat).filter(|feat| feat.progress < 56).map_or(0, |feat| (feat.what.power() / 3 + 1).min(3) * 2);
        by_drop.max(by_feat)
    }
}
