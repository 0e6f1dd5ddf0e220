//! Every key of a rule file but `based_on` and the kicks, in the order in which they are read and written.
//!
//! A key is visited only where it has an effect, so one that depends on a choice comes after that choice.
//! A new key must default to what the rules did without it, since stored games hold files that lack it.

use super::values::{Choice, Decimal, LevelTable, Name, Set, Switch, Value, Whole, Wholes};
use crate::game::rules::parts::{Ghost, Levelling, Randomizer, Spawn, Spins, Stack, TopOut};
use crate::game::rules::timing::{
    ByLevel, Clock, Delay, Gravity, Interval, Locking, ONE, Rate, Repeat, Rise, TickInput,
};
use crate::game::rules::{Attack, Combo, Rules, Scoring, UsualGoal};
use crate::game::{Key, Mode, Orientation};
use crate::util::names::Named;

pub const LONGEST_NAME: usize = 40;

/// Is handed each key's path, its help, and its value.
pub type Visit<'a> = &'a mut dyn FnMut(&'static str, &'static str, &mut dyn Value);

pub fn visit_all(rules: &mut Rules, visit: Visit) {
    for group in [about, pieces, actions, locking, delays, ending, goal, input, gravity, levels, spawn, scoring, attack]
    {
        group(rules, visit);
    }
}

fn about(rules: &mut Rules, visit: Visit) {
    visit("name", "What the menus call it.", &mut Name(&mut rules.name, LONGEST_NAME));
    visit("version", "A number for your own use.", &mut Whole(&mut rules.version, 1..=9999));
    visit("look", "Whose screen and extra keys it has.", &mut Choice::by_name(&mut rules.look));
}

fn pieces(rules: &mut Rules, visit: Visit) {
    visit("height", "The rows of the field.", &mut Whole(&mut rules.field.rows, 8..=30));
    visit("margin", "Rows above it in which a piece is seen.", &mut Whole(&mut rules.field.margin, 0..=3));
    let mut system = rules.rotation.system();
    visit("rotation", "How pieces turn and kick.", &mut Choice::by_name(&mut system));
    if system != rules.rotation.system() {
        rules.rotation = system.table().clone();
    }
    let randomizers = vec![
        ("bag", Randomizer::Bag),
        ("uniform", Randomizer::Uniform),
        ("history", Randomizer::History { draws: 4 }),
        ("reroll", Randomizer::Reroll),
        ("register", Randomizer::Register),
    ];
    visit("randomizer", "How pieces are drawn.", &mut Choice(&mut rules.randomizer, randomizers));
    if let Randomizer::History { draws } = &mut rules.randomizer {
        visit("draws", "Tries at a piece that is not among the last four.", &mut Whole(draws, 1..=20));
    }
    visit("previews", "Next pieces on show.", &mut Whole(&mut rules.previews, 0..=Rules::MOST_PREVIEWS as i64));
    let stacks = vec![("visible", Stack::Visible), ("fading", Stack::Fading(5000)), ("invisible", Stack::Invisible)];
    visit("stack", "Whether locked pieces can be seen.", &mut Choice(&mut rules.stack, stacks));
    if let Stack::Fading(ms) = &mut rules.stack {
        visit("fade_ms", "From a lock until its piece has vanished.", &mut Whole(ms, 100..=60_000));
    }
}

fn actions(rules: &mut Rules, visit: Visit) {
    for (path, help, key) in [
        ("hold", "A piece can be put aside, once for each lock.", Key::Hold),
        ("hard_drop", "A key drops and locks the piece.", Key::Drop),
        ("half_turn", "A key turns it half way round.", Key::Flip),
        ("anticlockwise", "A key turns it to the left.", Key::Ccw),
    ] {
        let mut is_on = rules.keys.contains(key);
        visit(path, help, &mut Switch(&mut is_on));
        rules.keys.set(key, is_on);
    }
    let mut has_ghost = rules.ghost != Ghost::Never;
    let mut below = if let Ghost::BelowLevel(level) = rules.ghost { level } else { 0 };
    visit("ghost", "Shows where the piece will land.", &mut Switch(&mut has_ghost));
    if has_ghost {
        visit("ghost_below_level", "The level at which it goes; 0 is never.", &mut Whole(&mut below, 0..=9999));
    }
    rules.ghost = match (has_ghost, below) {
        (false, _) => Ghost::Never,
        (true, 0) => Ghost::Always,
        (true, level) => Ghost::BelowLevel(level),
    };
}

