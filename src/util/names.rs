//! Looking things up by a name that a person typed.

use strum::VariantArray;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("expected one of {}", .known.join(", "))]
pub struct UnknownName {
    known: Vec<String>,
}

/// A name as our tables spell it: letter case, extra spaces and the kind of separator do not matter.
pub fn plain_name(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join("_").to_lowercase().replace('-', "_")
}

pub fn find_named<'a, T>(name: &str, items: &'a [T], name_of: impl Fn(&T) -> &str) -> Result<&'a T, UnknownName> {
    let wanted = plain_name(name);
    let found = items.iter().find(|item| plain_name(name_of(item)) == wanted);
    found.ok_or_else(|| UnknownName { known: items.iter().map(|item| name_of(item).to_owned()).collect() })
}

/// The known name that a mistyped one most likely stands for.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const MOST_SLIPS: usize = 2;
    const LONGEST_NAME: usize = 60;
    if name.len() > LONGEST_NAME {
        return None;
    }
    let slips = |other: &&str| strsim::osa_distance(name, other);
    known.min_by_key(slips).filter(|other| slips(other) <= MOST_SLIPS.min(other.len() / 3))
}

/// An enum whose variants have names in files and on the command line.
pub trait Named: VariantArray + Copy + Into<&'static str> {
    fn name(self) -> &'static str {
        self.into()
    }

    fn named(name: &str) -> Result<Self, UnknownName> {
        find_named(name, Self::VARIANTS, |variant| variant.name()).copied()
    }
}

impl<T: VariantArray + Copy + Into<&'static str>> Named for T {}
