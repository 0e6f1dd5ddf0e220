//! Copying a position as a fumen.

use super::context::Context;
use super::feedback::Request;
use crate::exchange::fumen::{self, Page};
use crate::game::Well;
use crate::ui::Text;

pub fn copy_position(well: &Well, context: &mut Context) {
    context.feedback.request(Request::Copy(fumen::encode(&[Page::of(well)])));
    context.toast(Text::NoticeCopied);
}

/// As in `Ctrl+C`.
pub fn shortcut_name(letter: char) -> String {
    format!("{}+{letter}", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" })
}
