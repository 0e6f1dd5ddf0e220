//! The brief effects that are running, on a clock of their own. They never delay input.
//!
//! `field_effects.rs`, `border.rs`, `outer_effects.rs` and `callout.rs` draw them.

use crate::game::{Clear, Event, Game, Lock, Micros, Piece, RowSet, Seat, Spin, TimedEvent};
use crate::ui::viewport::DOT;

const FRAME: Micros = Micros::from_ms(16);

// How long each effect lasts.
const TRAIL: Micros = Micros::from_ms(130);
const LEVEL_UP: Micros = Micros::from_ms(520);
const ENDING: Micros = Micros::from_ms(440);
const CONFETTI: Micros = Micros::from_ms(1100);
const CALLOUT: Micros = Micros::from_ms(1800);
/// As long as an attack usually takes to be ready.
const FLIGHT: Micros = Micros::from_ms(334);
const HIT: Micros = Micros::from_ms(1300);

/// A feat of this power is celebrated outside the field too.
const GREAT_POWER: i32 = 4;
const MOST_POWER: i32 = 12;
/// The rows that the wave at a game's end climbs.
const WAVE_ROWS: i32 = 24;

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

    /// From 0 to [`MOST_POWER`]. Every effect grows with it.
    pub fn power(self) -> i32 {
        let Clear { spin, combo, back_to_back, perfect, .. } = self.clear;
        let lines = self.clear.size() as i32 * if spin == Spin::Full { 2 } else { 1 };
        (lines + i32::from(combo / 2) + i32::from(back_to_back) + 8 * i32::from(perfect)).min(MOST_POWER)
    }

    pub fn is_great(self) -> bool {
        self.power() >= GREAT_POWER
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
pub(super) struct Attack {
    pub from: Seat,
    pub rows: u32,
}

/// What is announced beside the field.
#[derive(Clone, Copy)]
pub(super) struct Callout {
    pub clear: Option<Clear>,
    pub has_levelled_up: bool,
}

/// An attack that was just sent or suffered, to which a portrait reacts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hit {
    Dealt,
    Taken,
}

#[derive(Clone, Default)]
struct SeatEffects {
    trail: Option<Started<Trail>>,
    feat: Option<Started<Feat>>,
    /// Holds the power of what is celebrated.
    confetti: Option<Started<i32>>,
    level_up: Option<Started<()>>,
    callout: Option<Started<Callout>>,
    attacks: Vec<Started<Attack>>,
    hit: Option<Started<Hit>>,
    attacker: Option<Started<Seat>>,
    /// Holds the game's time of the ending.
    ending: Option<Started<Micros>>,
}

impl SeatEffects {
    fn start_feat(&mut self, feat: Feat, at: Micros) {
        self.feat = Some(Started { what: feat, at });
        if !feat.rows.is_empty() && !feat.is_delayed {
            self.trail = None;
        }
        if feat.is_great() {
            self.confetti = Some(Started { what: feat.power(), at });
        }
        if feat.is_worth_naming() {
            self.callout = Some(Started { what: Callout { clear: Some(feat.clear), has_levelled_up: false }, at });
        }
    }

    /// The callout goes on naming the clear that raised the level.
    fn start_level_up(&mut self, at: Micros) {
        let clear = self.callout.filter(|callout| at - callout.at < LEVEL_UP).and_then(|callout| callout.what.clear);
        self.callout = Some(Started { what: Callout { clear, has_levelled_up: true }, at });
        self.level_up = Some(Started { what: (), at });
    }
}

pub struct Effects {
    now: Micros,
    /// The moment that is shown. It moves a frame at a time, so that a key between two frames redraws only its piece.
    shown_at: Micros,
    /// One for each seat.
    seats: Vec<SeatEffects>,
}

impl Effects {
    /// Starts with no effects, except the wave of a seat that has only just ended.
    pub fn new(game: &Game) -> Self {
        let seats = game.seats().map(|_| SeatEffects::default()).collect();
        let mut effects = Self { now: Micros::ZERO, shown_at: Micros::ZERO, seats };
        effects.observe(game, &[]);
        effects
    }

    pub fn advance(&mut self, elapsed: Micros) {
        self.now += elapsed;
        if !(self.shown_at..self.shown_at + FRAME).contains(&self.now) {
            self.shown_at = self.now;
        }
    }

    /// Starts the effects of these events. Each is taken to be as old as the game says.
    pub(super) fn observe(&mut self, game: &Game, events: &[TimedEvent]) {
        for timed in events {
            self.start_for(timed, game);
        }
        // Read from the game, since an edit or a new round takes an ending back without an event.
        for seat in game.seats().take(self.seats.len()) {
            let ended_at = game.well(seat).ended_at();
            if self.seats[seat.0].ending.map(|ending| ending.what) != ended_at {
                self.seats[seat.0].ending = ended_at.map(|time| Started { what: time, at: self.own_time(time, game) });
            }
        }
    }

