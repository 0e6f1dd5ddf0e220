//! The game's screen as it starts, follows the game, pauses and ends.

use super::advice::Advice;
use super::best::BestGame;
use super::finished::FinishedGame;
use super::pause::PauseMenu;
use super::practice::{self, Practice};
use super::restart::Restart;
use super::result::ResultMenu;
use super::rival::Rival;
use super::seats::Seats;
use super::state::{PlayState, is_fresh_position};
use crate::app::carry_over::PracticeSettings;
use crate::app::context::Context;
use crate::app::launch::{Launch, TakeOver};
use crate::app::route::Route;
use crate::app::screen::Reply;
use crate::audio::Sound;
use crate::game::{EditedPosition, Event, Game, Key, Lock, Micros, Seat, Setup, TimedEvent};
use crate::input::SeatPads;
use crate::replay::Header;
use crate::run::{PlaybackSpeed, Runner};
use crate::store::Best;
use crate::ui::Text;
use crate::ui::play::{GameLayout, Presenter, Reaction};
use crate::util::io::warn;
use crate::util::task::{Task, Waker};

const LEAD_IN: Micros = Micros::from_ms(1000);
/// A restart of practice keeps so many positions, so that a stray edit before it can still be undone.
const POSITIONS_KEPT: usize = 20;

/// What the launcher hands over.
pub struct NewGame {
    pub runner: Runner,
    pub header: Header,
    /// What a restart starts.
    pub launch: Launch,
    pub best: Task<Option<Best>>,
    /// Tells this game's music from the last one's.
    pub number: usize,
    pub waker: Waker,
}

pub struct PlayScreen {
    pub(super) runner: Runner,
    pub(super) presenter: Presenter,
    pub(super) header: Header,
    pub(super) number: usize,
    pub(super) seats: Seats,
    pub(super) state: PlayState,
    pub(super) best: BestGame,
    pub(super) rival: Option<Rival>,
    pub(super) advice: Advice,
    /// Only where the mode allows edits.
    pub(super) practice: Option<Practice>,
    pub(super) restart: Restart,
}

/// Starting and stopping.
impl PlayScreen {
    /// The screen starts out paused.
    pub fn new(new: NewGame, context: &Context) -> Self {
        let NewGame { runner, header, launch, best, number, waker } = new;
        let people = runner.game().seats().filter(|&seat| runner.local_input(seat).is_some()).collect();
        let mut practice = header.setup.mode().permissions().edit.then(|| Practice::new(header.setup.rules(), waker));
        if let Some(practice) = &mut practice {
            practice.pages.follow(runner.game(), context.texts);
        }
        Self {
            presenter: Presenter::new(runner.game(), people),
            seats: Seats::new(&header.setup, &launch, &context.devices),
            state: PlayState::Paused(PauseMenu::new(&header)),
            best: BestGame::new(best, launch.rival.is_some()),
            rival: launch.rival.as_ref().map(Rival::new),
            advice: Advice::default(),
            restart: Restart::new(launch),
            practice,
            runner,
            header,
            number,
        }
    }

    pub fn game(&self) -> &Game {
        self.runner.game()
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.header.setup
    }

    /// `pads` and `settings` are those of the game that was restarted.
    pub fn begin_new_game(
        &mut self,
        pads: Option<SeatPads>,
        settings: Option<PracticeSettings>,
        context: &mut Context,
    ) {
        if let Some(pads) = pads {
            self.seats.controls.pads = pads;
        }
        match (&mut self.practice, settings, &self.restart.launch.fumen) {
            (Some(practice), Some(settings), _) => practice.apply_settings(settings, &mut self.runner),
            (Some(_), None, Some(fumen)) => practice::start_from(fumen, &mut self.runner),
            _ => {}
        }
        self.run_when_ready(context);
        self.handle_events(context);
        if self.runner.is_running() && self.game().countdown_digit().is_some() {
            context.feedback.play(Sound::Count);
        }
    }

    pub fn begin_take_over(&mut self, start: TakeOver, now: Micros) {
        self.restart.take_over = Some(start);
        self.state = PlayState::LeadIn { until: now + LEAD_IN };
    }

