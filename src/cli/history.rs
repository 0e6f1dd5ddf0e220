use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::common;
use crate::store::{Folders, Record, history};
use crate::util::io::warn;

/// Print the finished games, oldest first
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let folders = Folders::locate();
        let (records, problems) = history::read(&folders);
        problems.iter().for_each(warn);
        common::print(&json!({"games": records.iter().map(|record| game(record, &folders)).collect::<Value>()}))
    }
}

/// Spelled out, so that the file's format can change while this stays.
fn game(record: &Record, folders: &Folders) -> Value {
    json!({
        "rules": record.rules.id,
        "mode": record.mode,
        "goal": record.goal,
        "level": record.level,
        "score": record.score,
        "lines": record.lines,
        "ms": record.ms,
        "pieces": record.pieces,
        "ending": record.ending,
        "started_unix": record.started_unix,
        "ranked": record.ranked,
        "replay": record.replay_path(folders).to_string_lossy(),
    })
}
