//! The queue of pieces: those that are given, and then the randomizer's.

use std::sync::Arc;

use super::randomizer::RandomizerState;
use crate::game::{Mode, PieceKind, Random, Rules, Setup};

/// It owns no memory of its own, since the undo history holds one for each piece.
#[derive(Clone)]
pub struct PieceQueue {
    /// Dealt before the randomizer takes over.
    given: Arc<[PieceKind]>,
    /// Whether nothing comes after them.
    is_finite: bool,
    /// Pieces drawn since `given` was set, the previews included.
    drawn: u32,
    previews: [PieceKind; Rules::MOST_PREVIEWS],
    preview_count: u8,
    randomizer: RandomizerState,
    random: Random,
}

impl PieceQueue {
    pub fn for_round(setup: &Setup, round: u32) -> Self {
        let mut random = Random::for_pieces(setup.seed, round);
        let randomizer = RandomizerState::new(setup.kind.randomizer(), &mut random);
        let mut queue = Self {
            given: setup.pieces.clone(),
            is_finite: setup.mode() == Mode::Puzzle,
            drawn: 0,
            previews: [PieceKind::I; Rules::MOST_PREVIEWS],
            preview_count: setup.rules().previews as u8,
            randomizer,
            random,
        };
        queue.draw_previews();
        queue
    }

    pub fn previews(&self) -> impl Iterator<Item = PieceKind> {
        self.previews.into_iter().take(self.preview_count.into()).take(self.left().unwrap_or(usize::MAX))
    }

    /// The pieces still to be dealt. None if they never run out.
    fn left(&self) -> Option<usize> {
        self.is_finite.then(|| self.given_left().len())
    }

    pub fn is_empty(&self) -> bool {
        self.left() == Some(0)
    }

    pub fn bag(&self) -> Vec<PieceKind> {
        self.randomizer.bag()
    }

    /// Those of the given pieces that have yet to be dealt.
    pub fn given_left(&self) -> &[PieceKind] {
        let dealt = self.drawn as usize - usize::from(self.preview_count);
        self.given.get(dealt..).unwrap_or_default()
    }

    pub fn deal(&mut self) -> PieceKind {
        let drawn = self.draw();
        let Some(last) = usize::from(self.preview_count).checked_sub(1) else { return drawn };
        let next = self.previews[0];
        self.previews.copy_within(1.., 0);
        self.previews[last] = drawn;
        next
    }

    /// Throws the previews away and deals `pieces` next.
    pub fn restock(&mut self, pieces: &[PieceKind]) {
        self.given = pieces.into();
        self.drawn = 0;
        self.draw_previews();
    }

    fn draw_previews(&mut self) {
        for index in 0..self.preview_count.into() {
            self.previews[index] = self.draw();
        }
    }

    pub fn tick(&mut self) {
        self.randomizer.tick();
    }

    fn draw(&mut self) -> PieceKind {
        let given = self.given.get(self.drawn as usize).copied();
        self.drawn += 1;
        match given {
            Some(kind) => kind,
            None => self.randomizer.draw(&mut self.random),
        }
    }
}
