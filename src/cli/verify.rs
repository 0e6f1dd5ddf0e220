use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::{arguments, output};
use crate::exchange::outcome::Outcome;
use crate::replay::Summary;

/// Play a replay again and print its outcome; exit 1 if that differs from the result that the file states
#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let replay = arguments::read_replay(&self.file)?;
        let (session, false_news) = replay.play_and_audit()?;
        let actual = Summary::of(session.game());
        let code = output::print(&Outcome::of(&session))?;
        if let Some(cause) = false_news {
            return Ok(output::check_failed(cause));
        }
        if let Some(stated) = replay.result
            && stated != actual
        {
            let cause = format!("the file states {}, but its game gives {}", json!(stated), json!(actual));
            return Ok(output::check_failed(cause));
        }
        Ok(code)
    }
}
