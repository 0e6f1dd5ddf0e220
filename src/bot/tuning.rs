//! Tunes the weights by self-play, with simultaneous perturbation (SPSA).
//!
//! Each game is between two copies whose weights are all nudged in opposite directions, and moves the weights a little
//! toward the better one's.

use std::array::from_fn;
use std::sync::{Mutex, PoisonError};

use strum::EnumCount;

use super::search::{Feature, TUNED};
use super::{Budget, Computer, Weights, duel};
use crate::game::Random;

/// Narrow enough for thousands of games, and deep enough to set up spins.
const BUDGET: Budget = Budget::beam(14, 5);
const MOST_PIECES: u32 = 150;
/// The share of a nudge by which a game moves the weights, at the start; it falls to a fifth of this.
const FIRST_RATE: f32 = 0.05;

type Values = [f32; Feature::COUNT];

struct TuningState {
    games_begun: u64,
    values: Values,
}

/// Plays `games` games from the weights in `start`, the text of `assets/weights.txt`, and returns the new text.
/// `report` gets the games played and the weights so far. On one thread, a seed always gives the same result.
pub fn tune_weights(
    start: &str,
    games: u64,
    seed: u64,
    threads: usize,
    report: &(dyn Fn(u64, &str) + Sync),
) -> Result<String, String> {
    let start = Weights::parse(start).map_err(|error| error.to_string())?.0.map(|weight| weight as f32);
    let state = Mutex::new(TuningState { games_begun: 0, values: start });
    let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
    let next_game = || {
        let mut state = lock();
        state.games_begun += 1;
        (state.games_begun <= games).then_some((state.games_begun, state.values))
    };
    let work = || {
        while let Some((game, centre)) = next_game() {
            let mut random = Random::new(seed, game);
            let nudge = random_nudge(&start, &mut random);
            let sides = [1.0, -1.0].map(|sign| rounded(moved(centre, nudge, sign)));
            let advantage = advantage(sides, random.below(usize::MAX) as u64);
            let rate = FIRST_RATE * (1.0 - 0.8 * game as f32 / games as f32);
            let mut state = lock();
            state.values = moved(state.values, nudge, rate * advantage);
            report(game, &rounded(state.values).text());
        }
    };
    std::thread::scope(|scope| (0..threads.max(1)).for_each(|_| drop(scope.spawn(work))));
    Ok(rounded(lock().values).text())
}

/// Each tuned weight goes up or down, by more the larger it was at the start.
fn random_nudge(start: &Values, random: &mut Random) -> Values {
    from_fn(|index| if index < TUNED { (start[index].abs() * 0.3 + 6.0) * random.pick(&[-1.0, 1.0]) } else { 0.0 })
}

fn moved(values: Values, nudge: Values, share: f32) -> Values {
    from_fn(|index| values[index] + share * nudge[index])
}

fn rounded(values: Values) -> Weights {
    Weights(values.map(|value| value.round() as i32))
}

/// How much better the first did, from about -1 to 1. The attack that each made tells even when neither wins.
fn advantage(weights: [Weights; 2], seed: u64) -> f32 {
    let [mut first, mut second] = weights.map(|weights| Computer::with(weights, BUDGET));
    let result = duel::play([&mut first, &mut second], seed, seed as usize % 2, MOST_PIECES);
    let lead = (result.attack[0] as f32 - result.attack[1] as f32) / 25.0;
    result.winner.map_or(0.0, |winner| 0.6 - 1.2 * winner as f32) + lead.clamp(-1.0, 1.0)
}
