//! What is pointed out to the player until the next lock.

use crate::bot::solver::forecast::targets_of;
use crate::coach;
use crate::game::{Game, Piece, Rehearsal, Seat, Target, Well};
use crate::ui::{Text, Texts, coach_words};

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
    /// The way to a perfect clear if there is one, or else where the coach would play.
    pub fn show_hint(&mut self, game: &Game, way: Option<&[Piece]>, texts: Texts) {
        let well = game.well(Seat::FIRST);
        let hint = if way.is_none() { coach::hint(&Rehearsal::of(game.player(Seat::FIRST), game.now())) } else { None };
        let feat = hint.as_ref().and_then(|hint| hint.feat).map(|feat| coach_words::feat(feat, texts));
        self.outline = targets_of(way.unwrap_or_default(), well.board().clone());
        self.marker = way.and_then(<[Piece]>::first).copied().or(hint.map(|hint| hint.placement.piece));
        let [without_hold, with_hold] = match (self.marker, way, &feat) {
            (None, ..) => [Text::FinderNoWay; 2],
            (_, Some(_), _) => [Text::FinderWay, Text::FinderWayHold],
            (_, None, Some(_)) => [Text::PracticeHintFeat, Text::PracticeHintHoldFeat],
            (_, None, None) => [Text::PracticeHint, Text::PracticeHintHold],
        };
        let holds = self.marker.is_some_and(|piece| needs_hold(well, piece));
        self.note = Some(texts.fill(if holds { with_hold } else { without_hold }, &[&feat.unwrap_or_default()]));
    }
}
