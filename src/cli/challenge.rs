use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::json;

use super::{arguments, output};
use crate::exchange::challenge::Challenge;
use crate::game::GameKind;

/// Print a challenge's code, and the game that it stands for
#[derive(clap::Args)]
pub struct Args {
    /// A code, daily, a date as in 2027-01-31, or a replay
    #[arg(default_value = "daily")]
    which: String,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let challenge = if Path::new(&self.which).is_file() {
            let replay = arguments::read_replay(self.which.as_ref())?;
            Challenge::of(replay.setup()).context("this game has no code, since its seed alone does not fix it")?
        } else {
            arguments::find_challenge(&self.which)?
        };
        let GameKind { rules, mode, goal, level, speed, garbage } = &challenge.kind;
        output::print(&json!({
            "code": challenge.code(), "rules": rules.stored_id(), "rules_version": rules.version, "rules_name": rules.name,
            "mode": mode, "goal": goal, "level": level, "speed": speed, "garbage_rate": garbage.rate,
            "messiness": garbage.messiness, "seed": challenge.seed,
        }))
    }
}
