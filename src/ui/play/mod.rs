//! The picture of a game in progress.

mod effects;
pub mod field;
mod figures;
mod original;
pub mod result;
mod standard;

pub use effects::Effects;
pub use figures::{gap_between, is_high, names, result_of};

use super::{Align, BLOCK, Extent, Hint, Ink, Painter, Size};
use crate::game::rules::Screen;
use crate::game::{Game, Micros, Piece, Setup, Well};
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
        let top = field_area(setup).bottom() + standard::walls(setup) * BLOCK + 4;
        let area = Rect::between(0, top, width, extent(setup).area().bottom());
        painter.bare_panel(area);
        painter.text(area.inset(8, 0), Align::Centre, Size::BODY, painter.ink.accent, caption);
    }
    for (side, player) in view.game.players().iter().enumerate() {
        let field = field_area(setup).moved(side as i32 * width / 2, 0);
        if let Some(text) = view.banner {
            banner(painter, field, top_clear_of_play(field, player.well()), text);
        } else if let Some(text) = figures::banner(painter.texts, view.game, side) {
            banner(painter, field, field.y + 6 * BLOCK, &text);
        }
    }
}

/// Where a banner hides neither the falling piece nor the stack's surface.
fn top_clear_of_play(field: Rect, well: &Well) -> i32 {
    if well.active().is_some_and(|piece| piece.top() < 14) {
        field.y + BLOCK
    } else if well.board().height() < 7 {
        field.y + 9 * BLOCK
    } else {
        field.bottom() - 3 * BLOCK
    }
}

fn banner(painter: &mut Painter, field: Rect, top: i32, text: &str) {
    let width = (painter.text_width(Size::HUGE, text) + 40).clamp(80, field.width - 16);
    let area = Rect::new(field.x + (field.width - width) / 2, top, width, 72);
    painter.card(area, painter.ink.panel);
    painter.text(area.inset(8, 0).moved(2, 0), Align::Centre, Size::HUGE, painter.ink.accent, text);
}

/// Dims the picture, writes a message, and returns an area of this size under it for more.
pub fn overlay(painter: &mut Painter, setup: &Setup, message: &str, width: i32, height: i32) -> Rect {
    const HEADING: i32 = 56;
    painter.dim();
    let (area, whole) = (painter.area, HEADING + height);
    // On Classic's screen the message is in the very middle, unless what follows it needs the room.
    let top = if is_original(setup) {
        ((area.height - HEADING) / 2).min(area.height - whole - 8)
    } else {
        (area.height - whole) / 2
    };
    let mut inside = Rect::new((area.width - width) / 2, top, width, whole);
    let heading = inside.take_top(HEADING);
    if is_original(setup) {
        painter.ink = Ink::ON_DIM;
        painter.panel(heading.union(inside).inset(-16, -8), Color::CLEAR);
        if height > 0 {
            painter.fill(inside.inset(-16, -4).moved(0, 4), Color::rgb(0x14_1414));
        }
    } else {
        painter.card(heading.union(inside).inset(-16, -12), painter.theme.colors.backdrop);
    }
    painter.text(heading, Align::Centre, Size(26), painter.ink.text, message);
    inside
}
