//! The mechanics that every clock drives: one field, its queue and its falling piece.

mod locking;

use super::dealer::Dealer;
use super::garbage::Garbage;
use super::modes::{Speed, Start};
use super::pace::Pace;
use super::rotation::Rotation;
use super::rules::{Ghost, Spawn, TopOut};
use super::{Board, Chain, Choice, Ending, Event, Kind, Lock, Micros, Piece, Random, Setup, Spin, Turn};

/// The running totals of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub score: u64,
    pub lines: u32,
    pub pieces: u32,
    pub garbage_rows: u32,
    pub quads: u32,
    pub spins: u32,
    pub best_combo: u32,
    pub attack: u32,
    pub finesse_faults: u32,
    /// Pieces dealt since the last I.
    pub drought: u32,
    pub longest_drought: u32,
}

#[derive(Clone, Copy)]
pub struct Stage {
    pub number: u32,
    pub lines_left: u32,
}

/// What the piece in play has done so far.
#[derive(Clone, Copy, Default)]
struct Handled {
    /// What the piece would score if it locked now.
    spin: Spin,
    /// Sideways and turn presses, for finesse.
    presses: u32,
    /// Rows of the present, unbroken soft drop.
    soft_rows: u32,
}

#[derive(Clone)]
pub struct Well {
    choice: Choice,
    rotation: &'static Rotation,
    pub(super) board: Board,
    pub(super) dealer: Dealer,
    pub(super) garbage: Garbage,
    pub(super) active: Option<Piece>,
    handled: Handled,
    pub(super) held: Option<Kind>,
    hold_used: bool,
    /// The last lock, until the next piece appears.
    locked: Option<Lock>,
    awaits_clear: bool,
    chain: Chain,
    tally: Tally,
    stage: Option<Stage>,
    pub(super) pace: Pace,
    pub(super) weightless: bool,
    /// Attack that is left after cancelling, until the referee passes it on.
    outgoing: u32,
    ended: Option<(Ending, Micros)>,
    pub(super) now: Micros,
    pub(super) tick: Option<u64>,
    pub(super) events: Vec<Event>,
}

impl Well {
    /// Both sides of a round get the same pieces. No piece is dealt yet.
    pub fn new(setup: &Setup, side: usize, round: u32) -> Self {
        let Setup { rules, mode, level, seed, .. } = *setup;
        let stream = 3 * u64::from(round);
        let mut well = Self {
            choice: setup.choice(),
            rotation: setup.rotation_of(side),
            board: Board::default(),
            dealer: Dealer::new(rules.randomizer, rules.previews, &setup.pieces, Random::new(seed, stream)),
            garbage: Garbage::new(Random::new(seed, stream + 1 + side as u64)),
            active: None,
            handled: Handled::default(),
            held: None,
            hold_used: false,
            locked: None,
            awaits_clear: false,
            chain: Chain::default(),
            tally: Tally::default(),
            stage: None,
            pace: if mode.speed == Speed::ByRules {
                Pace::new(level, rules.levels.levelling)
            } else {
                Pace::fixed(level)
            },
            weightless: false,
            outgoing: 0,
            ended: None,
            now: Micros::ZERO,
            tick: None,
            events: Vec::new(),
        };
        match mode.start {
            Start::Empty => {}
            Start::Cheese { showing } => well.top_up_cheese(showing),
            Start::Stages { .. } => well.begin_stage(level),
        }
        if let Some(board) = &setup.board {
            well.board = board.clone();
        }
        for _ in 0..setup.terms.as_ref().map_or(0, |terms| terms.handicap_of(side)) {
            well.board.raise(well.garbage.cheese());
        }
        well.events.clear();
        well
    }

    pub fn choice(&self) -> Choice {
        self.choice
    }

    pub fn rotation(&self) -> &'static Rotation {
        self.rotation
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece that is falling.
    pub fn active(&self) -> Option<Piece> {
        self.active.filter(|_| self.ended.is_none())
    }

