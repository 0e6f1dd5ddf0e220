//! The screen of a game in progress, from its start through pause to its result.

mod advice;
mod best;
mod brush;
mod finder;
mod finished;
mod flow;
mod input;
mod pages;
mod pause;
mod picture;
mod practice;
mod restart;
mod result;
mod rival;
mod seats;
mod state;
mod tools;

pub use flow::{NewGame, PlayScreen};

use crate::app::context::Context;
use crate::app::screen::{Activity, Reply, Screen, ScreenEvent, Status, game_deadline, game_title};
use crate::audio::Music;
use crate::game::{Micros, Seat};
use crate::ui::play;
use crate::ui::{Look, Painter, places};
use rival::Rival;
use state::PlayState;

impl Screen for PlayScreen {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        picture::draw(self, painter, context);
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        input::handle(self, event, context)
    }

    fn deadline(&self) -> Option<Micros> {
        match &self.state {
            PlayState::Running => {
                let rival_moves = self.rival.as_ref().and_then(Rival::next_move);
                game_deadline(&self.runner, Micros::earliest([self.presenter.next_frame(self.game()), rival_moves]))
            }
            PlayState::LeadIn { until } => Some(*until),
            PlayState::AwaitingKey | PlayState::AwaitingBot | PlayState::Paused(_) => None,
            PlayState::Ended(result) => result.deadline(&self.presenter.effects),
        }
    }

    fn status(&self, context: &Context) -> Status {
        let game = self.game();
        let place = places::of_game(game, self.header.opponent.as_ref());
        let mut status = Status {
            place,
            activity: match self.state {
                PlayState::Paused(_) => Activity::Paused,
                PlayState::Running | PlayState::LeadIn { .. } if !game.is_over() => Activity::Running,
                _ => Activity::Waiting,
            },
            music: Music::Paused,
            theme: Look::of(self.setup().rules()).theme,
            controls: self.state.is_playing().then_some(self.seats.controls),
            ..Status::default()
        };
        if self.runner.is_running() && game.now() >= Micros::ZERO && !game.is_over() {
            let hurried = play::is_stack_high(game.well(Seat::FIRST));
            let tune = places::tune(context.settings.place.unwrap_or(place));
            status.music = Music::Playing { tune, game: self.number, hurried };
        }
        let suffix = match self.state {
            PlayState::Paused(_) => " - Paused",
            _ if game.is_over() => " - Game Over",
            _ => "",
        };
        status.window.title = game_title(game) + suffix;
        status.window.is_playing = self.state.is_playing();
        status
    }
}
