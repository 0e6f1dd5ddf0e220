//! The effects within a field. Each grows with its feat.

use super::Effects;
use super::danger::rows_in_danger;
use super::effects::{Feat, Running, Trail};
use super::widget::Cells;
use crate::game::{Block, Cell, Ending, PieceKind, Random, Seat, Spin, Well};
use crate::gfx::{Color, Rect};
use crate::ui::viewport::DOT;
use crate::ui::{Align, Painter, Text, TextSize};

/// A glow from the top, which deepens as the stack nears it. It does not move.
pub fn draw_danger(painter: &mut Painter, well: &Well, cells: Cells) {
    let danger = if well.ending().is_none() { rows_in_danger(well) } else { 0 };
    // Rows without a glow get an empty item, so that the items after them keep their index.
    for depth in 0..6 {
        let opacity = if danger == 0 { 0 } else { (danger + 1 - depth).max(0) * 17 };
        let area = if opacity == 0 { Rect::default() } else { cells.row(cells.rows - 1 - depth) };
        painter.fill_pixels(area, painter.colors.bad.faded(opacity as u8));
    }
}

pub fn draw(painter: &mut Painter, effects: &Effects, seat: Seat, ending: Option<Ending>, cells: Cells) {
    if let Some(trail) = effects.trail(seat) {
        draw_trail(painter, trail, cells);
    }
    if let Some(feat) = effects.feat(seat) {
        if feat.what.clear.perfect {
            draw_rainbow(painter, feat.progress, cells);
        }
        feat.what.rows.iter().for_each(|y| draw_burst(painter, feat, cells.row(y as i32), y as u64));
        if feat.what.clear.spin != Spin::None {
            draw_rings(painter, feat, cells);
        }
    }
    if let Some(progress) = effects.level_up_progress(seat) {
        draw_chevron(painter, progress, cells);
    }
    // A still of the game's last moment has the wave at row 0.
    if let (Some(ending), Some(front @ 1..)) = (ending, effects.ending_wave_row(seat)) {
        let color = if ending.is_finish() { painter.colors.accent } else { painter.colors.bad };
        for (y, opacity) in (0..=front).rev().zip([150, 90, 45, 20]) {
            painter.fill_pixels(cells.row(y), color.faded(opacity));
        }
    }
}

/// Fills an area of pixels, rounded to whole dots.
fn fill_dots(painter: &mut Painter, area: Rect, color: Color) {
    let dot = painter.scale(DOT);
    let snap = |pixels: i32| pixels.div_euclid(dot) * dot;
    painter.fill_pixels(
        Rect::new(snap(area.x), snap(area.y), snap(area.width).max(dot), snap(area.height).max(dot)),
        color,
    );
}

/// Fast at first, then slowing. Both run from 0 to 255.
pub(super) fn eased(progress: i32) -> i32 {
    255 - (255 - progress).pow(2) / 255
}

/// Streaks above a dropped piece, which shorten and fade, and a glint on the piece.
fn draw_trail(painter: &mut Painter, trail: Running<Trail>, cells: Cells) {
    let Running { what: Trail { landed: piece, rows }, progress } = trail;
    let color = painter.theme.color_of(Block::Piece(piece.kind));
    let remaining = 255 - progress;
    for cell in piece.cells() {
        let place = cells.at(cell);
        painter.fill_pixels(place, painter.colors.flash.faded((remaining / 2) as u8));
        if !piece.cells().contains(&(cell + Cell::new(0, 1))) {
            let step = i32::from(rows.min(9)) * place.height * remaining / 255 / 3;
            for (part, opacity) in (1..).zip([64, 36, 16]) {
                let streak = Rect::new(place.x, place.y - part * step, place.width, step);
                painter.fill_pixels(streak, color.faded((opacity * remaining / 255) as u8));
            }
        }
    }
}

