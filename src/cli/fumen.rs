use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use crate::exchange::fumen::{self, Page};
use crate::exchange::text;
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
        super::print(&json!({"pages": read(&self.data)?.iter().map(page).collect::<Value>()}))
    }
}

pub fn read(data: &str) -> Result<Vec<Page>> {
    if data == "-" {
        fumen::decode(&text::decode(&text::read_limited(data.as_ref(), fumen::LONGEST_TEXT as u64)?)?)
    } else {
        fumen::decode(data)
    }
}
