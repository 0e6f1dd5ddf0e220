//! The selected row of a list, and what an intent does to it.

use super::feedback::Feedback;
use crate::audio::Sound;
use crate::input::Intent;

/// What is done to a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowAction {
    Choose,
    /// So many steps to the right, or to the left.
    Adjust(i32),
    Erase,
}

impl RowAction {
    /// On a row with a list of values, choosing steps on.
    pub fn step(self) -> i32 {
        match self {
            Self::Choose => 1,
            Self::Adjust(step) => step,
            Self::Erase => 0,
        }
    }
}

/// The item `step` places after `current`, wrapping at the ends. The first if `current` is not among them.
pub fn cycle<T: Clone + PartialEq>(items: &[T], current: &T, step: i32) -> T {
    let index = items.iter().position(|item| item == current);
    items[index.map_or(0, |index| cycle_index(index, items.len(), step))].clone()
}

/// As [`cycle`], for an index into a list of `count` items.
pub fn cycle_index(index: usize, count: usize, step: i32) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}

/// As [`cycle`], for a row that offers None before its values.
pub fn cycle_optional<T: Clone + PartialEq>(values: &[T], current: Option<T>, step: i32) -> Option<T> {
    let offered: Vec<Option<T>> = [None].into_iter().chain(values.iter().cloned().map(Some)).collect();
    cycle(&offered, &current, step)
}

#[derive(Clone, Copy, Default)]
pub struct MenuCursor(pub usize);

impl MenuCursor {
    /// The selected row of a list that may have shrunk.
    pub fn row(self, count: usize) -> usize {
        self.0.min(count.saturating_sub(1))
    }

    /// For items in lines of `columns`. Left and right go through all of them, in reading order.
    pub fn follow_in_grid(
        &mut self,
        intent: Intent,
        count: usize,
        columns: usize,
        feedback: &mut Feedback,
    ) -> Option<RowAction> {
        if count == 0 {
            return None;
        }
        let at = self.row(count);
        let slots = count.next_multiple_of(columns);
        let intent = match intent {
            Intent::Left => Intent::Up,
            Intent::Right => Intent::Down,
            Intent::Up => Intent::Point((at + slots - columns) % slots),
            Intent::Down => Intent::Point((at + columns) % slots),
            _ => intent,
        };
        self.follow(intent, count, feedback)
    }

    /// For buttons of which the first has a line to itself, and the others share the next.
    pub fn follow_among_buttons(&mut self, intent: Intent, count: usize, feedback: &mut Feedback) -> Option<RowAction> {
        let intent = match intent {
            Intent::Up | Intent::Down => Intent::Point(if self.0 == 0 { 1 } else { 0 }),
            Intent::Left => Intent::Up,
            Intent::Right => Intent::Down,
            _ => intent,
        };
        self.follow(intent, count, feedback)
    }

    /// Moves, and says what is to be done to the row that it is on.
    pub fn follow(&mut self, intent: Intent, count: usize, feedback: &mut Feedback) -> Option<RowAction> {
        const PAGE: usize = 10;
        let last = count.checked_sub(1)?;
        let at = self.row(count);
        let row = match intent {
            Intent::Up => (at + last) % count,
            Intent::Down => (at + 1) % count,
            Intent::PageUp => at.saturating_sub(PAGE),
            Intent::PageDown => at + PAGE,
            Intent::Scroll(rows) => at.saturating_add_signed(rows as isize),
            // The list has shrunk since it was drawn.
            Intent::Pick(row) if row > last => return None,
            Intent::Point(row) | Intent::Pick(row) | Intent::Nudge(row, _) => row,
            Intent::Confirm | Intent::Left | Intent::Right | Intent::Erase | Intent::Back | Intent::Button(_) => at,
        };
        let row_action = match intent {
            Intent::Confirm | Intent::Pick(_) => Some(RowAction::Choose),
            Intent::Left => Some(RowAction::Adjust(-1)),
            Intent::Right => Some(RowAction::Adjust(1)),
            Intent::Nudge(_, step) => Some(RowAction::Adjust(step)),
            Intent::Erase => Some(RowAction::Erase),
            _ => None,
        };
        self.0 = row.min(last);
        if row_action == Some(RowAction::Choose) {
            feedback.play(Sound::MenuPick);
        } else if self.0 != at || row_action.is_some() {
            feedback.play(Sound::MenuMove);
        }
        row_action
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_grid_ignores_the_arrows() {
        for intent in [Intent::Up, Intent::Down, Intent::Left, Intent::Right] {
            assert_eq!(MenuCursor(0).follow_in_grid(intent, 0, 4, &mut Feedback::default()), None);
        }
    }

    #[test]
    fn a_scroll_bar_stops_at_the_ends_and_a_button_chooses_no_row() {
        let mut cursor = MenuCursor(3);
        for (intent, row) in [(Intent::Button(0), 3), (Intent::Scroll(5), 6), (Intent::Scroll(-9), 0)] {
            assert_eq!(cursor.follow(intent, 7, &mut Feedback::default()), None);
            assert_eq!(cursor.0, row);
        }
    }
}
