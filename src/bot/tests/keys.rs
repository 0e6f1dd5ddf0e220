//! The computer at the keys, in the real engine.

use std::sync::Arc;

use super::*;
use crate::game::rules::file::tests::any_rules;
use crate::game::{Change, Ending, Micros, Rehearsal};
use crate::replay::{Header, Replay, Summary};

fn session_of(kind: GameKind, rows: &[&str], pieces: &str) -> Session {
    let board = (!rows.is_empty()).then(|| Board::parse(rows).unwrap());
    let mut setup = Setup { board, pieces: PieceKind::parse_all(pieces).unwrap().into(), ..Setup::new(kind, 1) };
    setup.seats[0].handling = BotDriver::HANDLING;
    Session::new(setup)
}

fn routes_in(session: &Session, taps_per_second: u32) -> Routes {
    Routes::new(
        &Rehearsal::of(session.game().player(Seat::FIRST), session.game().now()),
        Hands::at_rate(taps_per_second),
    )
}

fn played(kind: GameKind, depth: usize, taps_per_second: u32) -> Session {
    let mut session = session_of(kind, &[], "");
    autoplay::play(&mut session, &mut Computer::with(Budget::beam(4, depth)), Hands::at_rate(taps_per_second));
    session
}

#[test]
fn it_clears_100_lines_in_every_rule_set_and_the_replay_gives_the_same_game() {
    for rules in rules::all() {
        let level = rules.levels.range.start() + 4 * rules.levels.step.min(10);
        let session = played(GameKind { goal: 100, level, ..GameKind::new(rules.clone(), Mode::Marathon) }, 3, 15);
        assert_eq!(session.game().well(Seat::FIRST).ending(), Some(Ending::GoalReached), "{}", rules.id);
        let file = Replay::of(Header::new(session.game().setup().clone(), 0), &session).encode().unwrap();
        let again = Replay::decode(&file).unwrap().replay.play().unwrap();
        assert_eq!(Summary::of(again.game()), Summary::of(session.game()), "{}", rules.id);
    }
}

#[test]
fn in_nes_it_plays_for_four_lines_and_never_taps_faster_than_it_may() {
    let session =
        played(GameKind { goal: 100, level: 18, ..GameKind::new(rules::named("nes").unwrap(), Mode::Marathon) }, 7, 12);
    let stats = session.game().well(Seat::FIRST).stats();
    assert!(stats.lines >= 100 && stats.quads >= 15, "{stats:?}");
    for hand in [[Key::Left, Key::Right], [Key::Cw, Key::Ccw]] {
        let presses = session.log().iter().filter(|entry| hand.iter().any(|&key| entry.change == Change::Press(key)));
        let times: Vec<Micros> = presses.map(|entry| entry.at).collect();
        assert!(times.len() > 100 && times.windows(2).all(|pair| pair[1] - pair[0] >= Micros(1_000_000 / 12)));
    }
}

#[test]
fn in_dig_it_digs() {
    for id in ["modern", "nes"] {
        let session = played(GameKind::new(rules::named(id).unwrap(), Mode::Dig), 3, 15);
        let well = session.game().well(Seat::FIRST);
        assert!(well.ending() == Some(Ending::GoalReached) && well.stats().pieces < 18 * 6, "{id}: {:?}", well.stats());
    }
}

#[test]
fn only_quick_hands_get_a_piece_over_a_high_stack_in_nes() {
    let kind = GameKind { level: 19, ..GameKind::new(rules::named("nes").unwrap(), Mode::Marathon) };
    let mut session = session_of(kind, &[".GGGGGGGGG"; 11], "OI");
    // The first piece hangs for a while, and the second does not.
    session.set_key(Seat::FIRST, Key::Down, true);
    while session.locks(Seat::FIRST).is_empty() || session.game().well(Seat::FIRST).active().is_none() {
        session.advance_to(session.game().deadline().unwrap());
    }
    let reaches_well = |rate: u32| routes_in(&session, rate).placements().iter().any(|end| end.piece.bottom() == 0);
    assert_eq!([10, 30].map(reaches_well), [false, true]);
}

#[test]
fn in_any_rule_set_a_routes_keys_lock_the_piece_where_it_says() {
    let (mut random, mut tucks) = (Random::new(5, 0), 0);
    for round in 0..150 {
        let rules = Arc::new(any_rules(&mut random));
        let level = random.pick(&rules.offered_levels(Mode::Marathon));
        let rows = ["GG...GGG..", "G....G....", "GG..GGG..G"];
        let mut session = session_of(GameKind { level, ..GameKind::new(rules.clone(), Mode::Marathon) }, &rows, "");
        for pieces in 1..=3 {
            while let (None, Some(due)) = (session.game().well(Seat::FIRST).active(), session.game().deadline()) {
                session.advance_to(due);
            }
            let mut routes = routes_in(&session, random.pick(&[2, 10, 30, 1000]));
            let mut choices = rank(&routes.position(), Budget::beam(2, 2), None, &Cancel::default()).placements();
            random.shuffle(&mut choices);
            let Some(route) = routes.find_first(&choices).filter(|_| session.locks(Seat::FIRST).len() < pieces) else {
                break;
            };
            let board = session.game().well(Seat::FIRST).board();
            tucks += u32::from(!board.fits(route.placement.piece.moved(0, 1)));
            route.play(&mut session);
            let locked = session.locks(Seat::FIRST).get(pieces - 1).map(Placement::of);
            assert_eq!(locked, Some(route.placement), "round {round}: {}", rules::file::bare(&rules));
        }
    }
    assert!(tucks > 10, "only {tucks} pieces went under a roof");
}

#[test]
fn where_the_bitboard_generator_stands_in_for_the_keys_it_lists_what_they_reach() {
    let mut random = Random::new(6, 0);
    let rules = Arc::new(rules::file::read_changes(&rules::modern(), "half_turn = false").unwrap());
    let mut compared = 0;
    for _ in 0..120 {
        let mut board = random_board(&mut random);
        board.erase_from(6);
        let rows = board.text();
        let pieces = PieceKind::spell([0; 2].map(|_| random.pick(&PieceKind::ALL)));
        let session = session_of(
            GameKind::new(rules.clone(), Mode::Marathon),
            &Vec::from_iter(rows.iter().map(String::as_str)),
            &pieces,
        );
        let mut routes = routes_in(&session, 30);
        let position = routes.position();
        assert!(position.reachable.is_none());
        let quick = by_cells(first_moves(&position).into_iter().map(|packed| packed.unpack()));
        assert_eq!(by_cells(routes.placements().into_iter()), quick, "{pieces} on {board:#?}");
        compared += quick.len();
    }
    assert!(compared > 4000);
}
