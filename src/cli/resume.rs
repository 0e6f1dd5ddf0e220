use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::app::play::Suspended;

/// Open the unfinished game, paused
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        super::open_window(|context| {
            Ok(Suspended::find(context).context("there is no unfinished game to resume")?.resume(context))
        })
    }
}
