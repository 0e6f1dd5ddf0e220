use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::progress::Progress;
use crate::bot::review::{can_review, grade};
use crate::ui::Texts;

/// Grade every placement of a solo modern game against the computer's best
#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let replay = super::read_replay(&self.file)?;
        let (setup, file) = (&replay.header.setup, self.file.display());
        ensure!(
            can_review(setup),
            "{file} is \"{} {}\"; only a solo game of modern can be reviewed",
            setup.rules.id,
            setup.mode.id
        );
        let moves = replay.moves();
        let texts = Texts::english();
        let mut progress = Progress::new(moves.len() as u64);
        let graded = moves.iter().map(grade).zip(0..).map(|(grade, index)| {
            progress.show(index + 1, "");
            json!({
                "index": index,
                "piece": grade.played.piece.kind,
                "played": grade.played.piece.sorted_cells(),
                "best": grade.best.piece.sorted_cells(),
                "best_piece": grade.best.piece.kind,
                "loss": grade.loss,
                "reason": grade.reason,
                "text": grade.reason.map(|reason| texts.of("reason", reason)),
            })
        });
        super::print(&json!({"moves": graded.collect::<Value>()}))
    }
}
