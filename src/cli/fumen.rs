use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::{arguments, output};
use crate::exchange::fumen::Page;
use crate::game::Location;

/// Print the pages of a fumen
#[derive(clap::Args)]
pub struct Args {
    /// A string or a link of at most 1 MB, or - for standard input
    data: String,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let page = |page: &Page| {
            let piece = page.piece.map(Location::from);
            json!({"board": page.board, "comment": page.comment, "piece": piece})
        };
        output::print_list("pages", arguments::read_fumen(&self.data)?.pages.iter().map(page))
    }
}
