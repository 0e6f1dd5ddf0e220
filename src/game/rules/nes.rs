use super::*;

#[rustfmt::skip]
const FRAMES_PER_ROW: &[(u32, u32)] = &[
    (0, 48), (1, 43), (2, 38), (3, 33), (4, 28), (5, 23), (6, 18), (7, 13), (8, 8), (9, 6),
    (10, 5), (13, 4), (16, 3), (19, 2), (29, 1),
];

pub static NES: Rules = Rules {
    id: "nes",
    name: "NES",
    help: "The 8-bit console game, frame for frame. No hold, no hard drop, no mercy.",
    version: 1,
    field: Field { rows: 20, margin: 0 },
    rotation: &rotation::NES,
    spawn: Spawn::At { orientation: Orientation::South, column: 5, even_column: 5, row: 19 },
    randomizer: Randomizer::Register,
    previews: 1,
    ghost: Ghost::Never,
    keys: NO_DROP,
    clock: Clock::Ticked(TickedClock {
        rate: Rate::Fixed(600_988),
        input: TickInput::ChargeCounter { delay: 16, every: 6 },
        gravity: TickGravity::TicksPerRow { from_level: FRAMES_PER_ROW, first_wait: 96 },
        delay: Delay::ByHeight,
    }),
    levels: Levels { range: 0..=29, step: 1, levelling: Levelling::AfterTransition },
    scoring: Scoring::Table { points: [0, 40, 100, 300, 1200], most: 999_999 },
    top_out: TopOut::LocksOverlapping,
    marathon_lines: 0,
    look: Look { screen: Screen::Drought, ..Look::USUAL },
};
