use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{arguments, output};
use crate::bot::Placement;
use crate::exchange::fumen;
use crate::game::Well;
use crate::learn::keys::{self, ScriptTiming};
use crate::learn::search::{self, Dealt, Verdict};
use crate::learn::{PuzzleEntry, Source, course, file};
use crate::util::names::Named;
use crate::util::task::Cancel;

/// List the course's puzzles; or solve one, and grade it
#[derive(clap::Args)]
pub struct Args {
    /// An id, daily, a date, a puzzle's file, or its link
    puzzle: Option<String>,
    /// Print a scenario that solves it, for `simulate --puzzle`
    #[arg(long, requires = "puzzle")]
    solution: bool,
}

fn listed(entry: &PuzzleEntry) -> Value {
    let chapter = if let Source::Course(chapter) = entry.source { Some(chapter.name()) } else { None };
    json!({"id": entry.id, "chapter": chapter, "title": entry.puzzle.words.title})
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let Some(name) = &self.puzzle else { return output::print_list("puzzles", course::all().map(listed)) };
        let entry = arguments::find_puzzle(name)?;
        let puzzle = &entry.puzzle;
        ensure!(puzzle.goal.is_some(), "it has no goal, so it is only a position");
        let Dealt { seed, verdict } = search::deal(puzzle, 0, &Cancel::default());
        let solution = match verdict {
            Verdict::Solved(solution) => solution,
            Verdict::Impossible => return Ok(output::check_failed("it has no solution")),
            Verdict::Unknown => return Ok(output::check_failed("the search gave up")),
        };
        let start = puzzle.start(seed);
        let mut result = if self.solution {
            json!({"script": keys::script(start, &solution, ScriptTiming::INSTANT).context("no keys play the solution")?})
        } else {
            let pages = fumen::pages_of_way(puzzle.board.clone(), solution.iter().map(|placement| placement.piece));
            let mut graded = listed(&entry);
            graded["solution"] = solution.iter().copied().map(file::placement_text).collect();
            graded["fumen"] = fumen::encode(&pages).into();
            graded["grade"] = grade(start, &solution)?;
            graded
        };
        if !puzzle.queue.is_fixed() {
            result["seed"] = seed.into();
        }
        output::print(&result)
    }
}

fn grade(mut well: Well, solution: &[Placement]) -> Result<Value> {
    let fewest = match search::solve(&well, &Cancel::default()) {
        Verdict::Solved(shortest) => Some(shortest.len()),
        Verdict::Impossible | Verdict::Unknown => None,
    };
    let ways = search::count_ways(&well);
    let moves = keys::moves(&mut well, solution).context("no keys play the solution")?;
    Ok(json!({
        "fewest_pieces": fewest,
        "ways": ways,
        "holds": moves.iter().filter(|played| played.holds).count(),
        "soft_drops": moves.iter().filter(|played| played.needs_soft_drop()).count(),
        "plain_keys": moves.iter().all(|played| played.is_plain),
    }))
}
