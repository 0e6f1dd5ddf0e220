//! The start and the end that the player has marked on the timeline.

use crate::film::TimeRange;
use crate::game::Micros;

#[derive(Clone, Copy, Default)]
pub struct Marks {
    pub start: Option<Micros>,
    pub end: Option<Micros>,
}

impl Marks {
    /// Marking the same moment again takes the mark away. An end that is not after the new start is removed.
    pub fn toggle_start(&mut self, at: Micros) {
        self.start = (self.start != Some(at)).then_some(at);
        self.end = self.end.filter(|&end| end > at);
    }

    pub fn toggle_end(&mut self, at: Micros) {
        self.end = (self.end != Some(at)).then_some(at);
        self.start = self.start.filter(|&start| start < at);
    }

    /// None if nothing is marked.
    pub fn within(self, whole: TimeRange) -> Option<TimeRange> {
        let range = TimeRange { from: self.start.unwrap_or(whole.from), to: self.end.unwrap_or(whole.to) };
        (self.start.is_some() || self.end.is_some()).then_some(range)
    }
}
