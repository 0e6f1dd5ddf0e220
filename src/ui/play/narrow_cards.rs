//! The bars and the one column of a field that has little room.

use super::callout;
use super::seat::{CAPTION, SeatPicture, draw_portrait};
use super::stat::Stat;
use super::widget::GAP;
use crate::game::Key;
use crate::gfx::Rect;
use crate::ui::{Align, Painter, Text, TextSize};

pub fn draw_name_bar(painter: &mut Painter, picture: SeatPicture, area: Rect) {
    painter.card(area);
    let mut inside = area.inset(8, 0);
    for reading in picture.read(&[Stat::Wins]) {
        // Where room is short the name needs it more than the goal does.
        let text = if area.width < 180 { reading.value } else { reading.value + &reading.suffix };
        let place = inside.take_right(painter.text_width(TextSize::BODY, &text) + 10);
        painter.label(place, Align::Right, painter.colors.text, &text);
    }
    let size = painter.size_that_fits(&[TextSize::STRONG], &picture.seat_view().name, inside.width);
    painter.text_with_ellipsis(inside, Align::Left, size, painter.colors.accent, &picture.seat_view().name);
}

/// An attacker's name or a feat's takes the place of the figures.
pub fn draw_stat_bar(painter: &mut Painter, picture: SeatPicture, area: Rect) {
    painter.card(area);
    let mut inside = area.inset(8, 0);
    if let Some(attacker) = picture.attacker(painter.texts) {
        return painter.text_with_ellipsis(inside, Align::Left, TextSize::BODY, painter.colors.bad, &attacker);
    }
    if let Some(callout) = picture.callout() {
        return callout::draw_in_line(painter, inside, callout, picture.well());
    }
    if picture.view.game.setup().kind.is_score_race() {
        return picture.read(&[Stat::Score]).iter().for_each(|reading| reading.draw_line(painter, inside));
    }
    let readings = picture.read(&[Stat::AttackPerMinute, Stat::BackToBack]);
    let places = [(inside.take_left(inside.width * 3 / 5), Align::Left), (inside, Align::Right)];
    for ((reading, text), (place, align)) in readings.iter().zip([Text::BarAttack, Text::BarChain]).zip(places) {
        painter.label(place, align, painter.colors.text, &painter.texts.fill(text, &[&reading.value]));
    }
}

/// Under a field that has no room for figures.
pub fn draw_attacker_bar(painter: &mut Painter, picture: SeatPicture, area: Rect) {
    let Some(attacker) = picture.attacker(painter.texts) else { return painter.transparent_panel(area) };
    painter.card(area);
    painter.text_with_ellipsis(area.inset(8, 0), Align::Left, TextSize::BODY, painter.colors.bad, &attacker);
}

pub fn draw_narrow_column(painter: &mut Painter, picture: SeatPicture, mut area: Rect) {
    let cell = picture.piece_cell(area.width);
    if let Some(portrait) = picture.portrait() {
        draw_portrait(painter, area.take_bottom(72), portrait);
        area.take_bottom(GAP);
    }
    if picture.view.game.setup().has_key(Key::Hold) {
        picture.draw_hold(painter, area.take_top(CAPTION + 2 * cell + 12), cell);
        area.take_top(GAP);
    }
    picture.draw_queue(painter, area, cell);
}
