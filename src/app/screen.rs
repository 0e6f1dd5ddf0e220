//! What a screen is.

use std::any::Any;

use super::context::Context;
use super::question::Answer;
use super::route::Route;
use crate::audio::{Music, Tune};
use crate::game::{Game, Micros, Seat};
use crate::input::{Button, Device, GameControls, Intent};
use crate::run::Runner;
use crate::scenery::Place;
use crate::ui::{BASE_THEME, Painter, Texts, places, words};

const PROGRAM: &str = "Ochimono";

/// A screen never names another: it replies with a [`Route`].
pub trait Screen: Any + Send {
    fn draw(&self, painter: &mut Painter, context: &Context);

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply;

    /// When it next needs [`ScreenEvent::TimePassed`]. A still screen has none.
    fn deadline(&self) -> Option<Micros> {
        None
    }

    /// Whether time passes for it under another screen too.
    fn runs_while_covered(&self) -> bool {
        false
    }

    fn status(&self, _context: &Context) -> Status {
        Status::default()
    }
}

#[derive(Clone, Copy)]
pub enum ScreenEvent<'a> {
    /// If it is ignored, and a menu key, it comes again as an intent.
    Press {
        device: Device,
        button: Button,
    },
    Release {
        device: Device,
        button: Button,
    },
    Intent(Intent),
    /// In layout units. If it is ignored, and on a hotspot, it comes again as an intent.
    Mouse {
        x: i32,
        y: i32,
        action: MouseAction,
    },
    Shortcut(Shortcut),
    Typed(&'a str),
    Pasted(&'a str),
    /// From the prompt that this screen opened.
    Answered(&'a Answer),
    TimePassed,
    /// The player has gone: focus was lost, a pad was unplugged, or the program stalled.
    Interrupted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MouseAction {
    Move,
    Press,
    /// A move with the main button down.
    Drag,
    /// A press of the secondary button, or a move with it down.
    Secondary,
}

/// A letter with Ctrl or Cmd.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    Copy,
    Undo,
    Redo,
}

pub enum Reply {
    /// The event means nothing here.
    Ignored,
    Handled,
    Open(Route),
    Back,
    /// Back, with an answer for the screen below.
    Answer(Answer),
    Quit,
}

/// What the window should be like now.
#[derive(Clone, PartialEq)]
pub struct WindowState {
    pub title: String,
    /// Whether a text field has the keyboard.
    pub is_typing: bool,
    /// Whether presses must be read at once.
    pub is_playing: bool,
}

/// What a screen is doing, which decides whether the scenery moves.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Activity {
    /// The scenery moves until the player has been away for a while.
    #[default]
    Menu,
    /// A game is over, or waits for a key. The scenery moves as in a menu.
    Waiting,
    Running,
    Paused,
}

/// What a screen asks of the program around it. The default suits a menu.
pub struct Status {
    pub window: WindowState,
    /// A theme or a place that the player has chosen overrides these two.
    pub theme: &'static str,
    pub place: Place,
    pub activity: Activity,
    pub music: Music,
    /// While a game has the keys.
    pub controls: Option<GameControls>,
}

impl Status {
    /// For a screen with a text field.
    pub fn typing() -> Self {
        let mut status = Self::default();
        status.window.is_typing = true;
        status
    }
}

impl Default for Status {
    fn default() -> Self {
        Self {
            window: WindowState { title: PROGRAM.into(), is_typing: false, is_playing: false },
            theme: BASE_THEME,
            place: places::MENU,
            activity: Activity::Menu,
            music: Music::Playing { tune: Tune::Menu, game: 0, hurried: false },
            controls: None,
        }
    }
}

/// The deadline of a screen that runs a game. `next_frame` is when its picture next changes, in the game's time.
pub fn game_deadline(runner: &Runner, next_frame: Option<Micros>) -> Option<Micros> {
    Micros::earliest([runner.deadline(), next_frame.and_then(|time| runner.when(time))])
}

/// `Ochimono - Classic - 1200`, in English whatever the language, since scripts read it.
pub fn game_title(game: &Game) -> String {
    let rules = words::rules_name(game.setup().rules());
    format!("{PROGRAM} - {} - {}", Texts::ENGLISH.show(&rules), game.well(Seat::FIRST).stats().score)
}
