//! Copying and pasting fumens and challenges.

use anyhow::Result;

use super::context::Context;
use super::feedback::Request;
use super::route::Route;
use super::screen::Reply;
use crate::exchange::challenge::Challenge;
use crate::exchange::fumen::{self, Page};
use crate::game::Well;
use crate::ui::Text;

pub fn copy_position(well: &Well, context: &mut Context) {
    context.feedback.request(Request::Copy(fumen::encode(&[Page::of(well)])));
    context.toast(Text::NoticeCopied);
}

pub fn copy_challenge(challenge: &Challenge, context: &mut Context) {
    context.feedback.request(Request::Copy(challenge.code()));
    context.toast(Text::NoticeCodeCopied);
}

/// The shortcut to show in a menu row. Empty while a pad is in use.
pub fn keyboard_shortcut(letter: char, context: &Context) -> String {
    if context.is_using_keyboard() { shortcut_name(letter) } else { String::new() }
}

/// Opens what was pasted, or shows why it cannot be opened.
pub fn open_or_say_why(pasted: Result<Route>, context: &mut Context) -> Reply {
    match pasted {
        Ok(route) => Reply::Open(route),
        Err(error) => {
            context.feedback.toast_error(&error);
            Reply::Handled
        }
    }
}

/// As in `Ctrl+C`.
pub fn shortcut_name(letter: char) -> String {
    format!("{}+{letter}", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" })
}
