//! Classic: pieces glide down, a little faster with every line.

use crate::game::rules::parts::*;
use crate::game::rules::{DropPoints, Rules, Scoring};
use crate::game::{Key, KeySet, Orientation, rotation};

pub fn rules() -> Rules {
    Rules {
        id: "classic".into(),
        version: 1,
        field: FieldSize { rows: 20, margin: 0 },
        rotation: rotation::BOX.clone(),
        plus_rotation: None,
        spawn: Spawn::At { orientation: Orientation::North, column: 4, even_column: 4, row: 20 },
        randomizer: Randomizer::Bag,
        previews: 1,
        ghost: Ghost::Never,
        keys: KeySet::of(&[Key::Left, Key::Right, Key::Down, Key::Cw, Key::Ccw]),
        timing: Timing::Ticked(TickedTiming {
            rate: Rate::PlusLines(30),
            input: TickInput::RepeatByRate,
            gravity: TickGravity::Glide { start: 8, step: 5 },
            delay: Delay::Flash,
        }),
        levels: Levels { range: 1..=99, step: 1, levelling: Levelling::EveryTenLines },
        spins: Spins::None,
        scoring: Scoring::LinesSquared(100),
        drop_points: DropPoints::NONE,
        attack: None,
        top_out: TopOut::BoxAbove,
        marathon_lines: 0,
    }
}
