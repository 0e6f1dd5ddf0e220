//! Handling, with a small field to try it on.

use strum::VariantArray;

use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle};
use crate::app::menu::{Margins, MenuPage};
use crate::app::question::{Answer, Question};
use crate::app::route::Route;
use crate::app::screen::{Reply, ScreenEvent};
use crate::game::{GameKind, Handling, Micros, Mode, Seat, Session, Setup, rules};
use crate::input::{Action, Button, Device, GameControls, Intent, Seating};
use crate::run::{Controller, HeldButton, LocalInput, PlaybackSpeed, Runner};
use crate::settings::{HandlingField, Preset, SettingField, SettingValue};
use crate::ui::play::{self, Presenter, preview};
use crate::ui::{Hint, Legend, Look, MenuRow, Painter, Text, words};

/// Moving and dropping, which are what handling is about.
const TRIAL_HINTS: usize = 3;

#[derive(Clone, Copy)]
pub enum HandlingItem {
    Preset,
    Field(HandlingField),
    Try,
}

pub struct HandlingPage {
    /// Whose handling it is.
    seat: Seat,
    /// Runs while the field has the keys.
    runner: Runner,
    presenter: Presenter,
    controls: GameControls,
}

fn is_number(field: HandlingField) -> bool {
    !matches!(field.value(&mut Handling::default()), SettingValue::Switch(_))
}

impl HandlingPage {
    pub fn new(seat: Seat, context: &mut Context) -> Self {
        let mut setup = Setup::new(GameKind::new(rules::modern(), Mode::Marathon), context.seeds.fresh());
        setup.seats[0].handling = context.settings.handling_at(seat);
        let controls = Look::controls(&setup, Seating::Solo);
        let runner = Runner::new(Session::new(setup), vec![Controller::Local(LocalInput::default())], None);
        Self { seat, presenter: Presenter::new(runner.game(), vec![Seat::FIRST]), runner, controls }
    }

    /// On a fresh field, with the handling as it is now.
    fn start_trial(&mut self, context: &mut Context) {
        *self = Self::new(self.seat, context);
        self.runner.start(context.now, PlaybackSpeed::REAL);
    }

    fn on_trial_press(&mut self, device: Device, button: Button, context: &mut Context) {
        let action = self.controls.action_of(device, button, &context.settings.bindings).map(|pressed| pressed.action);
        let is_menu_exit = matches!(Intent::of(button), Some(Intent::Back | Intent::Confirm));
        match action {
            Some(Action::Game(key)) => self.runner.press(Seat::FIRST, HeldButton { device, button, key }),
            Some(Action::Restart) => self.start_trial(context),
            Some(Action::Pause) => self.runner.stop(),
            _ if is_menu_exit => self.runner.stop(),
            _ => {}
        }
    }

    fn handle_events(&mut self, context: &mut Context) {
        let events = self.runner.take_events();
        context.feedback.play_all(self.presenter.present(self.runner.game(), &events).sounds);
        if self.runner.is_running() && self.runner.game().is_over() {
            self.start_trial(context);
        }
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

    fn items(&self) -> Vec<HandlingItem> {
        let fields = HandlingField::VARIANTS.iter().copied().map(HandlingItem::Field);
        [HandlingItem::Preset].into_iter().chain(fields).chain([HandlingItem::Try]).collect()
    }

    fn row(&self, item: HandlingItem, context: &Context) -> MenuRow {
        let handling = context.settings.handling_at(self.seat);
        match item {
            HandlingItem::Preset => MenuRow::new(Text::SettingPreset)
                .adjusting(words::preset(Preset::of(handling)))
                .with_help(Text::SettingHelpPreset),
            HandlingItem::Field(field) => MenuRow::of(words::handling_field(field)).adjusting(words::setting_value(
                field,
                handling,
                context.texts,
            )),
            HandlingItem::Try => MenuRow::new(Text::SettingTry).with_help(Text::SettingHelpTry),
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
            HandlingItem::Try if row_action == RowAction::Choose => self.start_trial(context),
            HandlingItem::Try => {}
        }
        Reply::Handled
    }

    fn hints(&self, selected: HandlingItem, legend: Legend) -> Option<Vec<Hint>> {
        if self.runner.is_running() {
            let done = legend.hint(legend.button_for(Action::Pause), Text::HintDone);
            let mut hints = play::key_hints(self.runner.game().setup(), &self.controls, Seat::FIRST, legend);
            hints.truncate(TRIAL_HINTS);
            hints.push(Hint { intent: Some(Intent::Back), ..done });
            return Some(hints);
        }
        let can_type = matches!(selected, HandlingItem::Field(field) if is_number(field));
        can_type.then(|| vec![legend.change(), legend.menu_hint(&[Intent::Confirm], Text::HintType), legend.back()])
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, _selected: Option<HandlingItem>, _context: &Context) {
        preview::draw(painter, margins.aside, self.runner.game());
    }

    fn intercept(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        if let ScreenEvent::Answered(Answer::Handling(handling)) = event {
            *context.settings.handling_at_mut(self.seat) = *handling;
        }
        if !self.runner.is_running() {
            return Reply::Ignored;
        }
        match event {
            ScreenEvent::Press { device, button } => self.on_trial_press(device, button, context),
            ScreenEvent::Release { device, button } => self.runner.release(device, button),
            ScreenEvent::TimePassed => self.runner.update(context.now),
            ScreenEvent::Intent(Intent::Point(_)) => {}
            ScreenEvent::Intent(_) | ScreenEvent::Interrupted => self.runner.stop(),
            _ => return Reply::Ignored,
        }
        self.handle_events(context);
        Reply::Handled
    }

    fn deadline(&self) -> Option<Micros> {
        self.runner.deadline()
    }

    fn controls(&self) -> Option<GameControls> {
        self.runner.is_running().then_some(self.controls)
    }
}
