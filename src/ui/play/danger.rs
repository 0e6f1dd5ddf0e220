//! How near a stack is to the top, which colours the field and its border and hurries the music.

use crate::game::Well;

/// The rows at the top of the field that count as dangerous.
const DANGER_ROWS: i32 = 5;

pub fn is_stack_high(well: &Well) -> bool {
    rows_in_danger(well) > 0
}

/// How many of the dangerous rows the stack would reach into, with the garbage that waits.
pub fn rows_in_danger(well: &Well) -> i32 {
    let height = well.board().height() as i32 + well.incoming().min(40) as i32;
    (height + DANGER_ROWS - well.rules().field.rows as i32).clamp(0, DANGER_ROWS)
}
