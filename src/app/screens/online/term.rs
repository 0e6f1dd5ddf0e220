//! The rows of a room's menu that say what is played.

use strum::VariantArray;

use crate::app::context::Context;
use crate::app::cursor::cycle_optional;
use crate::app::screens::match_terms;
use crate::game::Seat;
use crate::net::Terms;
use crate::ui::{Label, MenuRow, Text, Texts, words};

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Term {
    Rules,
    Rounds,
    Level,
    Seats,
}

impl Term {
    pub fn all_of(terms: &Terms) -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|&term| term != Self::Level || match_terms::has_levels(&terms.kind))
    }

    pub fn row(self, terms: &Terms, is_host: bool, texts: Texts) -> MenuRow {
        let kind = &terms.kind;
        let (name, help): (Text, Label) = match self {
            Self::Rules => (Text::ChooseRules, words::rules_help(&kind.rules)),
            Self::Rounds => (Text::ChooseRounds, Text::ChooseHelpRounds.into()),
            Self::Level => (Text::ChooseGravity, match_terms::level_help(kind).into()),
            Self::Seats => (Text::ChooseSeats, Text::RoomHelpSeats.into()),
        };
        let value: Label = match self {
            Self::Rules => words::rules_name(&kind.rules),
            Self::Rounds => kind.goal.to_string().into(),
            Self::Level => texts.fill(Text::ValueLevel, &[&kind.level]).into(),
            Self::Seats => terms.players.map_or(Text::RoomAnySeats.into(), |count| count.to_string().into()),
        };
        let row = MenuRow::new(name);
        if is_host {
            row.with_help(help).adjusting(value)
        } else {
            row.with_help(Text::RoomHelpHostOnly).showing(value)
        }
    }

    /// There are never fewer seats than the players who are `present`.
    pub fn stepped(self, terms: &Terms, step: i32, present: usize, context: &Context) -> Terms {
        let Terms { mut kind, mut players } = terms.clone();
        match self {
            Self::Rules => match_terms::step_rules(&mut kind, step, context),
            Self::Rounds => match_terms::step_goal(&mut kind, step),
            Self::Level => match_terms::step_level(&mut kind, step),
            Self::Seats => players = cycle_optional(&Vec::from_iter(present.max(2)..=Seat::MOST), players, step),
        }
        Terms::new(&kind, players)
    }
}
