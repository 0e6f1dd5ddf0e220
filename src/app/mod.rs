//! The screens and their stack: input and time go in, pixels and sounds come out. No SDL.

mod ambience;
mod carry_over;
mod clipboard;
mod commands;
mod confirmation;
mod context;
mod cursor;
mod display;
mod export;
mod feedback;
mod input;
mod language;
mod launch;
mod launcher;
mod menu;
mod opening;
mod question;
mod room_plan;
mod route;
mod router;
mod rule_files;
mod screen;
mod screens;
mod slip_guard;
mod stack;
#[cfg(test)]
mod tests;
mod theme;
mod trial;

pub use feedback::Request;
pub use input::Input;
pub use launch::Launch;
pub use room_plan::{RoomPlan, RoomWay};
pub use route::Route;
pub use screen::{MouseAction, WindowState};

use crate::audio::{Cue, Music};
use crate::game::{Micros, rules};
use crate::gfx::{Canvas, Rect};
use crate::input::{ButtonLabels, KeyLayout};
use crate::net::transport::Network;
use crate::store::{CrashReporter, Folders, KnownNames, Learning, LoadedSettings, RuleBook, Store};
use crate::ui::{Languages, Text, Themes};
use crate::util::io::warn;
use crate::util::task::{Task, Waker};
use context::Context;
use display::Display;
use input::InputHandler;
use language::LanguageSwitch;
use launcher::Launcher;
use rule_files::RuleFiles;
use screen::ScreenEvent;
use stack::ScreenStack;
use theme::ThemeSwitch;

/// Waking this long after a deadline is a stall: the game pauses there, and nothing is caught up.
const STALL: Micros = Micros::from_ms(250);
const MOST_WARNINGS_SHOWN: usize = 5;

pub struct App {
    pub context: Context,
    screens: ScreenStack,
    input: InputHandler,
    display: Display,
    learning: Task<Learning>,
    language: LanguageSwitch,
    theme: ThemeSwitch,
    rule_files: RuleFiles,
    /// What the mixer was last told.
    volumes: Option<Cue>,
    music: Option<Cue>,
}

impl App {
    /// Reads the built-in rule sets and themes, which are otherwise read when they are first needed.
    pub fn read_built_in_files() {
        rules::all();
        Themes::default();
    }

    /// Reads the player's settings, themes, languages and rule files. What is wrong with them goes to the screen and to
    /// standard error. It has no screen until [`App::open`].
    pub fn load(folders: Folders, waker: Waker) -> Self {
        let (themes, theme_warnings) = Themes::with_files(&folders.theme_files(), |_| false);
        let (languages, language_warnings) = Languages::with_files(&folders.language_files());
        let (rules, rule_warnings) = RuleBook::read(&folders);
        let known = KnownNames { themes: &themes.names(), languages: &languages.names(), rules: &rules };
        let LoadedSettings { settings, warnings } = LoadedSettings::read(&folders, known);
        let warnings = [warnings, theme_warnings, language_warnings, rule_warnings].concat();
        let store = Store::new(folders, settings.clone(), waker.clone());
        store.recover();
        let learning = store.reader.read(Learning::read);
        let mut app = Self {
            language: LanguageSwitch::default(),
            theme: ThemeSwitch::new(warnings.clone()),
            rule_files: RuleFiles::new(warnings.clone()),
            context: Context::new(settings, themes, languages, rules),
            screens: ScreenStack::new(Launcher::new(store, waker)),
            input: InputHandler::default(),
            display: Display::default(),
            learning,
            volumes: None,
            music: None,
        };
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
        self.screens.open_first(route, &mut self.context)?;
        // The first screen does not slide in.
        self.screens.take_change();
        self.follow_look();
        Ok(())
    }

    pub fn crash_reporter(&self) -> CrashReporter {
        self.screens.launcher.store.crash_reporter.clone()
    }

    pub fn network(&self) -> Network {
        self.screens.launcher.network.clone()
    }

    fn follow_language(&mut self) {
        let reader = &self.screens.launcher.store.reader;
        self.language.follow(&mut self.display.cache.typesetter, reader, &mut self.context);
    }

