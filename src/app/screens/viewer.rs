//! The replay viewer.

use std::sync::Arc;

use crate::app::clipboard::{copy_position, shortcut_name};
use crate::app::context::Context;
use crate::app::launch::TakeOver;
use crate::app::route::Route;
use crate::app::screen::{Activity, MouseAction, Reply, Screen, ScreenEvent, Shortcut, Status, game_title};
use crate::audio::Music;
use crate::bot::coach::can_review;
use crate::game::{Key, Micros, Seat};
use crate::gfx::Rect;
use crate::input::{Button, Device, Intent, PadButton, Scancode};
use crate::replay::Timeline;
use crate::run::{PlaybackSpeed, Runner};
use crate::ui::play::{self, GameLayout, GameView, Presenter, SeatView};
use crate::ui::{Align, Hint, Look, Painter, Text, TextSize, hints, places, words};

/// Each speed is twice the one before.
const SLOWEST: PlaybackSpeed = PlaybackSpeed { quarters: 1 };
const FASTEST: PlaybackSpeed = PlaybackSpeed { quarters: 64 };
/// A fast replay is drawn no more often than this.
const SHORTEST_FRAME: Micros = Micros::from_ms(8);
const LEAP: Micros = Micros::from_ms(10_000);

// What a click on the viewer's own hints sends. It has no rows for these to be mistaken for.
const TAKE_OVER: Intent = Intent::Pick(0);
const COPY: Intent = Intent::Pick(1);
const REVIEW: Intent = Intent::Pick(2);
const NEXT_SPEED: Intent = Intent::Nudge(0, 1);

/// The game's layout, with a strip of controls under it.
struct ViewerLayout {
    game: GameLayout,
    strip: Rect,
    /// The timeline, in the strip's first line.
    bar: Rect,
}

pub struct Viewer {
    timeline: Arc<Timeline>,
    /// Made anew at each seek.
    runner: Runner,
    presenter: Presenter,
    speed: PlaybackSpeed,
    updated_at: Micros,
    is_dragging: bool,
}

impl Viewer {
    pub fn new(timeline: Arc<Timeline>, now: Micros) -> Self {
        let mut runner = Runner::replaying(&timeline, timeline.start());
        runner.start(now, PlaybackSpeed::REAL);
        let presenter = Presenter::new(runner.game(), vec![Seat::FIRST]);
        Self { timeline, runner, presenter, speed: PlaybackSpeed::REAL, updated_at: now, is_dragging: false }
    }

    fn layout(&self, mut room: Rect) -> ViewerLayout {
        let foot = room.take_bottom(108);
        let strip = foot.centred(foot.width.min(780) - 40, 92);
        let game = GameLayout::new(self.timeline.replay().setup(), room, 0);
        ViewerLayout { game, strip, bar: { strip }.take_top(32).inset(88, 0) }
    }

    /// The moment of the game that is on show.
    fn position(&self) -> Micros {
        self.runner.game().now()
    }

