//! A small game whose pieces turn about their centre cell, with no kicks.

use crate::game::rules::parts::*;
use crate::game::rules::{DropPoints, Rules, Scoring};
use crate::game::time::ms;
use crate::game::{Key, KeySet, Orientation, rotation};

pub fn rules() -> Rules {
    Rules {
        id: "pivot".into(),
        version: 1,
        field: FieldSize { rows: 22, margin: 3 },
        rotation: rotation::CENTRE.clone(),
        plus_rotation: None,
        spawn: Spawn::At { orientation: Orientation::North, column: 4, even_column: 4, row: 22 },
        randomizer: Randomizer::Uniform,
        previews: 1,
        ghost: Ghost::Never,
        keys: KeySet::of(&[Key::Left, Key::Right, Key::Down, Key::Drop, Key::Cw, Key::Ccw, Key::Flip]),
        timing: Timing::Timed(TimedTiming {
            repeat: Repeat::Handling,
            gravity: TimedGravity::Schedule(Interval::Falling { start: ms(500), per_level: ms(20), least: ms(60) }),
        }),
        levels: Levels { range: 1..=99, step: 1, levelling: Levelling::EveryTenLines },
        spins: Spins::None,
        scoring: Scoring::PerLine(1),
        drop_points: DropPoints::NONE,
        attack: None,
        top_out: TopOut::AnyAbove,
        marathon_lines: 0,
    }
}
