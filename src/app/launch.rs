//! What it takes to start a game.

use std::sync::Arc;

use anyhow::Result;

use crate::bot::solver::Pattern;
use crate::exchange::challenge::Challenge;
use crate::exchange::fumen::{self, Fumen};
use crate::game::{Board, GameKind, Mode, PieceKind, PuzzleGoal, Random, SeatSetup, Session, Setup, rules};
use crate::input::Seating;
use crate::learn::Puzzle;
use crate::replay::{Header, Timeline};
use crate::run::Opponent;

#[derive(Clone)]
pub struct Launch {
    pub kind: GameKind,
    /// None draws a new one each time.
    pub seed: Option<u64>,
    /// Whether the seed is a challenge's.
    pub is_challenge: bool,
    /// A replay that plays beside the game, to be beaten.
    pub rival: Option<Arc<Timeline>>,
    pub pieces: Vec<PieceKind>,
    pub hold: Option<PieceKind>,
    pub board: Option<Board>,
    pub puzzle_goal: Option<Arc<PuzzleGoal>>,
    /// The game starts from its first page.
    pub fumen: Option<Arc<Fumen>>,
    pub match_seats: usize,
    /// In a match, at every seat but the first.
    pub opponent: Opponent,
    /// How several people sit. None lets the connected pads decide.
    pub seating: Option<Seating>,
    /// Rows of garbage for the first seat if positive, for the others if negative.
    pub handicap: i32,
}

impl Launch {
    pub fn new(kind: GameKind) -> Self {
        Self {
            kind,
            seed: None,
            is_challenge: false,
            rival: None,
            pieces: Vec::new(),
            hold: None,
            match_seats: 2,
            board: None,
            puzzle_goal: None,
            fumen: None,
            opponent: Opponent::Computer(3),
            seating: None,
            handicap: 0,
        }
    }

    /// Another game like a stored one.
    pub(super) fn of_header(header: &Header) -> Self {
        let Setup { kind, pieces, hold, board, puzzle_goal, seats, seed, .. } = header.setup.clone();
        let handicap = if let [first, second, ..] = seats[..] { SeatSetup::join_handicaps(first, second) } else { 0 };
        let opponent = header.opponent.as_ref().map_or(Opponent::Human, Opponent::from_id);
        Self {
            pieces: pieces.to_vec(),
            hold,
            board,
            puzzle_goal,
            opponent,
            handicap,
            match_seats: seats.len().max(2),
            is_challenge: header.is_challenge,
            seed: header.is_challenge.then_some(seed),
            ..Self::new(kind)
        }
    }

    pub fn practice() -> Self {
        Self::new(GameKind::new(rules::modern(), Mode::Practice))
    }

    /// Practice from a position. The seed picks one of a pattern's queues.
    pub fn of_position(position: &Puzzle, seed: u64) -> Result<Self> {
        let queue = Pattern::of(position.queue.draw(&mut Random::new(seed, 0)));
        let pages = Puzzle { queue, ..position.clone() }.to_pages();
        Ok(Self { fumen: Some(Arc::new(Fumen::find(&fumen::encode(&pages))?)), ..Self::practice() })
    }

    pub fn of_challenge(Challenge { kind, seed }: Challenge) -> Self {
        Self { seed: Some(seed), is_challenge: true, ..Self::new(kind) }
    }

    /// The replay's game from its start, beside the replay.
    pub fn against_rival(timeline: Arc<Timeline>) -> Self {
        let header = &timeline.replay().header;
        Self { seed: Some(header.setup.seed), rival: Some(timeline.clone()), ..Self::of_header(header) }
    }

    /// With another seed it is no longer a challenge, and has no rival.
    pub(super) fn with_seed(self, seed: Option<u64>) -> Self {
        if seed == self.seed { self } else { Self { seed, is_challenge: false, rival: None, ..self } }
    }

    pub(super) fn is_between_people(&self) -> bool {
        self.kind.mode.is_match() && self.opponent == Opponent::Human
    }

    /// With default handling, and a seed of 0 unless one was chosen.
    pub fn setup(&self) -> Setup {
        let mode = self.kind.mode;
        let mut setup = Setup::new(self.kind.clone(), self.seed.unwrap_or(0));
        setup.countdown = mode.countdown();
        setup.pieces = self.pieces[..].into();
        setup.hold = self.hold;
        setup.puzzle_goal = self.puzzle_goal.clone();
        setup.board = self.board.clone();
        // A mode that allows edits loads a page by them, since they can set the hold too.
        if !mode.permissions().edit
            && let Some(fumen) = &self.fumen
        {
            setup.board = Some(fumen.pages[0].board.clone());
            setup.pieces = [&self.pieces[..], &fumen::starting_queue(&fumen.pages).queue].concat().into();
        }
        if mode.is_match() {
            let [first, others] =
                SeatSetup::split_handicap(self.handicap).map(|handicap| SeatSetup { handicap, ..SeatSetup::default() });
            setup.seats = vec![others; self.match_seats];
            setup.seats[0] = first;
        }
        setup
    }
}

/// A copy of a stored game up to some moment, to be played on. It sets no record.
#[derive(Clone)]
pub struct TakeOver {
    pub header: Header,
    pub session: Session,
}
