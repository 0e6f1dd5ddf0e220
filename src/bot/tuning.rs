//! Tunes the weights by self-play, with simultaneous perturbation (SPSA).
//!
//! Each game is between two copies whose weights are all nudged in opposite directions, and moves the weights a little
//! toward the better one's. Luck moves them too, so the result is their mean over the second half of the games.

use std::array::from_fn;
use std::sync::{Arc, Mutex, PoisonError};

use strum::EnumCount;

use super::duel::{self, DuelTerms};
use super::score::{Network, training};
use super::search::{Feature, WeightFile, Weights, search};
use super::{Brain, Budget, ForfeitCause, Placement, Position};
use crate::game::{Ending, GameKind, Mode, Random, Rules, Seat, Setup, rules};
use crate::util::task::Cancel;

/// Each game gets one of these, so that the weights suit narrow beams and wide ones. The narrow ones are quick.
const BUDGETS: [Budget; 4] = [Budget::beam(6, 6), Budget::beam(10, 6), Budget::beam(16, 7), Budget::beam(48, 7)];
const MOST_PIECES: u32 = 200;
const ROWS_TO_DIG: u32 = 30;
/// The share of a nudge by which a game moves the weights, at the start; it falls to half of this.
const FIRST_RATE: f32 = 0.03;

type Values = [f32; Feature::COUNT];

/// What a file of weights is for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Training {
    /// Matches of Modern.
    Modern,
    /// Matches of League.
    League,
    /// Digging, with the fewest pieces.
    Dig,
    /// The network that plays NES for score. An empty file starts a new one.
    Score,
}

/// Plays `games` games of Modern from the weights in `start`, the text of `assets/weights.txt`, and returns the new text.
/// `report` gets the games played and the weights so far. On one thread, a seed always gives the same result.
pub fn tune_weights(
    start: &str,
    games: u64,
    seed: u64,
    threads: usize,
    report: &(dyn Fn(u64, &str) + Sync),
) -> Result<String, String> {
    tune_by_spsa(Training::Modern, start, games, seed, threads, report)
}

/// Like [`tune_weights`], for the bytes of any of the files of weights. The network is always trained on one thread.
pub fn tune(
    training: Training,
    start: &[u8],
    games: u64,
    seed: u64,
    threads: usize,
    report: &(dyn Fn(u64, &[u8]) + Sync),
) -> Result<Vec<u8>, String> {
    if training != Training::Score {
        let report = |played: u64, text: &str| report(played, text.as_bytes());
        return tune_by_spsa(training, &String::from_utf8_lossy(start), games, seed, threads, &report).map(Vec::from);
    }
    let network = match start {
        [] => Network::random(&mut Random::new(seed, 1)),
        bytes => Network::parse(bytes).map_err(|error| error.to_string())?,
    };
    Ok(training::train(network, games, seed, &|played, network| report(played, &network.bytes())).bytes())
}

/// What the threads share.
struct TuningState {
    games: u64,
    games_begun: u64,
    values: Values,
    /// The mean of `values` over the last `games_in_mean` games.
    mean: Values,
    games_in_mean: u64,
}

impl TuningState {
    /// The game's number, from 1, and the values to nudge. None once all games have begun.
    fn begin_game(&mut self) -> Option<(u64, Values)> {
        self.games_begun += 1;
        (self.games_begun <= self.games).then_some((self.games_begun, self.values))
    }

    fn finish_game(&mut self, game: u64, nudge: Values, advantage: f32) {
        let rate = FIRST_RATE * (1.0 - 0.5 * game as f32 / self.games as f32);
        self.values = moved(self.values, nudge, rate * advantage);
        self.games_in_mean = if 2 * game > self.games { self.games_in_mean + 1 } else { 1 };
        let share = 1.0 / self.games_in_mean as f32;
        self.mean = from_fn(|index| self.mean[index] + share * (self.values[index] - self.mean[index]));
    }
}