fn locking(rules: &mut Rules, visit: Visit) {
    let ms = rules.locking.delay().map_or(500, |delay| delay.as_ms() as u32);
    let kinds = vec![
        ("move reset", Locking::MoveReset { ms, resets: 15 }),
        ("step reset", Locking::StepReset { ms, down_locks: false }),
        ("half second", Locking::HalfSecond),
        ("on next fall", Locking::OnNextFall),
        ("on landing", Locking::OnLanding),
    ];
    visit("lock", "When a piece that rests on the stack locks.", &mut Choice(&mut rules.locking, kinds));
    if let Locking::MoveReset { ms, .. } | Locking::StepReset { ms, .. } = &mut rules.locking {
        visit("lock_ms", "The time that it may rest.", &mut Whole(ms, 1..=60_000));
    }
    if let Locking::MoveReset { resets, .. } = &mut rules.locking {
        visit("lock_resets", "Moves that restart that, for each new lowest row.", &mut Whole(resets, 1..=1000));
    }
    if let Locking::StepReset { down_locks, .. } = &mut rules.locking {
        visit("down_locks", "Soft drop locks it at once.", &mut Switch(down_locks));
    }
}

fn delays(rules: &mut Rules, visit: Visit) {
    let kinds = vec![("fixed", Delay::NONE), ("by height", Delay::ByHeight), ("half second", Delay::HalfSecond)];
    visit("delay", "The wait from a lock to the next piece.", &mut Choice(&mut rules.delay, kinds));
    if let Delay::Fixed { clear_ms, entry_ms } = &mut rules.delay {
        visit("entry_delay_ms", "After every lock.", &mut Whole(entry_ms, 0..=5000));
        visit("clear_delay_ms", "Before that, after a lock that clears.", &mut Whole(clear_ms, 0..=5000));
    }
}

fn ending(rules: &mut Rules, visit: Visit) {
    let spins = vec![("none", Spins::None), ("t", Spins::ThreeCorner), ("all", Spins::Immobile)];
    visit("spins", "The pieces whose spins count.", &mut Choice(&mut rules.spins, spins));
    let top_outs = vec![
        ("wholly above", TopOut::WhollyAbove),
        ("any above", TopOut::AnyAbove),
        ("box above", TopOut::BoxAbove),
        ("no room", TopOut::NoRoom),
        ("no room after lift", TopOut::NoRoomAfterLift),
        ("overlap", TopOut::LocksOverlapping),
    ];
    visit("top_out", "What loses the game.", &mut Choice(&mut rules.top_out, top_outs));
    visit("quirks", "Faults of earlier versions, for their stored games.", &mut Set(&mut rules.quirks));
}

fn goal(rules: &mut Rules, visit: Visit) {
    let mut mode = rules.goal.mode;
    let solo = Mode::OFFERED.iter().filter(|mode| !mode.is_match()).map(|&mode| (mode.name(), mode)).collect();
    visit("goal.mode", "The mode in which it is first offered.", &mut Choice(&mut mode, solo));
    rules.goal = UsualGoal { mode, count: rules.usual_goal(mode) };
    visit(
        "goal.count",
        "The lines that end that game; 0 is endless.",
        &mut Whole(&mut rules.goal.count, 0..=1_000_000),
    );
}

