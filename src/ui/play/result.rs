//! The panel that is shown over a finished game. It leads with what the mode is about.

use super::result_tables::{self, LINE};
use super::stat::{self, Reading};
use super::{GameLayout, SeatView, overlay};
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
    pub seats: &'a [SeatView],
    pub heading: String,
    /// In large figures, where there is room.
    pub headline: String,
    pub ending: &'a str,
    pub against_best: String,
    pub is_best: bool,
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
    /// The buttons take two lines.
    pub fn buttons_per_line(count: usize) -> usize {
        count.div_ceil(2)
    }

    pub fn draw(&self, painter: &mut Painter, layout: &GameLayout) {
        let game = self.session.game();
        let is_match = game.setup().mode().is_match();
        // Classic's original has its heading in the middle of the screen, which leaves only the lower half.
        let is_brief = layout.is_reference(painter.theme);
        let (per_line, buttons_height) = (Self::buttons_per_line(self.buttons.len()), 2 * ROW_HEIGHT);
        let body = match (is_match, is_brief) {
            (true, _) => HEADLINE + (self.session.rounds().len() as i32 + 2) * LINE + 8,
            (false, true) => TILES,
            (false, false) => HEADLINE + TILES + DETAIL_LINES * LINE + 8,
        };
        let width = if self.seats.len() > 2 { 2 * WIDTH } else { WIDTH };
        let mut area =
            overlay(painter, layout, &self.heading, width, body + 2 * LINE + buttons_height + hints::HEIGHT + 24);
        hints::row(painter, area.take_bottom(hints::HEIGHT + 8), &self.hints);
        menu::buttons(painter, area.take_bottom(buttons_height), &self.buttons, per_line, self.selected);
        area.take_bottom(8);
        self.draw_portrait(painter, area);
        let colors = painter.colors;
        if !is_brief {
            let size = painter.size_that_fits(&[TextSize::GIANT, TextSize::HUGE], &self.headline, area.width);
            painter.text(area.take_top(HEADLINE), Align::Centre, size, colors.accent, &self.headline);
        }
        painter.label(area.take_top(LINE), Align::Centre, colors.muted, self.ending);
        let color = if self.is_best { colors.good } else { colors.muted };
        painter.label(area.take_top(LINE), Align::Centre, color, &self.against_best);
        area.take_top(8);
        if is_match {
            return result_tables::draw_rounds(painter, area, self.session, self.seats, self.page);
        }
        self.draw_tiles(painter, area.take_top(TILES));
        if !is_brief {
            self.draw_details(painter, area.inset(0, 4));
        }
    }

    /// Beside the headline, where there is room.
    fn draw_portrait(&self, painter: &mut Painter, mut area: Rect) {
        let [_, SeatView { computer: Some(level), .. }] = self.seats else { return };
        let has_lost = self.session.game().well(Seat::SECOND).ending().is_some();
        let size = if area.width >= WIDTH { 128 } else { 64 };
        let place = area.take_right(size).take_top(size).moved(0, -48);
        painter.picture(place, Picture::Face(*level, if has_lost { Mood::Beaten } else { Mood::Glad }));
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
            result_tables::draw_splits(
                painter,
                area.inset(4, 0),
                &self.splits,
                self.best_splits,
                game.setup().kind.goal,
            );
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
