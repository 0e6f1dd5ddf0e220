use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;

use super::{arguments, window};
use crate::app::Route;
use crate::replay::Timeline;

/// Open a replay in the viewer
#[derive(clap::Args)]
pub struct Args {
    pub file: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let timeline = Timeline::open(arguments::read_replay(&self.file)?)?;
        window::open(Route::Viewer(Arc::new(timeline)), None)
    }
}
