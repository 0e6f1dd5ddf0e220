//! Plays the scenarios in `tests/cases`. Whatever a case's `expect` names must be in the outcome.
//!
//! `OCHIMONO_TEST_COMMAND`, such as `wine dist/ochimono.exe`, takes the place of the built program.

mod common;

use std::fs;

use common::{Home, Output, PROGRAM, Picture, difference, in_project};
use serde_json::{Value, json};

/// Classic's text and free area, as left, top, right, bottom.
const UNCHECKED: [[usize; 4]; 4] =
    [[96, 24, 256, 64], [412, 152, 576, 228], [412, 280, 576, 356], [384, 384, 576, 832]];

#[test]
fn classic() {
    check("classic.json");
}

#[test]
fn the_other_rule_sets_in_their_first_versions() {
    check_changed("rules.json", |case| case["scenario"]["rules_version"] = 1.into());
}

#[test]
fn the_corrected_and_the_newer_rule_sets() {
    check("corrections.json");
}

#[test]
fn a_rule_set_that_is_written_out_and_read_back_plays_every_case_alike() {
    let home = Home::new();
    let listed = home.run(&["rules"], "").json();
    for rules in listed["rules"].as_array().unwrap() {
        let id = rules["id"].as_str().unwrap();
        home.run(&["rules", id, "--out", &home.path(&format!("own-{id}.toml"))], "").json();
    }
    for case in ["classic.json", "rules.json", "corrections.json", "srs.json"].into_iter().flat_map(cases_of) {
        let file = home.path(&format!("own-{}.toml", case["scenario"]["rules"].as_str().unwrap_or("classic")));
        let outcome = |args: &[&str]| home.run(args, case["scenario"].to_string()).json();
        assert_eq!(outcome(&["simulate", "-", "--rules", &file]), outcome(&["simulate", "-"]), "{}", case["name"]);
    }
    check_changed("classic.json", |case| {
        case["args"] = json!(["simulate", "-", "--rules", home.path("own-classic.toml")])
    });
}

#[test]
fn srs_kicks() {
    check("srs.json");
}

#[test]
fn pasted_fumens() {
    check("pastes.json");
}

#[test]
fn perft_counts() {
    check("perft.json");
}

fn check(file: &str) {
    check_changed(file, |_| ());
}

fn cases_of(file: &str) -> Vec<Value> {
    serde_json::from_slice(&case_file(file)).unwrap()
}

fn check_changed(file: &str, change: impl Fn(&mut Value)) {
    let mut cases = cases_of(file);
    cases.iter_mut().for_each(change);
    let failures: Vec<String> =
        cases.iter().filter_map(|case| Some(format!("{}: {}", case["name"], failure(case)?))).collect();
    assert!(!cases.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

fn case_file(name: &str) -> Vec<u8> {
    fs::read(in_project("tests/cases").join(name)).unwrap()
}

fn failure(case: &Value) -> Option<String> {
    let words = match std::env::var("OCHIMONO_TEST_COMMAND") {
        Ok(line) => shlex::split(&line).expect("OCHIMONO_TEST_COMMAND is a command line"),
        Err(_) => vec![PROGRAM.into()],
    };
    let home = Home::new();
    let frame = case["frame"].as_str();
    let mut command = home.command(&words[0]);
    let args = serde_json::from_value(case["args"].clone()).unwrap_or(vec!["simulate".to_owned(), "-".into()]);
    command.args(&words[1..]).args(args);
    if frame.is_some() {
        command.args(["--screenshot", &home.path("frame.png")]);
    }
    let output = Output::of(command, case["scenario"].to_string());
    match frame {
        _ if output.code != Some(0) => Some(format!("exit {:?}: {}", output.code, output.stderr)),
        Some(frame) => {
            frame_difference(&Picture::from_png(&case_file(frame)), &Picture::from_png(&home.read("frame.png")))
        }
        None => difference(&case["expect"], &output.json(), ""),
    }
}

fn frame_difference(expected: &Picture, actual: &Picture) -> Option<String> {
    if expected.size != actual.size {
        return Some(format!("the frame is {:?}, expected {:?}", actual.size, expected.size));
    }
    let is_checked = |&(x, y): &(usize, usize)| {
        !UNCHECKED.iter().any(|&[left, top, right, bottom]| (left..right).contains(&x) && (top..bottom).contains(&y))
    };
    let changed = (0..expected.pixels.len()).filter(|&index| expected.pixels[index] != actual.pixels[index]);
    let first = changed.map(|index| (index % expected.size.0, index / expected.size.0)).find(is_checked)?;
    Some(format!("pixels differ from {first:?} on"))
}
