//! Draws a block's sprite at any size.

use super::theme::{BlockStyle, Theme};
use crate::game::Block;
use crate::gfx::{Color, Rect, Texture};

/// A mark for each kind, then garbage, so that no piece depends on its colour.
const PATTERNS: [[&str; 5]; 8] = [
    ["..#..", "..#..", "..#..", "..#..", "..#.."],
    ["..#..", "..#..", "#####", "..#..", "..#.."],
    [".....", ".###.", ".###.", ".###.", "....."],
    [".....", "#####", ".....", "#####", "....."],
    ["##...", "###..", ".###.", "..###", "...##"],
    ["...##", "..###", ".###.", "###..", "##..."],
    ["#####", "#...#", "#...#", "#...#", "#####"],
    ["#.#.#", ".....", "#.#.#", ".....", "#.#.#"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    Solid(Block),
    /// Where the piece will land.
    Ghost(Block),
    /// Drained of colour: a piece that cannot be swapped in, or the stack of a lost game.
    Spent(Block),
    /// A block's shape in one flat colour.
    Plain(Color),
    /// A placement that is being pointed out.
    Marker(Color),
}

pub fn sprite(tile: Tile, size: i32, theme: &Theme, patterns: bool) -> Texture {
    let mut texture = Texture::new(size, size);
    let (cell, dot) = (texture.bounds(), (size / 16).max(1));
    let gap = if theme.style == BlockStyle::Flat { (size / 32).max(1) } else { 0 };
    let face = Rect::between(gap, gap, size, size);
    match tile {
        Tile::Plain(color) => texture.paint(face, color),
        Tile::Marker(color) => ring(&mut texture, cell.inset(dot, dot), 2 * dot, color, color.faded(70)),
        Tile::Ghost(block) => {
            let color = if theme.style == BlockStyle::Outlined { theme.colors.outline } else { theme.color_of(block) };
            ring(&mut texture, face.inset(dot, dot), dot, color.faded(190), color.faded(36));
        }
        Tile::Solid(block) | Tile::Spent(block) => {
            let spent = theme.color_of(Block::Garbage).mixed(theme.colors.field, 110);
            let color = if tile == Tile::Solid(block) { theme.color_of(block) } else { spent };
            match theme.style {
                BlockStyle::Flat => texture.paint(face, color),
                BlockStyle::Outlined => ring(&mut texture, cell, dot, theme.colors.outline, color),
                BlockStyle::Shaded => shade(&mut texture, dot, color, !patterns),
            }
            if patterns {
                mark(&mut texture, block, color, theme);
            }
        }
    }
    texture.set_opaque(texture.pixels().iter().all(|&pixel| Color(pixel).alpha() == 255));
    texture
}

fn ring(texture: &mut Texture, area: Rect, width: i32, edge: Color, inside: Color) {
    texture.paint(area, edge);
    texture.paint(area.inset(width, width), inside);
}

/// A bevelled tile, lit from the top left.
fn shade(texture: &mut Texture, dot: i32, color: Color, with_dimple: bool) {
    let light = |amount| color.mixed(Color::WHITE, amount);
    let dark = |amount| color.mixed(Color::rgb(0x10_0828), amount);
    let size = texture.bounds().width;
    let square = |from: i32, to: i32| Rect::between(from * dot, from * dot, size - to * dot, size - to * dot);
    texture.paint(square(0, 0), dark(190));
    texture.paint(square(0, 1), light(110));
    texture.paint(square(1, 1), dark(80));
    texture.paint(square(1, 2), color);
    if with_dimple && size >= 16 * dot {
        texture.paint(square(4, 5), dark(45));
        texture.paint(square(5, 5), light(30));
    }
    texture.paint(Rect::new(0, 0, 3 * dot, dot), light(220));
    texture.paint(Rect::new(0, 0, dot, 3 * dot), light(220));
}

fn mark(texture: &mut Texture, block: Block, under: Color, theme: &Theme) {
    let size = texture.bounds().width;
    let dot = (size / 8).max(1);
    let index = if let Block::Piece(kind) = block { kind.index() } else { 7 };
    let brightness = |color: Color| {
        color.channels().into_iter().zip([3, 6, 1]).map(|(value, weight)| i32::from(value) * weight).sum::<i32>()
    };
    let inks = if theme.style == BlockStyle::Outlined {
        [theme.colors.outline, theme.colors.field]
    } else {
        [Color::BLACK, Color::WHITE].map(|ink| under.mixed(ink, 190))
    };
    let ink = inks.into_iter().max_by_key(|&ink| (brightness(ink) - brightness(under)).abs()).unwrap_or(under);
    let start = (size - 5 * dot) / 2;
    for (row, y) in PATTERNS[index].iter().zip(0..) {
        for (_, x) in row.bytes().zip(0..).filter(|&(pixel, _)| pixel == b'#') {
            texture.paint(Rect::new(start + x * dot, start + y * dot, dot, dot), ink);
        }
    }
}