    /// The piece to draw: also one that has just locked, or that ended the game as it appeared.
    pub fn shown(&self) -> Option<Piece> {
        self.active.or(self.clearing().map(|lock| lock.piece))
    }

    /// The lock whose full rows, if it has any, are still on the board.
    pub fn clearing(&self) -> Option<&Lock> {
        self.locked.as_ref().filter(|_| self.awaits_clear)
    }

    pub fn ghost(&self) -> Option<Piece> {
        let shown = match self.choice.rules.ghost {
            Ghost::Never => false,
            Ghost::Always => true,
            Ghost::BelowLevel(level) => self.pace.level < level,
        };
        self.active().filter(|_| shown).map(|piece| self.board.landing(piece))
    }

    pub fn spin(&self) -> Spin {
        self.handled.spin
    }

    pub fn held(&self) -> Option<Kind> {
        self.held
    }

    pub fn can_hold(&self) -> bool {
        !self.hold_used
    }

    pub fn previews(&self) -> impl Iterator<Item = Kind> {
        self.dealer.previews()
    }

    /// The piece in play, then the previews.
    pub fn queue(&self) -> Vec<Kind> {
        self.active().map(|piece| piece.kind).into_iter().chain(self.previews()).collect()
    }

    /// What a player who counts pieces knows to be left in the bag after the previews.
    pub fn bag(&self) -> Vec<Kind> {
        self.dealer.bag()
    }

