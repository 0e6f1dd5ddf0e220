//! What a puzzle, a drill and a retry have in common: a game that is not recorded, a demonstration, a pause menu, and
//! their picture.

use crate::app::clipboard::copy_position;
use crate::app::context::Context;
use crate::app::cursor::{MenuCursor, RowAction};
use crate::app::screen::{Activity, ScreenEvent, Shortcut, Status, game_deadline};
use crate::audio::{Music, Sound};
use crate::bot::Placement;
use crate::exchange::scenario::Scenario;
use crate::game::{Event, Game, Handling, Key, Micros, Piece, Seat, Session, Setup, Well};
use crate::input::{Action, Button, Device, GameControls, Intent, Seating};
use crate::learn::Puzzle;
use crate::learn::keys::{self, ScriptTiming};
use crate::run::{Controller, HeldButton, LocalInput, PlaybackSpeed, Runner};
use crate::scenery::Place;
use crate::ui::menu::{self, ROW_HEIGHT};
use crate::ui::play::brief::{self, Brief};
use crate::ui::play::{self, GameLayout, GameView, Outline, Presenter, SeatView};
use crate::ui::{Hint, Legend, Look, MenuRow, Painter, Text, hints, learn_words, places, words};

/// So that a key that was meant for the last piece does not skip the result.
const RESULT_INPUT_DELAY: Micros = Micros::from_ms(400);
/// A demonstration's last picture stays for this long.
const LAST_PICTURE_TIME: Micros = Micros::from_ms(1500);
/// Tells its music from a game's. All exercises share it, so that a tune runs on from one to the next.
const MUSIC_ID: usize = usize::MAX;
const CLICKED_RESTART: Intent = Intent::Button(0);
const CLICKED_HINT: Intent = Intent::Button(1);
const CLICKED_UNDO: Intent = Intent::Button(2);

/// What the player has asked of the screen.
pub enum Command {
    /// The event means nothing here.
    Ignored,
    /// The exercise has dealt with it.
    Handled,
    Restart,
    Hint,
    /// To go on, after the end.
    Next,
    Leave,
    /// One of the pause menu's rows after Resume.
    Row(usize, RowAction),
}

enum Stage {
    Playing,
    Watching {
        until: Micros,
    },
    Paused(MenuCursor),
    /// The keys no longer move the piece.
    Ended {
        takes_input_at: Micros,
    },
}

/// What a screen adds to the picture.
pub struct ExerciseView<'a> {
    pub brief: Brief,
    pub title: (&'a str, &'a str),
    pub lead: Option<(Text, &'a str)>,
    pub marker: Option<Piece>,
    pub outline: Outline<'a>,
    pub banner: Option<Text>,
    /// The label of the key that goes on after the end.
    pub next: Text,
    /// The pause menu's rows after Resume.
    pub rows: Vec<MenuRow>,
}

pub struct Exercise {
    runner: Runner,
    presenter: Presenter,
    controls: GameControls,
    stage: Stage,
    /// Whether a demonstration came just before.
    follows_watching: bool,
}

impl Exercise {
    pub fn new(puzzle: &Puzzle, seed: u64, context: &Context) -> Self {
        Self::playing(puzzle.setup(seed, context.settings.handling_at(Seat::FIRST)), context.now)
    }

    pub fn playing(setup: Setup, now: Micros) -> Self {
        let runner = Runner::new(Session::new(setup), vec![Controller::Local(LocalInput::default())], None);
        Self::of(runner, Stage::Playing, now)
    }

    /// The solution plays itself after `wait`. When that is over, or a key is pressed, the command is to restart.
    pub fn watching(puzzle: &Puzzle, seed: u64, solution: &[Placement], wait: Micros, now: Micros) -> Option<Self> {
        let mut lines = keys::script(puzzle.start(seed), solution, ScriptTiming::SHOWING)?;
        lines.insert(0, format!("{}ms", wait.as_ms()));
        let played = Scenario::of_lines(puzzle.setup(seed, Handling::STANDARD), &lines).ok()?.play().ok()?;
        let until = now + played.game().now() + LAST_PICTURE_TIME;
        Some(Self::of(Runner::playing_back(&played), Stage::Watching { until }, now))
    }

    pub fn restart(&mut self, puzzle: &Puzzle, seed: u64, context: &Context) {
        *self = Self { follows_watching: self.is_watching(), ..Self::new(puzzle, seed, context) };
    }

