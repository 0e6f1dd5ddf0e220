//! Which buttons do what.

use strum::{IntoStaticStr, VariantArray};

use super::{Button, Device, PadButton, Scancode};
use crate::game::Key;
use crate::util::names::Named;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Game(Key),
    Pause,
    Restart,
    Hint,
    Mute,
    Fullscreen,
}

impl Action {
    /// Its key in the settings file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Game(key) => key.name(),
            _ => self.into(),
        }
    }
}

/// A set of bindings, named for its table in the settings file. The two halves are for two players at one keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Scheme {
    #[strum(serialize = "keys")]
    Keyboard,
    #[strum(serialize = "pad")]
    Pad,
    #[strum(serialize = "left_player_keys")]
    LeftHalf,
    #[strum(serialize = "right_player_keys")]
    RightHalf,
}

/// An action's buttons until the player changes them.
struct Defaults {
    action: Action,
    keys: &'static [Scancode],
    pad: &'static [PadButton],
    /// On the left and right halves of a shared keyboard, if the action is offered there.
    halves: Option<[Scancode; 2]>,
}

const fn row(
    action: Action,
    keys: &'static [Scancode],
    pad: &'static [PadButton],
    halves: Option<[Scancode; 2]>,
) -> Defaults {
    Defaults { action, keys, pad, halves }
}

/// In the order of precedence.
#[rustfmt::skip]
const DEFAULTS: [Defaults; 15] = {
    use {Action::Game, PadButton as Pad, Scancode::*};
    [
        row(Game(Key::Left),    &[Left],              &[Pad::Left, Pad::StickLeft],   Some([A, Left])),
        row(Game(Key::Right),   &[Right],             &[Pad::Right, Pad::StickRight], Some([D, Right])),
        row(Game(Key::Down),    &[Down],              &[Pad::Down, Pad::StickDown],   Some([S, Down])),
        row(Game(Key::Drop),    &[Space],             &[Pad::Up],                     Some([W, Up])),
        row(Game(Key::Cw),      &[X, Up],             &[Pad::A],                      Some([G, Period])),
        row(Game(Key::Ccw),     &[Z],                 &[Pad::B],                      Some([F, Comma])),
        row(Game(Key::Flip),    &[A],                 &[Pad::Y],                      Some([T, L])),
        row(Game(Key::Hold),    &[C, LShift, RShift], &[Pad::Lb, Pad::Rb],            Some([Q, Slash])),
        row(Game(Key::Undo),    &[U],                 &[Pad::Lt],                     None),
        row(Game(Key::Redo),    &[Y],                 &[Pad::Rt],                     None),
        row(Action::Pause,      &[Esc, P],            &[Pad::Start],                  None),
        row(Action::Restart,    &[R],                 &[Pad::Back],                   None),
        row(Action::Hint,       &[H],                 &[Pad::X],                      None),
        row(Action::Mute,       &[M],                 &[],                            None),
        row(Action::Fullscreen, &[F11],               &[],                            None),
    ]
};

impl Defaults {
    fn buttons(&self, scheme: Scheme) -> Vec<Button> {
        match scheme {
            Scheme::Keyboard => self.keys.iter().copied().map(Button::Key).collect(),
            Scheme::Pad => self.pad.iter().copied().map(Button::Pad).collect(),
            Scheme::LeftHalf => self.halves.iter().map(|&[left, _]| Button::Key(left)).collect(),
            Scheme::RightHalf => self.halves.iter().map(|&[_, right]| Button::Key(right)).collect(),
        }
    }
}

impl Scheme {
    pub fn of(device: Device) -> Self {
        if device == Device::Keyboard { Self::Keyboard } else { Self::Pad }
    }

    pub fn device(self) -> Device {
        if self == Self::Pad { Device::Pad(0) } else { Device::Keyboard }
    }

    fn is_half(self) -> bool {
        matches!(self, Self::LeftHalf | Self::RightHalf)
    }

