use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::keys::visit_all;
use super::read::{known_keys, parse};
use super::*;
use crate::game::rotation::{self, System};
use crate::game::rules::timing::{Delay, Gravity, Locking};
use crate::game::{Cell, Key, Orientation, PieceKind, Random, Rules, rules};
use crate::replay::tests::mangled;

/// Often an end of the range that the key's own help states.
fn any_value(expected: &str, present: String, random: &mut Random) -> String {
    let numbers: Vec<i64> = expected.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    let [.., low, high] = numbers[..] else { return present };
    let mut number = || {
        let inside = low + random.below((high - low).min(40) as usize + 1) as i64;
        random.pick(&[low, high, inside, inside])
    };
    match expected.split(' ').nth(1) {
        Some("list") => format!("{:?}", Vec::from_iter((0..numbers[0]).map(|_| number()))),
        Some("to") => format!("[[2, {}], [9, {}]]", number(), number()),
        Some("number") if low == 0 => ["0", "0.0001", "0.02", "1", &high.to_string()][random.below(5)].into(),
        Some("whole" | "number") => number().to_string(),
        _ => present,
    }
}

/// One that the reader accepts. Each key has a chance of being changed from a built-in rule set's.
pub fn any_rules(random: &mut Random) -> Rules {
    loop {
        let mut rules = Rules::clone(&rules::every_version()[random.below(rules::every_version().len())]);
        let one_in = random.pick(&[1, 2, 4]);
        visit_all(&mut rules, &mut |path, _, value| {
            let choices = value.choices();
            let text = match choices.len() {
                _ if random.below(one_in) > 0 => value.write(),
                0 => any_value(&value.expected(), value.write(), random),
                count => choices[random.below(count)].clone(),
            };
            value.read(&parse(format!("key = {text}").as_bytes()).unwrap()[0]).expect(path);
        });
        for _ in 0..random.pick(&[0, 0, 20]) {
            let steps = [(); 3].map(|()| Cell::new(random.below(11) as i8 - 5, random.below(11) as i8 - 5));
            let (from, turn) =
                (random.pick(&Orientation::ALL), random.pick(&[Key::Cw, Key::Ccw, Key::Flip]).turn().unwrap());
            rules.rotation.set_tests(random.pick(&PieceKind::ALL), from, from.after(turn), &steps);
        }
        if conflict(&rules).is_none() {
            return Rules { id: Rules::CUSTOM.into(), is_built_in: false, ..rules };
        }
    }
}

/// The first is read. Each is called by its letter, from `a` on.
fn read_files(texts: &[&str]) -> Result<Rules> {
    let file = |name: &str| {
        let text = texts.iter().zip('a'..).find(|(_, letter)| letter.to_string() == name)?.0;
        Some(RuleFile { id: name.into(), origin: format!("{name}.toml"), bytes: text.as_bytes().into() })
    };
    let find = |name: &str| {
        rules::in_file(name).map(Base::Rules).or(file(name).map(Base::File)).context("expected a known name")
    };
    read(&file("a").unwrap(), &find)
}

fn refusal(texts: &[&str]) -> String {
    read_files(texts).unwrap_err().to_string()
}

#[test]
fn a_file_needs_only_what_differs_from_its_base() {
    let three =
        read_files(&["name = 'Three'\nbased_on = 'b'\npreviews = 3", "based_on = 'modern'\nhold = false"]).unwrap();
    let mut expected = Rules { previews: 3, ..Rules::clone(&rules::modern()) };
    expected.keys.remove(Key::Hold);
    assert!(three.plays_like(&expected) && !three.plays_like(&rules::modern()));
    assert_eq!((three.id.as_str(), three.name.as_str(), three.version, three.is_built_in), ("a", "Three", 1, false));
    assert_eq!(read_files(&["based_on = 'nes'"]).unwrap().name, "a");
}

#[test]
fn another_choice_drops_the_values_of_the_old_one() {
    let rules = read_files(&[
        "based_on = 'nes'\nlock = 'step reset'\ndelay = 'fixed'\ngravity = { kind = 'fixed', rows_per_frame = 20 }",
    ]);
    let Rules { gravity, locking, delay, .. } = rules.unwrap();
    assert_eq!((gravity, delay), (Gravity::fixed(200_000), Delay::NONE));
    assert_eq!(locking, Locking::StepReset { ms: 500, down_locks: false });
}

#[test]
fn every_rule_set_is_read_back_from_each_of_its_forms() {
    let built_in = rules::every_version().iter().map(|rules| Rules {
        id: Rules::CUSTOM.into(),
        is_built_in: false,
        ..Rules::clone(rules)
    });
    for rules in built_in.chain((0..60).map(|seed| any_rules(&mut Random::new(seed, 0)))) {
        for text in [bare(&rules), commented(&rules)] {
            assert_eq!(read_alone(&text).unwrap(), rules, "{text}");
        }
        let nes = rules::named("nes").unwrap();
        assert_eq!(read_changes(&nes, &changes(&nes, &rules)).unwrap(), rules);
    }
}

#[test]
fn the_kicks_in_comments_are_those_in_force() {
    for system in [System::Srs, System::Ars] {
        let text = commented(&Rules { name: "a".into(), rotation: system.table().clone(), ..Rules::default() });
        let (keys, kicks) = text.split_once("change one.\n").unwrap();
        assert_eq!(read_alone(&format!("{keys}\n{}", kicks.replace("# ", ""))).unwrap().rotation, *system.table());
    }
}

