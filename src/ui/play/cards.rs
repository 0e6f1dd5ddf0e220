//! The cards around a field.

use super::effects::Blow;
use super::stat::{self, Reading, Stat};
use super::widget::{FieldLayout, GAP};
use super::{GameView, SeatView, callout, field, is_stack_high};
use crate::game::{Block, Key, PieceKind, Seat, Well};
use crate::gfx::Rect;
use crate::ui::{Align, Joins, Mood, Painter, Picture, Text, TextSize, Tile, hints, words};

const CAPTION: i32 = 28;

/// One seat of a game that is being drawn.
#[derive(Clone, Copy)]
pub struct SeatPicture<'a> {
    pub view: &'a GameView<'a>,
    pub seat: Seat,
    pub field: &'a FieldLayout,
}

/// What the cards show.
impl SeatPicture<'_> {
    pub fn well(&self) -> &Well {
        self.view.game.well(self.seat)
    }

    pub fn own(&self) -> &SeatView {
        &self.view.seats[self.seat.0]
    }

    /// As many as the player wants to see.
    pub fn previews(&self, painter: &Painter) -> Vec<PieceKind> {
        self.well().previews().take(painter.preferences.previews as usize).collect()
    }

    pub fn read(&self, stats: &[Stat]) -> Vec<Reading> {
        stat::read_all(stats, self.view.game, self.seat, self.view.best)
    }

    fn portrait(&self) -> Option<Picture> {
        let verdict = self.view.game.referee().and_then(|referee| referee.verdict());
        let mood = match self.view.effects.blow(self.seat) {
            _ if self.well().ending().is_some() => Mood::Beaten,
            _ if verdict.is_some() => Mood::Glad,
            Some(Blow::Taken) => Mood::Hurt,
            Some(Blow::Dealt) => Mood::Glad,
            None if is_stack_high(self.well()) || self.well().incoming() >= 4 => Mood::Worried,
            None => Mood::Calm,
        };
        Some(Picture::Face(self.own().computer?, mood))
    }

    /// The size of a block on a card of this width.
    fn piece_cell(&self, width: i32) -> i32 {
        self.field.cell.min((width - 12) / 4) & !1
    }
}

