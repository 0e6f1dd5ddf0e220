//! What is pointed out to the player until the next lock.

use crate::bot::coach;
use crate::game::{Piece, Well};
use crate::ui::{Text, Texts};

#[derive(Default)]
pub struct Advice {
    /// On the field.
    pub marker: Option<Piece>,
    /// Under it.
    pub note: Option<String>,
}

impl Advice {
    /// Where the computer would play.
    pub fn show_hint(&mut self, well: &Well, texts: Texts) {
        let Some(best) = coach::hint(well) else { return };
        let holds = well.active().is_some_and(|piece| piece.kind != best.piece.kind);
        self.marker = Some(best.piece);
        self.note = Some(texts.get(if holds { Text::PracticeHintHold } else { Text::PracticeHint }).into());
    }
}
