//! One field with its queue and its piece. A well keeps no time: a driver tells it when to deal, lock and clear.
//!
//! This file has the order in which things happen, and its parts have the rules of each. `moves` and `snapshot` work
//! on a whole well.

mod fading;
pub(in crate::game) mod garbage;
pub mod moves;
mod playfield;
pub(in crate::game) mod queue;
mod randomizer;
mod scorecard;
mod setup;
pub mod snapshot;
mod supply;

use super::finesse;
use super::level::LevelProgress;
use super::phase::{FallingPiece, Phase};
use super::stats::Stats;
use crate::game::mode::{AfterLock, ModeProgress, Stage};
use crate::game::rotation::Rotation;
use crate::game::rules::parts::{Ghost, Spawn, TopOut};
use crate::game::rules::{GarbageRules, Volley};
use crate::game::{
    Board, Cell, Chain, Ending, Event, GarbageTerms, Lock, Micros, Moment, Piece, PieceKind, PuzzleGoal, Random, Rules,
    Seat, Setup, Spin,
};
use garbage::Garbage;
use playfield::{FullRows, Playfield};
use queue::PieceQueue;
use scorecard::Scorecard;
use setup::WellSetup;
use supply::PieceSupply;

#[derive(Clone)]
pub struct Well {
    setup: WellSetup,
    phase: Phase,
    field: Playfield,
    supply: PieceSupply,
    garbage: Garbage,
    scorecard: Scorecard,
}

impl Well {
    /// No piece is dealt yet.
    pub fn new(setup: &Setup, seat: Seat, round: u32, starts_at: Micros) -> Self {
        let mut well = Self {
            setup: WellSetup::new(setup, seat, starts_at),
            phase: Phase::Waiting,
            field: Playfield::default(),
            supply: PieceSupply::for_round(setup, round),
            garbage: Garbage::new(Random::for_garbage(setup.seed, round, seat)),
            scorecard: Scorecard::new(&setup.kind),
        };
        if let Some(stage) = well.progress().stage() {
            well.begin_stage(stage);
        }
        well.top_up_cheese(&mut Moment::untimed());
        if let Some(board) = &setup.board {
            well.field.board = board.clone();
        }
        well.field.raise(&well.garbage.cheese(setup.seats[seat.0].handicap));
        well
    }
}

/// Looking.
impl Well {
    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    pub fn rotation(&self) -> &Rotation {
        self.setup.rotation()
    }

    pub fn is_in_match(&self) -> bool {
        self.setup.is_in_match
    }

    pub fn round_time(&self, now: Micros) -> Micros {
        self.setup.round_time(now)
    }

    pub fn garbage_terms(&self) -> GarbageTerms {
        self.setup.garbage_terms
    }

    /// When a cell of a fading stack vanishes. None if that was long ago.
    pub fn vanishes_at(&self, cell: Cell) -> Option<Micros> {
        self.field.vanishes_at(cell)
    }

    pub fn counts_finesse(&self) -> bool {
        self.setup.counts_finesse
    }

    pub(super) fn phase(&self) -> &Phase {
        &self.phase
    }

    pub fn board(&self) -> &Board {
        &self.field.board
    }

    /// The piece that is falling.
    pub fn active(&self) -> Option<Piece> {
        self.phase.falling().map(|falling| falling.piece)
    }

    /// What the falling piece would score if it locked now.
    pub fn spin(&self) -> Spin {
        self.phase.falling().map_or(Spin::None, |falling| falling.spin)
    }

    /// The piece to draw: also one that has just locked, or that was in play when the game ended.
    pub fn shown_piece(&self) -> Option<Piece> {
        self.phase.shown_piece()
    }

    /// The lock whose full rows, if it has any, are still on the board.
    pub fn uncleared_lock(&self) -> Option<Lock> {
        self.phase.uncleared_lock()
    }

    pub fn ghost(&self) -> Option<Piece> {
        let is_shown = match self.rules().ghost {
            Ghost::Never => false,
            Ghost::Always => true,
            Ghost::BelowLevel(level) => self.level() < level,
        };
        if is_shown { self.active().map(|piece| self.board().landing(piece)) } else { None }
    }

    pub fn held(&self) -> Option<PieceKind> {
        self.supply.held
    }

    pub fn is_hold_used(&self) -> bool {
        self.supply.is_hold_used
    }

    pub(super) fn queue(&self) -> &PieceQueue {
        &self.supply.queue
    }

    pub fn previews(&self) -> impl Iterator<Item = PieceKind> {
        self.supply.queue.previews()
    }

