//! The game's own fonts, from `assets/fonts`. Each file explains its format.

/// The height of every glyph.
const ROWS: usize = 11;
pub const ROWS_ABOVE_BASELINE: i32 = 9;

#[derive(Clone, Copy)]
pub struct PixelFont(&'static str);

impl PixelFont {
    pub const PLAIN: Self = Self(include_str!("../../assets/fonts/plain.txt"));
    pub const BOLD: Self = Self(include_str!("../../assets/fonts/bold.txt"));

    /// The glyph's rows from the top, in which `#` is ink.
    pub fn glyph(self, letter: char) -> Option<Vec<&'static str>> {
        if letter == ' ' {
            return Some(vec![".."; ROWS]);
        }
        let mut lines = self.0.lines();
        let column =
            lines.find_map(|line| line.strip_prefix('[')?.strip_suffix(']')?.chars().position(|own| own == letter))?;
        lines.take(ROWS).map(|row| row.split(' ').nth(column)).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_ascii_letter_has_a_whole_glyph_unlike_any_other() {
        for font in [PixelFont::PLAIN, PixelFont::BOLD] {
            let glyphs: HashSet<_> = (' '..='~').map(|letter| font.glyph(letter).unwrap()).collect();
            assert_eq!(glyphs.len(), 95);
            assert!(glyphs.iter().all(|rows| rows.len() == ROWS && rows.iter().all(|row| row.len() == rows[0].len())));
        }
    }

    #[test]
    fn digits_share_a_width_so_that_a_clock_stands_still() {
        for font in [PixelFont::PLAIN, PixelFont::BOLD] {
            let widths: HashSet<_> = ('0'..='9').map(|digit| font.glyph(digit).unwrap()[0].len()).collect();
            assert_eq!(widths.len(), 1);
        }
    }
}
