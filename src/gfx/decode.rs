//! Textures from PNG files.

use std::io::Cursor;

use png::{Decoder, Transformations};

use super::{Color, PixelSize, Texture};

#[derive(Debug, thiserror::Error)]
pub enum BadPicture {
    #[error("it is no PNG picture, or a damaged one ({0})")]
    Unreadable(#[from] png::DecodingError),
    #[error("it is {0}x{1} pixels; the most is {2}x{3}")]
    TooLarge(u32, u32, i32, i32),
}

/// The size is checked before any pixel is read.
pub fn read_png(bytes: &[u8], largest: PixelSize) -> Result<Texture, BadPicture> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    if width > largest.width as u32 || height > largest.height as u32 {
        return Err(BadPicture::TooLarge(width, height, largest.width, largest.height));
    }
    let samples = reader.output_color_type().0.samples();
    let mut bytes = vec![0; samples * (width * height) as usize];
    reader.next_frame(&mut bytes)?;
    let color = |pixel: &[u8]| {
        let [red, green, blue] = if samples < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
        Color::rgb(u32::from_be_bytes([0, red, green, blue])).faded(pixel[samples - 1])
    };
    Ok(Texture::from_colors(width as i32, bytes.chunks(samples).map(color)))
}

#[cfg(test)]
mod tests {
    use png::{BitDepth, ColorType};

    use super::*;

    const LARGEST: PixelSize = PixelSize { width: 2, height: 1 };

    fn file(width: u32, color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(vec![0, 0, 0, 255, 255, 255]);
        }
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        bytes
    }

    #[test]
    fn every_kind_of_png_gives_the_same_pixels() {
        let kinds: [(_, _, &[u8]); 6] = [
            (ColorType::Grayscale, BitDepth::One, &[0b0100_0000]),
            (ColorType::Grayscale, BitDepth::Sixteen, &[0, 0, 255, 255]),
            (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255, 255, 255]),
            (ColorType::Indexed, BitDepth::Four, &[0x01]),
            (ColorType::Rgb, BitDepth::Eight, &[0, 0, 0, 255, 255, 255]),
            (ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 255, 255, 255, 255, 255]),
        ];
        for (color, depth, data) in kinds {
            let picture = read_png(&file(2, color, depth, data), LARGEST).unwrap();
            assert_eq!(picture.pixels(), [Color::BLACK.0, Color::WHITE.0], "{color:?}");
        }
    }

    #[test]
    fn a_large_or_cut_file_is_refused() {
        let error = read_png(&file(3, ColorType::Grayscale, BitDepth::Eight, &[0; 3]), LARGEST).err().unwrap();
        assert_eq!(error.to_string(), "it is 3x1 pixels; the most is 2x1");
        let whole = file(2, ColorType::Grayscale, BitDepth::Eight, &[0; 2]);
        assert!((0..45).all(|length| read_png(&whole[..length], LARGEST).is_err()));
    }
}
