//! A game between two brains with no clock: they place pieces in turn.

use std::sync::atomic::AtomicBool;

use super::{Brain, Position, path};
use crate::game::{Choice, Micros, Setup, Well, modes, rules};

/// After this many pieces each, the game is a draw.
pub const MOST_PIECES: u32 = 1000;

pub struct Outcome {
    /// None is a draw.
    pub winner: Option<usize>,
    /// Why the loser forfeited, if it did.
    pub forfeit: Option<String>,
    pub pieces: [u32; 2],
    pub attack: [u32; 2],
}

pub fn play(brains: [&mut dyn Brain; 2], seed: u64, first: usize, most_pieces: u32) -> Outcome {
    let setup = Setup::new(Choice::new(&rules::MODERN, &modes::VERSUS), seed);
    let mut wells = [0, 1].map(|side| Well::new(&setup, side, 0));
    wells.iter_mut().for_each(Well::spawn);
    let (mut winner, mut forfeit) = (None, None);
    for side in (first..).take(2 * most_pieces as usize).map(|turn| turn % 2) {
        let [left, right] = &mut wells;
        let (well, other) = if side == 0 { (left, right) } else { (right, left) };
        forfeit = take_turn(&mut *brains[side], well).err();
        well.send_attack(other, Micros::ZERO);
        if forfeit.is_some() || well.ending().is_some() {
            winner = Some(1 - side);
            break;
        }
    }
    let tallies = wells.each_ref().map(Well::tally);
    Outcome { winner, forfeit, pieces: tallies.map(|tally| tally.pieces), attack: tallies.map(|tally| tally.attack) }
}

fn take_turn(brain: &mut dyn Brain, well: &mut Well) -> Result<(), String> {
    let placements = brain.think(&Position::of(well), &AtomicBool::new(false))?;
    let (placement, holds) = path::first_playable(well, &placements).ok_or_else(|| illegal(&placements))?;
    if holds {
        well.hold();
    }
    well.place(placement.piece, placement.spin);
    Ok(())
}

pub(super) fn illegal(placements: &[super::Placement]) -> String {
    match placements.first().map(|placement| placement.piece) {
        Some(piece) => {
            format!("it made an illegal move: {} at x {}, y {}", piece.kind.letter(), piece.centre.x, piece.centre.y)
        }
        None => "it offered no move".into(),
    }
}
