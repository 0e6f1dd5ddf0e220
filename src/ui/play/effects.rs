//! Brief effects. They are functions of the game's time, so they never delay input and they replay with the game.

use super::field::Cells;
use crate::game::{Block, Cell, Clear, Event, Game, Lock, Micros, Piece, Spin};
use crate::gfx::Rect;
use crate::ui::Painter;

const FRAME: Micros = Micros::from_ms(16);
/// The clock shows tenths of a second.
const CLOCK_STEP: Micros = Micros::from_ms(100);
const TRAIL: Micros = Micros::from_ms(130);
const BURST: Micros = Micros::from_ms(260);
const FADE_OUT: Micros = Micros::from_ms(440);
const LABEL: Micros = Micros::from_ms(1800);

#[derive(Clone, Copy, Default)]
struct Side {
    /// The landed piece, the rows that it fell, and when.
    trail: Option<(Piece, i8, Micros)>,
    burst: Option<Lock>,
    named: Option<Lock>,
}

#[derive(Clone, Copy, Default)]
pub struct Effects([Side; 2]);

/// From 0 to 255 while an effect runs.
fn progress(game: &Game, since: Micros, length: Micros) -> Option<i32> {
    let elapsed = game.now() - since;
    (Micros::ZERO..length).contains(&elapsed).then(|| (elapsed.0 * 256 / length.0) as i32)
}

impl Effects {
    pub fn note(&mut self, game: &Game, side: usize, event: &Event) {
        let side = &mut self.0[side];
        match *event {
            Event::HardDropped { landed, rows } => side.trail = Some((landed, rows, game.now())),
            Event::Locked(lock) => {
                let clear = lock.clear;
                // Rules that wait before a clear show it during that wait.
                if clear.lines > 0 && game.player().clear_delay().is_none() {
                    (side.burst, side.trail) = (Some(lock), None);
                }
                let is_chained = game.setup().rules.has_guideline_scoring() && (clear.combo > 0 || clear.perfect);
                if clear.lines >= 4 || clear.spin != Spin::None || is_chained {
                    side.named = Some(lock);
                }
            }
            Event::Undone | Event::Redone => *side = Side::default(),
            _ => {}
        }
    }

    /// When the picture next changes by itself, in the game's time.
    pub fn deadline(&self, game: &Game) -> Option<Micros> {
        let moving = self.0.iter().zip(game.players()).any(|(side, player)| {
            let started = [
                (side.trail.map(|trail| trail.2), TRAIL),
                (side.burst.map(|lock| lock.at), BURST),
                (player.ended_at(), FADE_OUT),
            ];
            started
                .into_iter()
                .any(|(since, length)| since.is_some_and(|since| progress(game, since, length).is_some()))
        });
        if moving { Some(game.now() + FRAME) } else { (!game.is_over()).then(|| game.now().next_multiple(CLOCK_STEP)) }
    }

    pub(super) fn named_clear(&self, game: &Game, side: usize) -> Option<Clear> {
        let lock = self.0[side].named.filter(|lock| progress(game, lock.at, LABEL).is_some())?;
        let Clear { lines, spin, .. } = lock.clear;
        Some(if game.setup().rules.has_guideline_scoring() {
            lock.clear
        } else {
            Clear { lines, spin, ..Clear::default() }
        })
    }

    /// The rows, from the floor, that have lost their colour since the game was lost.
    pub(super) fn spent_rows(&self, game: &Game, side: usize, at_once: bool) -> i32 {
        let player = &game.players()[side];
        let is_lost = player.well().ending().is_some_and(|ending| !ending.is_finish());
        match player.ended_at().filter(|_| is_lost && !super::is_original(game.setup())) {
            Some(at) => {
                progress(game, at, FADE_OUT).filter(|_| !at_once).map_or(i32::MAX, |progress| progress * 24 / 256)
            }
            None => 0,
        }
    }

    pub(super) fn draw(&self, painter: &mut Painter, game: &Game, side: usize, cells: Cells) {
        let Side { trail, burst, .. } = self.0[side];
        let player = &game.players()[side];
        if let Some((piece, rows, at)) = trail
            && let Some(progress) = progress(game, at, TRAIL)
        {
            draw_trail(painter, piece, rows, progress, cells);
        }
        if let Some(lock) = burst
            && let Some(progress) = progress(game, lock.at, BURST)
        {
            lock.rows.iter().for_each(|y| draw_burst(painter, cells.row(y), y as i32, progress));
        }
        if let Some(at) = player.ended_at().filter(|_| player.well().ending().is_some_and(|ending| ending.is_finish()))
            && let Some(progress) = progress(game, at, FADE_OUT)
        {
            let front = progress as usize * 24 / 256;
            for (y, opacity) in (0..=front).rev().zip([150, 90, 45, 20]) {
                painter.fill_pixels(cells.row(y), painter.ink.accent.faded(opacity));
            }
        }
    }
}

/// Streaks above a dropped piece, which shorten and fade, and a glint on the piece.
fn draw_trail(painter: &mut Painter, piece: Piece, rows: i8, progress: i32, cells: Cells) {
    let color = painter.theme.color_of(Block::Piece(piece.kind));
    let left = 255 - progress;
    for cell in piece.cells() {
        let place = cells.at(cell);
        painter.fill_pixels(place, painter.theme.colors.flash.faded((left / 2) as u8));
        if !piece.cells().contains(&(cell + Cell::new(0, 1))) {
            let step = i32::from(rows.min(9)) * place.height * left / 255 / 3;
            for (part, opacity) in (1..).zip([64, 36, 16]) {
                painter.fill_pixels(
                    Rect::new(place.x, place.y - part * step, place.width, step),
                    color.faded((opacity * left / 255) as u8),
                );
            }
        }
    }
}

/// A cleared row collapses to a line, and sparks fly off it.
fn draw_burst(painter: &mut Painter, row: Rect, y: i32, progress: i32) {
    let (colors, left) = (painter.theme.colors, 255 - progress);
    let squeezed = (row.height * progress / 256).min(row.height / 2);
    painter.fill_pixels(row.inset(0, squeezed), colors.flash.faded((left * 7 / 8) as u8));
    for spark in 0..10 {
        let scatter = (spark * 7 + y * 5) % 9 - 4;
        let size = (row.height * left / 1024).max(1);
        let x = row.x + row.width * (2 * spark + 1) / 20 + (spark - 4) * row.height * progress / 1024;
        let top = row.y + row.height / 2 + scatter * row.height * progress / 512;
        painter.fill_pixels(Rect::new(x, top, size, size), colors.flash_alt.faded(left as u8));
    }
}
