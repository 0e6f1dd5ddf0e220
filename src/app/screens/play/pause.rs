//! The pause menu.

use super::practice::Tool;
use crate::app::cursor::{MenuCursor, Verb};
use crate::app::feedback::Feedback;
use crate::input::{Action, Intent};
use crate::ui::menu::{self, ROW_HEIGHT};
use crate::ui::play::{self, GameLayout};
use crate::ui::{Align, Legend, MenuRow, Painter, Text, hints};

#[derive(Clone, Copy)]
pub enum PauseChoice {
    Resume,
    Restart,
    Tool(Tool, Verb),
    Settings,
    Leave,
}

/// The rows on either side of practice's tools.
const ABOVE_TOOLS: [(Text, PauseChoice); 2] =
    [(Text::PauseResume, PauseChoice::Resume), (Text::PauseRestart, PauseChoice::Restart)];
const BELOW_TOOLS: [(Text, PauseChoice); 2] =
    [(Text::TitleSettings, PauseChoice::Settings), (Text::ShortLeave, PauseChoice::Leave)];

#[derive(Default)]
pub struct PauseMenu {
    cursor: MenuCursor,
}

impl PauseMenu {
    pub fn on_intent(&mut self, intent: Intent, tools: &[Tool], feedback: &mut Feedback) -> Option<PauseChoice> {
        if intent == Intent::Back {
            return Some(PauseChoice::Resume);
        }
        let verb = self.cursor.follow(intent, ABOVE_TOOLS.len() + tools.len() + BELOW_TOOLS.len(), feedback)?;
        let if_chosen = |(_, choice): (Text, PauseChoice)| (verb == Verb::Choose).then_some(choice);
        let on_tools = tools.iter().map(|&tool| Some(PauseChoice::Tool(tool, verb)));
        ABOVE_TOOLS.map(if_chosen).into_iter().chain(on_tools).chain(BELOW_TOOLS.map(if_chosen)).nth(self.cursor.0)?
    }

    pub fn draw(
        &self,
        painter: &mut Painter,
        layout: &GameLayout,
        tools: Vec<MenuRow>,
        shows_space: bool,
        legend: Legend,
    ) {
        // Only tools have help, and they need a wider menu.
        let (width, help_height) = if tools.is_empty() { (360, 0) } else { (480, 2 * Painter::LINE + 8) };
        let plain = |(name, _): (Text, PauseChoice)| MenuRow::new(name);
        let rows: Vec<MenuRow> =
            ABOVE_TOOLS.map(plain).into_iter().chain(tools).chain(BELOW_TOOLS.map(plain)).collect();
        let selected = self.cursor.row(rows.len());
        let list_height = rows.len() as i32 * ROW_HEIGHT;
        let texts = painter.texts;
        let mut area =
            play::overlay(painter, layout, texts.get(Text::GamePaused), width, list_height + help_height + 60);
        area.take_top(12);
        menu::list(painter, area.take_top(list_height), rows.len(), selected, |index| rows[index].clone());
        let hints = if shows_space {
            play::space_and_esc_hints(Text::PauseResume, legend)
        } else {
            vec![legend.choose(), legend.hint(legend.button_for(Action::Pause), Text::PauseResume)]
        };
        hints::row(painter, area.take_bottom(hints::HEIGHT + 4), &hints);
        painter.paragraph(area.inset(8, 6), Align::Left, painter.palette.muted, texts.show(&rows[selected].help));
    }
}
