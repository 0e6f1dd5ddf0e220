//! Where a game, or a round of a match, was lost.

use super::record::Record;

/// A mistake so many pieces before the stack last passed half the field can be what raised it; and many more, if the
/// stack has had holes ever since. Under attack it is seldom without any, so there they tell less.
const LEAD_UP: usize = 4;
const LEAD_UP_WITH_HOLES: usize = 60;
const LEAD_UP_UNDER_ATTACK: usize = 8;
/// The last so many pieces could only have put the end off.
const TOO_LATE: usize = 5;
/// The first mistake of this size is where it went wrong. Larger ones follow in any stack that is out of hand.
const DECISIVE_LOSS: u32 = 200;

/// From a move on, the stack never recovered.
#[derive(Clone, Copy, Debug)]
pub struct Downfall {
    /// The move's index.
    pub start: usize,
    /// From there to the end.
    pub pieces: usize,
    pub pieces_with_holes: usize,
    pub rows_received: u32,
    pub rows_sent: u32,
}

/// One for each top-out, the earliest first.
pub fn all(records: &[Record]) -> Vec<Downfall> {
    let ends = (0..records.len()).filter(|&end| records[end].tops_out);
    ends.map(|end| leading_to(&records[..=end])).collect()
}

fn leading_to(records: &[Record]) -> Downfall {
    let last = &records[records.len() - 1];
    let round_start = records.len().saturating_sub(last.number as usize + 1);
    let last_safe = (round_start..records.len()).rfind(|&index| !records[index].is_in_danger).unwrap_or(round_start);
    let is_under_attack = records[round_start..].iter().any(|record| record.rows_risen > 0);
    let earliest = last_safe
        .saturating_sub(if is_under_attack { LEAD_UP_UNDER_ATTACK } else { LEAD_UP_WITH_HOLES })
        .max(round_start);
    let last_clean = (earliest..=last_safe).rfind(|&index| !records[index].has_holes).unwrap_or(earliest);
    let stretch =
        last_clean.min(last_safe.saturating_sub(LEAD_UP)).max(round_start)..records.len().saturating_sub(TOO_LATE);
    let first_losing = |least: u32| {
        let is_it = |record: &Record| record.grade.fault.is_some_and(|fault| fault.reason.can_lose_a_game());
        stretch.clone().find(|&index| is_it(&records[index]) && records[index].loss() >= least)
    };
    let start = first_losing(DECISIVE_LOSS).or_else(|| first_losing(0)).unwrap_or(last_safe);
    let rest = &records[start..];
    Downfall {
        start,
        pieces: rest.len(),
        pieces_with_holes: rest.iter().filter(|record| record.holes_added > 0).count(),
        rows_received: rest.iter().map(|record| record.rows_risen).sum(),
        rows_sent: rest.iter().map(|record| record.lock.attack).sum(),
    }
}
