//! Pixels and text, with no knowledge of the game or of SDL.
//!
//! A frame is described as a [`Scene`] of panels. The [`Compositor`] compares it with the last one, redraws what
//! differs in each panel's [`Texture`], blends those parts onto the screen, and says which rectangles changed.

mod art;
mod compositor;
mod decode;
mod encode;
mod geometry;
mod gif_writer;
mod japanese_font;
mod pixel_font;
mod scene;
#[cfg(test)]
mod tests;
mod texture;
mod typesetter;

pub use art::Art;
pub use compositor::Compositor;
pub use decode::read_png;
pub use encode::png;
pub use geometry::{Color, PixelSize, Rect};
pub use gif_writer::GifWriter;
pub use japanese_font::JapaneseFont;
pub use scene::{Item, Panel, Scene};
pub use texture::{Canvas, Texture};
pub use typesetter::{Face, Line, TextStyle, Typesetter};
