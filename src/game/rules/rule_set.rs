//! A rule set, and what follows from its parts.

use std::hash::{Hash, Hasher};

use super::parts::{FieldSize, Ghost, Levels, Randomizer, Repeat, Spawn, Spins, Timing, TopOut};
use super::{AttackTable, DropPoints, Scoring};
use crate::game::rotation::{self, Rotation};
use crate::game::{Cell, HEIGHT, KeySet, Orientation, Piece, PieceKind};

/// Two are equal only if all their parts are. How one is named and drawn is in `ui::Look`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub id: String,
    /// Stored in replays. A change that alters any game needs a new version.
    pub version: u32,
    pub field: FieldSize,
    pub rotation: Rotation,
    /// Takes the place of `rotation` for a player whose handling asks for SRS+.
    pub plus_rotation: Option<Rotation>,
    pub spawn: Spawn,
    pub randomizer: Randomizer,
    pub previews: usize,
    pub ghost: Ghost,
    pub keys: KeySet,
    pub timing: Timing,
    pub levels: Levels,
    pub spins: Spins,
    pub scoring: Scoring,
    pub drop_points: DropPoints,
    /// A rule set without one has no matches.
    pub attack: Option<AttackTable>,
    pub top_out: TopOut,
    /// The goal of a marathon; 0 is endless.
    pub marathon_lines: u32,
}

/// The id and version tell nearly all rule sets apart, and are quick to hash.
impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.id, self.version).hash(state);
    }
}

impl Rules {
    /// A new piece where it first appears.
    pub fn spawned(&self, kind: PieceKind) -> Piece {
        match self.spawn {
            Spawn::At { orientation, column, even_column, row } => {
                let x = if matches!(kind, PieceKind::I | PieceKind::O) { even_column } else { column };
                self.rotation.piece(kind, orientation, Cell::new(x, row))
            }
            Spawn::AboveThenDown => self.rotation.piece(kind, Orientation::North, Cell::new(4, self.field.rows as i8)),
            Spawn::InTopRow => {
                let piece = self.rotation.piece(kind, Orientation::North, Cell::new(4, 0));
                piece.moved(0, self.field.rows as i8 - 1 - piece.top())
            }
        }
    }

    /// Whether the piece's bounding box, whose top row is one above its anchor, reaches above the field.
    pub fn is_box_above_field(&self, piece: Piece) -> bool {
        self.rotation.anchor(piece).y + 1 >= self.field.rows as i8
    }

    /// The tallest board that a game can start with.
    pub fn highest_stack(&self) -> usize {
        if self.top_out == TopOut::WhollyAbove { HEIGHT } else { self.field.rows + self.field.margin }
    }

    /// Whether the player's handling applies.
    pub fn has_handling(&self) -> bool {
        matches!(&self.timing, Timing::Timed(timing) if timing.repeat == Repeat::Handling)
    }

    pub fn has_spins(&self) -> bool {
        self.spins != Spins::None
    }

    /// Whether the table of fewest presses holds: it assumes SRS, its spawn, and keys that repeat to the wall.
    pub fn has_finesse(&self) -> bool {
        self.has_handling() && self.spawn == Spawn::AboveThenDown && self.rotation == rotation::SRS
    }
}
