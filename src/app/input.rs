//! Turns keys, pads and the mouse into events for the screen on show.

use std::path::PathBuf;

use strum::VariantArray;

use super::context::Context;
use super::display::PointerMap;
use super::feedback::Request;
use super::route::Route;
use super::screen::{MouseAction, ScreenEvent, Shortcut};
use super::stack::ScreenStack;
use crate::game::Micros;
use crate::input::{
    Action, Axis, Button, ButtonLabels, Device, Intent, PadButton, PadFilter, PadModel, Scancode, Scheme,
};
use crate::ui::Text;
use crate::util::names::Named;

const REPEAT_DELAY: Micros = Micros::from_ms(380);
const REPEAT_INTERVAL: Micros = Micros::from_ms(60);
/// Half of a stick's travel.
const DELIBERATE_TILT: u16 = 1 << 14;

/// What the platform reports.
pub enum Input {
    /// `modifiers` are the Ctrl, Alt and Cmd keys that are down.
    Key {
        key: Scancode,
        down: bool,
        modifiers: Vec<Scancode>,
    },
    PadButton {
        pad: usize,
        button: PadButton,
        down: bool,
    },
    PadAxis {
        pad: usize,
        axis: Axis,
        value: i16,
    },
    PadAdded(usize, PadModel),
    PadRemoved(usize),
    /// In the window's pixels.
    Mouse {
        x: i32,
        y: i32,
        action: MouseAction,
    },
    /// In notches, positive upwards.
    Wheel(i32),
    Typed(String),
    Pasted(String),
    Dropped(PathBuf),
    FocusGained,
    FocusLost,
    Close,
}

impl Input {
    /// Whether it shows that the player is there. A stick that trembles at rest does not.
    pub(super) fn is_deliberate(&self) -> bool {
        match self {
            Self::PadAxis { value, .. } => value.unsigned_abs() > DELIBERATE_TILT,
            Self::PadAdded(..) | Self::PadRemoved(_) | Self::FocusLost | Self::Close => false,
            _ => true,
        }
    }
}

/// A menu button that is held.
#[derive(Clone, Copy)]
struct Repeating {
    button: Button,
    intent: Intent,
    next_at: Micros,
}

#[derive(Default)]
pub struct InputHandler {
    pads: Vec<PadFilter>,
    repeating: Option<Repeating>,
}

impl InputHandler {
    /// When [`InputHandler::poll`] next has something to pass on.
    pub fn deadline(&self) -> Option<Micros> {
        let repeat = self.repeating.map(|repeating| repeating.next_at);
        Micros::earliest(self.pads.iter().map(PadFilter::deadline).chain([repeat]))
    }

    pub fn stop_repeating(&mut self) {
        self.repeating = None;
    }

    pub fn handle(
        &mut self,
        input: Input,
        pointer: Option<&PointerMap>,
        screens: &mut ScreenStack,
        context: &mut Context,
    ) {
        match input {
            Input::Key { key, down, modifiers } => self.on_key(key, down, &modifiers, screens, context),
            Input::PadButton { pad, button, down } => self.pad(pad).set_button(button, down, context.now),
            Input::PadAxis { pad, axis, value } => self.pad(pad).set_axis(axis, value, context.now),
            Input::PadAdded(pad, model) => {
                self.pad(pad).set_model(model, context.now);
                on_pad_added(pad, model, screens, context);
            }
            Input::PadRemoved(pad) => self.on_pad_removed(pad, screens, context),
            Input::Mouse { x, y, action } => {
                if let Some(pointer) = pointer {
                    on_mouse(x, y, action, pointer, screens, context);
                }
            }
            Input::Wheel(notches) => {
                screens.dispatch(ScreenEvent::Intent(if notches > 0 { Intent::Up } else { Intent::Down }), context);
            }
            Input::Typed(text) => _ = screens.dispatch(ScreenEvent::Typed(&text), context),
            Input::Pasted(text) => _ = screens.dispatch(ScreenEvent::Pasted(&text), context),
            Input::Dropped(path) => {
                self.interrupt(screens, context);
                if screens.top().is_some() {
                    screens.open(Route::of_file(path), context);
                }
            }
            Input::FocusGained => {}
            Input::FocusLost => self.interrupt(screens, context),
            Input::Close => screens.quit(context),
        }
    }

