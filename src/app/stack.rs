//! The screens that are open. The top one is on show, and gets the events.

use std::any::Any;

use anyhow::Result;

use super::context::Context;
use super::launcher::Launcher;
use super::opening::OpeningReplay;
use super::route::Route;
use super::router::{Destination, resolve};
use super::screen::{Reply, Screen, ScreenEvent, Status};
use super::screens::{PlayScreen, RoomScreen, Title, Viewer};
use crate::game::Micros;

pub struct ScreenStack {
    /// The program ends when it is empty.
    screens: Vec<Box<dyn Screen>>,
    pub launcher: Launcher,
    /// Given up if another screen comes on show first.
    opening: Option<OpeningReplay>,
    has_changed: bool,
}

fn is<T: Screen>(screen: &dyn Screen) -> bool {
    (screen as &dyn Any).is::<T>()
}

impl ScreenStack {
    pub fn new(launcher: Launcher) -> Self {
        Self { screens: Vec::new(), launcher, opening: None, has_changed: false }
    }

    pub fn top(&self) -> Option<&dyn Screen> {
        self.screens.last().map(Box::as_ref)
    }

    #[cfg(test)]
    pub fn top_as<T: Screen>(&mut self) -> Option<&mut T> {
        (self.screens.last_mut()?.as_mut() as &mut dyn Any).downcast_mut()
    }

    pub fn is_on_title(&self) -> bool {
        self.top().is_some_and(is::<Title>)
    }

    pub fn status(&self, context: &Context) -> Option<Status> {
        self.top().map(|screen| screen.status(context))
    }

    pub fn deadline(&self) -> Option<Micros> {
        self.top()?.deadline()
    }

    /// The next deadline of a covered screen, or of a replay that is being opened.
    pub fn background_deadline(&self) -> Option<Micros> {
        let covered = self.screens.iter().rev().skip(1).filter(|screen| screen.runs_while_covered());
        let notice = self.opening.as_ref().and_then(|opening| opening.notice_at);
        Micros::earliest(covered.map(|screen| screen.deadline()).chain([notice]))
    }

    pub fn run_covered(&mut self, context: &mut Context) {
        for screen in self.screens.iter_mut().rev().skip(1).filter(|screen| screen.runs_while_covered()) {
            screen.handle(ScreenEvent::TimePassed, context);
        }
    }

    /// Whether another screen has come on show since the last call.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    pub fn open_first(&mut self, route: Route, context: &mut Context) -> Result<()> {
        if matches!(route, Route::Title | Route::Continue) {
            self.launcher.find_unfinished(&mut context.feedback);
        }
        let destination = resolve(route, &mut self.launcher, context)?;
        self.go_to(destination, context);
        self.launcher.look_up_experience();
        Ok(())
    }

    /// Hands the event to the screen on show, and goes where that replies. Says whether the screen had a use for it.
    pub fn dispatch(&mut self, event: ScreenEvent, context: &mut Context) -> bool {
        let Some(screen) = self.screens.last_mut() else { return false };
        match screen.handle(event, context) {
            Reply::Ignored => return false,
            Reply::Handled => {}
            Reply::Open(route) => self.open(route, context),
            Reply::Back => self.go_back(context),
            Reply::Answer(answer) => {
                self.go_back(context);
                self.dispatch(ScreenEvent::Answered(&answer), context);
            }
            Reply::Quit => self.quit(context),
        }
        true
    }

    /// If the screen cannot be made, a message says why.
    pub fn open(&mut self, route: Route, context: &mut Context) {
        let is_restart = matches!(route, Route::Restart(..));
        match resolve(route, &mut self.launcher, context) {
            Ok(destination) => self.go_to(destination, context),
            Err(error) => {
                context.feedback.toast_error(&error);
                // The old game's recording is closed already, so it cannot go on.
                if is_restart {
                    self.go_back(context);
                }
            }
        }
    }

    fn go_to(&mut self, destination: Destination, context: &mut Context) {
        match destination {
            Destination::Screen(screen) => self.push(screen, context),
            Destination::Replay(opening) => self.opening = Some(opening),
        }
    }

    /// Does nothing unless a replay file has just been read.
    pub fn show_opened_replay(&mut self, context: &mut Context) {
        let Some(result) = self.opening.as_mut().and_then(|opening| opening.poll(context)) else { return };
        self.opening = None;
        match result {
            Ok(viewer) => {
                self.dispatch(ScreenEvent::Interrupted, context);
                // A replay can be large, so one that is dropped on another takes its place.
                if self.top().is_some_and(is::<Viewer>) {
                    self.screens.pop();
                }
                self.push(Box::new(viewer), context);
            }
            Err(error) => context.feedback.toast_error(&error),
        }
    }

    fn push(&mut self, screen: Box<dyn Screen>, context: &mut Context) {
        if is::<PlayScreen>(screen.as_ref()) {
            let has_title = self.screens.first().is_some_and(|first| is::<Title>(first.as_ref()));
            self.close_above(usize::from(has_title), context);
            self.launcher.give_up_suspended();
        }
        self.screens.push(screen);
        self.opening = None;
        self.has_changed = true;
    }

    fn go_back(&mut self, context: &mut Context) {
        let leaves_game = self.top().is_some_and(is::<PlayScreen>);
        self.close_above(self.screens.len().saturating_sub(1), context);
        // The title is made anew, so that its first card is up to date.
        if leaves_game && self.is_on_title() {
            self.screens.pop();
            self.open(Route::Title, context);
        }
    }

    pub fn quit(&mut self, context: &mut Context) {
        self.close_above(0, context);
    }

    /// Closes all but the lowest `kept`. A game among them is handed to the launcher.
    fn close_above(&mut self, kept: usize, context: &mut Context) {
        for screen in self.screens.split_off(kept).into_iter().rev() {
            let is_room = is::<RoomScreen>(screen.as_ref());
            if let Ok(game) = (screen as Box<dyn Any>).downcast::<PlayScreen>() {
                self.launcher.put_aside(game, context);
            }
            if is_room {
                self.launcher.look_up_experience();
            }
        }
        self.opening = None;
        self.has_changed = true;
    }
}
