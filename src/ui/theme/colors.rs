//! A theme's colours.

use anyhow::{Result, ensure};

use crate::gfx::Color;
use crate::scenery::{Place, PlaceColors};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Colors {
    /// Also the background of cards.
    pub backdrop: Color,
    pub field: Color,
    pub grid: Color,
    pub panel: Color,
    pub border: Color,
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    pub on_accent: Color,
    pub good: Color,
    pub bad: Color,
    pub flash: Color,
    pub flash_alt: Color,
    pub outline: Color,
}

impl Colors {
    pub fn tinted_by(self, place: Place) -> Self {
        let PlaceColors { field, panel, border, muted, accent } = place.colors();
        Self {
            backdrop: panel,
            field,
            grid: field.mixed(border, 26),
            panel: panel.mixed(border, 44),
            border,
            muted: muted.mixed(Color::WHITE, 40),
            accent,
            ..self
        }
    }

    /// For what is written straight on a dimmed screen.
    pub fn on_dim(self) -> Self {
        Self {
            text: Color::WHITE,
            muted: Color::rgb(0xE0_E0E0),
            accent: Color::WHITE,
            on_accent: Color::BLACK,
            panel: Color::rgb(0x2F_2F2F),
            good: Color::rgb(0xFF_F080),
            bad: Color::rgb(0xFF_A0A0),
            ..self
        }
    }

    pub(super) fn named(&mut self, key: &str) -> Option<&mut Color> {
        Some(match key {
            "backdrop" => &mut self.backdrop,
            "field" => &mut self.field,
            "grid" => &mut self.grid,
            "panel" => &mut self.panel,
            "border" => &mut self.border,
            "text" => &mut self.text,
            "muted" => &mut self.muted,
            "accent" => &mut self.accent,
            "on_accent" => &mut self.on_accent,
            "good" => &mut self.good,
            "bad" => &mut self.bad,
            "flash" => &mut self.flash,
            "flash_alt" => &mut self.flash_alt,
            "outline" => &mut self.outline,
            _ => return None,
        })
    }
}

pub(super) fn parse(text: &str) -> Result<Color> {
    let text = text.to_ascii_lowercase();
    let digits = text.strip_prefix("0x").unwrap_or(text.trim_start_matches('#'));
    let digits: String =
        if digits.len() == 3 { digits.chars().flat_map(|digit| [digit; 2]).collect() } else { digits.into() };
    let is_whole = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    ensure!(is_whole, "expected a colour such as \"#38c8e8\"");
    Ok(Color::rgb(u32::from_str_radix(&digits, 16)?))
}
