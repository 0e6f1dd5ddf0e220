use super::*;

pub static WALLED: Rules = Rules {
    id: "walled",
    name: "Walled",
    help: "A piece locks the moment it lands, so steer it early.",
    version: 1,
    field: Field { rows: 21, margin: 0 },
    rotation: &rotation::BOX,
    spawn: Spawn::InTopRow,
    randomizer: Randomizer::Uniform,
    previews: 1,
    ghost: Ghost::Never,
    keys: NO_DROP,
    clock: Clock::Ticked(TickedClock {
        rate: Rate::Fixed(500_000),
        input: TickInput::LastKey { delay: 12, every: 2 },
        gravity: TickGravity::EveryNth { ticks: 30, fewer_per_level: 3, least: 3 },
        delay: Delay::None,
    }),
    levels: Levels { range: 1..=99, step: 1, levelling: Levelling::Never },
    scoring: Scoring::PerLine(1),
    top_out: TopOut::AnyAbove,
    marathon_lines: 0,
    look: Look { theme: "blueprint", screen: Screen::Walled, ..Look::SMALL },
};
