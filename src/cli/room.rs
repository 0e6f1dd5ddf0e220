//! What the commands for online matches share.

use anyhow::{Result, anyhow};

use super::arguments;
use crate::game::{GameKind, KindRequest, Mode, Seat, rules};
use crate::net::limits::MOST_ROUNDS_TO_WIN;
use crate::net::transport::Network;
use crate::net::{Terms, Trouble};
use crate::replay::Name;
use crate::store::{Folders, KnownNames, LoadedSettings, RuleBook};
use crate::ui::{Texts, online_words};
use crate::util::names::Named;
use crate::util::task::Waker;
use crate::util::text::bad_value;

/// They count only for whoever opens the room.
#[derive(clap::Args)]
pub struct TermsArgs {
    /// For a room that you open: a rule set or a rule file; by default modern
    #[arg(long, value_name = "R|F.toml")]
    rules: Option<String>,
    /// For a room that you open: the players that a match waits for, 2 to 8
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(2..=Seat::MOST as u64))]
    players: Option<u64>,
    /// For a room that you open: the rounds to win
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=u64::from(MOST_ROUNDS_TO_WIN)))]
    goal: Option<u64>,
    /// For a room that you open: the starting level
    #[arg(long, value_name = "N")]
    level: Option<u64>,
}

impl TermsArgs {
    pub fn terms(&self) -> Result<Terms> {
        let rules = self.rules.as_deref().map_or(Ok(rules::modern()), arguments::find_rules)?;
        let kind = GameKind::resolve(KindRequest {
            rules: Some(rules),
            mode: Some(Mode::Versus.name()),
            goal: self.goal,
            level: self.level,
            ..KindRequest::default()
        })?;
        Ok(Terms::new(&kind, self.players.map(|count| count as usize)))
    }
}

/// `flag` is what the message calls it.
pub fn read_name(flag: &str, text: Option<&str>) -> Result<Option<Name>> {
    text.map(|text| Name::try_from(text.to_owned()).map_err(|cause| bad_value(flag, text, cause))).transpose()
}

/// A network that uses the relay of the player's settings.
pub fn network() -> Network {
    let known = KnownNames { themes: &[], languages: &[], rules: &RuleBook::default() };
    let settings = LoadedSettings::read(&Folders::locate(), known).settings;
    Network::new(Waker::default()).with_relay(settings.online.relay)
}

pub fn explain(trouble: &Trouble) -> anyhow::Error {
    anyhow!(online_words::trouble(trouble, Texts::ENGLISH))
}
