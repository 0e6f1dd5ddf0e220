//! `solve`, `puzzles` and `openers`, and the files that Learn keeps.

mod common;

use common::{Home, encodings, in_project, run};
use serde_json::json;

const OPENER: &str = "GGG.....GG,GGG....GGG,GGG...GGGG,GGG....GGG";

#[test]
fn solve_counts_with_and_without_half_turns_and_hold() {
    let count = |flags: &[&str]| {
        run(&[&["solve", "--lines", "4", "--board", OPENER, "--queue", "I,*p4"], flags].concat(), "").json()
    };
    assert_eq!(count(&["--no-flip"]), json!({"solved": 711, "total": 840}));
    assert_eq!(count(&["--threads", "3"]), json!({"solved": 717, "total": 840}));
    assert_eq!(count(&["--no-hold"])["total"], 210);
}

#[test]
fn one_queue_comes_with_its_placements_and_a_fumen() {
    let result = run(&["solve", "--lines", "2", "--board", "GGGGGG....,GGGGGGGG..", "--queue", "s"], "");
    result.assert_refused(&["6 cells", "multiple of 4"]);
    let result = run(&["solve", "--lines", "2", "--board", "GGGGGGG...,GGGGGGGGG.", "--queue", "sj"], "").json();
    assert_eq!(result["placements"], json!([{"piece": "J", "cells": [[7, 1], [8, 1], [9, 0], [9, 1]]}]));
    assert_eq!(run(&["fumen", result["fumen"].as_str().unwrap()], "").json()["pages"][0]["piece"]["type"], "J");
}

#[test]
fn a_file_of_queues_is_read_however_it_is_saved() {
    let home = Home::new();
    let queue = format!("@{}", home.path("queues.txt"));
    for bytes in encodings("# Two lines\nOOOOO\n\nSSSSS\nooooo\n") {
        home.write("queues.txt", bytes);
        assert_eq!(run(&["solve", "--lines", "2", "--queue", &queue], "").json(), json!({"solved": 1, "total": 2}));
    }
    home.write("queues.txt", b"# caf\xE9\nOOOOO\n");
    assert_eq!(run(&["solve", "--lines", "2", "--queue", &queue], "").json()["solved"], 1);
    home.write("queues.txt", "OOOOO\nOOOO\n");
    run(&["solve", "--lines", "2", "--queue", &queue], "").assert_refused(&["line 2", "equally long"]);
    let openings = format!("@{}", in_project("tests/cases/solve-openings.txt").display());
    assert_eq!(
        run(&["solve", "--lines", "4", "--no-flip", "--queue", &openings], "").json(),
        json!({"solved": 100, "total": 100})
    );
}

#[test]
fn solve_refuses_what_is_past_its_limits() {
    for (lines, queue, parts) in [
        ("8", "*", ["lines is 8", "1 to 6"]),
        ("4", "***********", ["queue is", "5000000"]),
        ("4", "*p7", ["7 pieces", "need 10"]),
        ("2", "OOXOO", ["'X'", "not a piece"]),
    ] {
        run(&["solve", "--lines", lines, "--queue", queue], "").assert_refused(&parts);
    }
}

#[test]
fn a_printed_solution_solves_its_puzzle_and_no_other() {
    let all = run(&["puzzles"], "").json()["puzzles"].as_array().unwrap().clone();
    assert_eq!(all[0], json!({"id": "first-steps-move", "chapter": "first-steps", "title": "Your first line"}));
    for id in all.iter().rev().step_by(9).map(|puzzle| puzzle["id"].as_str().unwrap()).chain(["2027-03-04"]) {
        let scenario = run(&["puzzles", id, "--solution"], "").stdout;
        let ending = |id| run(&["simulate", "-", "--puzzle", id], &scenario).json()["final"]["ending"].clone();
        assert_eq!(ending(id), "goal_reached", "{id}");
        assert_ne!(ending("stacking-big-square"), "goal_reached");
    }
}

#[test]
fn a_scenario_cannot_change_its_puzzle() {
    for scenario in [r#"{"board": []}"#, r#"{"pieces": "I"}"#, r#"{"rules": "nes"}"#] {
        assert_eq!(run(&["simulate", "-", "--puzzle", "first-steps-move"], scenario).code, Some(2));
    }
    run(&["simulate", "-"], r#"{"mode": "puzzle"}"#).assert_refused(&["mode is", "marathon"]);
    run(&["puzzles", "no-such"], "").assert_refused(&["puzzle is", "ochimono puzzles"]);
}

#[test]
fn a_puzzle_without_a_solution_fails_the_check() {
    let home = Home::new();
    home.write("puzzles/mine.puzzle", "queue = 'S'\ngoal = 'no holes'");
    let output = home.run(&["puzzles", "mine"], "");
    assert!(output.code == Some(1) && output.stderr.contains("no solution"));
}

#[test]
fn the_first_version_of_a_puzzle_file_keeps_its_meaning_and_its_id() {
    let graded = run(&["puzzles", in_project("tests/fixtures/v2/puzzles/box.puzzle").to_str().unwrap()], "").json();
    assert_eq!(
        (&graded["id"], &graded["title"], &graded["grade"]["ways"]),
        (&json!("own-25b8494c"), &json!("A box"), &json!(2))
    );
}

#[test]
fn openers_says_how_often_bags_build_a_shape() {
    assert_eq!(run(&["openers"], "").json()["openers"][0]["id"], "tki");
    let shape = &run(&["openers", "tki"], "").json()["shapes"][0];
    assert!(shape["buildable"].as_u64() < shape["buildable_on_either_side"].as_u64() && shape["pieces"] == 7);
}
