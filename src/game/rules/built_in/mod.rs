//! The rule sets that come with the game, a file each.

mod arcade;
mod classic;
mod cycle;
mod modern;
mod nes;
mod pivot;
mod walled;

use std::sync::{Arc, LazyLock};

use super::Rules;
use crate::util::names::{UnknownName, find_named};

/// In the menu's order. The first is the default. Those that share a menu entry (`ui/look.rs`) must be neighbours.
const CURRENT: &[fn() -> Rules] =
    &[classic::rules, modern::rules, nes::rules, arcade::rules, cycle::rules, walled::rules, pivot::rules];

/// Earlier versions of rule sets, which only stored games still use.
const RETIRED: &[fn() -> Rules] = &[];

pub fn all() -> &'static [Arc<Rules>] {
    static ALL: LazyLock<Vec<Arc<Rules>>> = LazyLock::new(|| CURRENT.iter().map(|make| Arc::new(make())).collect());
    &ALL
}

pub fn classic() -> Arc<Rules> {
    Arc::new(classic::rules())
}

pub fn modern() -> Arc<Rules> {
    Arc::new(modern::rules())
}

/// The newest version of the rule set with this id.
pub fn named(name: &str) -> Result<Arc<Rules>, UnknownName> {
    find_named(name, all(), |rules| &rules.id).cloned()
}

pub fn of_version(id: &str, version: u32) -> Option<Arc<Rules>> {
    let retired = RETIRED.iter().map(|make| Arc::new(make()));
    all().iter().cloned().chain(retired).find(|rules| rules.id == id && rules.version == version)
}
