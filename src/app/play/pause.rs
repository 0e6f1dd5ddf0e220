//! The pause menu.

use super::hands::{pauses_by_space, space_and_esc_hints};
use super::practice::Tool;
use super::{Phase, Play};
use crate::app::page::{Cursor, Menu, Verb};
use crate::app::screens::SettingsPage;
use crate::app::{Context, Step};
use crate::input::{Action, Device, Intent};
use crate::ui::menu::{self, ROW_HEIGHT};
use crate::ui::{Align, Hint, Painter, Row, hints, play};

#[derive(Clone, Copy)]
enum Entry {
    Resume,
    Restart,
    Tool(Tool),
    Settings,
    Quit,
}

impl Play {
    fn pause_entries(&self) -> Vec<Entry> {
        let tools = self.tools().into_iter().map(Entry::Tool);
        [Entry::Resume, Entry::Restart].into_iter().chain(tools).chain([Entry::Settings, Entry::Quit]).collect()
    }

    fn pause_row(&self, entry: Entry, context: &Context) -> Row {
        let key = match entry {
            Entry::Resume => "pause.resume",
            Entry::Restart => "pause.restart",
            Entry::Tool(tool) => return self.tool_row(tool, context),
            Entry::Settings => "title.settings",
            Entry::Quit => "short.leave",
        };
        Row::new(context.texts.get(key))
    }

    /// For the menu over the game. `space` says what Space does there, in a rule set that has a use for it.
    pub(super) fn menu_hints(&self, space: &str, usual: [Hint; 2], context: &Context) -> Vec<Hint> {
        if pauses_by_space(self.setup()) && context.device == Device::Keyboard {
            space_and_esc_hints(space, context.legend())
        } else {
            usual.into()
        }
    }

    pub(super) fn draw_pause(&self, cursor: Cursor, painter: &mut Painter, context: &Context) {
        let entries = self.pause_entries();
        let help_height = if self.setup().mode.is_sandbox() { 2 * Painter::LINE + 8 } else { 0 };
        let list_height = entries.len() as i32 * ROW_HEIGHT;
        let width = if help_height > 0 { 480 } else { 360 };
        let heading = context.texts.get("game.paused");
        let mut area = play::overlay(painter, self.setup(), heading, width, list_height + help_height + 60);
        area.take_top(12);
        let list = area.take_top(list_height);
        menu::list(painter, list, entries.len(), cursor.0, |index| self.pause_row(entries[index], context));
        let resume = context.hint(context.button_for(Action::Pause), "pause.resume");
        let hints =
            self.menu_hints("pause.resume", [context.menu_hint(&[Intent::Confirm], "hint.choose"), resume], context);
        hints::row(painter, area.take_bottom(hints::HEIGHT + 4), &hints);
        let help = entries.get(cursor.0).map(|&entry| self.pause_row(entry, context).help).unwrap_or_default();
        painter.paragraph(area.inset(8, 6), Align::Left, painter.ink.muted, &help);
    }

    pub(super) fn intent_on_pause(&mut self, mut cursor: Cursor, intent: Intent, context: &mut Context) -> Step {
        let entries = self.pause_entries();
        let verb = cursor.follow(intent, entries.len(), context);
        self.phase = Phase::Paused(cursor);
        match (entries[cursor.0], verb) {
            _ if intent == Intent::Back => self.resume(context),
            (Entry::Tool(tool), Some(verb)) => return self.use_tool(tool, verb, context),
            (Entry::Resume, Some(Verb::Choose)) => self.resume(context),
            (Entry::Restart, Some(Verb::Choose)) => return self.restart_if_sure(context),
            (Entry::Settings, Some(Verb::Choose)) => return Menu::open(SettingsPage),
            (Entry::Quit, Some(Verb::Choose)) => return Step::Back,
            _ => {}
        }
        Step::Stay
    }
}
