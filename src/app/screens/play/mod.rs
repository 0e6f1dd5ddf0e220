//! The screen of a game in progress, from its start through pause to its result.

mod advice;
mod best;
mod pages;
mod pause;
mod practice;
mod restart;
mod result;
mod seats;
mod state;

use std::sync::Arc;

use crate::app::clipboard::{copy_position, pasted_fumen};
use crate::app::context::Context;
use crate::app::launch::{Launch, PracticeSettings};
use crate::app::question::Answer;
use crate::app::route::Route;
use crate::app::screen::{MouseAction, Reply, Screen, ScreenEvent, Shortcut, Status, game_title};
use crate::audio::{Music, Sound};
use crate::game::{EditedPosition, Event, Game, Key, Micros, Piece, Seat, Setup, TimedEvent};
use crate::input::{Action, Button, Device, Intent, SeatAction, SeatPads};
use crate::replay::{Header, Replay, Timeline};
use crate::run::{HeldButton, PlaybackSpeed, Runner};
use crate::store::Best;
use crate::ui::play::{self, GameLayout, GameView, Presenter};
use crate::ui::{Look, Painter, Text};
use crate::util::io::warn;
use crate::util::task::Task;
use advice::Advice;
use best::BestGame;
use pause::{PauseChoice, PauseMenu};
use practice::Practice;
use restart::Restart;
use result::{FinishedGame, ResultChoice, ResultMenu};
use seats::Seats;
use state::{PlayState, is_fresh_position};

const LEAD_IN: Micros = Micros::from_ms(1000);

/// What the launcher hands over.
pub struct NewGame {
    pub runner: Runner,
    pub header: Header,
    /// What a restart starts.
    pub launch: Launch,
    pub best: Task<Option<Best>>,
    /// Tells this game's music from the last one's.
    pub number: usize,
}

pub struct PlayScreen {
    runner: Runner,
    presenter: Presenter,
    header: Header,
    number: usize,
    seats: Seats,
    state: PlayState,
    best: BestGame,
    advice: Advice,
    /// Only where the mode allows edits.
    practice: Option<Practice>,
    restart: Restart,
}