    /// A moment of the game, on the effects' clock.
    fn own_time(&self, time: Micros, game: &Game) -> Micros {
        self.now - (game.now() - time)
    }

    fn start_for(&mut self, timed: &TimedEvent, game: &Game) {
        let at = self.own_time(timed.at, game);
        let seat = &mut self.seats[timed.seat.0];
        match timed.event {
            // It starts now, however old the event is, so that its first frame is always seen.
            Event::HardDropped { landed, rows } => {
                seat.trail = Some(Started { what: Trail { landed, rows }, at: self.now })
            }
            Event::Locked(lock) => {
                if let Some(feat) = Feat::of(&lock, timed.seat, game) {
                    seat.start_feat(feat, at);
                }
            }
            Event::LevelledUp => seat.start_level_up(at),
            Event::Attacked { by, rows } => {
                seat.attacks.retain(|attack| at - attack.at < FLIGHT);
                seat.attacks.push(Started { what: Attack { from: by, rows }, at });
                seat.attacker = Some(Started { what: by, at });
                self.seats[by.0].hit = Some(Started { what: Hit::Dealt, at });
            }
            Event::GarbageRose => seat.hit = Some(Started { what: Hit::Taken, at }),
            Event::Ended(ending) if ending.is_finish() => seat.confetti = Some(Started { what: MOST_POWER, at }),
            Event::RoundEnded(round) => {
                if let Some(winner) = round.winner {
                    self.seats[winner.0].confetti = Some(Started { what: MOST_POWER, at });
                }
            }
            event if event.is_jump() => *seat = SeatEffects::default(),
            _ => {}
        }
    }

    /// None while nothing moves.
    pub fn time_to_next_frame(&self) -> Option<Micros> {
        let is_moving = |seat: Seat| {
            self.trail(seat).is_some()
                || self.feat(seat).is_some()
                || self.confetti(seat).is_some()
                || self.level_up_progress(seat).is_some()
                || self.attacks(seat).next().is_some()
                || self.ending_wave_row(seat).is_some()
        };
        Seat::all(self.seats.len()).any(is_moving).then_some(self.shown_at + FRAME - self.now)
    }

    fn running<T>(&self, effect: Option<Started<T>>, length: Micros) -> Option<Running<T>> {
        let Started { what, at } = effect?;
        if !(at..at + length).contains(&self.now) {
            return None;
        }
        let elapsed = (self.shown_at - at).max(Micros::ZERO);
        Some(Running { what, progress: (elapsed.0 * 256 / length.0) as i32 })
    }

    pub(super) fn trail(&self, seat: Seat) -> Option<Running<Trail>> {
        self.running(self.seats[seat.0].trail, TRAIL)
    }

    pub(super) fn feat(&self, seat: Seat) -> Option<Running<Feat>> {
        let feat = self.seats[seat.0].feat;
        self.running(feat, feat?.what.length())
    }

    /// `what` is the power of what is celebrated.
    pub(super) fn confetti(&self, seat: Seat) -> Option<Running<i32>> {
        self.running(self.seats[seat.0].confetti, CONFETTI)
    }

    pub(super) fn level_up_progress(&self, seat: Seat) -> Option<i32> {
        self.running(self.seats[seat.0].level_up, LEVEL_UP).map(|running| running.progress)
    }

    /// The attacks that are flying to this seat.
    pub(super) fn attacks(&self, seat: Seat) -> impl Iterator<Item = Running<Attack>> {
        self.seats[seat.0].attacks.iter().filter_map(|&attack| self.running(Some(attack), FLIGHT))
    }

    /// The row that the wave which ends a game has climbed to.
    pub(super) fn ending_wave_row(&self, seat: Seat) -> Option<i32> {
        self.running(self.seats[seat.0].ending, ENDING).map(|ending| ending.progress * WAVE_ROWS / 256)
    }

    pub(super) fn callout(&self, seat: Seat) -> Option<Callout> {
        self.running(self.seats[seat.0].callout, CALLOUT).map(|running| running.what)
    }

    pub(super) fn attacker(&self, seat: Seat) -> Option<Seat> {
        self.running(self.seats[seat.0].attacker, CALLOUT).map(|running| running.what)
    }

    pub(super) fn hit(&self, seat: Seat) -> Option<Hit> {
        self.running(self.seats[seat.0].hit, HIT).map(|running| running.what)
    }

    /// How far the field has given way under a drop or a great clear, in layout units. It sinks and comes back in one
    /// step each, since all of it is drawn again when it moves.
    pub(super) fn sag(&self, seat: Seat) -> i32 {
        let by_drop = if self.trail(seat).is_some_and(|trail| trail.progress < 128) { DOT } else { 0 };
        let by_feat = match self.feat(seat) {
            Some(feat) if feat.progress < 56 => (feat.what.power() / 3 + 1).min(3) * DOT,
            _ => 0,
        };
        by_drop.max(by_feat)
    }
}
