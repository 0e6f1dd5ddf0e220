//! Draws a game where its layout says.

use super::seat::SeatPicture;
use super::widget::{FieldLayout, SeatLayout, Widget};
use super::{
    GameLayout, GameView, banner, border, caption, classic, field, narrow_cards, outer_effects, preview, stat,
    wide_cards,
};
use crate::game::{Game, Seat};
use crate::gfx::Rect;
use crate::ui::{Align, Painter, Text, TextSize, places};

/// What comes and goes is drawn last, because a panel whose index changes is drawn again whole.
pub fn draw(painter: &mut Painter, layout: &GameLayout, view: &GameView) {
    let may_move = !painter.preferences.no_flashing && !layout.is_original_look(painter.theme);
    // Among many small fields a sag would hardly show, and each would be drawn again.
    let may_sag = may_move && layout.seats.len() <= 2;
    let seats = || view.game.seats().zip(&layout.seats);
    painter.transparent_panel(painter.area);
    if may_move {
        outer_effects::draw_confetti(painter, layout, view);
    }
    for (seat, seat_layout) in seats() {
        let picture = SeatPicture { view, seat, field: &seat_layout.field };
        seat_layout.widgets.iter().for_each(|&(widget, area)| draw_widget(painter, widget, area, picture));
    }
    painter.transparent_panel(painter.area);
    if may_move && !view.is_hidden {
        outer_effects::draw_attacks(painter, layout, view);
    }
    for (seat, seat_layout) in seats() {
        draw_field(painter, seat_layout, if may_sag { view.effects.sag(seat) } else { 0 }, view, seat);
    }
    if !view.is_hidden
        && let Some(rival) = view.rival
    {
        draw_rival(painter, layout, rival);
    }
    if let Some(text) = view.caption {
        caption::draw(painter, layout.caption, text);
    } else if let Some(scenery) = painter.scenery.filter(|scenery| scenery.is_new) {
        draw_place_name(painter, layout, painter.texts.get(places::name(scenery.place)));
    }
    for (seat, seat_layout) in seats() {
        banner::draw(painter, &seat_layout.field, view, seat);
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
    let heading = painter.texts.get(Text::RaceRival);
    painter.text(inside.take_top(Painter::LINE), Align::Left, TextSize::STRONG, painter.colors.accent, heading);
    for reading in stat::read_all(&[stat::leading(rival, Seat::FIRST)], rival, Seat::FIRST, None) {
        reading.draw_line(painter, inside.take_top(Painter::LINE));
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
    painter.accent_card(plate);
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
    let at_rest = &layout.field;
    let has_room_for_race = !at_rest.is_classic && layout.meter.is_none();
    if has_room_for_race
        && let Some(best) = view.best
        && !best.splits.is_empty()
    {
        border::draw_race_meters(painter, at_rest.outer(), best, view);
    }
    border::draw(painter, at_rest, sag, view, seat);
    let has_attacks = view.game.setup().mode().is_match() || view.game.well(seat).garbage_terms().backfire;
    if has_attacks && let Some(meter) = layout.meter {
        border::draw_garbage_meter(painter, meter, at_rest.cell, view, seat);
    }
    field::draw(painter, &FieldLayout { area: at_rest.area.moved(0, sag), ..*at_rest }, view, seat);
}
