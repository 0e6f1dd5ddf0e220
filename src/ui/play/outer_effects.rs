//! The effects that fly outside the fields: attacks and confetti. They pass behind a field, so they hide no piece.

use super::effects::{Attack, Running};
use super::field_effects::eased;
use super::widget::SeatLayout;
use super::{GameLayout, GameView};
use crate::game::{Block, PieceKind, Random};
use crate::gfx::{Color, Rect};
use crate::ui::Painter;

/// Confetti is thrown from behind the field, out over the scenery.
pub fn draw_confetti(painter: &mut Painter, layout: &GameLayout, view: &GameView) {
    for (seat, seat_layout) in view.game.seats().zip(&layout.seats) {
        let Some(Running { what: power, progress }) = view.effects.confetti(seat) else { continue };
        let (field, cell) = (seat_layout.field.area, seat_layout.field.cell);
        let mut random = Random::new(power as u64, seat.0 as u64);
        let most = if layout.seats.len() > 2 { 16 } else { 56 };
        for index in 0..(power * 6).min(most) {
            let (side, edge) = if index % 2 == 0 { (-1, field.x) } else { (1, field.right()) };
            let reach = cell * (8 + random.below(16 + power as usize) as i32) / 2;
            let lift = cell * (4 + random.below(12) as i32);
            let x = edge + side * reach * eased(progress) / 255;
            let y = field.y + field.height * 2 / 3 - lift * eased(progress) / 255 + cell * progress * progress / 9000;
            // It turns as it falls, and shrinks away at the end.
            let size = (cell * 3 / 8).min((255 - progress) / 5).max(2);
            let height = if (progress / 24 + index) % 3 == 0 { (size / 2).max(2) } else { size };
            let color = painter.theme.color_of(Block::Piece(random.pick(&PieceKind::ALL)));
            painter.fill(Rect::new(x, y, size, height), color.mixed(painter.colors.flash, 60));
        }
    }
}

pub fn draw_attacks(painter: &mut Painter, layout: &GameLayout, view: &GameView) {
    for (seat, target) in view.game.seats().zip(&layout.seats) {
        for attack in view.effects.attacks(seat) {
            draw_attack(painter, attack, &layout.seats[attack.what.from.0], target);
        }
    }
}

/// A fireball, larger for more rows, flies from the attacker's field to the meter. It keeps below the queues.
fn draw_attack(painter: &mut Painter, attack: Running<Attack>, from: &SeatLayout, to: &SeatLayout) {
    const TAIL: i32 = 8;
    let Some(meter) = to.meter else { return };
    let field = from.field.area;
    let cell = to.field.cell;
    let start = (if meter.x > field.x { field.right() } else { field.x }, field.bottom() - 2 * cell);
    let end = (meter.x + meter.width / 2, meter.bottom() - 2 * cell);
    let head = cell * (6 + attack.what.rows.min(8) as i32) / 8;
    let ball = |painter: &mut Painter, spot: Rect, size: i32, color: Color| {
        for (width, height) in [(size, size / 2), (size / 2, size), (size * 5 / 6, size * 5 / 6)] {
            painter.fill(spot.centred(width, height), color);
        }
    };
    for behind in (0..TAIL).rev() {
        let progress = (attack.progress - 9 * behind).max(0);
        let between = |from: i32, to: i32| from + (to - from) * progress / 255;
        let arc = 3 * cell * progress * (255 - progress) / (255 * 255 / 4);
        let spot = Rect::new(between(start.0, end.0), between(start.1, end.1) - arc, 0, 0);
        let size = head * (TAIL + 1 - behind) / (TAIL + 1);
        ball(painter, spot, size, painter.theme.color_of(Block::Piece(PieceKind::Z)));
        ball(painter, spot, size * 3 / 4, painter.theme.color_of(Block::Piece(PieceKind::L)));
        if behind == 0 {
            ball(painter, spot, size / 2, painter.colors.flash_alt);
        }
    }
}
