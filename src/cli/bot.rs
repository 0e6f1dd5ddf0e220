use std::process::ExitCode;

use anyhow::Result;

use crate::exchange::tbp;

/// Be a bot: the computer player, speaking the bot protocol (TBP) on standard input and output
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        tbp::serve(std::io::stdin().lock(), std::io::stdout().lock())?;
        Ok(ExitCode::SUCCESS)
    }
}
