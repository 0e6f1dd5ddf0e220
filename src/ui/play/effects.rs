//! The brief effects that are running, on a clock of their own. They never delay input. `field.rs` draws them.

use crate::game::{Clear, Event, Game, Lock, Micros, Piece, RowSet, Seat, Spin, TimedEvent};

const FRAME: Micros = Micros::from_ms(16);
const TRAIL: Micros = Micros::from_ms(130);
const BURST: Micros = Micros::from_ms(260);
const ENDING: Micros = Micros::from_ms(440);
const CLEAR_NAME: Micros = Micros::from_ms(1800);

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

#[derive(Clone, Copy, Default)]
struct SeatEffects {
    trail: Option<Started<Trail>>,
    burst: Option<Started<RowSet>>,
    named_clear: Option<Started<Clear>>,
    /// With the game's time of it.
    ending: Option<Started<Micros>>,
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
            let seat = &mut self.seats[timed.seat.0];
            match timed.event {
                // It starts now, however old the event is, so that its first frame is always seen.
                Event::HardDropped { landed, rows } => {
                    seat.trail = Some(Started { what: Trail { landed, rows }, at: now })
                }
                Event::Locked(lock) => {
                    let at = on_own_clock(timed.at);
                    // Rules that wait before a clear show it during that wait.
                    if lock.clear.lines > 0 && game.player(timed.seat).clear_delay().is_none() {
                        seat.burst = Some(Started { what: lock.rows, at });
                        seat.trail = None;
                    }
                    if let Some(clear) = clear_worth_naming(&lock, game) {
                        seat.named_clear = Some(Started { what: clear, at });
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
        let is_moving =
            |seat: Seat| self.trail(seat).is_some() || self.burst(seat).is_some() || self.ending(seat).is_some();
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

    /// The rows that were just cleared.
    pub(super) fn burst(&self, seat: Seat) -> Option<Running<RowSet>> {
        self.running(self.seats[seat.0].burst, BURST)
    }

    /// The row that the wave which ends a game has climbed to.
    pub(super) fn ending(&self, seat: Seat) -> Option<i32> {
        self.running(self.seats[seat.0].ending, ENDING).map(|ending| ending.progress * 24 / 256)
    }

    pub(super) fn named_clear(&self, seat: Seat) -> Option<Clear> {
        self.running(self.seats[seat.0].named_clear, CLEAR_NAME).map(|named| named.what)
    }
}

/// Without the bonuses that the rule set does not name.
fn clear_worth_naming(lock: &Lock, game: &Game) -> Option<Clear> {
    let Clear { lines, spin, .. } = lock.clear;
    let names_bonuses = game.setup().rules().scoring.names_bonuses();
    let clear = if names_bonuses { lock.clear } else { Clear { lines, spin, ..Clear::default() } };
    (lines >= 4 || spin != Spin::None || clear.combo > 0 || clear.perfect).then_some(clear)
}
