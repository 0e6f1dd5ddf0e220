//! What the screens with a text field have in common.

use crate::app::screen::Status;

/// A menu's, but the keyboard types text.
pub fn status() -> Status {
    let mut status = Status::default();
    status.window.is_typing = true;
    status
}
