//! Tunes the weights by self-play, with simultaneous perturbation (SPSA).
//!
//! Each game is between two copies whose weights are all nudged in opposite directions, and moves the weights a little
//! toward the better one's.

use std::sync::Mutex;

use super::weights::TUNED;
use super::{Budget, Computer, Weights, duel};
use crate::game::Random;

/// Narrow enough for thousands of games, and deep enough to set up spins.
const BUDGET: Budget = Budget::beam(14, 5);
const MOST_PIECES: u32 = 150;
/// The share of a nudge by which a game moves the weights, at the start; it falls to a fifth of this.
const FIRST_RATE: f32 = 0.05;

/// Plays `games` games from the weights in `start`, the text of `assets/weights.txt`, and returns the new text.
/// `report` gets the games played and the weights so far. On one thread, a seed always gives the same result.
pub fn tune_weights(
    start: &str,
    games: u64,
    seed: u64,
    threads: usize,
    report: &(dyn Fn(u64, &str) + Sync),
) -> Result<String, String> {
    let start = Weights::parse(start)?;
    let nudges = start.0.map(|weight| weight.abs() as f32 * 0.3 + 6.0);
    let state = Mutex::new((0, start.0.map(|weight| weight as f32)));
    let rounded = |values: [f32; _]| Weights(values.map(|value| value.round() as i32));
    let work = || {
        while let Some((game, centre)) =
            state.lock().ok().filter(|state| state.0 < games).map(|mut state| (state.0 += 1, *state).1)
        {
            let mut random = Random::new(seed, game);
            let step: [f32; _] =
                std::array::from_fn(
                    |index| if index < TUNED { nudges[index] * random.pick(&[-1.0, 1.0]) } else { 0.0 },
                );
            let nudged = |sign: f32| rounded(std::array::from_fn(|index| centre[index] + sign * step[index]));
            let advantage = advantage([nudged(1.0), nudged(-1.0)], random.below(usize::MAX) as u64);
            let rate = FIRST_RATE * (1.0 - 0.8 * game as f32 / games as f32);
            if let Ok(mut state) = state.lock() {
                state
                    .1
                    .iter_mut()
                    .zip::<[f32; super::weights::NAMES.len()]>(step)
                    .for_each(|(value, step)| *value += rate * advantage * step);
                report(game, &rounded(state.1).text());
            }
        }
    };
    std::thread::scope(|scope| (0..threads.max(1)).for_each(|_| drop(scope.spawn(work))));
    state.into_inner().map(|(_, values)| rounded(values).text()).map_err(|error| error.to_string())
}

/// How much better the first did, from about -1 to 1. The attack that each made tells even when neither wins.
fn advantage(weights: [Weights; 2], seed: u64) -> f32 {
    let [mut first, mut second] = weights.map(|weights| Computer::with(weights, BUDGET));
    let outcome = duel::play([&mut first, &mut second], seed, seed as usize % 2, MOST_PIECES);
    let lead = (outcome.attack[0] as f32 - outcome.attack[1] as f32) / 25.0;
    outcome.winner.map_or(0.0, |winner| 0.6 - 1.2 * winner as f32) + lead.clamp(-1.0, 1.0)
}
