//! Draws a block's sprite at any size.

use std::sync::Arc;

use super::theme::{BlockStyle, Theme, sheet_around};
use crate::game::{Block, Board, Cell};
use crate::gfx::{Color, Rect, Texture};

const SHADOW: Color = Color::rgb(0x10_0828);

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

#[derive(Clone)]
pub struct SpriteStyle {
    pub theme: Arc<Theme>,
    /// The side of a dot, in pixels.
    pub dot: i32,
    pub patterns: bool,
}

impl Tile {
    pub(super) fn shows_joins(self, theme: &Theme) -> bool {
        match self {
            Self::Ghost(_) => true,
            Self::Solid(_) | Self::Spent(_) => theme.style == BlockStyle::Joined && theme.pictures.blocks.is_none(),
            Self::Plain(_) | Self::Marker(_) => false,
        }
    }
}

/// Which of the eight cells around a block belong to its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Joins(u16);

impl Joins {
    pub const NONE: Self = Self(0);

    /// `are_joined` is asked about cells that share a side.
    fn around(cell: Cell, are_joined: impl Fn(Cell, Cell) -> bool) -> Self {
        let at = |x: i8, y: i8| cell + Cell::new(x, y);
        let mut joins = Self::NONE;
        for (x, y) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            joins.0 |= u16::from(are_joined(cell, at(x, y))) << Self::bit(x, y);
        }
        for (x, y) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            let is_filled = joins.has(x, 0) && joins.has(0, y) && are_joined(at(x, 0), at(x, y));
            joins.0 |= u16::from(is_filled) << Self::bit(x, y);
        }
        joins
    }

    pub fn on_board(cell: Cell, board: &Board) -> Self {
        Self::around(cell, |one, other| board.are_joined(one, other))
    }

    pub fn among(cell: Cell, cells: &[Cell]) -> Self {
        Self::around(cell, |_, other| cells.contains(&other))
    }

    fn bit(x: i8, y: i8) -> i8 {
        3 * (y + 1) + x + 1
    }

    fn has(self, x: i8, y: i8) -> bool {
        (x, y) == (0, 0) || self.0 >> Self::bit(x, y) & 1 == 1
    }
}

/// One block of a piece, as a square of dots. Rows count down.
#[derive(Clone, Copy)]
struct Shape {
    joins: Joins,
    dot: i32,
    side: i32,
}

impl Shape {
    /// Whether the piece ends within `reach` dots of this one, toward the upper left if that is negative.
    fn ends_within(self, x: i32, y: i32, reach: i32) -> bool {
        [(reach, 0), (0, reach), (reach, reach)].into_iter().any(|(right, down)| !self.covers(x + right, y + down))
    }

    fn covers(self, x: i32, y: i32) -> bool {
        let cell = |dots: i32| dots.div_euclid(self.side).signum() as i8;
        self.joins.has(cell(x), -cell(y))
    }

    fn paint(self, texture: &mut Texture, color_at: impl Fn(i32, i32) -> Color) {
        for (x, y) in (0..self.side).flat_map(|x| (0..self.side).map(move |y| (x, y))) {
            texture.paint(Rect::new(x * self.dot, y * self.dot, self.dot, self.dot), color_at(x, y));
        }
    }

    /// A bevel around the whole piece, lit from the top left, and a facet by which its blocks can be counted.
    fn bevelled(self, x: i32, y: i32, color: Color, has_facet: bool) -> Color {
        let is_roomy = self.side >= 10;
        let rim = (self.side + 1) / 4;
        let facet = Rect::between(rim, rim, self.side - rim - 1, self.side - rim - 1);
        if self.ends_within(x, y, 1) {
            color.mixed(SHADOW, 175)
        } else if self.ends_within(x, y, -1) {
            color.mixed(Color::WHITE, 135)
        } else if is_roomy && self.ends_within(x, y, 2) {
            color.mixed(SHADOW, 70)
        } else if has_facet && facet.contains(x, y) {
            let is_lit = is_roomy && (x == rim || y == rim);
            color.mixed(Color::WHITE, if is_lit { 70 } else { 32 })
        } else {
            color
        }
    }

    fn is_edge(self, x: i32, y: i32) -> bool {
        [(-1, -1), (1, -1), (-1, 1), (1, 1), (-1, 0), (1, 0), (0, -1), (0, 1)]
            .into_iter()
            .any(|(right, down)| !self.covers(x + right, y + down))
    }
}

