//! `settings.toml`.

use super::*;
use crate::replay::tests::{mangled, setup};
use crate::util::toml::Toml;

const TEMPLATE: &str = include_str!("../../../assets/settings.toml");

fn home_with(text: impl AsRef<[u8]>) -> Home {
    let home = Home::new();
    fs::write(home.folders.settings(), text).unwrap();
    home
}

fn text_in(home: &Home) -> String {
    fs::read_to_string(home.folders.settings()).unwrap()
}

fn set_das(store: &mut Store) {
    let mut settings = store.saved.clone();
    settings.handling.das_ms = 120;
    store.save_settings(&settings);
}

#[test]
fn the_template_names_every_setting_at_its_default() {
    let LoadedSettings { settings, warnings } = home_with(TEMPLATE).load();
    assert_eq!((&settings, warnings), (&Settings::default(), vec![]));
    let json = settings_json(&settings);
    let count: usize =
        json.as_object().unwrap().values().map(|table| table.as_object().map_or(1, |keys| keys.len())).sum();
    assert_eq!(Toml::parse(TEMPLATE.as_bytes(), &[]).unwrap().pairs.len(), count);
}

#[test]
fn what_is_saved_is_read_back() {
    let (home, mut settings) = (Home::new(), Settings::default());
    settings.handling.soft_drop = crate::game::SoftDrop::Instant;
    (settings.theme, settings.preferences.muted) = (Some("paper".into()), true);
    settings.last_game = Some(setup("nes", "sprint").kind);
    home.store().save_settings(&settings);
    assert_eq!(home.load().settings, settings);
}

#[test]
fn a_save_keeps_comments_unknown_keys_spelling_and_line_ends() {
    let text =
        "# mine\r\n[Handling]\r\nDAS-ms = 90 # quick\r\narr_ms = \"fast\"\r\nfuture = 1\r\n\r\n[mods]\r\nx = 2\r\n";
    let home = home_with(text);
    set_das(&mut home.store());
    assert_eq!(text_in(&home), text.replace("90", "120"));
}

#[test]
fn a_save_changes_the_value_in_force_when_a_key_is_spelled_twice() {
    for text in ["[handling]\ndas_ms = 1\nDAS_MS = 2\n", "[handling]\ndas_ms = 1\n[Handling]\ndas_ms = 2\n"] {
        let home = home_with(text);
        set_das(&mut home.store());
        assert_eq!(home.load().settings.handling.das_ms, 120);
    }
}

#[test]
fn a_save_keeps_an_edit_that_was_made_meanwhile() {
    let home = home_with(TEMPLATE);
    let mut store = home.store();
    fs::write(home.folders.settings(), TEMPLATE.replace("music = 60", "music = 5")).unwrap();
    set_das(&mut store);
    store.catch_up();
    let settings = home.load().settings;
    assert_eq!((settings.handling.das_ms, settings.preferences.music), (120, 5));
}

#[test]
fn a_bad_value_falls_back_alone() {
    let LoadedSettings { settings, warnings } = home_with("[handling]\narr_ms = 5\ndas_ms = \"fast\"\n").load();
    assert_eq!((settings.handling.arr_ms, settings.handling.das_ms), (5, 167));
    let warning = r#"settings.toml, line 3: das_ms is "fast"; expected milliseconds from 0 to 1000, or frames as in "6.5f". Using 167."#;
    assert_eq!(warnings, [warning]);
}

/// Between two good lines of `[handling]`, and before another table.
fn with_slip(slip: &[u8]) -> Home {
    home_with([b"[handling]\narr_ms = 5\n", slip, b"\ndcd_ms = 7\n[sound]\nmusic = 10\n"].concat())
}

#[test]
fn a_value_is_read_as_people_write_it() {
    let slips: [&[u8]; 15] = [
        b"das_ms = 100 // quick",
        b"das_ms = 100 ; quick\r# old line end",
        b"das_ms = 100ms",
        b"das_ms = 100 ms # quick",
        b"das_ms = 99.6",
        b"das_ms = 99,6",
        b"das_ms = 6f",
        b"das_ms = 0100",
        b"das_ms = 0x6_4",
        b"das_ms = \"100",
        b"DAS ms = 100",
        "das_ms\u{A0}= “100”".as_bytes(),
        b"das_ms = 100 # caf\xE9",
        b"# \x83e\x83X\x83g\ndas_ms = 100",
        b"[display]\ntheme = paper\n[handling]\ndas_ms = 100",
    ];
    for slip in slips {
        let LoadedSettings { settings: Settings { handling, preferences, .. }, warnings } = with_slip(slip).load();
        let values = [handling.das_ms, handling.arr_ms, handling.dcd_ms, preferences.music];
        assert_eq!((values, warnings), ([100, 5, 7, 10], vec![]), "{}", slip.escape_ascii());
    }
}

