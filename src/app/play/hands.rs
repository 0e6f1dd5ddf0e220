//! Whose buttons are whose, and which game keys they are holding.

use crate::app::Context;
use crate::game::rules::Pause;
use crate::game::{Key, Session, Setup};
use crate::input::{Action, Button, Device, Scheme};
use crate::ui::hints::Legend;
use crate::ui::{Hint, Texts};

/// Who controls which side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seating {
    /// Every device controls the first side.
    Solo,
    SplitKeyboard,
    KeyboardAndPad,
    TwoPads,
}

impl Seating {
    pub fn for_two(pads: usize) -> Self {
        [Self::SplitKeyboard, Self::KeyboardAndPad, Self::TwoPads][pads.min(2)]
    }

    pub fn pads(self) -> usize {
        match self {
            Self::Solo | Self::SplitKeyboard => 0,
            Self::KeyboardAndPad => 1,
            Self::TwoPads => 2,
        }
    }

    /// The sides that the device controls, with the bindings for each.
    fn seats(self, device: Device) -> &'static [(usize, Scheme)] {
        match (self, device) {
            (Self::Solo | Self::KeyboardAndPad, Device::Keyboard) => &[(0, Scheme::Keyboard)],
            (Self::SplitKeyboard, Device::Keyboard) => &[(0, Scheme::LeftHalf), (1, Scheme::RightHalf)],
            (Self::Solo, Device::Pad(_)) | (Self::TwoPads, Device::Pad(0)) => &[(0, Scheme::Pad)],
            (Self::KeyboardAndPad | Self::TwoPads, Device::Pad(_)) => &[(1, Scheme::Pad)],
            (Self::SplitKeyboard, Device::Pad(_)) | (Self::TwoPads, Device::Keyboard) => &[],
        }
    }
}

#[derive(Clone, Copy)]
struct Held {
    device: Device,
    button: Button,
    side: usize,
    key: Key,
}

pub struct Hands {
    pub seating: Seating,
    /// In the order pressed.
    held: Vec<Held>,
}

impl Hands {
    pub fn new(seating: Seating) -> Self {
        Self { seating, held: Vec::new() }
    }

    pub fn is_human(&self, side: usize) -> bool {
        side == 0 || self.seating != Seating::Solo
    }

    /// What the button does in this game, and for which side. The player's bindings come before the rule set's own keys.
    pub fn meaning(&self, device: Device, button: Button, setup: &Setup, context: &Context) -> Option<(usize, Action)> {
        let bindings = &context.settings.bindings;
        let is_playable = |action: &Action| matches!(action, Action::Game(key) if setup.has_key(*key));
        let for_side =
            |&(side, scheme): &(usize, Scheme)| Some((side, bindings.actions(scheme, button).find(is_playable)?));
        let is_offered = |action: &Action| match action {
            Action::Game(_) => false,
            Action::Hint => offers_hint(setup),
            // It lies too near the left player's keys.
            Action::Restart => self.seating != Seating::SplitKeyboard,
            Action::Pause | Action::Mute | Action::Fullscreen => true,
        };
        let own_key = || {
            let own = own_keys(setup).find(|&(own, _)| own == button).map(|(_, action)| action);
            own.or((pauses_by_space(setup) && button == Button::SPACE).then_some(Action::Pause))
        };
        let general = || bindings.actions(Scheme::of(device), button).find(is_offered).or_else(own_key);
        self.seating.seats(device).iter().find_map(for_side).or_else(|| Some((0, general()?)))
    }

    /// Without a session the key is only noted, for [`Hands::apply_held`].
    pub fn press(&mut self, device: Device, button: Button, side: usize, key: Key, session: Option<&mut Session>) {
        self.held.retain(|held| (held.device, held.button) != (device, button));
        self.held.push(Held { device, button, side, key });
        if let Some(session) = session {
            // A second button for a key that is down presses it afresh.
            session.set_key(side, key, false);
            session.set_key(side, key, true);
        }
    }

