//! Also the sample games and mangled inputs that the tests of other formats use.

use strum::VariantArray;

use super::error::ReplayError;
use super::frames::{self, Checksum};
use super::*;
use crate::game::{
    Block, Board, Cell, Change, Edit, Ending, Game, GameKind, Handling, Key, Micros, PieceKind, Random, ScriptStep,
    Seat, SeatSetup, Session, Setup, TooLong, rules,
};

pub fn setup(rules: &str, mode: &str) -> Setup {
    Setup::new(GameKind::new(rules::named(rules).unwrap(), crate::util::names::Named::named(mode).unwrap()), 7)
}

pub fn moves(replay: &Replay, seat: Seat) -> Vec<PlayedMove> {
    Moves::of(&Timeline::open(replay.clone()).unwrap(), seat).collect()
}

/// Copies of `sample`, each with a few bytes changed, added, removed or repeated.
pub fn mangled(sample: &[u8], copies: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..copies).map(|seed| {
        let (mut random, mut bytes) = (Random::new(seed, 0), sample.to_vec());
        for _ in 0..=random.below(3) {
            let (at, familiar) = (random.below(bytes.len()), random.pick(sample));
            let end = bytes.len().min(at + random.below(8));
            match random.below(6) {
                0 => bytes[at] = random.below(256) as u8,
                1 => bytes[at] = familiar,
                2 => bytes.insert(at, random.pick(b"0199-")),
                3 => drop(bytes.splice(at..at, "落".bytes())),
                4 => drop(bytes.splice(at..end, [familiar])),
                _ => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            }
        }
        bytes
    })
}

/// Random keys at odd times, and in practice every kind of edit.
pub fn mashed(mut setup: Setup, steps: usize) -> Replay {
    setup.countdown = Micros::from_ms(300);
    let (mut random, mut session) = (Random::new(1, 0), Session::new(setup.clone()));
    for step in 0..steps {
        session.advance_to(session.game().now() + Micros(random.below(300_000) as i64));
        session.set_key(Seat(random.below(setup.seats.len())), random.pick(Key::VARIANTS), random.below(2) == 0);
        if step == 100 {
            let handling = Handling { das_ms: 40, arr_ms: 0, srs_plus: true, ..Handling::STANDARD };
            session.enter(Seat::FIRST, Change::Handling(Box::new(handling)));
        }
        if setup.mode().permissions().edit && step % 20 == 0 {
            let edit = match step / 20 % 7 {
                0 => Edit::Board(Board::parse(&["GGGG..GGGG"; 18][..step / 20 % 18]).unwrap().into()),
                1 => Edit::Cell(Cell::new(random.below(10) as i8, 5), Some(Block::Garbage)),
                2 => Edit::Queue { hold: Some(PieceKind::I), pieces: PieceKind::ALL.repeat(10) },
                3 => Edit::Fumen("v115@vhAAgH".into()),
                4 => Edit::Page(step),
                5 => Edit::Checkpoint,
                _ => Edit::Gravity(Some(5)),
            };
            session.enter(Seat::FIRST, Change::Edit(Box::new(edit)));
        }
    }
    session.mark();
    Replay::of(Header::new(setup, 1_700_000_000), &session)
}

fn samples() -> [Replay; 3] {
    let samples = [("modern", "marathon", 900), ("modern", "practice", 200), ("modern", "versus", 200)];
    let samples = samples.map(|(rules, mode, steps)| mashed(setup(rules, mode), steps));
    assert!(samples[0].result.is_some());
    samples
}

#[test]
fn every_rule_set_and_mode_reads_back_and_plays_the_same() {
    let solo = rules::all().iter().flat_map(|rules| ["marathon", "dig", "practice"].map(|mode| setup(&rules.id, mode)));
    for replay in solo.map(|setup| mashed(setup, 600)).chain(samples()) {
        let read = Replay::decode(&replay.encode().unwrap()).unwrap().replay;
        assert_eq!(read, replay);
        assert_eq!(Replay::of(read.header.clone(), &read.play().unwrap()), replay);
    }
}

#[test]
fn a_file_cut_at_any_byte_opens_as_far_as_it_is_whole_and_can_be_completed() {
    for replay in samples() {
        let (bytes, header_length) = (replay.encode().unwrap(), Encoder::begin(&replay.header).1.len());
        for length in 0..=bytes.len() {
            let Decoded { replay: part, whole_length, mut encoder } = match Replay::decode(&bytes[..length]) {
                Ok(decoded) => decoded,
                Err(error) => {
                    assert!(error == ReplayError::CutShort && length < header_length, "{error} at {length}");
                    continue;
                }
            };
            assert!(replay.log().starts_with(part.log()) && length - whole_length < 600, "cut at {length}");
            let mut completed = [&bytes[..whole_length], &encoder.entries(&replay.log()[part.log().len()..])].concat();
            if let (None, Some(result)) = (&part.result, &replay.result) {
                completed.extend(encoder.result(result));
            }
            assert_eq!(Replay::decode(&completed).unwrap().replay, replay, "cut at {length}");
        }
    }
}

