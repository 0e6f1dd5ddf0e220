use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::app::screens::Viewer;

/// Open a replay in the viewer
#[derive(clap::Args)]
pub struct Args {
    pub file: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let replay = super::read_replay(&self.file)?;
        super::open_window(|context| Ok(Box::new(Viewer::new(replay, context))))
    }
}