/// A cleared row leaves a line that thins, and its pieces are thrown up and fall.
fn draw_burst(painter: &mut Painter, feat: Running<Feat>, row: Rect, seed: u64) {
    let Running { what: feat, progress } = feat;
    // The pieces of a perfect clear are long gone when its rainbow ends.
    let progress = if feat.clear.perfect { progress * 2 } else { progress };
    let power = feat.power();
    let cell = row.height;
    if !feat.is_delayed && progress < 112 {
        let color = if feat.is_great() { painter.colors.flash_alt } else { painter.colors.flash };
        // The rows above have already come down, so it is only a seam between them and those below.
        fill_dots(painter, row.centred(row.width, cell * (112 - progress) / 300).moved(0, cell / 2), color.faded(210));
    }
    if progress >= 256 {
        return;
    }
    let mut random = Random::new(seed, 0);
    let count = 7 + power;
    for index in 0..count {
        let drift = random.below(9) as i32 - 4;
        let lift = 2 + random.below(3 + power as usize) as i32;
        let x = row.x + row.width * (2 * index + 1) / (2 * count) + drift * cell * eased(progress) / 1024;
        let y = row.y + cell / 2 - lift * cell * eased(progress) / 512 + cell * progress * progress / 32_768;
        let size = cell * (380 - progress) / if index % 3 == 0 { 760 } else { 1200 };
        let kind = if feat.is_great() { random.pick(&PieceKind::ALL) } else { feat.piece.kind };
        let color = painter.theme.color_of(Block::Piece(kind)).mixed(painter.colors.flash, (255 - progress) as u8 / 2);
        fill_dots(painter, Rect::new(x, y, size, size), color);
    }
}

/// Rings spread from the spun piece: one, and one more for each row of a full spin.
fn draw_rings(painter: &mut Painter, feat: Running<Feat>, cells: Cells) {
    let Running { what: feat, progress } = feat;
    let middle = cells.at(feat.piece.centre);
    let rings = 1 + if feat.clear.spin == Spin::Full { feat.clear.size() as i32 } else { 0 };
    let color = painter.theme.color_of(Block::Piece(feat.piece.kind));
    let thickness = middle.width * (300 - progress) / 1000;
    for ring in 1..=rings {
        let side = middle.width * (1 + (1 + 3 * ring) * eased(progress) / 255) + middle.width * progress / 128;
        let color = color.mixed(painter.colors.flash, if ring % 2 == 0 { 200 } else { 60 });
        for edge in middle.centred(side, side).edges(thickness, thickness) {
            fill_dots(painter, edge, color);
        }
    }
}

/// The seven colours climb the empty field, as narrow stripes that draw apart.
fn draw_rainbow(painter: &mut Painter, progress: i32, cells: Cells) {
    use PieceKind::{I, J, L, O, S, T, Z};
    let floor = cells.row(0);
    let stripe = floor.height / 4;
    let risen = (cells.rows + 4) * floor.height * progress / 256;
    for (kind, index) in [Z, L, O, S, I, J, T].into_iter().zip(0..) {
        let y = floor.bottom() - risen + index * (stripe + stripe * progress / 256);
        if y > cells.row(cells.rows - 1).y {
            fill_dots(painter, Rect { y, height: stripe, ..floor }, painter.theme.color_of(Block::Piece(kind)));
        }
    }
}

/// Writes its two words across the empty field. They do not move.
pub fn draw_perfect_clear(painter: &mut Painter, field: Rect) {
    let mut area = field.inset(4, 0).centred(field.width - 8, 120);
    let words = [Text::ClearPerfectFirst, Text::ClearPerfectSecond].map(|text| painter.texts.get(text));
    let size = painter.size_that_fits(&[TextSize::GIANT, TextSize::HUGE, TextSize::STRONG], words[0], area.width);
    for text in words {
        painter.text(area.take_top(painter.cap_height(size) + 16), Align::Centre, size, painter.colors.accent, text);
    }
}

/// Two arrows as wide as the field fly up it, as thin lines.
fn draw_chevron(painter: &mut Painter, progress: i32, cells: Cells) {
    const STEPS: i32 = 20;
    let floor = cells.row(0);
    let tip = floor.bottom() - (cells.rows + 5) * floor.height * progress / 256;
    for (behind, color) in [(0, painter.colors.flash_alt), (floor.height, painter.colors.accent)] {
        for step in 0..STEPS {
            let y = tip + behind + (2 * step + 1 - STEPS).abs() / 2 * floor.height / 4;
            let (left, right) = (floor.x + floor.width * step / STEPS, floor.x + floor.width * (step + 1) / STEPS);
            if y > cells.row(cells.rows - 1).y {
                fill_dots(painter, Rect::new(left, y, right - left + 1, floor.height / 4 + 1), color);
            }
        }
    }
}
