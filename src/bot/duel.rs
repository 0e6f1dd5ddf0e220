//! A game between two brains with no clock: they place pieces in turn.

use std::sync::Arc;

use super::{Brain, ForfeitCause, Position, path};
use crate::game::{GameKind, Micros, Mode, Moment, Rules, Seat, Setup, Well};
use crate::util::task::Cancel;

/// After this many pieces each, the game is a draw.
pub const MOST_PIECES: u32 = 1000;

#[derive(Clone)]
pub struct DuelTerms {
    /// They must be like Modern, and have an attack.
    pub rules: Arc<Rules>,
    pub most_pieces: u32,
    /// Whether the garbage meter is hidden, as the bot protocol hides it from an outside bot.
    pub is_blind: bool,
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
    let mut wells = [Seat::FIRST, Seat::SECOND].map(|seat| Well::new(&setup, seat, 0, Micros::ZERO));
    wells.iter_mut().for_each(|well| well.spawn(&mut Moment::untimed()));
    let mut winner = None;
    let mut forfeit = None;
    for turn in first..first + 2 * terms.most_pieces as usize {
        let mover = turn % 2;
        let other = 1 - mover;
        forfeit = take_turn(&mut *brains[mover], &mut wells[mover], terms.is_blind).err();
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

/// Places the piece in play where the brain wants it.
pub(super) fn take_turn(brain: &mut dyn Brain, well: &mut Well, is_blind: bool) -> Result<(), ForfeitCause> {
    let position = Position::of(well);
    let position = Position { incoming: if is_blind { 0 } else { position.incoming }, ..position };
    let placements = brain.think(&position, &Cancel::default())?;
    let placement =
        path::first_playable(well, &placements).ok_or_else(|| ForfeitCause::unplayable(well, &placements))?;
    if well.active().is_some_and(|piece| piece.kind != placement.piece.kind) {
        well.hold(&mut Moment::untimed());
    }
    well.place(placement.piece, placement.spin);
    Ok(())
}
