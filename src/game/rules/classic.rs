use super::*;

pub static CLASSIC: Rules = Rules {
    id: "classic",
    name: "Classic",
    help: "Calm and simple. Pieces glide down, a little faster with every line.",
    version: 1,
    field: Field { rows: 20, margin: 0 },
    rotation: &rotation::BOX,
    spawn: Spawn::At { orientation: Orientation::North, column: 4, even_column: 4, row: 20 },
    randomizer: Randomizer::Bag,
    previews: 1,
    ghost: Ghost::Never,
    keys: NO_DROP,
    clock: Clock::Ticked(TickedClock {
        rate: Rate::PlusLines(30),
        input: TickInput::RepeatByRate,
        gravity: TickGravity::Glide { start: 8, step: 5 },
        delay: Delay::Flash,
    }),
    levels: Levels { range: 1..=99, step: 1, levelling: Levelling::EveryTenLines },
    scoring: Scoring::LinesSquared(100),
    top_out: TopOut::BoxAbove,
    marathon_lines: 0,
    look: Look { theme: "paper", screen: Screen::Original, pause: Pause::BySpace, ..Look::USUAL },
};
