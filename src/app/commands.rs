//! A screen's own commands, each with a key, a pad's button, and a hint that can be clicked.

use super::screen::ScreenEvent;
use crate::input::{Button, Device, Intent, PadButton, Scancode};
use crate::ui::{Hint, Legend, Text};

/// The commands' hints are clickable buttons, numbered from here. Lower numbers are left for a screen's other buttons.
const FIRST_BUTTON: usize = 100;

pub struct Commands<C: 'static>(pub &'static [(C, Scancode, PadButton)]);

impl<C: Copy + PartialEq> Commands<C> {
    pub fn pressed(&self, button: Button) -> Option<C> {
        let entry = self.0.iter().find(|&&(_, key, pad)| button == Button::Key(key) || button == Button::Pad(pad));
        entry.map(|&(command, ..)| command)
    }

    pub fn clicked(&self, intent: Intent) -> Option<C> {
        let Intent::Button(number) = intent else { return None };
        self.0.get(number.checked_sub(FIRST_BUTTON)?).map(|&(command, ..)| command)
    }

    /// The command whose key or button was pressed, or whose hint was clicked.
    pub fn meant_by(&self, event: ScreenEvent) -> Option<C> {
        match event {
            ScreenEvent::Press { button, .. } => self.pressed(button),
            ScreenEvent::Intent(intent) => self.clicked(intent),
            _ => None,
        }
    }

    pub fn hint(&self, command: C, label: Text, legend: Legend) -> Hint {
        let index = self.0.iter().position(|&(listed, ..)| listed == command).expect("every command is listed");
        let (_, key, pad) = self.0[index];
        let button = if legend.device == Device::Keyboard { Button::Key(key) } else { Button::Pad(pad) };
        Hint { intent: Some(Intent::Button(FIRST_BUTTON + index)), ..legend.hint([button], label) }
    }
}
