//! The result of a finished game. It leads with what the mode is about.

use super::reading::Reading;
use super::widget::FieldLayout;
use super::{GameLayout, GameView, border, field, outer_effects, overlay, result_tables, stat};
use crate::game::{Change, Micros, Seat, Session};
use crate::gfx::Rect;
use crate::ui::menu::{self, ROW_HEIGHT};
use crate::ui::viewport::whole_dots;
use crate::ui::{Align, Hint, Mood, Painter, Picture, Text, TextSize, hints};

const WIDTH: i32 = 640;
const LINE: i32 = Painter::LINE;
const HEADLINE: i32 = 56;
const TILES: i32 = 72;
const DETAIL_LINES: i32 = 7;

pub struct ResultPanel<'a> {
    pub session: &'a Session,
    pub heading: String,
    /// None if it was neither won nor lost.
    pub is_victory: Option<bool>,
    /// In large figures, where there is room.
    pub headline: String,
    pub ending: &'a str,
    pub against_best: String,
    pub is_best: bool,
    /// The code with which a friend can play the same pieces.
    pub code: Option<&'a str>,
    /// In a race, when this game and the best one before it cleared each line.
    pub splits: Vec<Micros>,
    pub best_splits: &'a [Micros],
    /// The page of a match's rounds. It wraps around at both ends.
    pub page: i32,
    pub buttons: Vec<Text>,
    pub selected: usize,
    pub hints: Vec<Hint>,
}

impl ResultPanel<'_> {
    /// It takes the place of the game's picture, except in Classic's original, where it lies over that.
    pub fn draw(&self, painter: &mut Painter, layout: &GameLayout, view: &GameView) {
        let is_match = view.game.setup().mode().is_match();
        // The original has its heading in the middle of the screen, which leaves only the lower half.
        let is_brief = layout.is_original_look(painter.theme);
        let body = match (is_match, is_brief) {
            (true, _) => HEADLINE + (self.session.rounds().len() as i32 + 2).max(5) * LINE + 8,
            (false, true) => TILES,
            (false, false) => HEADLINE + TILES + (DETAIL_LINES + i32::from(self.code.is_some())) * LINE + 8,
        };
        let height = body + 2 * LINE + 2 * ROW_HEIGHT + hints::HEIGHT + 24;
        let mut area = if is_brief {
            overlay(painter, layout, &self.heading, WIDTH, height)
        } else {
            self.draw_card(painter, layout, view, height)
        };
        hints::row(painter, area.take_bottom(hints::HEIGHT + 8), &self.hints);
        menu::buttons(painter, area.take_bottom(2 * ROW_HEIGHT), &self.buttons, self.selected);
        if !is_brief && let Some(code) = self.code {
            painter.text_with_ellipsis(
                area.take_bottom(LINE),
                Align::Centre,
                TextSize::BODY,
                painter.colors.muted,
                code,
            );
        }
        area.take_bottom(8);
        self.draw_portrait(painter, area, view);
        let colors = painter.colors;
        if !is_brief {
            let size = painter.size_that_fits(&[TextSize::GIANT, TextSize::HUGE], &self.headline, area.width);
            painter.text(area.take_top(HEADLINE), Align::Centre, size, colors.accent, &self.headline);
        }
        painter.label(area.take_top(LINE), Align::Centre, colors.muted, self.ending);
        let (size, color) = if self.is_best { (TextSize::STRONG, colors.good) } else { (TextSize::BODY, colors.muted) };
        painter.text(area.take_top(LINE), Align::Centre, size, color, &self.against_best);
        area.take_top(8);
        if is_match {
            return result_tables::draw_rounds(painter, area, self.session, view, self.page);
        }
        self.draw_tiles(painter, area.take_top(TILES));
        if !is_brief {
            self.draw_details(painter, area.inset(0, 4));
        }
    }

    /// Returns the room under the heading.
    fn draw_card(&self, painter: &mut Painter, layout: &GameLayout, view: &GameView, height: i32) -> Rect {
        const HEADING: i32 = 56;
        painter.transparent_panel(painter.area);
        if !painter.preferences.no_flashing {
            outer_effects::draw_confetti(painter, layout, view);
        }
        let room = painter.area.inset(8, 8);
        let seats = view.seats.len();
        let width = if seats > 2 { 2 * WIDTH } else { WIDTH };
        let mut card = room.centred((width + 32).min(room.width), (HEADING + height + 8).min(room.height));
        if seats <= 2 {
            card = draw_fields_beside(painter, card, room, layout.field(Seat::FIRST), view);
        }
        painter.card(card);
        let mut area = card.inset(16, 4);
        let colors = painter.colors;
        let color = match self.is_victory {
            Some(true) => colors.good,
            Some(false) => colors.bad,
            None => colors.text,
        };
        painter.text_with_ellipsis(area.take_top(HEADING), Align::Centre, TextSize::HUGE, color, &self.heading);
        area
    }

    /// The computer's portrait beside the headline, after a match of two that was won or lost.
    fn draw_portrait(&self, painter: &mut Painter, mut area: Rect, view: &GameView) {
        let Some(is_victory) = self.is_victory else { return };
        let [_, opponent] = Vec::from_iter(view.seats_in_order())[..] else { return };
        let Some(level) = view.seats[opponent.0].computer else { return };
        let size = if area.width >= WIDTH { 128 } else { 64 };
        let place = area.take_right(size).take_top(size).moved(0, -48);
        painter.picture(place, Picture::Face(level, if is_victory { Mood::Beaten } else { Mood::Glad }));
    }

    fn draw_tiles(&self, painter: &mut Painter, area: Rect) {
        let game = self.session.game();
        let mut readings = stat::read_all(&stat::leading_result(game), game, Seat::FIRST, None);
        if game.setup().kind.ranks_by_time() {
            readings.insert(0, keys_per_piece(self.session));
        }
        for (reading, tile) in readings.iter().zip(area.inset(0, 2).columns(readings.len(), 4)) {
            painter.fill(tile, painter.colors.panel);
            reading.draw_large(painter, tile.inset(10, 4));
        }
    }

    fn draw_details(&self, painter: &mut Painter, mut area: Rect) {
        let game = self.session.game();
        let mut list = area.take_right(area.width * 2 / 5).inset(4, 0);
        area.take_right(16);
        if game.setup().kind.ranks_by_time() && !self.splits.is_empty() {
            result_tables::draw_splits(painter, area.inset(4, 0), &self.splits, self.best_splits, &game.setup().kind);
        } else {
            result_tables::draw_pace(painter, area, self.session.locks(Seat::FIRST), game.clock());
        }
        let readings = stat::read_all(&stat::rest_of_result(game), game, Seat::FIRST, None);
        for reading in readings.iter().take((list.height / LINE).max(0) as usize) {
            reading.draw_line(painter, list.take_top(LINE));
        }
    }
}

