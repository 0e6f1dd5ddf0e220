//! A small game in which a piece locks the moment it lands.

use crate::game::rules::parts::*;
use crate::game::rules::{DropPoints, Rules, Scoring};
use crate::game::{Key, KeySet, rotation};

pub fn rules() -> Rules {
    Rules {
        id: "walled".into(),
        version: 1,
        field: FieldSize { rows: 21, margin: 0 },
        rotation: rotation::BOX.clone(),
        plus_rotation: None,
        spawn: Spawn::InTopRow,
        randomizer: Randomizer::Uniform,
        previews: 1,
        ghost: Ghost::Never,
        keys: KeySet::of(&[Key::Left, Key::Right, Key::Down, Key::Cw, Key::Ccw]),
        timing: Timing::Ticked(TickedTiming {
            rate: Rate::Fixed(500_000),
            input: TickInput::LastKey { delay: 12, every: 2 },
            gravity: TickGravity::EveryNth { ticks: 30, fewer_per_level: 3, least: 3 },
            delay: Delay::None,
        }),
        levels: Levels { range: 1..=99, step: 1, levelling: Levelling::Never },
        spins: Spins::None,
        scoring: Scoring::PerLine(1),
        drop_points: DropPoints::NONE,
        attack: None,
        top_out: TopOut::AnyAbove,
        marathon_lines: 0,
    }
}
