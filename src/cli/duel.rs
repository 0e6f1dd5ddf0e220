use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::json;

use super::progress::Progress;
use crate::app::play::Opponent;
use crate::bot::duel::{self, MOST_PIECES};

/// Play two bots against each other without a window. They place pieces in turn, with no clock
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// cpu:1 to cpu:10, or a bot's command line
    a: String,
    /// Likewise
    b: String,
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// Of the first game's pieces
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The time for each move
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u64).range(0..=60_000))]
    think_ms: u64,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let sides = [Opponent::parse(&self.a)?, Opponent::parse(&self.b)?];
        let start = |side: usize| {
            let brain = sides[side].brain(Duration::from_millis(self.think_ms), self.seed.wrapping_add(side as u64))?;
            brain.context("a side is \"human\", but a duel is between bots")
        };
        let mut brains = [start(0)?, start(1)?];
        let mut progress = Progress::new(self.games);
        let mut wins = [0; 2];
        let mut draws = 0;
        let mut forfeits = [0; 2];
        let mut pieces = [0; 2];
        let mut attack = [0; 2];
        let mut restarted_for = [None; 2];
        for game in 0..self.games {
            let [a, b] = &mut brains;
            let outcome =
                duel::play([a.as_mut(), b.as_mut()], self.seed.wrapping_add(game), game as usize % 2, MOST_PIECES);
            *outcome.winner.map_or(&mut draws, |winner| &mut wins[winner]) += 1;
            for side in 0..2 {
                pieces[side] += u64::from(outcome.pieces[side]);
                attack[side] += u64::from(outcome.attack[side]);
            }
            progress.show(game + 1, &format!("{} - {}, {draws} drawn", wins[0], wins[1]));
            let Some((cause, loser)) = outcome.forfeit.zip(outcome.winner.map(|winner| 1 - winner)) else { continue };
            super::warn([format!("game {}: {} forfeits: {cause}", game + 1, ["A", "B"][loser])]);
            forfeits[loser] += 1;
            // A bot gets a fresh start, unless it has just had one and failed before its first piece.
            let is_hopeless = restarted_for[loser].replace(game + 1) == Some(game) && outcome.pieces[loser] == 0;
            match start(loser) {
                Ok(brain) if !is_hopeless => brains[loser] = brain,
                _ => {
                    let left = self.games - game - 1;
                    super::warn((left > 0).then(|| format!("it also forfeits the {left} games that are left")));
                    wins[1 - loser] += left;
                    forfeits[loser] += left;
                    break;
                }
            }
        }
        super::print(&json!({"wins": wins, "draws": draws, "forfeits": forfeits, "pieces": pieces, "attack": attack}))
    }
}