    fn run_when_ready(&mut self, context: &mut Context) {
        if !self.runner.is_everyone_ready() {
            self.state = PlayState::AwaitingBot;
        } else if is_fresh_position(self.game()) {
            self.state = PlayState::AwaitingKey;
        } else {
            self.run(context);
        }
    }

    /// The key comes a moment after the position, so that the replay can show the position untouched.
    pub(super) fn run_for_first_key(&mut self, context: &mut Context) {
        self.runner.skip(Micros::from_ms(1));
        self.run(context);
    }

    fn run(&mut self, context: &mut Context) {
        self.state = PlayState::Running;
        self.runner.start(context.now, PlaybackSpeed::REAL);
        self.handle_events(context);
    }

    /// The game is played up to now first.
    pub(super) fn pause(&mut self, context: &mut Context) {
        self.update(context);
        if self.state.is_playing() {
            self.runner.stop();
            self.state = PlayState::Paused(PauseMenu::new(&self.header));
        }
    }

    pub(super) fn resume(&mut self, context: &mut Context) {
        self.restart.close_question(context);
        if self.seats.controls.native.pauses_by_space || is_fresh_position(self.game()) {
            self.run_when_ready(context);
        } else {
            self.state = PlayState::LeadIn { until: context.now + LEAD_IN };
        }
    }

    /// Called as the screen closes. A game that is not over can be continued later.
    pub fn leave(&mut self, context: &mut Context) {
        self.pause(context);
        if self.game().is_over() {
            self.finish_recording();
        } else if self.state.is_paused() {
            // Continue must not open on Leave.
            self.state = PlayState::Paused(PauseMenu::new(&self.header));
        }
    }

    pub fn can_continue(&self) -> bool {
        self.runner.is_recording()
    }

    /// Files the game, whether or not it is over.
    pub fn finish_recording(&mut self) {
        self.runner.finish();
    }

    pub(super) fn restart_if_sure(&mut self, context: &mut Context) -> Reply {
        let is_agreed = self.restart.confirm(self.runner.game(), context);
        if !is_agreed {
            self.pause(context);
            return Reply::Handled;
        }
        self.restart_as_started()
    }

    /// A game that was taken over goes back to that moment. Practice has its own positions to go back to.
    pub(super) fn restart_as_started(&mut self) -> Reply {
        match self.restart.take_over.take() {
            Some(start) if self.practice.is_none() => {
                self.finish_recording();
                Reply::Open(Route::TakeOver(Box::new(start)))
            }
            _ => self.restart(self.restart.launch.seed),
        }
    }

    pub(super) fn restart(&mut self, seed: Option<u64>) -> Reply {
        let positions = self.game().player(Seat::FIRST).edited_positions().take(POSITIONS_KEPT).collect();
        self.restart_at(positions, seed)
    }

    /// Only practice has positions.
    fn restart_at(&mut self, positions: Vec<EditedPosition>, seed: Option<u64>) -> Reply {
        let settings = self.practice.as_ref().map(|practice| practice.settings(self.game(), positions));
        let route = self.restart.route(seed, &self.runner, self.seats.controls.pads, settings);
        self.finish_recording();
        Reply::Open(route)
    }

    /// No replay may outgrow its limits. Practice goes on from the same position in a new one, and any other game ends.
    pub(super) fn close_full_recording(&mut self, context: &mut Context) -> Reply {
        if self.practice.is_some() {
            context.toast(Text::NoticeNewRecording);
            let present = self.game().player(Seat::FIRST).present_position();
            return self.restart_at(Vec::from_iter(present), self.restart.launch.seed);
        }
        context.toast(Text::NoticeRecordingFull);
        self.show_result(context);
        Reply::Handled
    }

    fn show_result(&mut self, context: &mut Context) {
        self.finish_recording();
        self.state = PlayState::Ended(ResultMenu::new(self.finished_game(), context));
    }
}

