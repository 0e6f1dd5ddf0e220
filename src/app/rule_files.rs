//! Reads the player's rule files again when the window gets the focus back, so that an edit shows without a restart.

use super::context::Context;
use crate::game::GameKind;
use crate::store::{Reader, RuleBook};
use crate::util::io::warn;
use crate::util::task::Task;

const MOST_WARNINGS_SHOWN: usize = 3;

pub struct RuleFiles {
    reading: Option<Task<(RuleBook, Vec<String>)>>,
    /// The warnings of the last reading, which are not shown again.
    warnings: Vec<String>,
}

impl RuleFiles {
    pub fn new(warnings: Vec<String>) -> Self {
        Self { reading: None, warnings }
    }

    pub fn read_again(&mut self, reader: &Reader) {
        self.reading = Some(reader.read(RuleBook::read));
    }

    pub fn poll(&mut self, context: &mut Context) {
        let Some((book, warnings)) = self.reading.as_ref().and_then(Task::poll) else { return };
        for warning in warnings.iter().filter(|warning| !self.warnings.contains(warning)).take(MOST_WARNINGS_SHOWN) {
            warn(warning);
            context.feedback.queue_warning(warning);
        }
        if let Some(last) = &mut context.settings.last_game
            && book.has_newer_edit_of(&last.rules)
            && let Ok(edited) = book.named(&last.rules.id)
        {
            let same_game = GameKind { rules: edited.clone(), ..last.clone() };
            *last = if same_game.check().is_ok() { same_game } else { GameKind::new(edited.clone(), edited.goal.mode) };
        }
        context.rules = book;
        *self = Self::new(warnings);
    }
}
