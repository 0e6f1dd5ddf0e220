//! Looks for a perfect clear in practice, on another thread, whenever the position changes.

use crate::bot::solver::Field;
use crate::bot::solver::forecast::{Forecast, forecast};
use crate::game::{Board, Piece, PieceKind, Well};
use crate::ui::{Text, Texts};
use crate::util::task::{Task, Waker};

/// All that the answer depends on.
#[derive(PartialEq)]
struct Question {
    board: Board,
    pieces: Vec<PieceKind>,
    is_hold_used: bool,
}

pub struct Finder {
    pub is_on: bool,
    waker: Waker,
    asked: Option<Question>,
    search: Option<Task<Forecast>>,
    answer: Option<Forecast>,
}

impl Finder {
    pub fn new(waker: Waker) -> Self {
        Self { is_on: true, waker, asked: None, search: None, answer: None }
    }

    /// Takes in an answer, or asks anew.
    pub fn follow(&mut self, well: &Well) {
        let is_wanted = self.is_on && well.active().is_some();
        let question = is_wanted.then(|| Question {
            board: well.board().clone(),
            pieces: well.known_pieces(),
            is_hold_used: well.is_hold_used(),
        });
        if question != self.asked {
            (self.search, self.answer) = (None, None);
            if is_wanted && Field::all_on(well.board()).next().is_some() {
                let well = well.clone();
                self.search = Some(Task::spawn(self.waker.clone(), move |reporter| {
                    reporter.send(forecast(&well, &reporter.cancel))
                }));
            } else {
                self.answer = Some(Forecast::None);
            }
            self.asked = question;
        }
        if let Some(answer) = self.search.as_ref().and_then(Task::poll) {
            self.answer = Some(answer);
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
            // Neither rounds to a certainty.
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
