//! A buffer of pixels.

use std::iter::repeat;
use std::ops::{Deref, DerefMut};

use super::{Color, Rect};
use crate::util::simd;

#[derive(Clone, Default, PartialEq)]
pub struct Texture<Pixels = Vec<u32>> {
    bounds: Rect,
    pixels: Pixels,
    /// Lets a blit be a plain copy.
    opaque: bool,
}

/// Pixels that belong to someone else, such as a window.
pub type Canvas<'a> = Texture<&'a mut [u32]>;

impl<'a> Canvas<'a> {
    pub fn borrowing(pixels: &'a mut [u32], width: i32) -> Self {
        Self { bounds: Rect::new(0, 0, width, pixels.len() as i32 / width.max(1)), pixels, opaque: false }
    }
}

impl Texture {
    /// Fully transparent.
    pub fn new(width: i32, height: i32) -> Self {
        let mut texture = Self::default();
        texture.set_bounds(Rect::new(0, 0, width, height));
        texture
    }

    /// `colors` gives the pixels row by row.
    pub fn from_colors(width: i32, colors: impl Iterator<Item = Color>) -> Self {
        let pixels: Vec<u32> = colors.map(|color| color.0).collect();
        let opaque = pixels.iter().all(|&pixel| Color(pixel).alpha() == 255);
        Self { bounds: Rect::new(0, 0, width, pixels.len() as i32 / width.max(1)), pixels, opaque }
    }

    /// Takes the area's place and size. It keeps its pixels if it has as many already.
    pub fn set_bounds(&mut self, area: Rect) {
        self.bounds = Rect { width: area.width.max(0), height: area.height.max(0), ..area };
        if self.pixels.len() != self.bounds.area() as usize {
            // The old pixels go first, which keeps the peak of memory down.
            self.pixels = Vec::new();
            self.pixels = vec![0; self.bounds.area() as usize];
        }
    }

    /// Promises that every pixel is opaque whenever this is blitted.
    pub fn set_opaque(&mut self, opaque: bool) {
        self.opaque = opaque;
    }

    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas { bounds: self.bounds, pixels: &mut self.pixels, opaque: self.opaque }
    }
}

impl<Pixels: Deref<Target = [u32]>> Texture<Pixels> {
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Row by row, as [`Color`] values.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// `area` must lie within the texture.
    pub fn rows(&self, area: Rect) -> impl Iterator<Item = &[u32]> {
        let rows = self.pixels[offset(self.bounds, area)..].chunks(self.bounds.width as usize);
        rows.take(area.height as usize).map(move |row| &row[..area.width as usize])
    }
}

impl<Pixels: DerefMut<Target = [u32]>> Texture<Pixels> {
    fn rows_mut(&mut self, area: Rect) -> impl Iterator<Item = &mut [u32]> {
        let rows = self.pixels[offset(self.bounds, area)..].chunks_mut(self.bounds.width as usize);
        rows.take(area.height as usize).map(move |row| &mut row[..area.width as usize])
    }

    /// Sets the pixels, whatever was there.
    pub fn paint(&mut self, area: Rect, color: Color) {
        let Some(area) = area.overlap(self.bounds) else { return };
        for row in self.rows_mut(area) {
            row.fill(color.0);
        }
    }

    /// Blends a colour over the pixels.
    pub fn fill(&mut self, area: Rect, color: Color) {
        match (area.overlap(self.bounds), color.alpha()) {
            (None, _) | (_, 0) => {}
            (Some(area), 255) => self.paint(area, color),
            (Some(area), _) => simd::with_wide_vectors(
                #[inline(always)]
                || {
                    for row in self.rows_mut(area) {
                        blend(row, repeat(color));
                    }
                },
            ),
        }
    }

    /// Blends `source`, moved by `x` and `y`, over the pixels within `clip`.
    pub fn blit(&mut self, source: &Texture, x: i32, y: i32, clip: Rect) {
        let Some(area) = self.target(source.bounds.moved(x, y), clip) else { return };
        for (row, from) in self.rows_mut(area).zip(source.rows(area.moved(-x, -y))) {
            if source.opaque {
                row.copy_from_slice(from);
            } else {
                blend(row, from.iter().copied().map(Color));
            }
        }
    }

    /// Blends `source`, stretched with hard edges to fill `place`, over the pixels within `clip`.
    pub fn stretch(&mut self, source: &Texture, place: Rect, clip: Rect) {
        let Some(area) = self.target(place, clip) else { return };
        // Fixed point, rounded up, so that a whole scale gives pixels of equal size.
        let step = |from: i32, to: i32| ((from as u64) << 32).div_ceil(to as u64);
        let (across, down) = (step(source.bounds.width, place.width), step(source.bounds.height, place.height));
        let mut stretched = Vec::with_capacity(area.width as usize);
        let mut stretched_row = None;
        for (row, y) in self.rows_mut(area).zip((area.y - place.y) as u64..) {
            let source_row = ((y * down) >> 32) as usize;
            if stretched_row != Some(source_row) {
                let from = &source.pixels[source_row * source.bounds.width as usize..];
                let columns = (area.x - place.x) as u64..(area.right() - place.x) as u64;
                stretched.clear();
                stretched.extend(columns.map(|x| from[((x * across) >> 32) as usize]));
                stretched_row = Some(source_row);
            }
            if source.opaque {
                row.copy_from_slice(&stretched);
            } else {
                blend(row, stretched.iter().copied().map(Color));
            }
        }
    }

    /// Blends `color` through a mask of coverage values that fills `place`.
    pub fn stencil(&mut self, mask: &[u8], place: Rect, color: Color, clip: Rect) {
        let Some(area) = self.target(place, clip) else { return };
        for (row, coverage) in self.rows_mut(area).zip(mask[offset(place, area)..].chunks(place.width as usize)) {
            blend(row, coverage.iter().map(|&cover| color.faded(cover)));
        }
    }

    fn target(&self, place: Rect, clip: Rect) -> Option<Rect> {
        place.overlap(clip)?.overlap(self.bounds)
    }
}

/// Where `area` starts among the pixels of `whole`.
fn offset(whole: Rect, area: Rect) -> usize {
    ((area.y - whole.y) * whole.width + area.x - whole.x) as usize
}

#[inline(always)]
fn blend(row: &mut [u32], colors: impl Iterator<Item = Color>) {
    for (pixel, color) in row.iter_mut().zip(colors) {
        *pixel = color.over(Color(*pixel)).0;
    }
}
