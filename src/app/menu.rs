//! Menus. A [`MenuPage`] says what its rows are and do; [`Menu`] makes it a screen.

use super::context::Context;
use super::cursor::{MenuCursor, RowAction};
use super::screen::{Reply, Screen, ScreenEvent, Status};
use crate::audio::Sound;
use crate::game::Micros;
use crate::gfx::Rect;
use crate::input::{GameControls, Intent};
use crate::scenery::Place;
use crate::ui::{Align, Hint, Legend, MenuRow, Painter, Text, menu, places};

/// The room that a page has for drawing of its own.
pub struct Margins {
    pub above: Rect,
    /// Beside the rows, or in a narrow window under them.
    pub aside: Rect,
}

/// Where a menu's parts lie, for drawing and the mouse alike.
pub struct MenuLayout {
    rows: Rect,
    help: Rect,
    pub margins: Margins,
}

impl MenuLayout {
    pub fn of<P: MenuPage>(window: Rect) -> Self {
        let mut rows = menu::frame_room(window, P::WIDTH, P::HEIGHT);
        let above = rows.take_top(P::ABOVE);
        let is_narrow = menu::is_narrow(window);
        let help = rows.take_bottom(Painter::LINE * if is_narrow { 3 } else { 2 });
        let aside = match (P::ASIDE, is_narrow) {
            (0, _) => Rect::default(),
            (_, true) => rows.take_bottom((rows.height - P::ROWS_HEIGHT).max(0)),
            (width, false) => rows.take_right(width + 12).take_right(width),
        };
        Self { rows, help, margins: Margins { above, aside } }
    }
}

pub trait MenuPage: Send + 'static {
    /// What a row stands for.
    type Item: Copy;

    /// The room that it would like, with its margins and help.
    const WIDTH: i32 = 736;
    const HEIGHT: i32 = 480;
    /// The height of [`Margins::above`].
    const ABOVE: i32 = 0;
    /// The width of [`Margins::aside`].
    const ASIDE: i32 = 0;
    /// The height that the rows keep in a narrow window, where [`Margins::aside`] lies under them.
    const ROWS_HEIGHT: i32 = Self::HEIGHT - 2 * Painter::LINE;

    fn heading(&self) -> Text;

    fn items(&self, context: &Context) -> Vec<Self::Item>;

    fn row(&self, item: Self::Item, context: &Context) -> MenuRow;

    fn act(&mut self, item: Self::Item, row_action: RowAction, context: &mut Context) -> Reply;

    fn decorate(&self, _painter: &mut Painter, _margins: Margins, _selected: Option<Self::Item>, _context: &Context) {}

    /// PageUp and PageDown, which otherwise move the cursor, with `step` -1 or 1.
    fn turn_page(&mut self, _selected: Self::Item, _step: i32) -> Reply {
        Reply::Ignored
    }

    fn place(&self, _context: &Context) -> Place {
        places::MENU
    }

    /// Replaces the usual hints.
    fn hints(&self, _selected: Self::Item, _legend: Legend) -> Option<Vec<Hint>> {
        None
    }

    /// Sees every event before the menu does, which gets only those that are ignored here.
    fn intercept(&mut self, _event: ScreenEvent, _context: &mut Context) -> Reply {
        Reply::Ignored
    }

    /// Sees the presses and intents that `intercept` ignores, for a command that works on the selected row.
    fn command(&mut self, _selected: Self::Item, _event: ScreenEvent) -> Reply {
        Reply::Ignored
    }

    /// A page that has one is playing a game of its own.
    fn deadline(&self) -> Option<Micros> {
        None
    }

    /// The controls of the page's own game, while it has the keys.
    fn controls(&self) -> Option<GameControls> {
        None
    }
}

pub struct Menu<P> {
    pub page: P,
    cursor: MenuCursor,
}

impl<P: MenuPage> Menu<P> {
    pub fn new(page: P) -> Self {
        Self { page, cursor: MenuCursor::default() }
    }

    pub fn go_to_top(&mut self) {
        self.cursor = MenuCursor::default();
    }

    fn selected(&self, items: &[P::Item]) -> Option<P::Item> {
        items.get(self.cursor.row(items.len())).copied()
    }

    /// The page sees an event before the menu does.
    fn offer_to_page(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        let reply = self.page.intercept(event, context);
        let may_be_command = matches!(event, ScreenEvent::Press { .. } | ScreenEvent::Intent(_));
        if matches!(reply, Reply::Ignored)
            && may_be_command
            && let Some(selected) = self.selected(&self.page.items(context))
        {
            return self.page.command(selected, event);
        }
        reply
    }

    fn on_intent(&mut self, intent: Intent, context: &mut Context) -> Reply {
        if intent == Intent::Back {
            context.feedback.play(Sound::MenuBack);
            return Reply::Back;
        }
        let items = self.page.items(context);
        if let Some(step) = intent.page_step()
            && let Some(selected) = self.selected(&items)
        {
            let reply = self.page.turn_page(selected, step);
            if !matches!(reply, Reply::Ignored) {
                context.feedback.play(Sound::MenuMove);
                return reply;
            }
        }
        match self.cursor.follow(intent, items.len(), &mut context.feedback) {
            Some(row_action) => self.page.act(items[self.cursor.0], row_action, context),
            None => Reply::Handled,
        }
    }
}

impl<P: MenuPage> Screen for Menu<P> {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let items = self.page.items(context);
        let cursor = self.cursor.row(items.len());
        let selected = self.selected(&items);
        let row = selected.map(|item| self.page.row(item, context));
        let own_hints = selected.and_then(|item| self.page.hints(item, context.legend()));
        let hints = own_hints.unwrap_or_else(|| usual_hints(row.as_ref(), context.legend()));

        menu::frame(painter, self.page.heading(), &hints, P::WIDTH, P::HEIGHT);
        let MenuLayout { rows: area, help, margins } = MenuLayout::of::<P>(painter.area);
        let rows: Vec<MenuRow> = items.iter().map(|&item| self.page.row(item, context)).collect();
        menu::rows(painter, area, &rows, cursor);
        if let Some(row) = row {
            let color = if row.is_flagged { painter.colors.bad } else { painter.colors.muted };
            painter.paragraph(help.inset(4, 0).moved(0, 2), Align::Left, color, context.texts.show(&row.help));
        }
        self.page.decorate(painter, margins, selected, context);
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        let reply = self.offer_to_page(event, context);
        match (&reply, event) {
            (Reply::Ignored, ScreenEvent::Intent(intent)) => self.on_intent(intent, context),
            _ => reply,
        }
    }

    fn deadline(&self) -> Option<Micros> {
        self.page.deadline()
    }

    fn status(&self, context: &Context) -> Status {
        let mut status =
            Status { controls: self.page.controls(), place: self.page.place(context), ..Status::default() };
        status.window.is_playing = status.controls.is_some();
        status
    }
}

fn usual_hints(selected: Option<&MenuRow>, legend: Legend) -> Vec<Hint> {
    match selected {
        Some(row) if row.is_adjustable => vec![legend.change(), legend.back()],
        Some(_) => vec![legend.choose(), legend.back()],
        None => vec![legend.back()],
    }
}
