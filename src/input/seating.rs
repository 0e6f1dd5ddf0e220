//! Which devices play which seats.

use super::{Device, Scheme};
use crate::game::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seating {
    /// Every device plays the first seat.
    Solo,
    SplitKeyboard,
    KeyboardAndPad,
    TwoPads,
}

/// The pads of the first and the second seat, where each has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeatPads([usize; 2]);

impl Default for SeatPads {
    fn default() -> Self {
        Self([0, 1])
    }
}

impl SeatPads {
    pub fn first_two(mut connected: impl Iterator<Item = usize>) -> Self {
        connected.next().zip(connected.next()).map_or(Self::default(), |(first, second)| Self([first, second]))
    }

    /// A seat whose pad is not connected takes one that has no seat.
    pub fn fill_vacancies(&mut self, connected: impl Iterator<Item = usize> + Clone) {
        for seat in 0..self.0.len() {
            let is_vacant = connected.clone().all(|pad| pad != self.0[seat]);
            if is_vacant && let Some(spare) = connected.clone().find(|pad| !self.0.contains(pad)) {
                self.0[seat] = spare;
            }
        }
    }
}

/// A seat that a device plays, and the bindings that it uses there.
#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub seat: Seat,
    pub scheme: Scheme,
}

const KEYBOARD: Assignment = Assignment { seat: Seat::FIRST, scheme: Scheme::Keyboard };
const LEFT_HALF: Assignment = Assignment { seat: Seat::FIRST, scheme: Scheme::LeftHalf };
const RIGHT_HALF: Assignment = Assignment { seat: Seat::SECOND, scheme: Scheme::RightHalf };
const FIRST_PAD: Assignment = Assignment { seat: Seat::FIRST, scheme: Scheme::Pad };
const SECOND_PAD: Assignment = Assignment { seat: Seat::SECOND, scheme: Scheme::Pad };

impl Seating {
    /// The best that two people can do with so many pads.
    pub fn for_two(pads: usize) -> Self {
        match pads {
            0 => Self::SplitKeyboard,
            1 => Self::KeyboardAndPad,
            _ => Self::TwoPads,
        }
    }

    pub fn pads_needed(self) -> usize {
        match self {
            Self::Solo | Self::SplitKeyboard => 0,
            Self::KeyboardAndPad => 1,
            Self::TwoPads => 2,
        }
    }

    pub(super) fn assignments(self, device: Device, SeatPads([first, second]): SeatPads) -> &'static [Assignment] {
        match (self, device) {
            (Self::Solo | Self::KeyboardAndPad, Device::Keyboard) => &[KEYBOARD],
            (Self::SplitKeyboard, Device::Keyboard) => &[LEFT_HALF, RIGHT_HALF],
            (Self::Solo, Device::Pad(_)) => &[FIRST_PAD],
            (Self::KeyboardAndPad, Device::Pad(_)) => &[SECOND_PAD],
            (Self::TwoPads, Device::Pad(pad)) if pad == first => &[FIRST_PAD],
            (Self::TwoPads, Device::Pad(pad)) if pad == second => &[SECOND_PAD],
            (Self::SplitKeyboard, Device::Pad(_)) | (Self::TwoPads, _) => &[],
        }
    }

    /// The device that plays the seat, `preferred` if it does, and its bindings there. None if no person sits there.
    pub(super) fn player_of(self, seat: Seat, preferred: Device, pads: SeatPads) -> Option<(Device, Scheme)> {
        let devices = [preferred, Device::Keyboard, Device::Pad(pads.0[0]), Device::Pad(pads.0[1])];
        devices.into_iter().find_map(|device| {
            let assignment = self.assignments(device, pads).iter().find(|assignment| assignment.seat == seat)?;
            Some((device, assignment.scheme))
        })
    }
}
