//! The cards around a field that has room beside it.

use super::callout;
use super::reading::{Emphasis, Reading};
use super::seat::{CAPTION, SeatPicture, draw_portrait};
use super::stat::{self, Stat};
use super::widget::GAP;
use crate::game::Key;
use crate::gfx::Rect;
use crate::ui::{Align, Painter, Text, TextSize, hints, words};

/// The height that is kept free for the name of a feat.
const CALLOUT: i32 = 132;
/// The largest block of a piece on a card.
const LARGEST_CELL: i32 = 28;

pub fn draw_title(painter: &mut Painter, picture: SeatPicture, area: Rect) {
    let (game, texts) = (picture.view.game, painter.texts);
    let rules_name = words::rules_name(game.setup().rules());
    let (title, subtitle) = if let Some((title, subtitle)) = picture.view.title {
        (title, subtitle.into())
    } else if game.setup().mode().is_match() {
        (picture.seat_view().name.as_str(), texts.fill(Text::VersusRound, &[&(game.round() + 1)]))
    } else {
        (texts.show(&rules_name), words::mode_and_goal(&game.setup().kind, texts))
    };
    painter.card(area);
    let mut inside = area.inset(8, 6);
    let size = painter.size_that_fits(&[TextSize::STRONG], title, inside.width);
    painter.text_with_ellipsis(inside.take_top(Painter::LINE), Align::Left, size, painter.colors.accent, title);
    if let Some(attacker) = picture.attacker(painter.texts) {
        return painter.text_with_ellipsis(inside, Align::Left, TextSize::BODY, painter.colors.bad, &attacker);
    }
    let is_too_wide = painter.text_width(TextSize::BODY, &subtitle) > inside.width;
    let subtitle = if is_too_wide { subtitle.replace(' ', "") } else { subtitle };
    painter.label(inside, Align::Left, painter.colors.muted, &subtitle);
}

pub fn draw_lead_stat(painter: &mut Painter, picture: SeatPicture, area: Rect) {
    painter.card(area);
    let readings = match picture.view.lead {
        Some((label, value)) => vec![Reading::new(label, value)],
        None => picture.read(&[stat::leading(picture.view.game, picture.seat)]),
    };
    for reading in readings {
        reading.with_emphasis(Emphasis::Leading).draw_large(painter, area.inset(8, 4));
    }
}

/// The names, the rounds that each has won, and between those the time or the lead.
pub fn draw_scoreboard(painter: &mut Painter, picture: SeatPicture, area: Rect) {
    let (game, colors) = (picture.view.game, painter.colors);
    let Some(wins) = game.referee().map(|referee| referee.wins()) else { return };
    painter.card(area);
    let mut inside = area.inset(10, 4);
    let mut names = inside.take_top(24);
    let halves = [(names.take_left(names.width / 2), Align::Left), (names, Align::Right)];
    for (seat, (half, align)) in picture.view.seats_in_order().zip(halves) {
        let name = &picture.view.seats[seat.0].name;
        let size = painter.size_that_fits(&[TextSize::STRONG], name, half.width);
        painter.text_with_ellipsis(half, align, size, colors.text, name);
        painter.text(inside, align, TextSize::HUGE, colors.accent, &wins[seat.0].to_string());
    }
    let middle = score_lead(picture).unwrap_or_else(|| {
        painter.texts.fill(Text::VersusClock, &[&game.setup().kind.goal, &format!("{:.0}", stat::elapsed(game))])
    });
    painter.label(inside.inset(32, 0), Align::Centre, colors.muted, &middle);
}

/// In a race for score, the gap and an arrow to the leader. None while they are level.
fn score_lead(picture: SeatPicture) -> Option<String> {
    let game = picture.view.game;
    let mut scores = picture.view.seats_in_order().map(|seat| game.well(seat).stats().score);
    let (left, right) = (scores.next()?, scores.next()?);
    if !game.setup().kind.is_score_race() || left == right {
        return None;
    }
    let gap = words::grouped(left.abs_diff(right));
    Some(if left > right { format!("◀ +{gap}") } else { format!("+{gap} ▶") })
}