/// Following the game.
impl PlayScreen {
    pub(super) fn update(&mut self, context: &mut Context) {
        self.best.poll();
        let may_reseat = self.game().countdown_digit().is_some() || self.state.is_paused();
        self.seats.follow(&context.devices, may_reseat);
        match &mut self.state {
            PlayState::Running => self.advance(context),
            PlayState::LeadIn { until } if *until <= context.now => self.run_when_ready(context),
            PlayState::AwaitingBot => self.run_when_ready(context),
            PlayState::Ended(result) => result.update(context.now, &mut self.presenter.effects),
            PlayState::LeadIn { .. } | PlayState::AwaitingKey | PlayState::Paused(_) => {}
        }
    }

    fn advance(&mut self, context: &mut Context) {
        let digit = self.game().countdown_digit();
        self.runner.update(context.now);
        for cause in self.runner.take_forfeits() {
            warn(format!("the bot forfeits: {cause}"));
            context.feedback.toast(&context.texts.fill(Text::VersusForfeit, &[&cause]));
        }
        context.feedback.play_countdown(digit, self.game().countdown_digit());
        self.handle_events(context);
    }

    /// Acts on all that has happened in the game since the last call.
    pub(super) fn handle_events(&mut self, context: &mut Context) {
        if let Some(rival) = &mut self.rival {
            rival.follow(self.runner.game());
        }
        let events = self.runner.take_events();
        let Reaction { sounds, rumbles } = self.presenter.present(self.runner.game(), &events);
        context.feedback.play_all(sounds);
        for (seat, rumble) in rumbles {
            self.seats.rumble(seat, rumble, context);
        }
        for event in &events {
            self.on_event(event, context);
        }
        if let Some(finder) = self.practice.as_mut().and_then(|practice| practice.finder.as_mut()) {
            finder.follow(self.runner.game().well(Seat::FIRST));
        }
        // Where undo is allowed there is no result, since the player may take the last piece back.
        let is_over = self.game().is_over() && !self.setup().mode().permissions().undo;
        if matches!(self.state, PlayState::Running) && is_over {
            self.show_result(context);
        }
    }

    fn on_event(&mut self, timed: &TimedEvent, context: &mut Context) {
        let has_new_position = timed.event == Event::Edited || timed.event.is_jump();
        if has_new_position || matches!(timed.event, Event::Locked(_)) {
            self.runner.save();
            self.advice = Advice::default();
        }
        if has_new_position {
            self.on_new_position(timed.event.is_jump(), context);
        }
        if let Event::Locked(lock) = &timed.event {
            self.on_lock(timed.seat, lock, context);
        }
    }

    fn on_lock(&mut self, seat: Seat, lock: &Lock, context: &mut Context) {
        if lock.clear.lines > 0 {
            self.best.compare_with(self.runner.session());
        }
        let Some(practice) = &self.practice else { return };
        practice.show_finesse(lock, &mut self.advice, context);
        if practice.must_retry(lock) {
            self.runner.tap(seat, Key::Undo);
            // The trainer's own undo makes no sound, and keeps the advice.
            self.runner.take_events();
            self.runner.save();
            self.presenter.reset(self.runner.game());
        }
    }

    /// After an undo the piece waits too, since under fast gravity it would lock again at once.
    fn on_new_position(&mut self, is_undo_or_redo: bool, context: &Context) {
        if let Some(practice) = &mut self.practice {
            practice.pages.follow(self.runner.game(), context.texts);
        }
        if self.state.is_playing() && (is_undo_or_redo || is_fresh_position(self.game())) {
            self.runner.stop();
            self.state = PlayState::AwaitingKey;
        }
    }

    pub(super) fn finished_game(&self) -> FinishedGame<'_> {
        FinishedGame {
            session: self.runner.session(),
            header: &self.header,
            best: self.best.get(),
            has_rival: self.rival.is_some(),
        }
    }

    /// Blocks until the perfect-clear finder has its answer.
    #[cfg(test)]
    pub fn wait_for_finder(&mut self) {
        if let Some(finder) = self.practice.as_mut().and_then(|practice| practice.finder.as_mut()) {
            finder.wait();
        }
    }

    pub(super) fn layout(&self, context: &Context) -> GameLayout {
        let caption_lines = self.practice.as_ref().map_or(0, |practice| practice.pages.caption_lines);
        GameLayout::new(self.setup(), context.area(), caption_lines)
    }
}
