use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde_json::json;

use super::common;
use super::progress_bar::ProgressBar;
use crate::bot::coach::{can_review, grade};
use crate::game::Seat;
use crate::replay::{Moves, Timeline};
use crate::ui::{Texts, words};
use crate::util::names::Named;

/// Grade every placement of a solo modern game against the computer's best
#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let replay = common::read_replay(&self.file)?;
        let (setup, file) = (&replay.header.setup, self.file.display());
        ensure!(
            can_review(setup),
            "{file} is \"{} {}\"; only a solo game of modern can be reviewed",
            setup.rules().id,
            setup.mode().name()
        );
        let timeline = Timeline::open(replay)?;
        let moves = Moves::of(&timeline, Seat::FIRST);
        let mut progress = ProgressBar::new(moves.len() as u64);
        let graded = moves.map(|played| grade(&played)).zip(0..).map(|(grade, index)| {
            progress.show(index + 1, "");
            json!({
                "index": index,
                "piece": grade.played.piece.kind,
                "played": grade.played.piece.sorted_cells(),
                "best": grade.best.piece.sorted_cells(),
                "best_piece": grade.best.piece.kind,
                "loss": grade.loss,
                "reason": grade.reason,
                "text": grade.reason.map(|reason| Texts::ENGLISH.get(words::reason(reason))),
            })
        });
        common::print_list("moves", graded)
    }
}
