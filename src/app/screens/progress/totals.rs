//! The lifetime totals, as a strip of tiles.

use crate::game::Micros;
use crate::gfx::Rect;
use crate::store::standings::Standings;
use crate::ui::{Align, Painter, Text, TextSize, words};

pub const HEIGHT: i32 = 56;
const MS_PER_HOUR: u64 = 3_600_000;

pub fn draw(painter: &mut Painter, area: Rect, standings: &Standings) {
    let colors = painter.colors;
    let time = match standings.ms / MS_PER_HOUR {
        ..100 => format!("{:.0}", Micros::from_ms(standings.ms as i64)),
        hours => painter.texts.fill(Text::RecordsHours, &[&hours]),
    };
    let totals = [
        (Text::StatGames, words::grouped(standings.games)),
        (Text::StatLines, words::grouped(standings.lines)),
        (Text::StatPieces, words::grouped(standings.pieces)),
        (Text::StatTime, time),
    ];
    for ((label, value), mut tile) in totals.into_iter().zip(area.columns(4, 4)) {
        painter.label(tile.take_top(24), Align::Centre, colors.muted, painter.texts.get(label));
        painter.text(tile.take_top(24), Align::Centre, TextSize::STRONG, colors.accent, &value);
    }
}
