//! A buffer of pixels.

use std::ops::DerefMut;

use super::{Color, Rect};

#[derive(Clone, Default, PartialEq)]
pub struct Texture<Pixels = Vec<u32>> {
    width: i32,
    height: i32,
    pixels: Pixels,
    /// Lets a blit be a plain copy.
    opaque: bool,
}

/// Pixels that belong to someone else, such as a window.
pub type Canvas<'a> = Texture<&'a mut [u32]>;

impl<'a> Canvas<'a> {
    pub fn borrowing(pixels: &'a mut [u32], width: i32) -> Self {
        Self { width, height: pixels.len() as i32 / width.max(1), pixels, opaque: false }
    }
}

impl Texture {
    /// Fully transparent.
    pub fn new(width: i32, height: i32) -> Self {
        let (width, height) = (width.max(0), height.max(0));
        Self { width, height, pixels: vec![0; width as usize * height as usize], opaque: false }
    }

    /// Keeps the pixels if it has this size already.
    pub fn resize(&mut self, width: i32, height: i32) {
        if (self.width, self.height) != (width, height) {
            // The old pixels go first, which keeps the peak of memory down.
            *self = Self::default();
            *self = Self::new(width, height);
        }
    }

    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::borrowing(&mut self.pixels, self.width)
    }
}

impl<Pixels: DerefMut<Target = [u32]>> Texture<Pixels> {
    /// Promises that every pixel is opaque whenever this is blitted.
    pub fn set_opaque(&mut self, opaque: bool) {
        self.opaque = opaque;
    }

    pub fn is_all_opaque(&self) -> bool {
        self.pixels.iter().all(|&pixel| Color(pixel).alpha() == 255)
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Row by row, as [`Color`] values.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// `area` must lie within the texture.
    pub fn rows(&self, area: Rect) -> impl Iterator<Item = &[u32]> {
        let rows = self.pixels[(area.y * self.width) as usize..].chunks_exact(self.width as usize);
        rows.take(area.height as usize).map(move |row| &row[area.x as usize..area.right() as usize])
    }

    fn rows_mut(&mut self, area: Rect) -> impl Iterator<Item = &mut [u32]> {
        let rows = self.pixels[(area.y * self.width) as usize..].chunks_exact_mut(self.width as usize);
        rows.take(area.height as usize).map(move |row| &mut row[area.x as usize..area.right() as usize])
    }

    /// Sets the pixels, whatever was there.
    pub fn paint(&mut self, area: Rect, color: Color) {
        if let Some(area) = area.overlap(self.bounds()) {
            self.rows_mut(area).for_each(|row| row.fill(color.0));
        }
    }

    /// Blends a colour over the pixels.
    pub fn fill(&mut self, area: Rect, color: Color) {
        match (area.overlap(self.bounds()), color.alpha()) {
            (None, _) | (_, 0) => {}
            (Some(area), 255) => self.paint(area, color),
            (Some(area), _) => {
                for row in self.rows_mut(area) {
                    row.iter_mut().for_each(|pixel| *pixel = color.over(Color(*pixel)).0);
                }
            }
        }
    }

    /// Blends `source`, with its top left corner at `x`, `y`, over the pixels within `clip`.
    pub fn blit(&mut self, source: &Texture, x: i32, y: i32, clip: Rect) {
        let Some(area) = self.target(source.bounds().moved(x, y), clip) else { return };
        for (row, from) in self.rows_mut(area).zip(source.rows(area.moved(-x, -y))) {
            if source.opaque {
                row.copy_from_slice(from);
            } else {
                row.iter_mut().zip(from).for_each(|(pixel, &over)| *pixel = Color(over).over(Color(*pixel)).0);
            }
        }
    }

    /// Blends `color` through a mask of coverage values that fills `place`.
    pub fn stencil(&mut self, mask: &[u8], place: Rect, color: Color, clip: Rect) {
        let Some(area) = self.target(place, clip) else { return };
        let mask_rows = mask.chunks_exact(place.width as usize).skip((area.y - place.y) as usize);
        for (row, coverage) in self.rows_mut(area).zip(mask_rows) {
            for (pixel, &cover) in row.iter_mut().zip(&coverage[(area.x - place.x) as usize..]) {
                *pixel = color.faded(cover).over(Color(*pixel)).0;
            }
        }
    }

    fn target(&self, place: Rect, clip: Rect) -> Option<Rect> {
        place.overlap(clip)?.overlap(self.bounds())
    }
}