    /// The piece in play, then the previews.
    pub fn pieces_in_sight(&self) -> Vec<PieceKind> {
        self.active().map(|piece| piece.kind).into_iter().chain(self.previews()).collect()
    }

    /// The held piece, the one in play, the previews, and after those any that the setup or an edit has given.
    pub fn known_pieces(&self) -> Vec<PieceKind> {
        const MOST_LATER: usize = 100;
        let later = self.supply.queue.given_left().iter().copied().skip(self.previews().count()).take(MOST_LATER);
        self.supply.held.into_iter().chain(self.pieces_in_sight()).chain(later).collect()
    }

    /// What a player who counts pieces knows to be left in the bag after the previews.
    pub fn bag(&self) -> Vec<PieceKind> {
        self.supply.queue.bag()
    }

    pub fn chain(&self) -> Chain {
        self.scorecard.chain
    }

    pub fn stats(&self) -> &Stats {
        &self.scorecard.stats
    }

    pub fn level(&self) -> u32 {
        self.scorecard.level.current
    }

    pub(super) fn level_progress(&self) -> &LevelProgress {
        &self.scorecard.level
    }

    /// Whether gravity is off.
    pub fn is_weightless(&self) -> bool {
        self.scorecard.level.is_weightless
    }

    pub fn puzzle_goal(&self) -> Option<&PuzzleGoal> {
        self.setup.puzzle_goal.as_deref()
    }

    pub fn progress(&self) -> &ModeProgress {
        &self.scorecard.progress
    }

    /// Rows of garbage that are on their way.
    pub fn incoming(&self) -> u32 {
        self.garbage.incoming()
    }

    /// Those of them that a lock at `now` would let in.
    pub fn incoming_ready(&self, now: Micros) -> u32 {
        self.garbage.ready(now)
    }

    pub fn ending(&self) -> Option<Ending> {
        match &self.phase {
            Phase::Ended(end) => Some(end.ending),
            _ => None,
        }
    }

    pub fn ended_at(&self) -> Option<Micros> {
        match &self.phase {
            Phase::Ended(end) => Some(end.at),
            _ => None,
        }
    }

    pub(super) fn can_move(&self, x: i8, y: i8) -> bool {
        self.active().is_some_and(|piece| self.board().fits(piece.moved(x, y)))
    }

    pub(super) fn can_fall(&self) -> bool {
        self.can_move(0, -1)
    }

    pub(super) fn is_resting(&self) -> bool {
        self.active().is_some() && !self.can_fall()
    }

    fn overlaps_stack(&self) -> bool {
        self.active().is_some_and(|piece| !self.board().fits(piece))
    }

    pub fn can_hold(&self) -> bool {
        self.active().is_some() && self.supply.can_swap()
    }
}

/// Dealing.
impl Well {
    /// Deals the next piece, unless the game has ended.
    pub fn spawn(&mut self, moment: &mut Moment) {
        let previous = match self.phase {
            Phase::Ended(_) => return,
            Phase::Entering { after } => after,
            _ => None,
        };
        if self.stats().pieces > 0 {
            self.scorecard.level.count_piece();
        }
        let next = self.supply.take_next(&mut self.scorecard.stats);
        let Some(kind) = next else { return self.end(Ending::OutOfPieces, moment) };
        self.put_in_play(kind, moment);
        // Classic's original tests the locked piece only now, so its last frame shows the next one.
        let is_previous_above = previous.is_some_and(|piece| self.rules().is_box_above_field(piece));
        if self.rules().top_out == TopOut::BoxAbove && is_previous_above {
            self.end(Ending::LockOut, moment);
        }
    }

    /// Deals the first piece at a place of the setup's choosing.
    pub(super) fn spawn_at(&mut self, piece: Piece) {
        self.supply.deal(&mut self.scorecard.stats);
        self.phase = Phase::Falling(FallingPiece::new(piece));
    }

    /// Swaps the piece with the held one, if it can.
    pub fn hold(&mut self, moment: &mut Moment) {
        if let Some(piece) = self.active()
            && self.supply.can_swap()
        {
            moment.emit(Event::Held);
            let incoming = self.supply.swap(piece.kind, &mut self.scorecard.stats);
            self.put_in_play(incoming, moment);
        }
    }