#[test]
fn a_kick_changes_only_the_pieces_and_the_turn_that_it_names() {
    let rules = read_files(&[
        "based_on = 'modern'\n[kicks]\nJL_NE = [\n [0, 0], # first\n [2, -1],\n [1, 1],\n [1, 2],\n [1, 3],\n]",
    ])
    .unwrap();
    let tests =
        |rotation: &rotation::Rotation, kind| rotation.tests(kind, Orientation::North, Orientation::East).to_vec();
    assert_eq!(tests(&rules.rotation, PieceKind::L)[..2], [Cell::new(0, 0), Cell::new(2, -1)]);
    assert_eq!(tests(&rules.rotation, PieceKind::T), tests(&rotation::SRS, PieceKind::T));
    assert!(!rules.has_finesse());
}

#[test]
fn a_file_is_read_as_people_save_and_type_it() {
    let plain = read_files(&[
        "based_on = \"nes-match\"\nhard_drop = true\nlock = \"move reset\"\n[input]\nticks_per_second = 50.5",
    ])
    .unwrap();
    let typed = "\u{FEFF}Based-On = NES_Match\r\n  Hard Drop = Yes # at last\r\nlock = “Move-Reset”\r\n\r\n[Input]\r\nticks_per_second = 50,5";
    assert_eq!(read_files(&[typed]).unwrap(), plain);
}

#[test]
fn a_refusal_names_the_line_and_the_remedy() {
    let cases = [
        ("previews = 9", r#"line 2: previews is "9"; expected a whole number from 0 to 7"#),
        ("previews = 2.5", "expected a whole number"),
        ("hold = maybe", "expected true or false"),
        ("rotation = 'dtet'", r#"expected one of "srs", "srs+", "ars""#),
        ("name = ['a']", "expected a line of 1 to 40 characters"),
        ("name = \"a\\u001b\"", "expected a line"),
        ("preview = 3", "line 2: preview is no key of a rule file; there is previews"),
        ("heigth = 9", "there is height"),
        ("colour = 9", "writes a file that shows the keys"),
        ("quirks = [\n'no_hover'\n'early_cut'\n]", "line 2: the list that begins here lacks a comma"),
        ("gravity = 20", "it is a table, whose first key is gravity.kind"),
        ("[spawn]\nhold = true", "line 3: spawn.hold is no key of a rule file; hold belongs above the first [table]"),
        ("messiness = 5", "there is garbage.messiness"),
        ("fade_ms = 900", r#"line 2: fade_ms has no effect here; remove it, or set stack = "fading""#),
        ("input.arr_ticks = 2", r#"set input.clock = "ticks" and input.repeat = "charge""#),
        (
            "attack.enabled = false\ngarbage.messiness = 5",
            "line 3: garbage.messiness has no effect here; remove it, or set attack.enabled = true",
        ),
        ("attack.lines = [1, 2, 3]", "expected a list of 4 whole numbers"),
        ("gravity = { kind = 'fixed', rows_per_frame = 0.00001 }", "at most four decimals"),
        ("gravity = { kind = 'frames per row', frames = [[5, 3], [5, 2]] }", "with rising levels"),
        ("kicks.t_nn = [[0, 0]]", "as in jlt_ne"),
        ("kicks.t_ne = [[0, 0, 1]]", "pairs [right, up]"),
        ("kicks.t_ne = []", "expected 1 to 12 pairs"),
        ("hold = true\nhold = false", "line 2: hold is given again in line 3"),
        ("hold true", "line 2: cannot read"),
        (
            "gravity.kind = 'glide'\nhold = false",
            r#"line 2: kind is "glide"; this gravity counts ticks; set input.clock"#,
        ),
        ("lock = 'on landing'\n[gravity]\nkind = 'fixed'\nrows_per_frame = 20", "line 5: rows_per_frame"),
        ("levels.lowest = 30", "levels.lowest is above levels.highest"),
    ];
    for (lines, words) in cases {
        let message = refusal(&[&format!("based_on = 'modern'\n{lines}")]);
        assert!(message.starts_with("a.toml, line ") && message.contains(words), "{message}");
    }
    assert!(refusal(&["# Nothing yet."]).contains("it sets nothing"));
    assert!(refusal(&[&"#".repeat(40_000)]).contains("the limit is 32 KB"));
}

#[test]
fn a_base_that_is_missing_bad_or_in_a_loop_is_refused() {
    assert_eq!(refusal(&["\nbased_on = 'zen'"]), r#"a.toml, line 2: based_on is "zen"; expected a known name"#);
    assert!(refusal(&["based_on = 'b'", "\n\nheight = 99"]).contains("b.toml, line 3: height"));
    for files in [&["based_on = 'a'"][..], &["based_on = 'b'", "based_on = 'c'", "based_on = 'b'"]] {
        assert!(refusal(files).contains("that makes a loop"));
    }
    let chain: Vec<String> = ('b'..='z').map(|next| format!("based_on = '{next}'")).collect();
    assert!(refusal(&Vec::from_iter(chain.iter().map(String::as_str))).contains("over 16 files"));
}

#[test]
fn no_text_panics() {
    let sample = changes(&Rules::default(), &rules::named("arcade").unwrap());
    let texts = mangled(sample.as_bytes(), 300).filter_map(|bytes| String::from_utf8(bytes).ok());
    assert!(texts.filter(|text| read_alone(text).is_ok()).count() > 0);
}

#[test]
fn the_manual_has_every_key_and_no_other() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rule-files.md")).unwrap();
    let rows = page.split("\n## Keys").nth(1).unwrap().split("\n## ").next().unwrap().lines();
    let first_cells = rows.filter_map(|row| row.strip_prefix("| `")?.split(" | ").next());
    let listed: BTreeSet<&str> =
        first_cells.flat_map(|cell| cell.split([',', '`', ' '])).filter(|key| !key.is_empty()).collect();
    let known = known_keys(&Rules::default());
    assert_eq!(listed, known.iter().map(|key| key.path).chain(["based_on"]).collect());
}