    pub fn chain(&self) -> Chain {
        self.chain
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn level(&self) -> u32 {
        self.pace.level
    }

    pub fn stage(&self) -> Option<Stage> {
        self.stage
    }

    pub fn is_weightless(&self) -> bool {
        self.weightless
    }

    /// Rows of garbage that are on their way.
    pub fn incoming(&self) -> u32 {
        self.garbage.waiting()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ended.map(|(ending, _)| ending)
    }

    pub(super) fn ended_at(&self) -> Option<Micros> {
        self.ended.map(|(_, at)| at)
    }

    pub(super) fn end(&mut self, ending: Ending) {
        if self.ended.is_none() {
            self.ended = Some((ending, self.now));
            self.events.push(Event::Ended(ending));
        }
    }

    /// Lets an edited position be played on, although its last lock ended the game.
    pub(super) fn revive(&mut self) {
        self.ended = None;
        self.locked = None;
        self.awaits_clear = false;
    }

    /// Deals the next piece.
    pub fn spawn(&mut self) {
        if self.ended.is_some() {
            return;
        }
        let last = self.locked.take();
        if self.tally.pieces > 0 {
            self.pace.count_piece();
        }
        self.hold_used = false;
        self.deal();
        // The reference game deals once more before it notices.
        if self.choice.rules.top_out == TopOut::BoxAbove && self.is_box_above(last.map(|lock| lock.piece)) {
            self.end(Ending::LockOut);
        }
    }

    /// Whether the piece's bounding box, whose top row is one above its anchor, reaches above the field.
    pub(super) fn is_box_above(&self, piece: Option<Piece>) -> bool {
        piece.is_some_and(|piece| self.rotation.anchor(piece).y + 1 >= self.choice.rules.field.rows as i8)
    }

    fn deal(&mut self) {
        let kind = self.dealer.deal();
        self.tally.drought = if kind == Kind::I { 0 } else { self.tally.drought + 1 };
        self.tally.longest_drought = self.tally.longest_drought.max(self.tally.drought);
        self.enter(kind);
    }

    fn enter(&mut self, kind: Kind) {
        self.active = Some(self.choice.rules.spawned(kind));
        self.handled = Handled::default();
        if !self.checks_room_later() {
            self.check_room();
        }
        if let Spawn::AboveThenDown = self.choice.rules.spawn {
            self.fall();
        }
    }

    /// In these rule sets an initial turn can still save a piece, or only its lock counts.
    fn checks_room_later(&self) -> bool {
        matches!(self.choice.rules.top_out, TopOut::NoRoom | TopOut::LocksOverlapping | TopOut::BoxAbove)
    }

    /// Ends the game if the new piece overlaps the stack, where the rules say so.
    pub(super) fn check_room(&mut self) {
        let overlaps = self.active.is_some_and(|piece| !self.board.fits(piece));
        if overlaps && !matches!(self.choice.rules.top_out, TopOut::LocksOverlapping | TopOut::BoxAbove) {
            self.end(Ending::BlockOut);
        }
    }

    /// Swaps the piece with the held one, once a piece.
    pub fn hold(&mut self) -> bool {
        let Some(piece) = self.active().filter(|_| !self.hold_used) else { return false };
        self.hold_used = true;
        self.events.push(Event::Held);
        match self.held.replace(piece.kind) {
            Some(kind) => self.enter(kind),
            None => self.deal(),
        }
        true
    }

    pub(super) fn can_move(&self, x: i8, y: i8) -> bool {
        self.active().is_some_and(|piece| self.board.fits(piece.moved(x, y)))
    }

    pub(super) fn is_resting(&self) -> bool {
        self.active().is_some() && !self.can_move(0, -1)
    }

    fn step(&mut self, x: i8, y: i8) -> bool {
        let fits = self.can_move(x, y);
        if fits {
            self.active = self.active.map(|piece| piece.moved(x, y));
            self.handled.spin = Spin::None;
        }
        fits
    }

    pub(super) fn count_press(&mut self) {
        self.handled.presses += 1;
    }

    pub(super) fn shift(&mut self, x: i8) -> bool {
        let moved = self.step(x, 0);
        self.events.extend(moved.then_some(Event::Shifted));
        moved
    }

    pub(super) fn turn(&mut self, turn: Turn) -> bool {
        self.turn_within(turn, usize::MAX)
    }

    /// Turns only if one of the first `tests` fits.
    pub(super) fn turn_within(&mut self, turn: Turn, tests: usize) -> bool {
        let turned = self.active().and_then(|piece| self.rotation.turn(&self.board, piece, turn));
        let Some((piece, test)) = turned.filter(|&(_, test)| test < tests) else { return false };
        self.active = Some(piece);
        if self.choice.rules.has_guideline_scoring() {
            self.handled.spin = Spin::after_turn(&self.board, piece, turn, test);
        }
        self.events.push(Event::Turned);
        true
    }

    pub(super) fn fall(&mut self) -> bool {
        self.step(0, -1)
    }

    /// Falls a row, and counts it as soft-dropped if `soft`.
    pub(super) fn descend(&mut self, soft: bool) -> bool {
        let fell = self.fall();
        if fell && soft {
            self.handled.soft_rows += 1;
            self.add_drop_points(1);
            self.events.push(Event::SoftDropped);
        }
        fell
    }

    pub(super) fn break_soft_drop(&mut self) {
        self.handled.soft_rows = 0;
    }

    pub(super) fn hard_drop(&mut self) {
        let mut rows = 0;
        while self.fall() {
            rows += 1;
        }
        self.add_drop_points(2 * rows as u64);
        self.events.extend(self.active().map(|landed| Event::HardDropped { landed, rows }));
    }

    fn add_drop_points(&mut self, points: u64) {
        if self.choice.rules.has_guideline_scoring() {
            self.tally.score += points;
        }
    }

    /// Raises the piece out of blocks that have appeared under it.
    pub(super) fn lift(&mut self) {
        let Some(piece) = self.active().filter(|&piece| !self.board.fits(piece)) else { return };
        self.handled.spin = Spin::None;
        match (1..super::HEIGHT as i8).map(|y| piece.moved(0, y)).find(|&lifted| self.board.fits(lifted)) {
            Some(lifted) => self.active = Some(lifted),
            None => self.end(Ending::PushOut),
        }
    }
}
