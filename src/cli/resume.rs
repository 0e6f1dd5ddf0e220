use std::process::ExitCode;

use anyhow::Result;

use super::window;
use crate::app::Route;

/// Open the unfinished game, paused
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        window::open(Route::Continue, None)
    }
}
