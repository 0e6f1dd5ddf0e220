//! What a prompt can ask for, and what it answers.

use super::context::Context;
use crate::game::{Handling, PieceKind, Seat};
use crate::settings::{HandlingField, ValueError};
use crate::ui::{Text, words};

#[derive(Clone, Copy)]
pub enum Question {
    /// A number for one field of a seat's handling.
    Handling(Seat, HandlingField),
    Queue,
}

pub enum Answer {
    /// The seat's, with the field changed.
    Handling(Handling),
    Queue(Vec<PieceKind>),
    /// It may be empty.
    Name(String),
}

impl Question {
    pub fn heading(self) -> Text {
        match self {
            Self::Handling(_, field) => words::handling_field(field).name,
            Self::Queue => Text::ToolQueue,
        }
    }

    pub fn help(self, context: &Context) -> String {
        let texts = context.texts;
        let Self::Handling(seat, field) = self else { return texts.get(Text::PromptQueue).into() };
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
        }
    }

    /// The letter as it goes into the answer. A number keeps them all, since it would be another without one.
    pub fn accepted(self, letter: char) -> Option<char> {
        match self {
            Self::Handling(..) => letter.is_ascii_graphic().then(|| letter.to_ascii_lowercase()),
            Self::Queue => PieceKind::from_letter(letter).map(PieceKind::letter),
        }
    }

    pub fn longest_answer(self) -> usize {
        match self {
            Self::Handling(..) => 20,
            Self::Queue => 1000,
        }
    }

    /// The error says what is wrong, if the help does not.
    pub fn read(self, text: &str, context: &Context) -> Result<Answer, Option<Text>> {
        let Self::Handling(seat, field) = self else {
            return PieceKind::parse_all(text).map(Answer::Queue).or(Err(None));
        };
        let mut handling = context.settings.handling_at(seat);
        match field.parse_typed(text, &mut handling) {
            Ok(()) => Ok(Answer::Handling(handling)),
            Err(ValueError::LooksLikeFrames(_)) => Err(Some(Text::PromptWhichUnit)),
            Err(_) => Err(None),
        }
    }

    /// How the text so far is understood.
    pub fn reading(self, text: &str, context: &Context) -> String {
        match (self, self.read(text, context)) {
            (Self::Handling(_, field), Ok(Answer::Handling(handling))) => {
                format!("= {}", words::setting_value(field, handling, context.texts))
            }
            (_, Err(Some(problem))) => context.texts.get(problem).into(),
            _ => String::new(),
        }
    }
}
