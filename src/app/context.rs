//! What all screens share.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};

use super::play::{Seating, Suspended};
use crate::audio::Cue;
use crate::exchange::text::{printable, warn};
use crate::game::{Micros, Random};
use crate::input::{Action, Button, Device, Intent, Labels, Scheme};
use crate::store::{AUTO, Best, Folders, Loaded, Report, Settings, Store, Waker};
use crate::ui::hints::Legend;
use crate::ui::{Hint, Kit, Texts, Theme, Themes};

const LONGEST_NOTICE: usize = 400;

/// Something that only the platform can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    Sound(Cue),
    Copy(String),
    /// Answered with the clipboard's text.
    Paste,
}

pub struct Context {
    pub now: Micros,
    pub settings: Settings,
    pub store: Store,
    pub waker: Waker,
    pub themes: Themes,
    /// From the command line; it is not saved.
    pub theme_override: Option<String>,
    pub texts: Texts,
    pub kit: RefCell<Kit>,
    pub labels: Labels,
    /// The one last used, whose buttons the hints show.
    pub device: Device,
    pub pads: usize,
    /// How two people last chose to sit.
    pub seating: Option<Seating>,
    /// False once opening the sound device has failed.
    pub has_sound: bool,
    /// The game that Continue goes on with.
    pub suspended: Option<Suspended>,
    /// The best game of the choice last looked up.
    pub best: Option<Best>,
    /// Whether a game has been on show since the title last was.
    pub has_played: bool,
    /// Counts from a random number, so that each run starts with any of the tunes.
    pub games_begun: usize,
    pub(super) seeds: RefCell<Random>,
    pub(super) requests: Vec<Request>,
    notices: VecDeque<String>,
    /// When the first notice goes.
    notice_until: Micros,
    is_answer_shown: bool,
}

impl Context {
    /// Reads the player's settings and themes. What is wrong with them goes to the screen and to standard error.
    pub fn load(folders: Folders, waker: Waker) -> Self {
        const MOST_WARNINGS_SHOWN: usize = 5;
        let (themes, theme_warnings) = Themes::with_files(&folders.theme_files());
        let Loaded { settings, warnings, unknown } = Loaded::read(&folders, &themes.names());
        let entropy = RandomState::new().hash_one(std::time::SystemTime::now());
        let mut context = Self {
            now: Micros::ZERO,
            store: Store::new(folders, settings.clone(), waker.clone()),
            settings,
            waker,
            themes,
            theme_override: None,
            texts: Texts::english(),
            kit: RefCell::default(),
            labels: Labels::default(),
            device: Device::Keyboard,
            pads: 0,
            seating: None,
            has_sound: true,
            suspended: None,
            best: None,
            has_played: false,
            games_begun: entropy as u16 as usize,
            seeds: RefCell::new(Random::new(entropy, 0)),
            requests: Vec::new(),
            notices: VecDeque::new(),
            notice_until: Micros::ZERO,
            is_answer_shown: false,
        };
        warnings.iter().chain(&theme_warnings).chain(&unknown).for_each(warn);
        warnings
            .into_iter()
            .chain(theme_warnings)
            .take(MOST_WARNINGS_SHOWN)
            .for_each(|warning| context.notify(warning));
        context.apply_language();
        context.store.recover();
        context
    }

    pub fn apply_language(&mut self) {
        let is_japanese = match self.settings.language.as_str() {
            AUTO => sys_locale::get_locale().is_some_and(|locale| locale.starts_with("ja")),
            language => language == "ja",
        };
        let can_show = is_japanese && self.kit.get_mut().typesetter.has_japanese();
        self.texts = if can_show { Texts::japanese() } else { Texts::english() };
        if is_japanese && !can_show {
            self.notify(self.texts.get("notice.no_japanese"));
        }
    }

    /// `usual` is the screen's own theme.
    pub fn theme(&self, usual: &str) -> &Theme {
        let chosen = self.theme_override.as_ref().unwrap_or(&self.settings.theme);
        self.themes.get(if chosen == AUTO { usual } else { chosen })
    }

    pub fn save_settings(&mut self) {
        self.store.save_settings(&self.settings);
    }

    /// Small enough to type, and to survive JSON readers that use floats.
    pub fn fresh_seed(&self) -> u64 {
        self.seeds.borrow_mut().below(usize::MAX) as u64 >> 24
    }

    pub fn sound(&mut self, effect: &'static str) {
        let request = Request::Sound(Cue::Effect(effect));
        if !self.requests.contains(&request) {
            self.requests.push(request);
        }
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// Shows a message for as long as it takes to read, after those that are waiting.
    pub fn notify(&mut self, message: impl Into<String>) {
        let message = printable(&message.into(), LONGEST_NOTICE);
        if !self.notices.contains(&message) {
            self.notices.push_back(message);
            if self.notices.len() == 1 {
                self.time_notice();
            }
        }
    }

    /// Shows a message now, in answer to something that the player did. Warnings come back after it.
    pub fn confirm(&mut self, message: impl Into<String>) {
        if self.is_answer_shown {
            self.notices.pop_front();
        }
        self.notices.push_front(printable(&message.into(), LONGEST_NOTICE));
        self.time_notice();
        self.is_answer_shown = true;
    }

    /// For a step that is hard to take back. The first time it shows `question`, a text's key, and says no.
    pub fn insists(&mut self, question: &str) -> bool {
        let is_asking = self.is_asking(question);
        if is_asking {
            self.notices.pop_front();
            self.time_notice();
        } else {
            self.confirm(self.texts.get(question));
        }
        is_asking
    }

    pub fn is_asking(&self, question: &str) -> bool {
        self.notice() == Some(self.texts.get(question))
    }

    fn time_notice(&mut self) {
        self.is_answer_shown = false;
        self.notice_until = self.now + Micros::from_ms(1200 + 50 * self.notice().map_or(0, str::len) as i64);
    }

    pub(super) fn notice(&self) -> Option<&str> {
        self.notices.front().map(String::as_str)
    }

    pub(super) fn notice_deadline(&self) -> Option<Micros> {
        self.notice().map(|_| self.notice_until)
    }

    pub(super) fn update(&mut self) {
        if self.now >= self.notice_until && self.notices.pop_front().is_some() {
            self.time_notice();
        }
        while let Some(report) = self.store.next_report() {
            match report {
                Report::Best(best) => self.best = Some(best),
                Report::CannotSave(cause) => {
                    warn(format!("cannot save {cause}"));
                    self.notify(self.texts.fill("notice.cannot_save", &[&cause]));
                }
            }
        }
    }

    pub fn legend(&self) -> Legend<'_> {
        Legend { bindings: &self.settings.bindings, labels: &self.labels, texts: &self.texts, device: self.device }
    }

    pub fn hint(&self, buttons: impl IntoIterator<Item = Button>, label: &str) -> Hint {
        self.legend().hint(buttons, label)
    }

    /// A hint for menu keys. A click on it does the first of them.
    pub fn menu_hint(&self, intents: &[Intent], label: &str) -> Hint {
        let intent = intents.first().copied().filter(|_| intents.len() == 1);
        Hint { intent, ..self.hint(intents.iter().filter_map(|intent| intent.button(self.device)), label) }
    }

    pub fn menu_hints(&self, hints: &[(&[Intent], &str)]) -> Vec<Hint> {
        hints.iter().map(|(intents, label)| self.menu_hint(intents, label)).collect()
    }

    /// The first button bound to the action on the device in use.
    pub fn button_for(&self, action: Action) -> Option<Button> {
        self.settings.bindings.buttons(Scheme::of(self.device), action).first().copied()
    }
}
