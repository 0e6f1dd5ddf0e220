//! Draws a game where its layout says.

use super::seat::SeatPicture;
use super::widget::{FieldLayout, SeatLayout, Widget};
use super::{GameLayout, GameView, border, caption, classic, field, flights, narrow_cards, preview, stat, wide_cards};
use crate::game::{Ending, Game, Mode, Seat, Well};
use crate::gfx::{Color, Rect};
use crate::ui::{Align, Painter, Text, TextSize, places};

/// What comes and goes is drawn last, because a panel whose number changes is drawn again whole.
pub fn draw(painter: &mut Painter, layout: &GameLayout, view: &GameView) {
    let may_move = !painter.preferences.no_flashing && !layout.is_reference(painter.theme);
    // Among many small fields it would hardly show, and each would be drawn again.
    let may_sag = may_move && layout.seats.len() <= 2;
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
        draw_field(painter, own, if may_sag { view.effects.sag(seat) } else { 0 }, view, seat);
    }
    if let Some(rival) = view.rival.filter(|_| !view.is_hidden) {
        draw_rival(painter, layout, rival);
    }
    if let Some(text) = view.caption {
        caption::draw(painter, layout.caption, text);
    } else if let Some(scenery) = painter.scenery.filter(|scenery| scenery.is_new) {
        draw_place_name(painter, layout, painter.texts.get(places::name(scenery.place)));
    }
    for (seat, own) in seats() {
        if let Some(text) = view.banner {
            draw_banner(
                painter,
                &own.field,
                row_clear_of_play(view.game.well(seat), view.game.setup().mode()),
                text,
                painter.colors.accent,
            );
        } else if let Some((text, color)) = own_banner(view.game, seat, painter).filter(|_| !view.has_overlay) {
            draw_banner(painter, &own.field, own.field.rows() * 3 / 10, &text, color);
        }
    }
}

/// On a card to the right of all else, where there is room for one.
fn draw_rival(painter: &mut Painter, layout: &GameLayout, rival: &Game) {
    let widgets = layout.seats.iter().flat_map(|seat| &seat.widgets);
    let left = widgets.map(|(_, area)| area.right()).max().unwrap_or(0) + 16;
    let width = (painter.area.right() - left - 8).min(300);
    if width < 200 {
        return;
    }
    let height = width * 2 + 16;
    let card = Rect::new(left, layout.field(Seat::FIRST).outer().bottom() + 4 - height, width, height);
    painter.card(card);
    let mut inside = card.inset(8, 6);
    painter.text(
        inside.take_top(26),
        Align::Left,
        TextSize::STRONG,
        painter.colors.accent,
        painter.texts.get(Text::RaceRival),
    );
    for reading in stat::read_all(&[stat::leading(rival, Seat::FIRST)], rival, Seat::FIRST, None) {
        reading.draw_line(painter, inside.take_top(26));
    }
    preview::draw(painter, inside, rival);
}

/// Large, in the window's corner, where there is room for that.
fn draw_place_name(painter: &mut Painter, layout: &GameLayout, name: &str) {
    let seat = &layout.seats[0];
    let room = seat.widgets.iter().map(|(_, area)| area.x).fold(seat.field.area.x, i32::min) - 32;
    let size = painter.size_that_fits(&[TextSize::LARGE, TextSize::STRONG], name, room - 24);
    let plate = Rect::new(16, painter.area.bottom() - 72, painter.text_width(size, name) + 24, 56);
    if plate.width > room {
        return caption::draw(painter, layout.caption, name);
    }
    painter.card_edged(plate, painter.colors.accent, 2);
    painter.text(plate, Align::Centre, size, painter.colors.accent, name);
}

fn draw_widget(painter: &mut Painter, widget: Widget, area: Rect, picture: SeatPicture) {
    let stats = picture.well().stats();
    match widget {
        Widget::Title => wide_cards::draw_title(painter, picture, area),
        Widget::LeadStat => wide_cards::draw_lead_stat(painter, picture, area),
        Widget::Scoreboard => wide_cards::draw_scoreboard(painter, picture, area),
        Widget::LeftColumn => wide_cards::draw_left_column(painter, picture, area),
        Widget::RightColumn => wide_cards::draw_right_column(painter, picture, area),
        Widget::OnlyColumn => wide_cards::draw_only_column(painter, picture, area),
        Widget::NameBar => narrow_cards::draw_name_bar(painter, picture, area),
        Widget::StatBar => narrow_cards::draw_stat_bar(painter, picture, area),
        Widget::AttackerBar => narrow_cards::draw_attacker_bar(painter, picture, area),
        Widget::NarrowColumn => narrow_cards::draw_narrow_column(painter, picture, area),
        Widget::NextPiece => classic::draw_next_piece(painter, picture, area),
        Widget::ScoreCounter => classic::draw_counter(painter, area, Text::StatScore, stats.score),
        Widget::LinesCounter => classic::draw_counter(painter, area, Text::StatLines, stats.lines.into()),
        Widget::ExtrasAndHints => classic::draw_extras_and_hints(painter, picture, area),
    }
}

fn draw_field(painter: &mut Painter, layout: &SeatLayout, sag: i32, view: &GameView, seat: Seat) {
    let rest = &layout.field;
    if let Some(best) = view.best.filter(|best| !best.splits.is_empty() && !rest.is_classic && layout.meter.is_none()) {
        border::draw_race_meters(painter, rest.outer(), best, view);
    }
    border::draw(painter, rest, sag, view, seat);
    let has_attacks = view.game.setup().mode().is_match() || view.game.well(seat).garbage_terms().backfire;
    if let Some(meter) = layout.meter.filter(|_| has_attacks) {
        border::draw_garbage_meter(painter, meter, rest.cell, view, seat);
    }
    field::draw(painter, &FieldLayout { area: rest.area.moved(0, sag), ..*rest }, view, seat);
}

/// The countdown, a finish, or how a round went.
fn own_banner(game: &Game, seat: Seat, painter: &Painter) -> Option<(String, Color)> {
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

/// Counted from the top, where a banner hides neither the falling piece nor the stack's surface.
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

fn draw_banner(painter: &mut Painter, field: &FieldLayout, row: i32, text: &str, color: Color) {
    let room = field.area.inset(4, 0);
    let size = painter.size_that_fits(&[TextSize::GIANT, TextSize::HUGE, TextSize::STRONG], text, room.width - 40);
    let width = (painter.text_width(size, text) + 40).max(80).min(room.width);
    let line = Rect::new(room.x, room.y + row * field.cell, room.width, 2 * field.cell);
    let area = line.centred(width, size.caps + 34);
    painter.card_edged(area, color, 2);
    painter.text(area, Align::Centre, size, color, text);
}
