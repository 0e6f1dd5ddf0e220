//! A stored game's result, in words.

use crate::game::Ranking;
use crate::store::Record;
use crate::ui::words;

pub fn day_of(record: &Record) -> String {
    words::date(record.started_unix, "%Y-%m-%d")
}

/// A time or a score, whichever the mode is about.
pub fn result_of(record: &Record) -> String {
    if record.ranking() == Ranking::HighestScore { words::grouped(record.score) } else { record.time().to_string() }
}

/// How far apart two games of one kind are, in the unit of [`result_of`].
pub fn gap_between(one: &Record, other: &Record) -> String {
    if one.ranking() == Ranking::HighestScore {
        words::grouped(one.score.abs_diff(other.score))
    } else {
        format!("{:.3} s", f64::from(one.ms.abs_diff(other.ms)) / 1000.0)
    }
}
