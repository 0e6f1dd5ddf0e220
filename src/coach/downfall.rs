//! Where a game, or a round of a match, was lost.

use std::cmp::Reverse;

use super::graded_move::GradedMove;

/// A mistake so many pieces before the stack was last low can be what raised it.
const LEAD_UP: usize = 4;
/// A stack that has been high for longer, as a dig's is from the start, was not lost so early.
const LONGEST_CLIMB: usize = 30;
/// The first mistake of this size is where it went wrong. Larger ones follow in any stack that is out of hand.
const DECISIVE_LOSS: u32 = 200;

/// From a move on, the stack never recovered.
#[derive(Clone, Copy, Debug)]
pub struct Downfall {
    /// The move's index.
    pub start: usize,
    /// From there to the end.
    pub pieces: usize,
    pub rows_received: u32,
    pub rows_sent: u32,
}

/// One for each top-out, the earliest first.
pub fn all(moves: &[GradedMove]) -> Vec<Downfall> {
    let ends = (0..moves.len()).filter(|&end| moves[end].tops_out);
    ends.map(|end| leading_to(&moves[..=end])).collect()
}

/// The worst harm of the last climb, from a low stack to one without room. Later pieces could only put the end off.
fn leading_to(moves: &[GradedMove]) -> Downfall {
    let round_start = moves.len().saturating_sub(moves[moves.len() - 1].number as usize + 1);
    let last_where = |holds: fn(&GradedMove) -> bool| {
        (round_start..moves.len()).rfind(|&index| holds(&moves[index])).unwrap_or(round_start)
    };
    let (last_low, last_with_room) = (last_where(|graded| graded.is_low), last_where(|graded| graded.has_room));
    let start_of_climb = last_low.saturating_sub(LEAD_UP).max(last_with_room.saturating_sub(LONGEST_CLIMB));
    let climb = start_of_climb.max(round_start)..=last_with_room;
    let harmful = climb.filter(|&index| moves[index].harm().is_some());
    let worst = harmful.min_by_key(|&index| Reverse(moves[index].grade.loss.min(DECISIVE_LOSS)));
    let start = worst.unwrap_or(last_with_room);
    let rest = &moves[start..];
    Downfall {
        start,
        pieces: rest.len(),
        rows_received: rest.iter().map(|graded| graded.rows_risen).sum(),
        rows_sent: rest.iter().map(|graded| graded.lock.attack).sum(),
    }
}
