//! Turns a gamepad's raw state into clean presses: a dead zone, a bounce guard and a roll filter.

use std::ops::Range;

use strum::VariantArray;

use super::{Lettering, PadButton};
use crate::game::Micros;

/// A stick or trigger presses beyond half its travel, and lets go under a third.
const PRESS_AT: i32 = 16_384;
const RELEASE_AT: i32 = 10_923;
/// Travel that is neither the centre nor an end. Only a real stick reports it.
const PART_WAY: Range<i32> = 2000..32_000;
/// A button that has changed cannot change again for this long.
const BOUNCE: Micros = Micros::from_ms(20);
/// Up, which hard-drops, must last this long if it began while the d-pad was held sideways.
const ROLL: Micros = Micros::from_ms(50);

#[derive(Clone, Copy, Debug)]
pub enum Axis {
    StickX,
    StickY,
    LeftTrigger,
    RightTrigger,
}

/// What is known of a pad when it is plugged in.
#[derive(Clone, Copy, Default)]
pub struct PadModel {
    pub lettering: Lettering,
    /// Such a pad reports its d-pad as the left stick.
    pub lacks_dpad: bool,
    /// Its buttons have been guessed.
    pub is_unknown: bool,
}

/// Many pads that have a d-pad send it as the left stick all the same. It shows by jumping between the centre and the
/// very ends, which no real stick does.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stick {
    #[default]
    Untouched,
    /// It has jumped to an end once.
    AtFirstEnd,
    ActsAsDpad,
    Analogue,
    /// The pad's model says that the stick is its d-pad.
    IsDpad,
}

impl Stick {
    fn after(self, x: i32, y: i32) -> Self {
        let is_part_way = PART_WAY.contains(&x.abs()) || PART_WAY.contains(&y.abs());
        let is_centred = x.abs() < PRESS_AT && y.abs() < PRESS_AT;
        match self {
            Self::IsDpad | Self::Analogue => self,
            _ if is_part_way => Self::Analogue,
            Self::Untouched if !is_centred => Self::AtFirstEnd,
            Self::AtFirstEnd if is_centred => Self::ActsAsDpad,
            _ => self,
        }
    }

    fn is_dpad(self) -> bool {
        matches!(self, Self::ActsAsDpad | Self::IsDpad)
    }
}

#[derive(Clone, Copy, Default)]
struct Contact {
    raw: bool,
    reported: bool,
    /// No change is reported before this.
    settles_at: Micros,
}

#[derive(Default)]
pub struct PadFilter {
    contacts: [Contact; PadButton::VARIANTS.len()],
    axes: [i32; 4],
    stick: Stick,
}

impl PadFilter {
    pub fn set_model(&mut self, model: PadModel, now: Micros) {
        self.change_stick(if model.lacks_dpad { Stick::IsDpad } else { Stick::Untouched }, now);
    }

    pub fn set_button(&mut self, button: PadButton, down: bool, now: Micros) {
        let is_direction = matches!(button, PadButton::Up | PadButton::Down | PadButton::Left | PadButton::Right);
        if is_direction && self.stick != Stick::IsDpad {
            self.change_stick(Stick::Analogue, now);
        }
        self.set_contact(button, down, now);
    }

    fn set_contact(&mut self, button: PadButton, down: bool, now: Micros) {
        let is_rolled = button == PadButton::Up && down && !self.contacts[button as usize].raw && self.is_sideways();
        let contact = &mut self.contacts[button as usize];
        contact.raw = down;
        if is_rolled && !contact.reported {
            contact.settles_at = now + ROLL;
        }
    }

    pub fn set_axis(&mut self, axis: Axis, value: i16, now: Micros) {
        self.axes[axis as usize] = value.into();
        let [x, y, left_trigger, right_trigger] = self.axes;
        self.change_stick(self.stick.after(x, y), now);
        // Of a real stick only the main direction counts.
        let (x, y) = match self.stick {
            stick if stick.is_dpad() => (x, y),
            _ if x.abs() >= y.abs() => (x, 0),
            _ => (0, y),
        };
        let directions = self.stick_buttons().into_iter().zip([-x, x, -y, y]);
        for (button, travel) in directions.chain([(PadButton::Lt, left_trigger), (PadButton::Rt, right_trigger)]) {
            let threshold = if self.contacts[button as usize].raw { RELEASE_AT } else { PRESS_AT };
            self.set_contact(button, travel >= threshold, now);
        }
    }

