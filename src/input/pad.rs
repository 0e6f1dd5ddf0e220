//! Turns a gamepad's raw state into clean presses: a dead zone, a bounce guard and a roll filter.

use strum::VariantArray;

use super::PadButton;
use crate::game::Micros;

/// A stick or trigger presses beyond half its travel, and lets go under a third.
const PRESS_AT: i32 = 16_384;
const RELEASE_AT: i32 = 10_923;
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
}

impl PadFilter {
    pub fn set_button(&mut self, button: PadButton, down: bool, now: Micros) {
        let is_rolled = button == PadButton::Up && down && self.is_sideways();
        let contact = &mut self.contacts[button as usize];
        contact.raw = down;
        if is_rolled && !contact.reported {
            contact.settles_at = now + ROLL;
        }
    }

    pub fn set_axis(&mut self, axis: Axis, value: i16) {
        self.axes[axis as usize] = value.into();
        let [x, y, left_trigger, right_trigger] = self.axes;
        // Only the stick's main direction counts.
        let (x, y) = if x.abs() >= y.abs() { (x, 0) } else { (0, y) };
        let travels = [
            (PadButton::StickLeft, -x),
            (PadButton::StickRight, x),
            (PadButton::StickUp, -y),
            (PadButton::StickDown, y),
            (PadButton::Lt, left_trigger),
            (PadButton::Rt, right_trigger),
        ];
        for (button, travel) in travels {
            let contact = &mut self.contacts[button as usize];
            contact.raw = travel >= if contact.raw { RELEASE_AT } else { PRESS_AT };
        }
    }

    /// The presses and releases that have become certain.
    pub fn take_changes(&mut self, now: Micros) -> Vec<(PadButton, bool)> {
        let due: Vec<PadButton> = self.waiting().filter(|&(_, at)| at <= now).map(|(button, _)| button).collect();
        let report = |button: PadButton| {
            let contact = &mut self.contacts[button as usize];
            contact.reported = contact.raw;
            contact.settles_at = now + BOUNCE;
            (button, contact.raw)
        };
        due.into_iter().map(report).collect()
    }

    pub fn deadline(&self) -> Option<Micros> {
        self.waiting().map(|(_, at)| at).min()
    }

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
            presses.extend(
                pad.take_changes(Micros::from_ms(ms))
                    .into_iter()
                    .filter(|change| change.1)
                    .map(|change| (ms, change.0)),
            );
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
        pad.set_axis(Axis::StickX, i16::MAX / 5);
        assert_eq!(pad.take_changes(Micros::ZERO), []);
        pad.set_axis(Axis::StickX, i16::MIN);
        assert_eq!(pad.take_changes(Micros::ZERO), [(StickLeft, true)]);
    }
}
