//! The replay viewer.

mod marks;
mod strip;

use std::sync::Arc;

use crate::app::clipboard::copy_position;
use crate::app::context::Context;
use crate::app::export::ExportSource;
use crate::app::launch::{Launch, TakeOver};
use crate::app::route::Route;
use crate::app::screen::{
    Activity, MouseAction, Reply, Screen, ScreenEvent, Shortcut, Status, game_deadline, game_title,
};
use crate::audio::Music;
use crate::film::TimeRange;
use crate::game::{Key, Micros, Seat};
use crate::input::{Button, Intent, Scancode};
use crate::replay::Timeline;
use crate::run::{PlaybackSpeed, Runner};
use crate::ui::play::{self, GameLayout, GameView, Presenter, SeatView};
use crate::ui::{Hint, Look, Painter, Text, places, words};
use marks::Marks;
use strip::{COMMANDS, Command, NEXT_SPEED, Strip};

/// Each speed is twice the one before.
const SLOWEST: PlaybackSpeed = PlaybackSpeed { quarters: 1 };
const FASTEST: PlaybackSpeed = PlaybackSpeed { quarters: 64 };
/// A fast replay is drawn no more often than this.
const SHORTEST_FRAME: Micros = Micros::from_ms(8);
/// How far PageUp and PageDown seek.
const SEEK_STEP: Micros = Micros::from_ms(10_000);

pub struct Viewer {
    timeline: Arc<Timeline>,
    /// Made anew at each seek.
    runner: Runner,
    presenter: Presenter,
    speed: PlaybackSpeed,
    updated_at: Micros,
    is_dragging: bool,
    marks: Marks,
}

impl Viewer {
    pub fn new(timeline: Arc<Timeline>, now: Micros) -> Self {
        let mut runner = Runner::replaying(&timeline, timeline.start());
        runner.start(now, PlaybackSpeed::REAL);
        let presenter = Presenter::new(runner.game(), vec![Seat::FIRST]);
        Self {
            timeline,
            runner,
            presenter,
            speed: PlaybackSpeed::REAL,
            updated_at: now,
            is_dragging: false,
            marks: Marks::default(),
        }
    }

    /// The moment of the game that is on show.
    fn position(&self) -> Micros {
        self.runner.game().now()
    }

    fn whole(&self) -> TimeRange {
        TimeRange::whole(&self.timeline)
    }

    fn play(&mut self, now: Micros) {
        self.runner.start(now, self.speed);
        self.updated_at = now;
    }

    fn seek(&mut self, time: Micros, now: Micros) {
        let was_playing = self.runner.is_running();
        self.runner = Runner::replaying(&self.timeline, time);
        self.presenter.reset(self.runner.game());
        if was_playing {
            self.play(now);
        }
    }

    fn previous_lock(&self) -> Micros {
        self.timeline.lock_times().iter().copied().rfind(|&at| at < self.position()).unwrap_or(self.timeline.start())
    }

    fn next_lock(&self) -> Micros {
        self.timeline.lock_times().iter().copied().find(|&at| at > self.position()).unwrap_or(self.timeline.end())
    }

    fn pause_at(&mut self, target: Micros, now: Micros) {
        self.runner.stop();
        self.seek(target, now);
    }

    fn play_or_pause(&mut self, now: Micros) {
        if self.runner.is_running() {
            return self.runner.stop();
        }
        if self.runner.is_at_time_limit() {
            self.seek(self.timeline.start(), now);
        }
        self.play(now);
    }

    fn set_speed(&mut self, quarters: i64, now: Micros) {
        self.speed = PlaybackSpeed { quarters: quarters.clamp(SLOWEST.quarters, FASTEST.quarters) };
        if self.runner.is_running() {
            self.play(now);
        }
    }

    fn take_over(&self, context: &mut Context) -> Reply {
        let game = self.runner.game();
        if game.is_over() || game.is_between_rounds() {
            context.toast(Text::ViewerIsOver);
            return Reply::Handled;
        }
        let header = self.timeline.replay().header.clone();
        let take_over = TakeOver { header, session: self.timeline.branch(self.position()) };
        Reply::Open(Route::TakeOver(Box::new(take_over)))
    }

    /// An online match names its players, and the player may be none of them.
    fn own_seat(&self, context: &Context) -> Option<Seat> {
        let players = &self.timeline.replay().header.players;
        if players.is_empty() {
            return Some(Seat::FIRST);
        }
        players.iter().position(|player| player.name == context.settings.online.name).map(Seat)
    }

    fn copy_position(&self, context: &mut Context) {
        copy_position(self.runner.game().well(Seat::FIRST), context);
    }

    fn carry_out(&mut self, command: Command, context: &mut Context) -> Reply {
        let timeline = self.timeline.clone();
        let moment = self.position();
        match command {
            Command::TakeOver | Command::PlayAgainst if timeline.replay().setup().is_online => {}
            Command::TakeOver => return self.take_over(context),
            Command::PlayAgainst => return Reply::Open(Route::Game(Box::new(Launch::against_rival(timeline)))),
            Command::MarkStart => self.marks.toggle_start(moment),
            Command::MarkEnd => self.marks.toggle_end(moment),
            Command::Review => {
                self.runner.stop();
                return Reply::Open(Route::Review(timeline, self.own_seat(context)));
            }
            Command::Export => {
                self.runner.stop();
                let range = self.marks.within(self.whole()).unwrap_or(self.whole());
                return Reply::Open(Route::Export(ExportSource::Watched { timeline, range, moment }));
            }
        }
        Reply::Handled
    }

