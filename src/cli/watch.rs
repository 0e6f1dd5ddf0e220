use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::{common, window};
use crate::app::Route;

/// Open a replay in the viewer
#[derive(clap::Args)]
pub struct Args {
    pub file: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let replay = common::read_replay(&self.file)?;
        window::open(Route::Viewer(Box::new(replay)), None)
    }
}
