//! The screen of a game in progress, from its start through pause to its result.

mod advice;
mod best;
mod pause;
mod practice;
mod result;

use std::sync::mpsc::Receiver;

use crate::app::clipboard::copy_position;
use crate::app::confirmation::Confirmation;
use crate::app::context::{Context, Devices};
use crate::app::launch::{CarryOver, Launch, ToolSettings};
use crate::app::question::Answer;
use crate::app::route::Route;
use crate::app::screen::{MouseAction, Reply, Screen, ScreenEvent, Shortcut, Status, game_title};
use crate::audio::{Music, Sound};
use crate::game::{Contest, Event, Game, Key, Micros, Piece, Seat, Setup, TimedEvent};
use crate::input::{Action, Button, Device, GameControls, Intent, SeatAction, Seating};
use crate::replay::{Header, Replay};
use crate::run::{HeldButton, PlaybackSpeed, Runner};
use crate::store::Best;
use crate::ui::play::{self, GameLayout, GameView, Presenter, SeatView};
use crate::ui::{Look, Painter, Text, words};
use crate::util::io::warn;
use advice::Advice;
use best::BestGame;
use pause::{PauseChoice, PauseMenu};
use practice::Practice;
use result::{FinishedGame, ResultChoice, ResultMenu};

const LEAD_IN: Micros = Micros::from_ms(1000);
/// A pad asks before it restarts a game that is longer than this.
const LONG_GAME: Micros = Micros::from_ms(20_000);

enum PlayState {
    Running,
    /// The field is on show again, and play picks up at this time.
    LeadIn {
        until: Micros,
    },
    Paused(PauseMenu),
    Ended(ResultMenu),
}

/// What the launcher hands over.
pub struct NewGame {
    pub runner: Runner,
    pub header: Header,
    /// What a restart starts.
    pub launch: Launch,
    pub best: Receiver<Best>,
    /// Tells this game's music from the last one's.
    pub number: usize,
}

pub struct PlayScreen {
    runner: Runner,
    presenter: Presenter,
    header: Header,
    launch: Launch,
    number: usize,
    controls: GameControls,
    state: PlayState,
    best: BestGame,
    advice: Advice,
    /// Only where the mode allows edits.
    practice: Option<Practice>,
    restart_question: Confirmation,
}

/// Starting and stopping.
impl PlayScreen {
    /// The screen starts out paused.
    pub fn new(new: NewGame, devices: &Devices) -> Self {
        let NewGame { runner, header, launch, best, number } = new;
        let seating = if launch.is_between_people() {
            launch.seating.unwrap_or(Seating::for_two(devices.pads))
        } else {
            Seating::Solo
        };
        let people = runner.game().seats().filter(|&seat| runner.local_input(seat).is_some()).collect();
        Self {
            presenter: Presenter::new(runner.game(), people),
            controls: Look::controls(&header.setup, seating),
            state: PlayState::Paused(PauseMenu::default()),
            best: BestGame::new(best),
            advice: Advice::default(),
            practice: header.setup.mode().permissions().edit.then(Practice::default),
            restart_question: Confirmation::default(),
            runner,
            header,
            launch,
            number,
        }
    }

    pub fn game(&self) -> &Game {
        self.runner.game()
    }

    fn setup(&self) -> &Setup {
        &self.header.setup
    }

    /// `tools` are those of the game that was restarted.
    pub fn begin_new_game(&mut self, tools: Option<ToolSettings>, context: &mut Context) {
        if let Some(practice) = &mut self.practice {
            practice.load_pages(self.launch.pages.clone(), &mut self.runner, &mut self.advice, context.texts);
            if let Some(tools) = tools {
                practice.apply_tool_settings(tools, &mut self.runner);
            }
        }
        self.run(context);
        if self.game().countdown_digit().is_some() {
            context.feedback.play(Sound::Count);
        }
    }

    pub fn begin_take_over(&mut self, marker: Option<Piece>, now: Micros) {
        self.advice.marker = marker;
        self.state = PlayState::LeadIn { until: now + LEAD_IN };
    }

    fn run(&mut self, context: &mut Context) {
        self.state = PlayState::Running;
        self.runner.start(context.now, PlaybackSpeed::REAL);
        self.handle_events(context);
    }

    fn is_playing(&self) -> bool {
        matches!(self.state, PlayState::Running | PlayState::LeadIn { .. })
    }

    /// The game is played up to now first.
    fn pause(&mut self, context: &mut Context) {
        self.update(context);
        if self.is_playing() {
            self.runner.stop();
            self.state = PlayState::Paused(PauseMenu::default());
        }
    }