    pub fn actions(self) -> impl Iterator<Item = Action> {
        let offered = DEFAULTS.iter().filter(move |defaults| !self.is_half() || defaults.halves.is_some());
        offered.map(|defaults| defaults.action)
    }

    pub fn offers(self, action: Action) -> bool {
        self.actions().any(|own| own == action)
    }

    /// Whether the two are in use at once, so that their buttons must not clash.
    fn is_used_with(self, other: Self) -> bool {
        self == other || (self.is_half() && other.is_half())
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Binding {
    scheme: Scheme,
    action: Action,
    buttons: Vec<Button>,
}

impl Binding {
    fn is_for(&self, scheme: Scheme, action: Action) -> bool {
        self.scheme == scheme && self.action == action
    }
}

/// A button that is bound to another action too.
#[derive(Clone, Copy)]
pub struct Conflict {
    pub button: Button,
    pub other: Action,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<Binding>);

impl Default for Bindings {
    fn default() -> Self {
        let of_scheme = |&scheme: &Scheme| {
            DEFAULTS.iter().map(move |each| Binding { scheme, action: each.action, buttons: each.buttons(scheme) })
        };
        Self(Scheme::VARIANTS.iter().flat_map(of_scheme).collect())
    }
}

impl Bindings {
    pub const MOST_PER_ACTION: usize = 4;

    pub fn buttons(&self, scheme: Scheme, action: Action) -> &[Button] {
        self.0.iter().find(|binding| binding.is_for(scheme, action)).map_or(&[], |binding| &binding.buttons)
    }

    pub fn first_button(&self, scheme: Scheme, action: Action) -> Option<Button> {
        self.buttons(scheme, action).first().copied()
    }

    pub fn set(&mut self, scheme: Scheme, action: Action, buttons: Vec<Button>) {
        if let Some(binding) = self.0.iter_mut().find(|binding| binding.is_for(scheme, action)) {
            binding.buttons = buttons;
        }
    }

    /// The button comes first, so that hints show it, and the last one makes room if need be. Any other action loses the
    /// button; the first of those is returned.
    pub fn add(&mut self, scheme: Scheme, action: Action, button: Button) -> Option<Action> {
        let mut loser = None;
        for binding in self.0.iter_mut().filter(|binding| scheme.is_used_with(binding.scheme)) {
            let had_it = binding.buttons.contains(&button);
            binding.buttons.retain(|&own| own != button);
            if binding.is_for(scheme, action) {
                binding.buttons.insert(0, button);
                binding.buttons.truncate(Self::MOST_PER_ACTION);
            } else if had_it && binding.scheme.offers(binding.action) {
                loser = loser.or(Some(binding.action));
            }
        }
        loser
    }

    /// The actions that the button is bound to, in the order of precedence.
    pub fn actions(&self, scheme: Scheme, button: Button) -> impl Iterator<Item = Action> {
        let bound = self.0.iter().filter(move |binding| binding.scheme == scheme && binding.buttons.contains(&button));
        bound.map(|binding| binding.action)
    }

    /// Whether any scheme uses the button.
    pub fn is_bound(&self, button: Button) -> bool {
        self.0.iter().any(|binding| binding.buttons.contains(&button))
    }

    pub fn conflict(&self, scheme: Scheme, action: Action) -> Option<Conflict> {
        let own = self.buttons(scheme, action);
        let mut others =
            self.0.iter().filter(|other| scheme.is_used_with(other.scheme) && !other.is_for(scheme, action));
        others.find_map(|other| {
            let button = other.buttons.iter().copied().find(|button| own.contains(button))?;
            Some(Conflict { button, other: other.action })
        })
    }

    pub fn reset(&mut self, scheme: Scheme) {
        for defaults in &DEFAULTS {
            self.set(scheme, defaults.action, defaults.buttons(scheme));
        }
    }
}
