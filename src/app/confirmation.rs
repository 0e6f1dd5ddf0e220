//! For a step that is hard to take back: the first press asks, and a second one while the question shows agrees.

use super::context::Context;
use super::feedback::{Feedback, ToastId};
use crate::ui::Text;

#[derive(Default)]
pub struct Confirmation {
    question: Option<ToastId>,
}

impl Confirmation {
    /// Says whether this press has agreed. If not, it has put the question on the screen.
    #[must_use]
    pub fn confirm_twice(&mut self, question: Text, context: &mut Context) -> bool {
        let is_agreed = self.question.is_some_and(|id| context.feedback.is_showing(id));
        if is_agreed {
            self.close(&mut context.feedback);
        } else {
            self.question = Some(context.feedback.toast(context.texts.get(question)));
        }
        is_agreed
    }

    /// As [`Confirmation::confirm_twice`], but one press is enough while nothing is at stake.
    #[must_use]
    pub fn confirm_twice_if(&mut self, is_at_stake: bool, question: Text, context: &mut Context) -> bool {
        if is_at_stake {
            return self.confirm_twice(question, context);
        }
        self.close(&mut context.feedback);
        true
    }

    /// Takes the question off the screen, whether it has been agreed to or no longer applies.
    pub fn close(&mut self, feedback: &mut Feedback) {
        feedback.withdraw(self.question.take());
    }
}