    /// Passes on the pad presses and menu repeats that are due.
    pub fn poll(&mut self, screens: &mut ScreenStack, context: &mut Context) {
        let now = context.now;
        for pad in 0..self.pads.len() {
            for (button, down) in self.pads[pad].take_changes(now) {
                self.on_button(Device::Pad(pad), Button::Pad(button), down, screens, context);
            }
        }
        if let Some(repeating) = &mut self.repeating
            && repeating.next_at <= now
        {
            repeating.next_at = now + REPEAT_INTERVAL;
            screens.dispatch(ScreenEvent::Intent(repeating.intent), context);
        }
    }

    pub fn interrupt(&mut self, screens: &mut ScreenStack, context: &mut Context) {
        self.stop_repeating();
        screens.dispatch(ScreenEvent::Interrupted, context);
    }

    fn pad(&mut self, number: usize) -> &mut PadFilter {
        if self.pads.len() <= number {
            self.pads.resize_with(number + 1, PadFilter::default);
        }
        &mut self.pads[number]
    }

    /// A chord never fires its plain key too. A modifier makes no chords while it is a key of the game in play.
    fn on_key(
        &mut self,
        key: Scancode,
        down: bool,
        modifiers: &[Scancode],
        screens: &mut ScreenStack,
        context: &mut Context,
    ) {
        let key = remapped(key, context);
        let makes_chord = |modifier: Scancode| modifier != key && !is_game_key(modifier, screens, context);
        match modifiers.iter().copied().find(|&modifier| makes_chord(modifier)) {
            Some(modifier) if down => on_chord(modifier, key, screens, context),
            _ => self.on_button(Device::Keyboard, Button::Key(key), down, screens, context),
        }
    }

    fn on_button(
        &mut self,
        device: Device,
        button: Button,
        down: bool,
        screens: &mut ScreenStack,
        context: &mut Context,
    ) {
        if down {
            return self.on_press(device, button, screens, context);
        }
        if self.repeating.is_some_and(|repeating| repeating.button == button) {
            self.stop_repeating();
        }
        screens.dispatch(ScreenEvent::Release { device, button }, context);
    }

    /// The screen sees it first. Then it may be a menu key, or one that works on every screen.
    fn on_press(&mut self, device: Device, button: Button, screens: &mut ScreenStack, context: &mut Context) {
        context.devices.last_used = device;
        let was_used = screens.dispatch(ScreenEvent::Press { device, button }, context);
        if was_used {
            return;
        }
        let Some(window) = screens.status(context).map(|status| status.window) else { return };
        let works_here =
            |action: &Action| *action == Action::Fullscreen || (*action == Action::Mute && !window.is_typing);
        let global = context.settings.bindings.actions(Scheme::of(device), button).find(works_here);
        // Where a button is both, a game takes the global action, and a menu its own key.
        let intent = if global.is_some() && window.is_playing { None } else { Intent::of(button) };
        if let Some(intent) = intent {
            let repeats = intent.repeats() && !window.is_playing;
            self.repeating = repeats.then_some(Repeating { button, intent, next_at: context.now + REPEAT_DELAY });
            screens.dispatch(ScreenEvent::Intent(intent), context);
        } else if global == Some(Action::Fullscreen) {
            toggle_fullscreen(context);
        } else if global == Some(Action::Mute) {
            toggle_mute(context);
        }
    }

