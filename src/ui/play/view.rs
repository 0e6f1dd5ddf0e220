//! A game, and all that is shown with it.

use super::Effects;
use crate::game::{Game, Micros, Piece};
use crate::ui::Hint;

#[derive(Clone, Default)]
pub struct SeatView {
    pub name: String,
    pub hints: Vec<Hint>,
}

/// The player's best game of this kind.
#[derive(Clone, Copy)]
pub struct BestView<'a> {
    /// Its time or score.
    pub result: &'a str,
    /// In a race, when it cleared each line.
    pub splits: &'a [Micros],
    /// How far behind it the last clear was.
    pub behind: Option<Micros>,
}

#[derive(Clone, Copy)]
pub struct GameView<'a> {
    pub game: &'a Game,
    pub effects: &'a Effects,
    /// One for each seat.
    pub seats: &'a [SeatView],
    pub best: Option<BestView<'a>>,
    /// Leaves the field and the queue blank.
    pub is_hidden: bool,
    /// A pause or a result will be drawn over it.
    pub has_overlay: bool,
    /// A placement to point out on the first seat's field.
    pub marker: Option<Piece>,
    /// Large, across each field.
    pub banner: Option<&'a str>,
    /// Small, under the fields.
    pub caption: Option<&'a str>,
}

impl<'a> GameView<'a> {
    pub fn new(game: &'a Game, effects: &'a Effects, seats: &'a [SeatView]) -> Self {
        Self {
            game,
            effects,
            seats,
            best: None,
            is_hidden: false,
            has_overlay: false,
            marker: None,
            banner: None,
            caption: None,
        }
    }
}
