//! A game, and all that is shown with it.

use super::Effects;
use crate::game::{Board, Cell, Game, Micros, Piece, Seat, Target};
use crate::replay::{Header, OpponentId};
use crate::ui::{Hint, Text, Texts, words};

#[derive(Clone, Default)]
pub struct SeatView {
    pub name: String,
    /// The computer's level, if that plays here.
    pub computer: Option<u32>,
    pub hints: Vec<Hint>,
}

impl SeatView {
    /// One for each seat.
    pub fn all(header: &Header, texts: Texts, hints: impl Fn(Seat) -> Vec<Hint>) -> Vec<Self> {
        let level = if let Some(OpponentId::Computer(level)) = header.opponent { Some(level) } else { None };
        let level_at = |seat: Seat| match header.players.get(seat.0) {
            Some(player) => player.computer,
            None if seat == Seat::FIRST => None,
            None => level,
        };
        let view = |(seat, name): (Seat, String)| match level_at(seat) {
            Some(level) => Self { name, computer: Some(level), hints: Vec::new() },
            None => Self { name, computer: None, hints: hints(seat) },
        };
        Seat::all(header.setup.seats.len()).zip(words::seat_names(header, texts)).map(view).collect()
    }
}

/// The player's best game of this kind, or the rival.
#[derive(Clone, Copy)]
pub struct BestView<'a> {
    pub is_rival: bool,
    /// Its time or score.
    pub result: &'a str,
    /// In a race, when it cleared each line.
    pub splits: &'a [Micros],
    /// How far behind it the last clear was.
    pub behind: Option<Micros>,
}

impl BestView<'_> {
    pub fn label(self) -> Text {
        if self.is_rival { Text::StatRival } else { Text::StatBest }
    }
}

/// Blocks that are drawn faintly, where they are yet to be placed.
#[derive(Clone, Copy, Default)]
pub struct Outline<'a> {
    pub pieces: &'a [Target],
    /// A whole field, for a shape that is not cut into pieces.
    pub shape: Option<&'a Board>,
    /// A line across the field, which the stack must end under.
    pub most_rows: Option<u32>,
    /// Cells that are wrong.
    pub flaws: &'a [Cell],
    /// How far the blocks have faded, in percent. At 100 they are gone.
    pub faded: u32,
}

#[derive(Clone, Copy)]
pub struct GameView<'a> {
    pub game: &'a Game,
    pub effects: &'a Effects,
    /// One for each seat.
    pub seats: &'a [SeatView],
    /// The seat on the left, which online is the player's own.
    pub first_seat: Seat,
    pub best: Option<BestView<'a>>,
    /// The replay that is played against, at the same moment.
    pub rival: Option<&'a Game>,
    /// Leaves the field and the queue blank.
    pub is_hidden: bool,
    /// A pause or a result will be drawn over it.
    pub has_overlay: bool,
    /// A placement to point out on the first seat's field.
    pub marker: Option<Piece>,
    /// A shape to build on the first seat's field.
    pub outline: Outline<'a>,
    /// Two lines, in place of the rule set and the mode.
    pub title: Option<(&'a str, &'a str)>,
    /// A label and a value, in place of the statistic that the mode is about.
    pub lead: Option<(Text, &'a str)>,
    /// Large words across each field.
    pub banner: Option<&'a str>,
    /// Small words under the fields.
    pub caption: Option<&'a str>,
}

impl<'a> GameView<'a> {
    pub fn new(game: &'a Game, effects: &'a Effects, seats: &'a [SeatView]) -> Self {
        Self {
            game,
            effects,
            seats,
            first_seat: Seat::FIRST,
            best: None,
            rival: None,
            is_hidden: false,
            has_overlay: false,
            marker: None,
            outline: Outline::default(),
            title: None,
            lead: None,
            banner: None,
            caption: None,
        }
    }

    /// From left to right.
    pub fn seats_in_order(&self) -> impl Iterator<Item = Seat> + use<> {
        let (first, count) = (self.first_seat.0, self.seats.len());
        (0..count).map(move |step| Seat((first + step) % count))
    }
}
