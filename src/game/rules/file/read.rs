//! Reading a rule file. Whatever cannot be used refuses the whole file, with its line and a remedy.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::keys::{LONGEST_NAME, visit_all};
use super::{conflict, kicks};
use crate::game::Rules;
use crate::util::names::nearest;
use crate::util::text::printable;
use crate::util::toml::{Pair, Toml};

pub const LARGEST_FILE: u64 = 32 << 10;
const BASED_ON: &str = "based_on";
const LONGEST_CHAIN: usize = 16;

#[derive(Clone)]
pub struct RuleFile {
    pub id: String,
    /// What messages call it. No two files have the same.
    pub origin: String,
    pub bytes: Vec<u8>,
}

/// What `based_on` names.
pub enum Base {
    Rules(Arc<Rules>),
    File(RuleFile),
}

/// Looks a base up by its name. The error says what is expected.
pub type FindBase<'a> = &'a dyn Fn(&str) -> Result<Base>;

pub fn read(file: &RuleFile, find_base: FindBase) -> Result<Rules> {
    read_in_chain(file, find_base, &[])
}

/// For the text that a replay or the history holds.
pub fn read_alone(text: &str) -> Result<Rules> {
    read_changes(&Rules::default(), text)
}

/// For text that has no `based_on`.
pub fn read_changes(base: &Rules, text: &str) -> Result<Rules> {
    let pairs = parse(text.as_bytes())?;
    with_checked_pairs(Rules { id: Rules::CUSTOM.into(), is_built_in: false, ..base.clone() }, &pairs)
}

/// `dependents` are the origins of the files that have led to this one.
fn read_in_chain(file: &RuleFile, find_base: FindBase, dependents: &[&str]) -> Result<Rules> {
    let chain = [dependents, &[file.origin.as_str()]].concat();
    read_on_base(file, find_base, &chain).map_err(|cause| anyhow!("{}, {cause}", printable(&file.origin, 200)))
}

fn read_on_base(file: &RuleFile, find_base: FindBase, chain: &[&str]) -> Result<Rules> {
    let mut pairs = parse(&file.bytes)?;
    ensure!(!pairs.is_empty(), r#"it sets nothing; the shortest rule file is based_on = "modern""#);
    let based_on = pairs.extract_if(.., |pair| pair.path() == BASED_ON).next();
    let base = match based_on {
        Some(pair) => read_base(&pair.text, find_base, chain).map_err(|cause| anyhow!(pair.blame(cause)))?,
        None => Rules::default(),
    };
    let name = match printable(&file.id, LONGEST_NAME).trim() {
        "" => Rules::CUSTOM.into(),
        name => name.into(),
    };
    with_checked_pairs(Rules { id: file.id.clone(), name, version: 1, is_built_in: false, ..base }, &pairs)
}

fn read_base(name: &str, find_base: FindBase, chain: &[&str]) -> Result<Rules> {
    match find_base(name)? {
        Base::Rules(rules) => Ok(Arc::unwrap_or_clone(rules)),
        Base::File(file) if chain.contains(&file.origin.as_str()) => {
            bail!("that makes a loop; base one of its files on a built-in rule set")
        }
        Base::File(_) if chain.len() == LONGEST_CHAIN => {
            bail!("that makes a chain of over {LONGEST_CHAIN} files; shorten it")
        }
        Base::File(file) => read_in_chain(&file, find_base, chain),
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<Vec<Pair>> {
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "too large; the limit is {} KB", LARGEST_FILE >> 10);
    let Toml { pairs, problems, .. } = Toml::parse(bytes, &[])?;
    if let Some(problem) = problems.first() {
        bail!("{problem}");
    }
    Ok(pairs)
}

/// Sets the keys that the pairs give. It does not look for conflicts.
pub(super) fn with_pairs(mut rules: Rules, pairs: &[Pair]) -> Result<Rules> {
    let (kick_pairs, others): (Vec<&Pair>, Vec<&Pair>) = pairs.iter().partition(|pair| pair.table == kicks::TABLE);
    let mut unread: Vec<(String, &Pair)> = others.into_iter().map(|pair| (pair.path(), pair)).collect();
    let mut failure = None;
    visit_all(&mut rules, &mut |path, _, value| {
        let Some(index) = unread.iter().position(|(own, _)| own == path) else { return };
        let (_, pair) = unread.remove(index);
        let outcome = value.read(pair);
        if outcome.is_none() {
            failure.get_or_insert_with(|| anyhow!(pair.blame(format!("expected {}", value.expected()))));
        }
    });
    if let Some(failure) = failure {
        return Err(failure);
    }
    if let Some((path, pair)) = unread.first() {
        bail!("line {}: {} {}", pair.line, printable(path, 60), why_unread(&rules, pair));
    }
    for pair in kick_pairs {
        kicks::read(pair, &mut rules.rotation).map_err(|cause| anyhow!(pair.blame(cause)))?;
    }
    Ok(rules)
}

/// A conflict is blamed on the last line that takes part in it.
fn with_checked_pairs(base: Rules, pairs: &[Pair]) -> Result<Rules> {
    let rules = with_pairs(base, pairs)?;
    let Some(conflict) = conflict(&rules) else { return Ok(rules) };
    let pair = pairs.iter().rfind(|pair| conflict.keys.contains(&pair.path().as_str())).or(pairs.last());
    bail!(pair.context(conflict.message)?.blame(conflict.message))
}

/// A key, and the fewest changes of other keys that give it an effect.
pub(super) struct KnownKey {
    pub path: &'static str,
    pub needs: Vec<String>,
}

/// Every key, found by trying each choice, and each choice that that brings up.
pub(super) fn known_keys(rules: &Rules) -> Vec<KnownKey> {
    let mut known: Vec<KnownKey> = Vec::new();
    let mut tried: Vec<String> = Vec::new();
    let mut queue = std::collections::VecDeque::from([Vec::new()]);
    while let Some(needs) = queue.pop_front() {
        let changed = parse(needs.join("\n").as_bytes()).and_then(|pairs| with_pairs(rules.clone(), &pairs));
        let Ok(mut changed) = changed else { continue };
        visit_all(&mut changed, &mut |path, _, value| {
            if known.iter().all(|key| key.path != path) {
                known.push(KnownKey { path, needs: needs.clone() });
            }
            for line in value.choices().iter().map(|choice| format!("{path} = {choice}")) {
                if !tried.contains(&line) {
                    queue.push_back([&needs[..], std::slice::from_ref(&line)].concat());
                    tried.push(line);
                }
            }
        });
    }
    known
}

fn why_unread(rules: &Rules, pair: &Pair) -> String {
    let path = pair.path();
    let known = known_keys(rules);
    if let Some(key) = known.iter().find(|key| key.path == path) {
        return format!("has no effect here; remove it, or set {}", key.needs.join(" and "));
    }
    let paths = || known.iter().map(|key| key.path).chain([BASED_ON]);
    let in_table = paths().find(|known| known.split_once('.').is_some_and(|(table, _)| table == path));
    let remedy = match (paths().find(|known| known.rsplit('.').next() == Some(&pair.key)), in_table) {
        (_, Some(first)) => format!("it is a table, whose first key is {first}"),
        (Some(other), _) if other.contains('.') => format!("there is {other}"),
        (Some(other), _) => format!("{other} belongs above the first [table]"),
        (None, None) => match nearest(&path, paths()) {
            Some(other) => format!("there is {other}"),
            None => "`ochimono rules modern --out F.toml` writes a file that shows the keys".into(),
        },
    };
    format!("is no key of a rule file; {remedy}")
}
