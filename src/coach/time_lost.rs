//! Where the seconds of a race went. Each is measured against the player's own pace in that game.

use std::collections::BTreeMap;

use super::record::{Record, TimeLost};
use crate::game::{Cell, Micros, PieceKind, finesse};

/// A piece hesitates if it takes twice the usual time, and at least this much more than it.
const SHORTEST_HESITATION: Micros = Micros::from_ms(400);

fn median(times: impl Iterator<Item = Micros>) -> Micros {
    let mut times: Vec<Micros> = times.collect();
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

pub fn usual_time(records: &[Record]) -> Micros {
    median(records.iter().map(|record| record.time))
}

/// Fills in each record's. A wasted key costs the usual time of a key, and a loss of 100 that of a piece. In a game that
/// is full of mistakes their losses overlap, so together they count for no more than a third of its pieces.
pub fn count(records: &mut [Record]) {
    let keys_of = |record: &Record| 1 + finesse::shortest(record.lock.piece).len() as u32 + record.wasted_keys;
    let key_time = median(records.iter().map(|record| record.time / keys_of(record).into()));
    let usual = usual_time(records);
    let counted = |record: &Record| i64::from(record.loss().min(500));
    let loss_of_a_piece = (3 * records.iter().map(counted).sum::<i64>() / records.len().max(1) as i64).max(100);
    for record in records {
        let keys = (key_time * record.wasted_keys.into()).min(record.time);
        let over = record.time - keys - usual;
        record.lost = TimeLost {
            keys,
            hesitation: if over > usual.max(SHORTEST_HESITATION) { over } else { Micros::ZERO },
            placement: usual * counted(record) / loss_of_a_piece,
        };
    }
}

/// Wasted keys for one piece in one column and shape.
#[derive(Clone, Copy, Default)]
pub struct Habit {
    pub times: u32,
    pub time: Micros,
    /// The index of the first such move.
    pub example: usize,
}

pub fn habits(records: &[Record]) -> Vec<Habit> {
    let mut habits: BTreeMap<(PieceKind, [Cell; 4]), Habit> = BTreeMap::new();
    for (index, record) in records.iter().enumerate().filter(|(_, record)| record.wasted_keys > 0) {
        let piece = record.lock.piece;
        let place = (piece.kind, piece.moved(0, -piece.bottom()).sorted_cells());
        let habit = habits.entry(place).or_insert(Habit { example: index, ..Habit::default() });
        habit.times += 1;
        habit.time += record.lost.keys;
    }
    habits.into_values().collect()
}
