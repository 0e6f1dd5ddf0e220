//! The level, and how it rises.

use super::rules::Levelling;

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub level: u32,
    pub start: u32,
    /// The lines that have counted toward the speed.
    pub lines: u32,
    levelling: Levelling,
}

impl Pace {
    pub fn new(start: u32, levelling: Levelling) -> Self {
        Self { level: start, start, lines: 0, levelling }
    }

    pub fn fixed(level: u32) -> Self {
        Self::new(level, Levelling::Never)
    }

    pub fn count_piece(&mut self) {
        if let Levelling::ByPieceAndLine { last } = self.levelling
            && self.level % 100 != 99
            && self.level + 1 < last
        {
            self.level += 1;
        }
    }

    pub fn count_lines(&mut self, cleared: u32) {
        let lines = self.lines + cleared;
        self.level = match self.levelling {
            Levelling::Never => return,
            Levelling::EveryTenLines => self.start + lines / 10,
            Levelling::AfterTransition => {
                let start = self.start.min(19);
                let transition = (10 * start + 10).min((10 * start).saturating_sub(50).max(100));
                self.start + (lines + 10).saturating_sub(transition) / 10
            }
            Levelling::ByPieceAndLine { last } => (self.level + cleared).min(last),
        };
        self.lines = lines;
    }

    /// Whether the rule set's last level has been reached.
    pub fn is_complete(&self) -> bool {
        matches!(self.levelling, Levelling::ByPieceAndLine { last } if self.level == last)
    }
}
