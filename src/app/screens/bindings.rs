//! Rebinding keys and pad buttons.

use crate::app::page::{Page, Verb, cycle};
use crate::app::{Context, Step};
use crate::input::{Action, Bindings, Button, Device, Intent, Scheme};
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
}

impl Page for BindingsPage {
    type Entry = Entry;
    const HEADING: &str = "setting.bindings";
    const HELP_LINES: i32 = 2;

    fn entries(&self, _context: &Context) -> Vec<Entry> {
        [Entry::Scheme, Entry::Reset].into_iter().chain(self.scheme.actions().map(Entry::Action)).collect()
    }

    fn row(&self, entry: Entry, context: &Context) -> Row {
        let (texts, bindings) = (&context.texts, &context.settings.bindings);
        match entry {
            Entry::Scheme => Row::new(texts.get("bind.scheme"))
                .choosing(texts.of("scheme", self.scheme.name()))
                .helped(texts.get("bind.help.scheme")),
            Entry::Reset => Row::new(texts.get("bind.reset")).helped(texts.get("bind.help.reset")),
            Entry::Action(action) => {
                let labels: Vec<String> =
                    bindings.buttons(self.scheme, action).iter().map(|&button| context.labels.of(button)).collect();
                let row = Row::new(texts.of("action", action.name()));
                match bindings.conflict(self.scheme, action) {
                    _ if self.waiting == Some(action) => {
                        row.showing(texts.get("bind.waiting")).helped(texts.get("bind.help.waiting"))
                    }
                    Some((button, other)) => {
                        let help = texts
                            .fill("bind.conflict", &[&context.labels.of(button), &texts.of("action", other.name())]);
                        Row { flagged: true, ..row.showing(labels.join("  ")).helped(help) }
                    }
                    None if labels.is_empty() => {
                        row.showing(texts.get("value.none")).helped(texts.get("bind.help.action"))
                    }
                    None => row.showing(labels.join("  ")).helped(texts.get("bind.help.action")),
                }
            }
        }
    }

    fn act(&mut self, entry: Entry, verb: Verb, context: &mut Context) -> Step {
        match (entry, verb) {
            (Entry::Scheme, _) => self.scheme = cycle(&Scheme::ALL, &self.scheme, verb.step()),
            (Entry::Reset, Verb::Choose) => {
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

    fn button(&mut self, _device: Device, button: Button, down: bool, context: &mut Context) {
        let Some(action) = self.waiting.take_if(|_| down) else { return };
        let mut buttons = context.settings.bindings.buttons(self.scheme, action).to_vec();
        let cancels = button == Button::ESC && action != Action::Pause;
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
