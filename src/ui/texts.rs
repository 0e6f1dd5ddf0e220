//! The words on the screen, from `assets/text`.

use std::fmt::Display;

// `Text` has a variant for each key. `KEYS`, `ENGLISH` and `JAPANESE` are in its order.
include!(concat!(env!("OUT_DIR"), "/texts.rs"));

/// The texts of one language.
#[derive(Clone, Copy)]
pub struct Texts(pub(super) &'static [&'static str]);

/// What something is called, and a line that explains it.
#[derive(Clone, Copy, PartialEq)]
pub struct Wording {
    pub name: Text,
    pub help: Text,
}

impl Wording {
    pub const fn new(name: Text, help: Text) -> Self {
        Self { name, help }
    }
}

/// A text that is looked up when it is drawn, or one that is ready.
#[derive(Clone)]
pub enum Label {
    Text(Text),
    Literal(String),
}

impl Label {
    /// A text's key, which is the same in every language.
    pub fn name(&self) -> &str {
        match self {
            Self::Text(text) => KEYS[*text as usize],
            Self::Literal(words) => words,
        }
    }
}

impl Default for Label {
    fn default() -> Self {
        Self::Literal(String::new())
    }
}

impl From<Text> for Label {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<String> for Label {
    fn from(words: String) -> Self {
        Self::Literal(words)
    }
}

impl Texts {
    pub const ENGLISH: Self = Self(ENGLISH);
    pub const JAPANESE: Self = Self(JAPANESE);

    /// The index of the key's text in every language.
    pub(super) fn index_of(key: &str) -> Option<usize> {
        KEYS.binary_search(&key).ok()
    }

    pub fn get(self, text: Text) -> &'static str {
        self.0[text as usize]
    }

    pub fn show(self, label: &Label) -> &str {
        match label {
            Label::Text(text) => self.get(*text),
            Label::Literal(words) => words,
        }
    }

    /// The text with `{0}`, `{1}` and so on filled in. What is filled in is never read as a placeholder.
    pub fn fill(self, text: Text, values: &[&dyn Display]) -> String {
        let mut parts = self.get(text).split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let placeholder =
                part.split_once('}').and_then(|(index, rest)| Some((values.get(index.parse::<usize>().ok()?)?, rest)));
            match placeholder {
                Some((value, rest)) => filled += &format!("{value}{rest}"),
                None => filled += &format!("{{{part}"),
            }
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_has_its_key_and_its_words_in_each_language() {
        assert_eq!(Label::from(Text::ModeHelpDig).name(), "mode.help.dig");
        assert_eq!([Texts::ENGLISH, Texts::JAPANESE].map(|texts| texts.get(Text::ModeDig)), ["Dig", "掘り"]);
    }

    #[test]
    fn a_filled_in_value_stays_text() {
        assert_eq!(Texts::ENGLISH.fill(Text::ChoiceAtLevel, &[&"{1}", &7]), "{1} Lv 7");
    }
}