/// With room on both sides of the field.
impl SeatPicture<'_> {
    pub fn draw_title(&self, painter: &mut Painter, area: Rect) {
        let (game, texts) = (self.view.game, painter.texts);
        let rules_name = words::rules_name(game.setup().rules());
        let (title, subtitle) = if game.setup().mode().is_match() {
            (self.own().name.as_str(), texts.fill(Text::VersusRound, &[&(game.round() + 1)]))
        } else {
            (texts.show(&rules_name), words::mode_and_goal(&game.setup().kind, texts))
        };
        painter.card(area);
        let mut inside = area.inset(8, 6);
        let size = painter.size_that_fits(&[TextSize::STRONG], title, inside.width);
        painter.text(inside.take_top(26), Align::Left, size, painter.colors.accent, title);
        painter.label(inside, Align::Left, painter.colors.muted, &subtitle);
    }

    pub fn draw_lead_stat(&self, painter: &mut Painter, area: Rect) {
        painter.card(area);
        for reading in self.read(&[stat::leading(self.view.game, self.seat)]) {
            reading.leading().draw_large(painter, area.inset(8, 4));
        }
    }

    /// The names, the rounds that each has won, and between those the time.
    pub fn draw_scoreboard(&self, painter: &mut Painter, area: Rect) {
        let (game, colors) = (self.view.game, painter.colors);
        let Some(wins) = game.referee().map(|referee| referee.wins()) else { return };
        painter.card(area);
        let mut inside = area.inset(10, 4);
        let mut names = inside.take_top(24);
        let halves = [(names.take_left(names.width / 2), Align::Left), (names, Align::Right)];
        for ((seat, wins), (half, align)) in self.view.seats.iter().zip(wins).zip(halves) {
            let size = painter.size_that_fits(&[TextSize::STRONG], &seat.name, half.width);
            painter.text(half, align, size, colors.text, &seat.name);
            painter.text(inside, align, TextSize::HUGE, colors.accent, &wins.to_string());
        }
        let middle =
            painter.texts.fill(Text::VersusClock, &[&game.setup().kind.goal, &format!("{:.0}", stat::elapsed(game))]);
        painter.label(inside.inset(32, 0), Align::Centre, colors.muted, &middle);
    }

    pub fn draw_left_column(&self, painter: &mut Painter, mut area: Rect) {
        const LARGE: i32 = 64;
        const SMALL: i32 = 48;
        const CALLOUT: i32 = 132;
        const PORTRAIT: i32 = 136;
        if self.view.game.setup().has_key(Key::Hold) {
            let cell = self.piece_cell(area.width).min(28);
            self.draw_hold(painter, area.take_top(CAPTION + 2 * cell + 20), cell);
            area.take_top(GAP);
        }
        let portrait = self.portrait();
        let mut readings = self.read(&stat::beside_field(self.view.game, self.seat));
        if portrait.is_some() {
            readings.truncate(2);
        }
        let count = readings.len() as i32;
        let pitch =
            if count * LARGE + CALLOUT + portrait.map_or(0, |_| PORTRAIT) <= area.height { LARGE } else { SMALL };
        let card = area.take_bottom((count * pitch + 8).min(area.height));
        painter.card(card);
        let mut inside = card.inset(8, 4).moved(0, 2);
        for (index, reading) in readings.iter().take((inside.height / pitch) as usize).enumerate() {
            if index > 0 {
                painter.fill(Rect { y: inside.y - 2, height: 2, ..inside }, painter.colors.panel);
            }
            reading.draw_large(painter, inside.take_top(pitch).take_top(pitch - 6));
        }
        area.take_bottom(GAP);
        if let Some(portrait) = portrait {
            draw_portrait(painter, area.take_bottom(PORTRAIT), portrait);
            area.take_bottom(GAP);
        }
        callout::draw(painter, area, self.view.effects.callout(self.seat), self.well());
    }

    /// Key hints win over the last previews, which can be small.
    pub fn draw_right_column(&self, painter: &mut Painter, mut area: Rect) {
        // A pause lists the keys itself.
        let hints = if self.view.has_overlay { &[][..] } else { &self.own().hints };
        let room = Rect { height: area.height - hints::column_height(hints) - GAP, ..area };
        let height = self.draw_queue(painter, room, self.piece_cell(area.width).min(28));
        area.take_top(height + GAP);
        hints::column(painter, area, hints);
    }
}

/// With little room.
impl SeatPicture<'_> {
    pub fn draw_name_bar(&self, painter: &mut Painter, area: Rect) {
        painter.card(area);
        let mut inside = area.inset(8, 0);
        for reading in self.read(&[Stat::Wins]) {
            let text = reading.value + &reading.suffix;
            let place = inside.take_right(painter.text_width(TextSize::BODY, &text));
            painter.label(place, Align::Right, painter.colors.text, &text);
        }
        let size = painter.size_that_fits(&[TextSize::STRONG], &self.own().name, inside.width);
        painter.text(inside, Align::Left, size, painter.colors.accent, &self.own().name);
    }

    pub fn draw_stat_bar(&self, painter: &mut Painter, area: Rect) {
        painter.card(area);
        let mut inside = area.inset(8, 0);
        let readings = self.read(&[Stat::AttackPerMinute, Stat::BackToBack]);
        let places = [(inside.take_left(inside.width * 3 / 5), Align::Left), (inside, Align::Right)];
        for ((reading, text), (place, align)) in readings.iter().zip([Text::BarAttack, Text::BarChain]).zip(places) {
            painter.label(place, align, painter.colors.text, &painter.texts.fill(text, &[&reading.value]));
        }
    }

    pub fn draw_narrow_column(&self, painter: &mut Painter, mut area: Rect) {
        let cell = self.piece_cell(area.width);
        if let Some(portrait) = self.portrait() {
            draw_portrait(painter, area.take_bottom(72), portrait);
            area.take_bottom(GAP);
        }
        self.draw_hold(painter, area.take_top(CAPTION + 2 * cell + 12), cell);
        area.take_top(GAP);
        self.draw_queue(painter, area, cell);
    }
}

