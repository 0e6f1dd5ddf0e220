//! Chooses the texts by the setting, and has the system's fonts searched for Japanese without delaying a frame.

use super::context::Context;
use crate::gfx::{JapaneseFont, Typesetter};
use crate::store::Reader;
use crate::ui::{Languages, Text, Texts};
use crate::util::task::Task;

#[derive(Default)]
pub struct LanguageSwitch {
    /// The setting that the texts were last chosen by. None before the first choice.
    applied: Option<Option<String>>,
    font_search: Option<Task<JapaneseFont>>,
}

impl LanguageSwitch {
    /// The texts stay as they are until it is known whether there is a font for the new ones.
    pub fn follow(&mut self, typesetter: &mut Typesetter, reader: &Reader, context: &mut Context) {
        if let Some(font) = self.font_search.as_ref().and_then(Task::poll) {
            typesetter.set_japanese(font);
        }
        if self.applied.as_ref() != Some(&context.settings.language) {
            self.apply(typesetter, context);
        }
        if typesetter.is_waiting_for_japanese() && self.font_search.is_none() {
            self.font_search = Some(reader.read(|_| JapaneseFont::find()));
        }
    }

    fn apply(&mut self, typesetter: &Typesetter, context: &mut Context) {
        let languages = &context.languages;
        let of_system = || languages.name_for_locale(&sys_locale::get_locale().unwrap_or_default());
        let name = context.settings.language.as_deref().unwrap_or_else(of_system);
        let wants_japanese = name == Languages::JAPANESE;
        let lacks_font = wants_japanese && !typesetter.has_japanese();
        if wants_japanese && typesetter.is_waiting_for_japanese() {
            return;
        }
        self.applied = Some(context.settings.language.clone());
        context.texts = if lacks_font { Texts::ENGLISH } else { languages.get(name) };
        if lacks_font {
            context.feedback.queue_warning(Texts::ENGLISH.get(Text::NoticeNoJapanese));
        }
    }
}
