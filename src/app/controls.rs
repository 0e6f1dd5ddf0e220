//! Routes keys, pads and the mouse to the screen on show.

use super::{App, Mouse, Request, Shortcut, Step};
use crate::game::Micros;
use crate::input::{Action, Button, Device, Intent, PadFilter, Scancode, Scheme};

const REPEAT_DELAY: Micros = Micros::from_ms(380);
const REPEAT_INTERVAL: Micros = Micros::from_ms(60);

#[derive(Default)]
pub struct Controls {
    pads: Vec<PadFilter>,
    /// A held menu button, and when it next repeats.
    repeating: Option<(Button, Intent, Micros)>,
}

impl Controls {
    pub fn pad(&mut self, number: usize) -> &mut PadFilter {
        if self.pads.len() <= number {
            self.pads.resize_with(number + 1, PadFilter::default);
        }
        &mut self.pads[number]
    }

    pub fn stop_repeating(&mut self) {
        self.repeating = None;
    }

    pub fn deadline(&self) -> Option<Micros> {
        Micros::earliest(self.pads.iter().map(PadFilter::deadline).chain([self.repeating.map(|(_, _, at)| at)]))
    }
}

impl App {
    /// Passes on the pad presses and menu repeats that are due.
    pub(super) fn poll_controls(&mut self) {
        let now = self.context.now;
        for pad in 0..self.controls.pads.len() {
            for (button, down) in self.controls.pads[pad].changes(now) {
                self.on_button(Device::Pad(pad), Button::Pad(button), down);
            }
        }
        if let Some((button, intent, _)) = self.controls.repeating.filter(|&(_, _, at)| at <= now) {
            self.controls.repeating = Some((button, intent, now + REPEAT_INTERVAL));
            self.intend(intent);
        }
    }

    pub(super) fn on_key(&mut self, key: Scancode, down: bool, modifiers: &[Scancode]) {
        let bindings = &self.context.settings.bindings;
        let schemes = self.stack.last().map_or(&[][..], |screen| screen.key_schemes());
        let is_bound =
            |key: Scancode| schemes.iter().any(|&scheme| bindings.actions(scheme, Button::Key(key)).next().is_some());
        match modifiers.iter().find(|&&modifier| modifier != key && !is_bound(modifier)) {
            // A chord never fires its plain key too.
            Some(&modifier) if down => self.on_chord(modifier, key),
            _ if key.name().is_empty() => {}
            _ => self.on_button(Device::Keyboard, Button::Key(key), down),
        }
    }

    fn on_chord(&mut self, modifier: Scancode, key: Scancode) {
        // Shortcuts go by the letter on the key, unless the layout has no Latin ones.
        let label = self.context.labels.of(Button::Key(key));
        let letter = if label.is_ascii() { label.as_str() } else { key.name() };
        let shortcut = match (&modifier.name()[1..], letter) {
            ("Alt", "Enter") | ("Cmd", "F") => return self.toggle_fullscreen(),
            ("Alt", _) => return,
            (_, "Q") | ("Cmd", "W") => return self.go(Step::Quit),
            (_, "V") => return self.context.request(Request::Paste),
            (_, "C") => Shortcut::Copy,
            (_, "Z") => Shortcut::Undo,
            (_, "Y") => Shortcut::Redo,
            _ => return,
        };
        if let Some(screen) = self.stack.last_mut() {
            screen.shortcut(shortcut, &mut self.context);
        }
    }

    fn on_button(&mut self, device: Device, button: Button, down: bool) {
        let (Some(screen), context) = (self.stack.last_mut(), &mut self.context) else { return };
        if !down {
            self.controls.repeating.take_if(|(held, ..)| *held == button);
            return screen.release(device, button, context);
        }
        context.device = device;
        let is_typing = screen.is_typing();
        if let Some(step) = screen.press(device, button, context) {
            return self.go(step);
        }
        let is_global = |action: &Action| *action == Action::Fullscreen || (*action == Action::Mute && !is_typing);
        let global = context.settings.bindings.actions(Scheme::of(device), button).find(is_global);
        // In a menu its own keys come first.
        match (Intent::of(button).filter(|_| global.is_none() || !screen.is_playing()), global) {
            (Some(intent), _) => {
                let repeats = intent.repeats() && !screen.is_playing();
                self.controls.repeating = repeats.then_some((button, intent, context.now + REPEAT_DELAY));
                self.intend(intent);
            }
            (None, Some(Action::Fullscreen)) => self.toggle_fullscreen(),
            (None, Some(_)) => {
                context.settings.preferences.muted ^= true;
                context.confirm(context.texts.get(if context.settings.preferences.muted {
                    "notice.muted"
                } else {
                    "notice.unmuted"
                }));
                context.save_settings();
            }
            (None, None) => {}
        }
    }

    fn toggle_fullscreen(&mut self) {
        self.context.settings.preferences.fullscreen ^= true;
        self.context.save_settings();
    }

    pub(super) fn on_pad_added(&mut self, pad: usize) {
        self.context.pads += 1;
        self.tell(|screen, context| screen.update(context));
        // Someone who has only a pad should see its buttons before pressing one.
        if self.stack.last().is_some_and(|screen| screen.is_home()) {
            self.context.device = Device::Pad(pad);
        }
    }

    pub(super) fn on_pad_removed(&mut self, pad: usize) {
        *self.controls.pad(pad) = PadFilter::default();
        self.context.pads = self.context.pads.saturating_sub(1);
        if self.context.device == Device::Pad(pad) {
            self.context.device = Device::Keyboard;
        }
        self.context.confirm(self.context.texts.get("notice.pad_removed"));
        self.interrupt();
    }

    pub(super) fn on_mouse(&mut self, x: i32, y: i32, mouse: Mouse) {
        let (Some(viewport), Some(screen)) = (self.viewport, self.stack.last_mut()) else { return };
        let (x, y) = viewport.to_layout(x, y);
        if screen.mouse(x, y, mouse, &mut self.context) {
            return;
        }
        match (mouse, self.hotspots.iter().rfind(|(area, _)| area.contains(x, y)).map(|&(_, intent)| intent)) {
            (Mouse::Press, Some(intent)) => self.intend(intent),
            (Mouse::Move, Some(Intent::Pick(row) | Intent::Nudge(row, _))) => self.intend(Intent::Point(row)),
            _ => {}
        }
    }
}
