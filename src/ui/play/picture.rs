//! Draws a game where its layout says.

use super::cards::SeatPicture;
use super::widget::{FieldLayout, SeatLayout, Widget};
use super::{GameLayout, GameView, border, caption, classic, field, flights};
use crate::game::{Game, Seat, Well};
use crate::gfx::Rect;
use crate::ui::{Align, Painter, Text, TextSize, Texts, places};

/// What comes and goes is drawn last, because a panel whose number changes is drawn again whole.
pub fn draw(painter: &mut Painter, layout: &GameLayout, view: &GameView) {
    let may_move = !painter.preferences.no_flashing && !layout.is_reference(painter.theme);
    let seats = || view.game.seats().zip(&layout.seats);
    painter.transparent_panel(painter.area);
    if may_move {
        flights::draw_confetti(painter, layout, view);
    }
    for (seat, own) in seats() {
        let picture = SeatPicture { view, seat, field: &own.field };
        own.widgets.iter().for_each(|&(widget, area)| draw_widget(painter, widget, area, picture));
    }
    painter.transparent_panel(painter.area);
    if may_move && !view.is_hidden {
        flights::draw_attacks(painter, layout, view);
    }
    for (seat, own) in seats() {
        draw_field(painter, own, if may_move { view.effects.sag(seat) } else { 0 }, view, seat);
    }
    let new_place = painter.scenery.filter(|scenery| scenery.is_new).map(|scenery| places::name(scenery.place));
    if let Some(text) = view.caption.or(new_place.map(|name| painter.texts.get(name))) {
        caption::draw(painter, layout.caption, text);
    }
    for (seat, own) in seats() {
        if let Some(text) = view.banner {
            draw_banner(painter, &own.field, row_clear_of_play(view.game.well(seat)), text);
        } else if let Some(text) = own_banner(view.game, seat, painter.texts).filter(|_| !view.has_overlay) {
            draw_banner(painter, &own.field, 6, &text);
        }
    }
}

fn draw_widget(painter: &mut Painter, widget: Widget, area: Rect, picture: SeatPicture) {
    let stats = picture.well().stats();
    match widget {
        Widget::Title => picture.draw_title(painter, area),
        Widget::LeadStat => picture.draw_lead_stat(painter, area),
        Widget::LeftColumn => picture.draw_left_column(painter, area),
        Widget::RightColumn => picture.draw_right_column(painter, area),
        Widget::NameBar => picture.draw_name_bar(painter, area),
        Widget::StatBar => picture.draw_stat_bar(painter, area),
        Widget::NarrowColumn => picture.draw_narrow_column(painter, area),
        Widget::NextPiece => classic::draw_next_piece(painter, area, picture),
        Widget::ScoreCounter => classic::draw_counter(painter, area, Text::StatScore, stats.score),
        Widget::LinesCounter => classic::draw_counter(painter, area, Text::StatLines, stats.lines.into()),
        Widget::ExtrasAndHints => classic::draw_extras_and_hints(painter, area, picture),
    }
}

fn draw_field(painter: &mut Painter, layout: &SeatLayout, sag: i32, view: &GameView, seat: Seat) {
    let rest = &layout.field;
    if let Some(meter) = layout.meter {
        border::draw_garbage_meter(painter, meter, rest.cell, view, seat);
    } else if let Some(best) = view.best.filter(|best| !best.splits.is_empty() && !rest.is_classic) {
        border::draw_race_meters(painter, rest.outer(), best, view);
    }
    border::draw(painter, rest, sag, view, seat);
    field::draw(painter, &FieldLayout { area: rest.area.moved(0, sag), ..*rest }, view, seat);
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

/// Counted from the top, where a banner hides neither the falling piece nor the stack's surface.
fn row_clear_of_play(well: &Well) -> i32 {
    if well.active().is_some_and(|piece| piece.top() < 14) {
        1
    } else if well.board().height() < 7 {
        9
    } else {
        well.rules().field.rows as i32 - 3
    }
}

fn draw_banner(painter: &mut Painter, field: &FieldLayout, row: i32, text: &str) {
    let room = field.area.inset(4, 0);
    let size = painter.size_that_fits(&[TextSize::GIANT, TextSize::HUGE, TextSize::STRONG], text, room.width - 40);
    let width = (painter.text_width(size, text) + 40).max(80).min(room.width);
    let line = Rect::new(room.x, room.y + row * field.cell, room.width, 2 * field.cell);
    let area = line.centred(width, size.caps + 34);
    painter.card_edged(area, painter.colors.accent, 2);
    painter.text(area, Align::Centre, size, painter.colors.accent, text);
}
