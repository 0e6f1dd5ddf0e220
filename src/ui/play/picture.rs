//! Draws a game where its layout says.

use super::widgets::SeatPicture;
use super::{GameLayout, GameView, caption};
use crate::game::{Game, Seat, Well};
use crate::gfx::Rect;
use crate::ui::{Align, BLOCK, Painter, Text, TextSize, Texts};

pub fn draw(painter: &mut Painter, layout: &GameLayout, view: &GameView) {
    for (seat, seat_layout) in view.game.seats().zip(&layout.seats) {
        let picture = SeatPicture { view, seat, field: &seat_layout.field };
        for &(widget, area) in &seat_layout.widgets {
            picture.draw(painter, widget, area);
        }
    }
    if let Some(text) = view.caption {
        caption::draw(painter, layout.caption, text);
    }
    for seat in view.game.seats() {
        let field = layout.field(seat).area;
        if let Some(text) = view.banner {
            draw_banner(painter, field, top_clear_of_play(field, view.game.well(seat)), text);
        } else if let Some(text) = own_banner(view.game, seat, painter.texts) {
            draw_banner(painter, field, field.y + 6 * BLOCK, &text);
        }
    }
}

/// The countdown, or how a round went.
fn own_banner(game: &Game, seat: Seat, texts: Texts) -> Option<String> {
    let Some(verdict) = game.referee().and_then(|referee| referee.verdict()) else {
        return game.countdown_digit().map(|digit| digit.to_string());
    };
    let text = match verdict.winner {
        Some(winner) if winner == seat => Text::VersusWon,
        Some(_) => Text::VersusLost,
        None => Text::VersusDraw,
    };
    Some(texts.get(text).into())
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

fn draw_banner(painter: &mut Painter, field: Rect, top: i32, text: &str) {
    let width = (painter.text_width(TextSize::HUGE, text) + 40).clamp(80, field.width - 16);
    let area = Rect::new(field.x + (field.width - width) / 2, top, width, 72);
    painter.card(area, painter.palette.panel);
    painter.text(area.inset(8, 0).moved(2, 0), Align::Centre, TextSize::HUGE, painter.palette.accent, text);
}
