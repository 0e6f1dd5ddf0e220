//! Turns what the engine reports into effects and sounds.

use super::Effects;
use crate::audio::Sound;
use crate::game::{Event, Game, Lock, Micros, Seat, Spin, TimedEvent, Well};

/// The time beside the field shows tenths of a second.
const TIME_STEP: Micros = Micros::from_ms(100);

pub struct Presenter {
    pub effects: Effects,
    /// How far the game had got when it was last presented.
    game_time: Micros,
    heard_seats: Vec<Seat>,
}

impl Presenter {
    /// Only the `heard_seats` make sounds.
    pub fn new(game: &Game, heard_seats: Vec<Seat>) -> Self {
        Self { effects: Effects::new(game), game_time: game.now(), heard_seats }
    }

    /// The game has jumped, so what was running no longer belongs to it.
    pub fn reset(&mut self, game: &Game) {
        self.effects = Effects::new(game);
        self.game_time = game.now();
    }

    /// Takes in all that has happened since the last call, and returns the sounds to play. The effects' clock keeps
    /// pace with the game, so they stop in a pause and speed up with a replay.
    pub fn present(&mut self, game: &Game, events: &[TimedEvent]) -> Vec<Sound> {
        self.effects.advance(game.now() - self.game_time);
        self.game_time = game.now();
        self.effects.observe(game, events);
        let heard = events.iter().filter(|timed| self.heard_seats.contains(&timed.seat));
        heard.flat_map(|timed| sounds_of(&timed.event, game)).collect()
    }

    /// When the picture next changes by itself, in the game's time.
    pub fn next_frame(&self, game: &Game) -> Option<Micros> {
        match self.effects.time_to_next_frame() {
            Some(wait) => Some(game.now() + wait),
            None if game.is_over() => None,
            None => Some(game.now().next_multiple(TIME_STEP)),
        }
    }
}

/// Whether the stack is within five rows of the top, which colours the border and hurries the music.
pub fn is_stack_high(well: &Well) -> bool {
    well.board().height() + 5 > well.rules().field.rows
}

fn sounds_of(event: &Event, game: &Game) -> Vec<Sound> {
    let sound = match event {
        Event::Shifted => Sound::Shift,
        Event::Turned => Sound::Turn,
        Event::Held => Sound::Hold,
        Event::SoftDropped => Sound::SoftDrop,
        Event::HardDropped { .. } => Sound::HardDrop,
        Event::Locked(lock) => return sounds_of_lock(lock, game),
        Event::LevelledUp => Sound::Level,
        Event::GarbageRose if game.setup().mode().is_match() => Sound::Garbage,
        Event::Undone | Event::EditUndone => Sound::Undo,
        Event::Redone | Event::EditRedone => Sound::Redo,
        Event::Ended(ending) if ending.is_finish() => Sound::Finish,
        Event::Ended(_) => Sound::TopOut,
        Event::GarbageRose | Event::Edited => return Vec::new(),
    };
    vec![sound]
}

fn sounds_of_lock(lock: &Lock, game: &Game) -> Vec<Sound> {
    let clear = lock.clear;
    let mut sounds = Vec::new();
    if clear.spin != Spin::None {
        sounds.push(Sound::Spin);
    }
    if clear.combo > 0 && game.setup().rules().scoring.names_bonuses() {
        sounds.push(Sound::Combo);
    }
    if clear.perfect {
        sounds.push(Sound::Perfect);
    }
    sounds.push([Sound::Lock, Sound::Clear1, Sound::Clear2, Sound::Clear3, Sound::Clear4][clear.size()]);
    sounds
}