/// Draws the final fields of one or two seats beside the card, if they fit.
/// Returns the card's area, which has moved aside if there is one field.
fn draw_fields_beside(
    painter: &mut Painter,
    mut card: Rect,
    room: Rect,
    played: &FieldLayout,
    view: &GameView,
) -> Rect {
    const GAP: i32 = 20;
    const SMALLEST_CELL: i32 = 12;
    let seats = view.seats.len() as i32;
    let rows = played.rows();
    let by_width = ((room.width - card.width) / seats - 2 * GAP) / 10;
    let cell = whole_dots(by_width.min(card.height.max(480) / (rows + 2)));
    if cell < SMALLEST_CELL {
        return card;
    }
    let beside = 10 * cell + GAP;
    if seats == 1 {
        card.x += beside / 2;
    }
    let y = whole_dots(card.y + (card.height - (rows - 2) * cell) / 2);
    for (seat, x) in view.seats_in_order().zip([card.x - beside, card.right() + GAP]) {
        let area = Rect::new(whole_dots(x), y, 10 * cell, rows * cell);
        let layout = FieldLayout { area, cell, has_walls: false, ..*played };
        border::draw(painter, &layout, 0, view, seat);
        field::draw(painter, &layout, view, seat);
    }
    card
}

/// Presses during the countdown do not count.
fn keys_per_piece(session: &Session) -> Reading {
    let game = session.game();
    let in_play = session.log().iter().filter(|entry| (Micros::ZERO..=game.clock()).contains(&entry.at));
    let presses = in_play.filter(|entry| matches!(entry.change, Change::Press(_))).count();
    let pieces = game.well(Seat::FIRST).stats().pieces.max(1);
    Reading::new(Text::StatKeysPerPiece, format!("{:.2}", presses as f64 / f64::from(pieces)))
}
