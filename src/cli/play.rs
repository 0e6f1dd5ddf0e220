use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::{arguments, window};
use crate::app::{Launch, Route};
use crate::game::{GameKind, KindRequest, Mode, PieceKind, rules};
use crate::input::Seating;
use crate::replay::Timeline;
use crate::run::Opponent;
use crate::ui::Themes;
use crate::util::names::Named;
use crate::util::text::{bad_value, quote};

/// Start a game at once
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[arg(long, value_name = "R|F.toml", help = one_of(rules::IDS.into_iter()) + ", one of your own, or a rule file")]
    rules: Option<String>,
    #[arg(long, value_name = "M", help = one_of(Mode::OFFERED.iter().map(|mode| mode.name())))]
    mode: Option<String>,
    /// Lines to clear, where 0 is endless; in backfire, rows to send; in versus, rounds to win
    #[arg(long, value_name = "N")]
    goal: Option<u64>,
    /// The starting level, or the starting stage
    #[arg(long, value_name = "N")]
    level: Option<u64>,
    /// rising (the default) or steady
    #[arg(long, value_name = "S")]
    speed: Option<String>,
    /// In survival and practice, the rows a minute that rise
    #[arg(long, value_name = "N")]
    garbage_rate: Option<u64>,
    /// In survival, backfire and practice, the chance in percent that a row's hole moves
    #[arg(long, value_name = "N")]
    messiness: Option<u64>,
    /// In practice, your own attack returns
    #[arg(long)]
    backfire: bool,
    /// A challenge's code, daily, or the date of a daily one
    #[arg(long, value_name = "CODE", conflicts_with_all = GAME_FLAGS)]
    challenge: Option<String>,
    /// Race a replay, on its rules and its seed
    #[arg(long, value_name = "FILE", conflicts_with_all = GAME_FLAGS, conflicts_with = "challenge")]
    race: Option<PathBuf>,
    /// A puzzle: its id, daily, a date, a file, or its link
    #[arg(long, value_name = "ID|FILE", conflicts_with_all = GAME_FLAGS, conflicts_with_all = ["challenge", "race"])]
    puzzle: Option<String>,
    /// Drill an opener, by its id, or any fumen
    #[arg(long, value_name = "ID|DATA", conflicts_with_all = GAME_FLAGS, conflicts_with_all = ["challenge", "race", "puzzle"])]
    drill: Option<String>,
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
    /// In versus, 2 to 4; the opponent has all but the first
    #[arg(long, value_name = "N")]
    seats: Option<u64>,
}

/// The flags that describe a game. A challenge, a replay, a puzzle and a drill bring their own.
const GAME_FLAGS: [&str; 13] = [
    "rules",
    "mode",
    "goal",
    "level",
    "speed",
    "garbage_rate",
    "messiness",
    "backfire",
    "seed",
    "pieces",
    "fumen",
    "opponent",
    "seats",
];

/// A list for the help, in which the first is the default.
fn one_of(names: impl Iterator<Item = &'static str>) -> String {
    names.collect::<Vec<_>>().join(", ").replacen(',', " (the default),", 1)
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let launch = self.launch()?;
        let theme = self.theme.map(|name| arguments::find_theme(Some(&name), &launch.setup(), None)).transpose()?;
        let route = match (&self.puzzle, &self.drill) {
            (Some(name), _) => Route::Puzzle(arguments::find_puzzle(name)?),
            (_, Some(name)) => Route::Drill(arguments::find_drill(name)?),
            (None, None) => Route::Game(Box::new(launch)),
        };
        window::open(route, theme.map(|theme| theme.name.clone()))
    }

    fn launch(&self) -> Result<Launch> {
        if let Some(code) = &self.challenge {
            return Ok(Launch::of_challenge(arguments::find_challenge(code)?));
        }
        if let Some(file) = &self.race {
            let replay = arguments::read_replay(file)?;
            ensure!(!replay.setup().is_online, "{} is an online match, which cannot be raced", file.display());
            return Ok(Launch::against_rival(Arc::new(Timeline::open(replay)?)));
        }
        let letters = self.pieces.as_deref().unwrap_or_default();
        let mut launch = Launch {
            seed: self.seed,
            pieces: PieceKind::parse_all(letters).map_err(|cause| bad_value("pieces", letters, cause))?,
            fumen: self.fumen.as_deref().map(arguments::read_fumen).transpose()?.map(Arc::new),
            ..Launch::new(self.kind()?)
        };
        if let Some(opponent) = &self.opponent {
            ensure!(launch.kind.mode.is_match(), "opponent is {}, but only the mode versus has one", quote(opponent));
            launch.opponent = Opponent::parse(opponent)?;
            launch.opponent.check_rules(&launch.kind.rules)?;
        }
        if let Some(seats) = self.seats {
            let is_possible = launch.kind.mode.is_match() && (2..=Seating::MOST_PEOPLE as u64).contains(&seats);
            ensure!(
                is_possible,
                bad_value("seats", seats, format!("expected 2 to {}, in versus", Seating::MOST_PEOPLE))
            );
            launch.match_seats = seats as usize;
        }
        launch.setup().check()?;
        Ok(launch)
    }

    fn kind(&self) -> Result<GameKind> {
        let is_match = self.opponent.is_some() || self.seats.is_some();
        let implied_mode = if is_match { Some(Mode::Versus) } else { self.fumen.as_ref().map(|_| Mode::Practice) };
        let rules = self.rules.as_deref().map(arguments::find_rules).transpose()?;
        Ok(GameKind::resolve(KindRequest {
            rules: rules.or(implied_mode.map(|_| rules::modern())),
            mode: self.mode.as_deref().or(implied_mode.map(Mode::name)),
            goal: self.goal,
            level: self.level,
            speed: self.speed.as_deref(),
            garbage_rate: self.garbage_rate,
            messiness: self.messiness,
            backfire: self.backfire.then_some(true),
        })?)
    }
}
