//! Writing a rule set: whole for a person, whole for a replay, or as its changes from another.

use std::fmt::Write;

use super::keys::visit_all;
use super::kicks;
use super::read::{parse, with_pairs};
use crate::game::Rules;

const PREFACE: &str = "\
# A rule set for Ochimono. Drop this file on the window, or run: ochimono play --rules FILE
# Some keys go with one choice of another key. If you change that, the game names the lines to remove.
# A frame is a sixtieth of a second, or under a clock with ticks one tick.
";
const KICKS_HELP: &str = "\
# A key names pieces and a turn, as in ne for north to east. Its value is the moves [right, up] of the centre cell
# that are tried in order. The lines after a # are those of the rotation above: take the # away to change one.
";

/// Each as `path = value`, with only the kicks that are changed.
fn lines(rules: &Rules) -> Vec<String> {
    let mut lines = Vec::new();
    visit_all(&mut rules.clone(), &mut |path, _, value| lines.push(format!("{path} = {}", value.write())));
    let changed = kicks::lines(&rules.rotation).into_iter().filter(|line| line.is_changed);
    lines.extend(changed.map(|line| format!("{}.{} = {}", kicks::TABLE, line.key, line.value)));
    lines
}

/// Whole, and without comments.
pub fn bare(rules: &Rules) -> String {
    lines(rules).join("\n")
}

/// The lines of `rules` that `base` lacks.
pub fn differences(base: &Rules, rules: &Rules) -> Vec<String> {
    let known = lines(base);
    lines(rules).into_iter().filter(|line| !known.contains(line)).collect()
}

/// Few lines that turn `base`, which must have no changed kicks, into `rules`.
pub fn changes(base: &Rules, rules: &Rules) -> String {
    let mut text = String::new();
    let mut reached = base.clone();
    // One at a time, since a choice can bring the values of the keys after it.
    for line in lines(rules) {
        if !lines(&reached).contains(&line) {
            let changed = parse(line.as_bytes()).and_then(|pairs| with_pairs(reached.clone(), &pairs));
            reached = changed.unwrap_or(reached);
            text += &(line + "\n");
        }
    }
    text.trim_end().into()
}

/// Whole, as a file to edit.
pub fn commented(rules: &Rules) -> String {
    let mut text = String::from(PREFACE);
    let mut open_table = "";
    visit_all(&mut rules.clone(), &mut |path, help, value| {
        let (table, key) = path.split_once('.').unwrap_or(("", path));
        if table != open_table {
            open_table = table;
            _ = write!(text, "\n[{table}]");
        }
        _ = writeln!(text, "\n# {help} It is {}.\n{key} = {}", value.expected(), value.write());
    });
    _ = write!(text, "\n[{}]\n{KICKS_HELP}", kicks::TABLE);
    for line in kicks::lines(&rules.rotation) {
        _ = writeln!(text, "{}{} = {}", if line.is_changed { "" } else { "# " }, line.key, line.value);
    }
    text
}
