//! The pause menu.

use super::tools::Tool;
use crate::app::clipboard::keyboard_shortcut;
use crate::app::context::Context;
use crate::app::cursor::{MenuCursor, RowAction};
use crate::app::feedback::Feedback;
use crate::game::Contest;
use crate::gfx::Rect;
use crate::input::{Action, Intent};
use crate::replay::Header;
use crate::ui::menu::{self, ROW_HEIGHT};
use crate::ui::play::{self, GameLayout, SeatView};
use crate::ui::{Align, Arrangement, Look, MenuRow, Painter, Text, hints};

/// The width of the list of one seat's keys.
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
    /// In the order of the rows that [`PauseMenu::rows`] makes. Only practice has tools.
    fn all(tools: &[Tool], can_copy: bool) -> Vec<Self> {
        let mut all = vec![Self::Resume, Self::Restart];
        all.extend(tools.iter().map(|&tool| Self::Tool(tool, RowAction::Choose)));
        if can_copy {
            all.push(Self::Copy);
        }
        all.extend([Self::Settings, Self::Leave]);
        all
    }
}

pub struct PauseMenu {
    cursor: MenuCursor,
    /// A pause that hides the field does not offer to copy it either.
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

    fn rows(&self, tools: Vec<MenuRow>, context: &Context) -> Vec<MenuRow> {
        let mut copy = MenuRow::new(Text::ToolCopy);
        if !tools.is_empty() {
            copy = copy.with_help(Text::ToolHelpCopy).showing(keyboard_shortcut('C', context));
        }
        let mut rows = vec![MenuRow::new(Text::PauseResume), MenuRow::new(Text::PauseRestart)];
        rows.extend(tools);
        if !self.hides_field {
            rows.push(copy);
        }
        rows.extend([MenuRow::new(Text::TitleSettings), MenuRow::new(Text::ShortLeave)]);
        rows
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
        let texts = painter.texts;
        // Only tools have help, and they need a wider menu.
        let (menu_width, help_height) = if tools.is_empty() { (300, 0) } else { (480, 2 * Painter::LINE + 8) };
        let rows = self.rows(tools, context);
        let selected = self.cursor.row(rows.len());
        // The keys stand beside the menu, since they may have left the field.
        let spare_width = if layout.is_original_look(painter.theme) { 0 } else { painter.area.width - menu_width - 48 };
        let columns = (spare_width.max(0) / KEYS_WIDTH) as usize;
        let keys: Vec<_> = seats.iter().filter(|seat| !seat.hints.is_empty()).take(columns).collect();
        let keys_height = keys.iter().map(|seat| hints::column_height(&seat.hints) + Painter::LINE).max().unwrap_or(0);

        let width = menu_width + keys.len() as i32 * KEYS_WIDTH;
        let height = (rows.len() as i32 * ROW_HEIGHT + help_height).max(keys_height) + 48;
        let mut area = play::overlay(painter, layout, texts.get(Text::GamePaused), width, height);
        let legend = context.legend();
        let hints = if shows_space {
            play::space_and_esc_hints(Text::PauseResume, legend)
        } else {
            vec![legend.choose(), legend.hint(legend.button_for(Action::Pause), Text::PauseResume)]
        };
        hints::row(painter, area.take_bottom(hints::HEIGHT + 8), &hints);
        draw_keys(painter, &mut area, &keys);
        let help = area.take_bottom(help_height);
        menu::rows(painter, area, &rows, selected);
        painter.paragraph(help.inset(8, 4), Align::Left, painter.colors.muted, texts.show(&rows[selected].help));
    }
}

/// Takes a column for each seat from the right of the area.
fn draw_keys(painter: &mut Painter, area: &mut Rect, seats: &[&SeatView]) {
    let texts = painter.texts;
    for seat in seats.iter().rev() {
        let mut column = area.take_right(KEYS_WIDTH).take_right(KEYS_WIDTH - 24).inset(0, 4);
        let title = if seats.len() > 1 { &seat.name } else { texts.get(Text::PauseKeys) };
        painter.label(column.take_top(Painter::LINE), Align::Left, painter.colors.accent, title);
        hints::lines(painter, column, &seat.hints);
    }
}
