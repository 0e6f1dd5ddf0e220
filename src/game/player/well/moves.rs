//! How a driver moves the piece in play. A move that is blocked does nothing, and returns false.

use super::Well;
use crate::game::rotation::Turned;
use crate::game::{Event, Moment, Spin, Turn};

fn step(well: &mut Well, x: i8, y: i8) -> bool {
    let Some(falling) = well.phase.falling_mut() else { return false };
    falling.step(&well.field.board, x, y)
}

pub fn shift(well: &mut Well, x: i8, moment: &mut Moment) -> bool {
    let has_moved = step(well, x, 0);
    if has_moved {
        moment.emit(Event::Shifted);
    }
    has_moved
}

/// Where a turn would take the piece.
pub fn turned(well: &Well, turn: Turn) -> Option<Turned> {
    well.rotation().turn(well.board(), well.active()?, turn)
}

pub fn turn(well: &mut Well, turn: Turn, moment: &mut Moment) -> bool {
    let Some(turned) = turned(well, turn) else { return false };
    let spin = Spin::by_rule(well.rules().spins, well.board(), turned, turn);
    if let Some(falling) = well.phase.falling_mut() {
        falling.piece = turned.piece;
        falling.spin = spin;
    }
    moment.emit(Event::Turned);
    true
}

/// One row down, by gravity.
pub fn fall(well: &mut Well) -> bool {
    step(well, 0, -1)
}

/// One row down, which scores.
pub fn soft_drop(well: &mut Well, moment: &mut Moment) -> bool {
    let has_fallen = fall(well);
    if has_fallen && let Some(falling) = well.phase.falling_mut() {
        falling.soft_rows += 1;
        well.scorecard.stats.score += well.setup.rules.drop_points.soft;
        moment.emit(Event::SoftDropped);
    }
    has_fallen
}

pub fn descend(well: &mut Well, is_soft_drop: bool, moment: &mut Moment) -> bool {
    if is_soft_drop { soft_drop(well, moment) } else { fall(well) }
}

/// The caller then locks the piece.
pub fn hard_drop(well: &mut Well, moment: &mut Moment) {
    let Some(piece) = well.active() else { return };
    let landed = well.board().landing(piece);
    let rows = piece.centre.y - landed.centre.y;
    // A drop of no rows keeps the spin.
    if rows > 0 {
        step(well, 0, -rows);
    }
    well.scorecard.stats.score += well.setup.rules.drop_points.hard * rows as u64;
    moment.emit(Event::HardDropped { landed, rows });
}

pub fn break_soft_drop(well: &mut Well) {
    if let Some(falling) = well.phase.falling_mut() {
        falling.soft_rows = 0;
    }
}

/// Counts a press toward finesse, whether or not it moves the piece.
pub fn count_press(well: &mut Well) {
    if let Some(falling) = well.phase.falling_mut() {
        falling.presses += 1;
    }
}
