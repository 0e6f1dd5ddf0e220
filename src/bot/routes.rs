//! Where a piece can be brought, and by which keys. Every stroke is tried in the engine, so gravity, the lock, the
//! kicks and the rate of taps all count, in any rule set.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::hands::Hands;
use super::placement::Placement;
use super::position::Position;
use super::stack::Stack;
use super::strokes::{KeyChange, Stroke, StrokePlayer, is_near_stack};
use crate::game::{Board, Key, Micros, Piece, Rehearsal, Seat, Session, Spin, WIDTH};

/// The keys that lock a piece at a placement.
pub struct Route {
    pub placement: Placement,
    pub keys: Vec<KeyChange>,
    /// Where among the keys the final drop begins.
    pub drop_from: usize,
    /// The seat at the moment of the lock.
    pub after: Rehearsal,
}

impl Route {
    /// Presses its keys in a solo game, and advances that to the lock.
    pub fn play(&self, session: &mut Session) {
        for change in &self.keys {
            session.advance_to(change.at);
            session.set_key(Seat::FIRST, change.key, change.is_down);
        }
        session.advance_to(self.after.now());
    }
}

/// An edge of the search's tree.
#[derive(Clone, Copy)]
struct Step {
    /// An index in `Routes::steps`.
    previous: usize,
    stroke: Stroke,
}

/// What locks after a step, by itself or with a drop.
#[derive(Clone, Copy)]
struct End {
    placement: Placement,
    /// An index in `Routes::steps`.
    step: usize,
}

/// A search that explores only as far as it is asked to. It reaches each position once, as early as the hands can.
pub struct Routes {
    start: Rehearsal,
    tap_gap: Micros,
    rows_per_tap: f32,
    heights: [i32; WIDTH],
    taps: Vec<Stroke>,
    /// Whether a soft drop is quicker than waiting.
    is_gravity_slow: bool,
    /// The first is the start, and is None.
    steps: Vec<Option<Step>>,
    /// The positions still to be explored, by when the hands are ready there, and then by the step that led there.
    frontier: BTreeMap<(Micros, usize), Box<Rehearsal>>,
    seen: HashSet<(Piece, Spin)>,
    ends: Vec<End>,
}

impl Routes {
    pub fn new(rehearsal: &Rehearsal, hands: Hands) -> Self {
        const SOFT_DROP_ROW: Micros = Micros::from_ms(35);
        let mut start = rehearsal.clone();
        start.advance_to((start.now() + hands.reaction).ceil_ms());
        let mut routes = Self {
            tap_gap: hands.gap(&start),
            rows_per_tap: hands.rows_per_tap(&start),
            heights: Stack::of(start.well().board()).heights(),
            taps: taps_in(&start),
            is_gravity_slow: start.row_time().is_none_or(|row| row > SOFT_DROP_ROW),
            steps: Vec::new(),
            frontier: BTreeMap::new(),
            seen: HashSet::default(),
            ends: Vec::new(),
            start: start.clone(),
        };
        routes.record(None, start);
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
        while !self.frontier.is_empty() {
            self.explore_next();
        }
        let mut all: Vec<Placement> = self.ends.iter().map(|end| end.placement).collect();
        all.sort_by_cached_key(|placement| (placement.target().kind, placement.target().cells, placement.spin));
        all.reverse();
        all.dedup_by_key(|placement| placement.target());
        all
    }

    /// A route to the target's cells, with its spin if there is one.
    pub fn find(&mut self, target: Placement) -> Option<Route> {
        let mut checked = 0;
        loop {
            let covers_target = |end: &&End| end.placement.covers_same(target);
            let mut exact =
                self.ends[checked..].iter().filter(|end| end.placement.spin == target.spin).filter(covers_target);
            if let Some(route) = exact.find_map(|&end| self.route_to(end)) {
                return Some(route);
            }
            checked = self.ends.len();
            if self.frontier.is_empty() {
                return self.ends.iter().filter(covers_target).find_map(|&end| self.route_to(end));
            }
            self.explore_next();
        }
    }

