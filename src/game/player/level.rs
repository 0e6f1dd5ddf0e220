//! The level, and how it rises.

use crate::game::Rules;
use crate::game::rules::parts::{Levelling, Quirk};

#[derive(Clone, Copy, Debug)]
pub struct LevelProgress {
    pub current: u32,
    pub start: u32,
    /// The lines that have counted toward the speed.
    pub lines: u32,
    /// Practice can turn gravity off.
    pub is_weightless: bool,
    levelling: Levelling,
}

impl LevelProgress {
    pub fn new(start: u32, levelling: Levelling) -> Self {
        Self { current: start, start, lines: 0, is_weightless: false, levelling }
    }

    pub fn fixed(level: u32) -> Self {
        Self::new(level, Levelling::Never)
    }

    pub fn count_piece(&mut self) {
        if let Levelling::ByPieceAndLine { last } = self.levelling
            && self.current % 100 != 99
            && self.current + 1 < last
        {
            self.current += 1;
        }
    }

    pub fn count_lines(&mut self, cleared: u32, rules: &Rules) {
        let lines = self.lines + cleared;
        self.current = match self.levelling {
            Levelling::Never => return,
            Levelling::EveryTenLines => self.start + lines / 10,
            Levelling::AfterTransition => self.start + (lines + 10).saturating_sub(self.transition_lines(rules)) / 10,
            Levelling::ByPieceAndLine { last } => (self.current + cleared).min(last),
        };
        self.lines = lines;
    }

    /// The lines at which the level first rises, by the NES's formula.
    fn transition_lines(&self, rules: &Rules) -> u32 {
        let highest_counted = if rules.has_quirk(Quirk::ShortTransition) { 19 } else { 25 };
        let start = self.start.min(highest_counted);
        (10 * start + 10).min((10 * start).saturating_sub(50).max(100))
    }

    pub fn is_at_last_level(&self) -> bool {
        matches!(self.levelling, Levelling::ByPieceAndLine { last } if self.current == last)
    }
}
