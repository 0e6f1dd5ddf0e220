//! What a puzzle or an opener says, in each of its languages.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::util::text::{columns, printable};
use crate::util::toml::Pair;

/// Any of the texts may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Words {
    pub title: String,
    /// Shown on request.
    pub hint: String,
    /// Always shown. A puzzle that has one first plays its solution.
    pub lesson: String,
}

/// By the language's code.
pub type Translations = BTreeMap<String, Words>;

impl Words {
    /// In columns, of which a Japanese letter takes two.
    pub const LONGEST_TITLE: usize = 64;
    pub const LONGEST_TEXT: usize = 200;

    /// What is not translated stays as it is.
    pub fn translated(&self, translations: &Translations, language: &str) -> Self {
        let Some(translation) = translations.get(language) else { return self.clone() };
        let pick =
            |translated: &str, original: &str| String::from(if translated.is_empty() { original } else { translated });
        Self {
            title: pick(&translation.title, &self.title),
            hint: pick(&translation.hint, &self.hint),
            lesson: pick(&translation.lesson, &self.lesson),
        }
    }

    pub(super) fn read(&mut self, pair: &Pair) -> Result<()> {
        let (text, longest) = match pair.key.as_str() {
            "title" => (&mut self.title, Self::LONGEST_TITLE),
            "hint" => (&mut self.hint, Self::LONGEST_TEXT),
            "lesson" => (&mut self.lesson, Self::LONGEST_TEXT),
            _ => bail!("a language's table has only title, hint and lesson; put other keys above the first table"),
        };
        let plain = printable(&pair.text, usize::MAX);
        *text = plain.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        ensure!(columns(text) <= longest, "the most is {longest} letters, or half as many Japanese ones");
        Ok(())
    }
}
