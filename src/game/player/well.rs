//! One field with its queue and its piece: the mechanics that both drivers use. A well keeps no time.

use std::sync::Arc;

use super::fading::FreshCells;
use super::finesse;
use super::garbage::Garbage;
use super::level::LevelProgress;
use super::phase::{FallingPiece, Phase};
use super::queue::PieceQueue;
use super::snapshot::{SavedPhase, WellSnapshot};
use super::stats::Stats;
use crate::game::mode::{AfterLock, LevelRise, ModeProgress, Stage};
use crate::game::rotation::{self, Rotation, Turned};
use crate::game::rules::parts::{Ghost, Levelling, Spawn, Stack, TopOut};
use crate::game::rules::scoring::LevelChange;
use crate::game::rules::{GarbageRules, Situation, Volley};
use crate::game::{
    Board, Cell, Chain, Clear, Ending, Event, GarbageTerms, HEIGHT, Lock, Micros, Mode, Moment, PackedBoard, Piece,
    PieceKind, PuzzleGoal, Random, RowSet, Rules, Seat, Setup, Spin, Turn,
};

#[derive(Clone)]
pub struct Well {
    rules: Arc<Rules>,
    /// These two are worked out once, since they compare rotation tables.
    turns_by_srs_plus: bool,
    counts_finesse: bool,
    is_in_match: bool,
    puzzle_goal: Option<Arc<PuzzleGoal>>,
    starts_at: Micros,
    terms: GarbageTerms,
    fresh: FreshCells,
    phase: Phase,
    board: Board,
    queue: PieceQueue,
    held: Option<PieceKind>,
    is_hold_used: bool,
    garbage: Garbage,
    chain: Chain,
    level: LevelProgress,
    progress: ModeProgress,
    stats: Stats,
}

impl Well {
    /// No piece is dealt yet.
    pub fn new(setup: &Setup, seat: Seat, round: u32, starts_at: Micros) -> Self {
        let kind = &setup.kind;
        let rules = &kind.rules;
        let mut well = Self {
            rules: rules.clone(),
            turns_by_srs_plus: false,
            is_in_match: kind.mode.is_match(),
            puzzle_goal: setup.puzzle_goal.clone(),
            starts_at,
            terms: kind.garbage,
            fresh: FreshCells::default(),
            counts_finesse: rules.has_finesse(),
            phase: Phase::Waiting,
            board: Board::default(),
            queue: PieceQueue::for_round(setup, round),
            held: setup.hold,
            is_hold_used: false,
            garbage: Garbage::new(Random::for_garbage(setup.seed, round, seat)),
            chain: Chain::default(),
            level: match kind.level_rise() {
                LevelRise::ByRules => LevelProgress::new(kind.level, rules.levels.levelling),
                LevelRise::Fixed | LevelRise::ByTime(_) => LevelProgress::fixed(kind.level),
            },
            progress: ModeProgress::new(kind.mode, kind.objective(), kind.level, rules.field.rows as u32),
            stats: Stats::default(),
        };
        well.level.is_weightless = kind.mode == Mode::Puzzle;
        well.set_srs_plus(setup.seats[seat.0].handling.srs_plus);
        if let Some(stage) = well.progress.stage() {
            well.begin_stage(stage);
        }
        well.top_up_cheese(&mut Moment::untimed());
        if let Some(board) = &setup.board {
            well.board = board.clone();
        }
        for _ in 0..setup.seats[seat.0].handicap {
            well.board.raise(well.garbage.cheese());
        }
        well
    }
}

/// Looking.
impl Well {
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn rotation(&self) -> &Rotation {
        if self.turns_by_srs_plus { &rotation::SRS_PLUS } else { &self.rules.rotation }
    }

    pub fn is_in_match(&self) -> bool {
        self.is_in_match
    }

    pub fn round_time(&self, now: Micros) -> Micros {
        now - self.starts_at
    }

    pub fn garbage_terms(&self) -> GarbageTerms {
        self.terms
    }

