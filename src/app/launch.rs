//! What it takes to start a game.

use std::sync::Arc;

use crate::exchange::fumen::{self, Fumen};
use crate::game::{Board, EditedPosition, GameKind, Piece, PieceKind, SeatSetup, Session, Setup};
use crate::input::{SeatPads, Seating};
use crate::replay::Header;
use crate::run::{LocalInput, Opponent};

#[derive(Clone)]
pub struct Launch {
    pub kind: GameKind,
    /// None draws a new one each time.
    pub seed: Option<u64>,
    pub pieces: Vec<PieceKind>,
    pub board: Option<Board>,
    /// Its first page is the start.
    pub fumen: Option<Arc<Fumen>>,
    /// In a match, at the second seat.
    pub opponent: Opponent,
    /// How two people sit. None is as the pads at hand allow.
    pub seating: Option<Seating>,
    /// Rows of garbage for the first seat if positive, for the second if negative.
    pub handicap: i32,
}

impl Launch {
    pub fn new(kind: GameKind) -> Self {
        Self {
            kind,
            seed: None,
            pieces: Vec::new(),
            board: None,
            fumen: None,
            opponent: Opponent::Computer(3),
            seating: None,
            handicap: 0,
        }
    }

    /// Another game like a stored one.
    pub(super) fn like(header: &Header) -> Self {
        let Setup { kind, pieces, board, seats, .. } = header.setup.clone();
        let handicap = if let [first, second] = seats[..] { SeatSetup::join_handicaps(first, second) } else { 0 };
        let opponent = header.opponent.as_ref().map_or(Opponent::Human, Opponent::from_id);
        Self { pieces: pieces.to_vec(), board, opponent, handicap, ..Self::new(kind) }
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
        setup.board = self.board.clone();
        // A mode that allows edits loads a page by them, since they can set the hold too.
        if !mode.permissions().edit
            && let Some(fumen) = &self.fumen
        {
            setup.board = Some(fumen.pages[0].board.clone());
            setup.pieces = [&self.pieces[..], &fumen::starting_queue(&fumen.pages).queue].concat().into();
        }
        if let [first, second] = &mut setup.seats[..] {
            [first.handicap, second.handicap] = SeatSetup::split_handicap(self.handicap);
        }
        setup
    }
}

/// What the finesse trainer does after wasted presses.
#[derive(Clone, Copy, Default, PartialEq, strum::VariantArray)]
pub enum Trainer {
    Off,
    #[default]
    Show,
    Retry,
}

/// What practice keeps through a restart.
pub struct PracticeSettings {
    /// The latest first. Play starts from that one, and undo leads to the others.
    pub positions: Vec<EditedPosition>,
    pub trainer: Trainer,
    /// A level, or none at all.
    pub gravity: Option<u32>,
}

/// What a restart keeps of the last game.
#[derive(Default)]
pub struct CarryOver {
    /// For each seat, the buttons that are down. A held direction charges in the next countdown.
    pub inputs: Vec<LocalInput>,
    pub pads: Option<SeatPads>,
    pub practice: Option<PracticeSettings>,
}

/// A copy of a stored game up to some moment, to be played on. It sets no record.
pub struct TakeOver {
    pub header: Header,
    pub session: Session,
    /// A placement to point out until the next lock.
    pub marker: Option<Piece>,
}
