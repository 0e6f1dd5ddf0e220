//! Chooses the texts by the setting, and has the system's fonts searched for Japanese without delaying a frame.

use super::context::Context;
use crate::gfx::{JapaneseFont, Typesetter};
use crate::settings::Language;
use crate::store::Reader;
use crate::ui::{Text, Texts};
use crate::util::task::Task;

#[derive(Default)]
pub struct LanguageSwitch {
    /// The setting that the texts were last chosen by.
    applied: Option<Language>,
    font_search: Option<Task<JapaneseFont>>,
}

impl LanguageSwitch {
    /// The texts stay as they are until it is known whether there is a font for the new ones.
    pub fn follow(&mut self, typesetter: &mut Typesetter, reader: &Reader, context: &mut Context) {
        if let Some(font) = self.font_search.as_ref().and_then(Task::poll) {
            typesetter.set_japanese(font);
        }
        if self.applied != Some(context.settings.language) {
            self.apply(typesetter, context);
        }
        if typesetter.is_waiting_for_japanese() && self.font_search.is_none() {
            self.font_search = Some(reader.read(|_| JapaneseFont::find()));
        }
    }

    fn apply(&mut self, typesetter: &Typesetter, context: &mut Context) {
        let wants_japanese = match context.settings.language {
            Language::Auto => sys_locale::get_locale().is_some_and(|locale| locale.starts_with("ja")),
            language => language == Language::Japanese,
        };
        let can_show_it = wants_japanese && typesetter.has_japanese();
        if wants_japanese && typesetter.is_waiting_for_japanese() {
            return;
        }
        self.applied = Some(context.settings.language);
        context.texts = if can_show_it { Texts::JAPANESE } else { Texts::ENGLISH };
        if wants_japanese && !can_show_it {
            context.feedback.queue_warning(Texts::ENGLISH.get(Text::NoticeNoJapanese));
        }
    }
}
