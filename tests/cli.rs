//! The command line's contract: results, exit codes and messages.

mod common;

use common::{Home, Picture, encodings, run};
use serde_json::{Value, json};

const T_SPIN: &str = r#"{
  "rules": "modern", "seed": 7, "pieces": "TIOSZJL",
  "board": ["GGG.......", "GG...GGGGG", "GGG.GGGGGG"],
  "active": {"x": 3, "y": 1, "orientation": "east"},
  "handling": {"das_ms": 100, "arr_ms": 0, "soft_drop": 20},
  "script": ["1ms cw", "1ms drop", "200ms", "1ms drop", "100ms"]
}"#;
const EMPTY_FUMEN: &str = "v115@vhAAgH";

/// A home with `game.ochi` in it, and that game's outcome.
fn recorded(scenario: &str) -> (Home, Value) {
    let home = Home::new();
    let outcome = home.run(&["simulate", "-", "--record", &home.path("game.ochi")], scenario).json();
    (home, outcome)
}

#[test]
fn every_command_has_help() {
    let help = run(&["--help"], "").stdout;
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> = list.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"play") && commands.contains(&"bench"), "{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        let own = run(&[command, "--help"], "");
        assert!(own.code == Some(0) && own.stdout.contains("Usage:"), "{command}");
    }
    assert!(run(&["--version"], "").stdout.contains(env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_scenario_gives_its_locks_and_its_end() {
    let outcome = run(&["simulate", "-"], T_SPIN).json();
    let lock = &outcome["locks"][0];
    assert_eq!(lock["cells"], json!([[2, 1], [3, 0], [3, 1], [4, 1]]));
    assert_eq!(json!([lock["piece"], lock["lines"], lock["spin"], lock["attack"]]), json!(["T", 2, "full", 4]));
    assert_eq!(json!([outcome["final"]["ms"], outcome["final"]["over"]]), json!([303, false]));
    assert_eq!(run(&["simulate", "-"], "{}").json()["final"]["ticks"], 0);
}

#[test]
fn a_scenario_reads_the_same_however_it_was_saved() {
    let expected = run(&["simulate", "-"], T_SPIN).json();
    let retyped = [T_SPIN.to_uppercase(), T_SPIN.to_lowercase(), T_SPIN.replace("ms ", " ms   ")];
    for bytes in encodings(T_SPIN).into_iter().chain(retyped.map(String::into_bytes)) {
        assert_eq!(run(&["simulate", "-"], bytes).json(), expected);
    }
}

#[test]
fn a_bad_scenario_is_refused_with_the_field_and_its_value() {
    let cases: &[(&str, &[&str])] = &[
        ("", &["empty"]),
        ("[1]", &["scenario", "[1]"]),
        ("{\n\"seed\": 1,\n\"rules\" modern}", &["line 3", "modern"]),
        (r#"{"rulez": "nes"}"#, &["\"rulez\"", "rules"]),
        (r#"{"rules": "moden"}"#, &["rules", "\"moden\"", "modern"]),
        (r#"{"mode": "zen"}"#, &["mode", "\"zen\""]),
        (r#"{"seed": -1}"#, &["seed", "-1"]),
        (r#"{"seed": 1, "Seed": 2}"#, &["seed", "twice"]),
        (r#"{"level": 9999}"#, &["level", "9999"]),
        (r#"{"goal": 1.5}"#, &["goal", "1.5"]),
        (r#"{"pieces": "TIX"}"#, &["pieces", "\"TIX\""]),
        (r#"{"board": ["GG"]}"#, &["board", "\"GG\""]),
        (r#"{"handling": {"das_ms": "fast"}}"#, &["handling.das_ms", "\"fast\"", "0 to 1000"]),
        (r#"{"rules": "modern", "active": {"x": 50}}"#, &["active", "50"]),
        (r#"{"script": ["1 left", "2 jump"]}"#, &["line 2", "\"jump\""]),
        (r#"{"rules": "modern", "script": ["3 left"]}"#, &["line 1", "\"3 left\"", "120ms"]),
    ];
    for (scenario, parts) in cases {
        run(&["simulate", "-"], scenario).assert_refused(parts);
    }
}

#[test]
fn bad_usage_is_refused_with_the_value() {
    let cases: &[(&[&str], &[&str])] = &[
        (&["simulat"], &["\"simulat\"", "--help"]),
        (&["--fast"], &["--fast"]),
        (&["play", "--rules", "moden"], &["rules", "\"moden\""]),
        (&["play", "--level", "-3"], &["--level", "-3"]),
        (&["play", "--pieces", "TQ"], &["pieces", "\"TQ\""]),
        (&["play", "--theme", "neon"], &["theme", "\"neon\"", "paper"]),
        (&["play", "--fumen", "hello"], &["\"hello\"", "v115@"]),
        (&["play", "--rules", "nes", "--mode", "backfire"], &["backfire", "\"nes\""]),
        (&["simulate", "absent.json"], &["absent.json"]),
        (&["simulate", "-", "--record", "absent/game.ochi"], &["absent", "no folder"]),
        (&["watch", "absent.ochi"], &["absent.ochi"]),
        (&["verify", "-"], &["not an Ochimono replay"]),
        (&["export", "-"], &["--out", "--fumen"]),
        (&["fumen", "v115@vhAAg"], &["page 1", "v115@vhAAg"]),
    ];
    for (args, parts) in cases {
        run(args, "{}").assert_refused(parts);
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let spaces = vec![b' '; (16 << 20) + 1];
    run(&["simulate", "-"], &spaces).assert_refused(&["16 MB"]);
    run(&["verify", "-"], &spaces).assert_refused(&["16 MB"]);
    run(&["fumen", "-"], &spaces).assert_refused(&["1 MB"]);
    run(&["simulate", "-"], r#"{"script": ["86400000ms", "1ms"]}"#).assert_refused(&["line 2", "24 hours"]);
    run(&["simulate", "-"], r#"{"script": ["99999999999999999999"]}"#).assert_refused(&["line 1", "24 hours"]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_what_works_instead() {
    let (home, _) = recorded(T_SPIN);
    let replay = home.path("game.ochi");
    for args in [&[][..], &["play"], &["resume"], &["watch", &replay], &[&replay]] {
        home.run(args, "").assert_refused(&["no display", "simulate", "--screenshot"]);
    }
    assert_eq!(home.files("").len(), 1);
}

#[test]
fn commands_without_a_window_write_none_of_the_players_files() {
    let home = Home::new();
    let (elsewhere, _) = recorded(T_SPIN);
    let (replay, picture) = (elsewhere.path("game.ochi"), elsewhere.path("game.png"));
    home.run(&["simulate", "-", "--record", &replay, "--screenshot", &picture], T_SPIN).json();
    home.run(&["export", &replay, "--out", &picture], "").json();
    for args in [&["verify", &replay][..], &["fumen", EMPTY_FUMEN], &["history"], &["settings"]] {
        home.run(args, "").json();
    }
    assert_eq!(home.root.read_dir().unwrap().count(), 0);
}

#[test]
fn a_scenario_ignores_the_players_handling() {
    let (home, scenario) = (Home::new(), r#"{"rules": "modern", "script": ["100ms left"]}"#);
    home.write("settings.toml", "[handling]\ndas_ms = 0\narr_ms = 0\n");
    assert_eq!(home.run(&["simulate", "-"], scenario).json(), run(&["simulate", "-"], scenario).json());
}

#[test]
fn a_dig_that_fails_says_how_much_was_dug() {
    let outcome = run(&["simulate", "-"], r#"{"rules": "modern", "mode": "dig", "board": ["GGG....GGG"], "pieces": "I", "script": ["1ms drop", "200000ms"]}"#).json();
    assert_eq!(json!([outcome["final"]["over"], outcome["final"]["dug"]]), json!([true, 1]));
}

#[test]
fn a_match_that_release_1_listed_gets_its_totals_from_its_replay() {
    let home = Home::of_release(1);
    let line = json!({"version": 1, "rules": "modern", "mode": "versus", "goal": 2, "level": 1, "score": 0, "lines": 0, "ms": 1, "ending": null, "replay": "versus.ochi"});
    home.write("history.jsonl", line.to_string());
    let (game, outcome) = (&home.history()[0], home.outcome_of(home.path("replays/versus.ochi").as_ref()).unwrap());
    let locks = outcome["locks"].as_array().unwrap();
    let lines: u64 = locks.iter().map(|lock| lock["lines"].as_u64().unwrap()).sum();
    assert_eq!(
        json!([game["wins"], game["total_pieces"], game["total_lines"], game["lines"]]),
        json!([outcome["wins"], locks.len(), lines, 0])
    );
}

#[test]
fn a_recording_verifies_to_the_same_outcome() {
    let (home, outcome) = recorded(T_SPIN);
    assert_eq!(home.run(&["verify", &home.path("game.ochi")], "").json(), outcome);
}

#[test]
fn a_cut_replay_is_used_and_a_damaged_one_is_not() {
    let mut bytes = recorded(T_SPIN).0.read("game.ochi");
    let cut = run(&["verify", "-"], &bytes[..bytes.len() - 1]);
    cut.json();
    cut.assert_says(&["cut short"]);
    bytes[40] ^= 1;
    run(&["verify", "-"], &bytes).assert_refused(&["damaged"]);
    bytes[8..10].copy_from_slice(&[3, !3]);
    run(&["verify", "-"], &bytes).assert_refused(&["newer version"]);
}

#[test]
fn a_replay_that_states_another_result_fails_its_check() {
    let mut bytes = recorded(r#"{"rules": "modern", "mode": "ultra", "script": ["120000ms"]}"#).0.read("game.ochi");
    let digit = bytes.windows(9).rposition(|window| window == b"\"lines\":0").unwrap() + 8;
    bytes[digit] = b'7';
    mend_checksums(&mut bytes);
    let output = run(&["verify", "-"], bytes);
    assert_eq!(output.code, Some(1));
    output.assert_says(&["\"lines\":7", "\"lines\":0"]);
}

/// After 10 bytes of signature, each frame is a length and its complement, the data, and the checksum of all data so far.
fn mend_checksums(bytes: &mut [u8]) {
    let mut checksum = crc32fast::Hasher::new();
    let mut start = 10;
    while let Some(&length) = bytes.get(start) {
        let end = start + 2 + usize::from(length);
        checksum.update(&bytes[start + 2..end]);
        bytes[end..end + 4].copy_from_slice(&checksum.clone().finalize().to_le_bytes());
        start = end + 4;
    }
}

#[test]
fn an_exported_gif_and_png_end_on_the_screenshot() {
    let scenario = r#"{"rules": "modern", "script": ["100ms left", "100ms drop", "900ms"]}"#;
    let (home, _) = recorded(scenario);
    home.run(&["simulate", "-", "--screenshot", &home.path("shot.png")], scenario).json();
    let export = |name: &str| home.run(&["export", &home.path("game.ochi"), "--out", &home.path(name)], "");
    export("last.PNG").json();
    export("film.gif").json();
    export("film.mp4").assert_refused(&["film.mp4", ".gif"]);
    let shot = Picture::from_png(&home.read("shot.png"));
    assert!(shot == Picture::from_png(&home.read("last.PNG")));

    let film = Film::of(&home.read("film.gif"));
    assert!(film.frames > 2 && film.last == shot);
}

/// A GIF, played to its end.
struct Film {
    first: Picture,
    last: Picture,
    frames: usize,
    centiseconds: u16,
}

impl Film {
    fn of(bytes: &[u8]) -> Self {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(bytes).unwrap();
        let size: (usize, usize) = (decoder.width().into(), decoder.height().into());
        let blank = || Picture { size, pixels: vec![[0; 3]; size.0 * size.1] };
        let mut film = Self { first: blank(), last: blank(), frames: 0, centiseconds: 0 };
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
            for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
                film.last.pixels[(top + index / width) * size.0 + left + index % width].copy_from_slice(&pixel[..3]);
            }
            if film.frames == 0 {
                film.first.pixels.clone_from(&film.last.pixels);
            }
            film.frames += 1;
            film.centiseconds += frame.delay;
        }
        film
    }
}

#[test]
fn a_gif_of_a_stretch_starts_and_ends_on_the_pictures_of_those_moments() {
    let (home, _) = recorded(r#"{"rules": "modern", "script": ["500ms drop", "1000ms drop", "2000ms drop", "900ms"]}"#);
    let export = |name: &str, flags: &[&str]| {
        let (replay, out) = (home.path("game.ochi"), home.path(name));
        home.run(&[&["export", &replay, "--out", &out, "--size", "640x400"], flags].concat(), "")
    };
    export("film.gif", &["--from", "1", "--to", "0:02.6"]).json();
    export("first.png", &["--to", "1"]).json();
    export("last.png", &["--to", "2.6"]).json();
    let film = Film::of(&home.read("film.gif"));
    // The last frame is held for two seconds.
    assert_eq!((film.last.size, film.centiseconds), ((640, 400), 160 + 200));
    assert!(film.last == Picture::from_png(&home.read("last.png")));
    // One frame has only 255 colours.
    let is_near = |(one, other): (&[u8; 3], &[u8; 3])| one.iter().zip(other).all(|(a, b)| a.abs_diff(*b) < 16);
    assert!(film.first.pixels.iter().zip(&Picture::from_png(&home.read("first.png")).pixels).all(is_near));

    export("x.gif", &["--from", "2", "--to", "1"]).assert_refused(&["--from", "before --to"]);
    export("x.gif", &["--from", "1:00"]).assert_refused(&["--from", "end"]);
    export("x.gif", &["--to", "-3"]).assert_refused(&["--to", "1:05"]);
    export("x.png", &["--from", "1"]).assert_refused(&["--from", "GIF"]);
}

#[test]
fn classics_screenshot_has_the_natural_size() {
    let home = Home::new();
    let outcome = home.run(&["simulate", "-", "--screenshot", &home.path("shot.png")], "{}").json();
    assert_eq!(Picture::from_png(&home.read("shot.png")).size, (576, 832));
    assert_eq!(outcome["field"][2], 320);
}

#[test]
fn an_exported_fumen_has_a_page_a_piece() {
    let (home, _) = recorded(T_SPIN);
    let fumen = home.run(&["export", &home.path("game.ochi"), "--fumen"], "");
    let pages = run(&["fumen", fumen.json().as_str().unwrap()], "").json()["pages"].take();
    assert_eq!(pages.as_array().unwrap().len(), 2);
    assert_eq!(pages[0]["piece"], json!({"type": "T", "orientation": "south", "x": 3, "y": 1}));
    assert_eq!(pages[1]["board"], json!(["GGG......."]));
    assert_eq!(run(&["fumen", "-"], &fumen.stdout).json()["pages"], pages, "one command pipes into the other");
}

#[test]
fn settings_and_themes_read_the_same_however_they_were_saved() {
    let (settings, theme) =
        ("[handling]\ndas_ms = 90\n[display]\nghost = false\ntheme = \"own\"\n", "[colors]\nfield = \"#12ab56\"\n");
    let saved = |text: &str| encodings(text).into_iter().chain([text.to_uppercase().into()]);
    for (settings, theme) in saved(settings).zip(saved(theme)) {
        let home = Home::new();
        home.write("settings.toml", settings);
        home.write("themes/Own.toml", theme);
        let output = home.run(&["settings"], "");
        let (read, display) = (output.json(), &output.json()["display"]);
        assert_eq!(json!([read["handling"]["das_ms"], display["ghost"], display["theme"]]), json!([90, false, "own"]));
        assert_eq!(output.stderr, "");
        home.run(&["simulate", "-", "--theme", "own", "--screenshot", &home.path("shot.png")], T_SPIN).json();
        assert!(Picture::from_png(&home.read("shot.png")).pixels.contains(&[0x12, 0xAB, 0x56]));
    }
}

#[test]
fn what_is_wrong_with_the_players_files_is_a_warning() {
    let home = Home::new();
    home.write("settings.toml", "[handling]\ndas_ms = \"fast\"\n");
    home.write("history.jsonl", "{\"vers\n");
    let (settings, history) = (home.run(&["settings"], ""), home.run(&["history"], ""));
    assert_eq!(settings.json(), run(&["settings"], "").json());
    settings.assert_says(&["settings.toml, line 2", "das_ms", "\"fast\""]);
    assert_eq!(history.json(), json!({"games": []}));
    history.assert_says(&["history.jsonl, line 1"]);
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_home_of_its_own_it_uses_the_systems_folders() {
    let (old, home) = (Home::of_release(1), Home::new());
    home.write(".config/ochimono/settings.toml", "sound.music = 35");
    home.write("data/ochimono/history.jsonl", old.read("history.jsonl"));
    let run = |word: &str| {
        let mut command = home.command(common::PROGRAM);
        command.arg(word).env_remove("OCHIMONO_HOME").env_remove("XDG_CONFIG_HOME");
        command.env("HOME", &home.root).env("XDG_DATA_HOME", home.path("data"));
        common::Output::of(command, "").json()
    };
    assert_eq!(run("settings")["sound"]["music"], 35);
    assert_eq!(run("history")["games"][0]["replay"], home.path("data/ochimono/replays/classic.ochi"));
}

#[test]
#[cfg(unix)]
fn a_file_is_written_through_a_link_whose_target_is_yet_to_be() {
    let home = Home::new();
    std::os::unix::fs::symlink("target.ochi", home.path("link.ochi")).unwrap();
    home.run(&["simulate", "-", "--record", &home.path("link.ochi")], "{}").json();
    assert!(home.read("target.ochi").starts_with(b"OCHIMONO"));
}

#[test]
fn a_screenshot_of_any_size_says_where_its_field_is() {
    let home = Home::new();
    let shoot = |size: &str, scenario: &str| {
        home.run(&["simulate", "-", "--screenshot", &home.path("shot.png"), "--size", size], scenario)
    };
    for (size, pixels) in [("800x600", (800, 600)), ("1920X1080", (1920, 1080)), ("601 × 999", (601, 999))] {
        for game in [r#""rules": "classic""#, r#""rules": "modern""#, r#""mode": "versus", "seats": 8"#] {
            let outcome = shoot(size, &format!(r#"{{{game}, "board": ["I........Z"]}}"#)).json();
            let [x, y, width, height]: [usize; 4] = serde_json::from_value(outcome["field"].clone()).unwrap();
            let shot = Picture::from_png(&home.read("shot.png"));
            let at = |column: usize| {
                shot.pixels[(y + height - width / 20) * shot.size.0 + x + width * (2 * column + 1) / 20]
            };
            assert_eq!((shot.size, height), (pixels, 2 * width));
            assert!(at(0)[2] > 200 && at(1)[2] < 80 && at(9)[0] > 200, "{game} in {size}");
        }
    }
    shoot("100x100", r#"{"mode": "versus", "seats": 8}"#).json();
}

#[test]
fn a_size_that_no_window_has_is_refused() {
    for size in ["1280", "0x0", "9000x800", "-1x800", "wide"] {
        run(&["simulate", "-", &format!("--size={size}")], "{}").assert_refused(&["--size", "1280x800"]);
    }
}

#[test]
fn a_match_has_up_to_eight_seats_and_its_outcome_lists_every_opponent() {
    run(&["simulate", "-"], r#"{"mode": "versus", "seats": 9}"#).assert_refused(&["seats", "2 to 8"]);
    let (home, played) = recorded(r#"{"mode": "versus", "seats": 3}"#);
    assert_eq!(played["opponents"].as_array().unwrap().len(), 2);
    assert_eq!(home.run(&["verify", &home.path("game.ochi")], "").json(), played);
}
