//! The screens and their stack: input and time go in, pixels and sounds come out. No SDL.

mod clipboard;
mod confirmation;
mod context;
mod cursor;
mod display;
mod feedback;
mod input;
mod language;
mod launch;
mod launcher;
mod menu;
mod opening;
mod question;
mod route;
mod router;
mod screen;
mod screens;
mod stack;
#[cfg(test)]
mod tests;

pub use feedback::Request;
pub use input::Input;
pub use launch::Launch;
pub use route::Route;
pub use screen::{MouseAction, WindowState};

use crate::audio::{Cue, Music};
use crate::game::Micros;
use crate::gfx::{Canvas, Rect};
use crate::input::{KeyLayout, Labels};
use crate::store::{CrashReporter, Folders, LoadedSettings, Store};
use crate::ui::{Text, Themes};
use crate::util::io::warn;
use crate::util::task::Waker;
use context::Context;
use display::Display;
use input::InputHandler;
use language::LanguageSwitch;
use launcher::Launcher;
use screen::ScreenEvent;
use stack::ScreenStack;

/// Waking this long after a deadline is a stall: the game pauses there, and nothing is caught up.
const STALL: Micros = Micros::from_ms(250);
const MOST_WARNINGS_SHOWN: usize = 5;

pub struct App {
    pub context: Context,
    screens: ScreenStack,
    input: InputHandler,
    display: Display,
    language: LanguageSwitch,
    /// What the mixer was last told.
    volumes: Option<Cue>,
    music: Option<Cue>,
}

impl App {
    /// Reads the player's settings and themes. What is wrong with them goes to the screen and to standard error.
    /// It has no screen until [`App::open`].
    pub fn load(folders: Folders, waker: Waker) -> Self {
        let (themes, theme_warnings) = Themes::with_files(&folders.theme_files());
        let LoadedSettings { settings, warnings } = LoadedSettings::read(&folders, &themes.names());
        let store = Store::new(folders, settings.clone(), waker.clone());
        store.recover();
        let mut app = Self {
            language: LanguageSwitch::default(),
            context: Context::new(settings, themes),
            screens: ScreenStack::new(Launcher::new(store, waker)),
            input: InputHandler::default(),
            display: Display::default(),
            volumes: None,
            music: None,
        };
        let warnings = [warnings, theme_warnings].concat();
        warnings.iter().for_each(warn);
        for warning in warnings.iter().take(MOST_WARNINGS_SHOWN) {
            app.context.feedback.queue_warning(warning);
        }
        app.follow_language();
        app.display.cache.typesetter.defer_font_search();
        app
    }

    /// Shows the first screen.
    pub fn open(&mut self, route: Route) -> anyhow::Result<()> {
        self.screens.open_first(route, &mut self.context)
    }

    pub fn crash_reporter(&self) -> CrashReporter {
        self.screens.launcher.store.crash_reporter.clone()
    }

    fn follow_language(&mut self) {
        let reader = &self.screens.launcher.store.reader;
        self.language.follow(&mut self.display.cache.typesetter, reader, &mut self.context);
    }

    pub fn set_key_layout(&mut self, layout: KeyLayout) {
        let typesetter = &self.display.cache.typesetter;
        self.context.devices.labels = Labels::new(layout, |letter| typesetter.can_always_draw(letter));
    }

    /// Does nothing unless they have changed.
    pub fn save_settings(&mut self) {
        self.screens.launcher.store.save_settings(&self.context.settings);
    }

    /// When [`App::advance`] is next needed.
    pub fn deadline(&self) -> Option<Micros> {
        let own = [self.input.deadline(), self.context.feedback.deadline()];
        Micros::earliest(own.into_iter().chain([self.screens.deadline(), self.screens.notice_deadline()]))
    }

    /// Moves time on. Every input is preceded by this.
    pub fn advance(&mut self, now: Micros) {
        if let Some(missed) = self.screens.deadline().filter(|&due| now - due > STALL) {
            self.context.now = self.context.now.max(missed - Micros::from_ms(1));
            self.input.interrupt(&mut self.screens, &mut self.context);
        }
        self.context.now = now;
        self.context.feedback.advance(now);
        while let Some(cause) = self.screens.launcher.store.next_failure() {
            warn(format!("cannot save {cause:#}"));
            let warning = self.context.texts.fill(Text::NoticeCannotSave, &[&format!("{cause:#}")]);
            self.context.feedback.queue_warning(&warning);
        }
        self.screens.dispatch(ScreenEvent::TimePassed, &mut self.context);
        self.screens.show_opened_replay(&mut self.context);
        self.follow_screen_change();
        self.follow_language();
        if self.input.deadline().is_some_and(|due| due <= now) {
            self.handle_due_input();
        }
    }

    pub fn handle(&mut self, input: Input) {
        self.input.handle(input, self.display.pointer_map(), &mut self.screens, &mut self.context);
        self.handle_due_input();
    }

    /// Passes on the pad presses and menu repeats that are due, and acts on whatever input has changed.
    fn handle_due_input(&mut self) {
        self.follow_screen_change();
        self.input.poll(&mut self.screens, &mut self.context);
        self.follow_screen_change();
        self.follow_language();
        self.save_settings();
    }

    /// A held key does not repeat on another screen, and a click cannot hit what is no longer there.
    fn follow_screen_change(&mut self) {
        let has_changed = self.screens.take_change();
        if has_changed {
            self.input.stop_repeating();
            self.display.forget_hotspots();
        }
    }

    /// None once the last screen has closed.
    pub fn window_state(&self) -> Option<WindowState> {
        Some(self.screens.status(&self.context)?.window)
    }

    /// Draws the screen on show, and returns the parts that changed. Unless `is_blank`, the canvas holds the last frame.
    pub fn draw(&mut self, canvas: Canvas, is_blank: bool) -> Vec<Rect> {
        self.context.window = canvas.bounds().size();
        let Some(screen) = self.screens.top() else { return Vec::new() };
        let changed = self.display.draw(screen, &self.context, canvas, is_blank);
        // The frame may have had the first Japanese letters.
        self.follow_language();
        changed
    }

    /// The name of the menu row that was selected in the last frame.
    pub fn selected_row(&self) -> Option<&str> {
        self.display.selected_row()
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        let preferences = self.context.settings.preferences;
        let audible = |volume: u32| if preferences.muted { 0 } else { volume };
        let volumes = Cue::Volumes { music: audible(preferences.music), effects: audible(preferences.effects) };
        let music = Cue::Music(self.screens.status(&self.context).map_or(Music::Paused, |status| status.music));
        let mut requests = Vec::new();
        for (cue, last) in [(volumes, &mut self.volumes), (music, &mut self.music)] {
            if *last != Some(cue) {
                *last = Some(cue);
                requests.push(Request::Sound(cue));
            }
        }
        requests.extend(self.context.feedback.take_requests());
        requests
    }
}
