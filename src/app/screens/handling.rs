//! Handling, with a small field to try it on.

use strum::VariantArray;

use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle};
use crate::app::menu::{Margins, MenuPage};
use crate::app::question::{Answer, Question};
use crate::app::route::Route;
use crate::app::screen::{Reply, ScreenEvent};
use crate::app::trial::Trial;
use crate::game::{GameKind, Handling, Micros, Mode, Seat, Setup, rules};
use crate::input::{GameControls, Intent};
use crate::settings::{HandlingField, Preset, SettingField, SettingValue};
use crate::ui::play::preview;
use crate::ui::{Hint, Legend, MenuRow, Painter, Text, words};

#[derive(Clone, Copy)]
pub enum HandlingItem {
    Preset,
    Field(HandlingField),
    Try,
}

pub struct HandlingPage {
    /// Whose handling it is.
    seat: Seat,
    trial: Trial,
}

fn is_number(field: HandlingField) -> bool {
    !matches!(field.value(&mut Handling::default()), SettingValue::Switch(_))
}

/// With the handling as it is now.
fn trial_setup(seat: Seat, context: &Context) -> Setup {
    let mut setup = Setup::new(GameKind::new(rules::modern(), Mode::Marathon), 0);
    setup.seats[0].handling = context.settings.handling_at(seat);
    setup
}

impl HandlingPage {
    pub fn new(seat: Seat, context: &mut Context) -> Self {
        Self { seat, trial: Trial::new(trial_setup(seat, context), context) }
    }
}

impl MenuPage for HandlingPage {
    type Item = HandlingItem;
    const WIDTH: i32 = 752;
    const HEIGHT: i32 = 460;
    const ASIDE: i32 = 252;

    fn heading(&self) -> Text {
        if self.seat == Seat::FIRST { Text::SettingHandling } else { Text::SettingRightHandling }
    }

    fn items(&self, _context: &Context) -> Vec<HandlingItem> {
        let fields = HandlingField::VARIANTS.iter().copied().map(HandlingItem::Field);
        [HandlingItem::Preset].into_iter().chain(fields).chain([HandlingItem::Try]).collect()
    }

    fn row(&self, item: HandlingItem, context: &Context) -> MenuRow {
        let handling = context.settings.handling_at(self.seat);
        match item {
            HandlingItem::Preset => MenuRow::new(Text::SettingPreset)
                .adjusting(words::preset(Preset::of(handling)))
                .with_help(Text::SettingHelpPreset),
            HandlingItem::Field(field) => {
                let value = words::setting_value(field, handling, context.texts);
                MenuRow::of(words::handling_field(field)).adjusting(value)
            }
            HandlingItem::Try => MenuRow::explained(Text::SettingTry, Text::SettingHelpTry),
        }
    }

    fn act(&mut self, item: HandlingItem, row_action: RowAction, context: &mut Context) -> Reply {
        let handling = context.settings.handling_at_mut(self.seat);
        match item {
            HandlingItem::Preset => {
                let next = Preset::of(*handling)
                    .map_or(Preset::Relaxed, |own| cycle(Preset::VARIANTS, &own, row_action.step()));
                *handling = next.applied_to(*handling);
            }
            HandlingItem::Field(field) if row_action == RowAction::Choose && is_number(field) => {
                return Reply::Open(Route::Prompt(Question::Handling(self.seat, field)));
            }
            HandlingItem::Field(field) => field.value(handling).step(row_action.step()),
            HandlingItem::Try if row_action == RowAction::Choose => {
                self.trial = Trial::started(trial_setup(self.seat, context), context)
            }
            HandlingItem::Try => {}
        }
        Reply::Handled
    }

    fn hints(&self, selected: HandlingItem, legend: Legend) -> Option<Vec<Hint>> {
        let can_type = matches!(selected, HandlingItem::Field(field) if is_number(field));
        let own = || vec![legend.change(), legend.menu_hint(&[Intent::Confirm], Text::HintType), legend.back()];
        self.trial.hints(legend).or(can_type.then(own))
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, _selected: Option<HandlingItem>, _context: &Context) {
        preview::draw(painter, margins.aside, self.trial.game());
    }

    fn intercept(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        if let ScreenEvent::Answered(Answer::Handling(handling)) = event {
            *context.settings.handling_at_mut(self.seat) = *handling;
        }
        self.trial.handle(event, context)
    }

    fn deadline(&self) -> Option<Micros> {
        self.trial.deadline()
    }

    fn controls(&self) -> Option<GameControls> {
        self.trial.controls()
    }
}