    pub fn find_first(&mut self, placements: &[Placement]) -> Option<Route> {
        placements.iter().find_map(|&placement| self.find(placement))
    }

    /// The last resort, when none of a brain's placements can be reached.
    pub fn find_any(&mut self) -> Option<Route> {
        let all = self.placements();
        self.find_first(&all)
    }

    fn explore_next(&mut self) {
        let Some(((_, previous), rehearsal)) = self.frontier.pop_first() else { return };
        let Some(piece) = rehearsal.well().active() else { return };
        let mut strokes = [&self.taps, self.descents(piece, rehearsal.well().board())].concat();
        // A hold is tried only as the first stroke.
        if previous == 0 && Position::of(rehearsal.well()).alternative().is_some_and(|kind| kind != piece.kind) {
            strokes.push(Stroke::Tap(Key::Hold));
        }
        let mut keys = Vec::new();
        for stroke in strokes {
            let mut next = Rehearsal::clone(&rehearsal);
            StrokePlayer { rehearsal: &mut next, keys: &mut keys, gap: self.tap_gap, heights: &self.heights }
                .play(stroke);
            self.record(Some(Step { previous, stroke }), next);
        }
    }

    /// The ways down that are worth trying. High over the stack, that is only the quicker one.
    fn descents(&self, piece: Piece, board: &Board) -> &'static [Stroke] {
        let is_near = is_near_stack(piece, &self.heights);
        if !board.fits(piece.moved(0, -1)) {
            &[]
        } else if is_near && self.rows_per_tap > 0.0 {
            &[Stroke::Lower, Stroke::Wait]
        } else if is_near || self.is_gravity_slow {
            &[Stroke::Lower]
        } else {
            &[Stroke::Wait]
        }
    }

    /// Notes where a step has led, unless an earlier one got there too.
    fn record(&mut self, step: Option<Step>, rehearsal: Rehearsal) {
        let well = rehearsal.well();
        let (piece, spin) = match (rehearsal.lock(), well.active()) {
            (Some(lock), _) => (lock.piece, lock.clear.spin),
            (None, Some(piece)) => (piece, well.spin()),
            (None, None) => return,
        };
        if self.seen.contains(&(piece, spin)) {
            return;
        }
        let index = self.steps.len();
        self.steps.push(step);
        if rehearsal.lock().is_some() {
            self.ends.push(End { placement: Placement { piece, spin }, step: index });
            return;
        }
        self.seen.insert((piece, spin));
        let landed = well.board().landing(piece);
        let placement = Placement { piece: landed, spin: if landed == piece { spin } else { Spin::None } };
        self.ends.push(End { placement, step: index });
        self.frontier.insert((rehearsal.now(), index), Box::new(rehearsal));
    }

    /// Plays the strokes from the start, and drops. None if the piece does not lock as expected.
    fn route_to(&self, end: End) -> Option<Route> {
        let backwards = std::iter::successors(self.steps[end.step], |step| self.steps[step.previous]);
        let strokes: Vec<Stroke> = backwards.map(|step| step.stroke).collect();
        let mut after = self.start.clone();
        let mut keys = Vec::new();
        let mut player =
            StrokePlayer { rehearsal: &mut after, keys: &mut keys, gap: self.tap_gap, heights: &self.heights };
        strokes.into_iter().rev().for_each(|stroke| player.play(stroke));
        let drop_from = player.keys.len();
        if player.rehearsal.is_in_play() {
            player.play(Stroke::Drop);
        }
        let placement = Placement::of(&after.lock()?);
        (placement == end.placement).then_some(Route { placement, keys, drop_from, after })
    }
}

/// The shifts and turns of these rules. Both hands act at once only where there is no lock delay.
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
