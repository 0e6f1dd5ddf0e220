//! The arcade game: 999 levels, and gravity up to twenty rows a frame.

use crate::game::rules::parts::*;
use crate::game::rules::{DropPoints, Rules, Scoring};
use crate::game::{Key, KeySet, Orientation, rotation};

#[rustfmt::skip]
const GRAVITY: &[(u32, u32)] = &[
    (0, 4), (30, 6), (35, 8), (40, 10), (50, 12), (60, 16), (70, 32), (80, 48), (90, 64), (100, 80),
    (120, 96), (140, 112), (160, 128), (170, 144), (200, 4), (220, 32), (230, 64), (233, 96), (236, 128), (239, 160),
    (243, 192), (247, 224), (251, 256), (300, 512), (330, 768), (360, 1024), (400, 1280), (420, 1024), (450, 768),
    (500, 5120),
];

pub fn rules() -> Rules {
    Rules {
        id: "arcade".into(),
        version: 1,
        field: FieldSize { rows: 20, margin: 1 },
        rotation: rotation::ARS.clone(),
        plus_rotation: None,
        spawn: Spawn::At { orientation: Orientation::South, column: 4, even_column: 5, row: 19 },
        randomizer: Randomizer::History { draws: 4 },
        previews: 1,
        ghost: Ghost::BelowLevel(100),
        keys: KeySet::of(&[Key::Left, Key::Right, Key::Down, Key::Cw, Key::Ccw]),
        timing: Timing::Ticked(TickedTiming {
            rate: Rate::Fixed(600_000),
            input: TickInput::InitialTurn { delay: 15 },
            gravity: TickGravity::RowsPerTick { speeds: ByLevel(GRAVITY.into()), lock: 30 },
            delay: Delay::Fixed { clear: 41, entry: 30 },
        }),
        levels: Levels { range: 0..=900, step: 50, levelling: Levelling::ByPieceAndLine { last: 999 } },
        spins: Spins::None,
        scoring: Scoring::LevelAndCombo,
        drop_points: DropPoints::NONE,
        attack: None,
        top_out: TopOut::NoRoom,
        marathon_lines: 0,
    }
}
