//! Times work, and sets a figure beside its target.

use std::hint::black_box;
use std::time::Instant;

use serde_json::{Value, json};

/// The median of several runs, in milliseconds.
pub fn median_ms<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed().as_secs_f64() * 1000.0
    };
    median((0..runs).map(once).collect())
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

pub fn at_most(value: f64, target: f64) -> Value {
    json!({"value": rounded(value), "at_most": target, "met": value <= target})
}

pub fn at_least(value: f64, target: f64) -> Value {
    json!({"value": rounded(value), "at_least": target, "met": value >= target})
}
