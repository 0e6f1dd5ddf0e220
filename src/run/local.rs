//! The controller of a person at this machine: which buttons are holding which keys.

use crate::game::{Key, Seat, Session};
use crate::input::{Button, Device};

#[derive(Clone, Copy)]
pub struct HeldButton {
    pub device: Device,
    pub button: Button,
    /// What it means in this game.
    pub key: Key,
}

#[derive(Clone, Default)]
pub struct LocalInput {
    /// In the order pressed.
    held: Vec<HeldButton>,
}

impl LocalInput {
    /// Returns the button's key, unless another button still holds it.
    fn note_release(&mut self, device: Device, button: Button) -> Option<Key> {
        let index = self.held.iter().position(|held| held.device == device && held.button == button)?;
        let key = self.held.remove(index).key;
        self.held.iter().all(|held| held.key != key).then_some(key)
    }

    /// A second button for a key that is down presses it afresh. With no field it is only noted.
    pub(super) fn press(&mut self, pressed: HeldButton, field: Option<(Seat, &mut Session)>) {
        self.note_release(pressed.device, pressed.button);
        self.held.push(pressed);
        if let Some((seat, session)) = field {
            session.set_key(seat, pressed.key, false);
            session.set_key(seat, pressed.key, true);
        }
    }

    pub(super) fn release(&mut self, device: Device, button: Button, field: Option<(Seat, &mut Session)>) {
        let released = self.note_release(device, button);
        if let (Some(key), Some((seat, session))) = (released, field) {
            session.set_key(seat, key, false);
        }
    }

    pub(super) fn release_all(&mut self, field: Option<(Seat, &mut Session)>) {
        self.held.clear();
        if let Some((seat, session)) = field {
            session.release_keys_of(seat);
        }
    }

    /// Presses the keys that are down as play begins. Only those that act while held count: a drop must be pressed
    /// afresh.
    pub(super) fn press_held(&mut self, seat: Seat, session: &mut Session) {
        self.held.retain(|held| matches!(held.key, Key::Left | Key::Right | Key::Down));
        for held in &self.held {
            session.set_key(seat, held.key, true);
        }
    }
}
