//! Rebinding keys and pad buttons.

use crate::app::page::{Page, Verb, cycle};
use crate::app::{Context, Step};
use crate::input::{Action, Bindings, Button, Device, Intent, PadButton, Scheme};
use crate::ui::{Hint, Row};

#[derive(Clone, Copy)]
pub enum Entry {
    Scheme,
    Action(Action),
    Reset,
}

pub struct BindingsPage {
    scheme: Scheme,
    /// The action that the next press is added to.
    waiting: Option<Action>,
}

impl BindingsPage {
    pub fn new(context: &Context) -> Self {
        Self { scheme: Scheme::of(context.device), waiting: None }
    }

    fn action_row(&self, action: Action, context: &Context) -> Row {
        let texts = &context.texts;
        let bindings = &context.settings.bindings;
        let row = Row::new(texts.of("action", action.name()));
        if self.waiting == Some(action) {
            let help = texts.fill("bind.help.waiting", &[&context.labels.of(cancel_button(context.device))]);
            return row.showing(texts.get("bind.waiting")).helped(if action == Action::Pause {
                String::new()
            } else {
                help
            });
        }
        let conflict = bindings.conflict(self.scheme, action);
        let mut buttons = bindings.buttons(self.scheme, action).to_vec();
        // The mark of a conflict stands before the first.
        buttons.sort_by_key(|&button| conflict.is_none_or(|(shared, _)| shared != button));
        let labels: Vec<String> = buttons.into_iter().map(|button| context.labels.of(button)).collect();
        let row = if labels.is_empty() { row.showing(texts.get("value.none")) } else { row.showing(labels.join("  ")) };
        let Some((button, other)) = conflict else { return row.helped(texts.get("bind.help.action")) };
        let help = texts.fill("bind.conflict", &[&context.labels.of(button), &texts.of("action", other.name())]);
        Row { flagged: true, ..row.helped(help) }
    }
}

/// It can be bound to Pause only.
fn cancel_button(device: Device) -> Button {
    if device == Device::Keyboard { Button::ESC } else { Button::Pad(PadButton::Start) }
}

impl Page for BindingsPage {
    type Entry = Entry;
    const HEADING: &str = "setting.bindings";
    const HELP_LINES: i32 = 2;

    fn entries(&self, _context: &Context) -> Vec<Entry> {
        [Entry::Scheme, Entry::Reset].into_iter().chain(self.scheme.actions().map(Entry::Action)).collect()
    }

    fn row(&self, entry: Entry, context: &Context) -> Row {
        let texts = &context.texts;
        match entry {
            Entry::Scheme => Row::new(texts.get("bind.scheme"))
                .choosing(texts.of("scheme", self.scheme.name()))
                .helped(texts.get("bind.help.scheme")),
            Entry::Reset => Row::new(texts.get("bind.reset")).helped(texts.get("bind.help.reset")),
            Entry::Action(action) => self.action_row(action, context),
        }
    }

    fn act(&mut self, entry: Entry, verb: Verb, context: &mut Context) -> Step {
        match (entry, verb) {
            (Entry::Scheme, _) => self.scheme = cycle(&Scheme::ALL, &self.scheme, verb.step()),
            (Entry::Reset, Verb::Choose) if context.insists("bind.confirm_reset") => {
                context.settings.bindings.reset(self.scheme);
                context.confirm(context.texts.get("bind.was_reset"));
            }
            (Entry::Action(action), Verb::Choose) => self.waiting = Some(action),
            (Entry::Action(action), Verb::Erase) => context.settings.bindings.set(self.scheme, action, Vec::new()),
            (Entry::Reset | Entry::Action(_), _) => {}
        }
        Step::Stay
    }

    fn hints(&self, selected: Entry, context: &Context) -> Option<Vec<Hint>> {
        let hints = [(Intent::Confirm, "hint.add"), (Intent::Erase, "hint.clear"), (Intent::Back, "hint.back")];
        let shown =
            hints.into_iter().filter(|_| !self.is_busy()).map(|(intent, label)| context.menu_hint(&[intent], label));
        matches!(selected, Entry::Action(_)).then(|| shown.collect())
    }

    fn is_busy(&self) -> bool {
        self.waiting.is_some()
    }

    fn button(&mut self, device: Device, button: Button, down: bool, context: &mut Context) {
        let Some(action) = self.waiting.take_if(|_| down) else { return };
        let mut buttons = context.settings.bindings.buttons(self.scheme, action).to_vec();
        let cancels = button == cancel_button(device) && action != Action::Pause;
        if button.is_on(self.scheme.device()) && !cancels && !buttons.contains(&button) {
            buttons.push(button);
            buttons.drain(..buttons.len().saturating_sub(Bindings::MOST_PER_ACTION));
            context.settings.bindings.set(self.scheme, action, buttons);
        }
    }

    fn stop(&mut self) {
        self.waiting = None;
    }
}
