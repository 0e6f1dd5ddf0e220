//! The messages of the bot protocol, and reading a line of it.

use std::io::{self, BufRead, Read};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::bot::{Placement, Position};
use crate::game::rotation::SRS;
use crate::game::{Block, Board, Cell, Chain, HEIGHT, Location, PieceKind, Spin, WIDTH};

const LONGEST_LINE: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    Rules {
        #[serde(default)]
        randomizer: Value,
    },
    Start(StartMessage),
    Suggest,
    Play {
        r#move: BotMove,
    },
    NewPiece {
        piece: PieceKind,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBot {
    Info {},
    Ready,
    Error {
        #[serde(default)]
        reason: Value,
    },
    Suggestion {
        /// Each is read by itself, so that one bad move does not spoil the others.
        moves: Vec<Value>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
pub struct StartMessage {
    /// Bottom row first.
    pub board: Vec<[Value; WIDTH]>,
    queue: Vec<PieceKind>,
    hold: Option<PieceKind>,
    /// Some front ends send null or -1 for none.
    combo: Option<i64>,
    back_to_back: Option<bool>,
    #[serde(default)]
    randomizer: Value,
}

impl StartMessage {
    pub fn of(position: &Position) -> Self {
        let row =
            |y: usize| std::array::from_fn(|x| serde_json::json!(position.board.get(Cell::new(x as i8, y as i8))));
        Self {
            board: (0..HEIGHT).map(row).collect(),
            queue: position.queue.clone(),
            hold: position.hold,
            combo: Some(position.chain.clears.into()),
            back_to_back: Some(position.chain.back_to_back),
            randomizer: serde_json::json!({"type": "seven_bag", "bag_state": position.bag}),
        }
    }

    pub fn position(self) -> Position {
        let mut board = Board::default();
        for (row, y) in self.board.iter().zip(0..HEIGHT as i8) {
            row.iter().zip(0..).for_each(|(cell, x)| board.set(Cell::new(x, y), block_of(cell)));
        }
        let clears = self.combo.unwrap_or(0).clamp(0, u8::MAX.into()) as u8;
        let chain = Chain { clears, back_to_back: self.back_to_back.unwrap_or(false) };
        let bag = serde_json::from_value(self.randomizer["bag_state"].clone()).unwrap_or_default();
        Position { board, queue: self.queue, hold: self.hold, bag, chain, ..Position::default() }
    }
}

/// Front ends have letters of their own, so anything but null is filled.
fn block_of(cell: &Value) -> Option<Block> {
    Option::deserialize(cell).unwrap_or(Some(Block::Garbage))
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct BotMove {
    location: Location,
    spin: Option<Spin>,
}

impl BotMove {
    pub fn of(placement: Placement) -> Self {
        Self { location: placement.piece.into(), spin: Some(placement.spin) }
    }

    pub fn placement(self) -> Placement {
        Placement { piece: self.location.piece(&SRS), spin: self.spin.unwrap_or_default() }
    }
}

/// The next line, or None at the end of the input. One that is too long is an error.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE + 1).read_until(b'\n', &mut line)?;
    if line.len() as u64 > LONGEST_LINE {
        return Err(io::Error::other(format!("a line is over the limit of {} MB", LONGEST_LINE >> 20)));
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().to_owned()))
}
