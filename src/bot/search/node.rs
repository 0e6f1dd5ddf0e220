//! The search's own model of the game: a position, and what a placement does to it. A test holds it to the engine.

use crate::bot::model::Model;
use crate::bot::movegen::PackedPlacement;
use crate::bot::position::Position;
use crate::bot::stack::{Stack, without_rows};
use crate::game::rules::Situation;
use crate::game::{Chain, Clear, Micros, PieceKind};

#[derive(Clone, Copy)]
pub struct Node {
    pub stack: Stack,
    /// The held piece. An empty hold counts as holding the piece in play, which leaves the same choices.
    pub reserve: PieceKind,
    pub chain: Chain,
    pub chain_length: u8,
    /// The attack of the clears in a row that led here.
    pub burst: u8,
    /// Rows on the meter.
    pub incoming: u8,
    /// Rows that have come up during the search. Their holes are unknown, so they only add height.
    pub risen: u8,
    /// Which rows are garbage, a bit each.
    pub garbage_rows: u32,
    /// How much of a race's goal is left.
    pub to_go: u32,
    /// The rewards of the placements on the way here.
    pub gained: i32,
    /// `gained`, plus the value of the position.
    pub value: i32,
    /// The index of the first placement on the way here.
    pub root: u16,
}

/// What one placement achieved.
pub struct Placed {
    pub clear: Clear,
    pub attack: u32,
    /// Rows of garbage that it cleared.
    pub dug: u32,
}

impl Node {
    pub fn of(position: &Position, reserve: PieceKind) -> Self {
        let garbage_rows = position.board.garbage_rows().iter().map(|y| 1_u32.unbounded_shl(y as u32));
        Self {
            stack: Stack::of(&position.board),
            reserve,
            chain: position.chain,
            chain_length: position.chain_length.min(u8::MAX.into()) as u8,
            burst: 0,
            incoming: position.incoming.min(position.model.rows.into()) as u8,
            risen: 0,
            garbage_rows: garbage_rows.sum(),
            to_go: position.to_go.unwrap_or(u32::MAX),
            gained: 0,
            value: 0,
            root: 0,
        }
    }

    #[inline(always)]
    pub fn is_lock_out(&self, placement: PackedPlacement, model: &Model) -> bool {
        let counted = if model.has_buffer { 1 } else { placement.form().height as u8 };
        placement.y + self.risen + counted > model.rows
    }

    /// Locks a piece. A clear cancels incoming rows, and any other lock lets them up.
    #[inline(always)]
    pub fn place(&mut self, placement: PackedPlacement, model: &Model, elapsed: Micros) -> Placed {
        let rules = &model.attack;
        let rows = self.stack.place(placement);
        let is_perfect = rows != 0 && self.risen == 0 && self.stack.is_empty();
        let clear = self.chain.extend(rows.count_ones() as u8, placement.spin, is_perfect, rules.perfect_keeps_chain);
        if rows == 0 {
            let entering = self.incoming.min(rules.garbage.most_per_piece);
            self.incoming -= entering;
            self.risen += entering;
            self.burst = 0;
            return Placed { clear, attack: 0, dug: 0 };
        }
        let dug = (rows & self.garbage_rows).count_ones();
        let broken_chain = if clear.back_to_back { 0 } else { self.chain_length.into() };
        let attack = rules.rows_for(clear, Situation { clears_garbage: dug > 0, broken_chain, elapsed });
        let sent = attack.min(u8::MAX.into()) as u8;
        self.chain_length = if clear.back_to_back { self.chain_length.saturating_add(1) } else { 0 };
        self.burst = self.burst.saturating_add(sent);
        self.incoming = self.incoming.saturating_sub(if rules.garbage.cancels { sent } else { 0 });
        [self.garbage_rows] = without_rows([self.garbage_rows], rows);
        Placed { clear, attack, dug }
    }

    /// Equal for two nodes that are the same position, however they came about.
    pub fn fingerprint(&self) -> u64 {
        let rest = [self.reserve as u8, self.chain.clears, self.chain.back_to_back.into(), self.incoming + self.risen];
        let words = self.stack.0.into_iter().chain([u32::from_le_bytes(rest)]);
        words.fold(0, |hash: u64, word| (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }
}
