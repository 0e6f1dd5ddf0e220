//! Runs a game: follows the clock, lets each seat's controller act, and keeps the recording up to date.

use std::sync::Arc;

use super::clock::{GameClock, PlaybackSpeed};
use super::controller::{earliest_deadline, play_until};
use super::playback::Playback;
use super::{Controller, HeldButton, LocalInput};
use crate::bot::ForfeitCause;
use crate::game::{Change, Edit, Game, Key, Micros, Seat, Session, TimedEvent};
use crate::input::{Button, Device};
use crate::replay::{Snapshot, Timeline};
use crate::store::Journal;

/// A replay goes back to its timeline's snapshots after this many entries, so as not to hold a second copy of the game.
const MOST_REPLAYED: usize = 10_000;

/// It begins stopped. `now` is always the program's time, and `time` the game's.
pub struct Runner {
    session: Session,
    /// One for each seat.
    controllers: Vec<Controller>,
    /// None while it is stopped.
    clock: Option<GameClock>,
    /// Set if it plays a replay.
    timeline: Option<Arc<Timeline>>,
    journal: Option<Journal>,
    forfeits: Vec<ForfeitCause>,
}

impl Runner {
    /// The game is recorded if it has a journal.
    pub fn new(session: Session, controllers: Vec<Controller>, journal: Option<Journal>) -> Self {
        assert_eq!(controllers.len(), session.game().seats().count(), "each seat needs a controller");
        Self { session, controllers, clock: None, timeline: None, journal, forfeits: Vec::new() }
    }

    /// Plays a replay from `time` to its end.
    pub fn replaying(timeline: &Arc<Timeline>, time: Micros) -> Self {
        let Snapshot { game, applied } = timeline.seek(time);
        let controller = |seat| Controller::Playback(Playback::new(timeline.replay().log().clone(), seat, applied));
        let controllers = game.seats().map(controller).collect();
        Self { timeline: Some(timeline.clone()), ..Self::new(Session::from_snapshot(game), controllers, None) }
    }

