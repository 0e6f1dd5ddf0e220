//! Rule sets. Each is a value in a file of its own, built from the parts in `parts.rs`.

mod arcade;
mod classic;
mod cycle;
mod modern;
mod nes;
mod parts;
mod pivot;
mod walled;

pub use classic::CLASSIC;
pub use modern::MODERN;
pub use parts::*;

use super::rotation::{self, Rotation};
use super::{Cell, HEIGHT, Key, KeySet, Kind, Orientation, Piece};

/// In the menu's order. The first is the default.
pub static ALL: &[&Rules] =
    &[&CLASSIC, &MODERN, &nes::NES, &arcade::ARCADE, &cycle::CYCLE, &walled::WALLED, &pivot::PIVOT];

/// Earlier versions of rule sets, which only stored games still use.
static RETIRED: &[&Rules] = &[];

pub struct Rules {
    pub id: &'static str,
    /// For the menus, in English.
    pub name: &'static str,
    pub help: &'static str,
    /// Stored in replays. A change that alters any game needs a new version, and the old one goes to `RETIRED`.
    pub version: u32,
    pub field: Field,
    pub rotation: &'static Rotation,
    pub spawn: Spawn,
    pub randomizer: Randomizer,
    pub previews: usize,
    pub ghost: Ghost,
    pub keys: KeySet,
    pub clock: Clock,
    pub levels: Levels,
    pub scoring: Scoring,
    pub top_out: TopOut,
    /// The goal of a marathon; 0 is endless.
    pub marathon_lines: u32,
    pub look: Look,
}

/// Gives a table of named values its lookup by `id`, and equality, printing and storage by that name.
macro_rules! known_by_id {
    ($type:ty) => {
        impl $type {
            /// The error lists the known names.
            pub fn named(name: &str) -> Result<&'static Self, String> {
                $crate::game::dial::find_name(name, ALL.iter().map(|known| known.id)).map(|index| ALL[index])
            }
        }

        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id
            }
        }

        impl Eq for $type {}

        impl std::hash::Hash for $type {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.id.hash(state);
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str(self.id)
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.id)
            }
        }

        impl<'de> serde::Deserialize<'de> for &'static $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let id = String::deserialize(deserializer)?;
                let known = ALL.iter().copied().find(|known| known.id == id);
                known
                    .ok_or_else(|| serde::de::Error::custom(format!("unknown name {}", $crate::game::dial::quote(&id))))
            }
        }
    };
}
pub(super) use known_by_id;

known_by_id!(Rules);

impl Rules {
    pub fn of_version(id: &str, version: u32) -> Option<&'static Self> {
        ALL.iter().chain(RETIRED).copied().find(|rules| (rules.id, rules.version) == (id, version))
    }

    /// A new piece where it first appears.
    pub fn spawned(&self, kind: Kind) -> Piece {
        match self.spawn {
            Spawn::At { orientation, column, even_column, row } => {
                let x = if matches!(kind, Kind::I | Kind::O) { even_column } else { column };
                self.rotation.piece(kind, orientation, Cell::new(x, row))
            }
            Spawn::AboveThenDown => self.rotation.piece(kind, Orientation::North, Cell::new(4, self.field.rows as i8)),
            Spawn::InTopRow => {
                let piece = self.rotation.piece(kind, Orientation::North, Cell::new(4, 0));
                piece.moved(0, self.field.rows as i8 - 1 - piece.top())
            }
        }
    }

    /// The tallest board that a game can start with.
    pub fn highest_stack(&self) -> usize {
        if self.top_out == TopOut::WhollyAbove { HEIGHT } else { self.field.rows + self.field.margin }
    }

    /// Whether the player's handling applies.
    pub fn has_handling(&self) -> bool {
        matches!(self.clock, Clock::Timed(TimedClock { repeat: Repeat::Handling, .. }))
    }

    /// Whether spins, combos, drop points and attack count.
    pub fn has_guideline_scoring(&self) -> bool {
        self.scoring == Scoring::Guideline
    }

    pub fn has_srs(&self) -> bool {
        std::ptr::eq(self.rotation, &rotation::SRS)
    }

    /// Whether pieces move and score as in `modern`, which finesse, versus and the computer player all assume.
    pub fn is_like_modern(&self) -> bool {
        let has_same_field =
            (self.field.rows, self.spawn, self.top_out) == (MODERN.field.rows, MODERN.spawn, MODERN.top_out);
        let has_same_moves = self.has_srs() && self.has_handling() && self.keys == MODERN.keys;
        has_same_field && has_same_moves && self.has_guideline_scoring()
    }
}

const NO_DROP: KeySet = KeySet::of(&[Key::Left, Key::Right, Key::Down, Key::Cw, Key::Ccw]);
