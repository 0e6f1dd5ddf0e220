//! The parts of one seat's picture, each drawn in the area that the layout gives it.

use super::layout::{FieldLayout, GAP, Widget};
use super::{BestView, GameView, field, is_stack_high, stat};
use crate::game::{Block, Clear, PieceKind, Seat, Spin, Well};
use crate::gfx::{Color, Rect};
use crate::ui::{Align, BLOCK, Hint, Painter, Text, TextSize, Texts, Tile, hints, words};

/// The size of text in Classic's original.
const COUNTER_TEXT: TextSize = TextSize(17);
const BORDER: i32 = 4;
const METER_WIDTH: i32 = 8;

pub struct SeatPicture<'a> {
    pub view: &'a GameView<'a>,
    pub seat: Seat,
    pub field: &'a FieldLayout,
}

impl SeatPicture<'_> {
    pub fn draw(&self, painter: &mut Painter, widget: Widget, area: Rect) {
        let stats = self.well().stats();
        match widget {
            Widget::Field => field::draw(painter, self.field, self.view, self.seat),
            Widget::Outline => draw_outline(painter, area),
            Widget::BorderAndMeters => self.draw_border_and_meters(painter, area),
            Widget::Title => self.draw_title(painter, area),
            Widget::Hold => self.draw_hold(painter, area),
            Widget::Stats => self.draw_stats(painter, area),
            Widget::QueueAndHints => self.draw_queue_and_hints(painter, area),
            Widget::ClearName => self.draw_clear_name(painter, area),
            Widget::NextPiece => self.draw_next_piece(painter, area),
            Widget::ScoreCounter => draw_counter(painter, area, Text::StatScore, stats.score),
            Widget::LinesCounter => draw_counter(painter, area, Text::StatLines, stats.lines.into()),
            Widget::ExtrasAndHints => self.draw_extras_and_hints(painter, area),
        }
    }

    fn well(&self) -> &Well {
        self.view.game.well(self.seat)
    }

    fn hints(&self) -> &[Hint] {
        &self.view.seats[self.seat.0].hints
    }

    /// As many as the player wants to see.
    fn previews(&self, painter: &Painter) -> Vec<PieceKind> {
        self.well().previews().take(painter.preferences.previews as usize).collect()
    }

    fn draw_border_and_meters(&self, painter: &mut Painter, field: Rect) {
        let is_in_danger = is_stack_high(self.well()) && !self.view.is_hidden;
        let color = if is_in_danger { painter.palette.bad } else { painter.theme.colors.border };
        let mut outer = field.inset(-BORDER, 0);
        outer.height += BORDER;
        for edge in [outer.take_bottom(BORDER), outer.take_left(BORDER), outer.take_right(BORDER)] {
            painter.panel(edge, color);
        }
        let left = Rect::new(field.x - BORDER - 2 - METER_WIDTH, field.y, METER_WIDTH, field.height);
        let right = Rect { x: field.right() + BORDER + 2, ..left };
        if self.view.game.setup().mode().is_match() {
            draw_meter(painter, left, self.well().incoming() as i32 * BLOCK, painter.palette.bad);
        } else if let Some(best) = self.view.best.filter(|best| !best.splits.is_empty()) {
            self.draw_race_meters(painter, left, right, best);
        }
    }

    fn draw_race_meters(&self, painter: &mut Painter, left: Rect, right: Rect, best: BestView) {
        let palette = painter.palette;
        let goal = self.view.game.setup().kind.goal.max(1);
        let height_of = |lines: usize| (lines as i64 * i64::from(left.height) / i64::from(goal)) as i32;
        let own_lines = self.well().progress().rows_done() as usize;
        let best_lines = best.splits.partition_point(|&at| at <= self.view.game.clock());
        draw_meter(
            painter,
            left,
            height_of(own_lines),
            if own_lines >= best_lines { palette.good } else { palette.bad },
        );
        draw_meter(painter, right, height_of(best_lines), palette.muted);
        let labels = Rect::between(left.x, left.bottom() + BORDER + 2, right.right(), left.bottom() + BLOCK);
        painter.transparent_panel(labels);
        painter.text(labels, Align::Left, TextSize::BODY, palette.muted, painter.texts.get(Text::RaceOwn));
        painter.text(labels, Align::Right, TextSize::BODY, palette.muted, painter.texts.get(Text::StatBest));
    }

    fn draw_title(&self, painter: &mut Painter, mut area: Rect) {
        let game = self.view.game;
        let texts = painter.texts;
        let rules_name = words::rules_name(game.setup().rules());
        let (title, subtitle) = if game.setup().mode().is_match() {
            (self.view.seats[self.seat.0].name.as_str(), texts.fill(Text::VersusRound, &[&(game.round() + 1)]))
        } else {
            (texts.show(&rules_name), words::mode_and_goal(&game.setup().kind, texts))
        };
        painter.transparent_panel(area);
        let size = large_if_it_fits(painter, title, area);
        painter.text(area.take_top(34), Align::Left, size, painter.palette.text, title);
        painter.text(area, Align::Left, TextSize::BODY, painter.palette.muted, &subtitle);
    }

    fn draw_stats(&self, painter: &mut Painter, mut area: Rect) {
        let game = self.view.game;
        let readings = stat::read_all(&stat::beside_field(game, self.seat), game, self.seat, self.view.best);
        let pitch = (area.height / readings.len() as i32).min(70);
        for reading in readings {
            let panel = area.take_top(pitch).take_top(pitch - GAP / 2);
            painter.panel(panel, painter.palette.panel);
            let mut inside = panel.inset(10, 4);
            let label = painter.texts.get(reading.label);
            painter.text(inside.take_top(24), Align::Left, TextSize::BODY, painter.palette.muted, label);
            let size = large_if_it_fits(painter, &reading.value, inside);
            painter.text(inside, Align::Right, size, reading.color(painter.palette), &reading.value);
        }
    }

    fn draw_hold(&self, painter: &mut Painter, area: Rect) {
        let room = draw_tray(painter, area, Text::StatHold);
        if !self.view.is_hidden
            && let Some(kind) = self.well().held()
        {
            let tile = if self.well().is_hold_used() { Tile::Spent } else { Tile::Solid };
            self.draw_piece(painter, kind, room, BLOCK, tile(Block::Piece(kind)));
        }
    }

    /// Key hints win over the last previews, which can be small.
    fn draw_queue_and_hints(&self, painter: &mut Painter, mut area: Rect) {
        const TRAY_WITH_ONE: i32 = 120;
        if let Some((&next, later)) = self.previews(painter).split_first() {
            let room = area.height - self.hints().len() as i32 * hints::HEIGHT - GAP - TRAY_WITH_ONE;
            let pitch = (room / (later.len() as i32).max(1)).clamp(44, 64);
            let mut tray =
                draw_tray(painter, area.take_top(TRAY_WITH_ONE + later.len() as i32 * pitch), Text::StatNext);
            if !self.view.is_hidden {
                self.draw_piece(painter, next, tray.take_top(84), BLOCK, Tile::Solid(Block::Piece(next)));
                let cell = if pitch < 58 { 16 } else { 24 };
                for &kind in later {
                    self.draw_piece(painter, kind, tray.take_top(pitch), cell, Tile::Solid(Block::Piece(kind)));
                }
            }
        }
        hints::column(painter, area, self.hints());
    }

    /// In the middle of the area, turned as it spawns.
    fn draw_piece(&self, painter: &mut Painter, kind: PieceKind, area: Rect, cell: i32, tile: Tile) {
        let piece = self.well().rules().spawned(kind);
        let (low, high) = piece.bounds();
        let grid = painter.centred_grid(area, (high.x - low.x + 1).into(), (high.y - low.y + 1).into(), cell);
        for cell in piece.cells() {
            let place = grid.cells((cell.x - low.x).into(), (high.y - cell.y).into(), 1, 1);
            painter.tile(field::block_in(place, self.field), tile);
        }
    }

    fn draw_clear_name(&self, painter: &mut Painter, mut area: Rect) {
        painter.transparent_panel(area);
        let Some(clear) = self.view.effects.named_clear(self.seat) else { return };
        for (index, line) in clear_name(clear, painter.texts).iter().take(4).enumerate().rev() {
            let color = if index == 0 { painter.palette.accent } else { painter.palette.text };
            painter.text(area.take_bottom(22), Align::Centre, TextSize::BODY, color, line);
        }
    }

    fn draw_next_piece(&self, painter: &mut Painter, area: Rect) {
        painter.transparent_panel(area);
        let label = painter.texts.get(Text::StatNext);
        painter.text({ area }.take_top(28), Align::Left, COUNTER_TEXT, painter.palette.text, label);
        let Some(&kind) = self.previews(painter).first() else { return };
        if self.view.is_hidden {
            return;
        }
        let grid = painter.grid(self.field.area.x, area.y + BLOCK, BLOCK);
        let top_row = self.field.rows() + 1;
        for cell in self.well().rules().spawned(kind).cells() {
            painter.tile(grid.cells(cell.x.into(), top_row - i32::from(cell.y), 1, 1), Tile::Solid(Block::Piece(kind)));
        }
    }

    fn draw_extras_and_hints(&self, painter: &mut Painter, mut area: Rect) {
        const PITCH: i32 = 56;
        if self.view.has_overlay {
            return;
        }
        let game = self.view.game;
        let readings = stat::read_all(&stat::beside_counters(game, self.seat), game, self.seat, self.view.best);
        painter.transparent_panel({ area }.take_top(readings.len() as i32 * PITCH));
        for reading in readings {
            let mut place = area.take_top(PITCH).inset(16, 2).moved(16, 0).take_left(128);
            let label = painter.texts.get(reading.label);
            painter.text(place.take_top(24), Align::Left, TextSize::BODY, painter.palette.muted, label);
            painter.text(place, Align::Right, COUNTER_TEXT, reading.color(painter.palette), &reading.value);
        }
        hints::column(painter, area, self.hints());
    }
}

