//! The rule sets that come with the game. They are the files of `assets/rules`, read as a player's are.

use std::sync::{Arc, LazyLock};

use anyhow::Context;

use super::Rules;
use super::file::{self, Base, RuleFile};
use super::parts::Quirk;
use crate::game::Mode;
use crate::util::names::{UnknownName, find_named, plain_name};

/// Each file's name, the id of its rule set, and its text. Of the versions of an id the newest has the id as its name.
/// Challenge codes hold a place in this list, so a file is only ever added at its end.
const FILES: [(&str, &str, &str); 11] = [
    ("classic", "classic", include_str!("../../../assets/rules/classic.toml")),
    ("modern", "modern", include_str!("../../../assets/rules/modern.toml")),
    ("league", "league", include_str!("../../../assets/rules/league.toml")),
    ("nes", "nes", include_str!("../../../assets/rules/nes.toml")),
    ("nes-match", "nes-match", include_str!("../../../assets/rules/nes-match.toml")),
    ("arcade", "arcade", include_str!("../../../assets/rules/arcade.toml")),
    ("cycle", "cycle", include_str!("../../../assets/rules/cycle.toml")),
    ("walled", "walled", include_str!("../../../assets/rules/walled.toml")),
    ("pivot", "pivot", include_str!("../../../assets/rules/pivot.toml")),
    ("modern-1", "modern", include_str!("../../../assets/rules/modern-1.toml")),
    ("nes-1", "nes", include_str!("../../../assets/rules/nes-1.toml")),
];
/// In the menu's order. The first is the default. Unlike [`all`], this reads no file.
pub const IDS: [&str; 9] = ["classic", "modern", "nes", "arcade", "league", "nes-match", "cycle", "walled", "pivot"];

/// Every built-in rule set, with the earlier versions, which only stored games still use.
pub fn every_version() -> &'static [Arc<Rules>] {
    static EVERY: LazyLock<Vec<Arc<Rules>>> = LazyLock::new(|| {
        let mut read: Vec<Arc<Rules>> = Vec::new();
        for (name, id, text) in FILES {
            let earlier = |name: &str| Ok(Base::Rules(read[place_of(name).context("no such file")?].clone()));
            let file = RuleFile { id: id.into(), origin: name.into(), bytes: text.into() };
            let rules = file::read(&file, &earlier).expect("a test reads every built-in file");
            read.push(Arc::new(Rules { is_built_in: true, ..rules }));
        }
        read
    });
    &EVERY
}

fn place_of(file_name: &str) -> Option<usize> {
    FILES.iter().position(|(name, ..)| plain_name(name) == plain_name(file_name))
}

/// By the name of its file, which for an earlier version is as in `nes-1`.
pub fn in_file(name: &str) -> Option<Arc<Rules>> {
    Some(every_version()[place_of(name)?].clone())
}

/// The newest version of each.
pub fn all() -> &'static [Arc<Rules>] {
    static ALL: LazyLock<Vec<Arc<Rules>>> = LazyLock::new(|| IDS.into_iter().filter_map(in_file).collect());
    &ALL
}

pub fn classic() -> Arc<Rules> {
    all()[0].clone()
}

pub fn modern() -> Arc<Rules> {
    all()[1].clone()
}

/// The newest version of the rule set with this id.
pub fn named(name: &str) -> Result<Arc<Rules>, UnknownName> {
    find_named(name, all(), |rules| &rules.id).cloned()
}

pub fn of_version(id: &str, version: u32) -> Option<Arc<Rules>> {
    every_version().iter().find(|rules| rules.id == id && rules.version == version).cloned()
}

/// Whether its id and version are enough to name it.
pub fn is_built_in(rules: &Rules) -> bool {
    of_version(&rules.id, rules.version).as_deref() == Some(rules)
}

/// Whether a later version has changed what a game measured, so that its result cannot be set against new ones. Of the
/// corrections so far only one has: the level's first rise, which now comes later after a start above 19.
pub fn is_outdated(played: &Rules, mode: Mode, level: u32, lines: u32) -> bool {
    const OLD_TRANSITION: u32 = 140;
    played.has_quirk(Quirk::ShortTransition) && !mode.has_stages() && level > 19 && lines >= OLD_TRANSITION
}
