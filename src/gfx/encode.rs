//! Textures as PNG files.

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
