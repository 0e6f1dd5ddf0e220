//! What holds for any log, tried on random ones in every rule set and mode, and under random rule files.

use std::sync::{Arc, LazyLock};

use super::*;
use crate::game::rules::file::tests::any_rules;
use crate::game::rules::parts::TopOut;

const SEEDS: u64 = 8;
/// A match has the most ways to go wrong.
const MATCH_SEEDS: u64 = 40;
const RULE_FILES: u64 = 500;
const ENTRIES: usize = 400;

fn any_handling(random: &mut Random) -> Handling {
    Handling {
        das_ms: random.pick(&[0, 1, 167, 1000]),
        arr_ms: random.pick(&[0, 0, 1, 33, 1000]),
        soft_drop: random.pick(&[SoftDrop::Times(1), SoftDrop::Times(20), SoftDrop::Times(1000), SoftDrop::Instant]),
        dcd_ms: random.pick(&[0, 1, 50, 1000]),
        drop_guard_ms: random.pick(&[0, 100, 1000]),
        initial_rotation: random.pick(&[false, true]),
        initial_hold: random.pick(&[false, true]),
        srs_plus: random.pick(&[false, true]),
    }
}

/// Many of its rows are full or nearly so, so that random keys clear lines and send attacks.
fn any_board(random: &mut Random, most_rows: usize) -> Board {
    let rows = [FULL, FULL, OPEN_RIGHT, "GGG....GGG", "GGGG..GGGG", TOWER, "G........T"];
    let most_rows = random.pick(&[6, 12, most_rows]).min(most_rows);
    Board::parse(&Vec::from_iter((0..random.below(most_rows + 1)).map(|_| random.pick(&rows)))).unwrap()
}

fn any_setup(random: &mut Random, usual: GameKind, seed: u64) -> Setup {
    let (lowest, highest) = usual.rules.starting_levels(usual.mode).into_inner();
    let level = random.pick(&[lowest, lowest, lowest.midpoint(highest), highest]);
    let mut setup = Setup::new(GameKind { level, goal: random.pick(&[usual.goal, usual.goal, 3]), ..usual }, seed);
    setup.kind.speed = random.pick(&[Speed::Rising, Speed::Rising, Speed::Steady]);
    if setup.mode() == Mode::Survival {
        setup.kind.garbage = GarbageTerms { rate: random.pick(&[1, 60, 600]), messiness: 50, backfire: false };
    }
    setup.countdown = ms(random.pick(&[0, 1, 1500]));
    setup.board = random.pick(&[false, true]).then(|| any_board(random, setup.rules().highest_stack()));
    let (seats, handicaps) = if setup.mode().is_match() {
        (random.pick(&[2, 2, 3, 4, 8]), [0, 0, 10, 4])
    } else {
        (random.pick(&[1, 1, 1, 2]), [0; 4])
    };
    setup.seats =
        (0..seats).map(|_| SeatSetup { handling: any_handling(random), handicap: random.pick(&handicaps) }).collect();
    setup.check().unwrap();
    setup
}

fn any_edit(random: &mut Random) -> Edit {
    let kind = random.pick(&PieceKind::ALL);
    match random.below(6) {
        5 => Edit::Garbage(GarbageTerms {
            rate: random.pick(&[0, 90, u32::MAX]),
            messiness: random.pick(&[0, 50, u32::MAX]),
            backfire: random.pick(&[false, true]),
        }),
        0 => Edit::Board(any_board(random, HEIGHT).into()),
        1 => Edit::Queue { hold: random.pick(&[None, Some(kind)]), pieces: vec![kind; random.below(8)] },
        2 => Edit::Gravity(random.pick(&[None, Some(0), Some(5), Some(u32::MAX)])),
        _ => {
            let cell = Cell::new(random.below(12) as i8 - 1, random.pick(&[-128, 0, 1, 10, 18, 19, 20, 39, 127]));
            Edit::Cell(cell, random.pick(&[None, Some(Block::Garbage)]))
        }
    }
}

