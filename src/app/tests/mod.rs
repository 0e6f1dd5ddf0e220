//! The screens, driven as the platform drives them but on a clock of the test's own.

mod game;
mod layout;
mod menus;
mod monkey;
mod replays;

use std::sync::Arc;

use tempfile::TempDir;

use super::play::{Launch, Play};
use super::screens::Title;
use super::{App, Context, Input, Mouse, Request, Screen};
use crate::game::{Choice, Kind, Micros, Random, Session};
use crate::gfx::Texture;
use crate::input::{Button, Device, Intent, PadButton};
use crate::store::{self, Folders};
use crate::ui::Frame;

/// Fields drop in order, so the files are closed before their folder goes.
struct Player {
    app: App,
    home: Arc<TempDir>,
}

impl Player {
    fn open(home: Arc<TempDir>, first: impl FnOnce(&mut Context) -> Box<dyn Screen>) -> Self {
        let mut context = Context::load(Folders::within(home.path()), Arc::new(|| {}));
        if context.settings.language == store::AUTO {
            context.texts = crate::ui::Texts::english();
        }
        context.seeds = Random::new(1, 0).into();
        let screen = first(&mut context);
        Self { app: App::new(context, screen), home }
    }

    fn home_with(settings: &str) -> Arc<TempDir> {
        let home = TempDir::new().unwrap();
        std::fs::write(home.path().join("settings.toml"), settings).unwrap();
        Arc::new(home)
    }

    fn at_title(settings: &str) -> Self {
        Self::open(Self::home_with(settings), |context| Box::new(Title::new(context)))
    }

    fn launching(settings: &str, launch: Launch) -> Self {
        Self::open(Self::home_with(settings), |context| Play::try_start(launch, context).unwrap())
    }

    fn playing(rules: &str, mode: &str, pieces: &str) -> Self {
        Self::launching("", launch(rules, mode, pieces))
    }

    /// Closes the window, and starts the program again.
    fn reopen(mut self) -> Self {
        self.app.handle(Input::Close);
        drop(self.app);
        Self::open(self.home, |context| Box::new(Title::new(context)))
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
    /// `@records` picks that row of the title.
    fn does(&mut self, steps: &str) -> &mut Self {
        for step in steps.split_whitespace() {
            if let Some(ms) = step.strip_suffix("ms") {
                self.wait(ms.parse().unwrap());
            } else if let Some(place) = step.strip_prefix('@') {
                assert!(self.screen().is_home(), "{step} is not on {}", self.screen().type_name());
                self.app.intend(Intent::Pick(Title::row_of(place, &self.app.context).unwrap()));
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

    fn tap_pad(&mut self, pad: usize, button: PadButton) {
        for down in [true, false] {
            self.app.handle(Input::PadButton { pad, button, down });
            self.wait(40);
        }
    }

    /// Wakes at every deadline on the way.
    fn wait(&mut self, ms: i64) {
        let until = self.app.context.now + Micros::from_ms(ms);
        while self.app.context.now < until {
            let due = self.app.deadline().unwrap_or(until).min(until);
            assert!(due > self.app.context.now, "the app would spin without sleeping");
            self.app.advance(due);
        }
    }

    fn screen(&self) -> &dyn Screen {
        self.app.stack.last().unwrap().as_ref()
    }

    fn title(&self) -> String {
        self.app.wish().map_or("closed".into(), |wish| wish.title)
    }

    fn frame(&self) -> Frame {
        let area = self.app.wish().unwrap().extent.area();
        self.app.frame(area.width, area.height).unwrap()
    }

    fn pixels(&mut self) -> Vec<u32> {
        let area = self.app.wish().unwrap().extent.area();
        self.picture(area.width, area.height).pixels().to_vec()
    }

    fn picture(&mut self, width: i32, height: i32) -> Texture {
        let mut picture = Texture::new(width, height);
        self.app.draw(picture.canvas(), true);
        picture
    }

    fn click(&mut self, intent: Intent) -> &mut Self {
        self.pixels();
        let (area, _) = *self
            .app
            .hotspots
            .iter()
            .rfind(|hotspot| hotspot.1 == intent)
            .expect("there is nothing like that to click");
        self.app.handle(Input::Mouse { x: area.x + area.width / 2, y: area.y + area.height / 2, mouse: Mouse::Press });
        self
    }

    fn copied(&mut self) -> String {
        self.key_with("C", true, &["LCtrl"]);
        let copy = |request| if let Request::Copy(text) = request { Some(text) } else { None };
        self.app.take_requests().into_iter().filter_map(copy).next_back().unwrap()
    }

    /// Closes the window, and plays the newest game's file.
    fn recorded(mut self) -> Session {
        self.app.handle(Input::Close);
        let folders = self.app.context.store.folders.clone();
        drop(self.app);
        let unfinished = std::fs::read_dir(folders.unfinished()).unwrap().map(|entry| entry.unwrap().path()).max();
        store::read_replay(&unfinished.or(folders.replay_files().pop()).unwrap()).unwrap().0.play()
    }

    fn history(&self) -> Vec<store::Record> {
        self.app.context.store.catch_up();
        store::history::read(&self.app.context.store.folders).0
    }
}

fn launch(rules: &str, mode: &str, pieces: &str) -> Launch {
    Launch {
        pieces: Kind::parse_all(pieces).unwrap(),
        ..Launch::new(Choice::resolve(Some(rules), Some(mode), None, None).unwrap())
    }
}

const TOP_OUT: &str = "Space Space Space Space Space Space Space Space Space Space Space Space Space Space Space Space";