fn tune_by_spsa(
    training: Training,
    start: &str,
    games: u64,
    seed: u64,
    threads: usize,
    report: &(dyn Fn(u64, &str) + Sync),
) -> Result<String, String> {
    let start = WeightFile::parse(start).map_err(|error| error.to_string())?;
    let text = |values: Values| start.text_with(rounded(values));
    let values = start.weights.0.map(|weight| weight as f32);
    let state = Mutex::new(TuningState { games, games_begun: 0, values, mean: values, games_in_mean: 0 });
    let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
    let next_game = || lock().begin_game();
    let work = || {
        while let Some((game, centre)) = next_game() {
            let mut random = Random::new(seed, game);
            let nudge = random_nudge(&start, &mut random);
            let budget = random.pick(&BUDGETS);
            let sides = [1.0, -1.0].map(|sign| Trainee { weights: rounded(moved(centre, nudge, sign)), budget });
            let advantage = advantage(training, sides, &mut random);
            let mut state = lock();
            state.finish_game(game, nudge, advantage);
            report(game, &text(state.mean));
        }
    };
    std::thread::scope(|scope| (0..threads.max(1)).for_each(|_| drop(scope.spawn(work))));
    Ok(text(lock().mean))
}

/// Each tuned weight goes up or down, by more the larger it was at the start.
fn random_nudge(start: &WeightFile, random: &mut Random) -> Values {
    let size = |index: usize| if start.lists(index) { start.weights.0[index].abs() as f32 * 0.3 + 6.0 } else { 0.0 };
    from_fn(|index| size(index) * random.pick(&[-1.0, 1.0]))
}

fn moved(values: Values, nudge: Values, share: f32) -> Values {
    from_fn(|index| values[index] + share * nudge[index])
}

fn rounded(values: Values) -> Weights {
    Weights(values.map(|value| value.round() as i32))
}

struct Trainee {
    weights: Weights,
    budget: Budget,
}

impl Brain for Trainee {
    fn think(&mut self, position: &Position, cancel: &Cancel) -> Result<Vec<Placement>, ForfeitCause> {
        Ok(search(position, &self.weights, self.budget, None, cancel).placements())
    }
}

/// How much better the first did, from about -1 to 1.
fn advantage(training: Training, sides: [Trainee; 2], random: &mut Random) -> f32 {
    match training {
        Training::Dig => advantage_in_dig(sides, random.short_seed()),
        Training::League => advantage_in_duel(sides, rules::named("league").expect("it is built in"), random),
        Training::Modern | Training::Score => advantage_in_duel(sides, rules::modern(), random),
    }
}

/// The attack that each made counts too, so that a draw still tells them apart.
fn advantage_in_duel([mut first, mut second]: [Trainee; 2], rules: Arc<Rules>, random: &mut Random) -> f32 {
    const WIN: f32 = 0.7;
    const FULL_LEAD_IN_ATTACK: f32 = 40.0;
    let seed = random.short_seed();
    let terms = DuelTerms { rules, most_pieces: MOST_PIECES, hides_meter: random.below(3) > 0 };
    let result = duel::play([&mut first, &mut second], seed, random.below(2), &terms);
    let lead = (result.attack[0] as f32 - result.attack[1] as f32) / FULL_LEAD_IN_ATTACK;
    result.winner.map_or(0.0, |winner| [WIN, -WIN][winner]) + lead.clamp(-1.0, 1.0)
}

fn advantage_in_dig(sides: [Trainee; 2], seed: u64) -> f32 {
    const FULL_LEAD_IN_PIECES: f32 = 15.0;
    let [first, second] = sides.map(|trainee| pieces_to_dig(trainee, seed) as f32);
    ((second - first) / FULL_LEAD_IN_PIECES).clamp(-1.0, 1.0)
}

fn pieces_to_dig(mut trainee: Trainee, seed: u64) -> u32 {
    let setup = Setup::new(GameKind { goal: ROWS_TO_DIG, ..GameKind::new(rules::modern(), Mode::Dig) }, seed);
    let mut well = duel::untimed_well(&setup, Seat::FIRST);
    while well.ending().is_none() && well.stats().pieces < MOST_PIECES {
        let turn = duel::take_turn(&mut trainee, &Position::of(&well), &mut well);
        if turn.is_err() {
            break;
        }
    }
    if well.ending() == Some(Ending::GoalReached) { well.stats().pieces } else { MOST_PIECES }
}