    fn of(mut runner: Runner, stage: Stage, now: Micros) -> Self {
        runner.start(now, PlaybackSpeed::REAL);
        let controls = GameControls { offers_hint: true, ..Look::controls(runner.game().setup(), Seating::Solo) };
        Self {
            presenter: Presenter::new(runner.game(), vec![Seat::FIRST]),
            runner,
            controls,
            stage,
            follows_watching: false,
        }
    }

    pub fn session(&self) -> &Session {
        self.runner.session()
    }

    fn game(&self) -> &Game {
        self.runner.game()
    }

    pub fn well(&self) -> &Well {
        self.game().well(Seat::FIRST)
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.stage, Stage::Playing)
    }

    pub fn is_watching(&self) -> bool {
        matches!(self.stage, Stage::Watching { .. })
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.stage, Stage::Ended { .. })
    }

    pub fn end(&mut self, now: Micros) {
        self.release_keys(now);
        self.stage = Stage::Ended { takes_input_at: now + RESULT_INPUT_DELAY };
    }

    pub fn resume(&mut self) {
        self.stage = Stage::Playing;
    }

    pub fn menu_cursor(&self) -> MenuCursor {
        if let Stage::Paused(cursor) = self.stage { cursor } else { MenuCursor::default() }
    }

    /// Does nothing once the exercise has ended.
    pub fn reopen_menu(&mut self, cursor: MenuCursor) {
        if self.is_playing() {
            self.stage = Stage::Paused(cursor);
        }
    }

    /// Stopping the runner releases them. It starts again so that effects run out, which is safe without gravity.
    fn release_keys(&mut self, now: Micros) {
        self.runner.stop();
        self.runner.start(now, PlaybackSpeed::REAL);
    }

    /// A piece that has been lowered only goes back to the top, by an undo and a redo. Before the first lock there is
    /// nothing to undo, so the game starts again.
    fn undo(&mut self, now: Micros) {
        if self.well().stats().pieces == 0 {
            *self = Self::playing(self.game().setup().clone(), now);
        } else if keys::is_lowered(self.well()) {
            self.release_keys(now);
            self.take_back();
            self.runner.tap(Seat::FIRST, Key::Redo);
            self.runner.take_events();
        } else {
            self.runner.tap(Seat::FIRST, Key::Undo);
        }
    }

    /// Undoes the last piece, with no effect or sound.
    pub fn take_back(&mut self) {
        self.runner.tap(Seat::FIRST, Key::Undo);
        self.runner.take_events();
        self.presenter.reset(self.runner.game());
    }

    /// `rows` is the number of rows that the screen adds to the pause menu.
    pub fn handle(&mut self, event: ScreenEvent, rows: usize, context: &mut Context) -> Command {
        match event {
            ScreenEvent::Press { device, button } => return self.on_press(device, button, context),
            ScreenEvent::Intent(intent) => return self.on_intent(intent, rows, context),
            ScreenEvent::Release { device, button } => self.runner.release(device, button),
            ScreenEvent::Shortcut(Shortcut::Undo) if self.is_playing() => self.undo(context.now),
            ScreenEvent::Shortcut(Shortcut::Redo) if self.is_playing() => self.runner.tap(Seat::FIRST, Key::Redo),
            ScreenEvent::Shortcut(Shortcut::Copy) => copy_position(self.well(), context),
            ScreenEvent::Interrupted if self.is_playing() => self.pause(context.now),
            ScreenEvent::TimePassed => {
                self.runner.update(context.now);
                let has_watched = matches!(self.stage, Stage::Watching { until } if until <= context.now);
                if has_watched || self.runner.is_at_time_limit() {
                    return Command::Restart;
                }
            }
            _ => return Command::Ignored,
        }
        Command::Handled
    }

    fn pause(&mut self, now: Micros) {
        self.release_keys(now);
        self.stage = Stage::Paused(MenuCursor::default());
    }

    fn on_press(&mut self, device: Device, button: Button, context: &mut Context) -> Command {
        let action = self.controls.action_of(device, button, &context.settings.bindings).map(|pressed| pressed.action);
        match (&self.stage, action) {
            (_, Some(Action::Mute | Action::Fullscreen)) => return Command::Ignored,
            (Stage::Watching { .. }, _) | (_, Some(Action::Restart)) => return Command::Restart,
            (Stage::Playing, Some(Action::Game(Key::Undo))) => self.undo(context.now),
            // A pad's A then means to try again.
            (Stage::Playing, Some(Action::Game(_))) if self.game().is_over() => return Command::Ignored,
            (Stage::Playing, Some(Action::Game(key))) => {
                self.runner.press(Seat::FIRST, HeldButton { device, button, key })
            }
            (Stage::Playing, Some(Action::Hint)) => return Command::Hint,
            (Stage::Playing, Some(Action::Pause)) => {
                context.feedback.play(Sound::Pause);
                self.pause(context.now);
            }
            (Stage::Paused(_), Some(Action::Pause)) => self.resume(),
            (Stage::Ended { .. }, Some(Action::Game(Key::Drop))) => return self.on_intent(Intent::Confirm, 0, context),
            _ => return Command::Ignored,
        }
        Command::Handled
    }

    fn on_intent(&mut self, intent: Intent, rows: usize, context: &mut Context) -> Command {
        match (&mut self.stage, intent) {
            (_, CLICKED_RESTART) => return Command::Restart,
            (Stage::Playing, CLICKED_HINT) => return Command::Hint,
            (Stage::Playing, CLICKED_UNDO) => self.undo(context.now),
            (Stage::Playing, Intent::Back) => self.pause(context.now),
            (Stage::Playing, Intent::Confirm) if self.runner.game().is_over() => return Command::Restart,
            (Stage::Watching { .. }, Intent::Confirm) => return Command::Restart,
            (Stage::Ended { takes_input_at }, _) if context.now < *takes_input_at => {}
            (Stage::Ended { .. }, Intent::Confirm) => return Command::Next,
            (Stage::Ended { .. }, Intent::Back) => return Command::Leave,
            (Stage::Paused(_), Intent::Back) => self.resume(),
            (Stage::Paused(cursor), _) => match (cursor.follow(intent, rows + 1, &mut context.feedback), cursor.0) {
                (Some(RowAction::Choose), 0) => self.resume(),
                (Some(row_action), row @ 1..) => return Command::Row(row - 1, row_action),
                _ => {}
            },
            _ => return Command::Ignored,
        }
        Command::Handled
    }

    /// Starts the effects and sounds of what has happened since the last call. Says whether a piece has locked, or
    /// was undone or redone.
    pub fn present_events(&mut self, context: &mut Context) -> bool {
        let events = self.runner.take_events();
        context.feedback.play_all(self.presenter.present(self.runner.game(), &events).sounds);
        events.iter().any(|timed| timed.event.is_jump() || matches!(timed.event, Event::Locked(_)))
    }

    /// No time is on show, so only effects and held keys need frames.
    pub fn deadline(&self) -> Option<Micros> {
        let next_frame = self.presenter.effects.time_to_next_frame().map(|wait| self.game().now() + wait);
        let end = if let Stage::Watching { until } = self.stage { Some(until) } else { None };
        Micros::earliest([game_deadline(&self.runner, next_frame), end])
    }

    /// `title` is for the window, and in English.
    pub fn status(&self, title: &str, place: Place, context: &Context) -> Status {
        let tune = places::tune(context.settings.place.unwrap_or(place));
        let playing = Music::Playing { tune, game: MUSIC_ID, hurried: false };
        let (activity, music) = match self.stage {
            Stage::Paused(_) => (Activity::Paused, Music::Paused),
            // Nothing falls here, so the scenery and the music rest once the player has been away for a while.
            _ => (Activity::Waiting, playing),
        };
        let mut status = Status {
            place,
            activity,
            music,
            controls: self.is_playing().then_some(self.controls),
            ..Status::default()
        };
        status.window.title += &format!(" - {title}{}", if activity == Activity::Paused { " - Paused" } else { "" });
        status.window.is_playing = self.is_playing() || self.is_watching();
        status
    }

    /// It is lit while the key is held.
    fn hint_of_key(&self, key: Key, legend: Legend) -> Hint {
        let lit = self.game().player(Seat::FIRST).held_keys().contains(key);
        Hint { lit, ..legend.hint(legend.button_for(Action::Game(key)), words::key_hint(key)) }
    }

    /// The keys that move the piece.
    fn piece_hints(&self, legend: Legend) -> Vec<Hint> {
        let held = self.game().player(Seat::FIRST).held_keys();
        let sideways = [Key::Left, Key::Right];
        let buttons = sideways.into_iter().filter_map(|key| legend.button_for(Action::Game(key)));
        let mut hints =
            vec![Hint { lit: sideways.iter().any(|&key| held.contains(key)), ..legend.hint(buttons, Text::ShortMove) }];
        for key in [Key::Down, Key::Drop, Key::Cw, Key::Ccw, Key::Hold] {
            if self.controls.keys.contains(key) {
                hints.push(self.hint_of_key(key, legend));
            }
        }
        hints
    }

    fn key_hints(&self, next: Text, legend: Legend) -> Vec<Hint> {
        let clickable = |intent: Intent, action: Action, label: Text| Hint {
            intent: Some(intent),
            ..legend.hint(legend.button_for(action), label)
        };
        let restart = clickable(CLICKED_RESTART, Action::Restart, Text::ShortRestart);
        let mut hints = if self.is_playing() || self.is_watching() { self.piece_hints(legend) } else { Vec::new() };
        match self.stage {
            Stage::Playing => hints.extend([
                Hint { intent: Some(CLICKED_UNDO), ..self.hint_of_key(Key::Undo, legend) },
                restart,
                clickable(CLICKED_HINT, Action::Hint, Text::ShortHint),
                clickable(Intent::Back, Action::Pause, Text::ShortPause),
            ]),
            Stage::Watching { .. } => hints.push(legend.menu_hint(&[Intent::Confirm], Text::LearnSkip)),
            Stage::Paused(_) => {}
            Stage::Ended { .. } => hints.extend([
                Hint { lit: true, ..legend.menu_hint(&[Intent::Confirm], next) },
                restart,
                legend.menu_hint(&[Intent::Back], Text::ShortLeave),
            ]),
        }
        hints.retain(|hint| !hint.keys.is_empty());
        hints
    }

    /// Says whose turn it is, until the player has pressed a key.
    fn own_banner(&self) -> Option<Text> {
        match self.stage {
            Stage::Watching { .. } => Some(Text::LearnWatch),
            Stage::Playing if self.follows_watching && self.session().log().is_empty() => Some(Text::LearnYourTurn),
            _ => None,
        }
    }

    /// Names the piece in play. Nothing locks by itself here, so one that has landed needs a word.
    fn footnote(&self, context: &Context) -> String {
        let Some(piece) = self.well().active().filter(|_| !self.has_ended()) else { return String::new() };
        if self.is_playing() && !self.well().board().fits(piece.moved(0, -1)) {
            learn_words::with_keys(context.texts.get(Text::LearnPutDown), context.legend())
        } else {
            context.texts.fill(Text::LearnInPlay, &[&piece.kind.letter()])
        }
    }

    pub fn draw(&self, painter: &mut Painter, shown: ExerciseView, context: &Context) {
        let ExerciseView { brief, title, lead, marker, outline, banner, next, rows } = shown;
        let (room, card) = brief::split(painter.area);
        let layout = GameLayout::new(self.game().setup(), room, 0);
        let seats = [SeatView::default()];
        let texts = context.texts;
        let view = GameView {
            title: Some(title),
            lead,
            marker,
            outline,
            banner: banner.or(self.own_banner()).map(|text| texts.get(text)),
            has_overlay: true,
            ..GameView::new(self.game(), &self.presenter.effects, &seats)
        };
        play::draw(painter, &layout, &view);
        let footnote = self.footnote(context);
        brief::draw(painter, card, &brief, &footnote, &self.key_hints(next, context.legend()));
        if let Stage::Paused(cursor) = self.stage {
            draw_pause_menu(painter, &layout, rows, cursor, context);
        }
    }
}

fn draw_pause_menu(
    painter: &mut Painter,
    layout: &GameLayout,
    mut rows: Vec<MenuRow>,
    cursor: MenuCursor,
    context: &Context,
) {
    rows.insert(0, MenuRow::new(Text::PauseResume));
    let height = rows.len() as i32 * ROW_HEIGHT + 48;
    let mut area = play::overlay(painter, layout, context.texts.get(Text::GamePaused), 420, height);
    let legend = context.legend();
    let hints = [legend.choose(), legend.menu_hint(&[Intent::Back], Text::PauseResume)];
    hints::row(painter, area.take_bottom(hints::HEIGHT + 8), &hints);
    menu::rows(painter, area, &rows, cursor.row(rows.len()));
}
