//! Has the app draw on a window's pixels, whatever their format.

use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::SurfaceRef;

use crate::app::App;
use crate::gfx::{Canvas, PixelSize, Rect, Texture};

/// How a window's pixels lie in memory.
#[derive(Clone, Copy)]
pub struct PixelLayout {
    size: PixelSize,
    format: PixelFormatEnum,
    /// The bytes from one row to the next.
    pitch: usize,
}

impl PixelLayout {
    pub fn of(surface: &SurfaceRef) -> Self {
        Self {
            size: PixelSize { width: surface.width() as i32, height: surface.height() as i32 },
            format: surface.pixel_format_enum(),
            pitch: surface.pitch() as usize,
        }
    }

    fn is_ours(self) -> bool {
        matches!(self.format, PixelFormatEnum::RGB888 | PixelFormatEnum::ARGB8888)
            && self.pitch == 4 * self.size.width as usize
    }
}

pub struct Framebuffer {
    /// The size of the last frame, which on HiDPI screens is not the window's.
    pub size: PixelSize,
    /// Whether the pixels no longer hold the last frame.
    pub is_blank: bool,
    /// Drawn on only where the window's pixels are in another format than ours.
    spare: Texture,
}

impl Framebuffer {
    pub fn new(size: PixelSize) -> Self {
        Self { size, is_blank: true, spare: Texture::default() }
    }

    /// Returns the parts that changed.
    pub fn draw(&mut self, app: &mut App, bytes: &mut [u8], layout: PixelLayout) -> Vec<Rect> {
        let PixelSize { width, height } = layout.size;
        let is_blank = self.is_blank || self.size != layout.size;
        self.is_blank = false;
        self.size = layout.size;
        if layout.is_ours()
            && let Ok(pixels) = bytemuck::try_cast_slice_mut(bytes)
        {
            return app.draw(Canvas::borrowing(pixels, width), is_blank);
        }
        self.spare.set_bounds(Rect::new(0, 0, width, height));
        let changed = app.draw(self.spare.canvas(), is_blank);
        changed.iter().for_each(|&area| convert(&self.spare, area, bytes, layout));
        changed
    }
}

fn convert(screen: &Texture, area: Rect, target: &mut [u8], layout: PixelLayout) {
    let PixelLayout { format, pitch, .. } = layout;
    let x = area.x as usize;
    let y = area.y as usize;
    let width = screen.bounds().width;
    let from = &screen.pixels()[y * width as usize + x..];
    let to = &mut target[y * pitch + x * format.byte_size_per_pixel()..];
    let own = PixelFormatEnum::ARGB8888;
    // SAFETY: the area lies within the screen, and the target has the screen's size.
    unsafe {
        let (from, to) = (from.as_ptr().cast(), to.as_mut_ptr().cast());
        sdl2::sys::SDL_ConvertPixels(
            area.width,
            area.height,
            own as u32,
            from,
            4 * width,
            format as u32,
            to,
            pitch as i32,
        );
    }
}
