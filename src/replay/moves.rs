//! A replay as a list of placements.

use super::Replay;
use crate::game::{Board, Change, Event, Game, Ledger, Lock, Micros, Well};

#[derive(Clone)]
pub struct Move {
    /// When the piece appeared, and the well as it was then.
    pub dealt_at: Micros,
    pub dealt: Well,
    /// Just before the lock.
    pub board: Board,
    pub lock: Lock,
}

impl Replay {
    /// The first side's placements, without the undone ones.
    pub fn moves(&self) -> Vec<Move> {
        let mut game = Game::new(self.header.setup.clone());
        let mut ledger = Ledger::default();
        let (mut log, mut dealt) = (self.log.iter().peekable(), None);
        // One step at a time, to see the board as it was before each lock.
        while let Some(entry) = log.peek() {
            let well = game.player().well();
            if dealt.is_none() && well.active().is_some() {
                dealt = Some((game.now(), well.clone()));
            }
            let board = well.board().clone();
            match game.deadline().filter(|&due| due <= entry.at) {
                Some(due) => game.advance_to(due),
                None => {
                    dealt.take_if(|_| matches!(entry.change, Change::Edit(_)));
                    game.apply(entry);
                    log.next();
                }
            }
            let events: Vec<Event> =
                game.take_events().filter(|&(side, _)| side == 0).map(|(_, event)| event).collect();
            for event in events {
                ledger.note(&event, |lock| {
                    let (dealt_at, dealt) = dealt.take().unwrap_or_else(|| (lock.at, game.player().well().clone()));
                    Move { dealt_at, dealt, board: board.clone(), lock }
                });
                dealt.take_if(|_| matches!(event, Event::Undone | Event::Redone));
            }
        }
        ledger.locks().to_vec()
    }
}
