//! The screens, driven as the platform drives them but on a clock of the test's own.

mod ambience;
mod challenges;
mod devices;
mod disk;
mod editor;
mod game;
mod home;
mod layout;
mod learn;
mod library;
mod look;
mod make;
mod menus;
mod monkey;
mod online;
mod practice;
mod progress;
mod replays;
mod review;
mod veteran;

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::menu::Menu;
use super::screens::{EditorPage, PlayScreen, PuzzleScreen};
use super::*;
use crate::game::{Game, GameKind, Key, Mode, PieceKind, Random, Seat, Session, rules};
use crate::gfx::{Item, PixelSize, Texture};
use crate::input::{Action, Bindings, Button, Device, Intent, PadButton, PadModel, Scheme};
use crate::settings::SceneryMode;
use crate::store;
use crate::ui::{Frame, Texts, Themes, USUAL_WINDOW};

/// No menu has more.
const MOST_ROWS: usize = 20;
const MOST_GROUPS: usize = 4;
/// A test that has waited this long for another thread fails, so as not to hang.
const LONGEST_WORK: Duration = Duration::from_secs(300);

/// Fields drop in order, so the files are closed before their folder goes.
struct Tester {
    app: App,
    home: Arc<TempDir>,
}

impl Tester {
    fn open(home: Arc<TempDir>, first: Route) -> Self {
        let mut app = App::load(Folders::within(home.path()), Waker::default());
        if app.context.settings.language.is_none() {
            app.context.texts = Texts::ENGLISH;
        }
        app.context.seeds.0 = Random::new(1, 0);
        app.open(first).unwrap();
        Self { app, home }
    }

    fn home_with(settings: &str) -> Arc<TempDir> {
        let home = TempDir::new().unwrap();
        std::fs::write(home.path().join("settings.toml"), settings).unwrap();
        Arc::new(home)
    }

    fn at_title(settings: &str) -> Self {
        Self::open(Self::home_with(settings), Route::Title)
    }

    fn launching(settings: &str, launch: Launch) -> Self {
        Self::open(Self::home_with(settings), Route::Game(Box::new(launch)))
    }

    fn playing(rules: &str, mode: &str, pieces: &str) -> Self {
        Self::launching("", launch(rules, mode, pieces))
    }

    /// Closes the window, and starts the program again.
    fn reopen(mut self) -> Self {
        self.app.handle(Input::Close);
        drop(self.app);
        Self::open(self.home, Route::Title)
    }

    fn key_with(&mut self, name: &str, down: bool, modifiers: &[&str]) {
        let code = |name: &str| match Button::named(name, Device::Keyboard) {
            Some(Button::Key(code)) => code,
            _ => panic!("there is no key {name}"),
        };
        self.app.handle(Input::Key {
            key: code(name),
            down,
            modifiers: modifiers.iter().map(|name| code(name)).collect(),
        });
    }

    /// Words are keys to tap, `+Key` and `-Key` press and release, `pad:A` taps a pad's button, `9ms` waits, and
    /// `@title.records` goes down to the menu row whose text has that key.
    fn does(&mut self, steps: &str) -> &mut Self {
        for step in steps.split_whitespace() {
            if let Some(row) = step.strip_prefix('@') {
                self.go_to(row);
            } else if let Some(ms) = step.strip_suffix("ms") {
                self.wait(ms.parse().unwrap());
            } else if let Some(Button::Pad(button)) =
                step.strip_prefix("pad:").and_then(|name| Button::named(name, Device::Pad(0)))
            {
                self.tap_pad(0, button);
            } else if let Some((sign @ ("+" | "-"), name)) = step.split_at_checked(1) {
                self.key_with(name, sign == "+", &[]);
            } else {
                self.does(&format!("+{step} 40ms -{step} 40ms"));
            }
        }
        self
    }

