//! The guideline: SRS, hold, hard drop, spins and attack.

use crate::game::rules::parts::*;
use crate::game::rules::{AttackTable, DropPoints, Rules, Scoring};
use crate::game::time::ms;
use crate::game::{Key, KeySet, rotation};

pub fn rules() -> Rules {
    Rules {
        id: "modern".into(),
        version: 1,
        field: FieldSize { rows: 20, margin: 3 },
        rotation: rotation::SRS.clone(),
        plus_rotation: Some(rotation::SRS_PLUS.clone()),
        spawn: Spawn::AboveThenDown,
        randomizer: Randomizer::Bag,
        previews: 5,
        ghost: Ghost::Always,
        keys: KeySet::of(&[Key::Left, Key::Right, Key::Down, Key::Drop, Key::Cw, Key::Ccw, Key::Flip, Key::Hold]),
        timing: Timing::Timed(TimedTiming {
            repeat: Repeat::Handling,
            gravity: TimedGravity::Curve { lock: ms(500), resets: 15 },
        }),
        levels: Levels { range: 1..=20, step: 1, levelling: Levelling::EveryTenLines },
        spins: Spins::ThreeCorner,
        scoring: Scoring::Guideline,
        drop_points: DropPoints { soft: 1, hard: 2 },
        attack: Some(AttackTable::GUIDELINE),
        top_out: TopOut::WhollyAbove,
        marathon_lines: 150,
    }
}