    /// For left, right, up and down.
    fn stick_buttons(&self) -> [PadButton; 4] {
        use PadButton::*;
        if self.stick.is_dpad() { [Left, Right, Up, Down] } else { [StickLeft, StickRight, StickUp, StickDown] }
    }

    /// Lets go of the buttons that the stick no longer stands for.
    fn change_stick(&mut self, stick: Stick, now: Micros) {
        if stick.is_dpad() != self.stick.is_dpad() {
            self.stick_buttons().into_iter().for_each(|button| self.set_contact(button, false, now));
        }
        self.stick = stick;
    }

    /// The presses and releases that have become certain.
    pub fn take_changes(&mut self, now: Micros) -> Vec<(PadButton, bool)> {
        let due: Vec<PadButton> = self.waiting().filter(|&(_, at)| at <= now).map(|(button, _)| button).collect();
        let mut changes = Vec::new();
        for button in due {
            let contact = &mut self.contacts[button as usize];
            contact.reported = contact.raw;
            contact.settles_at = now + BOUNCE;
            changes.push((button, contact.raw));
        }
        changes
    }

    pub fn deadline(&self) -> Option<Micros> {
        self.waiting().map(|(_, at)| at).min()
    }

    /// The changes that are yet to be reported, and from when. Up is held back while the d-pad is held sideways.
    fn waiting(&self) -> impl Iterator<Item = (PadButton, Micros)> {
        let is_held_back =
            |button: PadButton, contact: &Contact| button == PadButton::Up && contact.raw && self.is_sideways();
        (PadButton::VARIANTS.iter().copied().zip(&self.contacts))
            .filter(move |&(button, contact)| contact.raw != contact.reported && !is_held_back(button, contact))
            .map(|(button, contact)| (button, contact.settles_at))
    }

    fn is_sideways(&self) -> bool {
        self.contacts[PadButton::Left as usize].raw || self.contacts[PadButton::Right as usize].raw
    }
}

#[cfg(test)]
mod tests {
    use super::PadButton::*;
    use super::*;

    /// What is reported, millisecond by millisecond, for raw changes at the given times.
    fn presses(raw: &[(i64, PadButton, bool)]) -> Vec<(i64, PadButton)> {
        let (mut pad, mut presses) = (PadFilter::default(), Vec::new());
        for ms in 0..500 {
            for &(_, button, down) in raw.iter().filter(|change| change.0 == ms) {
                pad.set_button(button, down, Micros::from_ms(ms));
            }
            for (button, down) in pad.take_changes(Micros::from_ms(ms)) {
                if down {
                    presses.push((ms, button));
                }
            }
        }
        presses
    }

    #[test]
    fn a_bounce_is_one_press() {
        assert_eq!(
            presses(&[(0, Up, true), (6, Up, false), (15, Up, true), (90, Up, false), (94, Up, true), (99, Up, false)]),
            [(0, Up)]
        );
    }

    #[test]
    fn quick_taps_all_count() {
        assert_eq!(presses(&[(0, Left, true), (25, Left, false), (50, Left, true)]), [(0, Left), (50, Left)]);
    }

    #[test]
    fn brushing_up_while_holding_left_is_no_press() {
        assert_eq!(presses(&[(0, Left, true), (100, Up, true), (130, Up, false)]), [(0, Left)]);
        assert_eq!(presses(&[(0, Left, true), (100, Up, true), (110, Left, false), (130, Up, false)]), [(0, Left)]);
    }

    #[test]
    fn rolling_from_left_onto_up_presses_it() {
        assert_eq!(presses(&[(0, Left, true), (100, Up, true), (120, Left, false)]), [(0, Left), (150, Up)]);
    }

    #[test]
    fn a_stick_at_rest_off_centre_presses_nothing() {
        let mut pad = PadFilter::default();
        pad.set_axis(Axis::StickX, i16::MAX / 5, Micros::ZERO);
        assert_eq!(pad.take_changes(Micros::ZERO), []);
        pad.set_axis(Axis::StickX, i16::MIN, Micros::ZERO);
        assert_eq!(pad.take_changes(Micros::ZERO), [(StickLeft, true)]);
    }
}
