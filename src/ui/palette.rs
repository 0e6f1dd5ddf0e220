//! The colours that widgets use.

use super::theme::{Colors, Theme};
use crate::gfx::Color;

#[derive(Clone, Copy)]
pub struct Palette {
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    pub on_accent: Color,
    pub panel: Color,
    pub good: Color,
    pub bad: Color,
}

impl Palette {
    /// For what is written straight on a dimmed screen.
    pub const ON_DIM: Self = Self {
        text: Color::WHITE,
        muted: Color::rgb(0xE0_E0E0),
        accent: Color::WHITE,
        on_accent: Color::BLACK,
        panel: Color::rgb(0x2F_2F2F),
        good: Color::rgb(0xFF_F080),
        bad: Color::rgb(0xFF_A0A0),
    };

    pub fn of(theme: &Theme) -> Self {
        let Colors { text, muted, accent, on_accent, panel, good, bad, .. } = theme.colors;
        Self { text, muted, accent, on_accent, panel, good, bad }
    }
}
