use std::io::Write;
use std::path::Path;

use super::*;
use crate::game::Mode;

fn fixtures(format: &str) -> Folders {
    Folders::within(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(format))
}

fn home_with(files: &[&str]) -> Home {
    let home = Home::new();
    fs::create_dir(home.folders.replays()).unwrap();
    files.iter().for_each(|file| fs::write(home.folders.replays().join(file), file).unwrap());
    home
}

/// Each replay's name and star.
fn labels_in(folders: &Folders) -> Vec<String> {
    let labelled = |replay: StoredReplay| replay.labels.name + if replay.labels.is_starred { "*" } else { "" };
    Catalogue::read(folders).replays.into_iter().map(labelled).collect()
}

#[test]
fn the_stored_labels_mean_what_they_did() {
    let labelled = labels_in(&fixtures("v2")).into_iter().filter(|labels| !labels.is_empty());
    assert_eq!(Vec::from_iter(labelled), ["逆転 \"comeback\"*"]);
}

#[test]
fn every_replay_of_release_1_is_described() {
    let catalogue = Catalogue::read(&fixtures("v1"));
    assert_eq!(catalogue.replays.iter().filter(|replay| replay.description.is_some()).count(), 12);
}

#[test]
fn a_files_name_gives_its_rules_and_mode_without_opening_it() {
    let catalogue = Catalogue::read(&home_with(&["20260101-120000-1f-0000-nes-sprint.ochi"]).folders);
    let (rules, mode) = catalogue.replays[0].rules_and_mode.clone().unwrap();
    assert_eq!((rules.id.as_str(), mode), ("nes", Mode::Sprint));
}

#[test]
fn two_copies_keep_each_others_labels() {
    let home = home_with(&["a.ochi", "b.ochi"]);
    let (one, other) = (home.store(), home.store());
    one.library.name("a.ochi".as_ref(), "Ace".into());
    other.library.star("a.ochi".as_ref(), true);
    other.library.name("b.ochi".as_ref(), "Bee".into());
    drop((one, other));
    assert_eq!(labels_in(&home.folders), ["Bee", "Ace*"]);
}

#[test]
fn a_damaged_or_newer_label_is_named_and_costs_no_other() {
    let home = home_with(&["a.ochi", "b.ochi"]);
    let old =
        "{\"version\":1,\"replay\":\"a.ochi\",\"name\":\"A\\nB\"}\n{\"version\":2,\"replay\":\"a.ochi\"}\n{\"vers";
    fs::write(home.folders.labels(), old).unwrap();
    home.store().library.star("b.ochi".as_ref(), true).wait().unwrap().unwrap();
    assert_eq!(labels_in(&home.folders), ["*", "A B"]);
    let problems = Catalogue::read(&home.folders).problems;
    assert!(problems.len() == 2 && problems[0].starts_with("labels.jsonl, line 2: from a newer version"));
    assert!(fs::read_to_string(home.folders.labels()).unwrap().starts_with(old));
}

#[test]
fn a_failed_write_is_reported_and_leaves_the_old_name_or_the_new() {
    for failing in 0..3 {
        let home = home_with(&["a.ochi"]);
        home.store().library.name("a.ochi".as_ref(), "Old".into()).wait().unwrap().unwrap();
        let store = home.store_on(Disk { failing: failing..failing + 1, ..Disk::default() });
        assert!(store.library.name("a.ochi".as_ref(), "New".into()).wait().unwrap().is_err());
        // Only the last of the three operations, the sync, comes after the line is whole.
        assert_eq!(labels_in(&home.folders), [if failing == 2 { "New" } else { "Old" }]);
    }
}

#[test]
fn restoring_never_overwrites_a_replay() {
    let home = home_with(&["a.ochi"]);
    let (store, kept) = (home.store(), home.folders.replays().join("a.ochi"));
    store.library.delete("a.ochi".into()).wait().unwrap().unwrap();
    fs::write(&kept, "another").unwrap();
    let refusal = store.library.restore("a.ochi".into()).wait().unwrap().unwrap_err();
    assert!(refusal.to_string().ends_with("exists already"));
    assert_eq!(
        [kept, home.folders.trash().join("a.ochi")].map(|path| fs::read_to_string(path).unwrap()),
        ["another", "a.ochi"]
    );
}

#[test]
fn an_export_has_a_plain_name_of_its_own_whatever_its_title() {
    let Home { folders, _folder } = Home::new();
    let export = |title: &str| {
        let path = write_export(&folders, title, "gif", |mut file| Ok(file.write_all(b"x")?)).unwrap();
        path.strip_prefix(folders.exports()).unwrap().to_str().unwrap().to_owned()
    };
    assert_eq!(
        ["../../up", "up!", "C:\\逆転?", "..."].map(export),
        ["ochimono-up.gif", "ochimono-up-2.gif", "ochimono-C-逆転.gif", "ochimono.gif"]
    );
    assert!(write_export(&folders, "torn", "gif", |_| anyhow::bail!("stopped")).is_err());
    assert_eq!(fs::read_dir(folders.exports()).unwrap().count(), 4);
}

#[test]
fn kept_mistakes_of_version_1_open_and_a_damaged_one_costs_only_itself() {
    let fixture = include_str!("../../../tests/fixtures/v2/mistakes.jsonl");
    let Home { folders, _folder } = Home::new();
    let read = |text: &str| {
        fs::write(folders.mistakes(), text).unwrap();
        let (mistakes, problems) = kept_mistakes(&folders);
        (mistakes.len(), problems.len())
    };
    let (count, first) = (fixture.lines().count(), fixture.lines().next().unwrap());
    assert_eq!(read(fixture), (count, 0));
    for damaged in
        [first.replace("\"x\":", "\"x\":-1"), first.replace("\"puzzle\",", "\"sprint\","), first[..60].into()]
    {
        assert_eq!(read(&format!("{damaged}\n{fixture}")), (count, 1), "{damaged}");
    }
}
