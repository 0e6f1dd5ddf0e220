//! Rule files and challenges on the command line.

mod common;

use common::{Home, encodings, run};
use serde_json::json;

const THREE: &str = "name = \"Three 落\"\nbased_on = \"modern\"\npreviews = 3\n";

#[test]
fn a_players_own_rule_set_is_listed_and_played_by_its_id() {
    let home = Home::new();
    home.write("rules/three.toml", THREE);
    home.write("rules/two.toml", "based_on = 'three'\npreviews = 2");
    home.write("rules/bad.toml", "\nheight = 2");
    home.write("rules/nes.toml", THREE);
    let listed = home.run(&["rules"], "");
    listed.assert_says(&["bad.toml, line 2: height", "nes.toml: another rule set has this id"]);
    let rules = listed.json()["rules"].as_array().unwrap().clone();
    assert_eq!(rules[1], json!({"id": "modern", "name": "Modern", "version": 2}));
    assert_eq!(
        rules[9..],
        [json!({"id": "three", "name": "Three 落", "version": 1}), json!({"id": "two", "name": "two", "version": 1})]
    );
    let previews =
        |args: &[&str], scenario: &str| home.run(args, scenario).json()["final"]["next"].as_str().unwrap().len();
    assert_eq!(
        [previews(&["simulate", "-", "--rules", "three"], "{}"), previews(&["simulate", "-"], r#"{"rules": "two"}"#)],
        [3, 2]
    );
}

#[test]
fn a_game_with_own_rules_verifies_where_the_file_is_missing() {
    for bytes in encodings(THREE) {
        let home = Home::new();
        home.write("base.toml", bytes);
        home.write("mine.toml", "based_on = 'base.toml'\nheight = 10");
        let args = ["simulate", "-", "--rules", &home.path("mine.toml"), "--record", &home.path("game.ochi")];
        let played = home
            .run(&args, r#"{"rules": "nes", "hold": "T", "speed": "steady", "script": ["1ms hold", "99000ms"]}"#)
            .json();
        assert_eq!((&played["locks"][0]["piece"], &played["final"]["over"]), (&json!("T"), &json!(true)));
        assert_eq!(run(&["verify", "-"], home.read("game.ochi")).json(), played);
    }
}

#[test]
fn a_comment_may_be_in_another_encoding_but_no_value() {
    let home = Home::new();
    home.write("rules/comment.toml", b"# caf\xE9\rbased_on = 'modern' # \xE9\r");
    home.write("rules/value.toml", b"based_on = 'modern'\nname = 'caf\xE9'");
    let listed = home.run(&["rules"], "");
    listed.assert_says(&["value.toml, line 2: name", "save the file as UTF-8"]);
    assert_eq!(listed.json()["rules"].as_array().unwrap().last().unwrap()["id"], "comment");
}

#[test]
fn a_no_break_space_may_join_the_words_of_a_value() {
    let home = Home::new();
    home.write("pasted.toml", "name = 'My\u{A0}own\u{3000}game'\nbased_on = 'modern'\nlock\u{A0}= 'step\u{A0}reset'");
    let rules = home.run(&["rules", &home.path("pasted.toml")], "").json();
    assert_eq!([&rules["id"], &rules["name"]], ["pasted", "My own game"]);
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let home = Home::new();
    home.write("a.toml", "based_on = 'b'");
    home.write("b.toml", "based_on = 'a'");
    home.write("sub/c.toml", "based_on = '../a'");
    let check = |name: &str| home.run(&["rules", &home.path(name)], "");
    check("a.toml").assert_refused(&["line 1", "loop"]);
    check("sub/c.toml").assert_refused(&["line 1", "expected one of classic"]);
    check("none.toml").assert_refused(&["none.toml"]);
    let simulate = |scenario: &str| home.run(&["simulate", "-"], scenario);
    simulate(r#"{"rules": "nes", "rules_version": 3}"#).assert_refused(&["rules_version", "newest of nes is 2"]);
    simulate(r#"{"rules": "nes", "hold": "T"}"#).assert_refused(&["hold", "nes"]);
    simulate(r#"{"speed": "fast"}"#).assert_refused(&["speed", "steady"]);
    home.run(&["play", "--rules", "nes", "--opponent", "my-bot"], "").assert_refused(&["outside bot", "cpu:1"]);
    home.run(&["play", "--seats", "5"], "").assert_refused(&["seats", "2 to 4"]);
    home.run(&["play", "--challenge", "OCHI-123"], "").assert_refused(&["cut short"]);
}

#[test]
fn a_replay_gives_the_code_of_its_game() {
    let home = Home::new();
    let scenario = r#"{"rules": "league", "mode": "survival", "garbage_rate": 45, "level": 3, "seed": 99}"#;
    home.run(&["simulate", "-", "--record", &home.path("game.ochi")], scenario).json();
    let challenge = home.run(&["challenge", &home.path("game.ochi")], "").json();
    assert_eq!(
        [&challenge["rules"], &challenge["garbage_rate"], &challenge["seed"]],
        [&json!("league"), &json!(45), &json!(99)]
    );
    assert_eq!(home.run(&["challenge", challenge["code"].as_str().unwrap()], "").json(), challenge);
}
