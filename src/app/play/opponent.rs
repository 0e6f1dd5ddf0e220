//! Who plays the right side of a match.

use std::time::Duration;

use anyhow::{Result, bail};

use super::Seating;
use crate::app::Context;
use crate::bot::{Brain, Computer, LEVELS, Pilot, Thinker};
use crate::exchange::tbp::{self, OutsideBot};
use crate::exchange::text::printable;
use crate::game::dial::quote;
use crate::replay::Rival;
use crate::ui::Texts;

/// For each piece of a match in the window.
const THINK_TIME: Duration = Duration::from_millis(40);

#[derive(Clone, Debug, PartialEq)]
pub enum Opponent {
    Computer(u32),
    /// Seated as the pads at hand allow, unless the menu has said how.
    Human(Option<Seating>),
    /// A command line, which only the player's own command line can give.
    Bot(String),
}

impl Opponent {
    /// `human`, `cpu:LEVEL`, or else a bot's command line.
    pub fn parse(text: &str) -> Result<Self> {
        let means_computer = text.split(':').next().is_some_and(|kind| kind.trim().eq_ignore_ascii_case("cpu"));
        Ok(match text.parse() {
            Ok(Rival::Human) => Self::Human(None),
            Ok(Rival::Computer(level)) if LEVELS.contains(&level) => Self::Computer(level),
            _ if means_computer => bail!("{} is no level of the computer; expected cpu:1 to cpu:10", quote(text)),
            _ => Self::Bot(text.into()),
        })
    }

    /// A file never starts a program, so the computer stands in for an outside bot.
    pub(super) fn of(rival: Option<&Rival>) -> Self {
        match rival {
            Some(&Rival::Computer(level)) => Self::Computer(level.clamp(*LEVELS.start(), *LEVELS.end())),
            Some(Rival::Bot(_)) => Self::Computer(*LEVELS.end()),
            Some(Rival::Human) | None => Self::Human(None),
        }
    }

    pub(super) fn rival(&self) -> Rival {
        match self {
            Self::Computer(level) => Rival::Computer(*level),
            Self::Human(_) => Rival::Human,
            Self::Bot(command) => Rival::Bot(tbp::program_name(command)),
        }
    }

    /// None for a person.
    pub fn brain(&self, think_time: Duration, seed: u64) -> Result<Option<Box<dyn Brain>>> {
        Ok(match self {
            Self::Computer(level) => Some(Box::new(Computer::new(*level, think_time, seed))),
            Self::Human(_) => None,
            Self::Bot(command) => Some(Box::new(OutsideBot::start(command, think_time)?)),
        })
    }

    pub(super) fn pilot(&self, context: &Context) -> Result<Option<Pilot>> {
        let piece_time = Computer::piece_time(if let Self::Computer(level) = self { *level } else { *LEVELS.end() });
        let brain = self.brain(THINK_TIME, context.fresh_seed())?;
        Ok(brain.map(|brain| Pilot::new(1, Thinker::start(brain, context.waker.clone()), piece_time)))
    }

    pub fn offered() -> Vec<Self> {
        let seatings = [Seating::SplitKeyboard, Seating::KeyboardAndPad, Seating::TwoPads];
        LEVELS.map(Self::Computer).chain(seatings.map(|seating| Self::Human(Some(seating)))).collect()
    }

    pub fn describe(&self, texts: &Texts) -> String {
        match self {
            Self::Computer(level) => texts.fill("opponent.computer", &[level]),
            Self::Human(Some(Seating::KeyboardAndPad)) => texts.get("opponent.keyboard_and_pad").into(),
            Self::Human(Some(Seating::TwoPads)) => texts.get("opponent.two_pads").into(),
            Self::Human(_) => texts.get("opponent.split_keyboard").into(),
            Self::Bot(command) => printable(command, 20),
        }
    }

    pub fn help(&self, texts: &Texts) -> &'static str {
        texts.get(if matches!(self, Self::Human(_)) { "opponent.help.human" } else { "opponent.help.computer" })
    }
}
