//! Long games that are the same every time, for benchmarks and tests.

use std::sync::Arc;

use super::{Budget, Position, Style, path, rank};
use crate::game::{Change, Edit, GameKind, Key, Micros, Mode, PackedBoard, Random, Rules, Seat, Session, Setup, rules};
use crate::util::task::Cancel;

const PIECE_TIME: Micros = Micros::from_ms(333);
const TAP: Micros = Micros::from_ms(20);

fn tap(session: &mut Session, key: Key) {
    for down in [true, false] {
        session.set_key(Seat::FIRST, key, down);
        session.advance_to(session.game().now() + TAP);
    }
}

/// The computer at three pieces a second: a sprint of `lines`, or for 0 an endless game at level 1.
pub fn modern_game(lines: u32, longest: Micros) -> Session {
    let mode = if lines == 0 { Mode::Practice } else { Mode::Sprint };
    let mut session = Session::new(Setup::new(GameKind { goal: lines, ..GameKind::new(rules::modern(), mode) }, 1));
    while !session.game().is_over() && session.game().now() < longest {
        let began = session.game().now();
        let well = session.game().well(Seat::FIRST);
        let mut position = Position::of(well);
        position.is_hold_used = true;
        position.model.style = Style::Lines;
        let placements = rank(&position, Budget::beam(2, 2), None, &Cancel::default()).placements();
        let mut paths = placements.into_iter().filter_map(|target| path::find(well, target));
        let straight = paths.find(|path| path.steps.iter().all(|step| step.key != Key::Down));
        for step in straight.map_or(Vec::new(), |path| path.steps) {
            tap(&mut session, step.key);
        }
        tap(&mut session, Key::Drop);
        session.advance_to(began + PIECE_TIME);
        session.take_events();
    }
    session.mark();
    session
}

/// Any rule set, with the keys of three pieces a second. The board is wiped before the stack can end the game.
pub fn busy_practice(rules: Arc<Rules>, length: Micros) -> Session {
    let mut session = Session::new(Setup::new(GameKind::new(rules, Mode::Practice), 1));
    let mut random = Random::new(1, 0);
    while session.game().now() < length {
        let began = session.game().now();
        (0..3).for_each(|_| tap(&mut session, random.pick(&[Key::Left, Key::Right, Key::Cw])));
        tap(&mut session, Key::Drop);
        session.set_key(Seat::FIRST, Key::Down, true);
        session.advance_to(began + PIECE_TIME);
        session.set_key(Seat::FIRST, Key::Down, false);
        if session.game().well(Seat::FIRST).board().height() > 12 {
            session.enter(Seat::FIRST, Change::Edit(Box::new(Edit::Board(PackedBoard::default()))));
        }
        session.take_events();
    }
    session.mark();
    session
}
