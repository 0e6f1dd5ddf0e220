use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use strum::VariantArray;

use super::{common, window};
use crate::app::{Launch, Route};
use crate::game::{GameKind, Mode, PieceKind, rules};
use crate::run::Opponent;
use crate::ui::Themes;
use crate::util::names::Named;
use crate::util::text::{bad_value, quote};

/// Start a game at once
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[arg(long, value_name = "R", help = one_of(rules::all().iter().map(|rules| rules.id.as_str())))]
    rules: Option<String>,
    #[arg(long, value_name = "M", help = one_of(Mode::VARIANTS.iter().map(|mode| mode.name())))]
    mode: Option<String>,
    /// Lines to clear, where 0 is endless; in versus, rounds to win
    #[arg(long, value_name = "N")]
    goal: Option<u64>,
    /// The starting level, or the starting stage
    #[arg(long, value_name = "N")]
    level: Option<u64>,
    /// Fixes the pieces; such a game sets no record
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Pieces to deal first
    #[arg(long, value_name = "IOT")]
    pieces: Option<String>,
    #[arg(long, value_name = "T", help = Themes::built_in_names().join(", ") + ", or one of your own")]
    theme: Option<String>,
    /// A fumen string or link to start from; implies modern practice
    #[arg(long, value_name = "DATA")]
    fumen: Option<String>,
    /// human, cpu:1 to cpu:10 (by default cpu:3), or a bot's command line; implies modern versus
    #[arg(long, value_name = "WHO")]
    opponent: Option<String>,
}

fn one_of(names: impl Iterator<Item = &'static str>) -> String {
    names.collect::<Vec<_>>().join(", ").replacen(',', " (the default),", 1)
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let launch = self.launch()?;
        let theme = self.theme.map(|name| common::find_theme(Some(&name), &launch.kind.rules, None)).transpose()?;
        window::open(Route::Game(Box::new(launch)), theme.map(|theme| theme.name.clone()))
    }

    fn launch(&self) -> Result<Launch> {
        let implied_mode = match (&self.opponent, &self.fumen) {
            (Some(_), _) => Some(Mode::Versus),
            (None, Some(_)) => Some(Mode::Practice),
            (None, None) => None,
        };
        let rules = self.rules.as_deref().or(implied_mode.map(|_| "modern"));
        let mode = self.mode.as_deref().or(implied_mode.map(Mode::name));
        let letters = self.pieces.as_deref().unwrap_or_default();
        let mut launch = Launch {
            seed: self.seed,
            pieces: PieceKind::parse_all(letters).map_err(|cause| bad_value("pieces", letters, cause))?,
            fumen: self.fumen.as_deref().map(common::read_fumen).transpose()?.map(Arc::new),
            ..Launch::new(GameKind::resolve(rules, mode, self.goal, self.level)?)
        };
        if let Some(opponent) = &self.opponent {
            ensure!(launch.kind.mode.is_match(), "opponent is {}, but only the mode versus has one", quote(opponent));
            launch.opponent = Opponent::parse(opponent)?;
        }
        launch.setup().check()?;
        Ok(launch)
    }
}