/// Pieces on cards.
impl SeatPicture<'_> {
    fn draw_hold(&self, painter: &mut Painter, area: Rect, cell: i32) {
        let room = draw_tray(painter, area, Text::StatHold);
        if let Some(kind) = self.well().held() {
            let tile = if self.well().is_hold_used() { Tile::Spent } else { Tile::Solid };
            self.draw_piece(painter, kind, room, cell, tile(Block::Piece(kind)));
        }
    }

    /// From the top of the room. Later pieces shrink to fit it, and then are left out. Returns the card's height.
    fn draw_queue(&self, painter: &mut Painter, room: Rect, cell: i32) -> i32 {
        const SMALLEST_PITCH: i32 = 28;
        let previews = self.previews(painter);
        let Some((&next, later)) = previews.split_first() else { return 0 };
        let first = 2 * cell + 16;
        let rest = (room.height - CAPTION - first - 4).max(0);
        let later = &later[..later.len().min((rest / SMALLEST_PITCH) as usize)];
        let pitch = (rest / (later.len() as i32).max(1)).min(2 * cell + 8) & !1;
        let height = CAPTION + first + later.len() as i32 * pitch + 4;
        let mut tray = draw_tray(painter, Rect { height, ..room }, Text::StatNext);
        self.draw_piece(painter, next, tray.take_top(first), cell, Tile::Solid(Block::Piece(next)));
        for &kind in later {
            let cell = (pitch * 3 / 8).min(cell) & !1;
            self.draw_piece(painter, kind, tray.take_top(pitch), cell, Tile::Solid(Block::Piece(kind)));
        }
        height
    }

    /// In the middle of the area, turned as it spawns.
    fn draw_piece(&self, painter: &mut Painter, kind: PieceKind, area: Rect, cell: i32, tile: Tile) {
        if self.view.is_hidden {
            return;
        }
        let piece = self.well().rules().spawned(kind);
        let ((low, high), cells) = (piece.bounds(), piece.cells());
        let (columns, rows) = (i32::from(high.x - low.x + 1), i32::from(high.y - low.y + 1));
        // Some rule sets deal their pieces upright.
        let grid = painter.centred_grid(area, columns, rows, cell.min((area.height - 4) / rows) & !1);
        for cell in cells {
            let place = grid.cells((cell.x - low.x).into(), (high.y - cell.y).into(), 1, 1);
            field::draw_block(painter, self.field, place, tile, Joins::among(cell, &cells));
        }
    }
}

/// A captioned card; returns the room for pieces.
fn draw_tray(painter: &mut Painter, mut area: Rect, caption: Text) -> Rect {
    painter.card(area);
    let (align, indent) = if area.width < 100 { (Align::Centre, 2) } else { (Align::Left, 8) };
    painter.label(
        area.take_top(CAPTION).inset(indent, 0).moved(0, 2),
        align,
        painter.colors.muted,
        painter.texts.get(caption),
    );
    if !painter.has_backdrop {
        // A theme chooses its pieces' colours to stand out from its field.
        painter.fill(area.inset(2, 0).take_top(area.height - 2), painter.colors.field);
    }
    area
}

fn draw_portrait(painter: &mut Painter, area: Rect, portrait: Picture) {
    painter.card(area);
    painter.fill(area.inset(2, 2), painter.colors.panel);
    painter.picture(area.inset(4, 4).moved(0, 2), portrait);
}