/// Has entries that no front end writes: keys pressed twice, a seat that is not there, edits outside practice.
fn any_log(random: &mut Random, setup: &Setup) -> Vec<Entry> {
    let mut at = -setup.countdown;
    let entry = |_| {
        let is_pause = random.below(60) == 0;
        at += if is_pause { ms(2500) } else { Micros(random.pick(&[0, 0, 1, 1000, 20_000, 33_000, 100_000, 167_000])) };
        let change = match random.below(1000) {
            0 => Change::Forfeit,
            1..20 => Change::Mark,
            20..60 => Change::Edit(Box::new(any_edit(random))),
            60..500 => Change::Press(random.pick(Key::VARIANTS)),
            _ => Change::Release(random.pick(Key::VARIANTS)),
        };
        let seat = Seat(if random.below(20) == 0 { Seat::MOST } else { random.below(setup.seats.len()) });
        Entry { at, seat, change }
    };
    let mut log: Vec<Entry> = (0..ENTRIES).map(entry).collect();
    log.push(Entry { at: at + ms(random.pick(&[0, 1000, 121_000])), seat: Seat::FIRST, change: Change::Mark });
    log
}

/// Calls `check` with a name for its messages, a setup, a log and some spare randomness.
fn for_any_game(check: impl Fn(&str, &Setup, &[Entry], &mut Random)) {
    let pairs = rules::all().iter().flat_map(|rules| Mode::OFFERED.iter().map(move |&mode| (rules, mode)));
    for ((rules, mode), stream) in pairs.filter(|(rules, mode)| rules.suits(*mode)).zip(0..) {
        for seed in 0..if mode.is_match() { MATCH_SEEDS } else { SEEDS } {
            let mut random = Random::new(seed, stream);
            let setup = any_setup(&mut random, GameKind::new(rules.clone(), mode), seed);
            let log = any_log(&mut random, &setup);
            check(&format!("{} {mode:?}, seed {seed}", rules.id), &setup, &log, &mut random);
        }
    }
    static FILES: LazyLock<Vec<Arc<Rules>>> =
        LazyLock::new(|| (0..RULE_FILES).map(|seed| any_rules(&mut Random::new(seed, 1 << 32)).into()).collect());
    for (rules, seed) in FILES.iter().zip(0..) {
        let mut random = Random::new(seed, 1 << 33);
        let mode = Some(random.pick(Mode::OFFERED)).filter(|&mode| rules.suits(mode)).unwrap_or(Mode::Practice);
        let setup = any_setup(&mut random, GameKind::new(rules.clone(), mode), seed);
        let log = any_log(&mut random, &setup);
        check(&format!("{mode:?}, seed {seed}, under\n{}\n", rules::file::bare(rules)), &setup, &log, &mut random);
    }
}

/// All that can be seen of a game.
fn picture(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let of_seat = |seat: Seat| {
        let player = game.player(seat);
        let well = player.well();
        let pieces =
            (well.shown_piece(), well.held(), well.is_hold_used(), PieceKind::spell(well.previews()), well.spin());
        let totals = (*well.stats(), well.chain(), well.level(), well.incoming(), well.ending());
        (well.board().clone(), pieces, totals, player.held_keys(), player.ticks(), player.glide(), player.clear_delay())
    };
    let referee = game.referee().map(|referee| (referee.round(), referee.wins(), referee.verdict()));
    (game.now(), game.clock(), game.deadline(), referee, Vec::from_iter(game.seats().map(of_seat)))
}

fn new_game(setup: &Setup) -> Game {
    Game::new(setup.clone(), &mut Vec::new())
}

#[test]
fn the_result_does_not_depend_on_how_time_is_sliced() {
    for_any_game(|name, setup, log, random| {
        let (mut whole, mut sliced) = (new_game(setup), new_game(setup));
        let (mut events, mut sliced_events) = (Vec::new(), Vec::new());
        for entry in log {
            while sliced.now() < entry.at {
                let longest = random.pick(&[2, 1000, 500_000]);
                let slice = Micros(random.below(longest) as i64);
                sliced.advance_to(entry.at.min(sliced.now() + slice), &mut sliced_events);
            }
            whole.apply(entry, &mut events).unwrap();
            sliced.apply(entry, &mut sliced_events).unwrap();
        }
        assert_eq!(sliced_events, events, "{name}");
        assert!(events.is_sorted_by_key(|timed| timed.at), "{name}");
        assert_eq!(picture(&sliced), picture(&whole), "{name}");
    });
}

