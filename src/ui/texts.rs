//! The words on the screen, from `assets/text`.

use foldhash::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

use crate::game::modes::Goal;
use crate::game::{Choice, Rules};

const ENGLISH: &str = include_str!("../../assets/text/en.txt");
const JAPANESE: &str = include_str!("../../assets/text/ja.txt");

pub struct Texts(HashMap<&'static str, &'static str>);

fn entries(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    file.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "))
}

impl Texts {
    pub fn english() -> Self {
        Self(entries(ENGLISH).collect())
    }

    pub fn japanese() -> Self {
        Self(entries(JAPANESE).collect())
    }

    /// The English text for `group.name`, whatever the language.
    pub fn in_english(group: &str, name: &str) -> &'static str {
        static TEXTS: LazyLock<Texts> = LazyLock::new(Texts::english);
        TEXTS.of(group, name)
    }

    pub fn get(&self, key: &str) -> &'static str {
        debug_assert!(self.0.contains_key(key), "there is no text for {key}");
        self.0.get(key).copied().unwrap_or("?")
    }

    /// The text for `group.name`.
    pub fn of(&self, group: &str, name: &str) -> &'static str {
        self.get(&format!("{group}.{name}"))
    }

    /// The text with `{0}`, `{1}` and so on filled in. What is filled in is never read as a placeholder.
    pub fn fill(&self, key: &str, values: &[&dyn Display]) -> String {
        let mut parts = self.get(key).split('{');
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |text, part| {
            let (index, rest) = part.split_once('}').unwrap_or_default();
            let value = index.parse().ok().and_then(|index: usize| values.get(index));
            format!("{text}{}{rest}", value.map_or(String::new(), ToString::to_string))
        })
    }

    pub fn rules(&self, rules: &Rules) -> &'static str {
        self.of("rules", rules.id)
    }

    /// The mode, with its goal unless that goes without saying.
    pub fn mode(&self, choice: Choice) -> String {
        let name = self.of("mode", choice.mode.id);
        match choice.goal {
            goal if choice.mode.goal == Goal::Rounds
                || (goal == choice.mode.usual_goal(choice.rules) && !choice.ranks_by_time()) =>
            {
                name.into()
            }
            0 => self.get("goal.endless").into(),
            goal => format!("{name} {goal}"),
        }
    }

    /// As in `NES Marathon Lv 18`.
    pub fn choice(&self, choice: Choice) -> String {
        let name = format!("{} {}", self.rules(choice.rules), self.mode(choice));
        let is_usual = choice.level == *choice.mode.levels(choice.rules).start();
        if is_usual { name } else { self.fill("choice.at_level", &[&name, &choice.level]) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_languages_have_the_same_keys_and_placeholders() {
        let outline = |file| {
            let placeholders =
                |text: &str| (0..9).filter(|index| text.contains(&format!("{{{index}}}"))).collect::<Vec<_>>();
            entries(file).map(|(key, text)| (key, placeholders(text))).collect::<Vec<_>>()
        };
        for (english, japanese) in outline(ENGLISH).into_iter().zip(outline(JAPANESE)) {
            assert_eq!(english, japanese);
        }
        assert_eq!([Texts::english().0.len(), Texts::japanese().0.len()], [entries(ENGLISH).count(); 2]);
    }

    #[test]
    fn a_filled_in_value_stays_text() {
        assert_eq!(Texts::english().fill("choice.at_level", &[&"{1}", &7]), "{1} Lv 7");
    }
}
