//! A name or a short note: typed, pasted, or spelled on a keyboard on the screen.

use crate::app::commands::Commands;
use crate::app::context::Context;
use crate::app::cursor::{MenuCursor, RowAction};
use crate::app::question::Answer;
use crate::app::screen::{Reply, Screen, ScreenEvent, Status};
use crate::gfx::Rect;
use crate::input::{Button, Intent, PadButton, Scancode};
use crate::ui::{Align, Hint, Painter, Text, TextSize, Texts, hints, menu};
use crate::util::text::printable;

const COLUMNS: usize = 13;
const LINES: usize = 6;
const KEY_HEIGHT: i32 = 38;

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Space,
    Done,
}

const COMMANDS: Commands<Command> =
    Commands(&[(Command::Space, Scancode::Space, PadButton::Y), (Command::Done, Scancode::Enter, PadButton::Start)]);

pub struct TextEntry {
    heading: Text,
    text: String,
    /// In characters.
    longest: usize,
    /// The page of letters on show. It counts on past the last, and wraps when it is read.
    page: usize,
    cursor: MenuCursor,
}

/// The language's pages of letters.
fn pages(texts: Texts) -> Vec<Vec<char>> {
    texts.get(Text::NamingLetters).split(' ').map(|page| page.chars().take(COLUMNS * LINES).collect()).collect()
}

impl TextEntry {
    pub fn new(heading: Text, text: String, longest: usize) -> Self {
        Self { heading, text: printable(&text, longest), longest, page: 0, cursor: MenuCursor::default() }
    }

    fn add(&mut self, text: &str) {
        self.text += &printable(text, self.longest.saturating_sub(self.text.chars().count()));
    }

    fn letters(&self, texts: Texts) -> Vec<char> {
        let mut pages = pages(texts);
        pages.swap_remove(self.page % pages.len())
    }

    fn carry_out(&mut self, command: Command) -> Reply {
        match command {
            Command::Space => self.add(" "),
            Command::Done => return Reply::Answer(Answer::Text(self.text.trim().into())),
        }
        Reply::Handled
    }

    fn on_intent(&mut self, intent: Intent, context: &mut Context) -> Reply {
        if let Some(command) = COMMANDS.clicked(intent) {
            return self.carry_out(command);
        }
        let letters = self.letters(context.texts);
        match intent {
            Intent::Back => return Reply::Back,
            Intent::Confirm if context.is_using_keyboard() => return self.carry_out(Command::Done),
            Intent::Erase => _ = self.text.pop(),
            Intent::PageDown => self.page += 1,
            Intent::PageUp => self.page += pages(context.texts).len() - 1,
            _ => {
                let row_action = self.cursor.follow_in_grid(intent, letters.len(), COLUMNS, &mut context.feedback);
                if row_action == Some(RowAction::Choose) {
                    self.add(&letters[self.cursor.0].to_string());
                }
            }
        }
        Reply::Handled
    }

    fn draw_field(&self, painter: &mut Painter, area: Rect) {
        let (colors, length) = (painter.colors, self.text.chars().count());
        painter.fill(area, colors.panel);
        painter.outline(area, 2, colors.border);
        let mut line = area.inset(14, 0);
        let ink = if length == self.longest { colors.bad } else { colors.muted };
        painter.label(line.take_right(92), Align::Right, ink, &format!("{length}/{}", self.longest));
        let mut shown = format!("{}_", self.text);
        while shown.len() > 1 && painter.text_width(TextSize::STRONG, &shown) > line.width - 2 {
            shown.remove(0);
        }
        painter.text(line, Align::Left, TextSize::STRONG, colors.accent, &shown);
    }

    fn draw_keys(&self, painter: &mut Painter, mut area: Rect, context: &Context) {
        let (colors, letters) = (painter.colors, self.letters(context.texts));
        let places = std::iter::repeat_with(|| area.take_top(KEY_HEIGHT).columns(COLUMNS, 4)).flatten();
        for ((index, letter), place) in letters.iter().enumerate().zip(places) {
            // On a keyboard Enter means done, so no key is lit as though Enter would type it.
            let is_lit = index == self.cursor.row(letters.len()) && !context.is_using_keyboard();
            let (back, ink) = if is_lit { (colors.accent, colors.on_accent) } else { (colors.panel, colors.text) };
            painter.hotspot(place, Intent::Pick(index));
            painter.fill(place.inset(0, 2), back);
            painter.label(place, Align::Centre, ink, &letter.to_string());
        }
    }

    fn editing_hints(&self, context: &Context) -> Vec<Hint> {
        let legend = context.legend();
        let mut hints = vec![
            COMMANDS.hint(Command::Space, Text::NamingSpace, legend),
            legend.menu_hint(&[Intent::Erase], Text::NamingErase),
        ];
        if pages(context.texts).len() > 1 {
            hints.push(legend.menu_hint(&[Intent::PageDown], Text::NamingMore));
        }
        hints
    }
}

impl Screen for TextEntry {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        const HEIGHT: i32 = 410;
        let legend = context.legend();
        let mut keys = vec![COMMANDS.hint(Command::Done, Text::HintDone, legend), legend.back()];
        if !context.is_using_keyboard() {
            keys.insert(0, legend.menu_hint(&[Intent::Confirm], Text::HintAdd));
        }
        let room = menu::frame(painter, self.heading, &keys, 640, HEIGHT);
        let mut area = room.centred(room.width, HEIGHT);
        self.draw_field(painter, area.take_top(64).inset(0, 6));
        self.draw_keys(painter, area.take_top(KEY_HEIGHT * LINES as i32), context);
        hints::row(painter, area.take_bottom(hints::HEIGHT).moved(0, 4), &self.editing_hints(context));
        let help = context.texts.fill(Text::NamingHelp, &[&self.longest]);
        painter.paragraph(area.inset(4, 0).moved(0, 8), Align::Left, painter.colors.muted, &help);
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        match event {
            ScreenEvent::Intent(intent) => return self.on_intent(intent, context),
            ScreenEvent::Typed(text) => self.add(text),
            ScreenEvent::Pasted(text) => self.add(text.trim()),
            // A keyboard's space comes as typed text.
            ScreenEvent::Press { button: button @ Button::Pad(_), .. } => {
                return COMMANDS.pressed(button).map_or(Reply::Ignored, |command| self.carry_out(command));
            }
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }

    fn status(&self, _context: &Context) -> Status {
        Status::typing()
    }
}
