//! A game between two brains with no clock: they place pieces in turn.

use std::sync::Arc;

use super::{Brain, ForfeitCause, Position, path};
use crate::game::{GameKind, Micros, Mode, Moment, Rules, Seat, Setup, Well};
use crate::util::task::Cancel;

/// After this many pieces each, the game is a draw.
pub const MOST_PIECES: u32 = 1000;

#[derive(Clone)]
pub struct DuelTerms {
    /// Rules like Modern, with an attack.
    pub rules: Arc<Rules>,
    pub most_pieces: u32,
    /// The bot protocol cannot tell an outside bot its garbage meter, so this puts both sides on equal terms.
    pub hides_meter: bool,
}

/// Indices are those of the brains.
pub struct DuelResult {
    /// None is a draw.
    pub winner: Option<usize>,
    /// Why the loser forfeited, if it did.
    pub forfeit: Option<ForfeitCause>,
    pub pieces: [u32; 2],
    pub attack: [u32; 2],
}

/// `first` is the brain that places the first piece.
pub fn play(brains: [&mut dyn Brain; 2], seed: u64, first: usize, terms: &DuelTerms) -> DuelResult {
    let setup = Setup::new(GameKind::new(terms.rules.clone(), Mode::Versus), seed);
    let mut wells = [Seat::FIRST, Seat::SECOND].map(|seat| untimed_well(&setup, seat));
    let mut winner = None;
    let mut forfeit = None;
    for turn in first..first + 2 * terms.most_pieces as usize {
        let mover = turn % 2;
        let other = 1 - mover;
        let mut position = Position::of(&wells[mover]);
        if terms.hides_meter {
            position.incoming = 0;
        }
        forfeit = take_turn(&mut *brains[mover], &position, &mut wells[mover]).err();
        let attack = wells[mover].take_outgoing();
        wells[other].receive(attack, Micros::ZERO);
        if forfeit.is_some() || wells[mover].ending().is_some() {
            winner = Some(other);
            break;
        }
    }
    let stats = wells.each_ref().map(Well::stats);
    DuelResult { winner, forfeit, pieces: stats.map(|stats| stats.pieces), attack: stats.map(|stats| stats.attack) }
}

/// A well outside any game, with its first piece in play.
pub(super) fn untimed_well(setup: &Setup, seat: Seat) -> Well {
    let mut well = Well::new(setup, seat, 0, Micros::ZERO);
    well.spawn(&mut Moment::untimed());
    well
}

/// Shows the brain `position`, and places the well's piece where it says.
pub(super) fn take_turn(brain: &mut dyn Brain, position: &Position, well: &mut Well) -> Result<(), ForfeitCause> {
    let placements = brain.think(position, &Cancel::default())?;
    let placement =
        path::first_playable(well, &placements).ok_or_else(|| ForfeitCause::unplayable(well, &placements))?;
    if well.active().is_some_and(|piece| piece.kind != placement.piece.kind) {
        well.hold(&mut Moment::untimed());
    }
    well.place(placement.piece, placement.spin);
    Ok(())
}
