use super::*;
use crate::game::time::ms;

pub static PIVOT: Rules = Rules {
    id: "pivot",
    name: "Pivot",
    help: "Every piece turns about one of its cells, so even the square swings round.",
    version: 1,
    field: Field { rows: 22, margin: 3 },
    rotation: &rotation::CENTRE,
    spawn: Spawn::At { orientation: Orientation::North, column: 4, even_column: 4, row: 22 },
    randomizer: Randomizer::Uniform,
    previews: 1,
    ghost: Ghost::Never,
    keys: KeySet::of(&[Key::Left, Key::Right, Key::Down, Key::Drop, Key::Cw, Key::Ccw, Key::Flip]),
    clock: Clock::Timed(TimedClock {
        repeat: Repeat::Handling,
        gravity: TimedGravity::Schedule(Interval::Falling { start: ms(500), per_level: ms(20), least: ms(60) }),
    }),
    levels: Levels { range: 1..=99, step: 1, levelling: Levelling::EveryTenLines },
    scoring: Scoring::PerLine(1),
    top_out: TopOut::AnyAbove,
    marathon_lines: 0,
    look: Look { screen: Screen::Spaced, ..Look::SMALL },
};
