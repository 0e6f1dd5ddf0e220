//! Menus. A [`Page`] says what its rows are and do; [`Menu`] makes it a screen.

use super::{Context, Screen, Step};
use crate::game::Micros;
use crate::gfx::Rect;
use crate::input::{Button, Device, Intent};
use crate::ui::menu::{self, ROW_HEIGHT};
use crate::ui::{Align, Hint, Painter, Row};

/// What is done to a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Choose,
    /// One step to the left or right.
    Adjust(i32),
    Erase,
}

impl Verb {
    /// On a row with a list of values, choosing steps on.
    pub fn step(self) -> i32 {
        match self {
            Self::Choose => 1,
            Self::Adjust(step) => step,
            Self::Erase => 0,
        }
    }
}

/// The item `step` places after `current`, round and round.
pub fn cycle<T: Clone + PartialEq>(items: &[T], current: &T, step: i32) -> T {
    let index = items.iter().position(|item| item == current).map_or(0, |index| index as i32 + step);
    items[index.rem_euclid(items.len() as i32) as usize].clone()
}

/// The selected row of a list.
#[derive(Clone, Copy, Default)]
pub struct Cursor(pub usize);

impl Cursor {
    /// Moves, and says what is to be done to the row that it is on.
    pub fn follow(&mut self, intent: Intent, count: usize, context: &mut Context) -> Option<Verb> {
        const PAGE: usize = 10;
        let last = count.checked_sub(1)?;
        let at = self.0.min(last);
        let (row, verb) = match intent {
            Intent::Up => ((at + last) % count, None),
            Intent::Down => ((at + 1) % count, None),
            Intent::PageUp => (at.saturating_sub(PAGE), None),
            Intent::PageDown => (at + PAGE, None),
            Intent::Point(row) => (row, None),
            Intent::Pick(row) => (row, Some(Verb::Choose)),
            Intent::Nudge(row, step) => (row, Some(Verb::Adjust(step))),
            Intent::Confirm => (at, Some(Verb::Choose)),
            Intent::Left => (at, Some(Verb::Adjust(-1))),
            Intent::Right => (at, Some(Verb::Adjust(1))),
            Intent::Erase => (at, Some(Verb::Erase)),
            Intent::Back => (at, None),
        };
        self.0 = row.min(last);
        if verb == Some(Verb::Choose) {
            context.sound("menu_pick");
        } else if self.0 != at || verb.is_some() {
            context.sound("menu_move");
        }
        verb
    }
}

pub trait Page {
    type Entry: Copy;

    /// The key of its heading.
    const HEADING: &str;
    /// The heights that [`Page::decorate`] needs above and below the rows.
    const MARGINS: (i32, i32) = (0, 0);
    const HELP_LINES: i32 = 3;

    fn entries(&self, context: &Context) -> Vec<Self::Entry>;

    fn row(&self, entry: Self::Entry, context: &Context) -> Row;

    fn act(&mut self, entry: Self::Entry, verb: Verb, context: &mut Context) -> Step;

    fn decorate(
        &self,
        _painter: &mut Painter,
        _above: Rect,
        _below: Rect,
        _selected: Option<Self::Entry>,
        _context: &Context,
    ) {
    }

    /// Replaces the usual hints.
    fn hints(&self, _selected: Self::Entry, _context: &Context) -> Option<Vec<Hint>> {
        None
    }

    /// A page that is busy with something of its own gets the buttons, through the methods below.
    fn is_busy(&self) -> bool {
        false
    }

    fn button(&mut self, _device: Device, _button: Button, _down: bool, _context: &mut Context) {}

    fn stop(&mut self) {}

    fn update(&mut self, _context: &mut Context) {}

    fn deadline(&self) -> Option<Micros> {
        None
    }

    fn answered(&mut self, _selected: Self::Entry, _text: &str, _context: &mut Context) {}
}

pub struct Menu<P> {
    page: P,
    cursor: Cursor,
}

impl<P: Page + 'static> Menu<P> {
    pub fn open(page: P) -> Step {
        Step::open(Self { page, cursor: Cursor(0) })
    }

    fn selected(&self, entries: &[P::Entry]) -> Option<P::Entry> {
        entries.get(self.cursor.0).or(entries.last()).copied()
    }
}

impl<P: Page + 'static> Screen for Menu<P> {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let entries = self.page.entries(context);
        let selected = self.selected(&entries);
        let row = selected.map(|entry| self.page.row(entry, context)).unwrap_or_default();
        let own_hints = selected.and_then(|entry| self.page.hints(entry, context));
        let hints = own_hints.unwrap_or_else(|| usual_hints(&row, selected.is_some(), context));
        let mut area = menu::frame(painter, context.texts.get(P::HEADING), &hints);
        let above = area.take_top(P::MARGINS.0);
        let below = area.take_bottom(P::MARGINS.1);
        let room = (area.height - P::HELP_LINES * Painter::LINE - 10) / ROW_HEIGHT;
        let list = area.take_top(room.min(entries.len() as i32) * ROW_HEIGHT);
        let cursor = self.cursor.0.min(entries.len().saturating_sub(1));
        menu::list(painter, list, entries.len(), cursor, |index| self.page.row(entries[index], context));
        area.take_top(10);
        painter.paragraph(
            area.inset(14, 0),
            Align::Left,
            if row.flagged { painter.ink.bad } else { painter.ink.muted },
            &row.help,
        );
        self.page.decorate(painter, above, below, selected, context);
    }

    fn intent(&mut self, intent: Intent, context: &mut Context) -> Step {
        if self.page.is_busy() {
            if !matches!(intent, Intent::Point(_)) {
                self.page.stop();
            }
            return Step::Stay;
        }
        if intent == Intent::Back {
            context.sound("menu_back");
            return Step::Back;
        }
        let entries = self.page.entries(context);
        let verb = self.cursor.follow(intent, entries.len(), context);
        let step = verb.map_or(Step::Stay, |verb| self.page.act(entries[self.cursor.0], verb, context));
        context.save_settings();
        step
    }

    fn press(&mut self, device: Device, button: Button, context: &mut Context) -> Option<Step> {
        self.page.is_busy().then(|| {
            self.page.button(device, button, true, context);
            context.save_settings();
            Step::Stay
        })
    }

    fn release(&mut self, device: Device, button: Button, context: &mut Context) {
        if self.page.is_busy() {
            self.page.button(device, button, false, context);
        }
    }

    fn answered(&mut self, text: &str, context: &mut Context) -> Step {
        if let Some(entry) = self.selected(&self.page.entries(context)) {
            self.page.answered(entry, text, context);
            context.save_settings();
        }
        Step::Stay
    }

    fn update(&mut self, context: &mut Context) -> Step {
        self.page.update(context);
        Step::Stay
    }

    fn deadline(&self) -> Option<Micros> {
        self.page.deadline()
    }

    fn interrupt(&mut self, _context: &mut Context) {
        self.page.stop();
    }

    fn is_playing(&self) -> bool {
        self.page.deadline().is_some()
    }
}

fn usual_hints(row: &Row, has_rows: bool, context: &Context) -> Vec<Hint> {
    let act = if row.adjustable {
        context.menu_hint(&[Intent::Left, Intent::Right], "hint.change")
    } else {
        context.menu_hint(&[Intent::Confirm], "hint.choose")
    };
    has_rows.then_some(act).into_iter().chain([context.menu_hint(&[Intent::Back], "hint.back")]).collect()
}
