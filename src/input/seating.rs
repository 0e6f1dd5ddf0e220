//! Which devices play which seats.

use super::{Device, Scheme};
use crate::game::Seat;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seating {
    /// Every device plays the first seat.
    Solo,
    SplitKeyboard,
    KeyboardAndPad,
    TwoPads,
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

    /// The bindings that the keyboard has.
    pub fn key_schemes(self) -> &'static [Scheme] {
        if self == Self::SplitKeyboard { &[Scheme::LeftHalf, Scheme::RightHalf] } else { &[Scheme::Keyboard] }
    }

    pub(super) fn assignments(self, device: Device) -> &'static [Assignment] {
        match (self, device) {
            (Self::Solo | Self::KeyboardAndPad, Device::Keyboard) => &[KEYBOARD],
            (Self::SplitKeyboard, Device::Keyboard) => &[LEFT_HALF, RIGHT_HALF],
            (Self::Solo, Device::Pad(_)) | (Self::TwoPads, Device::Pad(0)) => &[FIRST_PAD],
            (Self::KeyboardAndPad | Self::TwoPads, Device::Pad(_)) => &[SECOND_PAD],
            (Self::SplitKeyboard, Device::Pad(_)) | (Self::TwoPads, Device::Keyboard) => &[],
        }
    }

    /// The bindings of the device that plays the seat: `preferred` if it does. None if no person sits there.
    pub fn scheme_of(self, seat: Seat, preferred: Device) -> Option<Scheme> {
        let devices = [preferred, Device::Keyboard, Device::Pad(0), Device::Pad(1)];
        let mut assignments = devices.into_iter().flat_map(|device| self.assignments(device));
        assignments.find(|assignment| assignment.seat == seat).map(|assignment| assignment.scheme)
    }
}
