//! What is pointed out to the player until the next lock.

use crate::bot::solver::forecast::targets_of;
use crate::coach;
use crate::game::{Game, Piece, Rehearsal, Seat, Target, Well};
use crate::ui::{Text, Texts, coach_words};

#[derive(Default)]
pub struct Advice {
    /// A placement to mark on the field.
    pub marker: Option<Piece>,
    /// The later pieces of a perfect clear.
    pub outline: Vec<Target>,
    /// A line under the field.
    pub note: Option<String>,
}

fn needs_hold(well: &Well, piece: Piece) -> bool {
    well.active().is_some_and(|active| active.kind != piece.kind)
}

impl Advice {
    /// Shows the way to a perfect clear if there is one, or else where the coach would play.
    pub fn hint(game: &Game, perfect_clear: Option<&[Piece]>, texts: Texts) -> Self {
        let well = game.well(Seat::FIRST);
        let (marker, feat) = match perfect_clear {
            Some(way) => (way.first().copied(), None),
            None => match coach::hint(&Rehearsal::of(game.player(Seat::FIRST), game.now())) {
                Some(hint) => (Some(hint.placement.piece), hint.feat),
                None => (None, None),
            },
        };
        let [without_hold, with_hold] = if marker.is_none() {
            [Text::FinderNoWay; 2]
        } else if perfect_clear.is_some() {
            [Text::FinderWay, Text::FinderWayHold]
        } else if feat.is_some() {
            [Text::PracticeHintFeat, Text::PracticeHintHoldFeat]
        } else {
            [Text::PracticeHint, Text::PracticeHintHold]
        };
        let text = if marker.is_some_and(|piece| needs_hold(well, piece)) { with_hold } else { without_hold };
        let feat = feat.map(|feat| coach_words::feat(feat, texts)).unwrap_or_default();
        Self {
            marker,
            outline: targets_of(perfect_clear.unwrap_or_default(), well.board().clone()),
            note: Some(texts.fill(text, &[&feat])),
        }
    }
}
