use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use serde_json::json;

use super::progress_bar::ProgressBar;
use super::{arguments, output};
use crate::bot::solver::{Answer, Effort, Field, Hold, Moves, Pattern, Problem, Progress, Queue};
use crate::exchange::fumen;
use crate::game::rotation::SRS;
use crate::game::{Piece, Turn};
use crate::util::io::read_limited;
use crate::util::task::Cancel;
use crate::util::text::{self, bad_value};

const LARGEST_FILE: u64 = 16 << 20;
const MOST_THREADS: i64 = 256;
const PROGRESS_STEPS: u64 = 1000;

/// Count the queues of a pattern with which a board has a perfect clear
#[derive(clap::Args)]
#[command(after_help = PATTERNS, allow_negative_numbers = true)]
pub struct Args {
    /// The rows that must clear, 1 to 6
    #[arg(long, value_name = "N")]
    lines: usize,
    /// A pattern of up to 5,000,000 queues, or @FILE with a pattern a line
    #[arg(long, value_name = "PATTERN")]
    queue: String,
    /// Rows from the top down, such as "GGG.....GG,GGG....GGG"
    #[arg(long, value_name = "ROW,ROW", default_value = "", hide_default_value = true)]
    board: String,
    /// Play the pieces in their order
    #[arg(long)]
    no_hold: bool,
    /// Leave out half turns, as published figures do
    #[arg(long)]
    no_flip: bool,
    /// By default one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
}

const PATTERNS: &str = "\
Patterns:
  T                 that piece
  [SZL]  [^TI]  *   one of these; one of the others; any one
  [SZL]p2  *p4      every ordered choice of that many
  [SZL]!  *!        every order of the whole set
  A,B  AB           A then B
  A;B               either, if they are equally long
A held piece is written first.";

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let board = arguments::parse_board(&self.board)?;
        let field = Field::new(&board, self.lines)?;
        let hold = if self.no_hold { Hold::Off } else { Hold::On };
        let pattern = self.pattern()?;
        let blame = |cause: String| bad_value("queue", &self.queue, cause);
        let (given, needed) = (pattern.length(), field.pieces());
        ensure!(given >= needed, blame(format!("it has {given} pieces, and {} lines need {needed}", self.lines)));
        let queues = pattern.queues(hold.reach(needed)).map_err(|cause| blame(cause.to_string()))?;

        let turns: &[Turn] = if self.no_flip {
            &[Turn::Clockwise, Turn::Anticlockwise]
        } else {
            &[Turn::Clockwise, Turn::Anticlockwise, Turn::Half]
        };
        let answer = self.solve_with_progress(Problem { field, moves: &Moves::new(&SRS, turns), hold }, &queues);

        let mut result = json!({"solved": answer.solved, "total": queues.len()});
        if let Some(way) = answer.way {
            let placement = |piece: &Piece| json!({"piece": piece.kind, "cells": piece.sorted_cells()});
            result["placements"] = way.iter().map(placement).collect();
            result["fumen"] = fumen::encode(&fumen::pages_of_way(board, way)).into();
        }
        output::print(&result)
    }

    fn solve_with_progress(&self, problem: Problem, queues: &[Queue]) -> Answer {
        let bar = Mutex::new(ProgressBar::new(PROGRESS_STEPS));
        let report = |Progress { jobs_done, jobs, solved }| {
            if let Ok(mut bar) = bar.try_lock() {
                let done = PROGRESS_STEPS * jobs_done as u64 / jobs as u64;
                bar.show(done, format_args!("{solved} of {} solved", queues.len()));
            }
        };
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.threads.map_or_else(cores, usize::from);
        problem.solve(queues, &Effort { threads, cancel: &Cancel::default(), report: &report })
    }

    /// In a file, a line that starts with `#` is a comment.
    fn pattern(&self) -> Result<Pattern> {
        let Some(path) = self.queue.strip_prefix('@') else {
            return self.queue.parse().map_err(|cause| bad_value("queue", &self.queue, cause));
        };
        let text = text::decode_lossily(&read_limited(path.as_ref(), LARGEST_FILE)?);
        let mut pattern = Pattern::default();
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim_start().starts_with('#')) {
            let added = line.parse().and_then(|other| pattern.add(other));
            added.map_err(|cause| bad_value(&format!("{path}, line {number}"), line, cause))?;
        }
        Ok(pattern)
    }
}
