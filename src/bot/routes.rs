//! Where a piece can be brought, and by which keys. Every stroke is tried in the engine, so gravity, the lock, the
//! kicks and the rate of taps all count, in any rule set.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::hands::Hands;
use super::placement::Placement;
use super::position::Position;
use super::stack::Stack;
use super::strokes::{KeyChange, Stroke, StrokePlayer, is_near_stack};
use crate::game::{Key, Micros, Piece, Rehearsal, Seat, Session, Spin, WIDTH};

/// The keys that lock a piece at a placement.
pub struct Route {
    pub placement: Placement,
    pub keys: Vec<KeyChange>,
    /// Where among the keys the final drop begins.
    pub drop_from: usize,
    /// At the lock.
    pub after: Rehearsal,
}

impl Route {
    /// In a solo game, up to the lock.
    pub fn play(&self, session: &mut Session) {
        for change in &self.keys {
            session.advance_to(change.at);
            session.set_key(Seat::FIRST, change.key, change.is_down);
        }
        session.advance_to(self.after.now());
    }
}

/// A stroke, and the index of the one before it. The first is the start, and has neither.
#[derive(Clone, Copy)]
struct Step(Option<(usize, Stroke)>);

/// It explores only as far as it is asked to. The hands come to each position once, as early as they can.
pub struct Routes {
    start: Rehearsal,
    gap: Micros,
    rows_per_tap: f32,
    heights: [i32; WIDTH],
    taps: Vec<Stroke>,
    /// Whether a soft drop is quicker than waiting.
    is_gravity_slow: bool,
    steps: Vec<Step>,
    /// By when the hands are ready, and the step that led there.
    waiting: BTreeMap<(Micros, usize), Box<Rehearsal>>,
    seen: HashSet<(Piece, Spin)>,
    /// What locks after a step, by itself or with a drop.
    ends: Vec<(Placement, usize)>,
}

impl Routes {
    pub fn new(rehearsal: &Rehearsal, hands: Hands) -> Self {
        const SOFT_DROP_ROW: Micros = Micros::from_ms(35);
        let mut start = rehearsal.clone();
        start.advance_to((start.now() + hands.reaction).ceil_ms());
        let mut routes = Self {
            gap: hands.gap(&start),
            rows_per_tap: hands.rows_per_tap(&start),
            heights: Stack::of(start.well().board()).heights(),
            taps: taps_in(&start),
            is_gravity_slow: start.row_time().is_none_or(|row| row > SOFT_DROP_ROW),
            steps: Vec::new(),
            waiting: BTreeMap::new(),
            seen: HashSet::default(),
            ends: Vec::new(),
            start: start.clone(),
        };
        routes.arrive(Step(None), start);
        routes
    }

    /// What the search is to be given. The routes are explored now, unless the bitboard generator knows them.
    pub fn position(&mut self) -> Position {
        let well = self.start.well();
        let mut position = Position::falling(well, self.rows_per_tap);
        position.elapsed = well.round_time(self.start.now());
        if !position.model.is_exact_in(well) {
            position.reachable = Some(self.placements());
        }
        position
    }

    /// Each set of cells once, with its best spin.
    pub fn placements(&mut self) -> Vec<Placement> {
        while !self.waiting.is_empty() {
            self.explore_next();
        }
        let mut all: Vec<Placement> = self.ends.iter().map(|&(placement, _)| placement).collect();
        all.sort_by_cached_key(|placement| (placement.target().kind, placement.target().cells, placement.spin));
        all.reverse();
        all.dedup_by_key(|placement| placement.target());
        all
    }

    /// The cells must match; the spin does if it can.
    pub fn find(&mut self, target: Placement) -> Option<Route> {
        let mut checked = 0;
        loop {
            let is_exact = |placement: Placement| placement.spin == target.spin && placement.covers_same(target);
            let mut fresh = self.ends[checked..].iter().filter(|&&(placement, _)| is_exact(placement));
            if let Some(route) = fresh.find_map(|&(placement, step)| self.route(placement, step)) {
                return Some(route);
            }
            checked = self.ends.len();
            if self.waiting.is_empty() {
                let mut alike = self.ends.iter().filter(|(placement, _)| placement.covers_same(target));
                return alike.find_map(|&(placement, step)| self.route(placement, step));
            }
            self.explore_next();
        }
    }

