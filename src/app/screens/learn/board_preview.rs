//! A board beside a menu, with a few lines about it.

use crate::game::{Board, WIDTH};
use crate::gfx::Rect;
use crate::ui::play::{Outline, field};
use crate::ui::{Align, Painter, TextSize, whole_dots};

pub struct BoardPreview<'a> {
    pub title: String,
    pub text: String,
    pub board: &'a Board,
    pub shape: Option<&'a Board>,
}

impl BoardPreview<'_> {
    /// The words are under the board, or beside it where the area is wide.
    pub fn draw(&self, painter: &mut Painter, mut area: Rect) {
        let colors = painter.colors;
        let room = if area.width > 400 {
            area.take_left(area.width * 2 / 5).inset(8, 8)
        } else {
            area.take_top(area.height.min(420) - 5 * Painter::LINE).inset(4, 4)
        };
        let height = self.shape.unwrap_or(self.board).height() as i32;
        let cell = whole_dots((room.width / WIDTH as i32).min(room.height / (height + 1).max(8)).max(2));
        let place = room.centred(cell * WIDTH as i32, room.height / cell * cell);
        let mut words = area.inset(4, 4);
        let size = painter.size_that_fits(&[TextSize::STRONG], &self.title, words.width);
        painter.text_with_ellipsis(words.take_top(Painter::LINE), Align::Left, size, colors.accent, &self.title);
        painter.paragraph(words, Align::Left, colors.text, &self.text);
        field::picture(
            painter,
            Rect { x: whole_dots(place.x), y: whole_dots(place.y), ..place },
            self.board,
            Outline { shape: self.shape, ..Outline::default() },
        );
    }
}