    fn put_in_play(&mut self, kind: PieceKind, moment: &mut Moment) {
        let mut falling = FallingPiece::new(self.rules().spawned(kind));
        if self.rules().top_out == TopOut::NoRoomAfterLift && self.chain().clears > 0 {
            falling.lift(self.board());
        }
        self.phase = Phase::Falling(falling);
        if self.rules().top_out != TopOut::NoRoom {
            self.check_room(moment);
        }
        if self.rules().spawn == Spawn::AboveThenDown
            && let Some(falling) = self.phase.falling_mut()
        {
            falling.step(&self.field.board, 0, -1);
        }
    }

    /// Under `TopOut::NoRoom` an initial turn can save a new piece, so its room is checked only after that.
    pub(super) fn finish_spawning(&mut self, moment: &mut Moment) {
        if self.rules().top_out == TopOut::NoRoom {
            self.check_room(moment);
        }
    }

    fn check_room(&mut self, moment: &mut Moment) {
        if self.overlaps_stack() && self.rules().top_out.needs_room() {
            self.end(Ending::BlockOut, moment);
        }
    }

    pub(super) fn tick_randomizer(&mut self) {
        self.supply.queue.tick();
    }
}

/// From a lock to the next piece.
impl Well {
    /// Writes the piece to the board. Its full rows stay until [`Well::clear`].
    pub(super) fn lock(&mut self, moment: &mut Moment) {
        let Phase::Falling(FallingPiece { piece, spin, presses, soft_rows }) = self.phase else { return };
        let overlaps = self.overlaps_stack();
        let finesse_faults = if self.counts_finesse() { finesse::faults(self.board(), piece, presses) } else { 0 };
        self.field.stamp(piece, &self.setup.rules, moment.now);
        let full = if overlaps { FullRows::default() } else { self.field.full_rows() };
        let perfect_keeps_chain = self.rules().attack.is_some_and(|attack| attack.perfect_keeps_chain);
        let clear = self.scorecard.chain.extend(full.rows.len() as u8, spin, full.is_perfect, perfect_keeps_chain);
        let lock = Lock {
            at: moment.now,
            tick: moment.tick,
            piece,
            rows: full.rows,
            clear,
            garbage_rows: full.with_garbage,
            attack: self.setup.volley(clear, full.with_garbage, self.stats().back_to_back, moment.now).iter().sum(),
            soft_rows,
            finesse_faults,
        };
        self.phase = Phase::Clearing(lock);
        self.scorecard.stats.count_lock(&lock);
        moment.emit(Event::Locked(lock));
        if overlaps {
            self.end(Ending::BlockOut, moment);
        }
    }

    /// Removes the last lock's full rows, and does all that follows from them.
    pub(super) fn clear(&mut self, moment: &mut Moment) {
        let Phase::Clearing(lock) = self.phase else { return };
        self.phase = Phase::Entering { after: Some(lock.piece) };
        let is_field_right = self.puzzle_goal().is_some_and(|goal| goal.accepts(self.board()));
        if lock.clear.lines > 0 {
            self.field.clear_full_rows();
            self.attack(&lock, moment);
        }
        self.scorecard.count_clear(&lock, &self.setup.rules, moment);
        let after = match &self.setup.puzzle_goal {
            Some(goal) => self.scorecard.progress.record_in_puzzle(&lock, goal, is_field_right),
            None => self.scorecard.progress.record(&lock, self.scorecard.level.is_at_last_level()),
        };
        match after {
            AfterLock::GoalReached => self.end(Ending::GoalReached, moment),
            AfterLock::NextStage(stage) => {
                self.begin_stage(stage);
                self.phase = Phase::Entering { after: None };
                moment.emit(Event::LevelledUp);
            }
            AfterLock::PlayOn if self.field.is_locked_out(lock.piece, self.rules()) => {
                self.end(Ending::LockOut, moment)
            }
            AfterLock::PlayOn => self.raise_after(&lock, moment),
        }
    }

    fn begin_stage(&mut self, stage: Stage) {
        self.scorecard.level = LevelProgress::fixed(self.rules().levels.of_stage(stage.number));
        self.field.board = Board::default();
        for _ in 0..stage.rubble {
            self.field.board.raise(self.garbage.rubble());
        }
    }

    pub(super) fn level_up(&mut self, moment: &mut Moment) {
        self.scorecard.level.current += 1;
        moment.emit(Event::LevelledUp);
    }

    /// The first ending stands.
    pub(in crate::game) fn end(&mut self, ending: Ending, moment: &mut Moment) {
        if self.ending().is_none() {
            self.phase = self.phase.ended(ending, moment.now);
            moment.emit(Event::Ended(ending));
        }
    }

