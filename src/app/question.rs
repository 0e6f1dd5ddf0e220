//! What a prompt can ask for, and what it answers.

use super::context::Context;
use crate::game::{Handling, PieceKind, SoftDrop};
use crate::settings::{HandlingField, SettingField};
use crate::ui::{Text, words};

#[derive(Clone, Copy)]
pub enum Question {
    /// A number for one of the handling's fields.
    Handling(HandlingField),
    Queue,
}

pub enum Answer {
    /// The player's, with the field changed.
    Handling(Handling),
    Queue(Vec<PieceKind>),
}

impl Question {
    pub fn heading(self) -> Text {
        match self {
            Self::Handling(field) => words::handling_field(field).name,
            Self::Queue => Text::ToolQueue,
        }
    }

    pub fn help(self, context: &Context) -> String {
        let texts = context.texts;
        let Self::Handling(field) = self else { return texts.get(Text::PromptQueue).into() };
        let value = words::setting_value(field, context.settings.handling, texts);
        let request = if field == HandlingField::SoftDrop { Text::PromptFactor } else { Text::PromptNumber };
        format!("{} {}", texts.fill(Text::PromptNow, &[&value]), texts.get(request))
    }

    /// The letters that can be typed, in the order that a pad steps through them.
    pub fn alphabet(self) -> &'static str {
        match self {
            Self::Handling(_) => "0123456789",
            Self::Queue => "IOTSZJL",
        }
    }

    pub fn longest_answer(self) -> usize {
        match self {
            Self::Handling(_) => 4,
            Self::Queue => 1000,
        }
    }

    /// None if the text is no valid answer.
    pub fn read(self, text: &str, mut handling: Handling) -> Option<Answer> {
        match self {
            Self::Queue => return PieceKind::parse_all(text).ok().map(Answer::Queue),
            // Only digits can be typed, so 0 stands for "instant".
            Self::Handling(HandlingField::SoftDrop) if text.parse() == Ok(0) => handling.soft_drop = SoftDrop::Instant,
            Self::Handling(field) => field.value(&mut handling).parse(text).ok()?,
        }
        Some(Answer::Handling(handling))
    }
}