pub fn draw_left_column(painter: &mut Painter, picture: SeatPicture, mut area: Rect) {
    const PORTRAIT: i32 = 136;
    draw_hold_at_top(painter, picture, &mut area);
    let portrait = picture.portrait();
    let mut stats = stat::beside_field(picture.view.game, picture.seat);
    if portrait.is_some() {
        stats.truncate(2);
    }
    draw_stats_at_bottom(painter, picture, &mut area, &stats, CALLOUT + portrait.map_or(0, |_| PORTRAIT));
    if let Some(portrait) = portrait {
        draw_portrait(painter, area.take_bottom(PORTRAIT), portrait);
        area.take_bottom(GAP);
    }
    callout::draw(painter, area, picture.callout(), picture.well());
}

/// In an upright window. The statistics give way to the key hints, and a feat's name lies over them.
pub fn draw_only_column(painter: &mut Painter, picture: SeatPicture, mut area: Rect) {
    const QUEUE: i32 = 260;
    draw_hold_at_top(painter, picture, &mut area);
    hints::column(painter, area, picture.hints());
    area.take_bottom(hints::column_height(picture.hints()) + if picture.hints().is_empty() { 0 } else { GAP });
    let room = Rect { height: (area.height / 2).max(QUEUE).min(area.height), ..area };
    let height = picture.draw_queue(painter, room, picture.piece_cell(area.width).min(LARGEST_CELL));
    area.take_top(height + GAP);
    let rest = area;
    draw_stats_at_bottom(painter, picture, &mut area, &stat::beside_field(picture.view.game, picture.seat), CALLOUT);
    let place = Rect { height: area.height.max(CALLOUT).min(rest.height), ..rest };
    callout::draw(painter, place, picture.callout(), picture.well());
}

fn draw_hold_at_top(painter: &mut Painter, picture: SeatPicture, area: &mut Rect) {
    if picture.view.game.setup().has_key(Key::Hold) {
        let cell = picture.piece_cell(area.width).min(LARGEST_CELL);
        picture.draw_hold(painter, area.take_top(CAPTION + 2 * cell + 20), cell);
        area.take_top(GAP);
    }
}

/// Takes its room from the area. The figures are large if that leaves a height of `spare` free.
fn draw_stats_at_bottom(painter: &mut Painter, picture: SeatPicture, area: &mut Rect, stats: &[Stat], spare: i32) {
    const LARGE: i32 = 64;
    const SMALL: i32 = 48;
    let mut readings = picture.read(stats);
    let pitch = if readings.len() as i32 * LARGE + spare <= area.height { LARGE } else { SMALL };
    readings.truncate(((area.height - 8).max(0) / pitch) as usize);
    if readings.is_empty() {
        return;
    }
    let card = area.take_bottom(readings.len() as i32 * pitch + 8);
    area.take_bottom(GAP);
    painter.card(card);
    let mut inside = card.inset(8, 4).moved(0, 2);
    for (index, reading) in readings.iter().enumerate() {
        if index > 0 {
            painter.fill(Rect { y: inside.y - 2, height: 2, ..inside }, painter.colors.panel);
        }
        reading.draw_large(painter, inside.take_top(pitch).take_top(pitch - 6));
    }
}

/// Key hints win over the last previews, which can be small.
pub fn draw_right_column(painter: &mut Painter, picture: SeatPicture, mut area: Rect) {
    let hints = picture.hints();
    let room = Rect { height: area.height - hints::column_height(hints) - GAP, ..area };
    let height = picture.draw_queue(painter, room, picture.piece_cell(area.width).min(LARGEST_CELL));
    area.take_top(height + GAP);
    hints::column(painter, area, hints);
}
