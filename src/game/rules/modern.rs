use super::*;
use crate::game::time::ms;

pub static MODERN: Rules = Rules {
    id: "modern",
    name: "Modern",
    help: "Today's rules, with hold, hard drop, a ghost, spins and combos.",
    version: 1,
    field: Field { rows: 20, margin: 3 },
    rotation: &rotation::SRS,
    spawn: Spawn::AboveThenDown,
    randomizer: Randomizer::Bag,
    previews: 5,
    ghost: Ghost::Always,
    keys: KeySet::of(&[Key::Left, Key::Right, Key::Down, Key::Drop, Key::Cw, Key::Ccw, Key::Flip, Key::Hold]),
    clock: Clock::Timed(TimedClock {
        repeat: Repeat::Handling,
        gravity: TimedGravity::Curve { lock: ms(500), resets: 15 },
    }),
    levels: Levels { range: 1..=20, step: 1, levelling: Levelling::EveryTenLines },
    scoring: Scoring::Guideline,
    top_out: TopOut::WhollyAbove,
    marathon_lines: 150,
    look: Look::USUAL,
};
