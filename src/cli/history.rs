use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use crate::store::{Folders, Record, history};

/// Print the finished games, oldest first
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let folders = Folders::locate();
        let (records, problems) = history::read(&folders);
        super::warn(problems);
        let game =
            |record: Record| json!(Record { replay: record.replay_path(&folders).to_string_lossy().into(), ..record });
        super::print(&json!({"games": records.into_iter().map(game).collect::<Value>()}))
    }
}
