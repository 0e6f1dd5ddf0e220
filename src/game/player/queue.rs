//! The queue of pieces and the randomizers behind it.

use std::sync::Arc;

use crate::game::rules::parts::Randomizer;
use crate::game::{Mode, PieceKind, Random, Rules, Setup};

/// It owns no memory of its own, since the undo history holds one for each piece.
#[derive(Clone)]
pub struct PieceQueue {
    /// Dealt before the randomizer takes over.
    given: Arc<[PieceKind]>,
    /// Whether nothing comes after them.
    is_finite: bool,
    /// Since `given` was set, with the previews.
    drawn: u32,
    previews: [PieceKind; Rules::MOST_PREVIEWS],
    preview_count: u8,
    source: Source,
    random: Random,
}

#[derive(Clone)]
enum Source {
    Uniform,
    Bag { pieces: [PieceKind; 7], left: u8 },
    History { recent: [PieceKind; 4], draws: u8, is_first: bool },
    Register(Register),
    Reroll { previous: Option<u8> },
}

impl PieceQueue {
    pub fn for_round(setup: &Setup, round: u32) -> Self {
        let mut random = Random::for_pieces(setup.seed, round);
        let source = match setup.kind.randomizer() {
            Randomizer::Reroll => Source::Reroll { previous: None },
            Randomizer::Uniform => Source::Uniform,
            Randomizer::Bag => Source::Bag { pieces: PieceKind::ALL, left: 0 },
            Randomizer::History { draws } => Source::History { recent: [PieceKind::Z; 4], draws, is_first: true },
            Randomizer::Register => {
                Source::Register(Register { bits: 2 + random.below(0xFFFE) as u16, dealt: 0, previous: None })
            }
        };
        let mut queue = Self {
            given: setup.pieces.clone(),
            is_finite: setup.mode() == Mode::Puzzle,
            drawn: 0,
            previews: [PieceKind::I; Rules::MOST_PREVIEWS],
            preview_count: setup.rules().previews as u8,
            source,
            random,
        };
        queue.draw_previews();
        queue
    }

    pub fn previews(&self) -> impl Iterator<Item = PieceKind> {
        self.previews.into_iter().take(self.preview_count.into()).take(self.left().unwrap_or(usize::MAX))
    }

    /// The pieces still to be dealt. None if they never run out.
    pub fn left(&self) -> Option<usize> {
        self.is_finite.then(|| self.given_left().len())
    }

    /// What is left of the bag after the last preview, in no telling order. A new bag is all seven.
    pub fn bag(&self) -> Vec<PieceKind> {
        match &self.source {
            Source::Bag { pieces, left: left @ 1.. } => {
                PieceKind::ALL.into_iter().filter(|kind| pieces[..usize::from(*left)].contains(kind)).collect()
            }
            _ => PieceKind::ALL.to_vec(),
        }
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

    /// A tick has passed, which one randomizer counts.
    pub fn tick(&mut self) {
        if let Source::Register(register) = &mut self.source {
            register.step();
        }
    }

    fn draw(&mut self) -> PieceKind {
        let given = self.given.get(self.drawn as usize).copied();
        self.drawn += 1;
        if let Some(kind) = given {
            return kind;
        }
        let random = &mut self.random;
        match &mut self.source {
            Source::Uniform => random.pick(&PieceKind::ALL),
            Source::Bag { pieces, left } => {
                if *left == 0 {
                    random.shuffle(pieces);
                    *left = pieces.len() as u8;
                }
                *left -= 1;
                pieces[usize::from(*left)]
            }
            Source::History { recent, draws, is_first } => {
                let choices = if *is_first {
                    &[PieceKind::I, PieceKind::T, PieceKind::J, PieceKind::L][..]
                } else {
                    &PieceKind::ALL
                };
                *is_first = false;
                // The last draw stands, whatever it is.
                let fresh = (1..*draws).map(|_| random.pick(choices)).find(|kind| !recent.contains(kind));
                recent.rotate_right(1);
                recent[0] = fresh.unwrap_or_else(|| random.pick(choices));
                recent[0]
            }
            Source::Register(register) => register.draw(),
            Source::Reroll { previous } => Register::roll(random.below(8), || random.below(8), previous),
        }
    }
}

/// The NES's shift register and its one re-roll.
#[derive(Clone)]
struct Register {
    bits: u16,
    dealt: u8,
    previous: Option<u8>,
}

impl Register {
    const KINDS: [PieceKind; 7] =
        [PieceKind::T, PieceKind::J, PieceKind::Z, PieceKind::O, PieceKind::S, PieceKind::L, PieceKind::I];
    /// The console's numbers for the kinds' spawn orientations, which its second roll adds.
    const IDS: [usize; 7] = [2, 7, 8, 10, 11, 14, 18];

    fn step(&mut self) {
        self.bits = self.bits >> 1 | ((self.bits >> 1 ^ self.bits >> 9) & 1) << 15;
    }

    fn draw(&mut self) -> PieceKind {
        self.dealt = self.dealt.wrapping_add(1);
        let first = (usize::from(self.bits >> 8) + usize::from(self.dealt)) & 7;
        let mut previous = self.previous;
        let second = || {
            self.step();
            usize::from(self.bits >> 8) & 7
        };
        let kind = Self::roll(first, second, &mut previous);
        self.previous = previous;
        kind
    }

    /// The rolls are from 0 to 7. The second is made only after a 7 or a repeat.
    fn roll(first: usize, second: impl FnOnce() -> usize, previous: &mut Option<u8>) -> PieceKind {
        let index = if first == 7 || Some(first as u8) == *previous {
            (second() + previous.map_or(0, |previous| Self::IDS[usize::from(previous)])) % 7
        } else {
            first
        };
        *previous = Some(index as u8);
        Self::KINDS[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_register_steps_as_on_the_console() {
        let mut register = Register { bits: 0x8988, dealt: 0, previous: None };
        let steps: Vec<_> = (0..4).map(|_| (register.step(), register.bits).1).collect();
        assert_eq!(steps, [0x44C4, 0x2262, 0x1131, 0x0898]);
    }

    #[test]
    fn the_register_rolls_again_once_after_a_repeat() {
        // 0x89 + 1 gives index 2, a Z. After a Z: one step to 0x44C4, then (4 + 8) mod 7 is index 5.
        assert_eq!(Register { bits: 0x8988, dealt: 0, previous: None }.draw(), PieceKind::Z);
        assert_eq!(Register { bits: 0x8988, dealt: 0, previous: Some(2) }.draw(), PieceKind::L);
    }
}
