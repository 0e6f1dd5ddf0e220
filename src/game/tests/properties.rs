//! What holds for any log, tried on random ones in every rule set and mode.

use super::*;

const SEEDS: u64 = 16;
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
    let most_rows = random.pick(&[6, 12, most_rows]);
    Board::parse(&Vec::from_iter((0..random.below(most_rows + 1)).map(|_| random.pick(&rows)))).unwrap()
}

fn any_setup(random: &mut Random, usual: Choice, seed: u64) -> Setup {
    let (lowest, highest) = usual.mode.levels(usual.rules).into_inner();
    let level = random.pick(&[lowest, lowest, highest / 2, highest]);
    let mut setup = Setup::new(Choice { level, goal: random.pick(&[usual.goal, usual.goal, 3]), ..usual }, seed);
    setup.handling = any_handling(random);
    setup.countdown = ms(random.pick(&[0, 1, 1500]));
    setup.board = random.pick(&[false, true]).then(|| any_board(random, usual.rules.highest_stack()));
    if let Some(terms) = &mut setup.terms {
        *terms = Terms { handicap: random.pick(&[0, 0, -10, 4]), right_handling: any_handling(random) };
    }
    setup.check().unwrap();
    setup
}

fn any_edit(random: &mut Random) -> Edit {
    let kind = random.pick(&Kind::ALL);
    match random.below(5) {
        0 => Edit::Board(Box::new(any_board(random, HEIGHT))),
        1 => Edit::Queue { hold: random.pick(&[None, Some(kind)]), pieces: vec![kind; random.below(8)] },
        2 => Edit::Gravity(random.pick(&[None, Some(0), Some(5), Some(u32::MAX)])),
        _ => {
            let cell = Cell::new(random.below(12) as i8 - 1, random.pick(&[-128, 0, 1, 10, 18, 19, 20, 39, 127]));
            Edit::Cell(cell, random.pick(&[None, Some(Block::Garbage)]))
        }
    }
}

/// Has entries that no front end writes: keys pressed twice, a side that is not there, edits outside practice.
fn any_log(random: &mut Random, setup: &Setup) -> Vec<Entry> {
    let mut at = -setup.countdown;
    let entry = |_| {
        let is_pause = random.below(60) == 0;
        at += if is_pause { ms(2500) } else { Micros(random.pick(&[0, 0, 1, 1000, 20_000, 33_000, 100_000, 167_000])) };
        let change = match random.below(1000) {
            0 => Change::Forfeit,
            1..20 => Change::Mark,
            20..60 => Change::Edit(Box::new(any_edit(random))),
            60..500 => Change::Press(random.pick(&Key::ALL)),
            _ => Change::Release(random.pick(&Key::ALL)),
        };
        Entry { at, side: random.pick(&[0, 0, 0, 1, 1]), change }
    };
    let mut log: Vec<Entry> = (0..ENTRIES).map(entry).collect();
    log.push(Entry { at: at + ms(random.pick(&[0, 1000, 121_000])), side: 0, change: Change::Mark });
    log
}

/// Calls `check` with a name for its messages, a setup, a log and some spare randomness.
fn for_any_game(check: impl Fn(&str, &Setup, &[Entry], &mut Random)) {
    let pairs = rules::ALL.iter().flat_map(|&rules| crate::game::modes::ALL.iter().map(move |&mode| (rules, mode)));
    for ((rules, mode), stream) in pairs.filter(|(rules, mode)| mode.suits(rules)).zip(0..) {
        for seed in 0..SEEDS {
            let mut random = Random::new(seed, stream);
            let setup = any_setup(&mut random, Choice::new(rules, mode), seed);
            let log = any_log(&mut random, &setup);
            check(&format!("{rules:?} {mode:?}, seed {seed}"), &setup, &log, &mut random);
        }
    }
}

