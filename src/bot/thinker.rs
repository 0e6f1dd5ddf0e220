//! A brain on a thread of its own, so that the game never waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use super::{Brain, Placement, Position};

type Answer = Result<Vec<Placement>, String>;

pub struct Thinker {
    questions: Option<Sender<Position>>,
    answers: Receiver<Answer>,
    /// Only the answer to the last question counts.
    unanswered: usize,
    cancel: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Thinker {
    /// `wake` is called whenever an answer is ready.
    pub fn start(mut brain: Box<dyn Brain>, wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        let ((questions, inbox), (outbox, answers)) = (mpsc::channel(), mpsc::channel());
        let cancel = Arc::new(AtomicBool::new(false));
        let is_cancelled = cancel.clone();
        let thread = std::thread::spawn(move || {
            for position in inbox {
                outbox.send(brain.think(&position, &is_cancelled)).ok();
                wake();
            }
        });
        Self { questions: Some(questions), answers, unanswered: 0, cancel, thread: Some(thread) }
    }

    pub fn ask(&mut self, position: Position) {
        self.unanswered +=
            usize::from(self.questions.as_ref().is_some_and(|questions| questions.send(position).is_ok()));
    }

    pub fn answer(&mut self) -> Option<Answer> {
        self.answers.try_iter().find(|answer| {
            self.unanswered -= 1;
            self.unanswered == 0 || answer.is_err()
        })
    }
}

impl Drop for Thinker {
    /// Waits, so that an outside bot's process is gone before ours is.
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
        self.questions = None;
        self.thread.take().map(JoinHandle::join);
    }
}
