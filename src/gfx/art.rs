//! Pixel art kept as text, as in `assets/faces` and `assets/places`.
//!
//! A file has sections, each under a `[name]`. In `[colors]` a line gives a letter its colour, as in `r c8384c`. In a
//! picture each letter is a pixel, and `.` is clear. A line that starts with `//` is a comment.

use super::{Color, Rect, Texture};

/// The files are the game's own, and the tests read them all, so a fault in one is a panic.
#[derive(Clone, Copy)]
pub struct Art(pub &'static str);

impl Art {
    fn lines(self) -> impl Iterator<Item = &'static str> {
        self.0.lines().map(str::trim_end).filter(|line| !line.is_empty() && !line.starts_with("//"))
    }

    #[cfg(test)]
    pub fn section_names(self) -> impl Iterator<Item = &'static str> {
        self.lines().filter_map(section_name)
    }

    /// The lines of a section, or none if there is no such section.
    pub fn section(self, name: &str) -> Vec<&'static str> {
        let rest = self.lines().skip_while(|line| section_name(line) != Some(name)).skip(1);
        rest.take_while(|line| section_name(line).is_none()).collect()
    }

    /// Each ASCII letter's colour. A letter that has none is clear.
    pub fn colors(self) -> [Color; 128] {
        let mut colors = [Color::CLEAR; 128];
        for line in self.section("colors") {
            let digits = line.split_whitespace().nth(1).and_then(|digits| u32::from_str_radix(digits, 16).ok());
            colors[usize::from(line.as_bytes()[0])] = Color::rgb(digits.expect("a colour is six hexadecimal digits"));
        }
        colors
    }

    pub fn picture(self, name: &str) -> Texture {
        let (rows, colors) = (self.section(name), self.colors());
        let width = rows.iter().map(|row| row.len()).max().expect("a picture has rows");
        let mut texture = Texture::new(width as i32, rows.len() as i32);
        for (row, y) in rows.iter().zip(0..) {
            for (letter, x) in row.bytes().zip(0..) {
                texture.paint(Rect::new(x, y, 1, 1), colors[usize::from(letter)]);
            }
        }
        texture
    }
}

fn section_name(line: &str) -> Option<&str> {
    line.strip_prefix('[')?.strip_suffix(']')
}