    fn resume(&mut self, context: &mut Context) {
        if self.controls.native.pauses_by_space {
            self.run(context);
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

    /// On a pad, Restart lies beside Pause, and a soft drop and a turn choose it in the pause menu. A long game is too
    /// much to lose to such a slip.
    fn restart_if_sure(&mut self, context: &mut Context) -> Reply {
        let is_long = self.setup().mode().contest() != Contest::Race && self.game().now() > LONG_GAME;
        let needs_asking = is_long && !context.is_using_keyboard();
        if needs_asking && !self.restart_question.is_asking(&context.feedback) {
            self.restart_question.ask(Text::PauseConfirmRestart, context);
            self.pause(context);
            return Reply::Handled;
        }
        self.restart_question.agree(&mut context.feedback);
        self.restart(self.launch.seed)
    }

    fn restart(&mut self, seed: Option<u64>) -> Reply {
        let mut launch = Launch { seed, ..self.launch.clone() };
        if let Some(practice) = &self.practice {
            launch.pages = practice.pages().to_vec();
        }
        let carried = CarryOver {
            inputs: self
                .game()
                .seats()
                .map(|seat| self.runner.local_input(seat).cloned().unwrap_or_default())
                .collect(),
            tools: self.practice.as_ref().map(|practice| practice.tool_settings(self.game())),
        };
        self.finish_recording();
        Reply::Open(Route::Restart(Box::new(launch), carried))
    }
}

/// Following the game.
impl PlayScreen {
    fn update(&mut self, context: &mut Context) {
        self.best.poll();
        self.seat_new_pads(context.devices.pads);
        match &mut self.state {
            PlayState::Running => self.advance(context),
            PlayState::LeadIn { until } if *until <= context.now => self.run(context),
            PlayState::Ended(result) => result.update(context.now, &mut self.presenter.effects),
            PlayState::LeadIn { .. } | PlayState::Paused(_) => {}
        }
    }

    /// Pads are found only after the window has opened. One that goes later keeps its seat, for when it is back.
    fn seat_new_pads(&mut self, pads: usize) {
        let is_open_to_pads = self.launch.is_between_people() && self.launch.seating.is_none();
        let is_waiting = self.game().countdown_digit().is_some() || matches!(self.state, PlayState::Paused(_));
        if is_open_to_pads && is_waiting && pads > self.controls.seating.pads_needed() {
            self.controls.seating = Seating::for_two(pads);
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
        if matches!(self.state, PlayState::Running) && (is_over || self.runner.is_at_time_limit()) {
            self.finish_recording();
            self.state = PlayState::Ended(ResultMenu::new(self.finished_game(), context));
        }
    }

    fn on_event(&mut self, timed: &TimedEvent, context: &mut Context) {
        if matches!(timed.event, Event::Locked(_) | Event::Undone | Event::Redone) {
            self.runner.save();
            self.advice = Advice::default();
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

    fn finished_game(&self) -> FinishedGame<'_> {
        FinishedGame { session: self.runner.session(), header: &self.header, best: self.best.record() }
    }

    fn layout(&self, context: &Context) -> GameLayout {
        GameLayout::new(self.setup(), context.window)
    }
}

/// Input.
impl PlayScreen {
    fn on_press(&mut self, device: Device, button: Button, context: &mut Context) -> Reply {
        if self.controls.native.pauses_by_space && button == Button::ESC {
            return Reply::Back;
        }
        let Some(pressed) = self.controls.action_of(device, button, &context.settings.bindings) else {
            return Reply::Ignored;
        };
        match &mut self.state {
            PlayState::Running | PlayState::LeadIn { .. } => self.on_press_in_play(device, button, pressed, context),
            PlayState::Paused(_) => self.on_press_in_pause(pressed.action, context),
            PlayState::Ended(result) => match result.on_press(button, pressed.action, context.now) {
                Some(choice) => self.follow_result(choice),
                None => Reply::Ignored,
            },
        }
    }

    fn on_press_in_play(
        &mut self,
        device: Device,
        button: Button,
        pressed: SeatAction,
        context: &mut Context,
    ) -> Reply {
        match pressed.action {
            Action::Game(key) => self.runner.press(pressed.seat, HeldButton { device, button, key }),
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
            Action::Restart if self.restart_question.is_asking(&context.feedback) => self.restart_if_sure(context),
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
            PlayState::Running => {
                let step = match intent {
                    Intent::PageUp => -1,
                    Intent::PageDown => 1,
                    _ => return Reply::Ignored,
                };
                let Some(practice) = &mut self.practice else { return Reply::Ignored };
                practice.turn_page(step, &mut self.runner, &mut self.advice, context.texts);
                Reply::Handled
            }
            PlayState::LeadIn { .. } => Reply::Ignored,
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
                practice.use_tool(tool, row_action, &mut self.runner, &mut self.advice, context)
            }
            (PauseChoice::Tool(..), None) => Reply::Handled,
            (PauseChoice::Settings, _) => Reply::Open(Route::Settings),
            (PauseChoice::Leave, _) => Reply::Back,
        }
    }

    fn follow_result(&mut self, choice: ResultChoice) -> Reply {
        let replay = || Box::new(Replay::of(self.header.clone(), self.runner.session()));
        match choice {
            ResultChoice::Stay => Reply::Handled,
            ResultChoice::Restart => self.restart(self.launch.seed),
            ResultChoice::NewGame => self.restart(None),
            ResultChoice::SamePieces => self.restart(Some(self.setup().seed)),
            ResultChoice::Watch => Reply::Open(Route::Viewer(replay())),
            ResultChoice::Review => Reply::Open(Route::Review(replay())),
            ResultChoice::Leave => Reply::Back,
        }
    }

    fn on_mouse(&mut self, x: i32, y: i32, action: MouseAction, context: &Context) -> Reply {
        let cell = self.layout(context).field(Seat::FIRST).cell_at(x, y);
        let (PlayState::Running, Some(practice)) = (&self.state, &mut self.practice) else { return Reply::Ignored };
        practice.paint(cell, action, &mut self.runner);
        Reply::Handled
    }

    fn on_shortcut(&mut self, shortcut: Shortcut, context: &mut Context) {
        match shortcut {
            Shortcut::Copy => copy_position(self.game().well(Seat::FIRST), context),
            Shortcut::Undo if self.runner.is_running() => self.runner.tap(Seat::FIRST, Key::Undo),
            Shortcut::Redo if self.runner.is_running() => self.runner.tap(Seat::FIRST, Key::Redo),
            Shortcut::Undo | Shortcut::Redo => {}
        }
    }

    fn on_paste(&mut self, text: &str, context: &mut Context) {
        match &mut self.practice {
            Some(practice) if self.runner.is_recording() => {
                practice.paste(text, &mut self.runner, &mut self.advice, context)
            }
            _ => context.toast(Text::NoticePracticeOnly),
        }
    }

    fn on_answer(&mut self, answer: &Answer) {
        if let (Answer::Queue(pieces), Some(_)) = (answer, &self.practice) {
            practice::set_queue(pieces, &mut self.runner, &mut self.advice);
        }
    }
}

/// Drawing.
impl PlayScreen {
    fn seat_views(&self, context: &Context) -> Vec<SeatView> {
        let view = |(seat, name)| SeatView {
            name,
            hints: play::key_hints(self.setup(), &self.controls, seat, context.legend()),
        };
        self.game().seats().zip(words::seat_names(&self.header, context.texts)).map(view).collect()
    }

    fn caption(&self, context: &Context) -> Option<&str> {
        if context.devices.pads < self.controls.seating.pads_needed() {
            return Some(context.texts.get(Text::VersusNeedsPad));
        }
        self.practice.as_ref().map(|_| practice::caption(self.game(), &self.advice, context))
    }
}

impl Screen for PlayScreen {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let layout = self.layout(context);
        let seats = self.seat_views(context);
        let is_paused = matches!(self.state, PlayState::Paused(_));
        let view = GameView {
            best: self.best.view(),
            is_hidden: is_paused && self.setup().mode().contest() != Contest::Casual,
            has_overlay: !self.is_playing(),
            marker: self.advice.marker,
            banner: matches!(self.state, PlayState::LeadIn { .. }).then(|| context.texts.get(Text::GameReady)),
            caption: self.caption(context),
            ..GameView::new(self.game(), &self.presenter.effects, &seats)
        };
        play::draw(painter, &layout, &view);
        // Where Space and Esc have meanings of their own, they are the keys that a menu over the game shows.
        let shows_space = self.controls.native.pauses_by_space && context.is_using_keyboard();
        match &self.state {
            PlayState::Paused(menu) => {
                let tools =
                    self.practice.as_ref().map_or(Vec::new(), |practice| practice.tool_rows(self.game(), context));
                menu.draw(painter, &layout, tools, shows_space, context.legend());
            }
            PlayState::Ended(result) => {
                result.draw(painter, &layout, self.finished_game(), shows_space, context.legend())
            }
            PlayState::Running | PlayState::LeadIn { .. } => {}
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
        reply
    }

    fn deadline(&self) -> Option<Micros> {
        match &self.state {
            PlayState::Running => {
                let next_frame = self.presenter.next_frame(self.game()).and_then(|time| self.runner.when(time));
                Micros::earliest([self.runner.deadline(), next_frame])
            }
            PlayState::LeadIn { until } => Some(*until),
            PlayState::Paused(_) => None,
            PlayState::Ended(result) => result.deadline(&self.presenter.effects),
        }
    }

    fn status(&self, context: &Context) -> Status {
        let game = self.game();
        let mut status = Status {
            theme: Look::of(self.setup().rules()).theme,
            key_schemes: self.controls.seating.key_schemes(),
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
        status.window.is_playing = self.is_playing();
        status
    }
}
