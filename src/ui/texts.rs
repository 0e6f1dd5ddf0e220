//! The words on the screen, from `assets/text`.

use foldhash::HashMap;
use std::fmt::Display;

use crate::game::modes::{self, Goal};
use crate::game::{Choice, Rules, rules};

const ENGLISH: &str = include_str!("../../assets/text/en.txt");
const JAPANESE: &str = include_str!("../../assets/text/ja.txt");

pub struct Texts(HashMap<String, &'static str>);

fn entries(file: &'static str) -> impl Iterator<Item = (String, &'static str)> {
    let lines = file.lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(" = ")).map(|(key, text)| (key.to_owned(), text))
}

/// The words that rule sets and modes bring with them.
fn game_entries() -> impl Iterator<Item = (String, &'static str)> {
    let rules = rules::ALL.iter().map(|rules| ("rules", rules.id, rules.name, rules.help));
    let modes = modes::ALL.iter().map(|mode| ("mode", mode.id, mode.name, mode.help));
    let both = |(group, id, name, help)| [(format!("{group}.{id}"), name), (format!("{group}.help.{id}"), help)];
    rules.chain(modes).flat_map(both)
}

/// Seconds since 1970, in the player's time zone.
pub fn date(seconds: i64, format: &str) -> String {
    let time = jiff::Timestamp::from_second(seconds).unwrap_or_default();
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime(format).to_string()
}

impl Texts {
    pub fn english() -> Self {
        Self(game_entries().chain(entries(ENGLISH)).collect())
    }

    pub fn japanese() -> Self {
        Self(game_entries().chain(entries(JAPANESE)).collect())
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
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn the_languages_have_the_same_keys_and_placeholders() {
        let outline = |texts: Texts| -> BTreeMap<String, Vec<u8>> {
            let placeholders = |text: &str| (0..9).filter(|index| text.contains(&format!("{{{index}}}"))).collect();
            texts.0.into_iter().map(|(key, text)| (key, placeholders(text))).collect()
        };
        assert_eq!(outline(Texts::english()), outline(Texts::japanese()));
    }

    #[test]
    fn no_key_is_given_twice() {
        for file in [ENGLISH, JAPANESE] {
            assert_eq!(entries(file).collect::<BTreeMap<_, _>>().len(), entries(file).count());
        }
    }

    #[test]
    fn a_filled_in_value_stays_text() {
        assert_eq!(Texts::english().fill("choice.at_level", &[&"{1}", &7]), "{1} Lv 7");
    }
}
