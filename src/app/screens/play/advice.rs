//! What is pointed out to the player until the next lock.

use crate::bot::coach;
use crate::bot::solver::forecast::targets_of;
use crate::game::{Game, Piece, Seat, Target, Well};
use crate::ui::{Text, Texts};

#[derive(Default)]
pub struct Advice {
    /// On the field.
    pub marker: Option<Piece>,
    /// The later pieces of a perfect clear.
    pub outline: Vec<Target>,
    /// Under it.
    pub note: Option<String>,
}

fn needs_hold(well: &Well, piece: Piece) -> bool {
    well.active().is_some_and(|active| active.kind != piece.kind)
}

impl Advice {
    /// The way to a perfect clear if there is one, or else where the computer would play.
    pub fn show_hint(&mut self, game: &Game, way: Option<&[Piece]>, texts: Texts) {
        let well = game.well(Seat::FIRST);
        let best = || coach::can_hint(game.setup()).then(|| coach::hint(well)).flatten().map(|best| best.piece);
        self.outline = targets_of(way.unwrap_or_default(), well.board().clone());
        self.marker = way.and_then(<[Piece]>::first).copied().or_else(best);
        let note = match (self.marker, way) {
            (None, _) => Text::FinderNoWay,
            (Some(piece), Some(_)) if needs_hold(well, piece) => Text::FinderWayHold,
            (Some(_), Some(_)) => Text::FinderWay,
            (Some(piece), None) if needs_hold(well, piece) => Text::PracticeHintHold,
            (Some(_), None) => Text::PracticeHint,
        };
        self.note = Some(texts.get(note).into());
    }
}
