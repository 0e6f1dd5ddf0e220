//! The `[kicks]` table. A key such as `jlt_ne` names some pieces and a turn, here from north to east.

use super::values::{integer_pairs, list};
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
    /// Whether the tests differ from the rotation system's own.
    pub is_changed: bool,
}

struct NamedTurn {
    /// As in `ne`.
    name: String,
    from: Orientation,
    to: Orientation,
}

fn turns() -> impl Iterator<Item = NamedTurn> {
    let named = |from: Orientation, to: Orientation| NamedTurn {
        name: format!("{}{}", &from.name()[..1], &to.name()[..1]),
        from,
        to,
    };
    let from_each = move |turn: Turn| Orientation::ALL.map(|from| named(from, from.after(turn)));
    [Turn::Clockwise, Turn::Anticlockwise, Turn::Half].into_iter().flat_map(from_each)
}

fn read_key(key: &str) -> Option<(Vec<PieceKind>, NamedTurn)> {
    let (letters, turn_name) = key.split_once('_')?;
    let kinds = PieceKind::parse_all(letters).ok().filter(|kinds| !kinds.is_empty())?;
    Some((kinds, turns().find(|turn| turn.name == turn_name)?))
}

pub fn read(pair: &Pair, rotation: &mut Rotation) -> Result<(), String> {
    let (kinds, turn) = read_key(&pair.key)
        .ok_or("expected a key that names pieces and a turn between two of n, e, s and w, as in jlt_ne")?;
    let reach = &(-FARTHEST..=FARTHEST);
    let steps = integer_pairs(pair, MOST_TESTS, [reach, reach]).ok_or(format!(
        "expected 1 to {MOST_TESTS} pairs [right, up] from -{FARTHEST} to {FARTHEST}, as in [[0, 0], [-1, 0]]"
    ))?;
    let steps: Vec<Cell> = steps.into_iter().map(|(x, y)| Cell::new(x, y)).collect();
    for kind in kinds {
        rotation.set_tests(kind, turn.from, turn.to, &steps);
    }
    Ok(())
}

pub fn lines(rotation: &Rotation) -> Vec<KickLine> {
    let mut lines = Vec::new();
    for NamedTurn { name, from, to } in turns() {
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
