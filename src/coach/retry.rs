//! A position of a review, as a puzzle. It holds its own answers, so it stays the same whatever the coach learns.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::comparison::{Lesson, fault_on_board};
use super::feat::Feat;
use super::judge::{Judge, NEGLIGIBLE_LOSS};
use super::plan::Plan;
use super::reason::{Fault, Reason};
use crate::bot::{Hands, Placement, Position, Routes};
use crate::game::rules::parts::{LookName, Stack};
use crate::game::{
    Board, Cell, Ending, Game, GameKind, GoalKind, Handling, Key, Lock, Mode, Piece, PieceKind, PuzzleGoal, Rehearsal,
    Rules, Seat, Setup, Spin, Well, rotation, rules,
};
use crate::learn::keys;
use crate::replay::PlayedMove;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// The first piece goes to one of the answers.
    Place,
    /// The first piece goes to one of the answers, without a wasted key.
    Keys,
    /// The setup's goal is reached.
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RetryState {
    Open,
    Solved,
    Missed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Retry {
    /// A puzzle, in the rules of the game that it comes from.
    pub setup: Setup,
    pub aim: Aim,
    /// What was wrong in that game.
    pub reason: Option<Reason>,
    /// The places that count as right for the first piece.
    pub answers: Vec<Piece>,
    /// One way to solve it. It has at least one placement.
    pub solution: Vec<Placement>,
}

impl Retry {
    pub(super) fn of_keys(game: &Setup, played: &PlayedMove) -> Self {
        let setup =
            Setup { hold: None, pieces: [played.lock.piece.kind].into(), ..puzzle_at(game, played.dealt.well()) };
        let solution = vec![Placement { piece: played.lock.piece, spin: Spin::None }];
        Self { setup, aim: Aim::Keys, reason: None, answers: vec![played.lock.piece], solution }
    }

    /// A placement is an answer if it shows no fault beside the plan's first, or if it is about as good and its fault is not
    /// the one from the game. If the point of the plan is a later clear, the aim is that clear instead.
    pub(super) fn of_placement(game: &Setup, played: &PlayedMove, fault: Option<Fault>, plan: &Plan) -> Option<Self> {
        let (setup, reason) = (puzzle_at(game, played.dealt.well()), fault.map(|fault| fault.reason));
        let first = Placement::of(&plan.steps.first()?.lock);
        let retry = Self { setup, aim: Aim::Place, reason, answers: vec![first.piece], solution: vec![first] };
        if let Some(longer) = fault.and_then(|fault| retry.with_feat_as_goal(fault, plan)) {
            return Some(longer);
        }
        let (mut judge, own) = (Judge::new(&played.dealt)?, Placement::of(&played.lock));
        let lesson = reason.map(|reason| Lesson::new(reason, &judge.position, own));
        let puzzle = Game::new(retry.game(Handling::STANDARD), &mut Vec::new());
        let mut routes = Routes::new(&Rehearsal::of(puzzle.player(Seat::FIRST), puzzle.now()), Hands::ORDINARY);
        let mut answers = retry.answers.clone();
        for other in routes.placements() {
            if other.covers_same(first) || (fault.is_some() && other.covers_same(own)) {
                continue;
            }
            let is_favourite = judge.favourites.iter().any(|favourite| favourite.covers_same(other));
            let is_good = match fault_on_board(&judge.position, other, first) {
                None => !lesson.as_ref().is_some_and(|lesson| lesson.forbids(&judge.position, other)),
                Some(flaw) => is_favourite && Some(flaw.reason) != reason && judge.loss(other) < NEGLIGIBLE_LOSS,
            };
            answers.extend(is_good.then_some(other.piece));
        }
        Some(Self { answers, ..retry })
    }

    fn with_feat_as_goal(&self, fault: Fault, plan: &Plan) -> Option<Self> {
        let goal = match (fault.reason, fault.feat) {
            (Reason::PerfectClear | Reason::Setup | Reason::Spin, Some(Feat::Named(kind))) => PuzzleGoal::new(kind, 1),
            (Reason::Setup | Reason::Spin, Some(Feat::Spin(_))) => PuzzleGoal::new(GoalKind::TSpin, 1),
            _ => return None,
        };
        // No garbage rises in a puzzle.
        let (mut solution, mut risen) = (Vec::new(), 0);
        for step in &plan.steps {
            risen += step.rows_risen as i8;
            solution.push(Placement { piece: step.lock.piece.moved(0, -risen), spin: step.lock.clear.spin });
        }
        let setup = Setup { puzzle_goal: Some(Arc::new(goal)), ..self.setup.clone() };
        let retry = Self { setup, aim: Aim::Goal, answers: Vec::new(), ..self.clone() };
        let length = (1..=solution.len()).find(|&length| keys::solves(retry.start(), &solution[..length]))?;
        Some(Self { solution: solution[..length].into(), ..retry })
    }

    /// Progress is stored under this id, which follows from the position and its solution.
    pub fn id(&self) -> String {
        let board = self.setup.board.clone().unwrap_or_default().text().concat();
        let pieces = PieceKind::spell(self.setup.hold.iter().chain(&*self.setup.pieces).copied());
        let cells =
            self.solution.iter().flat_map(|step| step.target().cells).flat_map(|cell| [cell.x as u8, cell.y as u8]);
        format!("mistake-{:08x}", crc32fast::hash(&Vec::from_iter((board + &pieces).bytes().chain(cells))))
    }

    /// The setup to play: with the player's handling, but the kicks that the game had. Nothing falls, so every rule set
    /// gets a hard drop.
    pub fn game(&self, handling: Handling) -> Setup {
        let mut rules = Rules { look: LookName::Plain, stack: Stack::Visible, ..self.setup.rules().clone() };
        rules.keys.insert(Key::Drop);
        // A piece that appears above the field would wait there unseen.
        rules.field.margin = rules::modern().field.margin;
        let mut setup = self.setup.clone();
        setup.kind.rules = Arc::new(rules);
        setup.seats[0].handling = Handling { srs_plus: self.setup.seats[0].handling.srs_plus, ..handling };
        setup
    }

    pub fn start(&self) -> Well {
        Game::new(self.game(Handling::STANDARD), &mut Vec::new()).well(Seat::FIRST).clone()
    }

    /// Whether keys can play its solution, and that solves it. A retry from a file is checked with this.
    pub fn is_solvable(&self) -> bool {
        let is_on_board = |step: &Placement| step.piece.cells().into_iter().all(Board::contains);
        match (self.aim, &self.solution[..]) {
            _ if self.setup.mode() != Mode::Puzzle || !self.solution.iter().all(is_on_board) => false,
            (Aim::Goal, steps) => keys::solves(self.start(), steps),
            (_, [only]) => self.is_answer(only.piece) && keys::play(&mut self.start(), *only).is_some(),
            _ => false,
        }
    }

    pub fn is_answer(&self, piece: Piece) -> bool {
        self.answers.iter().any(|answer| answer.sorted_cells() == piece.sorted_cells())
    }

    pub fn state(&self, well: &Well, locks: &[Lock]) -> RetryState {
        let is_right = |lock: &Lock| self.is_answer(lock.piece) && (self.aim == Aim::Place || lock.finesse_faults == 0);
        let verdict = match self.aim {
            Aim::Goal => well.ending().map(|ending| ending == Ending::GoalReached),
            Aim::Place | Aim::Keys => locks.first().map(is_right),
        };
        verdict.map_or(RetryState::Open, |is_solved| if is_solved { RetryState::Solved } else { RetryState::Missed })
    }

    /// What the board shows to be wrong with the first piece, and the cells to look at.
    pub fn fault(&self, lock: &Lock) -> Option<(Fault, Vec<Cell>)> {
        let (position, played) = (Position::of(&self.start()), Placement::of(lock));
        let fault = fault_on_board(&position, played, *self.solution.first()?)?;
        let mut marked = Lesson::new(fault.reason, &position, played).marked;
        // The board on show has lost its full rows.
        for cell in &mut marked {
            cell.y -= lock.rows.iter().filter(|&row| row < cell.y as usize).count() as i8;
        }
        // The other reasons depend on the mode, which a puzzle has lost.
        (fault.reason.harms_stack() || fault.reason == Reason::Surface).then_some((fault, marked))
    }

    /// None if the locks have left the solution.
    pub fn next_step(&self, locks: &[Lock]) -> Option<Placement> {
        let is_on_the_way = locks.iter().zip(&self.solution).all(|(lock, step)| step.covers_same(Placement::of(lock)));
        self.solution.get(locks.len()).copied().filter(|_| is_on_the_way)
    }
}

fn puzzle_at(game: &Setup, well: &Well) -> Setup {
    let mut setup = Setup::new(GameKind::new(game.kind.rules.clone(), Mode::Puzzle), 0);
    setup.seats[0].handling.srs_plus = well.rotation() == &rotation::SRS_PLUS;
    Setup { board: Some(well.board().clone()), hold: well.held(), pieces: well.pieces_in_sight().into(), ..setup }
}
