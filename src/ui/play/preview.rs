//! A small field in a menu.

use super::seat::SeatPicture;
use super::widget::{FieldLayout, GAP};
use super::{Effects, GameView, SeatView, border, field, narrow_cards};
use crate::game::{Game, Seat};
use crate::gfx::Rect;
use crate::ui::Painter;
use crate::ui::viewport::whole_dots;

/// As large as fits, with the hold and the queue beside it. It is too small for effects.
pub fn draw(painter: &mut Painter, area: Rect, game: &Game) {
    const COLUMN: i32 = 80;
    let rules = game.setup().rules();
    let rows = (rules.field.rows as i32).max(20);
    let cell = whole_dots(((area.width - COLUMN - 2 * GAP) / 10).min((area.height - GAP) / (rows + 2)).max(2));
    let mut whole = area.centred(10 * cell + 2 * GAP + COLUMN, (rows + 2) * cell);
    let top = whole.bottom() - rules.field.rows as i32 * cell;
    let layout = FieldLayout::new(rules, whole_dots(whole.x + 4), whole_dots(top), cell);
    let (effects, seats) = (Effects::new(game), [SeatView::default()]);
    let view = GameView::new(game, &effects, &seats);
    // The column may be taller than a small field, to hold every preview.
    let column = whole.take_right(COLUMN).inset(0, cell).moved(0, cell);
    let height = column.height.max(area.height.min(280));
    let column = Rect { y: column.y.min(area.bottom() - height), height, ..column };
    narrow_cards::draw_narrow_column(painter, SeatPicture { view: &view, seat: Seat::FIRST, field: &layout }, column);
    border::draw(painter, &layout, 0, &view, Seat::FIRST);
    field::draw(painter, &layout, &view, Seat::FIRST);
}