#[test]
fn a_slip_is_named_and_costs_only_its_line_and_a_save_keeps_it() {
    let slips = [
        "das_ms 100",
        "das_ms: 100",
        "das_ms =",
        "das_ms = 6.5",
        "das_ms = 1,000",
        "das_ms = [100",
        "das_ms = {a = 1",
        "das_ms = \"\"\"x",
        "das_ms = 100 200",
        "; a comment",
        "// a comment",
        "[handling",
        "handling]",
        "(handling)",
        "[handling] // mine",
        "[handling] das_ms = 100",
        "das_ms: [100]",
        "]",
        "das_ms = 100 dcd_ms = 1",
        "music = 20",
        "arr_ms = 5",
    ];
    for slip in slips {
        let home = with_slip(slip.as_bytes());
        let LoadedSettings { settings: Settings { handling, preferences, .. }, warnings } = home.load();
        assert_eq!([handling.das_ms, handling.arr_ms, handling.dcd_ms, preferences.music], [167, 5, 7, 10], "{slip}");
        assert!(warnings.len() == 1 && warnings[0].contains("line 3"), "{slip}: {warnings:?}");
        set_das(&mut home.store());
        assert_eq!(home.load().settings.handling, crate::game::Handling { das_ms: 120, ..handling }, "{slip}");
    }
}

#[test]
fn a_list_may_lack_its_quotes_or_take_several_lines() {
    let expected = home_with("[keys]\nleft = ['Q', ']']\nright = 'E'").load().settings;
    for list in ["[Q, \"]\"]", "[“Q”, \"]\"] # mine", "[\r\n  'Q', # mine\r\n  ']',\r\n]"] {
        let loaded = home_with(format!("[keys]\nleft = {list}\nright = E")).load();
        assert_eq!((loaded.settings, loaded.warnings), (expected.clone(), vec![]), "{list}");
    }
}

#[test]
fn a_broken_list_binds_nothing_and_spares_the_next_key() {
    let expected = home_with("[keys]\nright = 'E'").load().settings;
    let lists =
        ["[,]", "[Q, ',']", "['Q'] ['B']", "['Q', 'B'", "['Q'],", "[\n'Q'\n'B'\n]", "[\n'Q',\n'B'", "[\nQ,\nB]"];
    for list in lists {
        let loaded = home_with(format!("[keys]\nleft = {list}\nright = E")).load();
        assert_eq!(loaded.settings, expected, "{list}");
        assert!(
            loaded.warnings.iter().any(|warning| warning.contains("line 2") && warning.contains("bracket")),
            "{list}"
        );
    }
}

#[test]
fn punctuation_in_a_list_names_its_key() {
    for (loose, strict) in [(r#"["\"]"#, r"['\']"), ("[=]", "['=']"), ("[Q, /,]", "['Q', '/']")] {
        let load = |list| home_with(format!("[keys]\nleft = {list}")).load();
        assert_eq!((load(loose).settings, load(loose).warnings), (load(strict).settings, vec![]), "{loose}");
    }
}

#[test]
fn a_header_without_brackets_still_keeps_the_players_apart() {
    let settings = home_with("[handling]\ndas_ms = 100\nother_players_handling\ndas_ms = 50").load().settings;
    assert_eq!((settings.handling.das_ms, settings.other_players_handling.das_ms), (100, 50));
}

#[test]
fn a_save_adds_a_key_in_its_tables_own_style_and_keeps_every_other_byte() {
    let cases: [(&[u8], &[u8]); 7] = [
        (b"[handling]\rarr_ms = 1\r", b"[handling]\rarr_ms = 1\rdas_ms = 120\r"),
        (b"[handling]\ndas_ms = 90 // mine", b"[handling]\ndas_ms = 120 // mine"),
        (b"# caf\xE9\n[handling]\n[sound]\n", b"# caf\xE9\n[handling]\ndas_ms = 120\n[sound]\n"),
        (b"handling.arr_ms = 1 # a\n", b"handling.arr_ms = 1 # a\nhandling.das_ms = 120\n"),
        (b"handling = { arr_ms = 1 }", b"handling = { arr_ms = 1, das_ms = 120 }"),
        (b"\xEF\xBB\xBF[sound]\r\n", b"\xEF\xBB\xBF[sound]\r\n\r\n[handling]\r\ndas_ms = 120\r\n"),
        (b"[handling]\rdas_ms = 9ms # \xE9\r", b"[handling]\rdas_ms = 120 # \xE9\r"),
    ];
    for (before, after) in cases {
        let home = home_with(before);
        set_das(&mut home.store());
        assert_eq!(
            fs::read(home.folders.settings()).unwrap().escape_ascii().to_string(),
            after.escape_ascii().to_string()
        );
    }
}

#[test]
fn a_binary_or_newer_file_is_never_overwritten() {
    for (text, cause) in [("a\0=\0", "not UTF-8"), ("version = 2\n", "newer version")] {
        let home = home_with(text);
        assert!(home.load().warnings[0].contains(cause));
        let mut store = home.store();
        set_das(&mut store);
        assert_eq!((failures_reported(&store), text_in(&home)), (1, text.into()));
    }
}

#[test]
fn a_failing_disk_leaves_the_old_file_or_the_new() {
    let check = |home: &Home, failing: &Range<usize>| {
        assert_eq!(text_in(home), format!("[handling]\ndas_ms = {}\n", if failing.is_empty() { 120 } else { 90 }));
        assert_eq!(home.folders.settings().parent().unwrap().read_dir().unwrap().count(), 1, "a draft is left");
    };
    with_each_failure(|home| fs::write(home.folders.settings(), "[handling]\ndas_ms = 90\n").unwrap(), set_das, check);
}

#[test]
fn no_file_panics_and_a_save_never_makes_one_worse() {
    for (index, bytes) in mangled(TEMPLATE.as_bytes(), 1000).enumerate() {
        let home = home_with(bytes);
        let warnings = home.load().warnings.len();
        if index % 10 == 0 {
            set_das(&mut home.store());
            assert!(home.load().warnings.len() <= warnings);
        }
    }
}
