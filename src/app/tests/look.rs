//! The player's own themes and languages, key hints, and rumble.

use super::*;
use crate::gfx::{Color, png};

const PINK: Color = Color::rgb(0xFF_00AA);
const TEAL: Color = Color::rgb(0x00_8877);

fn flat(width: i32, height: i32, color: Color) -> Vec<u8> {
    png(&Texture::from_colors(width, (0..width * height).map(|_| color))).unwrap()
}

fn write(home: &TempDir, name: &str, bytes: impl AsRef<[u8]>) {
    let path = home.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

fn with_own_theme(blocks: &[u8], backdrop: &[u8]) -> Tester {
    let home = Tester::home_with("display.theme = 'own'");
    write(&home, "themes/own.toml", "[pictures]\nblocks = 'blocks.png'\nbackdrop = 'back.png'");
    write(&home, "themes/blocks.png", blocks);
    write(&home, "themes/back.png", backdrop);
    Tester::open(home, Route::Title)
}

#[test]
fn a_theme_brings_its_pictures_and_is_read_again_when_it_is_chosen() {
    let mut tester = with_own_theme(&flat(64, 8, PINK), &flat(3, 5, TEAL));
    let pixels = tester.pixels();
    assert!(pixels[0] == TEAL.0 && pixels.contains(&PINK.0));
    write(&tester.home, "themes/back.png", flat(500, 2, PINK));
    assert_eq!(tester.does("@title.settings Enter @setting.theme Left Right").pixels()[0], PINK.0);
    assert_eq!(tester.app.context.feedback.message(), None);
}

#[test]
fn a_sheet_of_blocks_is_in_the_order_of_the_manual() {
    let colors = [1, 2, 3, 4, 5, 6, 7, 8].map(|blue| Color::rgb(0xFF_0000 + blue));
    let sheet = png(&Texture::from_colors(8, colors.into_iter())).unwrap();
    for (letter, own) in "IOTSZJL".chars().zip(colors) {
        let mut tester = with_own_theme(&sheet, &flat(1, 1, TEAL));
        tester.app.open(Route::Game(Box::new(launch("modern", "marathon", &letter.to_string().repeat(9))))).unwrap();
        let pixels = tester.pixels();
        assert_eq!(colors.into_iter().filter(|color| pixels.contains(&color.0)).collect::<Vec<_>>(), [own], "{letter}");
    }
}

#[test]
fn a_bad_or_huge_picture_gets_a_message_and_the_default() {
    let usual = Tester::at_title("").does("1ms").pixels();
    let cases = [
        (flat(60, 8, PINK), "expected eight squares in a row"),
        (flat(2048, 256, PINK), "the most is 1024x128"),
        (b"GIF89a".to_vec(), "no PNG picture"),
        (vec![0; 17 << 20], "16"),
    ];
    for (blocks, cause) in cases {
        let mut tester = with_own_theme(&blocks, &flat(3841, 1, TEAL));
        let message = tester.message();
        assert!(message.starts_with("themes/own.toml, line 2: blocks") && message.contains(cause), "{message}");
        // The backdrop is too wide, and has a message too.
        (0..2).for_each(|_| tester.app.context.feedback.dismiss_message());
        assert!(tester.does("1ms").pixels() == usual);
    }
}

#[test]
fn a_theme_names_no_file_outside_its_folder() {
    let home = Tester::home_with("display.theme = 'own'");
    write(&home, "themes/own.toml", "pictures.backdrop = '../back.png'");
    write(&home, "back.png", flat(1, 1, TEAL));
    assert!(Tester::open(home, Route::Title).message().contains("in the themes folder"));
}

#[test]
fn a_theme_with_colours_of_its_own_has_no_scenery_unless_it_asks() {
    for (first_line, is_kept) in [("", true), ("scenery = true", false)] {
        let home = Tester::home_with("display.theme = 'own'");
        write(&home, "themes/own.toml", format!("{first_line}\ncolors.backdrop = '#008877'"));
        assert_eq!(Tester::open(home, Route::Title).pixels()[0] == TEAL.0, is_kept);
    }
}

#[test]
fn a_language_file_is_offered_and_its_choice_is_kept() {
    let home = Tester::home_with("");
    write(&home, "text/de.txt", "language.name = Deutsch\ntitle.quit = Beenden");
    let mut tester = Tester::open(home, Route::Title);
    tester.does("@title.settings Enter @setting.language Left");
    assert_eq!(tester.reopen().app.context.texts.get(Text::TitleQuit), "Beenden");
}

#[test]
fn key_hints_leave_once_the_rule_set_is_known_and_stay_in_the_pause() {
    let line = r#"{"version":1,"rules":"modern","mode":"ultra","goal":0,"level":1,"score":0,"lines":0,"ms":1,"pieces":149,"ending":null,"replay":"a"}"#;
    let counts = |choice: &str, rules: &str| {
        let home = Tester::home_with(&format!("display.key_hints = '{choice}'"));
        write(&home, "history.jsonl", line);
        let mut tester = Tester::open(home, Route::Game(Box::new(launch(rules, "marathon", ""))));
        ["1ms", "Space", "Esc"].map(|steps| tester.does(steps).text_count())
    };
    let (always, never) = (counts("always", "modern"), counts("never", "modern"));
    assert!(always[0] > never[0] && always[2] == never[2] && never[2] > always[0]);
    assert_eq!(counts("auto", "modern"), [always[0], never[1], always[2]]);
    assert_eq!(counts("auto", "pivot"), counts("always", "pivot"));
}

#[test]
fn only_the_pad_that_plays_rumbles_and_only_if_asked_to() {
    for (settings, steps, expected) in
        [("access.rumble = true", "pad:Up", vec![0]), ("access.rumble = true", "Space", vec![]), ("", "pad:Up", vec![])]
    {
        let mut tester = Tester::launching(settings, launch("modern", "marathon", ""));
        tester.plug(0);
        let pad = |request| if let Request::Rumble { pad, .. } = request { Some(pad) } else { None };
        assert_eq!(tester.does(steps).app.take_requests().into_iter().filter_map(pad).collect::<Vec<_>>(), expected);
    }
}
