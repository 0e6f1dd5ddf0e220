//! A replay as a sequence of placements.

use std::collections::VecDeque;

use super::Timeline;
use super::file::IN_ORDER;
use crate::game::{Board, Change, Event, Game, Lock, Micros, Seat, Well};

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

/// A seat's placements, without the undone ones. Each is made only when it is asked for, since they are large.
pub struct Moves<'a> {
    timeline: &'a Timeline,
    seat: Seat,
    game: Game,
    /// How many of the log's entries the game has been given.
    applied: usize,
    dealt: Option<Dealt>,
    locks_seen: u32,
    /// The numbers of the locks to come that are never undone.
    standing: &'a [u32],
    ready: VecDeque<PlayedMove>,
}

impl<'a> Moves<'a> {
    pub fn of(timeline: &'a Timeline, seat: Seat) -> Self {
        Self {
            timeline,
            seat,
            game: Game::new(timeline.replay().setup().clone(), &mut Vec::new()),
            applied: 0,
            dealt: None,
            locks_seen: 0,
            standing: timeline.standing_locks(seat),
            ready: VecDeque::new(),
        }
    }

    /// One deadline or entry, to see the board as it was before each lock. None at the log's end.
    fn step(&mut self) -> Option<()> {
        let entry = self.timeline.replay().log().get(self.applied)?;
        let well = self.game.well(self.seat);
        if self.dealt.is_none() && well.active().is_some() {
            self.dealt = Some(Dealt { at: self.game.now(), well: well.clone() });
        }
        let board = well.board().clone();
        let mut events = Vec::new();
        if let Some(due) = self.game.deadline().filter(|&due| due <= entry.at) {
            self.game.advance_to(due, &mut events);
        } else {
            if matches!(entry.change, Change::Edit(_)) {
                self.dealt = None;
            }
            self.game.apply(entry, &mut events).expect(IN_ORDER);
            self.applied += 1;
            self.timeline.share_memory(&mut self.game, self.applied);
        }
        let seat = self.seat;
        for timed in events.into_iter().filter(|timed| timed.seat == seat) {
            match timed.event {
                Event::Locked(lock) => self.note_lock(lock, &board),
                event if event.is_jump() => self.dealt = None,
                _ => {}
            }
        }
        Some(())
    }

    fn note_lock(&mut self, lock: Lock, board: &Board) {
        let dealt = self.dealt.take();
        if self.standing.first() == Some(&self.locks_seen) {
            self.standing = &self.standing[1..];
            let dealt = dealt.unwrap_or_else(|| Dealt { at: lock.at, well: self.game.well(self.seat).clone() });
            self.ready.push_back(PlayedMove { dealt, board: board.clone(), lock });
        }
        self.locks_seen += 1;
    }
}

impl Iterator for Moves<'_> {
    type Item = PlayedMove;

    fn next(&mut self) -> Option<PlayedMove> {
        while self.ready.is_empty() && !self.standing.is_empty() {
            self.step()?;
        }
        self.ready.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.ready.len() + self.standing.len();
        (left, Some(left))
    }
}

impl ExactSizeIterator for Moves<'_> {}
