use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::progress_bar::ProgressBar;
use super::{arguments, output};
use crate::bot::duel::{self, DuelResult, DuelTerms, MOST_PIECES};
use crate::bot::{Brain, is_like_modern};
use crate::exchange::tbp::Timing;
use crate::run::Opponent;
use crate::util::io::warn;
use crate::util::text::bad_value;

/// Play two bots against each other without a window. They place pieces in turn, with no clock
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// cpu:1 to cpu:10, or a bot's command line
    a: String,
    /// The same, for the other side
    b: String,
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// The seed of the first game's pieces
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The time for each move
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u64).range(0..=60_000))]
    think_ms: u64,
    /// Equal terms: the time is processor time, neither side sees its garbage meter, and a bot keeps its search
    #[arg(long)]
    fair: bool,
    /// modern, league, or a rule set or file like them
    #[arg(long, value_name = "R|F.toml", default_value = "modern")]
    rules: String,
}

/// Each pair is for A and B.
#[derive(Default, serde::Serialize)]
struct Totals {
    wins: [u64; 2],
    draws: u64,
    forfeits: [u64; 2],
    pieces: [u64; 2],
    attack: [u64; 2],
    /// It differs from run to run, so only a fair duel has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    processor_ms: Option<[u128; 2]>,
}

impl Totals {
    fn add(&mut self, result: &DuelResult) {
        match result.winner {
            Some(winner) => self.wins[winner] += 1,
            None => self.draws += 1,
        }
        for side in 0..2 {
            self.pieces[side] += u64::from(result.pieces[side]);
            self.attack[side] += u64::from(result.attack[side]);
        }
    }

    fn forfeit_the_rest(&mut self, loser: usize, left: u64) {
        if left > 0 {
            warn(format!("it also forfeits the {left} games that are left"));
        }
        self.wins[1 - loser] += left;
        self.forfeits[loser] += left;
    }
}

/// One side's bot, which is replaced by a fresh one after a forfeit.
struct Side {
    brain: Box<dyn Brain>,
    /// The processor time of the brains before this one.
    earlier_time: Duration,
    /// The first game of this brain, if it replaces another.
    restarted_for: Option<u64>,
}

impl Side {
    fn new(brain: Box<dyn Brain>) -> Self {
        Self { brain, earlier_time: Duration::ZERO, restarted_for: None }
    }

    fn time_used(&self) -> Duration {
        self.earlier_time + self.brain.time_used()
    }

    fn restart(&mut self, brain: Box<dyn Brain>, game: u64) {
        *self = Self { brain, earlier_time: self.time_used(), restarted_for: Some(game) };
    }
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let opponents = [Opponent::parse(&self.a)?, Opponent::parse(&self.b)?];
        let terms = self.terms()?;
        let start = |side: usize| self.start_brain(&opponents[side], side);
        let mut sides = [start(0)?, start(1)?].map(Side::new);
        let mut progress = ProgressBar::new(self.games);
        let mut totals = Totals::default();
        for game in 0..self.games {
            let [a, b] = &mut sides;
            let first = game as usize % 2;
            let result = duel::play([a.brain.as_mut(), b.brain.as_mut()], self.seed.wrapping_add(game), first, &terms);
            totals.add(&result);
            progress.show(game + 1, format!("{} - {}, {} drawn", totals.wins[0], totals.wins[1], totals.draws));
            let (Some(cause), Some(winner)) = (&result.forfeit, result.winner) else { continue };
            let loser = 1 - winner;
            warn(format!("game {}: {} forfeits: {cause}", game + 1, ["A", "B"][loser]));
            totals.forfeits[loser] += 1;
            // A bot gets a fresh start, unless it has just had one and failed before its first piece.
            let is_hopeless = sides[loser].restarted_for == Some(game) && result.pieces[loser] == 0;
            let restarted = if is_hopeless { None } else { start(loser).ok() };
            let Some(brain) = restarted else {
                totals.forfeit_the_rest(loser, self.games - game - 1);
                break;
            };
            sides[loser].restart(brain, game + 1);
        }
        if self.fair {
            totals.processor_ms = Some(sides.each_ref().map(|side| side.time_used().as_millis()));
        }
        output::print(&json!(totals))
    }

    fn terms(&self) -> Result<DuelTerms> {
        let rules = arguments::find_rules(&self.rules)?;
        let is_suited = is_like_modern(&rules) && rules.attack.is_some();
        ensure!(is_suited, bad_value("rules", &self.rules, "a duel needs rules like modern, with an attack"));
        Ok(DuelTerms { rules, most_pieces: MOST_PIECES, hides_meter: self.fair })
    }

    fn start_brain(&self, opponent: &Opponent, side: usize) -> Result<Box<dyn Brain>> {
        let timing = if self.fair { Timing::Processor } else { Timing::Clock };
        let brain =
            opponent.brain(Duration::from_millis(self.think_ms), timing, self.seed.wrapping_add(side as u64))?;
        brain.context("a side is \"human\", but a duel is between bots")
    }
}
