//! Turns what the engine reports into effects, sounds and rumbles.

use super::{Effects, is_stack_high, stat};
use crate::audio::{Cue, Sound};
use crate::game::rules::parts::Stack;
use crate::game::{Event, Game, Lock, Micros, Mode, Round, Seat, Spin, TimedEvent};

const TENTH: Micros = Micros::from_ms(100);
const SECOND: Micros = Micros::from_ms(1000);

/// What is to be heard and felt.
#[derive(Default)]
pub struct Reaction {
    pub sounds: Vec<Cue>,
    pub rumbles: Vec<(Seat, Rumble)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    /// The share of the motors' full strength.
    pub percent: u32,
    pub ms: u32,
}

pub struct Presenter {
    pub effects: Effects,
    /// How far the game had got when it was last presented.
    game_time: Micros,
    heard_seats: Vec<Seat>,
    was_in_danger: bool,
}

impl Presenter {
    /// Only the `heard_seats` make sounds.
    pub fn new(game: &Game, heard_seats: Vec<Seat>) -> Self {
        Self { effects: Effects::new(game), game_time: game.now(), heard_seats, was_in_danger: true }
    }

    /// The game has jumped, so what was running no longer belongs to it.
    pub fn reset(&mut self, game: &Game) {
        self.effects = Effects::new(game);
        self.game_time = game.now();
    }

    /// Takes in all that has happened since the last call. The effects' clock keeps pace with the game, so they stop
    /// in a pause and speed up with a replay.
    pub fn present(&mut self, game: &Game, events: &[TimedEvent]) -> Reaction {
        self.effects.advance(game.now() - self.game_time);
        self.game_time = game.now();
        self.effects.observe(game, events);
        let mut reaction = Reaction::default();
        let is_heard = |seat: Seat| self.heard_seats.contains(&seat);
        for timed in events {
            match timed.event {
                Event::Attacked { by, .. } if is_heard(by) => reaction.sounds.push(Cue::Effect(Sound::Attack)),
                Event::RoundEnded(Round { winner, .. }) if !self.heard_seats.is_empty() => {
                    let sound = if winner.is_some_and(is_heard) { Sound::RoundWon } else { Sound::RoundLost };
                    reaction.sounds.push(Cue::Effect(sound));
                }
                event if is_heard(timed.seat) => {
                    reaction.sounds.extend(sounds_of(&event, game));
                    if let Some(rumble) = rumble_of(&event, game) {
                        reaction.rumbles.push((timed.seat, rumble));
                    }
                }
                _ => {}
            }
        }
        let is_in_danger = self.heard_seats.iter().any(|&seat| is_stack_high(game.well(seat)));
        if is_in_danger && !self.was_in_danger && !game.is_over() {
            reaction.sounds.push(Cue::Effect(Sound::Danger));
        }
        self.was_in_danger = is_in_danger;
        reaction
    }

    /// When the picture next changes by itself, in the game's time.
    pub fn next_frame(&self, game: &Game) -> Option<Micros> {
        match self.effects.time_to_next_frame() {
            Some(wait) => Some(game.now() + wait),
            None if game.is_over() => None,
            None if self.changes_within_a_second(game) => Some(game.now().next_multiple(TENTH)),
            None => Some(game.now().next_multiple(SECOND)),
        }
    }

    /// Whether something on show follows the time more closely than a clock of whole seconds.
    fn changes_within_a_second(&self, game: &Game) -> bool {
        let well = game.well(Seat::FIRST);
        stat::shows_tenths(game)
            || game.countdown_digit().is_some()
            || self.effects.callout(Seat::FIRST).is_some()
            || well.incoming() > 0
            || well.rules().stack != Stack::Visible
    }
}

/// In Dig new rows rise after every clear, so they get no sound or rumble.
fn is_digging(game: &Game) -> bool {
    game.setup().mode() == Mode::Dig
}

fn sounds_of(event: &Event, game: &Game) -> Vec<Cue> {
    let is_match = game.setup().mode().is_match();
    let sound = match event {
        Event::Shifted => Sound::Shift,
        Event::Turned => Sound::Turn,
        Event::Held => Sound::Hold,
        Event::SoftDropped => Sound::SoftDrop,
        Event::HardDropped { .. } => Sound::HardDrop,
        Event::Locked(lock) => return sounds_of_lock(lock, game),
        Event::LevelledUp => Sound::Level,
        Event::Attacked { .. } => Sound::Incoming,
        Event::GarbageRose if !is_digging(game) => Sound::Garbage,
        Event::Undone | Event::EditUndone => Sound::Undo,
        Event::Redone | Event::EditRedone => Sound::Redo,
        Event::Ended(ending) if ending.is_finish() && !game.setup().is_online => Sound::Finish,
        Event::Ended(_) if !is_match => Sound::TopOut,
        Event::Sent { .. } | Event::GarbageRose | Event::Edited | Event::Ended(_) | Event::RoundEnded(_) => {
            return Vec::new();
        }
    };
    vec![Cue::Effect(sound)]
}

/// A clear sounds a step higher for each clear of its combo.
fn sounds_of_lock(lock: &Lock, game: &Game) -> Vec<Cue> {
    let clear = lock.clear;
    let names_bonuses = game.setup().rules().scoring.names_bonuses();
    let mut sounds = Vec::new();
    if clear.spin != Spin::None {
        sounds.push(Cue::Effect(Sound::Spin));
    }
    if clear.back_to_back && names_bonuses {
        sounds.push(Cue::Effect(Sound::BackToBack));
    }
    if clear.perfect {
        sounds.push(Cue::Effect(Sound::Perfect));
    }
    let main = [Sound::Lock, Sound::Clear1, Sound::Clear2, Sound::Clear3, Sound::Clear4][clear.size()];
    if clear.combo > 0 && names_bonuses {
        sounds.extend([Sound::Combo, main].map(|sound| Cue::RaisedEffect(sound, clear.combo)));
    } else {
        sounds.push(Cue::Effect(main));
    }
    sounds
}

fn rumble_of(event: &Event, game: &Game) -> Option<Rumble> {
    let (percent, ms) = match event {
        Event::HardDropped { .. } => (25, 40),
        Event::Locked(lock) if lock.clear.lines > 0 => {
            let size = lock.clear.size() as u32;
            (20 + 15 * size, 50 + 40 * size)
        }
        Event::GarbageRose if !is_digging(game) => (70, 160),
        Event::Ended(ending) if !ending.is_finish() => (100, 400),
        _ => return None,
    };
    Some(Rumble { percent, ms })
}
