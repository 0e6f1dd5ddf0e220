//! The built-in languages, and those that the player's `text` folder adds.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Text, Texts};
use crate::util::io::read_regular;
use crate::util::names::plain_name;
use crate::util::text::{self, printable, quote};

const LARGEST_FILE: u64 = 256 << 10;
const MOST_FILES: usize = 64;
const LONGEST_TEXT: usize = 400;
/// Per file. More would only bury the first ones.
const MOST_WARNINGS: usize = 10;

/// Each language's name and texts. English is the first.
pub struct Languages(Vec<(String, Texts)>);

impl Default for Languages {
    fn default() -> Self {
        Self(vec![("en".into(), Texts::ENGLISH), (Self::JAPANESE.into(), Texts::JAPANESE)])
    }
}

impl Languages {
    /// The language that needs a font from the system.
    pub const JAPANESE: &str = "ja";

    /// Also returns warnings. What a file leaves out is English, or the built-in language of its name.
    /// The texts are leaked, so call this only once.
    pub fn with_files(paths: &[impl AsRef<Path>]) -> (Self, Vec<String>) {
        let (mut languages, mut warnings) = (Self::default(), Vec::new());
        for (index, path) in paths.iter().map(AsRef::as_ref).enumerate() {
            let stem = printable(&path.file_stem().unwrap_or_default().to_string_lossy(), 60);
            match read(path, index) {
                Ok(file) => {
                    let problems = languages.add(plain_name(&stem), &file).into_iter().take(MOST_WARNINGS);
                    warnings.extend(problems.map(|problem| format!("text/{stem}.txt, {problem}.")));
                }
                Err(error) => warnings.push(format!("text/{stem}.txt, {error:#}. The language is left out.")),
            }
        }
        (languages, warnings)
    }

    /// Returns what is wrong with each line that was skipped.
    fn add(&mut self, name: String, file: &str) -> Vec<String> {
        let mut texts = self.get(&name).0.to_vec();
        let mut problems = Vec::new();
        if self.0.iter().all(|(known, _)| *known != name) {
            texts[Text::LanguageName as usize] = name.clone().leak();
        }
        let lines = file.lines().map(str::trim).zip(1..);
        for (line, number) in lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')) {
            match parse(line) {
                Ok((index, text)) => texts[index] = text.leak(),
                Err(cause) => problems.push(format!("line {number}: {cause}")),
            }
        }
        let texts = Texts(texts.leak());
        match self.0.iter_mut().find(|(known, _)| *known == name) {
            Some((_, known)) => *known = texts,
            None => self.0.push((name, texts)),
        }
        problems
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|(name, _)| name.as_str()).collect()
    }

    /// English if there is none of that name.
    pub fn get(&self, name: &str) -> Texts {
        self.0.iter().find(|(known, _)| known == name).unwrap_or(&self.0[0]).1
    }

    /// For `pt-BR` that is `pt_br`, or else `pt`, or else English.
    pub fn name_for_locale(&self, locale: &str) -> &str {
        let locale = plain_name(locale);
        let named = |wanted: &str| self.names().into_iter().find(|&name| name == wanted);
        named(&locale).or_else(|| named(locale.split('_').next()?)).unwrap_or(&self.0[0].0)
    }
}

fn read(path: &Path, index: usize) -> Result<String> {
    ensure!(index < MOST_FILES, "only {MOST_FILES} files are read");
    Ok(text::decode(&read_regular(path, LARGEST_FILE)?)?)
}

/// A text's index and its words.
fn parse(line: &str) -> Result<(usize, String)> {
    let (key, words) = line.split_once('=').context("expected key = text")?;
    let (key, words) = (key.trim().to_ascii_lowercase(), words.trim());
    let index = Texts::index_of(&key).with_context(|| format!("no text has the key {}", quote(&key)))?;
    ensure!(!words.is_empty(), "{key} has no text");
    ensure!(words.chars().count() <= LONGEST_TEXT, "{key} is longer than {LONGEST_TEXT} letters");
    let english = Texts::ENGLISH.0[index];
    let has_same = |number: u8| words.contains(&format!("{{{number}}}")) == english.contains(&format!("{{{number}}}"));
    ensure!((0..10).all(has_same), "{key} needs the same numbers in braces as {english:?}");
    Ok((index, printable(words, LONGEST_TEXT)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(name: &str, bytes: &[u8]) -> (Languages, Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        Languages::with_files(&[path])
    }

    #[test]
    fn a_file_adds_a_language_however_it_is_saved() {
        let text = "# Deutsch\r\nTitle.Quit=Schließen \r\n\r\n  goal.lines = {0} Reihen {so}";
        let utf16: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), format!("\u{FEFF}{text}").as_bytes(), &utf16] {
            let (languages, warnings) = load("DE.txt", bytes);
            let texts = languages.get(languages.name_for_locale("de-AT"));
            assert_eq!(warnings, [""; 0]);
            assert_eq!(
                [Text::TitleQuit, Text::ModeDig, Text::LanguageName].map(|text| texts.get(text)),
                ["Schließen", "Dig", "de"]
            );
            assert_eq!(texts.fill(Text::GoalLines, &[&40]), "40 Reihen {so}");
        }
    }

    #[test]
    fn a_bad_line_is_named_and_the_rest_is_used() {
        let (languages, warnings) =
            load("ja.txt", b"title.quit\nno.such = x\ngoal.lines = lines\nmode.dig =\nhint.back = <");
        assert!(
            warnings.iter().zip(1..).all(|(warning, line)| warning.starts_with(&format!("text/ja.txt, line {line}: ")))
        );
        assert_eq!(warnings.len(), 4);
        assert_eq!([Text::ModeDig, Text::HintBack].map(|text| languages.get("ja").get(text)), ["掘り", "<"]);
    }

    #[test]
    fn a_huge_or_binary_file_is_left_out() {
        for bytes in [vec![b'#'; LARGEST_FILE as usize + 1], b"\x89PNG\0".to_vec()] {
            let (languages, warnings) = load("xx.txt", &bytes);
            assert_eq!(languages.names(), ["en", "ja"]);
            assert!(warnings[0].ends_with("The language is left out."));
        }
    }
}
