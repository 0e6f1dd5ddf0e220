//! What a finding is about.

use super::reason::{Fault, Reason};
use super::time_lost::Habit;
use crate::game::Micros;

#[derive(Clone, Copy)]
pub enum Topic {
    Mistake(Fault),
    /// One of many flaws that each lose too little to be a mistake. `times` counts those that are mistakes too.
    SmallFlaws {
        example: Fault,
        times: usize,
        pieces: usize,
    },
    /// For so many pieces in a row the stack had a second column that only an I can fill, and it ran out of room.
    TwoWells {
        pieces: usize,
    },
    /// The stack rose with no mistake to blame.
    Outpaced,
    Keys(Habit),
    Hesitation {
        time: Micros,
        usual: Micros,
    },
}

impl Topic {
    /// What is wrong with the placement that it shows.
    pub fn fault(self) -> Option<Fault> {
        match self {
            Self::Mistake(fault) | Self::SmallFlaws { example: fault, .. } => Some(fault),
            Self::TwoWells { .. } => Some(Fault::new(Reason::Gap)),
            Self::Outpaced | Self::Keys(_) | Self::Hesitation { .. } => None,
        }
    }

    pub(super) fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Mistake(one), Self::Mistake(other)) => one.reason == other.reason,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }
}