    /// Locks the piece in play at `piece` and deals the next, for games that have no clock.
    /// The caller has checked that it can get there.
    pub fn place(&mut self, piece: Piece, spin: Spin) {
        let moment = &mut Moment::untimed();
        self.phase = Phase::Falling(FallingPiece { spin, ..FallingPiece::new(piece) });
        self.lock(moment);
        self.clear(moment);
        self.spawn(moment);
    }
}

/// Attacks and garbage.
impl Well {
    /// The statistics must not have counted the clear yet.
    fn attack(&mut self, lock: &Lock, moment: &mut Moment) {
        let Some(rules) = self.setup.garbage_rules() else { return };
        let stats = &self.scorecard.stats;
        let volley = self.setup.volley(lock.clear, lock.garbage_rows, stats.back_to_back, lock.at);
        self.garbage.attack(volley, rules, stats.pieces);
        if self.is_in_match() {
            return;
        }
        let outgoing = self.take_outgoing();
        let rows = outgoing.iter().sum();
        if self.garbage_terms().backfire && rows > 0 {
            self.receive(outgoing, moment.now + rules.travel_time());
            moment.emit(Event::Attacked { by: moment.seat(), rows });
        }
    }

    pub(in crate::game) fn travel_time(&self) -> Micros {
        self.setup.garbage_rules().map_or(Micros::ZERO, GarbageRules::travel_time)
    }

    pub(in crate::game) fn has_outgoing(&self) -> bool {
        self.garbage.has_outgoing()
    }

    /// The rows of attack that were left after cancelling.
    pub fn take_outgoing(&mut self) -> Volley {
        self.garbage.take_outgoing()
    }

    pub fn receive(&mut self, volley: Volley, ready_at: Micros) {
        volley.into_iter().for_each(|rows| self.garbage.receive(rows, ready_at));
    }

    pub(in crate::game) fn receive_with_hole(&mut self, rows: u32, hole: u8, ready_at: Micros) {
        self.garbage.receive_with_hole(rows, hole, ready_at);
    }

    /// Raises the mode's rows, then the clock's, and then attacks unless the lock cleared.
    fn raise_after(&mut self, lock: &Lock, moment: &mut Moment) {
        self.top_up_cheese(moment);
        self.raise_overdue(moment);
        if lock.clear.lines == 0
            && let Some(rules) = self.setup.garbage_rules()
        {
            let arrivals = self.garbage.take_arrivals(moment.now, rules);
            self.raise(&arrivals, moment);
        }
    }

    fn top_up_cheese(&mut self, moment: &mut Moment) {
        let wanted = self.progress().cheese_rows();
        if wanted > 0 {
            let missing = wanted.saturating_sub(self.board().garbage_rows().len());
            let rows = self.garbage.cheese(missing);
            self.raise(&rows, moment);
        }
    }

    /// Raises one row, and the piece if it is in the way. During a clear the row waits.
    pub(super) fn raise_by_clock(&mut self, moment: &mut Moment) {
        self.garbage.add_overdue();
        if self.uncleared_lock().is_none() {
            self.raise_overdue(moment);
            self.lift(moment);
        }
    }

    fn raise_overdue(&mut self, moment: &mut Moment) {
        let rows = self.garbage.take_overdue(self.setup.garbage_terms.messiness);
        self.raise(&rows, moment);
    }

    fn raise(&mut self, rows: &[u16], moment: &mut Moment) {
        if rows.is_empty() {
            return;
        }
        moment.emit(Event::GarbageRose);
        let is_pushed_out = self.board().height() + rows.len() > self.rules().highest_stack();
        self.field.raise(rows);
        if is_pushed_out {
            self.end(Ending::PushOut, moment);
        }
    }

    /// Raises the piece out of blocks that have appeared under it. Without room for that, the game ends.
    pub(super) fn lift(&mut self, moment: &mut Moment) {
        if let Some(falling) = self.phase.falling_mut() {
            falling.lift(&self.field.board);
        }
        if self.overlaps_stack() {
            self.end(Ending::PushOut, moment);
        }
    }
}

/// Edits, and a change of handling.
impl Well {
    pub(super) fn set_srs_plus(&mut self, is_wanted: bool) {
        self.setup.set_srs_plus(is_wanted);
    }

    pub(super) fn set_garbage_terms(&mut self, terms: GarbageTerms) {
        self.setup.garbage_terms = terms;
    }

    pub(in crate::game) fn set_board(&mut self, board: Board) {
        self.field.board = board;
    }

    pub(super) fn set_gravity(&mut self, level: Option<u32>) {
        self.scorecard.set_gravity(level, &self.setup.rules);
    }
}