/// Forfeits are left out: of two between rounds, the first decides the match at once.
#[test]
fn seats_commute_within_an_instant() {
    let attacks = std::cell::Cell::new(0);
    for_any_game(|name, setup, log, random| {
        // Coarse times put many entries in each instant.
        let coarse = |entry: &Entry| Entry { at: entry.at.next_multiple(ms(400)), ..entry.clone() };
        let log: Vec<Entry> = log.iter().filter(|entry| entry.change != Change::Forfeit).map(coarse).collect();
        let mut reordered = log.clone();
        for instant in reordered.chunk_by_mut(|one, other| one.at == other.at) {
            let mut ranks = Vec::from_iter(0..=Seat::MOST);
            random.shuffle(&mut ranks);
            instant.sort_by_key(|entry| ranks[entry.seat.0]);
        }
        let [one, other] = [log, reordered].map(|log| Session::replay(setup.clone(), &log).unwrap());
        assert_eq!(picture(one.game()), picture(other.game()), "{name}");
        for seat in one.game().seats() {
            assert_eq!(one.locks(seat), other.locks(seat), "{name}");
            attacks.set(attacks.get() + one.locks(seat).iter().filter(|lock| lock.attack > 0).count());
        }
    });
    assert!(attacks.get() > 200, "the games must have attacks, not {}", attacks.get());
}

#[test]
fn the_next_deadline_is_always_later_than_now() {
    for_any_game(|name, setup, log, _| {
        let (mut game, events) = (new_game(setup), &mut Vec::new());
        let next = |game: &Game| game.deadline().inspect(|&due| assert!(due > game.now(), "{name}: {due:?} is past"));
        for entry in log {
            while let Some(due) = next(&game).filter(|&due| due <= entry.at) {
                game.advance_to(due, events);
            }
            game.apply(entry, events).unwrap();
        }
        next(&game);
    });
}

#[test]
fn nothing_happens_before_the_deadline() {
    for_any_game(|name, setup, log, _| {
        let mut game = new_game(setup);
        for entry in log {
            let mut events = Vec::new();
            game.advance_to(game.deadline().map_or(entry.at, |due| entry.at.min(due - Micros(1))), &mut events);
            assert_eq!(events, [], "{name}");
            game.apply(entry, &mut events).unwrap();
        }
    });
}

#[test]
fn a_piece_never_overlaps_the_stack_and_the_locks_add_up() {
    for_any_game(|name, setup, log, _| {
        let may_overlap = matches!(setup.rules().top_out, TopOut::LocksOverlapping | TopOut::BoxAbove);
        let mut session = Session::new(setup.clone());
        for entry in log {
            session.advance_to(entry.at);
            session.enter(entry.seat, entry.change.clone());
            for well in session.game().seats().map(|seat| session.game().well(seat)) {
                assert!(may_overlap || well.active().is_none_or(|piece| well.board().fits(piece)), "{name}");
            }
            let pieces = session.game().well(Seat::FIRST).stats().pieces as usize;
            assert!(setup.mode().is_match() || pieces == session.locks(Seat::FIRST).len(), "{name}");
        }
    });
}

#[test]
fn replaying_a_sessions_log_gives_the_same_game() {
    for_any_game(|name, setup, log, random| {
        let mut live = Session::new(setup.clone());
        for entry in log.iter().filter(|entry| entry.seat.0 < setup.seats.len()) {
            live.advance_to(entry.at);
            match entry.change {
                Change::Press(key) => live.set_key(entry.seat, key, true),
                Change::Release(key) => live.set_key(entry.seat, key, false),
                Change::Mark => live.release_keys(),
                _ => live.enter(entry.seat, entry.change.clone()),
            }
        }
        live.advance_to(live.game().now() + Micros(random.below(1_000_000) as i64));
        live.mark();
        let replayed = Session::replay(setup.clone(), live.log()).unwrap();
        assert_eq!(picture(replayed.game()), picture(live.game()), "{name}");
        assert!(live.game().seats().all(|seat| replayed.locks(seat) == live.locks(seat)), "{name}");
    });
}
