//! The running game's file, the history and the crash report.

use super::*;
use crate::game::{Change, Handling, ScriptStep, Seat};
use crate::replay::tests::{mangled, setup};
use crate::replay::{Replay, Summary};

/// A game of pieces that are dropped where they appear.
struct Played {
    header: Header,
    session: Session,
    journal: Journal,
}

impl Played {
    fn begin(store: &Store, pieces: usize) -> Self {
        let header = Header::new(setup("modern", "marathon"), 1_700_000_000);
        let session = Session::new(header.setup.clone());
        Self { journal: store.begin(&header, &session).unwrap(), header, session }.go_on(store, pieces)
    }

    fn resume(store: &Store) -> Self {
        let unfinished = Unfinished::claim(&store.folders).game.expect("a game to continue");
        let header = unfinished.replay.header.clone();
        let (session, journal) = store.resume(unfinished).unwrap();
        Self { session, header, journal }
    }

    fn go_on(mut self, store: &Store, pieces: usize) -> Self {
        for _ in 0..pieces {
            if !self.session.game().is_over() {
                ["200ms", "1ms drop"]
                    .iter()
                    .for_each(|line| line.parse::<ScriptStep>().unwrap().play(&mut self.session));
                self.journal.extend(&self.session);
            }
        }
        store.catch_up();
        self
    }

    fn finish(self, store: &Store) -> Replay {
        let Self { header, session, journal } = self.go_on(store, 30);
        journal.close(&session);
        store.catch_up();
        Replay::of(header, &session)
    }
}

fn listed_replays(home: &Home) -> Vec<Replay> {
    history::read(&home.folders)
        .0
        .iter()
        .map(|game| read_replay(&game.replay_path(&home.folders)).unwrap().replay)
        .collect()
}

#[test]
fn a_finished_game_joins_the_history_and_sets_a_record() {
    let home = Home::new();
    let store = home.store();
    let replay = Played::begin(&store, 0).finish(&store);
    let best = store.look_up_best(replay.setup().kind.clone(), None).wait().unwrap().unwrap();
    let score = replay.result.as_ref().unwrap().score;
    assert_eq!(best.record.score, score);
    assert_eq!((listed_replays(&home), home.folders.unfinished_files()), (vec![replay], vec![]));
}

#[test]
fn a_game_with_a_torn_tail_is_continued_and_finished() {
    for lost in 0..14 {
        let home = Home::new();
        Played::begin(&home.store(), 5);
        let path = home.folders.unfinished_files().remove(0);
        let bytes = fs::read(&path).unwrap();
        fs::write(&path, &bytes[..bytes.len() - lost]).unwrap();
        let store = home.store();
        let game = Played::resume(&store);
        assert!(game.session.locks(Seat::FIRST).len() >= if lost == 0 { 5 } else { 3 });
        assert_eq!(vec![game.finish(&store)], listed_replays(&home));
    }
}

#[test]
fn a_new_game_files_the_unfinished_one_unless_it_had_under_ten_pieces() {
    for (pieces, kept) in [(9, 0), (10, 1)] {
        let home = Home::new();
        Played::begin(&home.store(), pieces);
        Played::begin(&home.store(), 0);
        assert_eq!((home.folders.replay_files().len(), home.folders.unfinished_files().len()), (kept, 1));
        assert_eq!(listed_replays(&home), []);
    }
}

#[test]
fn a_game_that_ended_just_before_its_result_was_written_joins_the_history() {
    let home = Home::new();
    let score = Played::begin(&home.store(), 30).session.game().well(Seat::FIRST).stats().score;
    Played::begin(&home.store(), 0);
    let (records, _) = history::read(&home.folders);
    assert_eq!(Vec::from_iter(records.iter().map(|record| record.score)), [score]);
    assert!(listed_replays(&home)[0].play().unwrap().game().is_over());
}

#[test]
fn a_running_game_is_left_alone_by_another_copy() {
    let home = Home::new();
    let (one, other) = (home.store(), home.store());
    let first = Played::begin(&one, 3);
    assert!(Unfinished::claim(&home.folders).game.is_none());
    let second = Played::begin(&other, 3);
    assert_eq!(vec![first.finish(&one), second.finish(&other)], listed_replays(&home));
}

