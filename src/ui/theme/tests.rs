use super::*;
use crate::replay::tests::mangled;

fn load(name: &str, text: &str) -> (Themes, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    Themes::with_files(&[path], |_| true)
}

#[test]
fn a_bad_value_falls_back_alone() {
    let (themes, warnings) = load("Own.toml", "[colors]\nfield = \"teal\"\ntext = \"#123456\"\n");
    assert_eq!(themes.get("own").colors, Colors { text: Color::rgb(0x12_3456), ..themes.get(BASE_THEME).colors });
    assert_eq!(warnings, [r##"themes/Own.toml, line 2: field is "teal"; expected a colour such as "#38c8e8"."##]);
}

#[test]
fn a_colour_is_hexadecimal_however_it_is_written() {
    for value in [r##""#001122""##, "'001122'", r##""#012""##, "0x001122", "#001122", "001122", r#""0X001122""#] {
        let (themes, warnings) = load("own.toml", &format!("colors.field = {value} # dark"));
        assert_eq!((themes.get("own").colors.field, warnings), (Color::rgb(0x00_1122), vec![]), "{value}");
    }
    assert_eq!(load("own.toml", "colors.field = 0x0a0b16").0.get("own").colors.field, Color::rgb(0x0A_0B16));
}

#[test]
fn a_file_with_a_built_in_name_changes_that_theme() {
    let (themes, built_in) = (load("paper.toml", "patterns = true").0, Themes::default());
    assert_eq!(themes.names(), built_in.names());
    assert_eq!(**themes.get("paper"), Theme { patterns: true, ..Theme::clone(built_in.get("paper")) });
}

#[test]
fn a_line_that_cannot_be_read_is_named_and_the_rest_is_used() {
    let (themes, warnings) = load("own.toml", "font = sans\n[colors\nfield: blue\ntext = #123456");
    assert_eq!((themes.get("own").face, themes.get("own").colors.text), (Face::Sans, Color::rgb(0x12_3456)));
    assert!(warnings[0].starts_with("themes/own.toml, line 2") && warnings[1].contains("line 3"));
}

#[test]
fn no_file_panics() {
    let mut themes = Themes::default();
    let files = mangled(BUILT_IN[0].2.as_bytes(), 3000).filter_map(|bytes| Toml::parse(&bytes, &[]).ok());
    assert!(files.map(|file| themes.add("own", &file, None, drop)).count() > 100);
}
