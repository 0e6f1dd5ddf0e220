//! Where a game, or a round of a match, was lost.

use std::cmp::Reverse;

use super::graded_move::GradedMove;

/// A mistake up to this many pieces before the stack was last low can be what raised it.
const LEAD_UP: usize = 4;
/// The blame goes back no further, even if the stack was high for longer, as a dig's is from the start.
const LONGEST_CLIMB: usize = 30;
/// The first mistake of this size is where it went wrong. Larger ones follow in any stack that is out of hand.
const DECISIVE_LOSS: u32 = 200;
/// A mistake was made good if the stack was later this many rows lower than before it.
const RECOVERY_ROWS: usize = 2;

/// The moves from the one that lost the game to the top-out.
#[derive(Clone, Copy, Debug)]
pub struct Downfall {
    /// The index of the first.
    pub start: usize,
    /// How many there are.
    pub pieces: usize,
    pub rows_received: u32,
    pub rows_sent: u32,
}

/// One for each top-out, the earliest first.
pub fn all(moves: &[GradedMove]) -> Vec<Downfall> {
    let ends = (0..moves.len()).filter(|&end| moves[end].tops_out);
    ends.map(|end| leading_to(&moves[..=end])).collect()
}

/// `moves` ends in a top-out. The blame goes to the worst harmful flaw of the last climb from a low stack to one without
/// room, since later pieces could only put the end off.
fn leading_to(moves: &[GradedMove]) -> Downfall {
    let round_start = moves.len().saturating_sub(moves[moves.len() - 1].number as usize + 1);
    let last_where = |holds: fn(&GradedMove) -> bool| {
        (round_start..moves.len()).rfind(|&index| holds(&moves[index])).unwrap_or(round_start)
    };
    let (last_low, last_with_room) = (last_where(|graded| graded.is_low), last_where(|graded| graded.has_room));
    let start_of_climb = last_low.saturating_sub(LEAD_UP).max(last_with_room.saturating_sub(LONGEST_CLIMB));
    let climb = start_of_climb.max(round_start)..=last_with_room;
    let was_made_good =
        |index: usize| moves[index..].iter().any(|later| later.height + RECOVERY_ROWS <= moves[index].height);
    let harmful = climb.filter(|&index| moves[index].harmful_flaw().is_some() && !was_made_good(index));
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