fn large_if_it_fits(painter: &mut Painter, text: &str, area: Rect) -> TextSize {
    let width = painter.text_width(TextSize::LARGE, text);
    if width <= area.width { TextSize::LARGE } else { TextSize::BODY }
}

fn draw_outline(painter: &mut Painter, area: Rect) {
    let colors = painter.theme.colors;
    if colors.border != colors.field {
        painter.panel(area, colors.border);
    }
}

fn draw_meter(painter: &mut Painter, mut track: Rect, filled: i32, color: Color) {
    painter.panel(track, painter.palette.panel);
    painter.fill(track.take_bottom(filled.min(track.height)), color);
}

fn draw_counter(painter: &mut Painter, mut area: Rect, label: Text, value: u64) {
    let color = painter.palette.text;
    painter.transparent_panel(area);
    painter.text(area.take_top(BLOCK).take_top(28), Align::Left, COUNTER_TEXT, color, painter.texts.get(label));
    painter.fill(area, painter.theme.colors.field);
    painter.text(area.inset(5, 0).moved(0, 1), Align::Right, COUNTER_TEXT, color, &value.to_string());
}

/// A captioned box; returns the room for pieces.
fn draw_tray(painter: &mut Painter, mut area: Rect, caption: Text) -> Rect {
    painter.card(area, painter.theme.colors.field);
    let top = area.take_top(32);
    painter.fill(top.inset(2, 2), painter.palette.panel);
    painter.text(top.inset(10, 0), Align::Left, TextSize::BODY, painter.palette.muted, painter.texts.get(caption));
    area
}

/// The clear's own name first, then what makes it worth more.
fn clear_name(clear: Clear, texts: Texts) -> Vec<String> {
    let perfect = clear.perfect.then_some(Text::ClearPerfect);
    let spin = match clear.spin {
        Spin::None => None,
        Spin::Mini => Some(Text::ClearMini),
        Spin::Full => Some(Text::ClearSpin),
    };
    let size = match clear.size() {
        _ if clear.perfect => None,
        0 => None,
        lines => Some([Text::Clear1, Text::Clear2, Text::Clear3, Text::Clear4][lines - 1]),
    };
    let back_to_back = clear.back_to_back.then_some(Text::ClearBackToBack);
    let combo = (clear.combo > 0).then(|| texts.fill(Text::ClearCombo, &[&clear.combo]));
    [perfect, spin, size, back_to_back].into_iter().flatten().map(|text| texts.get(text).into()).chain(combo).collect()
}
