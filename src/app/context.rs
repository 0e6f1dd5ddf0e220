//! What a screen is handed. The player's files and the suspended game are not in it: a screen that needs something
//! from them gets that when it is made, in `router.rs`.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::feedback::Feedback;
use crate::game::{Micros, Random, Rules};
use crate::gfx::{PixelSize, Rect};
use crate::input::{ButtonLabels, Device, Lettering};
use crate::learn::PuzzleEntry;
use crate::settings::Settings;
use crate::store::{Experience, Learning, RuleBook, UsualGame};
use crate::ui::{Languages, Legend, Text, Texts, Theme, Themes, USUAL_WINDOW, Viewport};

pub struct Context {
    pub now: Micros,
    /// The size of the last frame.
    pub window: PixelSize,
    /// Saved after each input that has changed them.
    pub settings: Settings,
    pub texts: Texts,
    pub themes: Themes,
    pub languages: Languages,
    pub rules: RuleBook,
    /// The rule set in Make, kept while that screen is closed.
    pub draft: Option<Draft>,
    /// None until the history has first been read.
    pub experience: Option<Experience>,
    /// Empty until its file has been read.
    pub learning: Learning,
    /// The puzzle of the course that was last chosen or played.
    pub course_puzzle: Option<&'static PuzzleEntry>,
    /// From the command line; it is not saved.
    pub theme_override: Option<String>,
    pub devices: Devices,
    pub feedback: Feedback,
    pub seeds: Seeds,
}

/// A rule set that is being made.
#[derive(Clone)]
pub struct Draft {
    /// The one that it started from.
    pub base: Arc<Rules>,
    pub rules: Rules,
}

/// What is plugged in.
pub struct Devices {
    /// Its buttons are the ones that hints show.
    pub last_used: Device,
    pub labels: ButtonLabels,
    /// The connected pads, by number.
    pub pads: BTreeMap<usize, Lettering>,
    /// False once opening the sound device has failed.
    pub has_sound: bool,
}

pub struct Seeds(pub Random);

impl Seeds {
    pub fn fresh(&mut self) -> u64 {
        self.0.short_seed()
    }
}

/// Different in each run of the program.
fn entropy() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now())
}

impl Context {
    pub fn new(settings: Settings, themes: Themes, languages: Languages, rules: RuleBook) -> Self {
        Self {
            now: Micros::ZERO,
            window: USUAL_WINDOW,
            settings,
            texts: Texts::ENGLISH,
            themes,
            languages,
            rules,
            draft: None,
            experience: None,
            learning: Learning::default(),
            course_puzzle: None,
            theme_override: None,
            devices: Devices {
                last_used: Device::Keyboard,
                labels: ButtonLabels::default(),
                pads: BTreeMap::new(),
                has_sound: true,
            },
            feedback: Feedback::default(),
            seeds: Seeds(Random::new(entropy(), 0)),
        }
    }

    /// The whole window, in layout units.
    pub fn area(&self) -> Rect {
        Viewport::of(self.window).area
    }

    /// None if each screen has its own.
    pub fn chosen_theme(&self) -> Option<&str> {
        self.theme_override.as_deref().or(self.settings.theme.as_deref())
    }

    /// The chosen theme, or else `own`, which is the screen's.
    pub fn theme(&self, own: &str) -> &Arc<Theme> {
        self.themes.get(self.chosen_theme().unwrap_or(own))
    }

    /// The latest first. Those by rules whose file has since been edited are left out.
    pub fn recent_games(&self) -> impl Iterator<Item = &UsualGame> {
        let all = self.experience.iter().flat_map(|experience| &experience.recent);
        all.filter(|game| !self.rules.has_newer_edit_of(&game.kind.rules))
    }

    pub fn legend(&self) -> Legend<'_> {
        self.legend_for(self.devices.last_used)
    }

    /// Where the keyboard is in use, a pad's buttons are named as on the first pad.
    pub fn legend_for(&self, device: Device) -> Legend<'_> {
        let pads = &self.devices.pads;
        let own = if let Device::Pad(number) = device { pads.get(&number) } else { None };
        let lettering = own.or(pads.values().next()).copied().unwrap_or_default();
        Legend { bindings: &self.settings.bindings, labels: &self.devices.labels, device, lettering }
    }

    pub fn is_using_keyboard(&self) -> bool {
        self.devices.last_used == Device::Keyboard
    }

    pub fn toast(&mut self, text: Text) {
        self.feedback.toast(self.texts.get(text));
    }
}
