//! A brain on a thread of its own, so that the game never waits for it.

use std::sync::mpsc::{self, Sender};

use super::{Brain, ForfeitCause, Placement, Position};
use crate::util::task::{Task, Waker};

type Answer = Result<Vec<Placement>, ForfeitCause>;

pub struct BotThread {
    questions: Sender<Position>,
    answers: Task<Answer>,
    unanswered: usize,
    /// The answer to the last question, or a forfeit, until it is taken.
    ready: Option<Answer>,
}

impl BotThread {
    /// `waker` is called whenever an answer is ready.
    pub fn start(mut brain: Box<dyn Brain>, waker: Waker) -> Self {
        let (questions, inbox) = mpsc::channel();
        let answers = Task::spawn(waker, move |reporter| {
            for position in inbox {
                reporter.send(brain.think(&position, &reporter.cancel));
            }
        });
        Self { questions, answers, unanswered: 0, ready: None }
    }

    /// Answers to earlier questions no longer count.
    pub fn ask(&mut self, position: Position) {
        if matches!(self.ready, Some(Ok(_))) {
            self.ready = None;
        }
        self.questions.send(position).ok();
        self.unanswered += 1;
    }

    pub fn take_answer(&mut self) -> Option<Answer> {
        while let Some(answer) = self.answers.poll() {
            self.receive(answer);
        }
        self.ready.take()
    }

    /// Blocks until every question is answered, so that a test does not depend on how fast the machine is.
    #[cfg(test)]
    pub fn wait(&mut self) {
        while self.unanswered > 0 {
            let answer = self.answers.wait().expect("the brain has not panicked");
            self.receive(answer);
        }
    }

    fn receive(&mut self, answer: Answer) {
        self.unanswered -= 1;
        let counts = self.unanswered == 0 || answer.is_err();
        if counts && self.ready.is_none() {
            self.ready = Some(answer);
        }
    }
}
