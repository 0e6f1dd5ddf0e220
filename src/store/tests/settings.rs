//! `settings.toml`.

use super::*;
use crate::exchange::toml::Toml;
use crate::replay::tests::{mangled, setup};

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
    let LoadedSettings { settings, warnings, unknown } = home_with(TEMPLATE).load();
    assert_eq!((&settings, warnings, unknown), (&Settings::default(), vec![], vec![]));
    let json = settings_json(&settings);
    let count: usize =
        json.as_object().unwrap().values().map(|table| table.as_object().map_or(1, |keys| keys.len())).sum();
    assert_eq!(Toml::parse(TEMPLATE.as_bytes()).unwrap().pairs().len(), count);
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
    let LoadedSettings { settings, warnings, .. } = home_with("[handling]\narr_ms = 5\ndas_ms = \"fast\"\n").load();
    assert_eq!((settings.handling.arr_ms, settings.handling.das_ms), (5, 167));
    let warning = r#"settings.toml, line 3: das_ms is "fast"; expected a whole number from 0 to 1000. Using 167."#;
    assert_eq!(warnings, [warning]);
}

#[test]
fn an_unparsable_or_newer_file_is_never_overwritten() {
    for (text, cause) in [("\n[handling\n", "line 2"), ("version = 2\n", "newer version")] {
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
