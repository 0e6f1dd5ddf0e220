//! Where to play the piece in play.

use super::feat::Feat;
use super::judge::{Judge, NEGLIGIBLE_LOSS};
use crate::bot::Placement;
use crate::game::Rehearsal;

pub struct Hint {
    pub placement: Placement,
    /// What it clears, if that has a name.
    pub feat: Option<Feat>,
}

/// The computer's choice, or a spin that is as good.
pub fn hint(now: &Rehearsal) -> Option<Hint> {
    let mut judge = Judge::new(now)?;
    let spin = judge.spin_to_take().filter(|&(_, loss)| loss < NEGLIGIBLE_LOSS);
    let lock = judge.routes.find(spin.map_or(judge.best, |(spin, _)| spin))?.after.lock()?;
    Some(Hint { placement: Placement::of(&lock), feat: Feat::of(lock.piece.kind, lock.clear) })
}