/// All that can be seen of a game.
fn picture(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let side = |player: &Player| {
        let well = player.well();
        let pieces = (well.shown(), well.held(), well.can_hold(), Kind::spell(well.previews()), well.spin());
        let totals = (*well.tally(), well.chain(), well.level(), well.incoming(), well.ending());
        (well.board().clone(), pieces, totals, player.held_keys(), player.ticks(), player.glide(), player.clear_delay())
    };
    let bout = game.bout().map(|bout| (bout.round(), bout.wins(), bout.verdict()));
    (game.now(), game.clock(), game.deadline(), bout, Vec::from_iter(game.players().iter().map(side)))
}

#[test]
fn the_result_does_not_depend_on_how_time_is_sliced() {
    for_any_game(|name, setup, log, random| {
        let (mut whole, mut sliced) = (Game::new(setup.clone()), Game::new(setup.clone()));
        for entry in log {
            let mut events = Vec::new();
            while sliced.now() < entry.at {
                let longest = random.pick(&[2, 1000, 500_000]);
                sliced.advance_to(entry.at.min(sliced.now() + Micros(random.below(longest) as i64)));
                events.extend(sliced.take_events());
            }
            whole.apply(entry);
            sliced.apply(entry);
            events.extend(sliced.take_events());
            // Events have an order only within a side.
            events.sort_by_key(|&(side, _)| side);
            assert_eq!(events, Vec::from_iter(whole.take_events()), "{name}");
        }
        assert_eq!(picture(&sliced), picture(&whole), "{name}");
    });
}

#[test]
fn the_next_deadline_is_always_later_than_now() {
    for_any_game(|name, setup, log, _| {
        let mut game = Game::new(setup.clone());
        let next = |game: &Game| game.deadline().inspect(|&due| assert!(due > game.now(), "{name}: {due:?} is past"));
        for entry in log {
            while let Some(due) = next(&game).filter(|&due| due <= entry.at) {
                game.advance_to(due);
            }
            game.apply(entry);
        }
        next(&game);
    });
}

#[test]
fn nothing_happens_before_the_deadline() {
    for_any_game(|name, setup, log, _| {
        let mut game = Game::new(setup.clone());
        for entry in log {
            game.take_events().for_each(drop);
            game.advance_to(game.deadline().map_or(entry.at, |due| entry.at.min(due - Micros(1))));
            assert!(game.take_events().next().is_none(), "{name}");
            game.apply(entry);
        }
    });
}

#[test]
fn a_piece_never_overlaps_the_stack_and_the_locks_add_up() {
    for_any_game(|name, setup, log, _| {
        let may_overlap = matches!(setup.rules.top_out, rules::TopOut::LocksOverlapping | rules::TopOut::BoxAbove);
        let mut session = Session::new(setup.clone());
        for entry in log {
            session.advance_to(entry.at);
            session.enter(entry.side, entry.change.clone());
            for well in session.game().players().iter().map(Player::well) {
                assert!(may_overlap || well.active().is_none_or(|piece| well.board().fits(piece)), "{name}");
            }
            let pieces = session.game().player().well().tally().pieces as usize;
            assert!(setup.terms.is_some() || pieces == session.locks(0).len(), "{name}");
        }
    });
}

#[test]
fn replaying_a_sessions_log_gives_the_same_game() {
    for_any_game(|name, setup, log, random| {
        let mut live = Session::new(setup.clone());
        for entry in log {
            live.advance_to(entry.at);
            match entry.change {
                Change::Press(key) => live.set_key(entry.side, key, true),
                Change::Release(key) => live.set_key(entry.side, key, false),
                Change::Mark => live.release_keys(),
                _ => live.enter(entry.side, entry.change.clone()),
            }
        }
        live.advance_to(live.game().now() + Micros(random.below(1_000_000) as i64));
        live.mark();
        let replayed = Session::replay(setup.clone(), live.log().iter().cloned());
        assert_eq!(picture(replayed.game()), picture(live.game()), "{name}");
        assert_eq!([replayed.locks(0), replayed.locks(1)], [live.locks(0), live.locks(1)], "{name}");
    });
}
