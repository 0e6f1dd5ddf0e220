//! Reads the player's themes again whenever another is chosen, so that an edit shows without a restart.

use super::context::Context;
use crate::store::Folders;
use crate::ui::Themes;
use crate::util::io::warn;

const MOST_WARNINGS_SHOWN: usize = 3;

pub struct ThemeSwitch {
    /// The choice that the themes were last read for. None before the first reading.
    applied: Option<Option<String>>,
    /// The warnings of the last reading, which are not shown again.
    warnings: Vec<String>,
}

impl ThemeSwitch {
    pub fn new(warnings: Vec<String>) -> Self {
        Self { applied: None, warnings }
    }

    pub fn follow(&mut self, folders: &Folders, context: &mut Context) {
        if self.applied.as_ref().is_some_and(|applied| applied.as_deref() == context.chosen_theme()) {
            return;
        }
        let chosen = context.chosen_theme().map(String::from);
        // Without a choice, each rule set has one of the built-in themes, which a file may have changed.
        let in_use =
            |name: &str| chosen.as_ref().map_or(Themes::built_in_names().contains(&name), |chosen| chosen == name);
        let (themes, warnings) = Themes::with_files(&folders.theme_files(), in_use);
        for warning in warnings.iter().filter(|warning| !self.warnings.contains(warning)).take(MOST_WARNINGS_SHOWN) {
            warn(warning);
            context.feedback.queue_warning(warning);
        }
        context.themes = themes;
        *self = Self { applied: Some(chosen), warnings };
    }
}
