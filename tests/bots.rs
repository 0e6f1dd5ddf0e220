//! The bot protocol both ways, duels and reviews. The outside bots are a few lines of shell.

mod common;

use common::{Home, PROGRAM, run};
use serde_json::{Value, json};

fn serve(messages: &[Value]) -> Vec<Value> {
    let output = run(&["bot"], messages.iter().map(|message| format!("{message}\r\n\n")).collect::<String>());
    assert_eq!(output.code, Some(0), "{}", output.stderr);
    output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn start(bottom_row: &str, queue: &[&str]) -> Value {
    let mut board = vec![vec![Value::Null; 10]; 40];
    board[0] = bottom_row.chars().map(|cell| if cell == '.' { Value::Null } else { json!(cell) }).collect();
    json!({"type": "start", "board": board, "queue": queue, "hold": null, "combo": 0, "back_to_back": false})
}

#[test]
fn the_bot_greets_and_follows_a_game_through_a_hold() {
    let flat_i = json!({"location": {"type": "I", "orientation": "north", "x": 4, "y": 0}, "spin": "none"});
    let replies = serve(&[
        json!({"type": "rules", "later": 1}),
        json!({"type": "suggest"}),
        json!({"type": "not_invented_yet"}),
        start("GGG....GGG", &["S", "I"]),
        json!({"type": "suggest"}),
        json!({"type": "play", "move": flat_i}),
        json!({"type": "new_piece", "piece": "S"}),
        json!({"type": "suggest"}),
        json!({"type": "quit"}),
    ]);
    let types: Vec<_> = replies.iter().map(|reply| reply["type"].as_str().unwrap()).collect();
    assert_eq!(types, ["info", "ready", "suggestion", "suggestion"]);
    assert_eq!((&replies[2]["moves"][0], &replies[3]["moves"][0]["location"]["type"]), (&flat_i, &json!("S")));
}

#[test]
fn the_bot_takes_any_cell_that_is_not_null_as_filled() {
    let suggestion = |row| serve(&[start(row, &["I"]), json!({"type": "suggest"})])[1]["moves"][0].take();
    assert_eq!(suggestion("X1*....?_x"), suggestion("GGG....GGG"));
}

#[test]
fn the_bot_takes_null_or_minus_one_for_no_combo() {
    for none in [Value::Null, json!(-1)] {
        let mut start = start("GGG....GGG", &["I"]);
        (start["combo"], start["back_to_back"]) = (none, Value::Null);
        assert_eq!(serve(&[start, json!({"type": "suggest"})])[1]["moves"][0]["location"]["x"], 4);
    }
}

#[test]
fn the_bot_names_a_bad_message() {
    let outside =
        json!({"type": "play", "move": {"location": {"type": "T", "orientation": "east", "x": 127, "y": -128}}});
    let bad = ["nonsense".into(), json!({"type": "start", "board": [], "queue": []}).to_string(), outside.to_string()];
    for line in bad {
        let output = run(&["bot"], format!("{}\n{line}\n", start("..........", &["T"])));
        assert_eq!(output.code, Some(2));
        output.assert_says(&["line 2"]);
    }
}

#[test]
fn a_duel_drives_our_own_bot_from_outside() {
    let command = format!("'{PROGRAM}' bot");
    let result = run(&["duel", "cpu:1", &command, "--games", "2", "--think-ms", "1"], "").json();
    assert_eq!((&result["wins"], &result["draws"], &result["forfeits"]), (&json!([0, 2]), &json!(0), &json!([0, 0])));
}

#[test]
fn bad_sides_and_flags_are_refused() {
    run(&["duel", "cpu:11", "cpu:1"], "").assert_refused(&["\"cpu:11\""]);
    run(&["duel", "cpu:1", "no-such-bot --fast"], "").assert_refused(&["\"no-such-bot --fast\""]);
    run(&["duel", "human", "cpu:1"], "").assert_refused(&["human"]);
    run(&["play", "--rules", "nes", "--opponent", "my-bot"], "").assert_refused(&["outside bot", "\"nes\""]);
    run(&["duel", "cpu:1", "cpu:1", "--rules", "nes"], "").assert_refused(&["\"nes\"", "attack"]);
    run(&["autoplay", "--mode", "versus"], "").assert_refused(&["versus", "duel"]);
    run(&["autoplay", "--tap-hz", "0"], "").assert_refused(&["tap-hz"]);
    run(&["autoplay", "--rules", "nes", "--level", "99"], "").assert_refused(&["level is 99"]);
    run(&["perft", "--queue", "IOX"], "").assert_refused(&["\"IOX\""]);
    run(&["perft", "--queue", "I", "--board", "##."], "").assert_refused(&["\"##.\""]);
}

#[test]
fn a_review_has_an_entry_for_each_lock() {
    let home = Home::new();
    let record = |scenario: Value| {
        home.run(&["simulate", "-", "--record", &home.path("game.ochi")], scenario.to_string()).json()
    };
    let script = ["1ms drop", "1ms", "1ms drop"];
    let outcome = record(json!({"rules": "modern", "mode": "sprint", "pieces": "IOLJTSZ", "script": script}));
    let moves = home.run(&["review", &home.path("game.ochi")], "").json()["moves"].take();
    assert_eq!(
        (&moves[1]["index"], &moves[1]["played"], &moves[2]),
        (&json!(1), &outcome["locks"][1]["cells"], &Value::Null)
    );
    record(json!({"rules": "nes"}));
    assert_eq!(home.run(&["review", &home.path("game.ochi")], "").json()["moves"], json!([]));
    home.run(&["review", &home.path("game.ochi"), "--seat", "1"], "").assert_refused(&["seat", "0 to 0"]);
}

#[test]
fn autoplay_gives_each_game_its_own_seed_and_records_the_first() {
    let (home, game) = (Home::new(), ["autoplay", "--rules", "pivot", "--mode", "sprint", "--goal", "8"]);
    let both =
        home.run(&[&game[..], &["--games", "2", "--seed", "4", "--record", &home.path("a.ochi")]].concat(), "").json();
    let second = home.run(&[&game[..], &["--seed", "5"]].concat(), "").json();
    assert!(both["games"][1] == second["games"][0] && both["games"][0] != both["games"][1]);
    let scores = [0, 1].map(|game| both["games"][game]["score"].as_f64().unwrap());
    assert_eq!(
        (&both["mean_score"], &both["games"][0]["ending"]),
        (&json!((scores[0] + scores[1]) / 2.0), &json!("goal_reached"))
    );
    assert_eq!(home.run(&["verify", &home.path("a.ochi")], "").json()["final"]["lines"], both["games"][0]["lines"]);
}

#[cfg(unix)]
mod outside {
    use std::process::{Command, Stdio};

    use super::*;

    const GREETING: &str = r#"echo '{"type":"info"}'; read -r _; echo '{"type":"ready"}';"#;

    /// Saves a script, and returns the command line that runs it.
    fn shell_bot(home: &Home, script: &str) -> String {
        home.write("bot.sh", script);
        format!("sh {}", home.path("bot.sh"))
    }

    /// One quick game, with the script as side B.
    fn duel_with(script: &str) -> common::Output {
        let home = Home::new();
        home.run(&["duel", "cpu:1", &shell_bot(&home, script), "--games", "1", "--think-ms", "1"], "")
    }

    fn forfeits(script: &str, cause: &str) {
        let output = duel_with(script);
        assert_eq!(output.json()["wins"], json!([1, 0]));
        output.assert_says(&["B forfeits", cause]);
    }

    fn answering(suggestion: &str) -> String {
        format!("{GREETING} while read -r line; do case $line in *suggest*) echo '{suggestion}';; esac; done")
    }

    #[test]
    fn a_bot_that_crashes_forfeits() {
        forfeits("exit 101", "quit");
        forfeits("echo 'no book.bin' >&2; exit 3", r#"(exit status: 3); its standard error ends: "no book.bin""#);
        forfeits(&format!("{GREETING} read -r _; exit 101"), "quit");
    }

    #[test]
    fn in_a_fair_duel_a_bot_is_started_again_only_after_garbage() {
        let home = Home::new();
        let bot = shell_bot(&home, &format!("tee '{}' | '{PROGRAM}' bot", home.path("heard")));
        let result = home.run(&["duel", "cpu:6", &bot, "--games", "1", "--think-ms", "0", "--fair"], "").json();
        let heard = String::from_utf8(home.read("heard")).unwrap();
        let [starts, plays] =
            ["start", "play"].map(|kind| heard.matches(&format!(r#""type":"{kind}""#)).count() as u64);
        assert_eq!((&result["forfeits"], starts + plays), (&json!([0, 0]), result["pieces"][1].as_u64().unwrap()));
        assert!(
            plays > starts && starts <= 1 + result["attack"][0].as_u64().unwrap(),
            "{starts} starts, {plays} plays"
        );
        assert!(result["processor_ms"][0].is_u64());
    }

    /// Our own bot, behind a filter for what it sends.
    fn plays_to_the_end(start: &str, filter: &str) {
        let output = duel_with(&format!("'{PROGRAM}' bot | {{ {start} while read -r line; do {filter}; done; }}"));
        assert_eq!(output.json()["forfeits"], json!([0, 0]), "{}", output.stderr);
    }

    #[test]
    fn a_bot_may_take_its_time_to_get_ready() {
        plays_to_the_end(r#"read -r line; echo "$line"; sleep 3;"#, r#"echo "$line""#);
    }

    #[test]
    fn the_first_valid_move_is_played_however_many_bad_ones_surround_it() {
        let at = |x: i32, y: i32| format!(r#"{{"location":{{"type":"T","orientation":"north","x":{x},"y":{y}}}}}"#);
        let bad = [vec![at(4, 30); 300], vec![at(300, 0), "null".into()]].concat().join(",");
        let filter = format!(r#"echo "$line" | sed 's/"moves":\[/&{bad},/; s/],"move_info"/,{}&/'"#, at(4, -1000));
        plays_to_the_end("", &filter);
    }

    #[test]
    fn a_silent_bot_forfeits() {
        forfeits(&format!("{GREETING} exec sleep 600"), "silent");
    }

    #[test]
    fn a_bot_that_floods_forfeits() {
        forfeits(r#"exec yes '{"type":"chatter"}'"#, "floods");
        forfeits("exec cat /dev/zero", "limit of 1 MB");
    }

    #[test]
    fn a_bot_that_sends_nonsense_forfeits_and_its_text_stays_text() {
        forfeits(r"printf '\033[2Jhello\n'; sleep 600", r#"nonsense: "\u{1b}[2Jhello""#);
    }

    #[test]
    fn a_bot_with_an_illegal_move_or_none_forfeits() {
        let in_mid_air = r#"{"location":{"type":"T","orientation":"north","x":4,"y":9},"spin":"none"}"#;
        forfeits(
            &answering(&format!(r#"{{"type":"suggestion","moves":[{in_mid_air}]}}"#)),
            "illegal move: T north at x 4, y 9 is ",
        );
        forfeits(&answering(r#"{"type":"suggestion","moves":[]}"#), "no move");
        forfeits(&answering(r#"{"type":"suggestion","moves":[{"place":1}]}"#), "missing field `location`");
    }

    #[test]
    fn a_slip_in_a_bots_answer_is_named() {
        let slips = [
            (r#"{"type":"suggestion","move":[]}"#, "missing field `moves`"),
            (r#"{"type":"suggestion","moves":[],"move_info":{"depth":12,"nodes":345678,"nps":Infinity}}"#, "Infinity"),
            (r#"{"type":"suggestions","moves":[]}"#, r#"only "{\"type\":\"suggestions"#),
            (r#"{"type":"suggestion","moves":[{"spin":7}]}"#, "spin: invalid type"),
        ];
        slips.iter().for_each(|(answer, cause)| forfeits(&answering(answer), cause));
    }

    #[test]
    fn a_script_whose_interpreter_is_missing_is_not_called_missing() {
        let home = Home::new();
        home.write("bot.sh", "#!/bin/sh\r\n");
        assert!(Command::new("chmod").args(["+x", &home.path("bot.sh")]).status().unwrap().success());
        home.run(&["duel", "cpu:1", &home.path("bot.sh")], "").assert_refused(&["interpreter", "CRLF"]);
    }

    #[test]
    fn neither_a_bot_nor_its_children_outlive_a_game_that_is_killed() {
        let home = Home::new();
        let bot = shell_bot(&home, &format!("sleep 600 & echo $$ $! > {}; wait", home.path("ids")));
        let mut game = home.command(PROGRAM).args(["duel", "cpu:1", &bot]).stdout(Stdio::null()).spawn().unwrap();
        let ids = || std::fs::read_to_string(home.path("ids")).unwrap_or_default();
        common::wait_until("the bot has started", || ids().ends_with('\n'));
        game.kill().and_then(|()| game.wait()).unwrap();
        for id in ids().split_whitespace() {
            let state = || Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap().stdout;
            common::wait_until("the bot has died", || matches!(state().trim_ascii(), [] | [b'Z', ..]));
        }
    }
}
