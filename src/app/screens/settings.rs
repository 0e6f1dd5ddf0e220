//! The settings menu.

use super::{bindings::BindingsPage, dials, handling::HandlingPage};
use crate::app::page::{Menu, Page, Verb, cycle};
use crate::app::{Context, Step};
use crate::game::dial::{Dial, Scale};
use crate::store::{AUTO, LANGUAGES, Preferences};
use crate::ui::Row;

#[derive(Clone, Copy)]
pub enum Entry {
    Handling,
    Bindings,
    Theme,
    Language,
    Dial(&'static Dial<Preferences>),
}

pub struct SettingsPage;

impl Page for SettingsPage {
    type Entry = Entry;
    const HEADING: &str = "title.settings";

    fn entries(&self, _context: &Context) -> Vec<Entry> {
        let dials =
            [Preferences::SOUND, Preferences::DISPLAY, Preferences::ACCESS].into_iter().flatten().map(Entry::Dial);
        [Entry::Handling, Entry::Bindings, Entry::Theme, Entry::Language].into_iter().chain(dials).collect()
    }

    fn row(&self, entry: Entry, context: &Context) -> Row {
        let (texts, settings) = (&context.texts, &context.settings);
        let plain = |name: &str| Row::new(texts.of("setting", name)).helped(texts.of("setting.help", name));
        match entry {
            Entry::Handling => plain("handling").showing("▶"),
            Entry::Bindings => plain("bindings").showing("▶"),
            Entry::Theme => match context.theme_override.as_ref().unwrap_or(&settings.theme).as_str() {
                AUTO => plain("theme").choosing(texts.get("value.auto")),
                name => plain("theme").choosing(name),
            },
            Entry::Language => plain("language").choosing(texts.of("language", &settings.language)),
            Entry::Dial(dial) => {
                let row = dials::row(dial, &settings.preferences, texts);
                let is_silent = !context.has_sound && dial.scale == Scale::Percent;
                if is_silent {
                    Row {
                        flagged: true,
                        ..row.showing(texts.get("setting.no_device")).helped(texts.get("setting.no_sound"))
                    }
                } else {
                    row
                }
            }
        }
    }

    fn act(&mut self, entry: Entry, verb: Verb, context: &mut Context) -> Step {
        let settings = &mut context.settings;
        match (entry, verb) {
            (Entry::Handling, Verb::Choose) => return Menu::open(HandlingPage::new(context)),
            (Entry::Bindings, Verb::Choose) => return Menu::open(BindingsPage::new(context)),
            (Entry::Handling | Entry::Bindings, _) => {}
            (Entry::Theme, _) => {
                let current = context.theme_override.take().unwrap_or(settings.theme.clone());
                settings.theme =
                    cycle(&[vec![AUTO], context.themes.names()].concat(), &current.as_str(), verb.step()).into();
            }
            (Entry::Language, _) => {
                settings.language = cycle(&LANGUAGES, &settings.language.as_str(), verb.step()).into();
                context.apply_language();
            }
            (Entry::Dial(dial), _) => dials::turn(dial, &mut settings.preferences, verb),
        }
        Step::Stay
    }
}
