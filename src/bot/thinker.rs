//! A brain on a thread of its own, so that the game never waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

use super::{Brain, Placement, Position};

type Answer = Result<Vec<Placement>, String>;

pub struct Thinker {
    questions: Sender<Position>,
    answers: Receiver<Answer>,
    /// Only the answer to the last question counts.
    unanswered: usize,
    cancel: Arc<AtomicBool>,
}

impl Thinker {
    /// `wake` is called whenever an answer is ready.
    pub fn start(mut brain: Box<dyn Brain>, wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        let (questions, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        let cancel = Arc::new(AtomicBool::new(false));
        let is_cancelled = cancel.clone();
        std::thread::spawn(move || {
            for position in inbox {
                outbox.send(brain.think(&position, &is_cancelled)).ok();
                wake();
            }
        });
        Self { questions, answers, unanswered: 0, cancel }
    }

    pub fn ask(&mut self, position: Position) {
        self.unanswered += usize::from(self.questions.send(position).is_ok());
    }

    pub fn answer(&mut self) -> Option<Answer> {
        self.answers.try_iter().find(|answer| {
            self.unanswered -= 1;
            self.unanswered == 0 || answer.is_err()
        })
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
