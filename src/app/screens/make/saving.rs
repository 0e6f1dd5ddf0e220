//! Puts a rule set into the player's rules folder.

use std::sync::Arc;

use anyhow::Result;

use crate::app::confirmation::Confirmation;
use crate::app::context::Context;
use crate::game::Rules;
use crate::game::rules::file;
use crate::store::{Folders, Library, RuleBook, Store};
use crate::ui::Text;
use crate::util::task::Task;

pub struct Saving {
    library: Library,
    folders: Folders,
    replacing: Confirmation,
    writing: Option<(Task<Result<()>>, Arc<Rules>)>,
}

impl Saving {
    pub fn new(store: &Store) -> Self {
        Self {
            library: store.library.clone(),
            folders: store.folders.clone(),
            replacing: Confirmation::default(),
            writing: None,
        }
    }

    /// It asks before it replaces a file, which may have been written by hand.
    pub fn begin(&mut self, rules: &Rules, context: &mut Context) {
        let path = RuleBook::path_for(&rules.name, &self.folders);
        let is_agreed = self.replacing.confirm_twice_if(path.exists(), Text::MakeConfirmReplace, context);
        if !is_agreed {
            return;
        }
        let rules = Rules { id: path.file_stem().unwrap_or_default().to_string_lossy().into(), ..rules.clone() };
        self.writing = Some((self.library.save_text(path, file::commented(&rules)), Arc::new(rules)));
    }

    /// The rule set, once it has been saved.
    pub fn poll(&mut self, context: &mut Context) -> Option<Arc<Rules>> {
        let (task, _) = self.writing.as_ref()?;
        let written = task.poll()?;
        let (_, rules) = self.writing.take()?;
        if let Err(error) = written {
            context.feedback.toast(&context.texts.fill(Text::MakeFailed, &[&format!("{error:#}")]));
            return None;
        }
        context.feedback.toast(&context.texts.fill(Text::MakeSaved, &[&rules.id]));
        context.rules.add(rules.clone());
        Some(rules)
    }
}
