//! What each button means in one game.

use strum::VariantArray;

use super::{Action, Bindings, Button, Device, Scancode, Scheme, SeatPads, Seating};
use crate::game::{Key, KeySet, Seat, Setup};

/// The controls of a rule set's original, which work beside the player's own.
#[derive(Clone, Copy)]
pub struct NativeControls {
    pub keys: &'static [(Scancode, Key)],
    /// As in Classic's original: Space pauses, resumes and restarts at once, and Esc leaves.
    pub pauses_by_space: bool,
}

impl NativeControls {
    pub const NONE: Self = Self { keys: &[], pauses_by_space: false };
}

/// Commands such as Pause count as the first seat's.
#[derive(Clone, Copy)]
pub struct SeatAction {
    pub seat: Seat,
    pub action: Action,
}

#[derive(Clone, Copy)]
pub struct GameControls {
    pub seating: Seating,
    /// How many people play. They have the first seats.
    pub people: usize,
    pub pads: SeatPads,
    pub native: NativeControls,
    /// The keys that this game has.
    pub keys: KeySet,
    pub offers_hint: bool,
}

impl GameControls {
    pub fn new(setup: &Setup, seating: Seating, native: NativeControls, offers_hint: bool) -> Self {
        let keys: Vec<Key> = Key::VARIANTS.iter().copied().filter(|&key| setup.has_key(key)).collect();
        let people = if seating == Seating::Solo { 1 } else { setup.seats.len().min(Seating::MOST_PEOPLE) };
        Self { seating, people, pads: SeatPads::default(), native, keys: KeySet::of(&keys), offers_hint }
    }

    /// The player's bindings come before the rule set's own keys.
    pub fn action_of(&self, device: Device, button: Button, bindings: &Bindings) -> Option<SeatAction> {
        // Otherwise there would be no way out of a game that never ends.
        if button == Button::escape(device) && bindings.buttons(Scheme::of(device), Action::Pause).is_empty() {
            return Some(SeatAction { seat: Seat::FIRST, action: Action::Pause });
        }
        for seat in Seat::all(self.people) {
            let Some(scheme) = self.seating.scheme_of(seat, device, self.people, self.pads) else { continue };
            if let Some(action) = bindings.actions(scheme, button).find(|&action| self.has_game_key(action)) {
                return Some(SeatAction { seat, action });
            }
        }
        let command = bindings.actions(Scheme::of(device), button).find(|&action| self.offers_command(action));
        let action = command.or_else(|| self.native_action(button))?;
        Some(SeatAction { seat: Seat::FIRST, action })
    }

    /// The device that plays the seat. It is `preferred` if that plays it too, or if no person sits there.
    pub fn device_of(&self, seat: Seat, preferred: Device) -> Device {
        self.seating
            .device_and_scheme_of(seat, preferred, self.people, self.pads)
            .map_or(preferred, |(device, _)| device)
    }

    /// The bindings of [`GameControls::device_of`]. None if no person sits there.
    pub fn scheme_of(&self, seat: Seat, preferred: Device) -> Option<Scheme> {
        self.seating.device_and_scheme_of(seat, preferred, self.people, self.pads).map(|(_, scheme)| scheme)
    }

    pub fn pads_needed(&self) -> usize {
        self.seating.pads_needed(self.people)
    }

    fn has_game_key(&self, action: Action) -> bool {
        matches!(action, Action::Game(key) if self.keys.contains(key))
    }

    fn offers_command(&self, action: Action) -> bool {
        match action {
            Action::Game(_) => false,
            Action::Hint => self.offers_hint,
            // Its key lies too near the left player's keys.
            Action::Restart => self.seating != Seating::SplitKeyboard,
            Action::Pause | Action::Mute | Action::Fullscreen => true,
        }
    }

    fn native_action(&self, button: Button) -> Option<Action> {
        if self.native.pauses_by_space && button == Button::SPACE {
            return Some(Action::Pause);
        }
        let native = self.native.keys.iter().find(|&&(scancode, _)| Button::Key(scancode) == button);
        native.map(|&(_, key)| Action::Game(key))
    }

    /// The button to show for an action: the original's own, or else the first that is bound.
    pub fn button_for(&self, action: Action, scheme: Scheme, bindings: &Bindings) -> Option<Button> {
        let native = self.native.keys.iter().find(|&&(_, key)| Action::Game(key) == action);
        if let (Some(&(scancode, _)), Scheme::Keyboard) = (native, scheme) {
            return Some(Button::Key(scancode));
        }
        // The halves of a keyboard share its pause key.
        let scheme = if scheme.offers(action) { scheme } else { Scheme::of(scheme.device()) };
        bindings.first_button(scheme, action)
    }
}
