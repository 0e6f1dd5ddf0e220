//! The 8-bit console game, frame for frame.

use crate::game::rules::parts::*;
use crate::game::rules::{DropPoints, Rules, Scoring};
use crate::game::{Key, KeySet, Orientation, rotation};

#[rustfmt::skip]
const FRAMES_PER_ROW: &[(u32, u32)] = &[
    (0, 48), (1, 43), (2, 38), (3, 33), (4, 28), (5, 23), (6, 18), (7, 13), (8, 8), (9, 6),
    (10, 5), (13, 4), (16, 3), (19, 2), (29, 1),
];

pub fn rules() -> Rules {
    Rules {
        id: "nes".into(),
        version: 1,
        field: FieldSize { rows: 20, margin: 0 },
        rotation: rotation::NES.clone(),
        plus_rotation: None,
        spawn: Spawn::At { orientation: Orientation::South, column: 5, even_column: 5, row: 19 },
        randomizer: Randomizer::Register,
        previews: 1,
        ghost: Ghost::Never,
        keys: KeySet::of(&[Key::Left, Key::Right, Key::Down, Key::Cw, Key::Ccw]),
        timing: Timing::Ticked(TickedTiming {
            rate: Rate::Fixed(600_988),
            input: TickInput::ChargeCounter { delay: 16, every: 6 },
            gravity: TickGravity::TicksPerRow { speeds: ByLevel(FRAMES_PER_ROW.into()), first_wait: 96 },
            delay: Delay::ByHeight,
        }),
        levels: Levels { range: 0..=29, step: 1, levelling: Levelling::AfterTransition },
        spins: Spins::None,
        scoring: Scoring::Table { points: [0, 40, 100, 300, 1200], most: 999_999 },
        drop_points: DropPoints::NONE,
        attack: None,
        top_out: TopOut::LocksOverlapping,
        marathon_lines: 0,
    }
}
