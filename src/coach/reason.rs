//! What can be wrong with a placement.

use serde::{Deserialize, Serialize};

use super::feat::Feat;
use crate::game::PieceKind;

/// `review` prints these names, and the kept mistakes store them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// It misses a perfect clear.
    PerfectClear,
    /// It misses a spin that was there to take.
    Spin,
    /// It covers the well.
    Well,
    Hole,
    /// It spoils a slot for a T-spin.
    Slot,
    /// It misses four lines, a row of garbage, or the last lines of a race.
    Clear,
    /// It breaks a back-to-back chain.
    Chain,
    /// A small clear, of rows that were building toward four.
    Burn,
    /// It puts a further block over a hole that is next to be opened.
    Buried,
    /// It raises a stack that is too high already.
    Height,
    /// A second column that only an I can fill.
    Gap,
    /// The next piece has no place without a hole.
    Queue,
    /// The better place leaves four rows ready for an I.
    Ready,
    /// The better place leads to a spin or four lines, with the pieces in sight.
    Setup,
    /// The better place fills more of the rows that lie over the next hole in the garbage.
    Dig,
    /// It leaves the surface much rougher.
    Surface,
}

impl Reason {
    /// Whether it leaves the stack harder to clear, which is how games are lost. The others only miss a gain.
    pub(super) fn harms_stack(self) -> bool {
        matches!(self, Self::Well | Self::Hole | Self::Buried | Self::Height | Self::Gap | Self::Queue)
    }

    /// Whether it is about the shape of the stack, which a player who builds something spoils on purpose.
    pub(super) fn is_about_shape(self) -> bool {
        !matches!(self, Self::PerfectClear | Self::Spin | Self::Chain | Self::Burn | Self::Height | Self::Dig)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub reason: Reason,
    /// Whether the played piece cleared a row.
    pub has_cleared: bool,
    /// What was there to take, or could be set up.
    pub feat: Option<Feat>,
    /// For [`Reason::Queue`], the piece that had no place.
    pub piece: Option<PieceKind>,
    /// In a dig: how many of the gaps over the next hole the played piece fills, and the better one.
    pub gaps_filled: [usize; 2],
}

impl Fault {
    pub fn new(reason: Reason) -> Self {
        Self { reason, has_cleared: false, feat: None, piece: None, gaps_filled: [0; 2] }
    }
}
