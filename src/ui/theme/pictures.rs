//! The PNG files that a theme brings.

use std::path::{Component, Path};
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::game::{Block, PieceKind};
use crate::gfx::{PixelSize, Rect, Texture, read_png};
use crate::util::io::read_regular;

const BLOCKS_IN_SHEET: i32 = 8;
const LARGEST_FILE: u64 = 16 << 20;
const LARGEST_BLOCKS: PixelSize = PixelSize { width: 128 * BLOCKS_IN_SHEET, height: 128 };
const LARGEST_BACKDROP: PixelSize = PixelSize { width: 3840, height: 2400 };

#[derive(Clone, Default, PartialEq)]
pub struct Pictures {
    /// A row of squares: I, O, T, S, Z, J, L and garbage.
    pub blocks: Option<Arc<Texture>>,
    pub backdrop: Option<Arc<Texture>>,
}

/// Where the whole sheet of blocks lies when this block's square fills one of `size` at the origin.
pub fn sheet_around(block: Block, size: i32) -> Rect {
    use PieceKind::{I, J, L, O, S, T, Z};
    let before = [I, O, T, S, Z, J, L].into_iter().take_while(|&kind| Block::Piece(kind) != block).count() as i32;
    Rect::new(-before * size, 0, BLOCKS_IN_SHEET * size, size)
}

impl std::fmt::Debug for Pictures {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        [&self.blocks, &self.backdrop].map(|picture| picture.as_ref().map(|texture| texture.bounds())).fmt(out)
    }
}

pub(super) fn read_blocks(folder: &Path, name: &str) -> Result<Arc<Texture>> {
    let sheet = read(folder, name, LARGEST_BLOCKS)?;
    let PixelSize { width, height } = sheet.bounds().size();
    ensure!(
        width == height * BLOCKS_IN_SHEET,
        "it is {width}x{height} pixels; expected eight squares in a row, as in 256x32"
    );
    Ok(sheet)
}

pub(super) fn read_backdrop(folder: &Path, name: &str) -> Result<Arc<Texture>> {
    read(folder, name, LARGEST_BACKDROP)
}

/// A theme may come from a stranger, so it can name only files in its own folder or below.
fn read(folder: &Path, name: &str, largest: PixelSize) -> Result<Arc<Texture>> {
    let is_below = Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    ensure!(is_below, "expected the name of a file in the themes folder");
    Ok(Arc::new(read_png(&read_regular(&folder.join(name), LARGEST_FILE)?, largest)?))
}
