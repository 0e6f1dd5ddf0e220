//! A replay as a list of placements.

use super::Replay;
use super::file::IN_ORDER;
use crate::game::{Board, Change, Event, Game, Lock, LockHistory, Micros, Seat, Well};

#[derive(Clone)]
pub struct PlayedMove {
    pub dealt: Dealt,
    /// Just before the lock.
    pub board: Board,
    pub lock: Lock,
}

/// When a piece appeared, and the well as it was then.
#[derive(Clone)]
pub struct Dealt {
    pub at: Micros,
    pub well: Well,
}

/// The seat's placements, without the undone ones.
pub fn moves(replay: &Replay, seat: Seat) -> Vec<PlayedMove> {
    let mut events = Vec::new();
    let mut game = Game::new(replay.setup().clone(), &mut events);
    let mut history = LockHistory::default();
    let mut entries = replay.log().iter().peekable();
    let mut dealt = None;
    // One deadline or entry at a time, to see the board as it was before each lock.
    while let Some(entry) = entries.peek() {
        let well = game.well(seat);
        if dealt.is_none() && well.active().is_some() {
            dealt = Some(Dealt { at: game.now(), well: well.clone() });
        }
        let board = well.board().clone();
        if let Some(due) = game.deadline().filter(|&due| due <= entry.at) {
            game.advance_to(due, &mut events);
        } else {
            if matches!(entry.change, Change::Edit(_)) {
                dealt = None;
            }
            game.apply(entry, &mut events).expect(IN_ORDER);
            entries.next();
        }
        for timed in events.drain(..).filter(|timed| timed.seat == seat) {
            history.note(&timed.event, |lock| {
                let dealt = dealt.take().unwrap_or_else(|| Dealt { at: lock.at, well: game.well(seat).clone() });
                PlayedMove { dealt, board: board.clone(), lock }
            });
            if matches!(timed.event, Event::Undone | Event::Redone) {
                dealt = None;
            }
        }
    }
    history.locks().to_vec()
}
