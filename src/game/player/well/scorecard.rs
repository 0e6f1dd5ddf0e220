//! What a player's locks add up to: the chain, the level, the progress in the mode, and the totals.

use crate::game::mode::{LevelRise, ModeProgress};
use crate::game::player::level::LevelProgress;
use crate::game::player::stats::Stats;
use crate::game::rules::parts::Levelling;
use crate::game::rules::scoring::LevelChange;
use crate::game::{Chain, Event, GameKind, Lock, Mode, Moment, Rules};

#[derive(Clone)]
pub struct Scorecard {
    pub chain: Chain,
    pub level: LevelProgress,
    pub progress: ModeProgress,
    pub stats: Stats,
}

impl Scorecard {
    pub fn new(kind: &GameKind) -> Self {
        let mut level = match kind.level_rise() {
            LevelRise::ByRules => LevelProgress::new(kind.level, kind.rules.levels.levelling),
            LevelRise::Fixed | LevelRise::ByTime(_) => LevelProgress::fixed(kind.level),
        };
        level.is_weightless = kind.mode == Mode::Puzzle;
        let progress = ModeProgress::new(kind.mode, kind.objective(), kind.level, kind.rules.field.rows as u32);
        Self { chain: Chain::default(), level, progress, stats: Stats::default() }
    }

    /// Counts a lock's lines toward the level, the score and the totals.
    pub fn count_clear(&mut self, lock: &Lock, rules: &Rules, moment: &mut Moment) {
        let before = self.level.current;
        self.level.count_lines(lock.clear.lines.into(), rules);
        let level = LevelChange { before, after: self.level.current };
        self.stats.score = rules.scoring.after_lock(self.stats.score, lock.clear, level, lock.soft_rows);
        self.stats.count_clear(lock);
        if level.after > level.before && rules.levels.levelling == Levelling::AfterTransition {
            self.stats.transition_score.get_or_insert(self.stats.score.try_into().unwrap_or(u32::MAX));
        }
        let step = rules.levels.step;
        if level.after / step > level.before / step {
            moment.emit(Event::LevelledUp);
        }
    }

    /// Fixes the gravity at a level's, or turns it off.
    pub fn set_gravity(&mut self, level: Option<u32>, rules: &Rules) {
        let levels = &rules.levels.range;
        self.level = LevelProgress::fixed(level.unwrap_or(0).clamp(*levels.start(), *levels.end()));
        self.level.is_weightless = level.is_none();
    }
}
