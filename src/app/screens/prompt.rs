//! A short text, typed or spelled with a pad.

use crate::app::context::Context;
use crate::app::cursor::cycle;
use crate::app::question::Question;
use crate::app::screen::{Reply, Screen, ScreenEvent, Status};
use crate::input::{Button, ButtonLabels, Intent};
use crate::ui::{Align, Painter, Text, TextSize, menu};
use crate::util::text::half_width;

pub struct Prompt {
    question: Question,
    alphabet: Vec<char>,
    text: Vec<char>,
    is_refused: bool,
}

impl Prompt {
    pub fn new(question: Question) -> Self {
        Self { question, alphabet: question.alphabet().chars().collect(), text: Vec::new(), is_refused: false }
    }

    fn add(&mut self, letters: impl Iterator<Item = char>) {
        let known = letters.filter_map(|letter| self.question.accepted_letter(half_width(letter)));
        self.text.extend(known.take(self.question.longest_answer() - self.text.len()));
        self.is_refused = false;
    }

    /// On a keyboard layout without Latin letters, a key types the letter that it is named after.
    fn add_by_key_position(&mut self, button: Button, labels: &ButtonLabels) {
        let Button::Key(key) = button else { return };
        if button.name().len() == 1 && !labels.types_ascii(key) {
            self.add(button.name().chars().filter(char::is_ascii_alphabetic));
        }
    }

    fn confirm(&mut self, context: &Context) -> Reply {
        if self.text.is_empty() {
            return Reply::Back;
        }
        let answer = self.question.read(&String::from_iter(&self.text), context).ok();
        self.is_refused = answer.is_none();
        answer.map_or(Reply::Handled, Reply::Answer)
    }

    /// Up and down change the last letter, right adds one, and left takes it away.
    fn spell(&mut self, intent: Intent) {
        match (intent, self.text.last_mut()) {
            (Intent::Up, Some(last)) => *last = cycle(&self.alphabet, last, 1),
            (Intent::Down, Some(last)) => *last = cycle(&self.alphabet, last, -1),
            (Intent::Up | Intent::Down | Intent::Right, _) => self.add(std::iter::once(self.alphabet[0])),
            (Intent::Left | Intent::Erase, _) => _ = self.text.pop(),
            _ => {}
        }
    }
}

impl Screen for Prompt {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        const LETTERS_SHOWN: usize = 20;
        let colors = painter.colors;
        let legend = context.legend();
        let hints = [
            legend.menu_hint(&[Intent::Up, Intent::Down, Intent::Right], Text::HintChange),
            legend.menu_hint(&[Intent::Confirm], Text::HintDone),
            legend.back(),
        ];
        let mut area = menu::frame(painter, self.question.heading(), &hints, 600, 220);
        let field = area.take_top(96).inset(0, 12);
        let shown: String = self.text[self.text.len().saturating_sub(LETTERS_SHOWN)..].iter().chain(&['_']).collect();
        painter.fill(field, colors.panel);
        painter.text(field.inset(16, 0), Align::Left, TextSize::LARGE, colors.accent, &shown);
        let interpretation = self.question.interpretation(&String::from_iter(&self.text), context);
        painter.text(
            area.take_top(44).inset(14, 0).take_top(32),
            Align::Left,
            TextSize::BODY,
            colors.text,
            &interpretation,
        );
        let color = if self.is_refused { colors.bad } else { colors.muted };
        painter.paragraph(area.inset(14, 0), Align::Left, color, &self.question.help(context));
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        match event {
            ScreenEvent::Intent(Intent::Back) => return Reply::Back,
            ScreenEvent::Intent(Intent::Confirm) => return self.confirm(context),
            ScreenEvent::Intent(intent) => self.spell(intent),
            ScreenEvent::Typed(text) | ScreenEvent::Pasted(text) => self.add(text.chars()),
            ScreenEvent::Press { button, .. } => {
                self.add_by_key_position(button, &context.devices.labels);
                // It may be a menu key too.
                return Reply::Ignored;
            }
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }

    fn status(&self, _context: &Context) -> Status {
        Status::typing()
    }
}