    fn on_pad_removed(&mut self, pad: usize, screens: &mut ScreenStack, context: &mut Context) {
        *self.pad(pad) = PadFilter::default();
        let devices = &mut context.devices;
        devices.pads.remove(&pad);
        if devices.last_used == Device::Pad(pad) {
            devices.last_used = Device::Keyboard;
        }
        context.toast(Text::NoticePadRemoved);
        self.interrupt(screens, context);
    }
}

/// The system may make one key stand in for another. A binding of the key itself comes first.
fn remapped(key: Scancode, context: &Context) -> Scancode {
    match context.devices.labels.layout.remapped.get(&key) {
        Some(&other) if !context.settings.bindings.is_bound(Button::Key(key)) => other,
        _ => key,
    }
}

/// Whether the key does something in the game that is being played.
fn is_game_key(key: Scancode, screens: &ScreenStack, context: &Context) -> bool {
    let Some(controls) = screens.status(context).and_then(|status| status.controls) else { return false };
    controls.action_of(Device::Keyboard, Button::Key(key), &context.settings.bindings).is_some()
}

/// Shortcuts go by the letter on the key, or by the key's place if the layout has no Latin letter there.
fn shortcut_letter(key: Scancode, labels: &ButtonLabels) -> Option<Scancode> {
    if !labels.types_ascii(key) {
        return Some(key);
    }
    let label = labels.of_key(key);
    Scancode::VARIANTS.iter().copied().find(|other| other.name() == label)
}

fn on_pad_added(pad: usize, model: PadModel, screens: &mut ScreenStack, context: &mut Context) {
    context.devices.pads.insert(pad, model.lettering);
    if model.is_unknown {
        context.feedback.queue_warning(context.texts.get(Text::NoticeUnknownPad));
    }
    screens.dispatch(ScreenEvent::TimePassed, context);
    // Someone who has only a pad should see its buttons before pressing one.
    if screens.is_on_title() {
        context.devices.last_used = Device::Pad(pad);
    }
}

fn on_chord(modifier: Scancode, key: Scancode, screens: &mut ScreenStack, context: &mut Context) {
    use Scancode::*;
    let shortcut = match (modifier, shortcut_letter(key, &context.devices.labels)) {
        (LAlt | RAlt, Some(Enter)) | (LCmd | RCmd, Some(F)) => return toggle_fullscreen(context),
        (LAlt | RAlt, _) => return,
        (_, Some(Q)) | (LCmd | RCmd, Some(W)) => return screens.quit(context),
        (_, Some(V)) => return context.feedback.request(Request::Paste),
        (_, Some(C)) => Shortcut::Copy,
        (_, Some(Z)) => Shortcut::Undo,
        (_, Some(Y)) => Shortcut::Redo,
        _ => return,
    };
    screens.dispatch(ScreenEvent::Shortcut(shortcut), context);
}

/// The screen sees it first, and then the hotspots.
fn on_mouse(
    x: i32,
    y: i32,
    action: MouseAction,
    pointer: &PointerMap,
    screens: &mut ScreenStack,
    context: &mut Context,
) {
    let (x, y) = pointer.viewport.to_layout(x, y);
    let was_used = screens.dispatch(ScreenEvent::Mouse { x, y, action }, context);
    if was_used {
        return;
    }
    let intent = match (action, pointer.intent_at(x, y)) {
        (MouseAction::Press, Some(intent)) => intent,
        (MouseAction::Move, Some(Intent::Pick(row) | Intent::Nudge(row, _))) => Intent::Point(row),
        _ => return,
    };
    screens.dispatch(ScreenEvent::Intent(intent), context);
}

fn toggle_fullscreen(context: &mut Context) {
    let preferences = &mut context.settings.preferences;
    preferences.fullscreen = !preferences.fullscreen;
}

fn toggle_mute(context: &mut Context) {
    let is_muted = !context.settings.preferences.muted;
    context.settings.preferences.muted = is_muted;
    context.toast(if is_muted { Text::NoticeMuted } else { Text::NoticeUnmuted });
}
