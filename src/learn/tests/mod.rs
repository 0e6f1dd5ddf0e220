//! Puzzles and drills, played by keys in the engine.

mod course;
mod drills;
mod files;
mod goals;

use super::keys::{self, ScriptTiming};
use super::*;
use crate::bot::Placement;
use crate::exchange::scenario::Scenario;
use crate::game::{Ending, Handling, Seat, Session};

fn read(text: &str) -> Puzzle {
    file::read(text.as_bytes()).unwrap()
}

fn play(puzzle: &Puzzle, seed: u64, lines: &[String]) -> Session {
    Scenario::of_lines(puzzle.setup(seed, Handling::STANDARD), lines).unwrap().play().unwrap()
}

fn play_by_keys(puzzle: &Puzzle, seed: u64, way: &[Placement]) -> Session {
    play(puzzle, seed, &keys::script(puzzle.start(seed), way, ScriptTiming::INSTANT).expect("keys lead there"))
}

/// Each word is a key to tap.
fn tap(puzzle: &Puzzle, keys: &str) -> Session {
    play(puzzle, 0, &Vec::from_iter(keys.split_whitespace().flat_map(|key| [format!("1ms {key}"), "1ms".into()])))
}

fn ending(session: &Session) -> Option<Ending> {
    session.game().well(Seat::FIRST).ending()
}
