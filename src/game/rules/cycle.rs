use super::*;
use crate::game::time::ms;

pub static CYCLE: Rules = Rules {
    id: "cycle",
    name: "Cycle",
    help: "Gets faster with every line, then starts over. One action for each press.",
    version: 1,
    field: Field { rows: 20, margin: 0 },
    rotation: &rotation::BOX,
    spawn: Spawn::InTopRow,
    randomizer: Randomizer::Uniform,
    previews: 1,
    ghost: Ghost::Never,
    keys: KeySet::of(&[Key::Left, Key::Right, Key::Down, Key::Drop, Key::Cw]),
    clock: Clock::Timed(TimedClock {
        repeat: Repeat::Never,
        gravity: TimedGravity::Schedule(Interval::Cycling { start: ms(1000), per_line: ms(10), least: ms(100) }),
    }),
    levels: Levels { range: 1..=99, step: 1, levelling: Levelling::EveryTenLines },
    scoring: Scoring::LinesSquared(100),
    top_out: TopOut::AnyAbove,
    marathon_lines: 0,
    look: Look { own_keys: &[("H", Key::Left), ("K", Key::Right), ("J", Key::Cw)], ..Look::SMALL },
};
