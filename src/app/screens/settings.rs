//! The settings, in groups, beside a field that shows what they do.

use strum::VariantArray;

use super::menu_rows::tabs;
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle, cycle_optional};
use crate::app::feedback::Request;
use crate::app::menu::{Margins, MenuPage};
use crate::app::route::Route;
use crate::app::screen::Reply;
use crate::game::{Board, GameKind, Key, Micros, Mode, PieceKind, Seat, Session, Setup, rules};
use crate::input::{Device, Intent};
use crate::scenery::Place;
use crate::settings::{KeyHints, PreferenceField, SceneryMode, SettingField, SettingValue};
use crate::ui::play::{Rumble, preview};
use crate::ui::{BASE_THEME, Hint, Label, Legend, MenuRow, Painter, RowLook, Text, Wording, places, words};

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Group {
    Look,
    Sound,
    Controls,
    General,
}

#[derive(Clone, Copy)]
pub enum SettingsItem {
    Group,
    Theme,
    Place,
    Scenery,
    KeyHints,
    Language,
    Preference(PreferenceField, Wording),
    /// A row that opens another screen.
    Page(Wording, fn() -> Route),
}

impl Group {
    fn name(self) -> Text {
        match self {
            Self::Look => Text::GroupLook,
            Self::Sound => Text::GroupSound,
            Self::Controls => Text::GroupControls,
            Self::General => Text::GroupGeneral,
        }
    }

    fn items(self) -> Vec<SettingsItem> {
        let preference = |field, name, help| SettingsItem::Preference(field, Wording::new(name, help));
        let page = |name, help, route| SettingsItem::Page(Wording::new(name, help), route);
        match self {
            Self::Look => vec![
                SettingsItem::Theme,
                SettingsItem::Place,
                SettingsItem::Scenery,
                preference(PreferenceField::Ghost, Text::SettingGhost, Text::SettingHelpGhost),
                preference(PreferenceField::Grid, Text::SettingGrid, Text::SettingHelpGrid),
                preference(PreferenceField::Previews, Text::SettingPreviews, Text::SettingHelpPreviews),
                preference(PreferenceField::Patterns, Text::SettingPatterns, Text::SettingHelpPatterns),
                preference(PreferenceField::NoFlashing, Text::SettingNoFlashing, Text::SettingHelpNoFlashing),
            ],
            Self::Sound => vec![
                preference(PreferenceField::Music, Text::SettingMusic, Text::SettingHelpMusic),
                preference(PreferenceField::Effects, Text::SettingEffects, Text::SettingHelpEffects),
                preference(PreferenceField::Muted, Text::SettingMuted, Text::SettingHelpMuted),
            ],
            Self::Controls => vec![
                page(Text::SettingHandling, Text::SettingHelpHandling, || Route::Handling(Seat::FIRST)),
                page(Text::SettingBindings, Text::SettingHelpBindings, || Route::Bindings),
                SettingsItem::KeyHints,
                preference(PreferenceField::Rumble, Text::SettingRumble, Text::SettingHelpRumble),
                page(Text::SettingRightHandling, Text::SettingHelpRightHandling, || Route::Handling(Seat::SECOND)),
            ],
            Self::General => vec![
                SettingsItem::Language,
                preference(PreferenceField::Fullscreen, Text::SettingFullscreen, Text::SettingHelpFullscreen),
                page(Text::TitleAbout, Text::TitleHelpAbout, || Route::About),
            ],
        }
    }
}

pub struct SettingsPage {
    group: Group,
    /// A game that stands still, with every kind of block in it.
    sample: Session,
}

impl Default for SettingsPage {
    fn default() -> Self {
        let mut setup = Setup::new(GameKind::new(rules::modern(), Mode::Marathon), 1);
        setup.board = Board::parse(&["J.......OO", "JJJ...SSOO", "LZZ..SSIII", "LLZZ.TTTJJ", "GGGG.GGGGG"]).ok();
        setup.pieces = [PieceKind::I, PieceKind::T].into();
        let mut sample = Session::new(setup);
        sample.tap(Seat::FIRST, Key::Hold);
        sample.advance_to(Micros::from_ms(6000));
        Self { group: Group::Look, sample }
    }
}

fn preference_row(field: PreferenceField, wording: Wording, context: &Context) -> MenuRow {
    let mut preferences = context.settings.preferences;
    let row = MenuRow::of(wording).adjusting(words::setting_value(field, preferences, context.texts));
    let is_volume = matches!(field, PreferenceField::Music | PreferenceField::Effects);
    if is_volume && !context.devices.has_sound {
        row.showing(Text::SettingNoDevice).with_help(Text::SettingNoSound).flagged()
    } else if let SettingValue::Percent(&mut percent) = field.value(&mut preferences) {
        row.with_look(RowLook::Percent(percent))
    } else {
        row
    }
}