#[test]
fn an_unfinished_file_that_cannot_be_read_is_reported_and_kept() {
    let home = Home::new();
    fs::create_dir(home.folders.unfinished()).unwrap();
    fs::write(home.folders.unfinished().join("odd.ochi"), "something else").unwrap();
    let Claim { game, problems, .. } = Unfinished::claim(&home.folders);
    assert!(game.is_none() && problems[0].contains("odd.ochi"));
    Played::begin(&home.store(), 0);
    assert_eq!(fs::read(home.folders.replays().join("odd.ochi")).unwrap(), b"something else");
}

#[test]
fn an_empty_file_is_removed_once_no_other_copy_can_be_about_to_use_it() {
    let home = Home::new();
    fs::create_dir(home.folders.unfinished()).unwrap();
    let [new, old] = ["new.ochi", "old.ochi"].map(|name| home.folders.unfinished().join(name));
    fs::write(&new, "").unwrap();
    fs::File::create(old).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    home.store().recover();
    assert_eq!((home.folders.unfinished_files(), home.folders.replay_files()), (vec![new], vec![]));
}

#[test]
fn a_failing_disk_costs_no_stored_game() {
    let play = |store: &Store| Played::begin(store, 0).finish(store);
    let whole = play(&Home::new().store());
    let check = |home: &Home, failing: &Range<usize>| {
        home.store().recover();
        let (listed, left) = (listed_replays(home), Unfinished::claim(&home.folders).game);
        assert!(listed.iter().all(|replay| *replay == whole) && (1..=2).contains(&listed.len()), "{failing:?}");
        assert!(left.iter().all(|game| whole.log().starts_with(game.replay.log())), "{failing:?}");
        assert!(listed.len() == 2 || failing.len() > 1, "one failure, at {failing:?}, has cost the game");
    };
    with_each_failure(|home| drop(play(&home.store())), |store| drop(play(store)), check);
}

#[test]
fn a_running_games_file_can_be_read_and_release_1_sees_that_it_is_locked() {
    let home = Home::new();
    let store = home.store();
    let _game = Played::begin(&store, 3);
    let path = &home.folders.unfinished_files()[0];
    assert_eq!(read_replay(path).unwrap().replay.play().unwrap().locks(Seat::FIRST).len(), 3);
    // This is how release 1 looks.
    assert!(matches!(fs::File::open(path).unwrap().try_lock(), Err(fs::TryLockError::WouldBlock)));
}

#[test]
fn a_game_that_release_1_is_running_is_left_alone() {
    let home = Home::new();
    Played::begin(&home.store(), 3);
    let held = fs::File::open(&home.folders.unfinished_files()[0]).unwrap();
    held.lock().unwrap();
    let claim = Unfinished::claim(&home.folders);
    assert!(claim.game.is_none() && claim.is_any_open_elsewhere);
}

#[test]
#[cfg(unix)]
fn a_game_whose_folder_is_deleted_is_saved_anew() {
    for pieces_before in [3, 30] {
        let home = Home::new();
        let store = home.store();
        let game = Played::begin(&store, pieces_before);
        fs::remove_dir_all(home.folders.settings().parent().unwrap()).unwrap();
        assert_eq!(vec![game.finish(&store)], listed_replays(&home));
    }
}

#[test]
fn a_game_that_was_claimed_read_only_is_opened_anew_to_be_written() {
    let home = Home::new();
    Played::begin(&home.store(), 3);
    let path = home.folders.unfinished_files().remove(0);
    let mut log =
        open_log::OpenLog::existing(path.clone(), fs::File::open(&path).unwrap(), path.metadata().unwrap().len());
    // Writing to the first handle would fail with "Invalid argument", whatever the disk's own trouble is.
    log.append(&[], &Disk::default()).unwrap();
}

#[test]
fn a_running_games_format_rises_with_the_first_entry_that_needs_it() {
    let home = Home::new();
    let store = home.store();
    let mut game = Played::begin(&store, 1);
    let format = || fs::read(&home.folders.unfinished_files()[0]).unwrap()[8];
    assert_eq!(format(), 1);
    game.session.enter(Seat::FIRST, Change::Handling(Box::new(Handling::STANDARD)));
    let game = game.go_on(&store, 2);
    assert_eq!(format(), 2);
    assert_eq!(vec![game.finish(&store)], listed_replays(&home));
}

