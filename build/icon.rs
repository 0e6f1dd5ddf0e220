//! Turns `assets/icon.txt` into pixels, PNG and ICO.

use std::collections::HashMap;
use std::fs;

use crate::Result;

/// A square of RGBA pixels, a row at a time.
pub struct Icon(Vec<Vec<[u8; 4]>>);

impl Icon {
    pub fn read() -> Result<Self> {
        let text = fs::read_to_string("assets/icon.txt")?.replace('\r', "");
        let (legend, rows) = text.split_once("\n\n").ok_or("icon.txt has no blank line")?;
        let mut palette = HashMap::from([(b'.', [0; 4])]);
        let entries = legend.lines().filter(|line| !line.starts_with('#'));
        for (letter, color) in entries.filter_map(|line| line.split_once(' ')) {
            palette.insert(letter.as_bytes()[0], (u32::from_str_radix(color, 16)? << 8 | 0xFF).to_be_bytes());
        }
        Ok(Self(rows.lines().map(|row| row.bytes().map(|letter| palette[&letter]).collect()).collect()))
    }

    pub fn rgba(&self, size: usize) -> Vec<u8> {
        let scaled = |position: usize| position * self.0.len() / size;
        (0..size * size).flat_map(|index| self.0[scaled(index / size)][scaled(index % size)]).collect()
    }

    pub fn png(&self, size: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, size as u32, size as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(&self.rgba(size))?;
        Ok(bytes)
    }

    /// A directory, and then the PNG images that it lists.
    pub fn ico(&self) -> Result<Vec<u8>> {
        const SIZES: [usize; 4] = [16, 32, 48, 256];
        // Three 16-bit numbers: reserved, the type for icons, and the count.
        let mut directory = vec![0, 0, 1, 0, SIZES.len() as u8, 0];
        let mut images = Vec::new();
        for size in SIZES {
            let png = self.png(size)?;
            let offset = 6 + 16 * SIZES.len() + images.len();
            // Width and height (0 means 256), no palette, one plane, 32 bits a pixel; then the length and the offset.
            directory.extend([size as u8, size as u8, 0, 0, 1, 0, 32, 0]);
            directory.extend([png.len(), offset].into_iter().flat_map(|number| (number as u32).to_le_bytes()));
            images.extend(png);
        }
        Ok([directory, images].concat())
    }
}
