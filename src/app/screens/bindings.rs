//! Rebinding keys and pad buttons.

use strum::VariantArray;

use crate::app::confirmation::Confirmation;
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle};
use crate::app::menu::MenuPage;
use crate::app::screen::{Reply, ScreenEvent};
use crate::input::{Action, Button, Device, Intent, Scheme};
use crate::ui::{Hint, Legend, MenuRow, Text, words};

#[derive(Clone, Copy)]
pub enum BindingsItem {
    Scheme,
    Reset,
    Action(Action),
}

pub struct BindingsPage {
    scheme: Scheme,
    /// The action that the next press is added to.
    waiting: Option<Action>,
    reset: Confirmation,
}

impl BindingsPage {
    pub fn new(device: Device) -> Self {
        Self { scheme: Scheme::of(device), waiting: None, reset: Confirmation::default() }
    }

    fn action_row(&self, action: Action, context: &Context) -> MenuRow {
        let texts = context.texts;
        let legend = context.legend();
        let Legend { bindings, device, .. } = legend;
        let row = MenuRow::new(words::action(action));
        if self.waiting == Some(action) {
            let row = row.showing(Text::BindWaiting);
            let how_to_cancel = texts.fill(Text::BindHelpWaiting, &[&legend.label(Button::escape(device))]);
            return if action == Action::Pause { row } else { row.with_help(how_to_cancel) };
        }
        let conflict = bindings.conflict(self.scheme, action);
        let mut buttons = bindings.buttons(self.scheme, action).to_vec();
        // The row's warning mark is on the left, so the button in conflict comes first.
        buttons.sort_by_key(|&button| conflict.is_none_or(|conflict| conflict.button != button));
        let names: Vec<String> = buttons.into_iter().map(|button| legend.label(button)).collect();
        let row = if names.is_empty() { row.showing(Text::ValueNone) } else { row.showing(names.join("  ")) };
        let Some(conflict) = conflict else { return row.with_help(Text::BindHelpAction) };
        let other = texts.get(words::action(conflict.other));
        row.with_help(texts.fill(Text::BindConflict, &[&legend.label(conflict.button), &other])).flagged()
    }

    fn reset_if_sure(&mut self, context: &mut Context) {
        let is_agreed = self.reset.confirm_twice(Text::BindConfirmReset, context);
        if is_agreed {
            context.settings.bindings.reset(self.scheme);
            context.toast(Text::BindWasReset);
        }
    }

    fn bind(&self, action: Action, device: Device, button: Button, context: &mut Context) {
        let cancels = button == Button::escape(device) && action != Action::Pause;
        if cancels || !button.is_on(self.scheme.device()) {
            return;
        }
        if let Some(loser) = context.settings.bindings.add(self.scheme, action, button) {
            let (label, loser) = (context.legend().label(button), context.texts.get(words::action(loser)));
            context.feedback.toast(&context.texts.fill(Text::BindTaken, &[&label, &loser]));
        }
    }
}

impl MenuPage for BindingsPage {
    type Item = BindingsItem;
    const WIDTH: i32 = 600;
    const HEIGHT: i32 = 740;

    fn heading(&self) -> Text {
        Text::SettingBindings
    }

    fn items(&self, _context: &Context) -> Vec<BindingsItem> {
        [BindingsItem::Scheme, BindingsItem::Reset]
            .into_iter()
            .chain(self.scheme.actions().map(BindingsItem::Action))
            .collect()
    }

    fn row(&self, item: BindingsItem, context: &Context) -> MenuRow {
        match item {
            BindingsItem::Scheme => {
                MenuRow::new(Text::BindScheme).adjusting(words::scheme(self.scheme)).with_help(Text::BindHelpScheme)
            }
            BindingsItem::Reset => MenuRow::explained(Text::BindReset, Text::BindHelpReset),
            BindingsItem::Action(action) => self.action_row(action, context),
        }
    }

    fn act(&mut self, item: BindingsItem, row_action: RowAction, context: &mut Context) -> Reply {
        // The question was about the scheme and the bindings as they were.
        if !matches!(item, BindingsItem::Reset) {
            self.reset.close(&mut context.feedback);
        }
        match (item, row_action) {
            (BindingsItem::Scheme, _) => self.scheme = cycle(Scheme::VARIANTS, &self.scheme, row_action.step()),
            (BindingsItem::Reset, RowAction::Choose) => self.reset_if_sure(context),
            (BindingsItem::Action(action), RowAction::Choose) => self.waiting = Some(action),
            (BindingsItem::Action(action), RowAction::Erase) => {
                context.settings.bindings.set(self.scheme, action, Vec::new())
            }
            _ => {}
        }
        Reply::Handled
    }

    fn hints(&self, selected: BindingsItem, legend: Legend) -> Option<Vec<Hint>> {
        match selected {
            BindingsItem::Action(_) if self.waiting.is_some() => Some(Vec::new()),
            BindingsItem::Action(_) => Some(vec![
                legend.menu_hint(&[Intent::Confirm], Text::HintAdd),
                legend.menu_hint(&[Intent::Erase], Text::HintClear),
                legend.back(),
            ]),
            BindingsItem::Scheme | BindingsItem::Reset => None,
        }
    }

    fn intercept(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        let Some(action) = self.waiting else { return Reply::Ignored };
        match event {
            ScreenEvent::Press { device, button } => {
                self.bind(action, device, button, context);
                self.waiting = None;
            }
            ScreenEvent::Intent(Intent::Point(_)) => {}
            ScreenEvent::Intent(_) | ScreenEvent::Interrupted => self.waiting = None,
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }
}
