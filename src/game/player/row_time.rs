//! How long a row takes, under any gravity and on either clock.

use super::well::Well;
use crate::game::Micros;
use crate::game::rules::timing::{Gravity, Interval, ONE};

pub const NANOS_PER_MICRO: i64 = 1000;
pub const NANOS_PER_SECOND: i64 = 1_000_000_000;
/// 20 rows a frame.
const FASTEST: i64 = NANOS_PER_SECOND / (20 * 60);

/// In nanoseconds. None if the rules have no gravity.
pub fn row_nanos(well: &Well, now: Micros) -> Option<i64> {
    let rules = well.rules();
    let level = well.level_progress();
    let above_lowest = |level: u32| i64::from(level.saturating_sub(*rules.levels.range.start()));
    let of_frames = |frames: i64, rows: i64| (rows > 0).then(|| NANOS_PER_SECOND * frames / (60 * rows));
    let shortened = |times: Interval, steps: i64| {
        let ms = (i64::from(times.start_ms) - i64::from(times.faster_by_ms) * steps).max(times.least_ms.into());
        Some(ms * 1000 * NANOS_PER_MICRO)
    };
    let nanos = match &rules.gravity {
        Gravity::Guideline => Some(curve_nanos(level.current)),
        Gravity::Fixed { speed, in_match } => {
            let risen = if well.is_in_match() { in_match.at(well.round_time(now)) } else { 0 };
            of_frames(ONE.into(), i64::from(*speed) + risen)
        }
        Gravity::FramesPerRow { speeds, .. } => of_frames(speeds.at(level.current).into(), 1),
        Gravity::RowsPerFrame(speeds) => of_frames(256, speeds.at(level.current).into()),
        Gravity::Beat(times) => shortened(*times, above_lowest(level.current)),
        Gravity::Cycle(times) => {
            let fastest = i64::from((times.start_ms - times.least_ms) / times.faster_by_ms);
            let head_start = fastest.min(10 * above_lowest(level.start));
            shortened(*times, (head_start + i64::from(level.lines)) % (fastest + 1))
        }
        // These count ticks, and only a ticked clock has them.
        Gravity::Glide { .. } | Gravity::EveryNth { .. } => None,
    };
    nanos.map(|nanos| nanos.max(FASTEST))
}

/// (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds.
fn curve_nanos(level: u32) -> i64 {
    let steps = i64::from(level.clamp(1, 20) - 1);
    (0..steps).fold(1000 * NANOS_PER_SECOND, |picos, _| picos * (800 - 7 * steps) / 1000) / 1000
}
