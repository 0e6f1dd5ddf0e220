//! Where the seconds of a race went. Each is measured against the player's own pace in that game.

use std::collections::BTreeMap;

use super::graded_move::{GradedMove, TimeLost};
use crate::game::{Cell, Micros, PieceKind, finesse};

/// A hesitation takes over twice the usual time, and exceeds the usual time by more than this.
const SHORTEST_HESITATION: Micros = Micros::from_ms(400);

fn median(times: impl Iterator<Item = Micros>) -> Micros {
    let mut times: Vec<Micros> = times.collect();
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

pub fn usual_time(moves: &[GradedMove]) -> Micros {
    median(moves.iter().map(|graded| graded.time))
}

/// Sets each move's `lost`. A wasted key costs the usual time of a key, and a loss of 100 that of a piece. In a game that
/// is full of mistakes their losses overlap, so together they count for no more than a third of its pieces.
pub fn fill_in(moves: &mut [GradedMove]) {
    let keys_of = |graded: &GradedMove| 1 + finesse::shortest(graded.lock.piece).len() as u32 + graded.wasted_keys;
    let key_time = median(moves.iter().map(|graded| graded.time / keys_of(graded).into()));
    let usual = usual_time(moves);
    let counted = |graded: &GradedMove| i64::from(graded.fault_loss().min(500));
    let loss_of_a_piece = (3 * moves.iter().map(counted).sum::<i64>() / moves.len().max(1) as i64).max(100);
    for graded in moves {
        let keys = (key_time * graded.wasted_keys.into()).min(graded.time);
        let over = graded.time - keys - usual;
        graded.lost = TimeLost {
            keys,
            hesitation: if over > usual.max(SHORTEST_HESITATION) { over } else { Micros::ZERO },
            placement: usual * counted(graded) / loss_of_a_piece,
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

pub fn habits(moves: &[GradedMove]) -> Vec<Habit> {
    let mut habits: BTreeMap<(PieceKind, [Cell; 4]), Habit> = BTreeMap::new();
    for (index, graded) in moves.iter().enumerate().filter(|(_, graded)| graded.wasted_keys > 0) {
        let piece = graded.lock.piece;
        let place = (piece.kind, piece.moved(0, -piece.bottom()).sorted_cells());
        let habit = habits.entry(place).or_insert(Habit { example: index, ..Habit::default() });
        habit.times += 1;
        habit.time += graded.lost.keys;
    }
    habits.into_values().collect()
}
