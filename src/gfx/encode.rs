//! Textures as PNG and GIF files.

use std::collections::HashMap;
use std::io::Write;

use super::{Color, Rect, Texture};

fn rgb(texture: &Texture, area: Rect) -> Vec<u8> {
    texture.rows(area).flatten().flat_map(|&pixel| Color(pixel).channels()).collect()
}

pub fn png(texture: &Texture) -> Result<Vec<u8>, png::EncodingError> {
    let (mut bytes, whole) = (Vec::new(), texture.bounds());
    let mut encoder = png::Encoder::new(&mut bytes, whole.width as u32, whole.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb(texture, whole))?;
    writer.finish()?;
    Ok(bytes)
}

/// A looping GIF whose frames hold only the part that changed.
pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    /// Held back until its delay is known.
    pending: Option<gif::Frame<'static>>,
}

impl<W: Write> Animation<W> {
    pub fn new(out: W, size: Rect) -> Result<Self, gif::EncodingError> {
        let mut encoder = gif::Encoder::new(out, size.width as u16, size.height as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, pending: None })
    }

    pub fn add(&mut self, screen: &Texture, changed: &[Rect], centiseconds: u16) -> Result<(), gif::EncodingError> {
        if let Some(area) = changed.iter().copied().reduce(Rect::union) {
            self.flush()?;
            self.pending = Some(frame(screen, area, changed));
        }
        if let Some(frame) = &mut self.pending {
            frame.delay = frame.delay.saturating_add(centiseconds);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<W, gif::EncodingError> {
        self.flush()?;
        self.encoder.into_inner()
    }

    fn flush(&mut self) -> Result<(), gif::EncodingError> {
        self.pending.take().map_or(Ok(()), |frame| self.encoder.write_frame(&frame))
    }
}

/// Colours are exact if they fit a palette, as they nearly always do; unchanged pixels are then transparent.
fn frame(screen: &Texture, area: Rect, changed: &[Rect]) -> gif::Frame<'static> {
    let (width, height) = (area.width as u16, area.height as u16);
    let mut frame = match indexed(screen, area, changed) {
        Some((pixels, palette)) => gif::Frame::from_palette_pixels(width, height, pixels, palette, Some(0)),
        None => gif::Frame::from_rgb_speed(width, height, &rgb(screen, area), 10),
    };
    frame.left = area.x as u16;
    frame.top = area.y as u16;
    frame.dispose = gif::DisposalMethod::Keep;
    frame
}

fn indexed(screen: &Texture, area: Rect, changed: &[Rect]) -> Option<(Vec<u8>, Vec<u8>)> {
    let mut pixels = vec![0; area.area() as usize];
    let mut palette = vec![0; 3];
    let mut indices = HashMap::new();
    for &part in changed {
        for (row, y) in screen.rows(part).zip(part.y - area.y..) {
            let mut at = (y * area.width + part.x - area.x) as usize;
            for run in row.chunk_by(|one, other| one == other) {
                let index = *indices.entry(run[0]).or_insert_with(|| {
                    palette.extend(Color(run[0]).channels());
                    palette.len() / 3 - 1
                });
                pixels[at..at + run.len()].fill(index.try_into().ok()?);
                at += run.len();
            }
        }
    }
    Some((pixels, palette))
}
