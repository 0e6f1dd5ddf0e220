//! A short text, typed or spelled with a pad.

use crate::app::page::cycle;
use crate::app::{Context, Screen, Step};
use crate::input::{Button, Device, Intent};
use crate::ui::{Align, Painter, Size, menu};

pub struct Prompt {
    heading: &'static str,
    help: String,
    alphabet: Vec<char>,
    longest: usize,
    is_valid: fn(&str) -> bool,
    text: Vec<char>,
    is_refused: bool,
}

impl Prompt {
    /// Only a valid text is given as the answer.
    pub fn new(
        heading: &'static str,
        help: String,
        alphabet: &str,
        longest: usize,
        is_valid: fn(&str) -> bool,
    ) -> Self {
        let alphabet = alphabet.chars().collect();
        Self { heading, help, alphabet, longest, is_valid, text: Vec::new(), is_refused: false }
    }

    fn add(&mut self, letters: impl Iterator<Item = char>) {
        let known = letters.map(|letter| letter.to_ascii_uppercase()).filter(|letter| self.alphabet.contains(letter));
        self.text.extend(known.take(self.longest - self.text.len()));
        self.is_refused = false;
    }
}

impl Screen for Prompt {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        const SHOWN: usize = 20;
        let ink = painter.ink;
        let hints = [
            (&[Intent::Up, Intent::Down, Intent::Right][..], "hint.change"),
            (&[Intent::Confirm], "hint.done"),
            (&[Intent::Back], "hint.back"),
        ];
        let mut area = menu::frame(painter, self.heading, &context.menu_hints(&hints));
        let field = area.take_top(96).inset(0, 12);
        let shown: String = self.text[self.text.len().saturating_sub(SHOWN)..].iter().chain(&['_']).collect();
        painter.fill(field, ink.panel);
        painter.text(field.inset(16, 0), Align::Left, Size::LARGE, ink.accent, &shown);
        painter.paragraph(
            area.inset(14, 0),
            Align::Left,
            if self.is_refused { ink.bad } else { ink.muted },
            &self.help,
        );
    }

    fn intent(&mut self, intent: Intent, _context: &mut Context) -> Step {
        let text: String = self.text.iter().collect();
        match (intent, self.text.last_mut()) {
            (Intent::Back, _) | (Intent::Confirm, None) => return Step::Back,
            (Intent::Confirm, _) if (self.is_valid)(&text) => return Step::Answer(text),
            (Intent::Confirm, _) => self.is_refused = true,
            (Intent::Up, Some(last)) => *last = cycle(&self.alphabet, last, 1),
            (Intent::Down, Some(last)) => *last = cycle(&self.alphabet, last, -1),
            (Intent::Up | Intent::Down | Intent::Right, _) => self.add(std::iter::once(self.alphabet[0])),
            (Intent::Left | Intent::Erase, _) => drop(self.text.pop()),
            _ => {}
        }
        Step::Stay
    }

    /// A layout without Latin letters types them by their place.
    fn press(&mut self, _device: Device, button: Button, context: &mut Context) -> Option<Step> {
        if !context.labels.of(button).is_ascii() && button.name().len() == 1 && matches!(button, Button::Key(_)) {
            self.add(button.name().chars().filter(char::is_ascii_alphabetic));
        }
        None
    }

    fn typed(&mut self, text: &str, _context: &mut Context) -> Step {
        self.add(text.chars());
        Step::Stay
    }

    fn pasted(&mut self, text: &str, context: &mut Context) -> Step {
        self.typed(text, context)
    }

    fn is_typing(&self) -> bool {
        true
    }
}