fn step_preference(field: PreferenceField, step: i32, context: &mut Context) {
    field.value(&mut context.settings.preferences).step(step);
    let is_rumble_on = field == PreferenceField::Rumble && context.settings.preferences.rumble;
    if is_rumble_on && let Device::Pad(pad) = context.devices.last_used {
        context.feedback.request(Request::Rumble { pad, rumble: Rumble { percent: 60, ms: 150 } });
    }
}

impl MenuPage for SettingsPage {
    type Item = SettingsItem;
    const WIDTH: i32 = 752;
    const HEIGHT: i32 = 428;
    const ASIDE: i32 = 252;

    fn heading(&self) -> Text {
        Text::TitleSettings
    }

    fn items(&self, _context: &Context) -> Vec<SettingsItem> {
        [vec![SettingsItem::Group], self.group.items()].concat()
    }

    fn row(&self, item: SettingsItem, context: &Context) -> MenuRow {
        let settings = &context.settings;
        let about_places =
            |help: Text| if context.theme(BASE_THEME).has_places() { help } else { Text::SettingHelpNoPlaces };
        let or_auto = |value: Option<Label>| value.unwrap_or(Text::ValueAuto.into());
        match item {
            SettingsItem::Group => {
                MenuRow::new(Text::SettingGroup).choosing(tabs(Group::VARIANTS, self.group, Group::name))
            }
            SettingsItem::Theme => MenuRow::explained(Text::SettingTheme, Text::SettingHelpTheme)
                .adjusting(or_auto(context.chosen_theme().map(|name| name.to_owned().into()))),
            SettingsItem::Place => MenuRow::explained(Text::SettingPlace, about_places(Text::SettingHelpPlace))
                .adjusting(or_auto(settings.place.map(|place| places::name(place).into()))),
            SettingsItem::Scenery => MenuRow::explained(Text::SettingScenery, about_places(Text::SettingHelpScenery))
                .adjusting(words::scenery_mode(settings.scenery)),
            SettingsItem::KeyHints => MenuRow::explained(Text::SettingKeyHints, Text::SettingHelpKeyHints)
                .adjusting(words::key_hints(settings.key_hints)),
            SettingsItem::Language => {
                let name = settings.language.as_ref().map(|name| context.languages.get(name).get(Text::LanguageName));
                MenuRow::explained(Text::SettingLanguage, Text::SettingHelpLanguage)
                    .adjusting(or_auto(name.map(|name| name.to_owned().into())))
            }
            SettingsItem::Preference(field, wording) => preference_row(field, wording, context),
            SettingsItem::Page(wording, _) => MenuRow::of(wording).showing("▶".to_owned()),
        }
    }

    fn act(&mut self, item: SettingsItem, row_action: RowAction, context: &mut Context) -> Reply {
        let step = row_action.step();
        let settings = &mut context.settings;
        match item {
            SettingsItem::Group => self.group = cycle(Group::VARIANTS, &self.group, step),
            // It steps from the theme on show. One from the command line no longer applies after that.
            SettingsItem::Theme => {
                context.settings.theme =
                    cycle_optional(&context.themes.names(), context.chosen_theme(), step).map(String::from);
                context.theme_override = None;
            }
            SettingsItem::Place => settings.place = cycle_optional(Place::VARIANTS, settings.place, step),
            SettingsItem::Scenery => settings.scenery = cycle(SceneryMode::VARIANTS, &settings.scenery, step),
            SettingsItem::KeyHints => settings.key_hints = cycle(KeyHints::VARIANTS, &settings.key_hints, step),
            SettingsItem::Language => {
                settings.language =
                    cycle_optional(&context.languages.names(), settings.language.as_deref(), step).map(String::from);
            }
            SettingsItem::Preference(field, _) => step_preference(field, step, context),
            SettingsItem::Page(_, route) if row_action == RowAction::Choose => return Reply::Open(route()),
            SettingsItem::Page(..) => {}
        }
        Reply::Handled
    }

    fn turn_page(&mut self, _selected: SettingsItem, step: i32) -> Reply {
        self.group = cycle(Group::VARIANTS, &self.group, step);
        Reply::Handled
    }

    fn hints(&self, selected: SettingsItem, legend: Legend) -> Option<Vec<Hint>> {
        let own = if matches!(selected, SettingsItem::Page(..)) { legend.choose() } else { legend.change() };
        Some(vec![own, legend.menu_hint(&[Intent::PageDown], Text::HintGroup), legend.back()])
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, _selected: Option<SettingsItem>, _context: &Context) {
        preview::draw(painter, margins.aside, self.sample.game());
    }
}