    /// The cursor moves in no time, and the device in use stays the same. In the settings it also finds the group.
    fn go_to(&mut self, row: &str) {
        let mut passed = BTreeSet::new();
        for _ in 0..MOST_GROUPS {
            for number in 0..MOST_ROWS {
                self.send(Intent::Point(number));
                if self.selected_row() == row {
                    return;
                }
                passed.insert(self.selected_row());
            }
            self.send(Intent::PageDown);
        }
        panic!("there is no row {row} among {passed:?}");
    }

    fn types(&mut self, text: &str) -> &mut Self {
        self.app.handle(Input::Typed(text.into()));
        self
    }

    fn pastes(&mut self, text: &str) -> &mut Self {
        self.app.handle(Input::Pasted(text.into()));
        self
    }

    /// Writes a file, and drops it on the window.
    fn drops(&mut self, name: &str, text: &str) -> &mut Self {
        let path = self.home.path().join(name);
        std::fs::write(&path, text).unwrap();
        self.app.handle(Input::Dropped(path));
        self
    }

    /// As [`Tester::does`], and then waits until what the steps have saved is written.
    fn saves(&mut self, steps: &str) -> &mut Self {
        self.does(steps).store().catch_up();
        self.does("1ms")
    }

    fn soft_drops_to_the_end(&mut self) {
        while !self.title().ends_with("Over") {
            assert!(self.app.context.now < Micros::from_ms(600_000), "the game never ends: {}", self.title());
            self.does("+Down 2000ms -Down 40ms");
        }
    }

    fn send(&mut self, intent: Intent) {
        self.app.screens.dispatch(ScreenEvent::Intent(intent), &mut self.app.context);
    }

    /// Counted from the top. The cursor ends on the top row, so that only a click can choose the named one.
    fn row_number(&mut self, row: &str) -> usize {
        self.go_to(row);
        let number = (0..MOST_ROWS).find(|&number| {
            self.send(Intent::Point(number));
            self.selected_row() == row
        });
        self.send(Intent::Point(0));
        number.expect("there is such a row")
    }

    fn selected_row(&mut self) -> String {
        self.frame().selected_row.expect("a menu is on show")
    }

    fn tap_pad(&mut self, pad: usize, button: PadButton) {
        for down in [true, false] {
            self.app.handle(Input::PadButton { pad, button, down });
            self.wait(40);
        }
    }

    fn plug(&mut self, pad: usize) {
        self.app.handle(Input::PadAdded(pad, PadModel::default()));
    }

    /// Wakes at every deadline on the way. Whatever is being read from the disk arrives first.
    fn wait(&mut self, ms: i64) {
        self.store().reader.read(|_| ()).wait();
        self.app.advance(self.app.context.now);
        let until = self.app.context.now + Micros::from_ms(ms);
        while self.app.context.now < until {
            let due = self.app.deadline().unwrap_or(until).min(until);
            assert!(due > self.app.context.now, "the app would spin without sleeping");
            self.app.advance(due);
        }
    }

    /// Until whatever the screen is searching for has been found.
    fn settle(&mut self) -> &mut Self {
        let App { screens, context, .. } = &mut self.app;
        screens.top_as().into_iter().for_each(PlayScreen::wait_for_finder);
        screens.top_as::<PuzzleScreen>().into_iter().for_each(|screen| screen.wait_for_search(context));
        screens.top_as::<Menu<EditorPage>>().into_iter().for_each(|menu| menu.page.wait_for_check());
        self
    }

    /// Waits for a review or an export. Their screens offer Confirm only once the work is done.
    fn await_work(&mut self) {
        let started = Instant::now();
        while !self.frame().hotspots.iter().any(|hotspot| hotspot.intent == Intent::Confirm) {
            assert!(started.elapsed() < LONGEST_WORK, "the work never finished");
            std::thread::sleep(Duration::from_millis(5));
            self.does("0ms");
        }
    }

    /// The game that is being played, if its screen is on show.
    fn game(&self) -> Option<&Game> {
        (self.app.screens.top()? as &dyn Any).downcast_ref().map(PlayScreen::game)
    }

