//! A small game that speeds up with every line, then starts over.

use crate::game::rules::parts::*;
use crate::game::rules::{DropPoints, Rules, Scoring};
use crate::game::time::ms;
use crate::game::{Key, KeySet, rotation};

pub fn rules() -> Rules {
    Rules {
        id: "cycle".into(),
        version: 1,
        field: FieldSize { rows: 20, margin: 0 },
        rotation: rotation::BOX.clone(),
        plus_rotation: None,
        spawn: Spawn::InTopRow,
        randomizer: Randomizer::Uniform,
        previews: 1,
        ghost: Ghost::Never,
        keys: KeySet::of(&[Key::Left, Key::Right, Key::Down, Key::Drop, Key::Cw]),
        timing: Timing::Timed(TimedTiming {
            repeat: Repeat::Never,
            gravity: TimedGravity::Schedule(Interval::Cycling { start: ms(1000), per_line: ms(10), least: ms(100) }),
        }),
        levels: Levels { range: 1..=99, step: 1, levelling: Levelling::EveryTenLines },
        spins: Spins::None,
        scoring: Scoring::LinesSquared(100),
        drop_points: DropPoints::NONE,
        attack: None,
        top_out: TopOut::AnyAbove,
        marathon_lines: 0,
    }
}
