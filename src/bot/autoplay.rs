//! The computer plays alone, by keys, and the game waits while it thinks.

use super::{Brain, Hands, Routes};
use crate::game::{Micros, Rehearsal, Seat, Session};
use crate::util::task::Cancel;

/// Without a limit, an endless game might never end.
const MOST_PIECES_WITHOUT_GOAL: u32 = 10_000;

/// Plays until the game ends, or is as long as a replay can be.
pub fn play(session: &mut Session, brain: &mut dyn Brain, hands: Hands) {
    while !session.game().is_over() && is_within_limits(session) {
        let has_played = play_piece(session, brain, hands);
        if !has_played {
            let Some(due) = session.game().deadline() else { break };
            session.advance_to(due);
        }
        session.take_events();
    }
    session.mark();
}

fn is_within_limits(session: &Session) -> bool {
    const SPARE_TIME: Micros = Micros::from_ms(600_000);
    let well = session.game().well(Seat::FIRST);
    (well.progress().rows_left().is_some() || well.stats().pieces < MOST_PIECES_WITHOUT_GOAL)
        && !session.is_nearly_too_long()
        && session.game().now() + SPARE_TIME < Micros::LONGEST_GAME
}

/// Plays the piece in play up to its lock. False if there is none, or no keys lock it.
pub fn play_piece(session: &mut Session, brain: &mut dyn Brain, hands: Hands) -> bool {
    let game = session.game();
    let rehearsal = Rehearsal::of(game.player(Seat::FIRST), game.now());
    if !rehearsal.is_in_play() {
        return false;
    }
    let mut routes = Routes::new(&rehearsal, hands);
    let placements = brain.think(&routes.position(), &Cancel::default()).unwrap_or_default();
    let Some(route) = routes.find_first(&placements).or_else(|| routes.find_any()) else { return false };
    route.play(session);
    let last_press = route.keys.iter().rfind(|change| change.is_down);
    let ready_at = last_press.map_or(Micros::ZERO, |press| press.at + hands.gap(&rehearsal));
    session.advance_to(session.game().now().max(ready_at));
    true
}
