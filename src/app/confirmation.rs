//! For a step that is hard to take back: the first press asks, and a second one while the question shows agrees.

use super::context::Context;
use super::feedback::{Feedback, ToastId};
use crate::ui::Text;

#[derive(Default)]
pub struct Confirmation {
    question: Option<ToastId>,
}

impl Confirmation {
    pub fn is_asking(&self, feedback: &Feedback) -> bool {
        self.question.is_some_and(|id| feedback.is_showing(id))
    }

    pub fn ask(&mut self, question: Text, context: &mut Context) {
        self.question = Some(context.feedback.toast(context.texts.get(question)));
    }

    /// Takes the question off the screen, whether it has been agreed to or no longer applies.
    pub fn close(&mut self, feedback: &mut Feedback) {
        feedback.withdraw(self.question.take());
    }
}
