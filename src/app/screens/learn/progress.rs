//! Adds to the player's progress, both in memory and on disk.

use crate::app::context::Context;
use crate::store::{LearningEvent, Library};

pub fn note(event: LearningEvent, library: &Library, context: &mut Context) {
    context.learning.note(event.clone());
    library.note(event);
}

/// A puzzle is noted only the first time that it is solved.
pub fn note_solved(id: &str, library: &Library, context: &mut Context) {
    if !context.learning.has_solved(id) {
        note(LearningEvent::Puzzle { id: id.into() }, library, context);
    }
}