    /// The language, the theme and the scenery follow the settings and the screen on show.
    fn follow_look(&mut self) {
        self.follow_language();
        self.theme.follow(&self.screens.launcher.store.folders, &mut self.context);
        if let Some(status) = self.screens.status(&self.context) {
            self.display.ambience.follow(&status, &mut self.context);
        }
    }

    pub fn set_key_layout(&mut self, layout: KeyLayout) {
        let typesetter = &self.display.cache.typesetter;
        self.context.devices.labels = ButtonLabels::new(layout, |letter| typesetter.can_always_draw(letter));
    }

    /// Does nothing unless the settings have changed.
    pub fn save_settings(&mut self) {
        self.screens.launcher.store.save_settings(&self.context.settings);
    }

    /// When [`App::advance`] is next needed.
    pub fn deadline(&self) -> Option<Micros> {
        self.screens.top()?;
        let own = [self.input.deadline(), self.context.feedback.deadline(), self.display.ambience.deadline()];
        Micros::earliest(own.into_iter().chain([self.screens.deadline(), self.screens.background_deadline()]))
    }

    /// Moves time on. Every input is preceded by this.
    pub fn advance(&mut self, now: Micros) {
        self.interrupt_if_stalled(now);
        self.context.now = now;
        self.context.feedback.advance(now);
        self.poll_store();
        self.screens.run_covered(&mut self.context);
        self.screens.dispatch(ScreenEvent::TimePassed, &mut self.context);
        self.screens.show_opened_replay(&mut self.context);
        self.follow_screen_change();
        self.follow_look();
        if self.input.deadline().is_some_and(|due| due <= now) {
            self.handle_due_input();
        }
    }

    /// The screen is interrupted just before the deadline that was missed.
    fn interrupt_if_stalled(&mut self, now: Micros) {
        if let Some(due) = self.screens.deadline()
            && now - due > STALL
        {
            self.context.now = self.context.now.max(due - Micros::from_ms(1));
            self.input.interrupt(&mut self.screens, &mut self.context);
        }
    }

    /// Takes in what has been read from the disk, and reports what could not be written.
    fn poll_store(&mut self) {
        while let Some(cause) = self.screens.launcher.store.next_failure() {
            warn(format!("cannot save {cause:#}"));
            let warning = self.context.texts.fill(Text::NoticeCannotSave, &[&format!("{cause:#}")]);
            self.context.feedback.queue_warning(&warning);
        }
        if let Some(experience) = self.screens.launcher.poll_experience() {
            self.context.experience = Some(experience);
        }
        self.rule_files.poll(&mut self.context);
        if let Some(learning) = self.learning.poll() {
            self.context.learning = learning;
        }
    }

    pub fn handle(&mut self, input: Input) {
        let ambience = &mut self.display.ambience;
        if input.is_deliberate() {
            ambience.note_input();
        }
        if matches!(input, Input::FocusGained | Input::FocusLost) {
            ambience.set_focus(matches!(input, Input::FocusGained));
        }
        if matches!(input, Input::FocusGained) {
            self.rule_files.read_again(&self.screens.launcher.store.reader);
        }
        self.input.handle(input, self.display.pointer_map(), &mut self.screens, &mut self.context);
        self.handle_due_input();
    }

    /// Passes on the pad presses and menu repeats that are due, and acts on whatever input has changed.
    fn handle_due_input(&mut self) {
        self.follow_screen_change();
        self.input.poll(&mut self.screens, &mut self.context);
        self.follow_screen_change();
        self.follow_look();
        self.save_settings();
    }

    /// A held key does not repeat on another screen, and a click cannot hit what is no longer there.
    fn follow_screen_change(&mut self) {
        let has_changed = self.screens.take_change();
        if has_changed {
            self.input.stop_repeating();
            self.display.forget_hotspots();
            self.display.ambience.start_slide(&self.context);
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
        let status = self.screens.status(&self.context);
        let music = Cue::Music(status.map_or(Music::Paused, |status| self.display.ambience.music(&status)));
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
