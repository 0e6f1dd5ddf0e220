//! Which effect goes with which event.

use crate::game::{Event, Game, Spin};

pub fn sound_of(event: &Event, game: &Game) -> Vec<&'static str> {
    let sound = match event {
        Event::Shifted => "shift",
        Event::Turned => "turn",
        Event::Held => "hold",
        Event::SoftDropped => "soft_drop",
        Event::HardDropped { .. } => "hard_drop",
        Event::Locked(lock) => {
            let clear = lock.clear;
            let has_chains = game.setup().rules.has_guideline_scoring();
            let size = ["lock", "clear_1", "clear_2", "clear_3", "clear_4"][usize::from(clear.lines.min(4))];
            let extras = [
                (clear.spin != Spin::None, "spin"),
                (has_chains && clear.combo > 0, "combo"),
                (clear.perfect, "perfect"),
            ];
            return extras.into_iter().filter(|extra| extra.0).map(|extra| extra.1).chain([size]).collect();
        }
        Event::LevelledUp => "level",
        Event::GarbageRose if game.bout().is_some() => "garbage",
        Event::Undone => "undo",
        Event::Redone => "redo",
        Event::Ended(ending) if ending.is_finish() => "finish",
        Event::Ended(_) => "top_out",
        Event::Cleared | Event::GarbageRose => return Vec::new(),
    };
    vec![sound]
}
