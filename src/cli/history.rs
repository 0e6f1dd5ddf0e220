use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::output;
use crate::store::history::Games;
use crate::store::{Folders, Record};
use crate::util::io::warn;

/// Print the finished games, oldest first
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let folders = Folders::locate();
        let mut games = Games::open(&folders);
        let code =
            output::print_list("games", games.by_ref().map(|record| game_json(&record.completed(&folders), &folders)));
        games.problems.iter().for_each(warn);
        code
    }
}

/// Spelled out, so that the file's format can change while this stays.
fn game_json(record: &Record, folders: &Folders) -> Value {
    let mut game = json!({
        "rules": record.rules.stored_id(),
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
        "rules_version": record.rules_version,
        "rules_name": record.rules.name,
        "speed": record.speed,
    });
    if !record.garbage.is_none() {
        game["garbage_rate"] = record.garbage.rate.into();
        game["messiness"] = record.garbage.messiness.into();
    }
    if let Some(seed) = record.challenge {
        game["challenge_seed"] = seed.into();
    }
    if let Some(rows) = record.dug {
        game["dug"] = rows.into();
    }
    if record.mode.is_match() {
        game["opponent"] = json!(record.opponent);
        game["wins"] = json!(record.wins);
        game["total_lines"] = json!(record.total_lines);
        game["total_pieces"] = json!(record.total_pieces);
    }
    if let Some(seat) = record.seat {
        game["seat"] = json!(seat);
        game["players"] = json!(record.players);
    }
    game
}