    fn store(&self) -> &Store {
        &self.app.screens.launcher.store
    }

    fn title(&self) -> String {
        self.app.window_state().map_or("closed".into(), |window| window.title)
    }

    /// Empty if none is on show.
    fn message(&self) -> String {
        self.app.context.feedback.message().unwrap_or_default().into()
    }

    fn says(&mut self, words: &str) -> bool {
        self.frame().texts.join(" ").contains(words)
    }

    fn frame(&mut self) -> Frame {
        self.frame_at(USUAL_WINDOW)
    }

    fn frame_at(&mut self, window: PixelSize) -> Frame {
        self.app.context.window = window;
        self.app.display.describe(self.app.screens.top().unwrap(), &self.app.context)
    }

    fn pixels(&mut self) -> Vec<u32> {
        let PixelSize { width, height } = USUAL_WINDOW;
        self.picture(width, height).pixels().to_vec()
    }

    /// What falls there is elsewhere at each moment.
    fn pixels_without_scenery(&mut self) -> Vec<u32> {
        let mode = std::mem::replace(&mut self.app.context.settings.scenery, SceneryMode::Off);
        self.does("0ms");
        let pixels = self.pixels();
        self.app.context.settings.scenery = mode;
        pixels
    }

    fn text_count(&mut self) -> usize {
        let items = self.frame().scene.panels.into_iter().flat_map(|panel| panel.items);
        items.filter(|item| matches!(item, Item::Text { .. })).count()
    }

    fn picture(&mut self, width: i32, height: i32) -> Texture {
        self.settle();
        let mut picture = Texture::new(width, height);
        self.app.draw(picture.canvas(), true);
        picture
    }

    fn click(&mut self, intent: Intent) -> &mut Self {
        self.pixels();
        let hotspots = self.frame().hotspots;
        let area =
            hotspots.iter().rfind(|hotspot| hotspot.intent == intent).expect("there is such a thing to click").area;
        self.app.handle(Input::Mouse {
            x: area.x + area.width / 2,
            y: area.y + area.height / 2,
            action: MouseAction::Press,
        });
        self
    }

    fn copied(&mut self) -> String {
        self.key_with("C", true, &["LCtrl"]);
        self.take_copied().unwrap()
    }

    /// What was last put on the clipboard.
    fn take_copied(&mut self) -> Option<String> {
        let copy = |request| if let Request::Copy(text) = request { Some(text) } else { None };
        self.app.take_requests().into_iter().filter_map(copy).next_back()
    }

    /// Closes the window, and plays the newest game's file.
    fn recorded(mut self) -> Session {
        self.app.handle(Input::Close);
        let folders = self.store().folders.clone();
        drop(self.app);
        let unfinished = std::fs::read_dir(folders.unfinished()).unwrap().map(|entry| entry.unwrap().path()).max();
        store::read_replay(&unfinished.or(folders.replay_files().pop()).unwrap()).unwrap().replay.play().unwrap()
    }

    fn history(&self) -> Vec<store::Record> {
        self.store().catch_up();
        store::history::read(&self.store().folders).0
    }
}

fn launch(rules: &str, mode: &str, pieces: &str) -> Launch {
    Launch {
        pieces: PieceKind::parse_all(pieces).unwrap(),
        ..Launch::new(crate::replay::tests::setup(rules, mode).kind)
    }
}

fn default_key_name(key: Key) -> &'static str {
    Bindings::default().first_button(Scheme::Keyboard, Action::Game(key)).unwrap().name()
}

/// With its usual goal and level.
fn every_kind() -> impl Iterator<Item = GameKind> {
    let pairs = rules::all().iter().flat_map(|rules| Mode::OFFERED.iter().map(move |&mode| (rules, mode)));
    pairs.filter(|(rules, mode)| rules.suits(*mode)).map(|(rules, mode)| GameKind::new(rules.clone(), mode))
}

const TOP_OUT: &str = "Space Space Space Space Space Space Space Space Space Space Space Space Space Space Space Space";
