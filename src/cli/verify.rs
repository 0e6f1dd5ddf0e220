use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::common;
use crate::exchange::outcome::Outcome;
use crate::replay::Summary;
use crate::util::io::warn;

/// Play a replay again and print its outcome; exit 1 if that differs from the result that the file states
#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let replay = common::read_replay(&self.file)?;
        let (session, false_news) = replay.play_and_audit()?;
        let actual = Summary::of(session.game());
        let code = common::print(&Outcome::of(&session))?;
        if let Some(cause) = false_news {
            warn(cause);
            return Ok(ExitCode::from(common::CHECK_FAILED));
        }
        let Some(stated) = replay.result.filter(|stated| *stated != actual) else { return Ok(code) };
        warn(format!("the file states {}, but its game gives {}", json!(stated), json!(actual)));
        Ok(ExitCode::from(common::CHECK_FAILED))
    }
}