fn input(rules: &mut Rules, visit: Visit) {
    let ticks = Clock::Ticked(Rate { start: 60 * ONE, rises_by_line: false }, TickInput::InitialTurn { delay: 10 });
    let clocks = vec![("instant", Clock::Timed(Repeat::Handling)), ("ticks", ticks)];
    visit("input.clock", "Whether a key acts at once, or at the next tick.", &mut Choice(&mut rules.clock, clocks));
    let help = "How a held key repeats.";
    match &mut rules.clock {
        Clock::Timed(repeat) => {
            visit(
                "input.repeat",
                help,
                &mut Choice(repeat, vec![("handling", Repeat::Handling), ("never", Repeat::Never)]),
            );
        }
        Clock::Ticked(rate, input) => {
            let kinds = vec![
                ("every tick", TickInput::InitialTurn { delay: 10 }),
                ("charge", TickInput::ChargeCounter { delay: 16, every: 6 }),
                ("last key", TickInput::LastKey { delay: 12, every: 2 }),
                ("by rate", TickInput::RepeatByRate),
            ];
            visit("input.repeat", help, &mut Choice(input, kinds));
            tick_repeats(input, visit);
            visit("input.ticks_per_second", "The clock's rate.", &mut Decimal(&mut rate.start, 10..=240));
            visit("input.faster_by_line", "Each line adds a tick a second.", &mut Switch(&mut rate.rises_by_line));
        }
    }
}

fn tick_repeats(input: &mut TickInput, visit: Visit) {
    use TickInput::{ChargeCounter, InitialTurn, LastKey};
    if let InitialTurn { delay } | ChargeCounter { delay, .. } | LastKey { delay, .. } = input {
        visit("input.das_ticks", "Until the first repeat.", &mut Whole(delay, 1..=240));
    }
    if let ChargeCounter { every, .. } | LastKey { every, .. } = input {
        visit("input.arr_ticks", "Between repeats.", &mut Whole(every, 1..=240));
    }
}

fn gravity(rules: &mut Rules, visit: Visit) {
    let interval = Interval { start_ms: 1000, faster_by_ms: 10, least_ms: 100 };
    let kinds = vec![
        ("guideline", Gravity::Guideline),
        ("fixed", Gravity::fixed(ONE / 50)),
        ("frames per row", Gravity::FramesPerRow { speeds: ByLevel([(0, 48)].into()), first_wait: 0 }),
        ("256ths per frame", Gravity::RowsPerFrame(ByLevel([(0, 4)].into()))),
        ("beat", Gravity::Beat(interval)),
        ("cycle", Gravity::Cycle(interval)),
        ("glide", Gravity::Glide { start: 8, step: 5 }),
        ("every nth tick", Gravity::EveryNth { ticks: 30, fewer_per_level: 3, least: 3 }),
    ];
    visit("gravity.kind", "How fast pieces fall.", &mut Choice(&mut rules.gravity, kinds));
    match &mut rules.gravity {
        Gravity::Guideline => {}
        Gravity::Fixed { speed, in_match } => {
            visit("gravity.rows_per_frame", "At every level. 20 is 20G.", &mut Decimal(speed, 0..=20));
            rise(
                in_match,
                ["gravity.rise", "gravity.rise_after_s"],
                "Added each second, late in a round of a match.",
                visit,
            );
        }
        Gravity::FramesPerRow { speeds, first_wait } => {
            visit(
                "gravity.frames",
                "From each level on, the frames that a row takes.",
                &mut LevelTable(speeds, 1..=600),
            );
            visit("gravity.first_wait_frames", "Frames that the first piece hangs.", &mut Whole(first_wait, 0..=600));
        }
        Gravity::RowsPerFrame(speeds) => {
            visit("gravity.speeds", "From each level on, 256ths of a row a frame.", &mut LevelTable(speeds, 1..=5120));
        }
        Gravity::Beat(interval) | Gravity::Cycle(interval) => {
            visit("gravity.start_ms", "A row's time at first.", &mut Whole(&mut interval.start_ms, 10..=60_000));
            let step = &mut Whole(&mut interval.faster_by_ms, 0..=60_000);
            visit("gravity.faster_by_ms", "Less for each level; in a cycle, for each line.", step);
            visit("gravity.least_ms", "The shortest time.", &mut Whole(&mut interval.least_ms, 10..=60_000));
        }
        Gravity::Glide { start, step } => {
            visit("gravity.glide_start", "Eightieths of a row that a new piece has fallen.", &mut Whole(start, 0..=79));
            visit("gravity.glide_step", "Eightieths of a row a tick.", &mut Whole(step, 1..=80));
        }
        Gravity::EveryNth { ticks, fewer_per_level, least } => {
            visit("gravity.start_ticks", "A row's ticks at first.", &mut Whole(ticks, 1..=600));
            visit("gravity.faster_by_ticks", "Fewer for each level.", &mut Whole(fewer_per_level, 0..=600));
            visit("gravity.least_ticks", "The fewest.", &mut Whole(least, 1..=600));
        }
    }
}

