//! Painting practice's field with the mouse.

use crate::app::screen::MouseAction;
use crate::game::{Block, Cell, Edit, Seat};
use crate::run::Runner;

#[derive(Default)]
pub struct Brush {
    /// What it paints until a button is next pressed. None erases.
    block: Option<Block>,
    last_cell: Option<Cell>,
    /// Whether this stroke has changed a cell. A stroke is one step for undo.
    has_painted: bool,
}

fn is_filled(runner: &Runner, cell: Cell) -> bool {
    runner.game().well(Seat::FIRST).board().get(cell).is_some()
}

impl Brush {
    /// `cell` is the one under the pointer. A press on an empty cell paints, and any other erases.
    pub fn paint(&mut self, cell: Option<Cell>, action: MouseAction, runner: &mut Runner) {
        let previous = self.last_cell;
        if matches!(action, MouseAction::Move | MouseAction::Press) {
            self.has_painted = false;
        }
        self.last_cell = if action == MouseAction::Move { None } else { cell };
        let Some(cell) = self.last_cell else { return };
        if action != MouseAction::Drag {
            self.block = (action == MouseAction::Press && !is_filled(runner, cell)).then_some(Block::Garbage);
        }
        // A quick drag skips cells between two events.
        let from = if action == MouseAction::Drag { previous.unwrap_or(cell) } else { cell };
        for at in from.line_to(cell) {
            if is_filled(runner, at) != self.block.is_some() {
                let checkpoint = (!self.has_painted).then_some(Edit::Checkpoint);
                runner.edit(Seat::FIRST, checkpoint.into_iter().chain([Edit::Cell(at, self.block)]));
                self.has_painted = true;
            }
        }
    }
}
