//! What a screen is.

use super::Context;
use crate::audio::Music;
use crate::game::Micros;
use crate::input::{Button, Device, Intent, Scheme};
use crate::ui::{Extent, Painter};

pub const PROGRAM: &str = "Ochimono";

/// Where to go next.
pub enum Step {
    Stay,
    /// Over this screen, which comes back afterwards.
    Open(Box<dyn Screen>),
    /// In place of every screen but the title, so that there is only ever one game.
    Play(Box<dyn Screen>),
    Back,
    /// Back, with a text for the screen below.
    Answer(String),
    Quit,
}

impl Step {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mouse {
    Move,
    Press,
    /// A move with the main button down.
    Drag,
    /// A press of the other button, or a move with it down.
    Other,
}

/// A letter with Ctrl or Cmd.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    Copy,
    Undo,
    Redo,
}

pub trait Screen {
    fn draw(&self, painter: &mut Painter, context: &Context);

    fn intent(&mut self, intent: Intent, context: &mut Context) -> Step;

    /// Sees every press first. None leaves it to become an [`Intent`].
    fn press(&mut self, _device: Device, _button: Button, _context: &mut Context) -> Option<Step> {
        None
    }

    fn release(&mut self, _device: Device, _button: Button, _context: &mut Context) {}

    /// Sees the mouse first, in layout units. False leaves it to the hotspots.
    fn mouse(&mut self, _x: i32, _y: i32, _mouse: Mouse, _context: &mut Context) -> bool {
        false
    }

    fn shortcut(&mut self, _shortcut: Shortcut, _context: &mut Context) {}

    fn typed(&mut self, _text: &str, _context: &mut Context) -> Step {
        Step::Stay
    }

    fn pasted(&mut self, _text: &str, _context: &mut Context) -> Step {
        Step::Stay
    }

    fn answered(&mut self, _text: &str, _context: &mut Context) -> Step {
        Step::Stay
    }

    /// It has become the screen on show, for the first time or again.
    fn shown(&mut self, _context: &mut Context) -> Step {
        Step::Stay
    }

    /// Time has passed.
    fn update(&mut self, _context: &mut Context) -> Step {
        Step::Stay
    }

    /// When it next needs an update. A still screen has none.
    fn deadline(&self) -> Option<Micros> {
        None
    }

    /// The player has gone: focus was lost, a pad was unplugged, or the program stalled.
    fn interrupt(&mut self, _context: &mut Context) {}

    fn close(self: Box<Self>, _context: &mut Context) {}

    fn title(&self) -> String {
        PROGRAM.into()
    }

    fn extent(&self) -> Extent {
        Extent::NARROW
    }

    /// The theme, unless the player has chosen one.
    fn theme(&self) -> &'static str {
        "midnight"
    }

    fn music(&self) -> Music {
        Music::Paused
    }

    fn is_home(&self) -> bool {
        false
    }

    fn is_typing(&self) -> bool {
        false
    }

    /// The bindings that the keyboard has here.
    fn key_schemes(&self) -> &'static [Scheme] {
        &[Scheme::Keyboard]
    }

    /// Whether presses must be read at once.
    fn is_playing(&self) -> bool {
        false
    }

    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }

    #[cfg(test)]
    fn session(&self) -> Option<&crate::game::Session> {
        None
    }
}
