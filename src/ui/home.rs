//! The home screen's picture: the logo, and four lines of four cards.

use super::viewport::whole_dots;
use super::{Align, Hint, Joins, Label, Painter, Picture, TextSize, Tile, hints};
use crate::game::{Block, Cell};
use crate::gfx::{Color, Rect};
use crate::input::Intent;

pub const COLUMNS: usize = 4;
const LOGO: &str = include_str!("../../assets/logo.txt");
const GAP: i32 = 12;
const WIDEST: i32 = 772;
const NARROW: i32 = 732;
const FOOT: i32 = 64;

#[derive(Default)]
pub struct HomeCard {
    pub name: Label,
    pub detail: String,
    pub picture: Option<Picture>,
    /// The key that chooses it from anywhere on the screen.
    pub key: Option<String>,
}

fn is_narrow(window: Rect) -> bool {
    window.width < NARROW
}

/// An upright window has each line of cards as two.
pub fn per_line(window: Rect) -> usize {
    if is_narrow(window) && window.height >= 800 { COLUMNS / 2 } else { COLUMNS }
}

/// The height of each line of cards. The first has pictures, the second has games, and the others have only names.
fn line_heights(window: Rect) -> [i32; 4] {
    let pictured = if is_narrow(window) {
        128
    } else if window.height - FOOT < 600 {
        172
    } else {
        208
    };
    [pictured, 60, 40, 40]
}

pub fn draw(painter: &mut Painter, cards: &[HomeCard], selected: usize, help: &str, keys: &[Hint]) {
    let window = painter.area;
    let (heights, per_line) = (line_heights(window), per_line(window));
    let mut room = window;
    let foot = room.take_bottom(FOOT + if is_narrow(window) { Painter::LINE } else { 0 });
    let cards_height = heights.iter().map(|height| (height + GAP) * (COLUMNS / per_line) as i32).sum::<i32>();
    let spare = room.height - cards_height;
    let logo_height = (spare * 3 / 5).max(spare.min(140)).min(200);
    let mut area = room.centred(WIDEST.min(room.width - 2 * GAP), logo_height + cards_height);
    area.y = area.y * 2 / 3;
    let logo_area = area.take_top(logo_height);
    painter.transparent_panel(logo_area);
    logo(painter, logo_area.inset(0, GAP + 4).moved(0, -8));
    if painter.has_backdrop {
        // A sunset in the gaps would look like the chosen card's frame.
        painter.transparent_panel(area.inset(-GAP, -GAP));
        let behind_cards = Rect { height: area.height - GAP, ..area }.inset(-GAP + 4, -GAP + 4);
        painter.cover(behind_cards, painter.colors.field.faded(224));
    }
    for (line, cards) in cards.chunks(per_line).enumerate() {
        let strip = area.take_top(heights[line * per_line / COLUMNS] + GAP);
        let places = Rect { height: strip.height - GAP, ..strip }.columns(per_line, GAP);
        for ((index, card), place) in (line * per_line..).zip(cards).zip(places) {
            painter.hotspot(place.inset(-GAP / 2, -GAP / 2), Intent::Pick(index));
            draw_card(painter, place, card, index == selected);
        }
    }
    draw_foot(painter, foot, help, keys);
}

pub fn draw_card(painter: &mut Painter, mut area: Rect, card: &HomeCard, is_selected: bool) {
    let colors = painter.colors;
    if is_selected {
        painter.note_selected_row(card.name.name());
        if card.picture.is_some() {
            area.y -= 10;
        }
        painter.card_with_border(area.inset(-2, -2), colors.accent, 4);
        painter.fill(area.inset(2, 2), colors.panel);
    } else {
        painter.card(area);
    }
    let mut inside = area.inset(6, 6);
    if let Some(key) = &card.key {
        let cap = Rect::new(inside.x, inside.y, 22, 22);
        inside = inside.inset(22, 0);
        painter.fill(cap, colors.muted.faded(48));
        painter.label(cap, Align::Centre, colors.text, key);
    }
    if !card.detail.is_empty() {
        // Under a key's cap it has the card's whole width.
        let line = Rect { x: area.x + 4, width: area.width - 8, ..inside.take_bottom(24) };
        painter.text_with_ellipsis(line, Align::Centre, TextSize::BODY, colors.muted, &card.detail);
    }
    if let Some(picture) = card.picture {
        painter.picture(inside.take_top(inside.height - 40).inset(-2, 0), picture);
    }
    let name = painter.texts.show(&card.name);
    let color = if is_selected { colors.accent } else { colors.text };
    let sizes: &[TextSize] =
        if card.picture.is_some() { &[TextSize::LARGE, TextSize::STRONG] } else { &[TextSize::STRONG] };
    let size = painter.size_that_fits(sizes, name, inside.width);
    painter.text_with_ellipsis(inside, Align::Centre, size, color, name);
}

fn draw_foot(painter: &mut Painter, mut area: Rect, help: &str, keys: &[Hint]) {
    // It reaches past the window's edges, so that only its top border shows.
    painter.plate(Rect { height: area.height + 16, ..area.inset(-8, 0) });
    hints::row(painter, area.take_bottom(hints::HEIGHT + 2).moved(0, -2), keys);
    painter.paragraph(area.inset(GAP, 0).moved(0, 4), Align::Centre, painter.colors.text, help);
}

/// Draws the logo as large as fits.
pub fn logo(painter: &mut Painter, area: Rect) {
    let columns = LOGO.lines().map(str::len).max().unwrap_or(1) as i32;
    let rows = LOGO.lines().count() as i32;
    let cell = whole_dots(((area.width - 8) / columns).min(area.height / rows).clamp(2, 20));
    let grid = painter.centred_grid(area, columns, rows, cell);
    let mut blocks = Vec::new();
    for (line, y) in LOGO.lines().zip(0..) {
        for (letter, x) in line.chars().zip(0..) {
            if let Ok(block) = Block::try_from(letter) {
                blocks.push((block, Cell::new(x, -y)));
            }
        }
    }
    let place = |cell: Cell| grid.cells(cell.x.into(), (-cell.y).into(), 1, 1);
    if painter.has_backdrop {
        let dot = painter.scale(2);
        for &(_, cell) in &blocks {
            painter.fill_pixels(place(cell).inset(-2 * dot, -2 * dot).moved(dot, dot), Color::rgb(0x10_0820));
        }
    }
    let cells: Vec<Cell> = blocks.iter().map(|&(_, cell)| cell).collect();
    for &(block, cell) in &blocks {
        painter.tile(place(cell), Tile::Solid(block), Joins::among(cell, &cells));
    }
}