#[test]
fn zeros_from_any_byte_on_are_a_cut() {
    let [replay, ..] = samples();
    let bytes = replay.encode().unwrap();
    for length in Encoder::begin(&replay.header).1.len()..=bytes.len() {
        let mut zeroed = bytes.clone();
        zeroed[length..].fill(0);
        let decoded = Replay::decode(&zeroed).unwrap_or_else(|error| panic!("{error}, with zeros from {length}"));
        assert!(decoded.whole_length >= Replay::decode(&bytes[..length]).unwrap().whole_length);
        assert!(replay.log().starts_with(decoded.replay.log()));
    }
}

#[test]
fn damage_to_any_byte_is_reported() {
    for bytes in samples().map(|replay| replay.encode().unwrap()) {
        for (at, flip) in (0..bytes.len()).flat_map(|at| [1, 0x10, 0xFF].map(|flip| (at, flip))) {
            let mut damaged = bytes.clone();
            damaged[at] ^= flip;
            match Replay::decode(&damaged) {
                Err(ReplayError::Damaged(_)) => {}
                Err(ReplayError::NotAReplay) => assert!(at < 8),
                // A last byte that turns to zero cannot be told from a power cut.
                Ok(cut) => assert!(damaged[at..] == [0] && cut.whole_length < at, "byte {at} is misread"),
                Err(error) => panic!("byte {at}: {error}"),
            }
        }
    }
}

#[test]
fn whatever_release_1_would_misread_has_format_2_and_comes_back_whole() {
    let format = |mode: &str, change: fn(&mut Setup)| {
        let mut setup = setup("modern", mode);
        change(&mut setup);
        let replay = mashed(setup, 100);
        let bytes = replay.encode().unwrap();
        let read = Replay::decode(&bytes).unwrap().replay;
        assert_eq!((&read, &read.setup().rules().name), (&replay, &replay.setup().rules().name));
        bytes[8]
    };
    assert_eq!(format("versus", |setup| setup.seats[1].handicap = 3), 1);
    let formats = [
        format("versus", |setup| setup.seats.resize(Seat::MOST, SeatSetup::default())),
        format("versus", |setup| setup.seats.iter_mut().for_each(|seat| seat.handicap = 1)),
        format("versus", |setup| setup.kind.rules = rules::classic()),
        format("sprint", |setup| setup.seats[0].handicap = 1),
        format("sprint", |setup| setup.kind.speed = crate::game::Speed::Steady),
        format("sprint", |setup| setup.hold = Some(crate::game::PieceKind::T)),
        format("sprint", |setup| std::sync::Arc::make_mut(&mut setup.kind.rules).previews = 1),
        format("survival", |_| ()),
        format("backfire", |_| ()),
    ];
    assert_eq!(formats, [2; 9]);
}

#[test]
fn only_format_1_may_have_a_field_that_is_not_known() {
    let header = Header { pieces_known: true, ..Header::new(setup("nes", "marathon"), 0) };
    let payload = frames::unframe(&Encoder::begin(&header).1).unwrap().payload;
    let mut renamed = payload.clone();
    renamed[payload.windows(6).position(|window| window == b"_known").unwrap()] = b'x';
    let [old, new] =
        [1, 2].map(|format| Replay::decode(&[frames::opening(format), Checksum::default().frame(&renamed)].concat()));
    assert!(old.is_ok() && matches!(new, Err(ReplayError::Newer(_))));
}

fn framed(payload: &[u8]) -> Vec<u8> {
    [frames::opening(1), Checksum::default().frame(payload)].concat()
}

#[test]
fn a_newer_format_rule_set_or_record_is_told_from_damage() {
    let bytes = Encoder::begin(&Header::new(setup("nes", "marathon"), 0)).1;
    let payload = frames::unframe(&bytes).unwrap().payload;
    let mut newer_rules = payload.clone();
    newer_rules[payload.windows(9).position(|window| window == b"version\":").unwrap() + 9] = b'9';
    let newer_format = [&bytes[..8], &[3, !3], &bytes[10..]].concat();
    let mut newer_handling = payload.clone();
    newer_handling[payload.windows(6).position(|window| window == b"dcd_ms").unwrap()] = b'x';
    for file in [newer_format, framed(&newer_rules), framed(&newer_handling), framed(&[&payload[..], &[31]].concat())] {
        assert!(matches!(Replay::decode(&file), Err(ReplayError::Newer(_))));
    }
}

#[test]
fn no_content_behind_good_checksums_panics() {
    for replay in samples() {
        let payload = frames::unframe(&replay.encode().unwrap()).unwrap().payload;
        let opened = mangled(&payload, 1000).filter_map(|payload| Replay::decode(&framed(&payload)).ok());
        assert!(opened.inspect(|decoded| drop(moves(&decoded.replay, Seat::FIRST))).count() > 20);
    }
}

