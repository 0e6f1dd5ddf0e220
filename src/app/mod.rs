//! The screens and their stack: input and time go in, pixels and sounds come out. No SDL.

mod context;
mod controls;
mod page;
pub mod play;
mod screen;
pub mod screens;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use context::{Context, Request};
pub use screen::{Mouse, Screen, Shortcut, Step};

use crate::audio::{Cue, Music};
use crate::game::Micros;
use crate::gfx::{Canvas, Compositor, Rect};
use crate::input::{Axis, Intent, PadButton, Scancode};
use crate::ui::{self, Extent, Painter, Viewport};
use controls::Controls;

/// Waking this long after a deadline is a stall: the game pauses there, and nothing is caught up.
const STALL: Micros = Micros::from_ms(250);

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
    PadAdded(usize),
    PadRemoved(usize),
    /// In the screen's pixels.
    Mouse {
        x: i32,
        y: i32,
        mouse: Mouse,
    },
    Wheel(i32),
    Typed(String),
    Pasted(String),
    Dropped(PathBuf),
    FocusLost,
    Close,
}

/// What the window should be like now.
#[derive(Clone, PartialEq)]
pub struct Wish {
    pub title: String,
    pub extent: Extent,
    pub fullscreen: bool,
    pub typing: bool,
    pub playing: bool,
}

pub struct App {
    pub context: Context,
    /// The last is the one on show. The program ends when it is empty.
    stack: Vec<Box<dyn Screen>>,
    controls: Controls,
    compositor: Compositor,
    /// From the last frame, to find what the pointer is on.
    viewport: Option<Viewport>,
    hotspots: Vec<(Rect, Intent)>,
    /// The last music and volumes that were asked for.
    sound: [Option<Cue>; 2],
}

impl App {
    pub fn new(context: Context, first: Box<dyn Screen>) -> Self {
        let (controls, compositor) = Default::default();
        Self {
            context,
            stack: vec![first],
            controls,
            compositor,
            viewport: None,
            hotspots: Vec::new(),
            sound: [None; 2],
        }
    }

    pub fn deadline(&self) -> Option<Micros> {
        Micros::earliest([self.screen_deadline(), self.controls.deadline(), self.context.notice_deadline()])
    }

    fn screen_deadline(&self) -> Option<Micros> {
        self.stack.last()?.deadline()
    }

    /// Moves time on. Every input is preceded by this.
    pub fn advance(&mut self, now: Micros) {
        if let Some(missed) = self.screen_deadline().filter(|&due| now - due > STALL) {
            self.context.now = self.context.now.max(missed - Micros::from_ms(1));
            self.interrupt();
        }
        self.context.now = now;
        self.context.update();
        self.tell(|screen, context| screen.update(context));
        self.poll_controls();
    }

    pub fn handle(&mut self, input: Input) {
        match input {
            Input::Key { key, down, modifiers } => self.on_key(key, down, &modifiers),
            Input::PadButton { pad, button, down } => self.controls.pad(pad).set_button(button, down, self.context.now),
            Input::PadAxis { pad, axis, value } => self.controls.pad(pad).set_axis(axis, value),
            Input::PadAdded(pad) => self.on_pad_added(pad),
            Input::PadRemoved(pad) => self.on_pad_removed(pad),
            Input::Mouse { x, y, mouse } => self.on_mouse(x, y, mouse),
            Input::Wheel(notches) => self.intend(if notches > 0 { Intent::Up } else { Intent::Down }),
            Input::Typed(text) => self.tell(|screen, context| screen.typed(&text, context)),
            Input::Pasted(text) => self.tell(|screen, context| screen.pasted(&text, context)),
            Input::Dropped(path) => {
                self.interrupt();
                self.tell(|_, context| screens::Viewer::open(&path, context));
            }
            Input::FocusLost => self.interrupt(),
            Input::Close => self.go(Step::Quit),
        }
        self.poll_controls();
    }

    fn interrupt(&mut self) {
        self.controls.stop_repeating();
        if let Some(screen) = self.stack.last_mut() {
            screen.interrupt(&mut self.context);
        }
    }

    fn intend(&mut self, intent: Intent) {
        self.tell(|screen, context| screen.intent(intent, context));
    }

    fn tell(&mut self, message: impl FnOnce(&mut dyn Screen, &mut Context) -> Step) {
        if let Some(screen) = self.stack.last_mut() {
            let step = message(screen.as_mut(), &mut self.context);
            self.go(step);
        }
    }

    fn go(&mut self, step: Step) {
        let starts_game = matches!(step, Step::Play(_));
        let (kept, next) = match step {
            Step::Stay => return,
            Step::Open(screen) => (self.stack.len(), Some(screen)),
            Step::Play(screen) => (usize::from(self.stack[0].is_home()), Some(screen)),
            Step::Back => (self.stack.len() - 1, None),
            Step::Answer(text) => {
                self.go(Step::Back);
                return self.tell(|screen, context| screen.answered(&text, context));
            }
            Step::Quit => (0, None),
        };
        self.stack.split_off(kept).into_iter().rev().for_each(|screen| screen.close(&mut self.context));
        if starts_game {
            play::Suspended::give_up(&mut self.context);
        }
        self.controls.stop_repeating();
        self.hotspots.clear();
        self.context.save_settings();
        self.stack.extend(next);
        self.tell(|screen, context| screen.shown(context));
    }

    pub fn wish(&self) -> Option<Wish> {
        let screen = self.stack.last()?;
        Some(Wish {
            title: screen.title(),
            extent: screen.extent(),
            fullscreen: self.context.settings.preferences.fullscreen,
            typing: screen.is_typing(),
            playing: screen.is_playing(),
        })
    }

    /// Draws the screen on show, and returns the parts that changed. Unless `is_blank`, the canvas holds the last frame.
    pub fn draw(&mut self, canvas: Canvas, is_blank: bool) -> Vec<Rect> {
        let Rect { width, height, .. } = canvas.bounds();
        if is_blank {
            self.compositor.invalidate();
        }
        let Some(frame) = self.frame(width, height) else { return Vec::new() };
        self.viewport = Some(frame.viewport);
        self.hotspots = frame.hotspots;
        self.compositor.render(frame.scene, canvas)
    }

    fn frame(&self, width: i32, height: i32) -> Option<ui::Frame> {
        let screen = self.stack.last()?;
        let context = &self.context;
        let kit = &mut *self.context.kit.borrow_mut();
        let theme = context.theme(screen.theme());
        let preferences = context.settings.preferences;
        let mut painter = Painter::new(kit, theme, &context.texts, preferences, screen.extent(), (width, height));
        screen.draw(&mut painter, context);
        if let Some(notice) = context.notice() {
            ui::menu::notice(&mut painter, notice);
        }
        Some(painter.finish())
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        let preferences = self.context.settings.preferences;
        let [music, effects] =
            [preferences.music, preferences.effects].map(|volume| if preferences.muted { 0 } else { volume });
        let cues = [
            Cue::Volumes { music, effects },
            Cue::Music(self.stack.last().map_or(Music::Paused, |screen| screen.music())),
        ];
        let changed = cues
            .into_iter()
            .zip(&mut self.sound)
            .filter_map(|(cue, last)| (last.replace(cue) != Some(cue)).then_some(cue));
        changed.map(Request::Sound).chain(self.context.requests.drain(..)).collect()
    }
}