    fn on_intent(&mut self, intent: Intent, context: &mut Context) -> Reply {
        if let Some(command) = COMMANDS.clicked(intent) {
            return self.carry_out(command, context);
        }
        let now = context.now;
        match intent {
            Intent::Back => return Reply::Back,
            // A pad has no Ctrl+C.
            Intent::Erase => self.copy_position(context),
            Intent::Confirm => self.play_or_pause(now),
            Intent::Left => self.pause_at(self.previous_lock(), now),
            Intent::Right => self.pause_at(self.next_lock(), now),
            NEXT_SPEED if self.speed == FASTEST => self.set_speed(SLOWEST.quarters, now),
            NEXT_SPEED | Intent::Up => self.set_speed(self.speed.quarters * 2, now),
            Intent::Down => self.set_speed(self.speed.quarters / 2, now),
            Intent::PageUp => self.seek(self.position() - SEEK_STEP, now),
            Intent::PageDown => self.seek(self.position() + SEEK_STEP, now),
            Intent::Point(_) | Intent::Pick(_) | Intent::Nudge(..) | Intent::Button(_) | Intent::Scroll(_) => {}
        }
        Reply::Handled
    }

    fn on_press(&mut self, button: Button, context: &mut Context) -> Reply {
        if let Some(command) = COMMANDS.pressed(button) {
            return self.carry_out(command, context);
        }
        match button {
            Button::SPACE => self.play_or_pause(context.now),
            Button::Key(Scancode::Home) => self.seek(self.timeline.start(), context.now),
            Button::Key(Scancode::End) => self.seek(self.timeline.end(), context.now),
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }

    fn on_mouse(&mut self, x: i32, y: i32, action: MouseAction, context: &Context) -> Reply {
        let bar = strip::bar(strip::take_room(&mut context.area()));
        self.is_dragging = match action {
            MouseAction::Press => bar.inset(-8, 0).contains(x, y),
            MouseAction::Drag => self.is_dragging,
            MouseAction::Move | MouseAction::Secondary => false,
        };
        if !self.is_dragging {
            return Reply::Ignored;
        }
        let along = (x - bar.x).min(bar.width).max(0);
        self.seek(self.timeline.start() + self.whole().length() * along.into() / bar.width.max(1).into(), context.now);
        Reply::Handled
    }

    fn update(&mut self, context: &mut Context) {
        if !self.runner.is_running() {
            return;
        }
        self.runner.update(context.now);
        self.updated_at = context.now;
        let events = self.runner.take_events();
        let sounds = self.presenter.present(self.runner.game(), &events).sounds;
        if self.speed <= PlaybackSpeed::REAL {
            context.feedback.play_all(sounds);
        }
        if self.runner.is_at_time_limit() {
            self.runner.stop();
            self.presenter.reset(self.runner.game());
        }
    }

    /// Each seat's keys, lit while they are held.
    fn seat_views(&self, context: &Context) -> Vec<SeatView> {
        let game = self.runner.game();
        let key_cap = |seat: Seat, key: Key| Hint {
            keys: context.texts.get(words::key_cap(key)).into(),
            lit: game.player(seat).held_keys().contains(key),
            ..Hint::default()
        };
        let keys = |seat: Seat| game.setup().rules().keys.iter().map(|key| key_cap(seat, key)).collect();
        SeatView::all(&self.timeline.replay().header, context.texts, keys)
    }
}

impl Screen for Viewer {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let setup = self.timeline.replay().setup();
        let mut room = context.area();
        let foot = strip::take_room(&mut room);
        let seats = self.seat_views(context);
        let view = GameView::new(self.runner.game(), &self.presenter.effects, &seats);
        play::draw(painter, &GameLayout::new(setup, room, 0), &view);
        let strip = Strip {
            whole: self.whole(),
            position: self.position(),
            marks: self.marks,
            speed: self.speed,
            is_playing: self.runner.is_running(),
            is_online: setup.is_online,
        };
        strip.draw(painter, foot, context);
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        match event {
            ScreenEvent::Intent(intent) => return self.on_intent(intent, context),
            ScreenEvent::Press { button, .. } => return self.on_press(button, context),
            ScreenEvent::Mouse { x, y, action } => return self.on_mouse(x, y, action, context),
            ScreenEvent::Shortcut(Shortcut::Copy) => self.copy_position(context),
            ScreenEvent::TimePassed => self.update(context),
            ScreenEvent::Interrupted => self.runner.stop(),
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }

    fn deadline(&self) -> Option<Micros> {
        let next_frame = self.presenter.next_frame(self.runner.game()).unwrap_or(self.timeline.end());
        let due = game_deadline(&self.runner, Some(next_frame))?;
        Some(due.max(self.updated_at + SHORTEST_FRAME))
    }

    fn status(&self, _context: &Context) -> Status {
        let game = self.runner.game();
        let mut status = Status {
            theme: Look::of(game.setup().rules()).theme,
            place: places::of_game(game, self.timeline.replay().header.opponent.as_ref()),
            activity: if self.runner.is_running() { Activity::Running } else { Activity::Paused },
            music: Music::Paused,
            ..Status::default()
        };
        status.window.title = format!("{} - Replay", game_title(game));
        status
    }
}
