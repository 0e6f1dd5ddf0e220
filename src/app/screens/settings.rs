//! The settings menu.

use strum::VariantArray;

use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle};
use crate::app::menu::MenuPage;
use crate::app::route::Route;
use crate::app::screen::Reply;
use crate::game::Seat;
use crate::settings::{Language, PreferenceField, SettingField};
use crate::ui::{MenuRow, Text, Wording, words};

/// In the menu's order.
const PREFERENCES: [(PreferenceField, Wording); 9] = [
    (PreferenceField::Music, Wording::new(Text::SettingMusic, Text::SettingHelpMusic)),
    (PreferenceField::Effects, Wording::new(Text::SettingEffects, Text::SettingHelpEffects)),
    (PreferenceField::Muted, Wording::new(Text::SettingMuted, Text::SettingHelpMuted)),
    (PreferenceField::Ghost, Wording::new(Text::SettingGhost, Text::SettingHelpGhost)),
    (PreferenceField::Grid, Wording::new(Text::SettingGrid, Text::SettingHelpGrid)),
    (PreferenceField::Previews, Wording::new(Text::SettingPreviews, Text::SettingHelpPreviews)),
    (PreferenceField::Fullscreen, Wording::new(Text::SettingFullscreen, Text::SettingHelpFullscreen)),
    (PreferenceField::Patterns, Wording::new(Text::SettingPatterns, Text::SettingHelpPatterns)),
    (PreferenceField::NoFlashing, Wording::new(Text::SettingNoFlashing, Text::SettingHelpNoFlashing)),
];

#[derive(Clone, Copy)]
pub enum SettingsItem {
    Handling(Seat),
    Bindings,
    Theme,
    Language,
    Preference(PreferenceField, Wording),
}

pub struct SettingsPage;

fn preference_row(field: PreferenceField, wording: Wording, context: &Context) -> MenuRow {
    let row = MenuRow::of(wording).adjusting(words::setting_value(field, context.settings.preferences, context.texts));
    let is_volume = matches!(field, PreferenceField::Music | PreferenceField::Effects);
    if is_volume && !context.devices.has_sound {
        row.showing(Text::SettingNoDevice).with_help(Text::SettingNoSound).flagged()
    } else {
        row
    }
}

/// Steps from the theme on show. A theme from the command line no longer applies after that.
fn step_theme(step: i32, context: &mut Context) {
    let offered: Vec<Option<&str>> = [None].into_iter().chain(context.themes.names().into_iter().map(Some)).collect();
    context.settings.theme = cycle(&offered, &context.chosen_theme(), step).map(String::from);
    context.theme_override = None;
}

impl MenuPage for SettingsPage {
    type Item = SettingsItem;

    fn heading(&self) -> Text {
        Text::TitleSettings
    }

    fn items(&self) -> Vec<SettingsItem> {
        let first =
            [SettingsItem::Handling(Seat::FIRST), SettingsItem::Bindings, SettingsItem::Theme, SettingsItem::Language];
        let preferences = PREFERENCES.map(|(field, wording)| SettingsItem::Preference(field, wording));
        first.into_iter().chain(preferences).chain([SettingsItem::Handling(Seat::SECOND)]).collect()
    }

    fn row(&self, item: SettingsItem, context: &Context) -> MenuRow {
        let row = |name: Text, help: Text| MenuRow::new(name).with_help(help);
        let page = |name: Text, help: Text| row(name, help).showing("▶".to_owned());
        match item {
            SettingsItem::Handling(Seat::FIRST) => page(Text::SettingHandling, Text::SettingHelpHandling),
            SettingsItem::Handling(_) => page(Text::SettingRightHandling, Text::SettingHelpRightHandling),
            SettingsItem::Bindings => page(Text::SettingBindings, Text::SettingHelpBindings),
            SettingsItem::Theme => {
                let name = context.chosen_theme().unwrap_or(context.texts.get(Text::ValueAuto));
                row(Text::SettingTheme, Text::SettingHelpTheme).adjusting(name.to_owned())
            }
            SettingsItem::Language => row(Text::SettingLanguage, Text::SettingHelpLanguage)
                .adjusting(words::language(context.settings.language)),
            SettingsItem::Preference(field, wording) => preference_row(field, wording, context),
        }
    }

    fn act(&mut self, item: SettingsItem, row_action: RowAction, context: &mut Context) -> Reply {
        let settings = &mut context.settings;
        match item {
            SettingsItem::Handling(seat) if row_action == RowAction::Choose => {
                return Reply::Open(Route::Handling(seat));
            }
            SettingsItem::Bindings if row_action == RowAction::Choose => return Reply::Open(Route::Bindings),
            SettingsItem::Handling(_) | SettingsItem::Bindings => {}
            SettingsItem::Theme => step_theme(row_action.step(), context),
            SettingsItem::Language => {
                settings.language = cycle(Language::VARIANTS, &settings.language, row_action.step())
            }
            SettingsItem::Preference(field, _) => field.value(&mut settings.preferences).step(row_action.step()),
        }
        Reply::Handled
    }
}
