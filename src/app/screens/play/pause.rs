//! The pause menu.

use super::practice::Tool;
use crate::app::clipboard::shortcut_if_any;
use crate::app::context::Context;
use crate::app::cursor::{MenuCursor, RowAction};
use crate::app::feedback::Feedback;
use crate::game::Contest;
use crate::input::{Action, Intent};
use crate::replay::Header;
use crate::ui::menu::{self, ROW_HEIGHT};
use crate::ui::play::{self, GameLayout, SeatView};
use crate::ui::{Align, Arrangement, Look, MenuRow, Painter, Text, hints};

/// Of the list of a seat's keys.
const KEYS_WIDTH: i32 = 180;

#[derive(Clone, Copy)]
pub enum PauseChoice {
    Resume,
    Restart,
    Tool(Tool, RowAction),
    Copy,
    Settings,
    Leave,
}

impl PauseChoice {
    /// In the order of the rows that [`PauseMenu::draw`] makes. Only practice has tools.
    fn all(tools: &[Tool], can_copy: bool) -> Vec<Self> {
        let tools = tools.iter().map(|&tool| Self::Tool(tool, RowAction::Choose));
        let own = tools.chain(can_copy.then_some(Self::Copy));
        [Self::Resume, Self::Restart].into_iter().chain(own).chain([Self::Settings, Self::Leave]).collect()
    }
}

pub struct PauseMenu {
    cursor: MenuCursor,
    /// It hides the position, and so does not copy it either.
    pub hides_field: bool,
}

impl PauseMenu {
    /// A pause must give no time to think in a race, a match or a game that can set a record. Classic's original
    /// leaves its field on show.
    pub fn new(header: &Header) -> Self {
        let setup = &header.setup;
        let is_classic = Look::of_game(setup).arrangement == Arrangement::Classic;
        let hides_field = setup.mode().contest() != Contest::Casual || (header.can_set_record() && !is_classic);
        Self { cursor: MenuCursor::default(), hides_field }
    }

    pub fn on_intent(&mut self, intent: Intent, tools: &[Tool], feedback: &mut Feedback) -> Option<PauseChoice> {
        if intent == Intent::Back {
            return Some(PauseChoice::Resume);
        }
        let choices = PauseChoice::all(tools, !self.hides_field);
        let row_action = self.cursor.follow(intent, choices.len(), feedback)?;
        match choices[self.cursor.0] {
            PauseChoice::Tool(tool, _) => Some(PauseChoice::Tool(tool, row_action)),
            choice => (row_action == RowAction::Choose).then_some(choice),
        }
    }

    pub fn draw(
        &self,
        painter: &mut Painter,
        layout: &GameLayout,
        tools: Vec<MenuRow>,
        seats: &[SeatView],
        shows_space: bool,
        context: &Context,
    ) {
        let legend = context.legend();
        // Only tools have help, and they need a wider menu.
        let (width, help_height) = if tools.is_empty() { (300, 0) } else { (480, 2 * Painter::LINE + 8) };
        let mut rows = vec![MenuRow::new(Text::PauseResume), MenuRow::new(Text::PauseRestart)];
        rows.extend(tools);
        if !self.hides_field {
            let copy = MenuRow::new(Text::ToolCopy);
            rows.push(if help_height == 0 {
                copy
            } else {
                copy.with_help(Text::ToolHelpCopy).showing(shortcut_if_any('C', context))
            });
        }
        rows.extend([MenuRow::new(Text::TitleSettings), MenuRow::new(Text::ShortLeave)]);
        let selected = self.cursor.row(rows.len());
        let list_height = rows.len() as i32 * ROW_HEIGHT;
        let texts = painter.texts;
        // The keys stand beside the menu, since they may have left the field.
        let room =
            if layout.is_reference(painter.theme) { 0 } else { (painter.area.width - width - 48).max(0) / KEYS_WIDTH };
        let keys: Vec<_> = seats.iter().filter(|seat| !seat.hints.is_empty()).take(room as usize).collect();
        let keys_height = keys.iter().map(|seat| hints::column_height(&seat.hints) + Painter::LINE).max().unwrap_or(0);
        let height = (list_height + help_height).max(keys_height) + 48;
        let mut area =
            play::overlay(painter, layout, texts.get(Text::GamePaused), width + keys.len() as i32 * KEYS_WIDTH, height);
        let hints = if shows_space {
            play::space_and_esc_hints(Text::PauseResume, legend)
        } else {
            vec![legend.choose(), legend.hint(legend.button_for(Action::Pause), Text::PauseResume)]
        };
        hints::row(painter, area.take_bottom(hints::HEIGHT + 8), &hints);
        for seat in keys.iter().rev() {
            let mut column = area.take_right(KEYS_WIDTH).take_right(KEYS_WIDTH - 24).inset(0, 4);
            let title = if keys.len() > 1 { &seat.name } else { texts.get(Text::PauseKeys) };
            painter.label(column.take_top(Painter::LINE), Align::Left, painter.colors.accent, title);
            hints::lines(painter, column, &seat.hints);
        }
        let help = area.take_bottom(help_height);
        menu::rows(painter, area, &rows, selected);
        painter.paragraph(help.inset(8, 4), Align::Left, painter.colors.muted, texts.show(&rows[selected].help));
    }
}
