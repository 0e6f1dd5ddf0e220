//! The result of a finished game. It leads with what the mode is about.

use super::result_tables::{self, LINE};
use super::stat::{self, Reading};
use super::widget::FieldLayout;
use super::{GameLayout, GameView, border, field, flights, overlay};
use crate::game::{Change, Micros, Seat, Session};
use crate::gfx::Rect;
use crate::ui::menu::{self, ROW_HEIGHT};
use crate::ui::{Align, Hint, Mood, Painter, Picture, Text, TextSize, hints};

const WIDTH: i32 = 640;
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
    /// Of a match's rounds. It goes round and round.
    pub page: i32,
    pub buttons: Vec<Text>,
    pub selected: usize,
    pub hints: Vec<Hint>,
}

impl ResultPanel<'_> {
    /// It takes the place of the game's picture, except in Classic's original, where it lies over that.
    pub fn draw(&self, painter: &mut Painter, layout: &GameLayout, view: &GameView) {
        let is_match = view.game.setup().mode().is_match();
        // That has its heading in the middle of the screen, which leaves only the lower half.
        let is_brief = layout.is_reference(painter.theme);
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
        if let Some(code) = self.code.filter(|_| !is_brief) {
            painter.shortened(area.take_bottom(LINE), Align::Centre, TextSize::BODY, painter.colors.muted, code);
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

    /// With the last fields of one or two seats beside it, where there is room. Returns the room under the heading.
    fn draw_card(&self, painter: &mut Painter, layout: &GameLayout, view: &GameView, height: i32) -> Rect {
        const HEADING: i32 = 56;
        const GAP: i32 = 20;
        painter.transparent_panel(painter.area);
        if !painter.preferences.no_flashing {
            flights::draw_confetti(painter, layout, view);
        }
        let (room, seats) = (painter.area.inset(8, 8), view.seats.len() as i32);
        let width = (if seats > 2 { 2 * WIDTH } else { WIDTH } + 32).min(room.width);
        let mut card = room.centred(width, (HEADING + height + 8).min(room.height));
        let own = layout.field(Seat::FIRST);
        let cell = (((room.width - width) / seats - 2 * GAP) / 10).min(card.height.max(480) / (own.rows() + 2)) & !1;
        if seats <= 2 && cell >= 12 {
            let beside = 10 * cell + GAP;
            card.x += if seats == 1 { beside / 2 } else { 0 };
            for (seat, x) in view.seats_in_order().zip([card.x - beside, card.right() + GAP]) {
                let y = (card.y + (card.height - (own.rows() - 2) * cell) / 2) & !1;
                let last = FieldLayout {
                    area: Rect::new(x & !1, y, 10 * cell, own.rows() * cell),
                    cell,
                    has_walls: false,
                    ..*own
                };
                border::draw(painter, &last, 0, view, seat);
                field::draw(painter, &last, view, seat);
            }
        }
        painter.card(card);
        let mut area = card.inset(16, 4);
        let colors = painter.colors;
        let color = self.is_victory.map_or(colors.text, |is_victory| if is_victory { colors.good } else { colors.bad });
        painter.shortened(area.take_top(HEADING), Align::Centre, TextSize::HUGE, color, &self.heading);
        area
    }

    /// Beside the headline, where there is room.
    fn draw_portrait(&self, painter: &mut Painter, mut area: Rect, view: &GameView) {
        let opponent = view.seats_in_order().nth(1).filter(|_| view.seats.len() == 2 && self.is_victory.is_some());
        let Some(level) = opponent.and_then(|seat| view.seats[seat.0].computer) else { return };
        let has_lost = self.is_victory == Some(true);
        let size = if area.width >= WIDTH { 128 } else { 64 };
        let place = area.take_right(size).take_top(size).moved(0, -48);
        painter.picture(place, Picture::Face(level, if has_lost { Mood::Beaten } else { Mood::Glad }));
    }

    fn draw_tiles(&self, painter: &mut Painter, area: Rect) {
        let game = self.session.game();
        let mut readings = Vec::from_iter(game.setup().kind.ranks_by_time().then(|| keys_per_piece(self.session)));
        readings.extend(stat::read_all(&stat::leading_result(game), game, Seat::FIRST, None));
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

/// Presses during the countdown do not count.
fn keys_per_piece(session: &Session) -> Reading {
    let game = session.game();
    let in_play = session.log().iter().filter(|entry| (Micros::ZERO..=game.clock()).contains(&entry.at));
    let presses = in_play.filter(|entry| matches!(entry.change, Change::Press(_))).count();
    let pieces = game.well(Seat::FIRST).stats().pieces.max(1);
    Reading::new(Text::StatKeysPerPiece, format!("{:.2}", presses as f64 / f64::from(pieces)))
}
