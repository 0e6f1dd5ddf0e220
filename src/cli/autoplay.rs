use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::progress_bar::ProgressBar;
use super::{arguments, output};
use crate::bot::{BotDriver, Budget, Computer, Hands, autoplay};
use crate::game::{Game, GameKind, KindRequest, Seat, Session, Setup};
use crate::replay::Header;
use crate::store::check_folder_of;
use crate::util::text::bad_value;

/// It has no time limit, so a seed always gives the same game.
const BUDGET: Budget = Budget::beam(100, 7);

/// Let the computer play alone, by keys, as fast as it can
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A rule set or a rule file; by default classic
    #[arg(long, value_name = "R|F.toml")]
    rules: Option<String>,
    /// Any but versus
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// As for play. A game without a goal also ends after 10,000 pieces
    #[arg(long, value_name = "N")]
    goal: Option<u64>,
    /// The starting level, or the starting stage
    #[arg(long, value_name = "N")]
    level: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// The first game's seed. Each later game has the next one
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The most taps a second of each hand
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=1000))]
    tap_hz: u32,
    /// Write the first game's replay
    #[arg(long, value_name = "F")]
    record: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let kind = GameKind::resolve(KindRequest {
            rules: self.rules.as_deref().map(arguments::find_rules).transpose()?,
            mode: self.mode.as_deref(),
            goal: self.goal,
            level: self.level,
            ..KindRequest::default()
        })?;
        ensure!(!kind.mode.is_match(), bad_value("mode", "versus", "autoplay is for one player; try duel"));
        if let Some(path) = &self.record {
            check_folder_of(path)?;
        }
        let mut computer = Computer::with(BUDGET);
        let mut progress = ProgressBar::new(self.games);
        let mut games = Vec::new();
        let mut total_score = 0;
        for index in 0..self.games {
            let mut setup = Setup::new(kind.clone(), self.seed.wrapping_add(index));
            setup.seats[0].handling = BotDriver::HANDLING;
            let mut session = Session::new(setup.clone());
            autoplay::play(&mut session, &mut computer, Hands::at_rate(self.tap_hz));
            if index == 0
                && let Some(path) = &self.record
            {
                output::write_replay(path, Header { pieces_known: true, ..Header::new(setup, 0) }, &session)?;
            }
            total_score += session.game().well(Seat::FIRST).stats().score;
            games.push(game_json(session.game()));
            progress.show(index + 1, "");
        }
        output::print(&json!({"games": games, "mean_score": total_score as f64 / self.games as f64}))
    }
}

fn game_json(game: &Game) -> Value {
    let well = game.well(Seat::FIRST);
    let stats = well.stats();
    json!({
        "score": stats.score,
        "lines": stats.lines,
        "ending": well.ending(),
        "pieces": stats.pieces,
        "quads": stats.quads,
        "attack": stats.attack,
        "ms": game.clock().as_ms(),
    })
}
