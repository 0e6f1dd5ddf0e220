//! A rule set, and what follows from its parts.

use std::ops::RangeInclusive;

use super::parts::{FieldSize, Ghost, Levelling, Levels, LookName, Quirk, Randomizer, Spawn, Spins, Stack, TopOut};
use super::timing::{Clock, Delay, Gravity, Interval, Locking, Repeat};
use super::{Attack, DropPoints, Scoring};
use crate::game::rotation::{self, Rotation};
use crate::game::{Cell, HEIGHT, Key, KeySet, Mode, Orientation, Piece, PieceKind};

/// The game that a rule set is first offered as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UsualGoal {
    pub mode: Mode,
    pub count: u32,
}

/// The first six fields say what it is called and how it is offered. The others are its parts, which decide play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// For a player's own rule set, its file's name.
    pub id: String,
    pub name: String,
    /// A change that alters any game of a built-in rule set needs a new version.
    pub version: u32,
    pub is_built_in: bool,
    pub look: LookName,
    pub goal: UsualGoal,

    pub field: FieldSize,
    pub rotation: Rotation,
    pub spawn: Spawn,
    pub randomizer: Randomizer,
    pub previews: usize,
    pub ghost: Ghost,
    pub keys: KeySet,
    pub clock: Clock,
    pub gravity: Gravity,
    pub locking: Locking,
    pub delay: Delay,
    pub levels: Levels,
    pub spins: Spins,
    pub scoring: Scoring,
    pub drop_points: DropPoints,
    /// Without one, a match is a race for score.
    pub attack: Option<Attack>,
    pub top_out: TopOut,
    pub stack: Stack,
    /// Sorted.
    pub quirks: Vec<Quirk>,
}

/// The base of a file that has no `based_on`. Stored games depend on these values.
impl Default for Rules {
    fn default() -> Self {
        Self {
            id: Self::CUSTOM.into(),
            name: String::new(),
            version: 1,
            is_built_in: false,
            look: LookName::Plain,
            goal: UsualGoal { mode: Mode::Marathon, count: 0 },
            field: FieldSize { rows: 20, margin: 0 },
            rotation: rotation::BOX.clone(),
            spawn: Spawn::InTopRow,
            randomizer: Randomizer::Uniform,
            previews: 1,
            ghost: Ghost::Never,
            keys: KeySet::of(&[Key::Left, Key::Right, Key::Down, Key::Cw, Key::Ccw]),
            clock: Clock::Timed(Repeat::Handling),
            gravity: Gravity::Beat(Interval { start_ms: 500, faster_by_ms: 20, least_ms: 60 }),
            locking: Locking::OnNextFall,
            delay: Delay::NONE,
            levels: Levels { range: 1..=99, step: 1, levelling: Levelling::EveryTenLines },
            spins: Spins::None,
            scoring: Scoring::PerLine(1),
            drop_points: DropPoints::NONE,
            attack: None,
            top_out: TopOut::AnyAbove,
            stack: Stack::Visible,
            quirks: Vec::new(),
        }
    }
}

impl Rules {
    /// The id of a player's rule set once it is apart from its file.
    pub const CUSTOM: &str = "custom";
    pub const MOST_PREVIEWS: usize = 7;

    /// As replays and the history name it.
    pub fn stored_id(&self) -> &str {
        if self.is_built_in { &self.id } else { Self::CUSTOM }
    }

    /// Whether all their parts are equal, whatever they are called.
    pub fn plays_like(&self, other: &Self) -> bool {
        let Self { version, is_built_in, look, goal, .. } = *self;
        let renamed =
            || Self { id: self.id.clone(), name: self.name.clone(), version, is_built_in, look, goal, ..other.clone() };
        // The first two tests are only quick ways to the usual answers.
        std::ptr::eq(self, other) || (self.gravity == other.gravity && *self == renamed())
    }

    /// A new piece where it first appears.
    pub fn spawned(&self, kind: PieceKind) -> Piece {
        let top = self.field.rows as i8;
        match self.spawn {
            Spawn::At { orientation, column, even_column, row } => {
                let x = if matches!(kind, PieceKind::I | PieceKind::O) { even_column } else { column };
                self.rotation.piece(kind, orientation, Cell::new(x, top + row))
            }
            Spawn::AboveThenDown => self.rotation.piece(kind, Orientation::North, Cell::new(4, top)),
            Spawn::InTopRow => {
                let piece = self.rotation.piece(kind, Orientation::North, Cell::new(4, 0));
                piece.moved(0, top - 1 - piece.top())
            }
        }
    }

    /// Whether the piece's bounding box, whose top row is one above its anchor, reaches above the field.
    pub fn is_box_above_field(&self, piece: Piece) -> bool {
        self.rotation.anchor(piece).y + 1 >= self.field.rows as i8
    }

    /// The tallest board that a game can start with.
    pub fn highest_stack(&self) -> usize {
        let has_buffer = matches!(self.top_out, TopOut::WhollyAbove | TopOut::NoRoomAfterLift);
        if has_buffer { HEIGHT } else { self.field.rows + self.field.margin }
    }

    /// Whether the player's handling applies.
    pub fn has_handling(&self) -> bool {
        self.clock == Clock::Timed(Repeat::Handling)
    }

    /// Whether a held key goes on acting.
    pub fn repeats_keys(&self) -> bool {
        self.clock != Clock::Timed(Repeat::Never)
    }

    pub fn has_spins(&self) -> bool {
        self.spins != Spins::None
    }

    pub fn has_quirk(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }

    /// Whether it turns by SRS or SRS+, with no kick changed.
    pub fn has_srs(&self) -> bool {
        self.rotation == rotation::SRS || self.rotation == rotation::SRS_PLUS
    }

    /// Whether the table of fewest presses holds: it assumes SRS, its spawn, both turns, and keys that repeat to the wall.
    pub fn has_finesse(&self) -> bool {
        self.has_handling() && self.spawn == Spawn::AboveThenDown && self.keys.contains(Key::Ccw) && self.has_srs()
    }
}

/// The modes, as they are with this rule set.
impl Rules {
    pub fn suits(&self, mode: Mode) -> bool {
        mode != Mode::Backfire || self.attack.is_some()
    }

    /// The usual one first.
    pub fn offered_goals(&self, mode: Mode) -> Vec<u32> {
        let own = (mode == self.goal.mode).then_some(self.goal.count);
        own.into_iter().chain(mode.goals().iter().copied().filter(|&goal| Some(goal) != own)).collect()
    }

    pub fn usual_goal(&self, mode: Mode) -> u32 {
        if mode == self.goal.mode { self.goal.count } else { mode.goals()[0] }
    }

    /// The levels, or stages, at which a game can start.
    pub fn starting_levels(&self, mode: Mode) -> RangeInclusive<u32> {
        if mode.has_stages() { 1..=99 } else { self.levels.range.clone() }
    }

    /// Those of them that a menu steps through.
    pub fn offered_levels(&self, mode: Mode) -> Vec<u32> {
        const MOST_OFFERED: usize = 30;
        let step = if mode.has_stages() { 1 } else { self.levels.step };
        self.starting_levels(mode).step_by(step as usize).take(MOST_OFFERED).collect()
    }
}
