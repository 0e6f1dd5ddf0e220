use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

use super::{arguments, output};
use crate::bot::movegen::{BitBoard, perft};
use crate::game::PieceKind;
use crate::util::text::{bad_value, quote};

/// Each further piece takes some twenty-five times as long, and eight take minutes.
const LONGEST_QUEUE: usize = 8;

/// Count the ways to place a queue of pieces, with the computer player's move generator
#[derive(clap::Args)]
pub struct Args {
    /// Up to 8 pieces, placed in order and without hold
    #[arg(long, value_name = "IOLJ")]
    queue: String,
    /// Rows from the top down, such as "##........,#.########"
    #[arg(long, value_name = "ROW,ROW", default_value = "", hide_default_value = true)]
    board: String,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let queue = PieceKind::parse_all(&self.queue).map_err(|cause| bad_value("queue", &self.queue, cause))?;
        ensure!(queue.len() <= LONGEST_QUEUE, "queue is {}; the limit is {LONGEST_QUEUE} pieces", quote(&self.queue));
        let board = arguments::parse_board(&self.board)?;
        let started = Instant::now();
        let nodes = perft(&BitBoard::of(&board), &queue);
        output::print(&json!({"nodes": nodes, "seconds": started.elapsed().as_secs_f64()}))
    }
}
