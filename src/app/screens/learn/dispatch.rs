//! Hands an event to a screen's exercise, and what the player has asked for back to the screen.

use super::exercise::{Command, Exercise};
use crate::app::context::Context;
use crate::app::cursor::RowAction;
use crate::app::screen::{Reply, ScreenEvent};

/// A puzzle, a drill or a retry.
pub trait ExerciseScreen {
    fn exercise(&mut self) -> &mut Exercise;

    fn on_restart(&mut self, context: &mut Context);

    fn on_hint(&mut self, context: &mut Context);

    /// The player goes on after the end.
    fn on_next(&mut self, context: &mut Context) -> Reply;

    fn on_leave(&self) -> Reply {
        Reply::Back
    }

    /// `index` is among the rows that the screen adds to the pause menu.
    fn on_row(&mut self, index: usize, row_action: RowAction, context: &mut Context) -> Reply;

    /// Presents and judges what has happened on the field.
    fn follow_game(&mut self, context: &mut Context);
}

/// `rows` is the number of rows that the screen adds to the pause menu.
pub fn dispatch(screen: &mut dyn ExerciseScreen, event: ScreenEvent, rows: usize, context: &mut Context) -> Reply {
    match screen.exercise().handle(event, rows, context) {
        Command::Ignored => return Reply::Ignored,
        Command::Next => return screen.on_next(context),
        Command::Leave => return screen.on_leave(),
        Command::Row(index, row_action) => return screen.on_row(index, row_action, context),
        Command::Restart => screen.on_restart(context),
        Command::Hint => screen.on_hint(context),
        Command::Handled => {}
    }
    screen.follow_game(context);
    Reply::Handled
}
