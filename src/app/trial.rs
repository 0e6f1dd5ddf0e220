//! A small game inside a menu, to try something out on. It takes the keys while it runs.

use super::context::Context;
use super::screen::{Reply, ScreenEvent, game_deadline};
use crate::game::{Game, Micros, Seat, Session, Setup};
use crate::input::{Action, Button, Device, GameControls, Intent, Seating};
use crate::run::{Controller, HeldButton, LocalInput, PlaybackSpeed, Runner};
use crate::ui::play::{self, Presenter};
use crate::ui::{Hint, Legend, Look, Text};

/// Moving and dropping. A menu's foot has no room for more.
const MOST_HINTS: usize = 3;

pub struct Trial {
    runner: Runner,
    presenter: Presenter,
    controls: GameControls,
}

impl Trial {
    /// It stands still until it is started.
    pub fn new(mut setup: Setup, context: &mut Context) -> Self {
        setup.seed = context.seeds.fresh();
        let controls = Look::controls(&setup, Seating::Solo);
        let runner = Runner::new(Session::new(setup), vec![Controller::Local(LocalInput::default())], None);
        Self { presenter: Presenter::new(runner.game(), vec![Seat::FIRST]), runner, controls }
    }

    pub fn started(setup: Setup, context: &mut Context) -> Self {
        let mut trial = Self::new(setup, context);
        trial.runner.start(context.now, PlaybackSpeed::REAL);
        trial
    }

    pub fn game(&self) -> &Game {
        self.runner.game()
    }

    fn restart(&mut self, context: &mut Context) {
        *self = Self::started(self.game().setup().clone(), context);
    }

    fn on_press(&mut self, device: Device, button: Button, context: &mut Context) -> Reply {
        let action = self.controls.action_of(device, button, &context.settings.bindings).map(|pressed| pressed.action);
        let is_menu_exit = matches!(Intent::of(button), Some(Intent::Back | Intent::Confirm));
        match action {
            Some(Action::Game(key)) => self.runner.press(Seat::FIRST, HeldButton { device, button, key }),
            Some(Action::Restart) => self.restart(context),
            Some(Action::Pause) => self.runner.stop(),
            Some(Action::Mute | Action::Fullscreen) => return Reply::Ignored,
            _ if is_menu_exit => self.runner.stop(),
            _ => {}
        }
        Reply::Handled
    }

    /// It ignores every event while it stands still.
    pub fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        if !self.runner.is_running() {
            return Reply::Ignored;
        }
        let mut reply = Reply::Handled;
        match event {
            ScreenEvent::Press { device, button } => reply = self.on_press(device, button, context),
            ScreenEvent::Release { device, button } => self.runner.release(device, button),
            ScreenEvent::TimePassed => self.runner.update(context.now),
            ScreenEvent::Intent(Intent::Point(_)) => {}
            ScreenEvent::Intent(_) | ScreenEvent::Interrupted => self.runner.stop(),
            _ => return Reply::Ignored,
        }
        let events = self.runner.take_events();
        context.feedback.play_all(self.presenter.present(self.runner.game(), &events).sounds);
        if self.runner.is_running() && self.game().is_over() {
            self.restart(context);
        }
        reply
    }

    /// None while it stands still.
    pub fn hints(&self, legend: Legend) -> Option<Vec<Hint>> {
        let mut hints = play::key_hints(self.game().setup(), &self.controls()?, Seat::FIRST, legend);
        hints.truncate(MOST_HINTS);
        let done = legend.hint(legend.button_for(Action::Pause), Text::HintDone);
        hints.push(Hint { intent: Some(Intent::Back), ..done });
        Some(hints)
    }

    pub fn deadline(&self) -> Option<Micros> {
        game_deadline(&self.runner, self.presenter.next_frame(self.game()))
    }

    pub fn controls(&self) -> Option<GameControls> {
        self.runner.is_running().then_some(self.controls)
    }
}
