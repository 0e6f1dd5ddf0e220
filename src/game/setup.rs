//! Everything that affects play, fixed before the first piece.

use std::sync::Arc;

use super::kind::GameKindError;
use super::{Board, GameKind, Key, Micros, Mode, Piece, PieceKind, PuzzleGoal, Rules, Seat, SeatSetup};

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub kind: GameKind,
    pub seed: u64,
    pub seats: Vec<SeatSetup>,
    pub countdown: Micros,
    /// Dealt before the randomizer takes over. A puzzle has no others.
    pub pieces: Arc<[PieceKind]>,
    /// What each seat holds at the start of a round.
    pub hold: Option<PieceKind>,
    /// Takes the place of the mode's own start.
    pub board: Option<Board>,
    /// Where the first piece starts, if not at its spawn.
    pub active: Option<Piece>,
    /// Only in the mode puzzle.
    pub puzzle_goal: Option<Arc<PuzzleGoal>>,
    /// Whether it is a match in which each field follows from its own seat's entries alone.
    pub is_online: bool,
}

/// Each names the field as a scenario spells it.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    GameKind(#[from] GameKindError),
    #[error("there are {count} seats; expected {fewest} to {}", Seat::MOST)]
    Seats { count: usize, fewest: usize },
    #[error("pieces has {count} letters; the most is {most}")]
    Pieces { count: usize, most: usize },
    #[error("countdown_ms is {}; expected 0 to {}", .countdown.as_ms(), .longest.as_ms())]
    Countdown { countdown: Micros, longest: Micros },
    #[error("only a puzzle has a puzzle's goal")]
    GoalWithoutPuzzle,
    #[error("only a match can be online")]
    OnlineWithoutMatch,
    #[error("handling is out of range")]
    Handling,
    #[error("the handicap is out of range")]
    Handicap,
    #[error("board has {rows} rows; the most in {rules} is {most}")]
    Board { rows: usize, most: usize, rules: String },
    #[error("hold is not for \"{rules}\" rules, which have none")]
    HoldWithoutKey { rules: String },
    #[error("active is not for \"{rules}\" rules")]
    ActiveWithoutSpins { rules: String },
    #[error("active puts the {} at x {}, y {}, where it does not fit", .0.kind.letter(), .0.centre.x, .0.centre.y)]
    ActiveDoesNotFit(Piece),
}

impl Setup {
    pub const MOST_PIECES: usize = 100_000;
    pub const LONGEST_COUNTDOWN: Micros = Micros::from_ms(60_000);

    /// With as few seats as the mode needs.
    pub fn new(kind: GameKind, seed: u64) -> Self {
        let seats = vec![SeatSetup::default(); kind.mode.fewest_seats()];
        Self {
            kind,
            seed,
            seats,
            countdown: Micros::ZERO,
            pieces: Arc::default(),
            hold: None,
            board: None,
            active: None,
            puzzle_goal: None,
            is_online: false,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.kind.rules
    }

    pub fn mode(&self) -> Mode {
        self.kind.mode
    }

    pub fn has_key(&self, key: Key) -> bool {
        match key {
            Key::Undo | Key::Redo => self.mode().permissions().undo,
            _ => self.rules().keys.contains(key),
        }
    }

    /// Whether attacks can come: from an opponent, or the player's own, which practice can turn on at any time.
    pub fn has_garbage_meter(&self) -> bool {
        let mode = self.mode();
        self.rules().attack.is_some() && (mode.is_match() || self.kind.garbage.backfire || mode.permissions().edit)
    }

    /// Whether its kind and its seed are all that there is to it, and it is played alone and without help.
    pub fn is_plain_solo(&self) -> bool {
        let is_given = !self.pieces.is_empty() || self.hold.is_some() || self.board.is_some();
        !(is_given || self.mode().permissions().any() || self.seats.len() > 1)
    }

    /// Checks a setup that came from outside.
    pub fn check(&self) -> Result<(), SetupError> {
        self.kind.check()?;
        if self.pieces.len() > Self::MOST_PIECES {
            return Err(SetupError::Pieces { count: self.pieces.len(), most: Self::MOST_PIECES });
        }
        if !(Micros::ZERO..=Self::LONGEST_COUNTDOWN).contains(&self.countdown) {
            return Err(SetupError::Countdown { countdown: self.countdown, longest: Self::LONGEST_COUNTDOWN });
        }
        if self.puzzle_goal.is_some() && self.mode() != Mode::Puzzle {
            return Err(SetupError::GoalWithoutPuzzle);
        }
        if self.is_online && !self.mode().is_match() {
            return Err(SetupError::OnlineWithoutMatch);
        }
        self.check_seats()?;
        self.check_position()
    }

    fn check_seats(&self) -> Result<(), SetupError> {
        let fewest = self.mode().fewest_seats();
        if !(fewest..=Seat::MOST).contains(&self.seats.len()) {
            return Err(SetupError::Seats { count: self.seats.len(), fewest });
        }
        if self.seats.iter().any(|seat| !seat.handling.is_valid()) {
            return Err(SetupError::Handling);
        }
        if self.seats.iter().any(|seat| seat.handicap > SeatSetup::LARGEST_HANDICAP) {
            return Err(SetupError::Handicap);
        }
        Ok(())
    }

    fn check_position(&self) -> Result<(), SetupError> {
        let rules = self.rules();
        let board = self.board.clone().unwrap_or_default();
        if board.height() > rules.highest_stack() {
            return Err(SetupError::Board {
                rows: board.height(),
                most: rules.highest_stack(),
                rules: rules.id.clone(),
            });
        }
        if self.hold.is_some() && !self.has_key(Key::Hold) {
            return Err(SetupError::HoldWithoutKey { rules: rules.id.clone() });
        }
        match self.active {
            // `active` exists to set up spins, so only rules that have them take it.
            Some(_) if !rules.has_spins() => Err(SetupError::ActiveWithoutSpins { rules: rules.id.clone() }),
            Some(piece) if !board.fits(piece) => Err(SetupError::ActiveDoesNotFit(piece)),
            _ => Ok(()),
        }
    }
}