#[test]
fn an_old_best_stays_unless_a_correction_changed_what_it_measured() {
    let home = Home::new();
    let line = |(rules, level, lines, score): (&str, u32, u32, u32)| {
        format!(
            r#"{{"version":1,"rules":"{rules}","mode":"marathon","goal":0,"level":{level},"score":{score},"lines":{lines},"ms":1,"ending":null,"ranked":true,"replay":""}}"#
        )
    };
    let old = [("modern", 20, 300, 1), ("nes", 19, 300, 2), ("nes", 20, 139, 3), ("nes", 20, 140, 4)];
    fs::write(home.folders.history(), old.map(line).join("\n")).unwrap();
    let best = |id: &str, level: u32| {
        let kind = GameKind { level, goal: 0, ..setup(id, "marathon").kind };
        standings::best(&home.folders, &kind, None).unwrap().record.score
    };
    assert_eq!([best("modern", 20), best("nes", 19), best("nes", 20)], [1, 2, 3]);
    let series = standings::standings(&home.folders).0.series;
    assert_eq!(
        Vec::from_iter(series.iter().map(|series| (series.best().score, series.best().is_outdated()))),
        [(1, false), (2, false), (4, true), (3, false)]
    );
}

#[test]
fn records_are_kept_by_the_content_of_their_rules() {
    let home = Home::new();
    let modern = setup("modern", "marathon");
    let games = [
        ("name = 'A'\npreviews = 3", 10),
        ("name = 'B'\npreviews = 3", 30),
        ("name = 'A'\npreviews = 2", 99),
        ("name = 'Copy'", 7),
    ];
    let kinds = games.map(|(lines, score)| {
        let mut setup = modern.clone();
        setup.kind.rules = crate::game::rules::file::read_changes(modern.rules(), lines).unwrap().into();
        let mut record = Record::of(&Header::new(setup.clone(), 0), &Session::new(setup.clone()), "".as_ref());
        record.score = score;
        lines::append(&Disk::default(), &home.folders, &record).unwrap();
        setup.kind
    });
    let best = |kind: &GameKind| standings::best(&home.folders, kind, None).unwrap().record.score;
    assert_eq!([best(&kinds[0]), best(&kinds[2]), best(&modern.kind)], [30, 99, 7]);
    assert_eq!(standings::standings(&home.folders).0.series.len(), 3);
}

fn history_of_three() -> (Vec<Record>, Vec<u8>) {
    let header = Header::new(setup("nes", "sprint"), 0);
    let summary = Summary::of(Session::new(header.setup.clone()).game());
    let records = ["a.ochi", "b.ochi", "c.ochi"].map(|name| Record::of_summary(&header, &summary, name.as_ref()));
    let lines: String = records.iter().map(|record| serde_json::to_string(record).unwrap() + "\n").collect();
    (records.into(), lines.into())
}

#[test]
fn damage_to_any_byte_of_the_history_costs_only_its_line() {
    let (home, (records, bytes)) = (Home::new(), history_of_three());
    for (at, byte) in (0..bytes.len()).flat_map(|at| [0, b'\n', 0xFF].map(|byte| (at, byte))) {
        let mut damaged = bytes.clone();
        damaged[at] = byte;
        fs::write(home.folders.history(), damaged).unwrap();
        let ((read, problems), mut others) = (history::read(&home.folders), records.clone());
        others.remove(at / (bytes.len() / 3));
        assert!(read == records || (read == others && !problems.is_empty()), "{byte} at {at}");
    }
}

#[test]
fn a_game_is_added_after_a_torn_line_and_a_newer_one() {
    let (home, (_, bytes)) = (Home::new(), history_of_three());
    let old = String::from_utf8_lossy(&bytes[..bytes.len() - 9]).replacen("\"version\":1", "\"version\":2", 1);
    fs::write(home.folders.history(), &old).unwrap();
    let store = home.store();
    Played::begin(&store, 0).finish(&store);
    let (records, problems) = history::read(&home.folders);
    assert_eq!((records.len(), problems.len()), (2, 2));
    assert!(problems[0].contains("line 1: from a newer version"));
    assert!(fs::read_to_string(home.folders.history()).unwrap().starts_with(&old));
}

#[test]
fn no_history_panics() {
    let home = Home::new();
    fs::write(home.folders.history(), mangled(&history_of_three().1, 5000).flatten().collect::<Vec<_>>()).unwrap();
    let (standings, problems) = standings::standings(&home.folders);
    assert!(standings.games > 1000 && problems.len() > 1000);
}

#[test]
fn the_crash_report_names_the_replay() {
    let home = Home::new();
    let store = home.store();
    let reporter = store.crash_reporter.clone();
    Played::begin(&store, 1);
    reporter.report(&"panicked in a test");
    let text = fs::read_to_string(home.folders.crash_report()).unwrap();
    assert!(text.contains("panicked in a test") && text.contains(home.folders.unfinished_files()[0].to_str().unwrap()));
}