    pub fn release(&mut self, device: Device, button: Button, session: Option<&mut Session>) {
        let Some(index) = self.held.iter().position(|held| (held.device, held.button) == (device, button)) else {
            return;
        };
        let Held { side, key, .. } = self.held.remove(index);
        if let Some(session) = session.filter(|_| !self.held.iter().any(|held| (held.side, held.key) == (side, key))) {
            session.set_key(side, key, false);
        }
    }

    pub fn let_go(&mut self) {
        self.held.clear();
    }

    /// Presses the keys that are down as play begins. Only those that act while held count: a drop must be pressed afresh.
    pub fn apply_held(&mut self, session: &mut Session) {
        self.held.retain(|held| matches!(held.key, Key::Left | Key::Right | Key::Down));
        self.held.iter().for_each(|held| session.set_key(held.side, held.key, true));
    }

    /// Carries a held direction into the countdown of the next game.
    pub fn inherit(&mut self, previous: &Self, session: &mut Session) {
        if session.game().count() > 0 {
            self.held.clone_from(&previous.held);
            self.apply_held(session);
        }
    }

    /// The side's keys, on the device that it uses.
    pub fn hints(&self, setup: &Setup, side: usize, legend: Legend) -> Vec<Hint> {
        let devices = [legend.device, Device::Keyboard, Device::Pad(0), Device::Pad(1)];
        let seat_of = |device| self.seating.seats(device).iter().find(|seat| seat.0 == side);
        let Some(&(_, scheme)) = devices.into_iter().find_map(seat_of) else { return Vec::new() };
        let own_keys: Vec<_> = own_keys(setup).filter(|_| scheme == Scheme::Keyboard).collect();
        let first = |action: Action| {
            let own = own_keys.iter().copied().find(|&(_, own)| own == action);
            // The halves of a keyboard share its pause key.
            let mut bound = [scheme, Scheme::of(scheme.device())].into_iter().filter(|each| each.offers(action));
            own.map(|(button, _)| button).or(legend.bindings.buttons(bound.next()?, action).first().copied())
        };
        let single = |action: Action| legend.hint(first(action), &format!("short.{}", action.name()));
        let mut hints = vec![
            legend.hint([Key::Left, Key::Right].into_iter().filter_map(|key| first(Action::Game(key))), "short.move"),
        ];
        hints.extend(Key::ALL[2..].iter().filter(|&&key| setup.has_key(key)).map(|&key| single(Action::Game(key))));
        hints.extend(offers_hint(setup).then(|| single(Action::Hint)));
        if pauses_by_space(setup) && scheme == Scheme::Keyboard {
            hints.extend(space_and_esc_hints("short.pause", legend));
        } else {
            hints.push(single(Action::Pause));
            hints.extend((setup.sides() == 1 && !setup.mode.is_sandbox()).then(|| single(Action::Restart)));
        }
        hints.retain(|hint| !hint.keys.is_empty());
        hints
    }
}

/// For pictures that are made without a window.
pub fn default_hints(setup: &Setup) -> Vec<Hint> {
    let (bindings, labels) = Default::default();
    Hands::new(Seating::Solo).hints(
        setup,
        0,
        Legend { bindings: &bindings, labels: &labels, texts: &Texts::english(), device: Device::Keyboard },
    )
}

fn offers_hint(setup: &Setup) -> bool {
    setup.mode.is_sandbox() && setup.rules.is_like_modern()
}

fn own_keys(setup: &Setup) -> impl Iterator<Item = (Button, Action)> {
    let keys = setup.rules.look.own_keys.iter();
    keys.filter_map(|&(name, key)| Some((Button::named(name, Device::Keyboard)?, Action::Game(key))))
}

pub fn pauses_by_space(setup: &Setup) -> bool {
    setup.rules.look.pause == Pause::BySpace
}

/// `label` says what Space does just now.
pub fn space_and_esc_hints(label: &str, legend: Legend) -> Vec<Hint> {
    vec![legend.hint([Button::SPACE], label), legend.hint([Button::ESC], "short.leave")]
}
