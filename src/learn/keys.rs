//! From a solution's placements to the keys that play it.

use crate::bot::Placement;
use crate::bot::path::{self, Path};
use crate::game::{Ending, Handling, Key, Moment, SoftDrop, Well};

/// A puzzle has no gravity, so the soft-drop factor is rows a second.
const SOFT_DROP_MS_PER_ROW: u32 = match Handling::STANDARD.soft_drop {
    SoftDrop::Times(factor) => 1000 / factor,
    SoftDrop::Instant => 1,
};

/// How fast a script presses its keys, in milliseconds.
#[derive(Clone, Copy)]
pub struct ScriptTiming {
    pub press: u32,
    pub between_keys: u32,
    pub before_piece: u32,
}

impl ScriptTiming {
    pub const INSTANT: Self = Self { press: 1, between_keys: 1, before_piece: 0 };
    /// Slow enough to follow each key.
    pub const SHOWING: Self = Self { press: 120, between_keys: 220, before_piece: 700 };
}

/// How one piece is played.
pub struct Move {
    pub holds: bool,
    start_row: i8,
    path: Path,
    /// Whether it needs neither a half turn nor a soft drop that stops in the air.
    pub is_plain: bool,
}

pub struct KeyPress {
    pub key: Key,
    /// How far a soft drop lowers the piece. 0 for any other key.
    pub rows: u32,
}

/// Plays the piece on the well. None if it is not at hand, or no keys lead there.
pub fn play(well: &mut Well, target: Placement) -> Option<Move> {
    let holds = well.active()?.kind != target.piece.kind;
    if holds && well.rules().keys.contains(Key::Hold) {
        well.hold(&mut Moment::untimed());
    }
    let plain = path::find_plain(well, target);
    let is_plain = plain.is_some();
    let start_row = well.active()?.centre.y;
    let path = plain.or_else(|| path::find(well, target)).filter(|path| path.locked.spin >= target.spin)?;
    well.place(path.locked.piece, path.locked.spin);
    Some(Move { holds, start_row, path, is_plain })
}

/// Whether the piece in play has left the rows in which it enters.
pub fn is_lowered(well: &Well) -> bool {
    well.active().is_some_and(|piece| piece.centre.y < well.rules().field.rows as i8 - 2)
}

/// Whether the placements can be played from here, and the last reaches the goal.
pub fn solves(mut well: Well, placements: &[Placement]) -> bool {
    moves(&mut well, placements).is_some() && well.ending() == Some(Ending::GoalReached)
}

/// Plays each placement on the well, as [`play`] does.
pub fn moves(well: &mut Well, placements: &[Placement]) -> Option<Vec<Move>> {
    placements.iter().map(|&target| play(well, target)).collect()
}

impl Move {
    /// The keys in order. A soft drop of several rows is one press.
    pub fn presses(&self) -> Vec<KeyPress> {
        let mut presses = if self.holds { vec![KeyPress { key: Key::Hold, rows: 0 }] } else { Vec::new() };
        let mut row = self.start_row;
        for step in &self.path.steps {
            let rows = if step.key == Key::Down { (row - step.piece.centre.y) as u32 } else { 0 };
            row = step.piece.centre.y;
            match presses.last_mut() {
                Some(last) if last.key == Key::Down && step.key == Key::Down => last.rows += rows,
                _ => presses.push(KeyPress { key: step.key, rows }),
            }
        }
        presses.push(KeyPress { key: Key::Drop, rows: 0 });
        presses
    }

    pub fn needs_soft_drop(&self) -> bool {
        self.path.steps.iter().any(|step| step.key == Key::Down)
    }
}

/// The lines of a scenario's script, for the standard handling.
pub fn script(mut well: Well, placements: &[Placement], timing: ScriptTiming) -> Option<Vec<String>> {
    let mut lines = Vec::new();
    for played in moves(&mut well, placements)? {
        if timing.before_piece > 0 {
            lines.push(format!("{}ms", timing.before_piece));
        }
        for KeyPress { key, rows } in played.presses() {
            let name: &str = key.into();
            let held_ms = if key == Key::Down { rows * SOFT_DROP_MS_PER_ROW } else { timing.press };
            lines.push(format!("{held_ms}ms {name}"));
            lines.push(format!("{}ms", timing.between_keys));
        }
    }
    Some(lines)
}
