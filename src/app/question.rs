//! What a prompt can ask for, and what it answers.

use super::context::Context;
use crate::bot::Placement;
use crate::bot::solver::Pattern;
use crate::game::{Handling, PieceKind, Seat};
use crate::learn::Puzzle;
use crate::settings::{HandlingField, ValueError};
use crate::ui::{Text, words};

#[derive(Clone, Copy)]
pub enum Question {
    /// A number for one field of a seat's handling.
    Handling(Seat, HandlingField),
    Queue,
    /// A queue that may be a pattern.
    Pattern,
}

pub enum Answer {
    /// The seat's handling, with the field changed.
    Handling(Handling),
    Queue(Vec<PieceKind>),
    Pattern(Pattern),
    /// It may be empty.
    Text(String),
    /// How the player solved the puzzle that was tried.
    Solution(Vec<Placement>),
    /// The player has solved a retry, and wants the next.
    Retried,
}

impl Question {
    pub fn heading(self) -> Text {
        match self {
            Self::Handling(_, field) => words::handling_field(field).name,
            Self::Queue | Self::Pattern => Text::ToolQueue,
        }
    }

    pub fn help(self, context: &Context) -> String {
        let texts = context.texts;
        let (seat, field) = match self {
            Self::Handling(seat, field) => (seat, field),
            Self::Queue => return texts.get(Text::PromptQueue).into(),
            Self::Pattern => return texts.get(Text::PromptPattern).into(),
        };
        let value = words::setting_value(field, context.settings.handling_at(seat), texts);
        let request = if field == HandlingField::SoftDrop { Text::PromptFactor } else { Text::PromptNumber };
        format!("{} {}", texts.fill(Text::PromptNow, &[&value]), texts.get(request))
    }

    /// The letters that a pad steps through.
    pub fn alphabet(self) -> &'static str {
        match self {
            Self::Handling(_, HandlingField::SoftDrop) => "0123456789",
            Self::Handling(..) => "0123456789.fm",
            Self::Queue => "IOTSZJL",
            Self::Pattern => "IOTSZJL*[]^!p234567,;",
        }
    }

    /// The letter as it goes into the answer, if it does. A number keeps stray letters, and is then refused: dropping
    /// one could turn it into another number.
    pub fn accepted_letter(self, letter: char) -> Option<char> {
        match self {
            Self::Handling(..) => letter.is_ascii_graphic().then(|| letter.to_ascii_lowercase()),
            Self::Queue => PieceKind::from_letter(letter).map(PieceKind::letter),
            Self::Pattern => self.alphabet().chars().chain(['1']).find(|known| known.eq_ignore_ascii_case(&letter)),
        }
    }

    pub fn longest_answer(self) -> usize {
        match self {
            Self::Handling(..) => 20,
            Self::Queue | Self::Pattern => 1000,
        }
    }

    /// The error says what is wrong, if the help does not.
    pub fn read(self, text: &str, context: &Context) -> Result<Answer, Option<Text>> {
        let (seat, field) = match self {
            Self::Handling(seat, field) => (seat, field),
            Self::Queue => return PieceKind::parse_all(text).map(Answer::Queue).or(Err(None)),
            Self::Pattern => {
                let pattern = text.parse().ok().filter(|pattern: &Pattern| pattern.length() <= Puzzle::MOST_PIECES);
                return pattern.map(Answer::Pattern).ok_or(None);
            }
        };
        let mut handling = context.settings.handling_at(seat);
        match field.parse_typed(text, &mut handling) {
            Ok(()) => Ok(Answer::Handling(handling)),
            Err(ValueError::LooksLikeFrames(_)) => Err(Some(Text::PromptWhichUnit)),
            Err(_) => Err(None),
        }
    }

    /// How the text so far is understood.
    pub fn interpretation(self, text: &str, context: &Context) -> String {
        match (self, self.read(text, context)) {
            (Self::Handling(_, field), Ok(Answer::Handling(handling))) => {
                format!("= {}", words::setting_value(field, handling, context.texts))
            }
            (_, Ok(Answer::Pattern(pattern))) => context.texts.fill(Text::PromptPieces, &[&pattern.length()]),
            (_, Err(Some(problem))) => context.texts.get(problem).into(),
            _ => String::new(),
        }
    }
}