/// Starting and stopping.
impl PlayScreen {
    /// The screen starts out paused.
    pub fn new(new: NewGame, context: &Context) -> Self {
        let NewGame { runner, header, launch, best, number } = new;
        let people = runner.game().seats().filter(|&seat| runner.local_input(seat).is_some()).collect();
        let mut practice = header.setup.mode().permissions().edit.then(Practice::default);
        if let Some(practice) = &mut practice {
            practice.pages.follow(runner.game(), context.texts);
        }
        Self {
            presenter: Presenter::new(runner.game(), people),
            seats: Seats::new(&header.setup, &launch, &context.devices),
            state: PlayState::Paused(PauseMenu::new(&header)),
            best: BestGame::new(best),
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

    fn setup(&self) -> &Setup {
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

    pub fn begin_take_over(&mut self, marker: Option<Piece>, now: Micros) {
        self.advice.marker = marker;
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

    fn run(&mut self, context: &mut Context) {
        self.state = PlayState::Running;
        self.runner.start(context.now, PlaybackSpeed::REAL);
        self.handle_events(context);
    }

    /// The game is played up to now first.
    fn pause(&mut self, context: &mut Context) {
        self.update(context);
        if self.state.is_playing() {
            self.runner.stop();
            self.state = PlayState::Paused(PauseMenu::new(&self.header));
        }
    }

    fn resume(&mut self, context: &mut Context) {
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
        }
    }

    pub fn can_continue(&self) -> bool {
        self.runner.is_recording()
    }

    /// Files the game, whether or not it is over.
    pub fn finish_recording(&mut self) {
        self.runner.finish();
    }

    fn restart_if_sure(&mut self, context: &mut Context) -> Reply {
        if self.restart.needs_asking(self.game(), context) {
            self.restart.ask(context);
            self.pause(context);
            return Reply::Handled;
        }
        self.restart.close_question(context);
        self.restart(self.restart.launch.seed)
    }

    fn restart(&mut self, seed: Option<u64>) -> Reply {
        self.restart_at(self.game().player(Seat::FIRST).edited_position(), seed)
    }

    /// Only practice has a position.
    fn restart_at(&mut self, position: Option<EditedPosition>, seed: Option<u64>) -> Reply {
        let settings = self.practice.as_ref().map(|practice| practice.settings(self.game(), position));
        let route = self.restart.route(seed, &self.runner, self.seats.controls.pads, settings);
        self.finish_recording();
        Reply::Open(route)
    }

    /// No replay may outgrow its limits. Practice goes on from the same position in a new one, and any other game ends.
    fn close_full_recording(&mut self, context: &mut Context) -> Reply {
        if self.practice.is_some() {
            context.toast(Text::NoticeNewRecording);
            return self.restart_at(self.game().player(Seat::FIRST).present_position(), self.restart.launch.seed);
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
    fn update(&mut self, context: &mut Context) {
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
        match self.game().countdown_digit() {
            unchanged if unchanged == digit => {}
            Some(_) => context.feedback.play(Sound::Count),
            None => context.feedback.play(Sound::Go),
        }
        self.handle_events(context);
    }

    /// Acts on all that has happened in the game since the last call.
    fn handle_events(&mut self, context: &mut Context) {
        let events = self.runner.take_events();
        context.feedback.play_all(self.presenter.present(self.runner.game(), &events));
        for event in &events {
            self.on_event(event, context);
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
            self.on_new_position(context);
        }
        let Event::Locked(lock) = timed.event else { return };
        if lock.clear.lines > 0 {
            self.best.compare_with(self.runner.session());
        }
        let Some(practice) = &self.practice else { return };
        practice.show_finesse(&lock, &mut self.advice, context);
        if practice.must_retry(&lock) {
            self.runner.tap(timed.seat, Key::Undo);
            // The trainer's own undo makes no sound, and keeps the advice.
            self.runner.take_events();
            self.runner.save();
            self.presenter.reset(self.runner.game());
        }
    }

    fn on_new_position(&mut self, context: &Context) {
        if let Some(practice) = &mut self.practice {
            practice.pages.follow(self.runner.game(), context.texts);
        }
        if self.state.is_playing() && is_fresh_position(self.game()) {
            self.runner.stop();
            self.state = PlayState::AwaitingKey;
        }
    }

    fn finished_game(&self) -> FinishedGame<'_> {
        FinishedGame { session: self.runner.session(), header: &self.header, best: self.best.record() }
    }

    fn layout(&self, context: &Context) -> GameLayout {
        let caption_lines = self.practice.as_ref().map_or(0, |practice| practice.pages.caption_lines);
        GameLayout::new(self.setup(), context.window).with_caption_lines(caption_lines)
    }
}

/// Input.
impl PlayScreen {
    fn on_press(&mut self, device: Device, button: Button, context: &mut Context) -> Reply {
        if self.seats.controls.native.pauses_by_space && button == Button::ESC {
            return Reply::Back;
        }
        let Some(pressed) = self.seats.controls.action_of(device, button, &context.settings.bindings) else {
            return Reply::Ignored;
        };
        match &mut self.state {
            PlayState::Paused(_) => self.on_press_in_pause(pressed.action, context),
            PlayState::Ended(result) => match result.on_press(button, pressed.action, context.now) {
                Some(choice) => self.follow_result(choice),
                None => Reply::Ignored,
            },
            _ => self.on_press_in_play(device, button, pressed, context),
        }
    }

    fn on_press_in_play(
        &mut self,
        device: Device,
        button: Button,
        pressed: SeatAction,
        context: &mut Context,
    ) -> Reply {
        let awaits_key = matches!(self.state, PlayState::AwaitingKey);
        match pressed.action {
            Action::Game(key @ (Key::Undo | Key::Redo)) if awaits_key => self.runner.tap(pressed.seat, key),
            Action::Game(key) => {
                if awaits_key {
                    self.run(context);
                }
                self.runner.press(pressed.seat, HeldButton { device, button, key });
            }
            Action::Pause => {
                context.feedback.play(Sound::Pause);
                self.pause(context);
            }
            Action::Restart => return self.restart_if_sure(context),
            Action::Hint => self.advice.show_hint(self.runner.game().well(pressed.seat), context.texts),
            Action::Mute | Action::Fullscreen => return Reply::Ignored,
        }
        Reply::Handled
    }

    fn on_press_in_pause(&mut self, action: Action, context: &mut Context) -> Reply {
        match action {
            Action::Pause => self.follow_pause(PauseChoice::Resume, context),
            Action::Restart => self.restart_if_sure(context),
            _ => Reply::Ignored,
        }
    }

    fn on_intent(&mut self, intent: Intent, context: &mut Context) -> Reply {
        let layout = self.layout(context);
        let tools = self.practice.as_ref().map_or(Vec::new(), |practice| practice.offered_tools(self.runner.game()));
        match &mut self.state {
            PlayState::Paused(menu) => match menu.on_intent(intent, &tools, &mut context.feedback) {
                Some(choice) => self.follow_pause(choice, context),
                None => Reply::Handled,
            },
            PlayState::Ended(result) => {
                let choice = result.on_intent(intent, &layout, &mut context.feedback);
                self.follow_result(choice)
            }
            PlayState::Running | PlayState::AwaitingKey => {
                let step = match intent {
                    Intent::PageUp => -1,
                    Intent::PageDown => 1,
                    _ => return Reply::Ignored,
                };
                let Some(practice) = &self.practice else { return Reply::Ignored };
                practice.turn_page(step, &mut self.runner);
                Reply::Handled
            }
            PlayState::LeadIn { .. } | PlayState::AwaitingBot => Reply::Ignored,
        }
    }

    fn follow_pause(&mut self, choice: PauseChoice, context: &mut Context) -> Reply {
        match (choice, &mut self.practice) {
            (PauseChoice::Resume, _) => {
                self.resume(context);
                Reply::Handled
            }
            (PauseChoice::Restart, _) => self.restart_if_sure(context),
            (PauseChoice::Tool(tool, row_action), Some(practice)) => {
                practice.use_tool(tool, row_action, &mut self.runner, context)
            }
            (PauseChoice::Tool(..), None) => Reply::Handled,
            (PauseChoice::Copy, _) => {
                copy_position(self.game().well(Seat::FIRST), context);
                Reply::Handled
            }
            (PauseChoice::Settings, _) => Reply::Open(Route::Settings),
            (PauseChoice::Leave, _) => Reply::Back,
        }
    }

    fn follow_result(&mut self, choice: ResultChoice) -> Reply {
        // A game stops before it is too long to open.
        let open = |route: fn(Arc<Timeline>) -> Route| {
            let timeline = Timeline::open(Replay::of(self.header.clone(), self.runner.session()));
            timeline.map_or(Reply::Handled, |timeline| Reply::Open(route(Arc::new(timeline))))
        };
        match choice {
            ResultChoice::Stay => Reply::Handled,
            ResultChoice::Restart => self.restart(self.restart.launch.seed),
            ResultChoice::NewGame => self.restart(None),
            ResultChoice::SamePieces => self.restart(Some(self.setup().seed)),
            ResultChoice::Watch => open(Route::Viewer),
            ResultChoice::Review => open(Route::Review),
            ResultChoice::Leave => Reply::Back,
        }
    }

    fn on_mouse(&mut self, x: i32, y: i32, action: MouseAction, context: &Context) -> Reply {
        let cell = self.layout(context).field(Seat::FIRST).cell_at(x, y);
        let (PlayState::Running | PlayState::AwaitingKey, Some(practice)) = (&self.state, &mut self.practice) else {
            return Reply::Ignored;
        };
        practice.paint(cell, action, &mut self.runner);
        Reply::Handled
    }

    fn on_shortcut(&mut self, shortcut: Shortcut, context: &mut Context) {
        let takes_keys = matches!(self.state, PlayState::Running | PlayState::AwaitingKey);
        match shortcut {
            Shortcut::Copy if self.state.hides_field() => context.toast(Text::NoticeHidden),
            Shortcut::Copy => copy_position(self.game().well(Seat::FIRST), context),
            Shortcut::Undo if takes_keys => self.runner.tap(Seat::FIRST, Key::Undo),
            Shortcut::Redo if takes_keys => self.runner.tap(Seat::FIRST, Key::Redo),
            Shortcut::Undo | Shortcut::Redo => {}
        }
    }

    fn on_paste(&mut self, text: &str, context: &mut Context) {
        if self.practice.is_none() || !self.runner.is_recording() {
            return context.toast(Text::NoticePracticeOnly);
        }
        if let Some(fumen) = pasted_fumen(text, context) {
            practice::paste(&fumen, &mut self.runner);
        }
    }

    fn on_answer(&mut self, answer: &Answer) {
        if let (Answer::Queue(pieces), Some(_)) = (answer, &self.practice) {
            practice::set_queue(pieces, &mut self.runner);
        }
    }
}

/// Drawing.
impl PlayScreen {
    fn caption(&self, context: &Context) -> Option<String> {
        let text = match (&self.state, &self.practice) {
            _ if self.seats.lacks_a_pad(&context.devices) => Text::VersusNeedsPad,
            (_, Some(practice)) => return Some(practice.caption(self.game(), &self.advice, context)),
            (PlayState::AwaitingKey, None) => Text::GameAwaitingKey,
            (PlayState::AwaitingBot, None) => Text::VersusAwaitingBot,
            (_, None) => return None,
        };
        Some(context.texts.get(text).into())
    }
}

impl Screen for PlayScreen {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let layout = self.layout(context);
        let seats = self.seats.views(&self.header, context);
        let caption = self.caption(context);
        let view = GameView {
            best: self.best.view(),
            is_hidden: self.state.hides_field(),
            has_overlay: !self.state.is_playing(),
            marker: self.advice.marker.or_else(|| self.practice.as_ref()?.marker(self.game())),
            banner: matches!(self.state, PlayState::LeadIn { .. }).then(|| context.texts.get(Text::GameReady)),
            caption: caption.as_deref(),
            ..GameView::new(self.game(), &self.presenter.effects, &seats)
        };
        play::draw(painter, &layout, &view);
        // Where Space and Esc have meanings of their own, they are the keys that a menu over the game shows.
        let shows_space = self.seats.controls.native.pauses_by_space && context.is_using_keyboard();
        match &self.state {
            PlayState::Paused(menu) => {
                let tools =
                    self.practice.as_ref().map_or(Vec::new(), |practice| practice.tool_rows(self.game(), context));
                menu.draw(painter, &layout, tools, shows_space, context);
            }
            PlayState::Ended(result) => {
                result.draw(painter, &layout, self.finished_game(), shows_space, context.legend())
            }
            _ => {}
        }
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        let mut reply = Reply::Handled;
        match event {
            ScreenEvent::Press { device, button } => reply = self.on_press(device, button, context),
            ScreenEvent::Release { device, button } => self.runner.release(device, button),
            ScreenEvent::Intent(intent) => reply = self.on_intent(intent, context),
            ScreenEvent::Mouse { x, y, action } => reply = self.on_mouse(x, y, action, context),
            ScreenEvent::Shortcut(shortcut) => self.on_shortcut(shortcut, context),
            ScreenEvent::Pasted(text) => self.on_paste(text, context),
            ScreenEvent::Answered(answer) => self.on_answer(answer),
            ScreenEvent::TimePassed => self.update(context),
            ScreenEvent::Interrupted => self.pause(context),
            ScreenEvent::Typed(_) => reply = Reply::Ignored,
        }
        self.handle_events(context);
        let is_staying = matches!(reply, Reply::Handled | Reply::Ignored);
        if is_staying && self.runner.is_recording_full() { self.close_full_recording(context) } else { reply }
    }

    fn deadline(&self) -> Option<Micros> {
        match &self.state {
            PlayState::Running => {
                let next_frame = self.presenter.next_frame(self.game()).and_then(|time| self.runner.when(time));
                Micros::earliest([self.runner.deadline(), next_frame])
            }
            PlayState::LeadIn { until } => Some(*until),
            PlayState::AwaitingKey | PlayState::AwaitingBot | PlayState::Paused(_) => None,
            PlayState::Ended(result) => result.deadline(&self.presenter.effects),
        }
    }

    fn status(&self, context: &Context) -> Status {
        let game = self.game();
        let mut status = Status {
            theme: Look::of(self.setup().rules()).theme,
            controls: self.state.is_playing().then_some(self.seats.controls),
            ..Status::default()
        };
        if self.runner.is_running() && game.now() >= Micros::ZERO && !game.is_over() {
            status.music = Music::Playing { game: self.number, hurried: play::is_stack_high(game.well(Seat::FIRST)) };
        }
        let state = match self.state {
            PlayState::Paused(_) => " - Paused",
            _ if game.is_over() => " - Game Over",
            _ => "",
        };
        status.window.title = game_title(game) + state;
        status.window.extent = self.layout(context).extent;
        status.window.is_playing = self.state.is_playing();
        status
    }
}