    /// In a fading stack. None if it has long gone.
    pub fn vanishes_at(&self, cell: Cell) -> Option<Micros> {
        self.fresh.vanishes_at(cell)
    }

    pub fn counts_finesse(&self) -> bool {
        self.counts_finesse
    }

    pub(super) fn phase(&self) -> &Phase {
        &self.phase
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece that is falling.
    pub fn active(&self) -> Option<Piece> {
        match &self.phase {
            Phase::Falling(falling) => Some(falling.piece),
            _ => None,
        }
    }

    /// What the falling piece would score if it locked now.
    pub fn spin(&self) -> Spin {
        match &self.phase {
            Phase::Falling(falling) => falling.spin,
            _ => Spin::None,
        }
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
        let is_shown = match self.rules.ghost {
            Ghost::Never => false,
            Ghost::Always => true,
            Ghost::BelowLevel(level) => self.level() < level,
        };
        if is_shown { self.active().map(|piece| self.board.landing(piece)) } else { None }
    }

    pub fn held(&self) -> Option<PieceKind> {
        self.held
    }

    pub fn is_hold_used(&self) -> bool {
        self.is_hold_used
    }

    pub fn previews(&self) -> impl Iterator<Item = PieceKind> {
        self.queue.previews()
    }

    /// The piece in play, then the previews.
    pub fn pieces_in_sight(&self) -> Vec<PieceKind> {
        self.active().map(|piece| piece.kind).into_iter().chain(self.previews()).collect()
    }

    /// The held piece, the one in play, the previews, and after those any that the setup or an edit has given.
    pub fn known_pieces(&self) -> Vec<PieceKind> {
        const MOST_LATER: usize = 100;
        let later = self.queue.given_left().iter().copied().skip(self.previews().count()).take(MOST_LATER);
        self.held.into_iter().chain(self.pieces_in_sight()).chain(later).collect()
    }

    /// What a player who counts pieces knows to be left in the bag after the previews.
    pub fn bag(&self) -> Vec<PieceKind> {
        self.queue.bag()
    }

    pub fn chain(&self) -> Chain {
        self.chain
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    pub fn level(&self) -> u32 {
        self.level.current
    }

    pub(super) fn level_progress(&self) -> &LevelProgress {
        &self.level
    }

    pub fn is_weightless(&self) -> bool {
        self.level.is_weightless
    }

    pub fn puzzle_goal(&self) -> Option<&PuzzleGoal> {
        self.puzzle_goal.as_deref()
    }

    pub fn progress(&self) -> &ModeProgress {
        &self.progress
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
        self.active().is_some_and(|piece| self.board.fits(piece.moved(x, y)))
    }

    pub(super) fn can_fall(&self) -> bool {
        self.can_move(0, -1)
    }

    pub(super) fn is_resting(&self) -> bool {
        self.active().is_some() && !self.can_fall()
    }

    /// Where a turn would take the falling piece.
    pub(super) fn turned(&self, turn: Turn) -> Option<Turned> {
        self.rotation().turn(&self.board, self.active()?, turn)
    }

    pub fn can_hold(&self) -> bool {
        let has_other_piece = self.held.is_some() || self.queue.left() != Some(0);
        self.active().is_some() && !self.is_hold_used && has_other_piece
    }
}

/// Dealing.
impl Well {
    /// Deals the next piece, unless the game has ended. After a puzzle's last comes the held one.
    pub fn spawn(&mut self, moment: &mut Moment) {
        let previous = match self.phase {
            Phase::Ended(_) => return,
            Phase::Entering { after } => after,
            _ => None,
        };
        if self.stats.pieces > 0 {
            self.level.count_piece();
        }
        self.is_hold_used = false;
        let kind = if self.queue.left() == Some(0) { self.held.take() } else { Some(self.deal()) };
        let Some(kind) = kind else { return self.end(Ending::OutOfPieces, moment) };
        self.put_in_play(kind, moment);
        // Classic's original tests the locked piece only now, so its last frame shows the next one.
        let is_previous_above = previous.is_some_and(|piece| self.rules.is_box_above_field(piece));
        if self.rules.top_out == TopOut::BoxAbove && is_previous_above {
            self.end(Ending::LockOut, moment);
        }
    }

    /// Deals the first piece at a place of the setup's choosing.
    pub(super) fn spawn_at(&mut self, piece: Piece) {
        self.deal();
        self.phase = Phase::Falling(FallingPiece::new(piece));
    }

    /// Swaps the piece with the held one, if it can.
    pub fn hold(&mut self, moment: &mut Moment) {
        let Some(piece) = self.active().filter(|_| self.can_hold()) else { return };
        self.is_hold_used = true;
        moment.emit(Event::Held);
        let incoming = self.held.unwrap_or_else(|| self.deal());
        self.held = Some(piece.kind);
        self.put_in_play(incoming, moment);
    }

    fn deal(&mut self) -> PieceKind {
        let kind = self.queue.deal();
        self.stats.count_deal(kind);
        kind
    }

    fn put_in_play(&mut self, kind: PieceKind, moment: &mut Moment) {
        self.phase = Phase::Falling(FallingPiece::new(self.rules.spawned(kind)));
        if self.rules.top_out == TopOut::NoRoomAfterLift && self.chain.clears > 0 {
            self.lift_if_room();
        }
        if self.rules.top_out != TopOut::NoRoom {
            self.check_room(moment);
        }
        if self.rules.spawn == Spawn::AboveThenDown {
            self.fall();
        }
    }

    /// Under `TopOut::NoRoom` an initial turn can save a new piece, so its room is checked only after that.
    pub(super) fn finish_spawning(&mut self, moment: &mut Moment) {
        if self.rules.top_out == TopOut::NoRoom {
            self.check_room(moment);
        }
    }

    /// Ends the game if the new piece overlaps the stack, where the rules say so.
    fn check_room(&mut self, moment: &mut Moment) {
        let overlaps = self.active().is_some_and(|piece| !self.board.fits(piece));
        if overlaps && self.rules.top_out.needs_room() {
            self.end(Ending::BlockOut, moment);
        }
    }

    /// A tick has passed, which one randomizer counts.
    pub(super) fn tick_randomizer(&mut self) {
        self.queue.tick();
    }
}

/// Moving the piece. A move that is blocked does nothing.
impl Well {
    fn falling_mut(&mut self) -> Option<&mut FallingPiece> {
        match &mut self.phase {
            Phase::Falling(falling) => Some(falling),
            _ => None,
        }
    }

    /// Says whether the piece moved.
    fn step(&mut self, x: i8, y: i8) -> bool {
        let Phase::Falling(falling) = &mut self.phase else { return false };
        let moved = falling.piece.moved(x, y);
        let fits = self.board.fits(moved);
        if fits {
            falling.piece = moved;
            falling.spin = Spin::None;
        }
        fits
    }

    /// Says whether the piece moved.
    pub(super) fn shift(&mut self, x: i8, moment: &mut Moment) -> bool {
        let has_moved = self.step(x, 0);
        if has_moved {
            moment.emit(Event::Shifted);
        }
        has_moved
    }

    /// Says whether the piece turned.
    pub(super) fn turn(&mut self, turn: Turn, moment: &mut Moment) -> bool {
        let Some(turned) = self.turned(turn) else { return false };
        let spin = Spin::by_rule(self.rules.spins, &self.board, turned, turn);
        if let Some(falling) = self.falling_mut() {
            falling.piece = turned.piece;
            falling.spin = spin;
        }
        moment.emit(Event::Turned);
        true
    }

    pub(super) fn fall(&mut self) {
        self.step(0, -1);
    }

    /// Falls a row, and counts it as soft-dropped if `is_soft`. Says whether the piece moved.
    pub(super) fn descend(&mut self, is_soft: bool, moment: &mut Moment) -> bool {
        let has_fallen = self.step(0, -1);
        if has_fallen && is_soft {
            if let Some(falling) = self.falling_mut() {
                falling.soft_rows += 1;
            }
            self.stats.score += self.rules.drop_points.soft;
            moment.emit(Event::SoftDropped);
        }
        has_fallen
    }

    pub(super) fn hard_drop(&mut self, moment: &mut Moment) {
        let Some(piece) = self.active() else { return };
        let landed = self.board.landing(piece);
        let rows = piece.centre.y - landed.centre.y;
        if rows > 0 {
            self.step(0, -rows);
        }
        self.stats.score += self.rules.drop_points.hard * rows as u64;
        moment.emit(Event::HardDropped { landed, rows });
    }

    pub(super) fn break_soft_drop(&mut self) {
        if let Some(falling) = self.falling_mut() {
            falling.soft_rows = 0;
        }
    }

    pub(super) fn count_press(&mut self) {
        if let Some(falling) = self.falling_mut() {
            falling.presses += 1;
        }
    }
}

/// From a lock to the next piece.
impl Well {
    /// Writes the piece to the board. Its full rows stay until [`Well::clear`].
    pub(super) fn lock(&mut self, moment: &mut Moment) {
        let Phase::Falling(FallingPiece { piece, spin, presses, soft_rows }) = self.phase else { return };
        let overlaps = !self.board.fits(piece);
        let finesse_faults = if self.counts_finesse { finesse::faults(&self.board, piece, presses) } else { 0 };
        self.board.stamp(piece);
        if self.rules.top_out.drops_cells_above_field() {
            self.board.erase_from(self.rules.field.rows);
        }
        let rows = if overlaps { RowSet::default() } else { self.board.full_rows() };
        let is_perfect = !rows.is_empty() && self.board.is_only_full_rows();
        let perfect_keeps_chain = self.rules.attack.is_some_and(|attack| attack.perfect_keeps_chain);
        let clear = self.chain.extend(rows.len() as u8, spin, is_perfect, perfect_keeps_chain);
        let garbage_rows = rows.iter().filter(|&y| self.board.has_garbage_in(y)).count() as u32;
        let lock = Lock {
            at: moment.now,
            tick: moment.tick,
            piece,
            rows,
            clear,
            garbage_rows,
            attack: self.volley(clear, garbage_rows, moment.now).iter().sum(),
            soft_rows,
            finesse_faults,
        };
        if let Stack::Fading(ms) = self.rules.stack {
            self.fresh.add(&lock, Micros::from_ms(ms.into()));
        }
        self.phase = Phase::Clearing(lock);
        self.stats.count_lock(&lock);
        moment.emit(Event::Locked(lock));
        if overlaps {
            self.end(Ending::BlockOut, moment);
        }
    }

    /// Removes the last lock's full rows, and does all that follows from them.
    pub(super) fn clear(&mut self, moment: &mut Moment) {
        let Phase::Clearing(lock) = self.phase else { return };
        self.phase = Phase::Entering { after: Some(lock.piece) };
        let is_field_right = self.puzzle_goal.as_ref().is_some_and(|goal| goal.accepts(&self.board));
        if lock.clear.lines > 0 {
            self.fresh.remove_rows(self.board.full_rows());
            self.board.clear_full_rows();
            self.attack(&lock, moment);
        }
        self.score(&lock, moment);
        let after = match &self.puzzle_goal {
            Some(goal) => self.progress.record_in_puzzle(&lock, goal, is_field_right),
            None => self.progress.record(&lock, self.level.is_at_last_level()),
        };
        match after {
            AfterLock::GoalReached => self.end(Ending::GoalReached, moment),
            AfterLock::NextStage(stage) => {
                self.begin_stage(stage);
                self.phase = Phase::Entering { after: None };
                moment.emit(Event::LevelledUp);
            }
            AfterLock::PlayOn if self.is_locked_out(lock.piece) => self.end(Ending::LockOut, moment),
            AfterLock::PlayOn => {
                self.top_up_cheese(moment);
                self.raise_overdue(moment);
                if let (0, Some(rules)) = (lock.clear.lines, self.garbage_rules()) {
                    let arrivals = self.garbage.take_arrivals(moment.now, rules);
                    self.raise(&arrivals, moment);
                }
            }
        }
    }

    fn score(&mut self, lock: &Lock, moment: &mut Moment) {
        let before = self.level();
        self.level.count_lines(lock.clear.lines.into(), &self.rules);
        let level = LevelChange { before, after: self.level() };
        self.stats.score = self.rules.scoring.after_lock(self.stats.score, lock.clear, level, lock.soft_rows);
        self.stats.count_clear(lock);
        if level.after > level.before && self.rules.levels.levelling == Levelling::AfterTransition {
            self.stats.transition_score.get_or_insert(self.stats.score.try_into().unwrap_or(u32::MAX));
        }
        let step = self.rules.levels.step;
        if level.after / step > level.before / step {
            moment.emit(Event::LevelledUp);
        }
    }

    fn is_locked_out(&self, piece: Piece) -> bool {
        let rows = self.rules.field.rows;
        match self.rules.top_out {
            TopOut::AnyAbove => self.board.height() > rows,
            TopOut::WhollyAbove | TopOut::LocksOverlapping => piece.bottom() >= rows as i8,
            TopOut::BoxAbove | TopOut::NoRoom | TopOut::NoRoomAfterLift => false,
        }
    }

    fn begin_stage(&mut self, stage: Stage) {
        self.level = LevelProgress::fixed(self.rules.levels.of_stage(stage.number));
        self.board = Board::default();
        for _ in 0..stage.rubble {
            self.board.raise(self.garbage.rubble());
        }
    }

    fn top_up_cheese(&mut self, moment: &mut Moment) {
        let wanted = self.progress.cheese_rows();
        if wanted > 0 {
            let rows: Vec<u16> = (self.board.garbage_rows().len()..wanted).map(|_| self.garbage.cheese()).collect();
            self.raise(&rows, moment);
        }
    }

    fn raise(&mut self, rows: &[u16], moment: &mut Moment) {
        if rows.is_empty() {
            return;
        }
        moment.emit(Event::GarbageRose);
        let is_pushed_out = self.board.height() + rows.len() > self.rules.highest_stack();
        for &row in rows {
            self.board.raise(row);
            self.fresh.raise();
        }
        if is_pushed_out {
            self.end(Ending::PushOut, moment);
        }
    }

    pub(super) fn level_up(&mut self, moment: &mut Moment) {
        self.level.current += 1;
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

/// Attacks, and garbage that comes by the clock.
impl Well {
    /// The statistics must not have counted the clear yet.
    fn volley(&self, clear: Clear, garbage_rows: u32, locked_at: Micros) -> Volley {
        let broken_chain = if clear.back_to_back { 0 } else { self.stats.back_to_back };
        let situation =
            Situation { clears_garbage: garbage_rows > 0, broken_chain, elapsed: self.round_time(locked_at) };
        self.rules.attack.as_ref().map_or(Volley::default(), |attack| attack.volley(clear, situation))
    }

    fn garbage_rules(&self) -> Option<GarbageRules> {
        let rules = self.rules.attack?.garbage;
        Some(GarbageRules { messiness: rules.messiness.max(self.terms.messiness), ..rules })
    }

    fn attack(&mut self, lock: &Lock, moment: &mut Moment) {
        let Some(rules) = self.garbage_rules() else { return };
        self.garbage.attack(self.volley(lock.clear, lock.garbage_rows, lock.at), rules, self.stats.pieces);
        if self.is_in_match {
            return;
        }
        let volley = self.take_outgoing();
        let rows = volley.iter().sum();
        if self.terms.backfire && rows > 0 {
            self.receive(volley, moment.now + self.travel_time());
            moment.emit(Event::Attacked { by: moment.seat(), rows });
        }
    }

    /// It lifts a piece that is in its way.
    pub(super) fn raise_by_clock(&mut self, moment: &mut Moment) {
        self.garbage.overdue += 1;
        if self.uncleared_lock().is_none() {
            self.raise_overdue(moment);
            self.lift(moment);
        }
    }

    fn raise_overdue(&mut self, moment: &mut Moment) {
        let count = std::mem::take(&mut self.garbage.overdue);
        let rows: Vec<u16> = (0..count).map(|_| self.garbage.messy_row(self.terms.messiness)).collect();
        self.raise(&rows, moment);
    }

    pub(in crate::game) fn travel_time(&self) -> Micros {
        self.garbage_rules().map_or(Micros::ZERO, GarbageRules::travel_time)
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
}

/// Undo and edits.
impl Well {
    /// `previous` lends what has not changed.
    pub(super) fn snapshot(&self, previous: Option<&WellSnapshot>) -> WellSnapshot {
        let Self { phase, held, is_hold_used, chain, progress, stats, .. } = *self;
        let unchanged = previous.map(|previous| &previous.garbage).filter(|&garbage| **garbage == self.garbage);
        WellSnapshot {
            phase: SavedPhase::of(phase),
            board: PackedBoard::of(&self.board),
            queue: self.queue.clone(),
            garbage: unchanged.cloned().unwrap_or_else(|| Arc::new(self.garbage.clone())),
            held,
            is_hold_used,
            chain,
            progress,
            stats,
        }
    }

    /// Becomes an earlier or later self.
    pub(super) fn restore(&mut self, snapshot: &WellSnapshot) {
        // Every field is named, so that a new one cannot be forgotten.
        *self = Self {
            rules: self.rules.clone(),
            turns_by_srs_plus: self.turns_by_srs_plus,
            is_in_match: self.is_in_match,
            puzzle_goal: self.puzzle_goal.clone(),
            starts_at: self.starts_at,
            terms: self.terms,
            fresh: FreshCells::default(),
            counts_finesse: self.counts_finesse,
            level: self.level,
            phase: snapshot.phase.phase(),
            board: snapshot.board.unpack(),
            queue: snapshot.queue.clone(),
            held: snapshot.held,
            is_hold_used: snapshot.is_hold_used,
            garbage: Garbage::clone(&snapshot.garbage),
            chain: snapshot.chain,
            progress: snapshot.progress,
            stats: snapshot.stats,
        };
    }

    pub(super) fn queue(&self) -> &PieceQueue {
        &self.queue
    }

    pub(super) fn set_srs_plus(&mut self, is_wanted: bool) {
        self.turns_by_srs_plus = is_wanted && self.rules.has_handling() && self.rules.rotation == rotation::SRS;
    }

    pub(super) fn set_garbage_terms(&mut self, terms: GarbageTerms) {
        self.terms = terms;
    }

    pub(in crate::game) fn set_board(&mut self, board: Board) {
        self.board = board;
    }

    /// A level's gravity, or none at all.
    pub(super) fn set_gravity(&mut self, level: Option<u32>) {
        let levels = &self.rules.levels.range;
        self.level = LevelProgress::fixed(level.unwrap_or(0).clamp(*levels.start(), *levels.end()));
        self.level.is_weightless = level.is_none();
    }

    /// Raises the piece out of blocks that have appeared under it.
    pub(super) fn lift(&mut self, moment: &mut Moment) {
        self.lift_if_room();
        if self.active().is_some_and(|piece| !self.board.fits(piece)) {
            self.end(Ending::PushOut, moment);
        }
    }

    fn lift_if_room(&mut self) {
        let Some(piece) = self.active() else { return };
        if let Some(rows @ 1..) = (0..HEIGHT as i8).find(|&rows| self.board.fits(piece.moved(0, rows))) {
            self.step(0, rows);
        }
    }
}
