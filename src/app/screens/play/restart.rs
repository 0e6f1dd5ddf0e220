//! Starting the game again.

use crate::app::carry_over::{CarryOver, PracticeSettings};
use crate::app::confirmation::Confirmation;
use crate::app::context::Context;
use crate::app::launch::{Launch, TakeOver};
use crate::app::route::Route;
use crate::game::{Contest, Game, Micros};
use crate::input::SeatPads;
use crate::run::Runner;
use crate::ui::Text;

/// A pad asks before it restarts a game that is longer than this.
const LONG_GAME: Micros = Micros::from_ms(20_000);

pub struct Restart {
    pub launch: Launch,
    /// Where the game was taken over, if it was.
    pub take_over: Option<TakeOver>,
    question: Confirmation,
}

impl Restart {
    pub fn new(launch: Launch) -> Self {
        Self { launch, take_over: None, question: Confirmation::default() }
    }

    /// On a pad, Restart lies beside Pause, and a soft drop and a turn choose it in the pause menu. A long game is too
    /// much to lose to such a slip, so the first press only asks. Says whether to restart now.
    pub fn confirm(&mut self, game: &Game, context: &mut Context) -> bool {
        let is_long = game.setup().mode().contest() != Contest::Race && game.now() > LONG_GAME;
        let is_at_stake = is_long && !context.is_using_keyboard();
        self.question.confirm_twice_if(is_at_stake, Text::PauseConfirmRestart, context)
    }

    pub fn close_question(&mut self, context: &mut Context) {
        self.question.close(&mut context.feedback);
    }

    pub fn route(
        &self,
        seed: Option<u64>,
        runner: &Runner,
        pads: SeatPads,
        practice: Option<PracticeSettings>,
    ) -> Route {
        let inputs = runner.game().seats().map(|seat| runner.local_input(seat).cloned().unwrap_or_default()).collect();
        let carried = CarryOver { inputs, pads: Some(pads), practice };
        Route::Restart(Box::new(self.launch.clone().with_seed(seed)), carried)
    }
}
