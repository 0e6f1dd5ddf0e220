//! One seat of a game that is being drawn, and the cards that every arrangement has: hold, queue and portrait.

use super::effects::{Callout, Hit};
use super::reading::Reading;
use super::stat::{self, Stat};
use super::widget::FieldLayout;
use super::{GameView, SeatView, field, is_stack_high};
use crate::game::{Block, Mode, PieceKind, Seat, Well};
use crate::gfx::Rect;
use crate::settings::Preferences;
use crate::ui::viewport::whole_dots;
use crate::ui::{Align, Hint, Mood, Painter, Picture, Text, Texts, Tile};

/// The height of a card's caption.
pub const CAPTION: i32 = 28;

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

    pub fn seat_view(&self) -> &SeatView {
        &self.view.seats[self.seat.0]
    }

    /// None under an overlay, since a pause lists the keys itself.
    pub fn hints(&self) -> &[Hint] {
        if self.view.has_overlay { &[] } else { &self.seat_view().hints }
    }

    /// As many of the next pieces as the player wants to see.
    pub fn previews(&self, painter: &Painter) -> Vec<PieceKind> {
        let wanted = painter.preferences.previews;
        self.well()
            .previews()
            .take(if wanted == Preferences::ALL_PREVIEWS { usize::MAX } else { wanted as usize })
            .collect()
    }

    pub fn read(&self, stats: &[Stat]) -> Vec<Reading> {
        stat::read_all(stats, self.view.game, self.seat, self.view.best)
    }

    pub fn callout(&self) -> Option<Callout> {
        self.view.effects.callout(self.seat)
    }

    pub fn portrait(&self) -> Option<Picture> {
        Some(Picture::Face(self.seat_view().computer?, self.mood()))
    }

    fn mood(&self) -> Mood {
        let verdict = self.view.game.referee().and_then(|referee| referee.verdict());
        if verdict.is_some_and(|verdict| verdict.winner == Some(self.seat)) {
            return Mood::Glad;
        }
        if self.well().ending().is_some_and(|ending| !ending.is_finish()) {
            return Mood::Beaten;
        }
        match self.view.effects.hit(self.seat) {
            Some(Hit::Taken) => Mood::Hurt,
            Some(Hit::Dealt) => Mood::Glad,
            None if is_stack_high(self.well()) || self.well().incoming() >= 4 => Mood::Worried,
            None => Mood::Calm,
        }
    }

    /// Among more than two seats, the words for whose attack has just come.
    pub fn attacker(&self, texts: Texts) -> Option<String> {
        if self.view.seats.len() <= 2 {
            return None;
        }
        let attacker = self.view.effects.attacker(self.seat)?;
        Some(texts.fill(Text::VersusAttacker, &[&self.view.seats[attacker.0].name]))
    }

    /// The size of a block on a card of this width.
    pub fn piece_cell(&self, width: i32) -> i32 {
        whole_dots(self.field.cell.min((width - 12) / 4))
    }
}

/// Pieces on cards.
impl SeatPicture<'_> {
    pub fn draw_hold(&self, painter: &mut Painter, area: Rect, cell: i32) {
        let room = draw_tray(painter, area, Text::StatHold);
        if let Some(kind) = self.well().held() {
            let tile = if self.well().is_hold_used() { Tile::Spent } else { Tile::Solid };
            self.draw_piece(painter, kind, room, cell, tile(Block::Piece(kind)));
        }
    }

    /// From the top of the room. Later pieces shrink to fit it, and then are left out. Returns the card's height.
    pub fn draw_queue(&self, painter: &mut Painter, room: Rect, cell: i32) -> i32 {
        const SMALLEST_PITCH: i32 = 22;
        let previews = self.previews(painter);
        let Some((&next, later)) = previews.split_first() else { return 0 };
        let first = 2 * cell + 16;
        let rest = (room.height - CAPTION - first - 4).max(0);
        let later = &later[..later.len().min((rest / SMALLEST_PITCH) as usize)];
        let pitch = whole_dots((rest / (later.len() as i32).max(1)).min(2 * cell + 8));
        let height = CAPTION + first + later.len() as i32 * pitch + 4;
        let mut tray = draw_tray(painter, Rect { height, ..room }, Text::StatNext);
        self.draw_piece(painter, next, tray.take_top(first), cell, Tile::Solid(Block::Piece(next)));
        for &kind in later {
            let cell = whole_dots((pitch * 3 / 8).min(cell));
            self.draw_piece(painter, kind, tray.take_top(pitch), cell, Tile::Solid(Block::Piece(kind)));
        }
        height
    }

    /// In the middle of the area, turned as it spawns.
    fn draw_piece(&self, painter: &mut Painter, kind: PieceKind, area: Rect, cell: i32, tile: Tile) {
        if self.view.is_hidden {
            return;
        }
        // Lessons call the pieces by their letters.
        if self.view.game.setup().mode() == Mode::Puzzle && area.width >= 4 * cell + 32 {
            let tag = Rect { width: 20, ..area }.moved(4, 0).centred(18, Painter::LINE.min(area.height));
            painter.fill(tag, painter.colors.backdrop);
            painter.label(tag, Align::Centre, painter.colors.muted, &kind.letter().to_string());
        }
        let piece = self.well().rules().spawned(kind);
        let (low, high) = piece.bounds();
        // Some rule sets deal their pieces upright, and those must shrink to fit.
        let cell = whole_dots(cell.min((area.height - 4) / i32::from(high.y - low.y + 1)));
        for (place, joins) in field::centred_blocks(painter, area, piece, cell) {
            field::draw_block(painter, self.field, place, tile, joins);
        }
    }
}

/// A captioned card; returns the room for pieces.
fn draw_tray(painter: &mut Painter, mut area: Rect, caption: Text) -> Rect {
    painter.card(area);
    let (align, indent) = if area.width < 100 { (Align::Centre, 2) } else { (Align::Left, 8) };
    let line = area.take_top(CAPTION).inset(indent, 0).moved(0, 2);
    painter.label(line, align, painter.colors.muted, painter.texts.get(caption));
    if !painter.has_backdrop {
        // A theme chooses its pieces' colours to stand out from its field.
        painter.fill(area.inset(2, 0).take_top(area.height - 2), painter.colors.field);
    }
    area
}

pub fn draw_portrait(painter: &mut Painter, area: Rect, portrait: Picture) {
    painter.card(area);
    painter.fill(area.inset(2, 2), painter.colors.panel);
    painter.picture(area.inset(4, 4).moved(0, 2), portrait);
}
