//! What the search knows of the rules, and what it plays for.

use super::drops::Drops;
use super::movegen::VISIBLE_ROWS;
use crate::game::rules::parts::{Randomizer, Spawn, Spins, TopOut};
use crate::game::rules::{Attack, Scoring};
use crate::game::{HEIGHT, Key, Objective, Rules, Well, rotation, rules};

/// Any faster, and a piece no longer gets everywhere that its kicks could take it.
const MOST_FREE_ROWS_PER_TAP: f32 = 2.5;

/// What the computer plays for. Each has weights of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Style {
    /// T-spins, four-line clears and combos, for attack or for the guideline's points.
    #[default]
    Attack,
    /// Attack, in rules where every piece can spin or a broken back-to-back chain sends a surge.
    League,
    /// Four-line clears, with no hold to wait for an I.
    Score,
    /// Clearing garbage.
    Dig,
    /// Any lines, on a low stack.
    Lines,
}

impl Style {
    fn of(rules: &Rules, objective: Objective) -> Self {
        let attacks_count =
            matches!(objective, Objective::SendRows(_) | Objective::WinRounds(_)) && rules.attack.is_some();
        let is_like_league = rules.spins == Spins::Immobile || rules.attack.is_some_and(|attack| attack.surge_from > 0);
        let attacking = if is_like_league { Self::League } else { Self::Attack };
        match (objective, rules.scoring) {
            (Objective::ClearGarbage(_) | Objective::Survive { .. }, _) => Self::Dig,
            (Objective::ClearLines(_), _) => Self::Lines,
            _ if attacks_count => attacking,
            _ if rules.field.rows < VISIBLE_ROWS.into() => Self::Lines,
            (_, Scoring::PerLine(_) | Scoring::LevelAndCombo) => Self::Lines,
            _ if rules.keys.contains(Key::Hold) => attacking,
            _ => Self::Score,
        }
    }

    pub fn values_spins(self) -> bool {
        matches!(self, Self::Attack | Self::League)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub style: Style,
    /// The height of the field.
    pub rows: u8,
    /// Whether a piece may lock partly above the field.
    pub has_buffer: bool,
    pub has_hold: bool,
    pub spins: Spins,
    pub attack: Attack,
    /// Whether the same piece seldom comes twice running.
    pub avoids_repeats: bool,
    /// Whether a piece goes wherever SRS takes it. If not, `drops` says where.
    pub moves_freely: bool,
    pub drops: Drops,
}

impl Model {
    pub fn new(rules: &Rules, objective: Objective, rows_per_tap: f32) -> Self {
        let moves_freely = is_like_modern(rules) && rows_per_tap <= MOST_FREE_ROWS_PER_TAP;
        Self {
            style: Style::of(rules, objective),
            rows: rules.field.rows as u8,
            has_buffer: rules.highest_stack() == HEIGHT,
            has_hold: rules.keys.contains(Key::Hold),
            spins: rules.spins,
            attack: rules.attack.unwrap_or(Attack::GUIDELINE),
            avoids_repeats: rules.randomizer != Randomizer::Uniform,
            moves_freely,
            drops: Drops::new(rules, rows_per_tap),
        }
    }

    /// Whether the bitboard generator lists just what keys can reach, half turns aside. It does if the piece is
    /// still clear of the stack after the taps that take it anywhere.
    pub fn is_exact_in(&self, well: &Well) -> bool {
        const MOST_TAPS: f32 = 8.0;
        const CLEAR_OF_STACK: f32 = 3.0;
        let Some(piece) = well.active() else { return false };
        let lowest = f32::from(piece.bottom()) - MOST_TAPS * self.drops.rows_per_tap;
        self.moves_freely
            && well.rotation() == &rotation::SRS
            && well.rules().has_handling()
            && lowest >= well.board().height() as f32 + CLEAR_OF_STACK
    }
}

/// Modern, without gravity.
impl Default for Model {
    fn default() -> Self {
        Self::new(&rules::modern(), Objective::WinRounds(1), 0.0)
    }
}

/// Whether pieces appear, move and top out as in Modern, which the bitboard generator and the bot protocol assume.
pub fn is_like_modern(rules: &Rules) -> bool {
    rules.field.rows == usize::from(VISIBLE_ROWS)
        && rules.has_srs()
        && rules.spawn == Spawn::AboveThenDown
        && rules.keys.contains(Key::Ccw)
        && rules.locking.delay().is_some()
        && matches!(rules.top_out, TopOut::WhollyAbove | TopOut::NoRoomAfterLift)
}
