//! Who can be played against, and the controller for each.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::{Controller, LocalInput};
use crate::bot::{BotDriver, Brain, Computer, LEVELS, is_like_modern};
use crate::exchange::tbp::{self, OutsideBot, Timing};
use crate::game::Rules;
use crate::replay::OpponentId;
use crate::util::task::Waker;
use crate::util::text::quote;

/// How long a bot may think about each piece, in a game that has a clock.
const THINK_TIME: Duration = Duration::from_millis(40);

#[derive(Clone, Debug, PartialEq)]
pub enum Opponent {
    Computer(u32),
    Human,
    /// A command line, which only the player's own command line can give.
    Bot(String),
}

impl Opponent {
    /// `human`, `cpu:LEVEL`, or else a bot's command line.
    pub fn parse(text: &str) -> Result<Self> {
        let means_computer = text.split(':').next().is_some_and(|kind| kind.trim().eq_ignore_ascii_case("cpu"));
        Ok(match text.parse() {
            Ok(OpponentId::Computer(level)) if LEVELS.contains(&level) => Self::Computer(level),
            _ if means_computer => bail!("{} is no level of the computer; expected cpu:1 to cpu:10", quote(text)),
            Ok(OpponentId::Bot(_) | OpponentId::Online) | Err(_) => Self::Bot(text.into()),
            Ok(id) => Self::from_id(&id),
        })
    }

    /// Those that the menu lists.
    pub fn offered() -> Vec<Self> {
        LEVELS.map(Self::Computer).chain([Self::Human]).collect()
    }

    /// A file never starts a program, so the computer stands in for an outside bot.
    pub fn from_id(id: &OpponentId) -> Self {
        match id {
            OpponentId::Computer(level) => Self::Computer(*level.clamp(LEVELS.start(), LEVELS.end())),
            OpponentId::Bot(_) => Self::Computer(*LEVELS.end()),
            OpponentId::Human | OpponentId::Online => Self::Human,
        }
    }

    pub fn id(&self) -> OpponentId {
        match self {
            Self::Computer(level) => OpponentId::Computer(*level),
            Self::Human => OpponentId::Human,
            Self::Bot(command) => OpponentId::Bot(tbp::program_name(command)),
        }
    }

    /// The bot protocol has no way to tell a bot other rules.
    pub fn check_rules(&self, rules: &Rules) -> Result<()> {
        let is_possible = !matches!(self, Self::Bot(_)) || is_like_modern(rules);
        ensure!(
            is_possible,
            "opponent: an outside bot plays only rules like modern, not {}; use cpu:1 to cpu:10",
            quote(&rules.id)
        );
        Ok(())
    }

    /// For a game without a clock. None if it does not choose placements. It fails if an outside bot cannot be started.
    pub fn brain(&self, think_time: Duration, timing: Timing, seed: u64) -> Result<Option<Box<dyn Brain>>> {
        Ok(match self {
            Self::Computer(level) => Some(Box::new(Computer::new(*level, think_time, seed))),
            Self::Human => None,
            Self::Bot(command) => Some(Box::new(OutsideBot::start(command, think_time, timing)?)),
        })
    }

    /// It fails if an outside bot cannot be started.
    pub fn controller(&self, seed: u64, waker: &Waker) -> Result<Controller> {
        let at_pace_of = |level: u32, brain: Box<dyn Brain>| {
            Controller::Bot(Box::new(BotDriver::new(brain, Computer::pace(level), waker.clone())))
        };
        Ok(match self {
            Self::Computer(level) => at_pace_of(*level, Box::new(Computer::new(*level, THINK_TIME, seed))),
            Self::Human => Controller::Local(LocalInput::default()),
            Self::Bot(command) => {
                at_pace_of(*LEVELS.end(), Box::new(OutsideBot::start(command, THINK_TIME, Timing::Clock)?))
            }
        })
    }
}
