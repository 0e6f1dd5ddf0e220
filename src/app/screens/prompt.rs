//! A short text, typed or spelled with a pad.

use crate::app::page::cycle;
use crate::app::{Context, Screen, Step};
use crate::input::{Button, Device, Intent};
use crate::ui::{Align, Painter, Size, hints, menu};

type Check = Box<dyn Fn(&str) -> Result<(), String>>;

pub struct Prompt {
    heading: &'static str,
    help: &'static str,
    alphabet: Vec<char>,
    longest: usize,
    check: Check,
    text: Vec<char>,
    problem: Option<String>,
}

impl Prompt {
    /// `help` is a text's key. Only a text that passes `check` is given as the answer.
    pub fn new(
        heading: &'static str,
        help: &'static str,
        alphabet: &str,
        longest: usize,
        check: impl Fn(&str) -> Result<(), String> + 'static,
    ) -> Self {
        Self {
            heading,
            help,
            alphabet: alphabet.chars().collect(),
            longest,
            check: Box::new(check),
            text: Vec::new(),
            problem: None,
        }
    }

    fn add(&mut self, letters: impl Iterator<Item = char>) {
        let known = letters.map(|letter| letter.to_ascii_uppercase()).filter(|letter| self.alphabet.contains(letter));
        self.text.extend(known.take(self.longest - self.text.len()));
        self.problem = None;
    }
}

impl Screen for Prompt {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        const SHOWN: usize = 20;
        let (mut area, ink) = (painter.area.inset(24, 12), painter.ink);
        painter.bare_panel(area);
        menu::heading(painter, area.take_top(76), self.heading);
        let hints = [
            (&[Intent::Up, Intent::Down, Intent::Right][..], "hint.spell"),
            (&[Intent::Confirm], "hint.done"),
            (&[Intent::Back], "hint.back"),
        ];
        hints::row(painter, area.take_bottom(hints::HEIGHT), &context.menu_hints(&hints));
        let field = area.take_top(96).inset(0, 12);
        let shown: String = self.text[self.text.len().saturating_sub(SHOWN)..].iter().chain(&['_']).collect();
        painter.fill(field, ink.panel);
        painter.text(field.inset(16, 0), Align::Left, Size::LARGE, ink.accent, &shown);
        area = painter.paragraph(area.inset(14, 0), Align::Left, ink.muted, context.texts.get(self.help));
        painter.paragraph(area, Align::Left, ink.bad, self.problem.as_deref().unwrap_or_default());
    }

    fn intent(&mut self, intent: Intent, _context: &mut Context) -> Step {
        let text: String = self.text.iter().collect();
        match (intent, self.text.last_mut()) {
            (Intent::Back, _) | (Intent::Confirm, None) => return Step::Back,
            (Intent::Confirm, _) => match (self.check)(&text) {
                Ok(()) => return Step::Answer(text),
                Err(problem) => self.problem = Some(problem),
            },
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
