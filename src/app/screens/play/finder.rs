//! Looks for a perfect clear in practice, on another thread, whenever the position changes.

use crate::bot::solver::Field;
use crate::bot::solver::forecast::{Forecast, forecast};
use crate::game::{Board, Piece, PieceKind, Well};
use crate::ui::{Text, Texts};
use crate::util::task::{Reporter, Task, Waker};

/// All that the answer depends on.
#[derive(PartialEq)]
struct Position {
    board: Board,
    pieces: Vec<PieceKind>,
    is_hold_used: bool,
}

pub struct Finder {
    pub is_on: bool,
    waker: Waker,
    position: Option<Position>,
    search: Option<Task<Forecast>>,
    answer: Option<Forecast>,
}

impl Finder {
    pub fn new(waker: Waker) -> Self {
        Self { is_on: true, waker, position: None, search: None, answer: None }
    }

    /// Starts over if the position has changed, and takes in an answer that has come.
    pub fn follow(&mut self, well: &Well) {
        let is_wanted = self.is_on && well.active().is_some();
        let position = is_wanted.then(|| Position {
            board: well.board().clone(),
            pieces: well.known_pieces(),
            is_hold_used: well.is_hold_used(),
        });
        if position != self.position {
            self.position = position;
            self.start_search(well);
        }
        if let Some(answer) = self.search.as_ref().and_then(Task::poll) {
            self.answer = Some(answer);
        }
    }

    fn start_search(&mut self, well: &Well) {
        self.search = None;
        self.answer = None;
        if self.position.is_some() && Field::all_on(well.board()).next().is_some() {
            let well = well.clone();
            let search = move |reporter: Reporter<Forecast>| reporter.send(forecast(&well, &reporter.cancel));
            self.search = Some(Task::spawn(self.waker.clone(), search));
        } else {
            self.answer = Some(Forecast::None);
        }
    }

    pub fn way(&self) -> Option<&[Piece]> {
        if let Some(Forecast::Way(way)) = &self.answer { Some(way) } else { None }
    }

    /// None while it is off.
    pub fn verdict(&self, texts: Texts) -> Option<String> {
        let verdict = match &self.answer {
            None => "...".into(),
            Some(Forecast::Way(way)) => texts.fill(Text::FinderIn, &[&way.len()]),
            // A chance is never rounded to 0% or 100%.
            Some(Forecast::Chance { solved, total }) => format!("{}%", (100 * solved / total).max(1)),
            Some(Forecast::None) => texts.get(Text::FinderNone).into(),
        };
        self.is_on.then_some(verdict)
    }

    #[cfg(test)]
    pub fn wait(&mut self) {
        self.answer = self.search.take().and_then(|search| search.wait()).or(self.answer.take());
    }
}
