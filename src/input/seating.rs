//! Which devices play which seats.

use super::{Device, Scheme};
use crate::game::Seat;

/// How people share a machine. The keyboard has the first seats, and pads have the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seating {
    /// Every device plays the first seat.
    Solo,
    SplitKeyboard,
    KeyboardAndPads,
    Pads,
}

/// The pads that have seats, in the seats' order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeatPads([usize; Seating::MOST_PEOPLE]);

impl Default for SeatPads {
    fn default() -> Self {
        Self(std::array::from_fn(|pad| pad))
    }
}

impl SeatPads {
    /// Seats the connected pads in order. The lowest free numbers stand in for pads that are missing.
    pub fn first_of(connected: impl Iterator<Item = usize> + Clone) -> Self {
        let mut pads = connected.clone().chain((0..).filter(|number| connected.clone().all(|pad| pad != *number)));
        Self(std::array::from_fn(|_| pads.next().unwrap_or_default()))
    }

    /// Among the first `needed` seats, a missing pad changes places with a connected one that has no seat.
    pub fn fill_vacancies(&mut self, needed: usize, connected: impl Iterator<Item = usize> + Clone) {
        for seat in 0..needed {
            let is_vacant = connected.clone().all(|pad| pad != self.0[seat]);
            if is_vacant && let Some(spare) = connected.clone().find(|pad| !self.0[..needed].contains(pad)) {
                let gone = self.0[seat];
                self.0.iter_mut().filter(|pad| **pad == spare).for_each(|pad| *pad = gone);
                self.0[seat] = spare;
            }
        }
    }
}

impl Seating {
    pub const MOST_PEOPLE: usize = 4;

    /// The best that so many people can do with so many pads.
    pub fn best(people: usize, pads: usize) -> Self {
        match people.saturating_sub(pads) {
            0 => Self::Pads,
            1 => Self::KeyboardAndPads,
            _ => Self::SplitKeyboard,
        }
    }

    /// The bindings of each seat at the keyboard.
    fn keyboard_schemes(self) -> &'static [Scheme] {
        match self {
            Self::Solo | Self::KeyboardAndPads => &[Scheme::Keyboard],
            Self::SplitKeyboard => &[Scheme::LeftHalf, Scheme::RightHalf],
            Self::Pads => &[],
        }
    }

    pub fn pads_needed(self, people: usize) -> usize {
        people.saturating_sub(self.keyboard_schemes().len())
    }

    /// The bindings with which a device plays a seat, if it does. Where only one seat needs a pad, any pad plays it.
    pub(super) fn scheme_of(self, seat: Seat, device: Device, people: usize, pads: SeatPads) -> Option<Scheme> {
        let keyboard = self.keyboard_schemes();
        let is_its_pad = |pad: usize| match seat.0.checked_sub(keyboard.len()) {
            None => self == Self::Solo,
            Some(place) => seat.0 < people && (self.pads_needed(people) == 1 || pads.0[place] == pad),
        };
        match device {
            Device::Keyboard => keyboard.get(seat.0).copied(),
            Device::Pad(pad) => is_its_pad(pad).then_some(Scheme::Pad),
        }
    }

    /// The device that plays the seat, `preferred` if it does, and its bindings there. None if no person sits there.
    pub(super) fn device_and_scheme_of(
        self,
        seat: Seat,
        preferred: Device,
        people: usize,
        pads: SeatPads,
    ) -> Option<(Device, Scheme)> {
        let mut devices = [preferred, Device::Keyboard].into_iter().chain(pads.0.map(Device::Pad));
        devices.find_map(|device| Some((device, self.scheme_of(seat, device, people, pads)?)))
    }
}
