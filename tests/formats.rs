//! Stored files must mean the same in every later release, so a released folder of `tests/fixtures` never changes.
//!
//! `outcomes/` there has what `verify` printed for each replay when it was made.

mod common;

use std::path::Path;

use common::{Home, Picture, difference, in_project};
use serde_json::{Value, json};

/// Later releases may add to an outcome, but may not drop a field.
#[test]
fn a_field_that_was_null_must_still_be_there() {
    let pinned = json!({"hold": null});
    assert_eq!(difference(&pinned, &json!({"hold": null, "new": 1}), ""), None);
    assert_eq!(difference(&pinned, &json!({"new": 1}), "").unwrap(), ".hold is missing");
}

#[test]
fn every_replay_plays_as_it_did() {
    for format in [1, 2] {
        let fixtures = Home::at(in_project(&format!("tests/fixtures/v{format}")));
        let replays = [fixtures.files("replays"), fixtures.files("unfinished")].concat();
        assert!(!replays.is_empty() && replays.len() == fixtures.files("outcomes").len());
        for replay in replays {
            let name = replay.file_stem().unwrap().to_str().unwrap();
            let pinned = serde_json::from_slice(&fixtures.read(&format!("outcomes/{name}.json"))).unwrap();
            let actual = Home::new().outcome_of(&replay).unwrap();
            assert_eq!(difference(&pinned, &actual, name), None);
            assert_eq!(std::fs::read(&replay).unwrap()[8], format);
        }
    }
}

#[test]
fn the_history_has_a_game_of_every_rule_set() {
    let history = Home::of_release(1).verified_history(7);
    let rules: Vec<&Value> = history.iter().map(|game| &game["rules"]).collect();
    assert_eq!(rules, ["classic", "cycle", "walled", "pivot", "modern", "nes", "arcade"]);
    assert!(history.iter().all(|game| Path::new(game["replay"].as_str().unwrap()).is_absolute()));
}

#[test]
fn the_settings_and_the_theme_load_without_a_warning() {
    let home = Home::of_release(1);
    let output = home.run(&["settings"], "");
    let expected = json!({
        "handling": {"das_ms": 110, "arr_ms": 0, "soft_drop": "instant"},
        "display": {"theme": "moss", "previews": 3},
        "sound": {"music": 35},
        "keys": {"hold": ["V"]},
        "last_game": {"rules": "nes", "mode": "marathon", "goal": 0, "level": 9, "opponent": "cpu:4"},
    });
    assert_eq!(difference(&expected, &output.json(), "settings"), None);
    assert_eq!(output.stderr, "");
    home.run(&["simulate", "-", "--theme", "moss", "--screenshot", &home.path("shot.png")], "{}").json();
    assert!(Picture::from_png(&home.read("shot.png")).pixels.contains(&[0x0B, 0x1A, 0x10]));
}

#[test]
fn the_history_of_release_2_keeps_what_its_games_add() {
    let output = Home::of_release(2).run(&["history"], "");
    let expected = json!({"games": [
        {"speed": "steady", "ranked": true},
        {"rules": "custom", "rules_name": "Low", "ranked": true},
        {"mode": "dig", "dug": 0},
        {"mode": "survival", "garbage_rate": 20, "messiness": 50},
        {"challenge_seed": 300_082_983, "ranked": false},
        {"opponent": "cpu:2", "wins": [0, 1], "total_lines": 0, "total_pieces": 12},
        {"opponent": "online", "seat": 0, "players": ["Aki", "cpu:3"]},
    ]});
    assert_eq!((difference(&expected, &output.json(), "history"), output.stderr.as_str()), (None, ""));
}

#[test]
fn the_settings_rule_file_and_language_of_release_2_load_without_a_warning() {
    let home = Home::of_release(2);
    let output = home.run(&["settings"], "");
    let expected = json!({
        "display": {"language": "de", "scenery": "still", "place": "tram", "key_hints": "never"},
        "access": {"rumble": true},
        "window": {"x": 100, "y": 60, "maximized": true},
        "other_players_handling": {"das_ms": 90},
        "online": {"name": "Aki", "relay": "https://relay.example.org", "address": "192.0.2.1:4617", "room": "club"},
        "last_game": {"rules": "low", "speed": "steady", "garbage_rate": 30, "messiness": 25},
    });
    assert_eq!((difference(&expected, &output.json(), "settings"), output.stderr.as_str()), (None, ""));
    let scenario = json!({"rules": "low", "pieces": "OOOOOO", "script": ["1ms drop"]});
    let outcome = home.run(&["simulate", "-"], scenario.to_string()).json();
    // Two points for each of the rows that its low field lets the piece fall.
    let expected = json!({"score": 22, "next": "OO"});
    assert_eq!(difference(&expected, &outcome["final"], "final"), None);
}
