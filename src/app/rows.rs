//! The selected row of a list on a screen that also has buttons and a scroll bar.

use super::cursor::{MenuCursor, RowAction};
use super::feedback::Feedback;
use crate::input::Intent;

/// Moves the cursor, and says what is to be done to the row that it is on.
pub fn follow(cursor: &mut MenuCursor, intent: Intent, count: usize, feedback: &mut Feedback) -> Option<RowAction> {
    let intent = match intent {
        // The pointer is over a button.
        Intent::Point(row) | Intent::Pick(row) if row >= count => return None,
        // Only the scroll bar sends this.
        Intent::Nudge(_, rows) => Intent::Point(cursor.row(count).saturating_add_signed(rows as isize)),
        _ => intent,
    };
    cursor.follow(intent, count, feedback)
}