pub fn sprite(tile: Tile, joins: Joins, size: i32, style: &SpriteStyle) -> Texture {
    let SpriteStyle { theme, dot, patterns } = style;
    let shape = Shape { joins, dot: *dot, side: ((size + dot - 1) / dot).max(1) };
    let mut texture = Texture::new(size, size);
    let cell = texture.bounds();
    let line = (size / 16).max(1);
    let gap = if theme.style == BlockStyle::Flat { (size / 32).max(1) } else { 0 };
    let face = Rect::between(gap, gap, size, size);
    match tile {
        Tile::Plain(color) => texture.paint(face, color),
        Tile::Marker(color) => draw_ring(&mut texture, cell.inset(line, line), 2 * line, color, color.faded(70)),
        Tile::Ghost(block) => {
            let color = if theme.style == BlockStyle::Outlined { theme.colors.outline } else { theme.color_of(block) };
            shape.paint(&mut texture, |x, y| if shape.is_edge(x, y) { color } else { color.faded(52) });
        }
        Tile::Solid(block) | Tile::Spent(block) => {
            let (shown, color) = if tile == Tile::Solid(block) {
                (block, theme.color_of(block))
            } else {
                (Block::Garbage, theme.color_of(Block::Garbage).mixed(theme.colors.field, 110))
            };
            // A pattern takes the place of the facet.
            let has_facet = !patterns;
            match (&theme.pictures.blocks, theme.style) {
                (Some(sheet), _) => texture.stretch(sheet, sheet_around(shown, size), cell),
                (None, BlockStyle::Flat) => texture.paint(face, color),
                (None, BlockStyle::Outlined) => draw_ring(&mut texture, cell, line, theme.colors.outline, color),
                (None, BlockStyle::Shaded) => draw_shaded(&mut texture, line, color, has_facet),
                (None, BlockStyle::Joined) => shape.paint(&mut texture, |x, y| shape.bevelled(x, y, color, has_facet)),
            }
            if *patterns {
                draw_pattern(&mut texture, block, theme);
            }
        }
    }
    texture.set_opaque(texture.pixels().iter().all(|&pixel| Color(pixel).alpha() == 255));
    texture
}

fn draw_ring(texture: &mut Texture, area: Rect, width: i32, edge: Color, inside: Color) {
    texture.paint(area, edge);
    texture.paint(area.inset(width, width), inside);
}

/// A bevelled tile, lit from the top left.
fn draw_shaded(texture: &mut Texture, dot: i32, color: Color, has_facet: bool) {
    let light = |amount| color.mixed(Color::WHITE, amount);
    let dark = |amount| color.mixed(SHADOW, amount);
    let size = texture.bounds().width;
    let square = |from: i32, to: i32| Rect::between(from * dot, from * dot, size - to * dot, size - to * dot);
    texture.paint(square(0, 0), dark(190));
    texture.paint(square(0, 1), light(110));
    texture.paint(square(1, 1), dark(80));
    texture.paint(square(1, 2), color);
    if has_facet && size >= 16 * dot {
        texture.paint(square(4, 5), dark(45));
        texture.paint(square(5, 5), light(30));
    }
    texture.paint(Rect::new(0, 0, 3 * dot, dot), light(220));
    texture.paint(Rect::new(0, 0, dot, 3 * dot), light(220));
}

fn draw_pattern(texture: &mut Texture, block: Block, theme: &Theme) {
    let size = texture.bounds().width;
    let dot = (size / 8).max(1);
    let middle = texture.pixels().get((size / 2 * (size + 1)) as usize).copied().unwrap_or_default();
    let under = Color(middle).over(theme.colors.field);
    let inks = if theme.style == BlockStyle::Outlined {
        [theme.colors.outline, theme.colors.field]
    } else {
        [Color::BLACK, Color::WHITE].map(|ink| under.mixed(ink, 190))
    };
    let ink = if inks[0].contrast(under) > inks[1].contrast(under) { inks[0] } else { inks[1] };
    let start = (size - 5 * dot) / 2;
    for (row, y) in PATTERNS[Theme::slot(block)].iter().zip(0..) {
        for (_, x) in row.bytes().zip(0..).filter(|&(pixel, _)| pixel == b'#') {
            texture.paint(Rect::new(start + x * dot, start + y * dot, dot, dot), ink);
        }
    }
}
