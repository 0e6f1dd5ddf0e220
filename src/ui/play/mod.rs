//! The picture of a game in progress.

mod effects;
pub mod field;
mod figures;
mod original;
pub mod result;
mod standard;

pub use effects::Effects;
pub use figures::{is_high, names, result_of};

use super::{Align, BLOCK, Extent, Hint, Ink, Painter, Size};
use crate::game::rules::Screen;
use crate::game::{Game, Micros, Piece, Setup};
use crate::gfx::{Color, Rect};
use crate::store::Best;

/// A game, and all that is shown with it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub game: &'a Game,
    pub effects: &'a Effects,
    /// For each side.
    pub hints: [&'a [Hint]; 2],
    pub names: [&'a str; 2],
    pub best: Option<&'a Best>,
    /// How far behind the best game the last clear was.
    pub behind: Option<Micros>,
    /// Leaves the field and the queue blank.
    pub hidden: bool,
    /// A placement to point out.
    pub marker: Option<Piece>,
    /// Large, across the field.
    pub banner: Option<&'a str>,
    /// Small, under the field.
    pub caption: Option<&'a str>,
}

impl<'a> View<'a> {
    pub fn new(game: &'a Game, effects: &'a Effects) -> Self {
        let (hints, names) = ([&[][..]; 2], ["1P", "2P"]);
        Self {
            game,
            effects,
            hints,
            names,
            best: None,
            behind: None,
            hidden: false,
            marker: None,
            banner: None,
            caption: None,
        }
    }
}

pub fn is_original(setup: &Setup) -> bool {
    setup.rules.look.screen == Screen::Original
}

pub fn extent(setup: &Setup) -> Extent {
    if is_original(setup) {
        Extent::NARROW
    } else {
        Extent { columns: standard::columns(setup) * setup.sides() as i32, rows: 26 }
    }
}

/// The first side's field, without its margin.
pub fn field_area(setup: &Setup) -> Rect {
    if is_original(setup) { original::FIELD } else { standard::field_area(setup) }
}

pub fn draw(painter: &mut Painter, view: &View) {
    let setup = view.game.setup();
    if is_original(setup) {
        original::draw(painter, view);
    } else {
        (0..setup.sides()).for_each(|side| standard::draw(painter, view, side));
    }
    let width = extent(setup).area().width;
    if let Some(caption) = view.caption {
        let area = Rect::new(0, 25 * BLOCK + 4, width, BLOCK - 4);
        painter.bare_panel(area);
        painter.text(area.inset(8, 0), Align::Centre, Size::BODY, painter.ink.accent, caption);
    }
    for side in 0..setup.sides() {
        if let Some(text) = view.banner.map(String::from).or_else(|| figures::banner(painter.texts, view.game, side)) {
            banner(painter, field_area(setup).moved(side as i32 * width / 2, 0), &text);
        }
    }
}

fn banner(painter: &mut Painter, field: Rect, text: &str) {
    let width = (painter.text_width(Size::HUGE, text) + 40).clamp(80, field.width - 16);
    let area = Rect::new(field.x + (field.width - width) / 2, field.y + 6 * BLOCK, width, 72);
    painter.card(area, painter.ink.panel);
    painter.text(area.inset(8, 0).moved(2, 0), Align::Centre, Size::HUGE, painter.ink.accent, text);
}

/// Dims the picture, writes a message, and returns an area of `height` under it for more.
pub fn overlay(painter: &mut Painter, setup: &Setup, message: &str, height: i32) -> Rect {
    const WIDTH: i32 = 512;
    const HEADING: i32 = 56;
    painter.dim();
    let (area, left) = (painter.area, (painter.area.width - WIDTH) / 2);
    let mut inside = if is_original(setup) {
        // The message is in the very middle unless what follows it needs the room.
        let top = ((area.height - HEADING) / 2).min(area.height - HEADING - height);
        let inside = Rect::new(left + 16, top, WIDTH - 32, HEADING + height);
        painter.ink = Ink::ON_DIM;
        painter.panel(inside, Color::CLEAR);
        inside
    } else {
        let card = Rect::new(left, (area.height - HEADING - height) / 2 - 12, WIDTH, HEADING + height + 24);
        painter.card(card, painter.theme.colors.backdrop);
        card.inset(16, 12)
    };
    painter.text(inside.take_top(HEADING), Align::Centre, Size(26), painter.ink.text, message);
    inside
}
