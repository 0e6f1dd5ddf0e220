//! Values that are each allowed, but not together.

use crate::game::rules::Rules;
use crate::game::rules::parts::{Levelling, Randomizer};
use crate::game::rules::timing::{Clock, Gravity, ONE, TickInput};

/// From this speed on a piece reaches the floor before any key can move it.
const TOO_FAST_TO_STEER: u32 = 10 * ONE;

pub struct Conflict {
    /// The paths of the keys that take part.
    pub keys: &'static [&'static str],
    /// What is wrong, and the remedy.
    pub message: &'static str,
}

/// The first that the rule set has.
pub fn conflict(rules: &Rules) -> Option<Conflict> {
    let Rules { gravity, clock, levels, .. } = rules;
    let (lowest, highest) = (*levels.range.start(), *levels.range.end());
    let is_timed = matches!(clock, Clock::Timed(_));
    let all: [(bool, &[&str], &str); 11] = [
        (
            is_timed && gravity.needs_ticks(),
            &["gravity.kind", "input.clock"],
            r#"this gravity counts ticks; set input.clock = "ticks", or choose another gravity.kind"#,
        ),
        (
            is_timed && rules.randomizer == Randomizer::Register,
            &["randomizer", "input.clock"],
            r#"the register steps on each tick; set input.clock = "ticks", or randomizer = "reroll" for the same odds"#,
        ),
        (
            matches!(gravity, Gravity::Fixed { speed: TOO_FAST_TO_STEER.., .. }) && rules.locking.delay().is_none(),
            &["gravity.rows_per_frame", "lock"],
            r#"at this gravity a piece would lock before it can be moved; set lock = "move reset" or "step reset""#,
        ),
        (
            matches!(gravity, Gravity::Beat(times) | Gravity::Cycle(times) if times.least_ms > times.start_ms),
            &["gravity.least_ms", "gravity.start_ms"],
            "gravity.least_ms is more than gravity.start_ms; lower it",
        ),
        (
            matches!(gravity, Gravity::Cycle(times) if times.faster_by_ms == 0),
            &["gravity.faster_by_ms", "gravity.kind"],
            r#"a cycle must get faster; raise gravity.faster_by_ms, or set gravity.kind = "beat""#,
        ),
        (
            matches!(gravity, Gravity::EveryNth { ticks, least, .. } if least > ticks),
            &["gravity.least_ticks", "gravity.start_ticks"],
            "gravity.least_ticks is more than gravity.start_ticks; lower it",
        ),
        (
            matches!(clock, Clock::Ticked(_, TickInput::ChargeCounter { delay, every }) if every > delay),
            &["input.arr_ticks", "input.das_ticks"],
            "a charge cannot repeat more slowly than it starts; make input.arr_ticks at most input.das_ticks",
        ),
        (lowest > highest, &["levels.lowest", "levels.highest"], "levels.lowest is above levels.highest; lower it"),
        (
            matches!(levels.levelling, Levelling::ByPieceAndLine { last } if last <= highest),
            &["levels.last", "levels.highest", "levels.rise"],
            "a game could start at its end; make levels.last more than levels.highest",
        ),
        (
            matches!(clock, Clock::Ticked(rate, _) if rate.rises_by_line) && highest > lowest + 100,
            &["input.faster_by_line", "levels.highest", "levels.lowest"],
            "each starting level adds ten ticks a second; keep levels.highest within 100 of levels.lowest",
        ),
        (
            !rules.suits(rules.goal.mode),
            &["goal.mode", "attack.enabled"],
            "this mode needs an attack; set attack.enabled = true, or choose another goal.mode",
        ),
    ];
    all.into_iter().find(|&(applies, ..)| applies).map(|(_, keys, message)| Conflict { keys, message })
}