    pub fn find_first(&mut self, placements: &[Placement]) -> Option<Route> {
        placements.iter().find_map(|&placement| self.find(placement))
    }

    /// For when nothing is any good.
    pub fn find_any(&mut self) -> Option<Route> {
        let all = self.placements();
        self.find_first(&all)
    }

    fn explore_next(&mut self) {
        let Some(((_, from), rehearsal)) = self.waiting.pop_first() else { return };
        let Some(piece) = rehearsal.well().active() else { return };
        let is_resting = !rehearsal.well().board().fits(piece.moved(0, -1));
        let descents: &[Stroke] = match (is_near_stack(piece, &self.heights), self.is_gravity_slow) {
            _ if is_resting => &[],
            (true, _) if self.rows_per_tap > 0.0 => &[Stroke::Lower, Stroke::Wait],
            (true, _) | (false, true) => &[Stroke::Lower],
            (false, false) => &[Stroke::Wait],
        };
        let holds = from == 0 && Position::of(rehearsal.well()).alternative().is_some_and(|kind| kind != piece.kind);
        let mut strokes = [&self.taps, descents].concat();
        strokes.extend(holds.then_some(Stroke::Tap(Key::Hold)));
        let mut keys = Vec::new();
        for stroke in strokes {
            let mut next = Rehearsal::clone(&rehearsal);
            StrokePlayer { rehearsal: &mut next, keys: &mut keys, gap: self.gap, heights: &self.heights }.play(stroke);
            self.arrive(Step(Some((from, stroke))), next);
        }
    }

    fn arrive(&mut self, step: Step, rehearsal: Rehearsal) {
        let (well, index) = (rehearsal.well(), self.steps.len());
        let (piece, spin) = match (rehearsal.lock(), well.active()) {
            (Some(lock), _) => (lock.piece, lock.clear.spin),
            (None, Some(piece)) => (piece, well.spin()),
            (None, None) => return,
        };
        if self.seen.contains(&(piece, spin)) {
            return;
        }
        self.steps.push(step);
        if rehearsal.lock().is_some() {
            return self.ends.push((Placement { piece, spin }, index));
        }
        self.seen.insert((piece, spin));
        let landed = well.board().landing(piece);
        self.ends.push((Placement { piece: landed, spin: if landed == piece { spin } else { Spin::None } }, index));
        self.waiting.insert((rehearsal.now(), index), Box::new(rehearsal));
    }

    /// Plays the strokes up to a step from the start, and drops. None if the piece does not lock as expected.
    fn route(&self, expected: Placement, last: usize) -> Option<Route> {
        let backwards = std::iter::successors(self.steps[last].0, |&(before, _)| self.steps[before].0);
        let strokes: Vec<Stroke> = backwards.map(|(_, stroke)| stroke).collect();
        let (mut after, mut keys) = (self.start.clone(), Vec::new());
        let mut player = StrokePlayer { rehearsal: &mut after, keys: &mut keys, gap: self.gap, heights: &self.heights };
        strokes.into_iter().rev().for_each(|stroke| player.play(stroke));
        let drop_from = player.keys.len();
        if player.rehearsal.is_in_play() {
            player.play(Stroke::Drop);
        }
        let placement = Placement::of(&after.lock()?);
        (placement == expected).then_some(Route { placement, keys, drop_from, after })
    }
}

/// Both hands act at once only where a piece has no time on the stack.
fn taps_in(rehearsal: &Rehearsal) -> Vec<Stroke> {
    let rules = rehearsal.well().rules();
    let turns = [Key::Cw, Key::Ccw, Key::Flip].into_iter().filter(|&key| rules.keys.contains(key));
    let shifts = [Key::Left, Key::Right];
    let mut taps: Vec<Stroke> = turns.clone().chain(shifts).map(Stroke::Tap).collect();
    if rules.locking.delay().is_none() {
        taps.extend(turns.flat_map(|turn| shifts.map(|shift| Stroke::Both(shift, turn))));
    }
    taps
}
