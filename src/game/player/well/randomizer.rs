//! The randomizers. Stored games depend on every number that they draw.

use crate::game::rules::parts::Randomizer;
use crate::game::{PieceKind, Random};

/// What a [`Randomizer`] remembers between draws.
#[derive(Clone)]
pub enum RandomizerState {
    Uniform,
    Bag { pieces: [PieceKind; 7], left: u8 },
    History { recent: [PieceKind; 4], draws: u8, is_first: bool },
    Register(Register),
    Reroll(NesRolls),
}

impl RandomizerState {
    pub fn new(randomizer: Randomizer, random: &mut Random) -> Self {
        match randomizer {
            Randomizer::Uniform => Self::Uniform,
            Randomizer::Bag => Self::Bag { pieces: PieceKind::ALL, left: 0 },
            Randomizer::History { draws } => Self::History { recent: [PieceKind::Z; 4], draws, is_first: true },
            // A register that starts at 0 or 1 would stay at 0.
            Randomizer::Register => Self::Register(Register::new(2 + random.below(0xFFFE) as u16)),
            Randomizer::Reroll => Self::Reroll(NesRolls::default()),
        }
    }

    /// What is left of the bag, in an order that gives nothing away. A new bag is all seven.
    pub fn bag(&self) -> Vec<PieceKind> {
        match self {
            Self::Bag { pieces, left: left @ 1.. } => {
                PieceKind::ALL.into_iter().filter(|kind| pieces[..usize::from(*left)].contains(kind)).collect()
            }
            _ => PieceKind::ALL.to_vec(),
        }
    }

    pub fn tick(&mut self) {
        if let Self::Register(register) = self {
            register.step();
        }
    }

    pub fn draw(&mut self, random: &mut Random) -> PieceKind {
        match self {
            Self::Uniform => random.pick(&PieceKind::ALL),
            Self::Bag { pieces, left } => {
                if *left == 0 {
                    random.shuffle(pieces);
                    *left = pieces.len() as u8;
                }
                *left -= 1;
                pieces[usize::from(*left)]
            }
            Self::History { recent, draws, is_first } => {
                const FIRST_PIECES: [PieceKind; 4] = [PieceKind::I, PieceKind::T, PieceKind::J, PieceKind::L];
                let choices: &[PieceKind] = if *is_first { &FIRST_PIECES } else { &PieceKind::ALL };
                *is_first = false;
                // The last draw stands, whatever it is.
                let fresh = (1..*draws).map(|_| random.pick(choices)).find(|kind| !recent.contains(kind));
                recent.rotate_right(1);
                recent[0] = fresh.unwrap_or_else(|| random.pick(choices));
                recent[0]
            }
            Self::Register(register) => register.draw(),
            Self::Reroll(rolls) => {
                let first = random.below(8);
                if rolls.accepts(first) { rolls.take_first(first) } else { rolls.take_second(random.below(8)) }
            }
        }
    }
}

/// The NES's way to turn rolls from 0 to 7 into pieces: it rolls a second time after a 7 or a repeat.
#[derive(Clone, Default)]
pub struct NesRolls {
    /// The last piece's place in `KINDS`.
    previous: Option<u8>,
}

impl NesRolls {
    const KINDS: [PieceKind; 7] =
        [PieceKind::T, PieceKind::J, PieceKind::Z, PieceKind::O, PieceKind::S, PieceKind::L, PieceKind::I];
    /// The console's numbers for the kinds' spawn orientations, which its second roll adds.
    const IDS: [usize; 7] = [2, 7, 8, 10, 11, 14, 18];

    fn accepts(&self, first_roll: usize) -> bool {
        first_roll != 7 && Some(first_roll as u8) != self.previous
    }

    fn take_first(&mut self, roll: usize) -> PieceKind {
        self.previous = Some(roll as u8);
        Self::KINDS[roll]
    }

    fn take_second(&mut self, roll: usize) -> PieceKind {
        let previous_id = self.previous.map_or(0, |previous| Self::IDS[usize::from(previous)]);
        self.take_first((roll + previous_id) % 7)
    }
}

/// The NES's shift register, which its rolls come from.
#[derive(Clone)]
pub struct Register {
    bits: u16,
    dealt: u8,
    rolls: NesRolls,
}

impl Register {
    fn new(bits: u16) -> Self {
        Self { bits, dealt: 0, rolls: NesRolls::default() }
    }

    fn step(&mut self) {
        self.bits = self.bits >> 1 | ((self.bits >> 1 ^ self.bits >> 9) & 1) << 15;
    }

    fn draw(&mut self) -> PieceKind {
        self.dealt = self.dealt.wrapping_add(1);
        let first = (usize::from(self.bits >> 8) + usize::from(self.dealt)) & 7;
        if self.rolls.accepts(first) {
            return self.rolls.take_first(first);
        }
        self.step();
        self.rolls.take_second(usize::from(self.bits >> 8) & 7)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_register_steps_as_on_the_console() {
        let mut register = Register::new(0x8988);
        for expected in [0x44C4, 0x2262, 0x1131, 0x0898] {
            register.step();
            assert_eq!(register.bits, expected);
        }
    }

    #[test]
    fn the_register_rolls_again_once_after_a_repeat() {
        // 0x89 + 1 gives index 2, a Z. After a Z: one step to 0x44C4, then (4 + 8) mod 7 is index 5.
        assert_eq!(Register::new(0x8988).draw(), PieceKind::Z);
        assert_eq!(Register { rolls: NesRolls { previous: Some(2) }, ..Register::new(0x8988) }.draw(), PieceKind::L);
    }
}
