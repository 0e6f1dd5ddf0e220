use std::process::ExitCode;

use anyhow::{Error, Result, anyhow, ensure};

use crate::app::play::{Launch, Opponent, Play};
use crate::game::dial::quote;
use crate::game::{Choice, Kind, modes, rules};
use crate::ui::Themes;

/// Start a game at once
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[arg(long, value_name = "R", help = one_of(rules::ALL.iter().map(|rules| rules.id)))]
    rules: Option<String>,
    #[arg(long, value_name = "M", help = one_of(modes::ALL.iter().map(|mode| mode.id)))]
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
        let theme = self.theme.map(|name| super::find_theme(Some(&name), launch.choice.rules)).transpose()?;
        super::open_window(|context| {
            context.theme_override = theme.map(|theme| theme.name);
            Ok(Play::try_start(launch, context)?)
        })
    }

    fn launch(&self) -> Result<Launch> {
        let mode = self.opponent.as_ref().map(|_| "versus").or(self.fumen.as_ref().map(|_| "practice"));
        let rules = self.rules.as_deref().or(mode.map(|_| "modern"));
        let mode = self.mode.as_deref().or(mode);
        let letters = self.pieces.as_deref().unwrap_or_default();
        let mut launch = Launch {
            seed: self.seed,
            pieces: Kind::parse_all(letters).map_err(|cause| anyhow!("pieces is {}; {cause}", quote(letters)))?,
            pages: self.fumen.as_deref().map(super::fumen::read).transpose()?.unwrap_or_default(),
            ..Launch::new(Choice::resolve(rules, mode, self.goal, self.level).map_err(Error::msg)?)
        };
        if let Some(opponent) = &self.opponent {
            ensure!(launch.setup().sides() == 2, "opponent is {}, but only the mode versus has one", quote(opponent));
            launch.opponent = Opponent::parse(opponent)?;
        }
        launch.setup().check().map_err(Error::msg)?;
        Ok(launch)
    }
}
