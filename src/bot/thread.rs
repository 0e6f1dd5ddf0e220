//! A brain on a thread of its own, so that the game never waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};

use super::{Brain, ForfeitCause, Placement, Routes};
use crate::util::task::{Task, Waker};

type Answer = Result<Vec<Placement>, ForfeitCause>;

pub struct BotThread {
    questions: Sender<Routes>,
    answers: Task<Answer>,
    unanswered: usize,
    /// Also set if the start has failed; the first answer then says why.
    has_started: Arc<AtomicBool>,
    /// The answer to the last question, or a forfeit, until it is taken.
    latest: Option<Answer>,
}

impl BotThread {
    /// `waker` is called whenever an answer is ready.
    pub fn start(mut brain: Box<dyn Brain>, waker: Waker) -> Self {
        let (questions, inbox) = mpsc::channel::<Routes>();
        let has_started = Arc::new(AtomicBool::new(brain.is_ready()));
        let start_flag = has_started.clone();
        let answers = Task::spawn(waker.clone(), move |reporter| {
            let mut failure = None;
            if !brain.is_ready() {
                failure = brain.start_up(&reporter.cancel).err();
                start_flag.store(true, Ordering::Relaxed);
                waker.wake();
            }
            for mut routes in inbox {
                let answer = match failure.take() {
                    Some(cause) => Err(cause),
                    None => brain.think(&routes.position(), &reporter.cancel),
                };
                reporter.send(answer);
            }
        });
        Self { questions, answers, unanswered: 0, has_started, latest: None }
    }

    pub fn has_started(&self) -> bool {
        self.has_started.load(Ordering::Relaxed)
    }

    /// Answers to earlier questions no longer count.
    pub fn ask(&mut self, routes: Routes) {
        if matches!(self.latest, Some(Ok(_))) {
            self.latest = None;
        }
        self.questions.send(routes).ok();
        self.unanswered += 1;
    }

    pub fn take_answer(&mut self) -> Option<Answer> {
        while let Some(answer) = self.answers.poll() {
            self.receive(answer);
        }
        self.latest.take()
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
        let is_wanted = self.unanswered == 0 || answer.is_err();
        if is_wanted && self.latest.is_none() {
            self.latest = Some(answer);
        }
    }
}