#[test]
fn a_40_line_sprint_takes_under_4_kb() {
    let setup = Setup { pieces: vec![PieceKind::O; 100].into(), ..setup("modern", "sprint") };
    let (header, mut session) = (Header::new(setup.clone(), 1_700_000_000), Session::new(setup));
    let (mut encoder, mut bytes) = Encoder::begin(&header);
    for piece in 0..100 {
        let (sent, shift) = (session.log().len(), piece % 5 * 2 - 4_i32);
        let taps = std::iter::repeat_n(if shift < 0 { "left" } else { "right" }, shift.unsigned_abs() as usize);
        for key in taps.chain(["cw", "ccw", "drop"]) {
            [format!("70ms {key}"), "150ms".into()]
                .iter()
                .for_each(|line| line.parse::<ScriptStep>().unwrap().play(&mut session));
        }
        // As in live play, where each lock is saved at once.
        session.mark();
        bytes.extend(encoder.entries(&session.log()[sent..]));
    }
    let summary = Summary::of(session.game());
    bytes.extend(encoder.result(&summary));
    assert_eq!((summary.lines, summary.ending), (40, Some(Ending::GoalReached)));
    assert!(bytes.len() < 4000, "{} bytes", bytes.len());
}

#[test]
fn seeking_and_taking_over_equal_playing_straight() {
    let state = |game: &Game| (game.now(), Summary::of(game), game.well(Seat::FIRST).active(), game.deadline());
    for replay in
        samples().into_iter().chain(rules::all().iter().map(|rules| mashed(setup(&rules.id, "practice"), 400)))
    {
        let (timeline, mut random) = (Timeline::open(replay.clone()).unwrap(), Random::new(2, 0));
        let (start, end) = (timeline.start(), timeline.end());
        let anywhere = (0..25).map(|_| start + Micros(random.below((end - start).0 as usize) as i64));
        for time in anywhere.chain([end, start, replay.log()[9].at]) {
            let log = &replay.log()[..replay.log().partition_point(|entry| entry.at <= time)];
            let mut straight = Session::replay(replay.header.setup.clone(), log).unwrap();
            straight.advance_to(time);
            assert_eq!(state(&timeline.seek(time).game), state(straight.game()));
            straight.release_keys();
            assert_eq!(state(timeline.branch(time).game()), state(straight.game()));
        }
    }
}

#[test]
fn the_moves_are_the_locks_that_stand() {
    for replay in samples() {
        let locks: Vec<_> = moves(&replay, Seat::FIRST).iter().map(|played| played.lock).collect();
        assert_eq!(locks, replay.play().unwrap().locks(Seat::FIRST));
    }
}

#[test]
fn a_file_has_the_oldest_format_that_holds_its_game() {
    let format = |steps| mashed(setup("modern", "marathon"), steps).encode().unwrap()[frames::VERSION_OFFSET];
    assert_eq!([format(100), format(101)], [1, 2]);
}

/// All in the first instant. `step` is entered again and again.
fn instant_practice(step: &[Change], times: usize) -> Session {
    let mut session = Session::new(setup("modern", "practice"));
    for change in step.iter().cycle().take(step.len() * times) {
        session.enter(Seat::FIRST, change.clone());
    }
    session
}

fn reopened(session: &Session) -> Result<Replay, ReplayError> {
    let bytes = Replay::of(Header::new(session.game().setup().clone(), 0), session).encode().unwrap();
    Ok(Replay::decode(&bytes)?.replay)
}

#[test]
fn a_replay_past_a_limit_is_refused_and_one_at_it_is_not() {
    let drop_and_undo = [Key::Drop, Key::Undo].map(|key| [Change::Press(key), Change::Release(key)]).concat();
    for (times, expected) in [(TooLong::MOST_PIECES / 2, None), (TooLong::MOST_PIECES / 2 + 1, Some(TooLong::Pieces))] {
        let replay = reopened(&instant_practice(&drop_and_undo, times)).unwrap();
        assert_eq!([replay.play().err(), Timeline::open(replay).err()], [expected; 2]);
    }
    let marks = |count| reopened(&instant_practice(&[Change::Mark], count)).err();
    assert_eq!([marks(TooLong::MOST_ENTRIES), marks(TooLong::MOST_ENTRIES + 1)], [None, Some(TooLong::Entries.into())]);
}

#[test]
fn a_game_too_large_for_a_file_is_not_written() {
    let session = instant_practice(&[Change::Edit(Box::new(Edit::Fumen("A".repeat(1 << 20))))], 16);
    assert_eq!(Replay::of(Header::new(session.game().setup().clone(), 0), &session).encode(), Err(TooLarge));
}

#[test]
fn events_that_nobody_takes_do_not_pile_up() {
    let there_and_back = [Key::Left, Key::Right].map(|key| [Change::Press(key), Change::Release(key)]).concat();
    assert!((10_000..=20_000).contains(&instant_practice(&there_and_back, 50_000).take_events().len()));
}
