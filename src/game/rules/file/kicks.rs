//! The `[kicks]` table. A key such as `jlt_ne` names some pieces and a turn, here from north to east.

use super::values::{list, two_integers};
use crate::game::rotation::{MOST_TESTS, Rotation};
use crate::game::{Cell, Orientation, PieceKind, Turn};
use crate::util::names::Named;
use crate::util::toml::Pair;

pub const TABLE: &str = "kicks";
const FARTHEST: i64 = 5;

/// Pieces that share the tests of one turn.
pub struct KickLine {
    pub key: String,
    pub value: String,
    /// From what the rotation system has.
    pub is_changed: bool,
}

fn turns() -> impl Iterator<Item = (String, Orientation, Orientation)> {
    let from_each = |turn: Turn| Orientation::ALL.map(|from| (from, from.after(turn)));
    let pairs = [Turn::Clockwise, Turn::Anticlockwise, Turn::Half].into_iter().flat_map(from_each);
    pairs.map(|(from, to)| (format!("{}{}", &from.name()[..1], &to.name()[..1]), from, to))
}

pub fn read(pair: &Pair, rotation: &mut Rotation) -> Result<(), String> {
    let named = pair.key.split_once('_').and_then(|(letters, turn)| {
        let kinds = PieceKind::parse_all(letters).ok().filter(|kinds| !kinds.is_empty())?;
        Some((kinds, turns().find(|(name, ..)| name == turn)?))
    });
    let (kinds, (_, from, to)) =
        named.ok_or("expected a key that names pieces and a turn between two of n, e, s and w, as in jlt_ne")?;
    let reach = &(-FARTHEST..=FARTHEST);
    let step = |text: &String| two_integers(text, [reach, reach]).map(|(x, y)| Cell::new(x, y));
    let items = pair.list().ok().filter(|items| pair.is_list() && (1..=MOST_TESTS).contains(&items.len()));
    let steps: Option<Vec<Cell>> = items.and_then(|items| items.iter().map(step).collect());
    let steps = steps.ok_or(format!(
        "expected 1 to {MOST_TESTS} pairs [right, up] from -{FARTHEST} to {FARTHEST}, as in [[0, 0], [-1, 0]]"
    ))?;
    kinds.into_iter().for_each(|kind| rotation.set_tests(kind, from, to, &steps));
    Ok(())
}

pub fn lines(rotation: &Rotation) -> Vec<KickLine> {
    let mut lines = Vec::new();
    for (name, from, to) in turns() {
        let tests = |kind: PieceKind| {
            let own = rotation.tests(kind, from, to);
            (own, own != rotation.system().table().tests(kind, from, to))
        };
        let mut left = PieceKind::ALL.to_vec();
        while let Some(&first) = left.first() {
            let alike = PieceKind::spell(left.extract_if(.., |kind| tests(*kind) == tests(first)));
            let (steps, is_changed) = tests(first);
            let value = list(steps.iter().map(|step| list([step.x, step.y])));
            lines.push(KickLine { key: format!("{}_{name}", alike.to_lowercase()), value, is_changed });
        }
    }
    lines
}
