//! Long games that are the same every time, for benchmarks and tests.

use std::sync::atomic::AtomicBool;

use super::{Budget, Position, Weights, path, search};
use crate::game::modes::{PRACTICE, SPRINT};
use crate::game::rules::MODERN;
use crate::game::{Change, Choice, Edit, Key, Micros, Random, Rules, Session, Setup};

const PIECE_TIME: Micros = Micros::from_ms(333);
const TAP: Micros = Micros::from_ms(20);

fn tap(session: &mut Session, key: Key) {
    for down in [true, false] {
        session.set_key(0, key, down);
        session.advance_to(session.game().now() + TAP);
    }
}

/// The computer at three pieces a second: a sprint of `lines`, or for 0 an endless game at level 1.
pub fn modern_game(lines: u32, longest: Micros) -> Session {
    let mode = if lines == 0 { &PRACTICE } else { &SPRINT };
    let mut session = Session::new(Setup::new(Choice { goal: lines, ..Choice::new(&MODERN, mode) }, 1));
    let weights = Weights::for_mode(&SPRINT);
    while !session.game().is_over() && session.game().now() < longest {
        let began = session.game().now();
        let well = session.game().player().well();
        let position = Position { is_hold_used: true, ..Position::of(well) };
        let placements = search(&position, &weights, Budget::beam(2, 2), None, &AtomicBool::new(false)).placements();
        let routes = placements.into_iter().filter_map(|target| path::find(well, target));
        let straight =
            routes.map(|(strides, _)| strides).find(|strides| strides.iter().all(|&(key, _)| key != Key::Down));
        straight.into_iter().flatten().for_each(|(key, _)| tap(&mut session, key));
        tap(&mut session, Key::Drop);
        session.advance_to(began + PIECE_TIME);
        session.take_events();
    }
    session.mark();
    session
}

/// Any rule set, with the keys of three pieces a second. The board is wiped before the stack can end the game.
pub fn busy_practice(rules: &'static Rules, length: Micros) -> Session {
    let mut session = Session::new(Setup::new(Choice::new(rules, &PRACTICE), 1));
    let mut random = Random::new(1, 0);
    while session.game().now() < length {
        let began = session.game().now();
        (0..3).for_each(|_| tap(&mut session, random.pick(&[Key::Left, Key::Right, Key::Cw])));
        tap(&mut session, Key::Drop);
        session.set_key(0, Key::Down, true);
        session.advance_to(began + PIECE_TIME);
        session.set_key(0, Key::Down, false);
        if session.game().player().well().board().height() > 12 {
            session.enter(0, Change::Edit(Box::new(Edit::Board(Box::default()))));
        }
        session.take_events();
    }
    session.mark();
    session
}
