//! Textures as PNG files.

use super::{Color, Texture};

pub fn png(texture: &Texture) -> Result<Vec<u8>, png::EncodingError> {
    let whole = texture.bounds();
    let rgb: Vec<u8> = texture.pixels().iter().flat_map(|&pixel| Color(pixel).channels()).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, whole.width as u32, whole.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(bytes)
}
