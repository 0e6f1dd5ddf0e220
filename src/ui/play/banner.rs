//! Large words across a field: the countdown, a finish, a round's outcome, or what the screen has to say.

use super::GameView;
use super::widget::FieldLayout;
use crate::game::{Ending, Game, Mode, Seat, Well};
use crate::gfx::{Color, Rect};
use crate::ui::{Align, Painter, Text, TextSize};

/// The view's banner takes the place of the game's own.
pub fn draw(painter: &mut Painter, field: &FieldLayout, view: &GameView, seat: Seat) {
    if let Some(text) = view.banner {
        let row = row_clear_of_play(view.game.well(seat), view.game.setup().mode());
        draw_at_row(painter, field, row, text, painter.colors.accent);
    } else if !view.has_overlay
        && let Some((text, color)) = of_game(view.game, seat, painter)
    {
        draw_at_row(painter, field, field.rows() * 3 / 10, &text, color);
    }
}

/// The countdown, a finish, or how a round went.
fn of_game(game: &Game, seat: Seat, painter: &Painter) -> Option<(String, Color)> {
    let colors = painter.colors;
    let has_finished = game.well(seat).ending().is_some_and(Ending::is_finish);
    let (text, color) = match game.referee().and_then(|referee| referee.verdict()).map(|verdict| verdict.winner) {
        Some(Some(winner)) if winner == seat => (Text::VersusWon, colors.good),
        Some(Some(_)) => (Text::VersusLost, colors.bad),
        Some(None) => (Text::VersusDraw, colors.accent),
        // Online a field that has won stops before the verdict has come.
        None if has_finished && game.setup().is_online => (Text::VersusWon, colors.good),
        None if has_finished => (Text::GameFinished, colors.good),
        None => return game.countdown_digit().map(|digit| (digit.to_string(), colors.accent)),
    };
    Some((painter.texts.get(text).into(), color))
}

/// A row, counted from the top, where a banner hides neither the falling piece nor the stack's surface.
fn row_clear_of_play(well: &Well, mode: Mode) -> i32 {
    let rows = well.rules().field.rows as i32;
    if well.active().is_some_and(|piece| i32::from(piece.top()) < rows - 6) {
        1
    } else if mode == Mode::Puzzle {
        // A perfect clear is announced in the middle.
        3
    } else if (well.board().height() as i32) < rows / 2 - 3 {
        rows / 2 - 1
    } else {
        rows - 3
    }
}

fn draw_at_row(painter: &mut Painter, field: &FieldLayout, row: i32, text: &str, color: Color) {
    let room = field.area.inset(4, 0);
    let size = painter.size_that_fits(&[TextSize::GIANT, TextSize::HUGE, TextSize::STRONG], text, room.width - 40);
    let width = (painter.text_width(size, text) + 40).max(80).min(room.width);
    let line = Rect::new(room.x, room.y + row * field.cell, room.width, 2 * field.cell);
    let area = line.centred(width, size.caps + 34);
    painter.card_with_border(area, color, 2);
    painter.text(area, Align::Centre, size, color, text);
}
