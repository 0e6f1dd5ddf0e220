//! A replay as a sequence of placements.

use std::collections::VecDeque;

use super::Timeline;
use super::file::IN_ORDER;
use crate::game::{Board, Change, Entry, Event, Game, Key, Lock, Micros, Rehearsal, Seat, TimedEvent};

/// Presses beyond these are not noted for a piece.
const MOST_PRESSES: usize = 100;

#[derive(Clone)]
pub struct PlayedMove {
    /// The seat as it was when the piece appeared.
    pub dealt: Rehearsal,
    /// From 0.
    pub round: u32,
    /// The keys since then, or since a hold.
    pub presses: Vec<Key>,
    pub last_press_at: Micros,
    /// The board just before the lock.
    pub board: Board,
    pub lock: Lock,
    /// The seat just after the lock.
    pub after: Rehearsal,
}

impl PlayedMove {
    /// Without the garbage that rose while the piece was in play, so that it is a move on the board that it was dealt on.
    pub fn on_dealt_board(self) -> Self {
        let board = self.dealt.well().board().clone();
        let risen = self.board.garbage_rows().len().saturating_sub(board.garbage_rows().len());
        let piece = self.lock.piece.moved(0, -(risen as i8));
        if risen == 0 || !board.fits(piece) {
            return self;
        }
        let mut stamped = board.clone();
        stamped.stamp(piece);
        Self { lock: Lock { piece, rows: stamped.full_rows(), ..self.lock }, board, ..self }
    }
}

/// A seat's placements, without the undone ones. Each is made only when it is asked for, since they are large.
pub struct Moves<'a> {
    timeline: &'a Timeline,
    seat: Seat,
    game: Game,
    /// How many of the log's entries the game has been given.
    applied: usize,
    dealt: Option<Rehearsal>,
    presses: Vec<Key>,
    last_press_at: Micros,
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
            presses: Vec::new(),
            last_press_at: Micros::ZERO,
            locks_seen: 0,
            standing: timeline.standing_locks(seat),
            ready: VecDeque::new(),
        }
    }

    /// Plays one deadline or one entry, so that the board is seen before each lock. None at the log's end.
    fn step(&mut self) -> Option<()> {
        let entry = self.timeline.replay().log().get(self.applied)?;
        let well = self.game.well(self.seat);
        // A round can end with a piece in play.
        if well.active().is_none() || self.game.is_between_rounds() {
            self.dealt = None;
        } else if self.dealt.is_none() {
            self.dealt = Some(self.rehearsal());
            self.presses.clear();
        }
        let board = well.board().clone();
        let mut events = Vec::new();
        if let Some(due) = self.game.deadline().filter(|&due| due <= entry.at) {
            self.game.advance_to(due, &mut events);
        } else {
            self.apply(entry, &mut events);
        }
        let seat = self.seat;
        for timed in events.into_iter().filter(|timed| timed.seat == seat) {
            match timed.event {
                Event::Locked(lock) => self.note_lock(lock, &board),
                Event::Held => self.presses.clear(),
                event if event.is_jump() => self.dealt = None,
                _ => {}
            }
        }
        Some(())
    }

    fn apply(&mut self, entry: &Entry, events: &mut Vec<TimedEvent>) {
        match entry.change {
            _ if entry.seat != self.seat => {}
            Change::Edit(_) => self.dealt = None,
            Change::Press(key) => {
                self.last_press_at = entry.at;
                if self.presses.len() < MOST_PRESSES {
                    self.presses.push(key);
                }
            }
            _ => {}
        }
        self.game.apply(entry, events).expect(IN_ORDER);
        self.applied += 1;
        self.timeline.share_memory(&mut self.game, self.applied);
    }

    fn rehearsal(&self) -> Rehearsal {
        Rehearsal::of(self.game.player(self.seat), self.game.now())
    }

    fn note_lock(&mut self, lock: Lock, board: &Board) {
        let dealt = self.dealt.take();
        if self.standing.first() == Some(&self.locks_seen) {
            self.standing = &self.standing[1..];
            let after = self.rehearsal();
            let dealt = dealt.unwrap_or_else(|| after.clone());
            self.ready.push_back(PlayedMove {
                round: self.game.round(),
                last_press_at: self.last_press_at.max(dealt.now()),
                dealt,
                presses: self.presses.clone(),
                board: board.clone(),
                lock,
                after,
            });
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