    /// Plays the log of a game with one seat, and runs on after it.
    pub fn playing_back(played: &Session) -> Self {
        let controller = Controller::Playback(Playback::new(played.log().clone(), Seat::FIRST, 0));
        Self::new(Session::new(played.game().setup().clone()), vec![controller], None)
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn game(&self) -> &Game {
        self.session.game()
    }

    pub fn is_running(&self) -> bool {
        self.clock.is_some()
    }

    /// The game's time never passes its replay's end, or the length of the longest game.
    fn time_limit(&self) -> Micros {
        self.timeline.as_deref().map_or(Micros::LONGEST_GAME, Timeline::end)
    }

    pub fn is_at_time_limit(&self) -> bool {
        self.game().now() >= self.time_limit()
    }

    /// Whether the game must stop here, for its recording to stay within the limits of a replay.
    pub fn is_recording_full(&self) -> bool {
        let Some(journal) = &self.journal else { return false };
        self.is_at_time_limit() || self.session.is_nearly_too_long() || journal.is_full(&self.session)
    }

    pub fn start(&mut self, now: Micros, speed: PlaybackSpeed) {
        self.clock = Some(GameClock::start(now, self.game().now(), speed));
        for (seat, controller) in self.session.game().seats().zip(&mut self.controllers) {
            controller.start(seat, &mut self.session);
        }
    }

    /// Lets game time pass while the clock is stopped.
    pub fn skip(&mut self, time: Micros) {
        self.session.advance_to(self.game().now() + time);
    }

    /// Pause is not in the engine: the clock stops, and the log gets a release of every held key.
    pub fn stop(&mut self) {
        self.clock = None;
        for (seat, controller) in self.session.game().seats().zip(&mut self.controllers) {
            controller.release_keys(Some((seat, &mut self.session)));
        }
        self.save();
    }

    /// Stops for good, whether or not the game is over. Bots are dismissed and the recording is filed.
    pub fn finish(&mut self) {
        self.clock = None;
        self.controllers.fill_with(|| Controller::Vacant);
        if let Some(journal) = self.journal.take() {
            self.session.mark();
            journal.close(&self.session);
        }
    }

    /// False while an outside bot is starting up.
    pub fn is_everyone_ready(&self) -> bool {
        self.controllers.iter().all(Controller::is_ready)
    }

    /// False once it is finished.
    pub fn is_recording(&self) -> bool {
        self.journal.is_some()
    }

    /// When it next needs an update.
    pub fn deadline(&self) -> Option<Micros> {
        self.when(self.next_due()?)
    }

    /// When it next needs an update, in the game's time.
    pub fn next_due(&self) -> Option<Micros> {
        Micros::earliest([self.game().deadline(), earliest_deadline(&self.controllers)])
    }

    /// When the game will have got to `time`. None while it is stopped.
    pub fn when(&self, time: Micros) -> Option<Micros> {
        self.clock.map(|clock| clock.when(time.min(self.time_limit())))
    }

    /// Catches up with the clock.
    pub fn update(&mut self, now: Micros) {
        if let Some(clock) = self.clock {
            self.run_until(clock.read(now));
        }
    }

    /// Advances the game, stopping wherever a controller is due. It needs no clock.
    pub fn run_until(&mut self, time: Micros) {
        let time = time.min(self.time_limit());
        self.return_to_timeline_if_due(time);
        let forfeits = play_until(time, &mut self.session, &mut self.controllers, Seat::FIRST, |due| due);
        self.forfeits.extend(forfeits);
    }

    /// See [`MOST_REPLAYED`]. It skips to `time` if too many entries lie on the way for anybody to see them.
    fn return_to_timeline_if_due(&mut self, time: Micros) {
        let Some(timeline) = &self.timeline else { return };
        let now = self.game().now();
        let is_crowded = timeline.entries_until(time) > timeline.entries_until(now) + MOST_REPLAYED;
        if is_crowded || self.session.log().len() > MOST_REPLAYED {
            let from = if is_crowded { time } else { now };
            *self = Self { clock: self.clock, ..Self::replaying(timeline, from) };
        }
    }

    /// The input of the person at a seat. None if it is not a person's.
    pub fn local_input(&self, seat: Seat) -> Option<&LocalInput> {
        match &self.controllers[seat.0] {
            Controller::Local(input) => Some(input),
            _ => None,
        }
    }

    /// While it is stopped the button is only noted, and counts when it starts.
    pub fn press(&mut self, seat: Seat, pressed: HeldButton) {
        let is_running = self.is_running();
        if let Some(Controller::Local(input)) = self.controllers.get_mut(seat.0) {
            input.press(pressed, is_running.then_some((seat, &mut self.session)));
        }
    }

    pub fn release(&mut self, device: Device, button: Button) {
        let is_running = self.is_running();
        for (seat, controller) in self.session.game().seats().zip(&mut self.controllers) {
            if let Controller::Local(input) = controller {
                input.release(device, button, is_running.then_some((seat, &mut self.session)));
            }
        }
    }

    /// For a key that comes from a shortcut or a tool, not from a button.
    pub fn tap(&mut self, seat: Seat, key: Key) {
        self.session.tap(seat, key);
    }

    pub fn edit(&mut self, seat: Seat, edits: impl IntoIterator<Item = Edit>) {
        for edit in edits {
            self.session.enter(seat, Change::Edit(Box::new(edit)));
        }
        self.save();
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<TimedEvent> {
        self.session.take_events()
    }

    /// Why each bot that has forfeited since the last call did.
    pub fn take_forfeits(&mut self) -> Vec<ForfeitCause> {
        std::mem::take(&mut self.forfeits)
    }

    /// Brings the recording up to date. Stopping and editing do so by themselves.
    pub fn save(&mut self) {
        if let Some(journal) = &mut self.journal {
            self.session.mark();
            journal.extend(&self.session);
        }
    }

    /// Blocks until no bot is thinking, so that a test does not depend on how fast the machine is.
    #[cfg(test)]
    pub fn wait_for_bots(&mut self) {
        for controller in &mut self.controllers {
            if let Controller::Bot(driver) = controller {
                driver.wait_for_answer();
            }
        }
    }
}