    fn length(&self) -> Micros {
        self.timeline.end() - self.timeline.start()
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

    fn step_to_lock(&mut self, is_forward: bool, now: Micros) {
        let position = self.position();
        let mut locks = self.timeline.lock_times().iter().copied();
        let target = if is_forward {
            locks.find(|&at| at > position).unwrap_or(self.timeline.end())
        } else {
            locks.rfind(|&at| at < position).unwrap_or(self.timeline.start())
        };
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
        let take_over = TakeOver { header, session: self.timeline.branch(self.position()), marker: None };
        Reply::Open(Route::TakeOver(Box::new(take_over)))
    }

    fn on_intent(&mut self, intent: Intent, context: &mut Context) -> Reply {
        let now = context.now;
        match intent {
            Intent::Back => return Reply::Back,
            TAKE_OVER => return self.take_over(context),
            REVIEW if can_review(self.timeline.replay().setup()) => {
                self.runner.stop();
                return Reply::Open(Route::Review(self.timeline.clone()));
            }
            COPY | Intent::Erase => copy_position(self.runner.game().well(Seat::FIRST), context),
            Intent::Confirm => self.play_or_pause(now),
            Intent::Left | Intent::Right => self.step_to_lock(intent == Intent::Right, now),
            NEXT_SPEED if self.speed == FASTEST => self.set_speed(SLOWEST.quarters, now),
            NEXT_SPEED | Intent::Up => self.set_speed(self.speed.quarters * 2, now),
            Intent::Down => self.set_speed(self.speed.quarters / 2, now),
            Intent::PageUp => self.seek(self.position() - LEAP, now),
            Intent::PageDown => self.seek(self.position() + LEAP, now),
            Intent::Point(_) | Intent::Pick(_) | Intent::Nudge(..) => {}
        }
        Reply::Handled
    }

    fn on_press(&mut self, device: Device, button: Button, context: &mut Context) -> Reply {
        match button {
            _ if button == take_over_button(device) => return self.on_intent(TAKE_OVER, context),
            _ if button == review_button(device) => return self.on_intent(REVIEW, context),
            Button::SPACE => self.play_or_pause(context.now),
            Button::Key(Scancode::Home) => self.seek(self.timeline.start(), context.now),
            Button::Key(Scancode::End) => self.seek(self.timeline.end(), context.now),
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }

    fn on_mouse(&mut self, x: i32, y: i32, action: MouseAction, context: &Context) -> Reply {
        let bar = self.layout(context.area()).bar;
        self.is_dragging = match action {
            MouseAction::Press => bar.inset(-8, 0).contains(x, y),
            MouseAction::Drag => self.is_dragging,
            MouseAction::Move | MouseAction::Other => false,
        };
        if !self.is_dragging {
            return Reply::Ignored;
        }
        let along = (x - bar.x).clamp(0, bar.width);
        self.seek(self.timeline.start() + self.length() * along.into() / bar.width.into(), context.now);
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

    fn draw_timeline(&self, painter: &mut Painter, mut line: Rect, bar: Rect) {
        let colors = painter.colors;
        painter.text(line.take_left(84), Align::Left, TextSize::BODY, colors.text, &format!("{:.0}", self.position()));
        let end = format!("{:.0}", self.timeline.end());
        painter.text(line.take_right(84), Align::Right, TextSize::BODY, colors.muted, &end);
        let played = self.position() - self.timeline.start();
        let done = (played.0 * i64::from(bar.width) / self.length().0.max(1)) as i32;
        painter.fill(bar.inset(0, 12), colors.muted.faded(90));
        painter.fill(bar.inset(0, 12).take_left(done), colors.accent);
        painter.fill(Rect::new(bar.x + done - 4, bar.y + 4, 8, bar.height - 8), colors.text);
    }

    fn playback_hints(&self, context: &Context) -> Vec<Hint> {
        let legend = context.legend();
        let speed = format!("{}x", self.speed.quarters as f32 / PlaybackSpeed::REAL.quarters as f32);
        vec![
            legend
                .menu_hint(&[Intent::Confirm], if self.runner.is_running() { Text::HintPause } else { Text::HintPlay }),
            legend.menu_hint(&[Intent::Left, Intent::Right], Text::HintPiece),
            legend.menu_hint(&[Intent::Up, Intent::Down], Text::HintSpeed),
            Hint { keys: speed, lit: true, intent: Some(NEXT_SPEED), ..Hint::default() },
        ]
    }

    fn command_hints(&self, context: &Context) -> Vec<Hint> {
        let legend = context.legend();
        let own =
            |intent: Intent, button: Button, label: Text| Hint { intent: Some(intent), ..legend.hint([button], label) };
        let mut hints = vec![own(TAKE_OVER, take_over_button(legend.device), Text::HintTakeOver)];
        if can_review(self.timeline.replay().setup()) {
            hints.push(own(REVIEW, review_button(legend.device), Text::ResultReview));
        }
        let mut copy = Hint { intent: Some(COPY), ..legend.menu_hint(&[Intent::Erase], Text::HintCopy) };
        if context.is_using_keyboard() {
            copy.keys = shortcut_name('C');
        }
        hints.extend([copy, legend.back()]);
        hints
    }
}

fn take_over_button(device: Device) -> Button {
    if device == Device::Keyboard { Button::Key(Scancode::T) } else { Button::Pad(PadButton::Y) }
}

fn review_button(device: Device) -> Button {
    if device == Device::Keyboard { Button::Key(Scancode::R) } else { Button::Pad(PadButton::Back) }
}

impl Screen for Viewer {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let ViewerLayout { game, mut strip, bar, .. } = self.layout(context.area());
        let seats = self.seat_views(context);
        play::draw(painter, &game, &GameView::new(self.runner.game(), &self.presenter.effects, &seats));
        painter.card(strip.inset(-12, -4));
        self.draw_timeline(painter, strip.take_top(bar.height), bar);
        hints::row(painter, strip.take_top(hints::HEIGHT), &self.playback_hints(context));
        hints::row(painter, strip.take_top(hints::HEIGHT), &self.command_hints(context));
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        match event {
            ScreenEvent::Intent(intent) => return self.on_intent(intent, context),
            ScreenEvent::Press { device, button } => return self.on_press(device, button, context),
            ScreenEvent::Mouse { x, y, action } => return self.on_mouse(x, y, action, context),
            ScreenEvent::Shortcut(Shortcut::Copy) => return self.on_intent(COPY, context),
            ScreenEvent::TimePassed => self.update(context),
            ScreenEvent::Interrupted => self.runner.stop(),
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }

    fn deadline(&self) -> Option<Micros> {
        let next_frame = self.presenter.next_frame(self.runner.game()).unwrap_or(self.timeline.end());
        let due = Micros::earliest([self.runner.deadline(), self.runner.when(next_frame)])?;
        Some(due.max(self.updated_at + SHORTEST_FRAME))
    }

    fn status(&self, _context: &Context) -> Status {
        let (game, header) = (self.runner.game(), &self.timeline.replay().header);
        let mut status = Status {
            theme: Look::of(game.setup().rules()).theme,
            place: places::of_game(game, header.opponent.as_ref()),
            activity: if self.runner.is_running() { Activity::Running } else { Activity::Paused },
            music: Music::Paused,
            ..Status::default()
        };
        status.window.title = format!("{} - Replay", game_title(game));
        status
    }
}
