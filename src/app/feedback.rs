//! What goes back to the player besides the screen's own picture: sounds, the clipboard, and messages.

use std::collections::VecDeque;

use crate::audio::{Cue, Sound};
use crate::game::Micros;
use crate::ui::play::Rumble;
use crate::util::text::printable;

const LONGEST_MESSAGE: usize = 400;
/// A message shows for this long, and for longer with each byte of its text.
const MESSAGE_TIME: Micros = Micros::from_ms(1200);
const TIME_PER_BYTE: Micros = Micros::from_ms(50);

/// Something that only the platform can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    Sound(Cue),
    Rumble {
        pad: usize,
        rumble: Rumble,
    },
    Copy(String),
    /// Answered with the clipboard's text.
    Paste,
}

#[derive(Clone, Copy, PartialEq)]
pub struct ToastId(u64);

struct Toast {
    id: ToastId,
    message: String,
}

/// One message shows at a time, for as long as it takes to read: a toast if there is one, or else the first warning.
#[derive(Default)]
pub struct Feedback {
    now: Micros,
    requests: Vec<Request>,
    toast: Option<Toast>,
    toasts_shown: u64,
    warnings: VecDeque<String>,
    message_until: Micros,
}

impl Feedback {
    pub fn play(&mut self, sound: Sound) {
        self.play_all([Cue::Effect(sound)]);
    }

    /// For a countdown whose digit may have changed.
    pub fn play_countdown(&mut self, before: Option<i64>, after: Option<i64>) {
        if after != before {
            self.play(if after.is_some() { Sound::Count } else { Sound::Go });
        }
    }

    /// Each sounds once, however often it is asked for in one frame.
    pub fn play_all(&mut self, sounds: impl IntoIterator<Item = Cue>) {
        for request in sounds.into_iter().map(Request::Sound) {
            if !self.requests.contains(&request) {
                self.requests.push(request);
            }
        }
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Shows a message now, in answer to something that the player did. A warning that it hides comes back after it.
    pub fn toast(&mut self, message: &str) -> ToastId {
        self.toasts_shown += 1;
        let id = ToastId(self.toasts_shown);
        self.toast = Some(Toast { id, message: printable(message, LONGEST_MESSAGE) });
        self.restart_timer();
        id
    }

    pub fn toast_error(&mut self, error: &anyhow::Error) {
        self.toast(&format!("{error:#}"));
    }

    pub fn is_showing(&self, id: ToastId) -> bool {
        self.toast.as_ref().is_some_and(|toast| toast.id == id)
    }

    /// Takes the toast off the screen, if it is still there.
    pub fn withdraw(&mut self, toast: Option<ToastId>) {
        if toast.is_some_and(|id| self.is_showing(id)) {
            self.dismiss_message();
        }
    }

    /// Shows a message after those that are waiting.
    pub fn queue_warning(&mut self, message: &str) {
        let message = printable(message, LONGEST_MESSAGE);
        if self.warnings.contains(&message) {
            return;
        }
        let is_next = self.message().is_none();
        self.warnings.push_back(message);
        if is_next {
            self.restart_timer();
        }
    }

    pub fn message(&self) -> Option<&str> {
        self.toast.as_ref().map(|toast| &toast.message).or(self.warnings.front()).map(String::as_str)
    }

    pub fn dismiss_message(&mut self) {
        if self.toast.is_some() {
            self.toast = None;
        } else {
            self.warnings.pop_front();
        }
        self.restart_timer();
    }

    fn restart_timer(&mut self) {
        let length = self.message().map_or(0, str::len) as i64;
        self.message_until = self.now + MESSAGE_TIME + TIME_PER_BYTE * length;
    }

    pub fn deadline(&self) -> Option<Micros> {
        self.message().map(|_| self.message_until)
    }

    pub fn advance(&mut self, now: Micros) {
        self.now = now;
        if self.deadline().is_some_and(|due| due <= now) {
            self.dismiss_message();
        }
    }
}