fn rise(rise: &mut Rise, [amount, start]: [&'static str; 2], help: &'static str, visit: Visit) {
    visit(amount, help, &mut Decimal(&mut rise.per_second, 0..=1));
    visit(start, "The seconds before that begins.", &mut Whole(&mut rise.after_seconds, 0..=3600));
}

fn levels(rules: &mut Rules, visit: Visit) {
    let levels = &mut rules.levels;
    let (mut lowest, mut highest) = (*levels.range.start(), *levels.range.end());
    visit("levels.lowest", "The lowest level that a game can start at.", &mut Whole(&mut lowest, 0..=999));
    visit("levels.highest", "The highest.", &mut Whole(&mut highest, 0..=999));
    levels.range = lowest..=highest;
    visit(
        "levels.step",
        "From one start in the menu, or one stage, to the next.",
        &mut Whole(&mut levels.step, 1..=100),
    );
    let kinds = vec![
        ("ten lines", Levelling::EveryTenLines),
        ("transition", Levelling::AfterTransition),
        ("piece and line", Levelling::ByPieceAndLine { last: 999 }),
        ("never", Levelling::Never),
    ];
    visit("levels.rise", "What raises the level.", &mut Choice(&mut levels.levelling, kinds));
    if let Levelling::ByPieceAndLine { last } = &mut levels.levelling {
        visit("levels.last", "The level that ends a marathon.", &mut Whole(last, 1..=9999));
    }
}

fn spawn(rules: &mut Rules, visit: Visit) {
    let at = Spawn::At { orientation: Orientation::North, column: 4, even_column: 4, row: -1 };
    let kinds = vec![("above", Spawn::AboveThenDown), ("top row", Spawn::InTopRow), ("at", at)];
    visit("spawn.kind", "Where a new piece appears.", &mut Choice(&mut rules.spawn, kinds));
    if let Spawn::At { orientation, column, even_column, row } = &mut rules.spawn {
        visit("spawn.facing", "North has the flat side down, except in centre.", &mut Choice::by_name(orientation));
        visit("spawn.column", "Of its centre cell, counted from 0.", &mut Whole(column, 2..=7));
        visit("spawn.even_column", "The same for I and O.", &mut Whole(even_column, 2..=7));
        visit("spawn.row", "Of that cell: -1 is the field's top row.", &mut Whole(row, -3..=1));
    }
}

fn scoring(rules: &mut Rules, visit: Visit) {
    let kinds = vec![
        ("guideline", Scoring::Guideline),
        ("table", Scoring::Table { points: [0, 40, 100, 300, 1200], most: 0 }),
        ("per line", Scoring::PerLine(1)),
        ("lines squared", Scoring::LinesSquared(100)),
        ("level and combo", Scoring::LevelAndCombo),
    ];
    visit("scoring.kind", "What a clear is worth.", &mut Choice(&mut rules.scoring, kinds));
    match &mut rules.scoring {
        Scoring::PerLine(points) | Scoring::LinesSquared(points) => {
            visit("scoring.points", "For one line.", &mut Whole(points, 0..=100_000));
        }
        Scoring::Table { points, most } => {
            visit(
                "scoring.table",
                "For 1 to 4 lines, times the level plus 1.",
                &mut Wholes(&mut points[1..], 0..=100_000),
            );
            visit("scoring.most", "Where a clear's points stop; 0 is nowhere.", &mut Whole(most, 0..=999_999_999));
        }
        Scoring::Guideline | Scoring::LevelAndCombo => {}
    }
    visit("scoring.soft_drop", "Points for each row of a soft drop.", &mut Whole(&mut rules.drop_points.soft, 0..=100));
    visit("scoring.hard_drop", "And of a hard drop.", &mut Whole(&mut rules.drop_points.hard, 0..=100));
}

fn attack(rules: &mut Rules, visit: Visit) {
    let mut is_on = rules.attack.is_some();
    visit("attack.enabled", "Clears send garbage. Otherwise a match is for score.", &mut Switch(&mut is_on));
    rules.attack = is_on.then(|| rules.attack.unwrap_or(Attack::GUIDELINE));
    let Some(attack) = &mut rules.attack else { return };
    visit("attack.lines", "Rows for 1 to 4 lines.", &mut Wholes(&mut attack.no_spin[1..], 0..=40));
    visit("attack.mini_spin", "The same with a mini spin.", &mut Wholes(&mut attack.mini_spin[1..], 0..=40));
    visit("attack.full_spin", "And with a full one.", &mut Wholes(&mut attack.full_spin[1..], 0..=40));
    let combos = vec![("table", Attack::GUIDELINE.combo), ("multiplier", Combo::Multiplier)];
    visit("attack.combo", "How a combo adds to that.", &mut Choice(&mut attack.combo, combos));
    if let Combo::Table(rows) = &mut attack.combo {
        visit("attack.combo_table", "Rows for a combo of 0 to 11 or more.", &mut Wholes(rows, 0..=40));
    }
    visit("attack.back_to_back", "Rows that a back-to-back clear adds.", &mut Whole(&mut attack.back_to_back, 0..=40));
    visit("attack.perfect", "Rows that a perfect clear adds.", &mut Whole(&mut attack.perfect, 0..=40));
    visit("attack.perfect_apart", "They are an attack of their own.", &mut Switch(&mut attack.is_perfect_apart));
    visit("attack.perfect_keeps_chain", "It counts as back-to-back.", &mut Switch(&mut attack.perfect_keeps_chain));
    let bonus = &mut Whole(&mut attack.garbage_bonus, 0..=40);
    visit("attack.garbage_bonus", "Added when four lines or a spin clear garbage.", bonus);
    let surge = &mut Whole(&mut attack.surge_from, 0..=100);
    visit("attack.surge_from", "Breaking a chain this long sends its length; 0 is never.", surge);
    rise(&mut attack.rise, ["attack.rise", "attack.rise_after_s"], "Added each second to a multiplier of 1.", visit);

    let garbage = &mut attack.garbage;
    visit("garbage.travel_frames", "Until an attack can enter.", &mut Whole(&mut garbage.travel_frames, 0..=600));
    visit("garbage.most_per_piece", "Rows that enter at one lock.", &mut Whole(&mut garbage.most_per_piece, 1..=40));
    let messiness = &mut Whole(&mut garbage.messiness, 0..=100);
    visit("garbage.messiness", "The chance in percent that an attack's hole moves, each row.", messiness);
    visit("garbage.cancel", "An attack first removes rows that wait.", &mut Switch(&mut garbage.cancels));
    if !garbage.cancels {
        garbage.opening_pieces = 0;
        return;
    }
    visit(
        "garbage.opening_pieces",
        "For so many pieces it removes double.",
        &mut Whole(&mut garbage.opening_pieces, 0..=1000),
    );
}
