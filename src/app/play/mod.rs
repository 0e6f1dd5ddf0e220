//! The screen of a game in progress, from its start through pause to its result.

mod hands;
mod launch;
mod opponent;
mod pause;
mod practice;
mod result;
mod running;
mod sounds;

pub use hands::{Hands, Seating, default_hints};
pub use launch::{Launch, Suspended};
pub use opponent::Opponent;
pub use practice::{copy_hint, copy_position};
pub use sounds::sound_of;

use super::page::Cursor;
use super::screen::PROGRAM;
use super::{Context, Mouse, Screen, Shortcut, Step};
use crate::audio::Music;
use crate::bot::Pilot;
use crate::game::modes::Format;
use crate::game::{Game, Key, Micros, Session, Setup};
use crate::input::{Action, Button, Device, Intent, Scheme};
use crate::replay::Header;
use crate::store::{Best, Journal};
use crate::ui::play::{self as picture, Effects, View};
use crate::ui::{Extent, Hint, Painter};
use hands::pauses_by_space;
use practice::Practice;
use result::Outcome;

const CONFIRM_RESTART: &str = "pause.confirm_restart";

/// Turns the program's time into a game's, in whole milliseconds.
#[derive(Clone, Copy)]
pub struct Stopwatch(Micros);

impl Stopwatch {
    pub fn start(game_time: Micros, now: Micros) -> Self {
        Self(now - game_time)
    }

    pub fn read(self, now: Micros) -> Micros {
        (now - self.0).floor_ms()
    }

    /// When it first reads `game_time` or later.
    pub fn when(self, game_time: Micros) -> Micros {
        game_time.ceil_ms() + self.0
    }
}

enum Phase {
    Running(Stopwatch),
    Paused(Cursor),
    /// The field is on show again, and play picks up at this time.
    LeadIn(Micros),
    Ended(Outcome),
}

pub struct Play {
    session: Session,
    header: Header,
    /// None once the game has been filed.
    journal: Option<Journal>,
    /// What a restart starts.
    launch: Launch,
    phase: Phase,
    hands: Hands,
    /// Plays the right side of a match, unless a person does.
    pilot: Option<Pilot>,
    effects: Effects,
    practice: Practice,
    /// How far behind the best game the last clear was.
    behind: Option<Micros>,
    /// Tells this game's music from the last one's.
    number: usize,
}

/// `Ochimono - Classic - 1200`, in English whatever the language, since scripts read it.
pub fn window_title(game: &Game) -> String {
    format!("{PROGRAM} - {} - {}", game.setup().rules.name, game.player().well().tally().score)
}

impl Play {
    fn setup(&self) -> &Setup {
        &self.header.setup
    }

    fn is_original(&self) -> bool {
        picture::is_original(self.setup())
    }

    fn best<'a>(&self, context: &'a Context) -> Option<&'a Best> {
        context.best.as_ref().filter(|best| best.record.choice() == self.setup().choice())
    }

    /// On a pad, Restart lies beside Pause, and a soft drop and a turn choose it in the pause menu. A long game is too
    /// much to lose to such a slip.
    fn restart_if_sure(&mut self, context: &mut Context) -> Step {
        let is_long = self.setup().mode.format != Format::Race && self.session.game().now() > Micros::from_ms(20_000);
        if is_long && context.device != Device::Keyboard && !context.insists(CONFIRM_RESTART) {
            self.pause(context);
            return Step::Stay;
        }
        self.restart(self.launch.clone(), context)
    }

    fn caption<'a>(&'a self, context: &Context) -> Option<&'a str> {
        let lacks_pad = context.pads < self.hands.seating.pads();
        lacks_pad.then(|| context.texts.get("versus.needs_pad")).or(self.practice.caption(self.session.game(), context))
    }

    fn restart(&mut self, launch: Launch, context: &mut Context) -> Step {
        self.file(context);
        match Self::try_start(launch, context) {
            Ok(mut next) => {
                next.hands.inherit(&self.hands, &mut next.session);
                next.keep_tools_of(self, context);
                Step::Play(next)
            }
            Err(error) => {
                context.confirm(format!("{error:#}"));
                Step::Back
            }
        }
    }

    /// Ends the game's file, whether or not the game is over.
    fn file(&mut self, context: &Context) {
        if let Some(journal) = self.journal.take() {
            self.session.mark();
            context.store.close(journal, &self.header, &self.session);
        }
    }

    fn side_hints(&self, side: usize, context: &Context) -> Vec<Hint> {
        let is_shown = match self.phase {
            Phase::Running(_) | Phase::LeadIn(_) => true,
            // On Classic's screen the overlay is written straight over them.
            Phase::Paused(_) | Phase::Ended(_) => !self.is_original(),
        };
        if is_shown { self.hands.hints(self.setup(), side, context.legend()) } else { Vec::new() }
    }
}

impl Screen for Play {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let hints = [0, 1].map(|side| self.side_hints(side, context));
        let names = picture::names(&self.header, &context.texts);
        let is_paused = matches!(self.phase, Phase::Paused(_));
        let view = View {
            hints: [&hints[0], &hints[1]],
            names: [&names[0], &names[1]],
            best: self.best(context),
            behind: self.behind,
            hidden: is_paused && matches!(self.setup().mode.format, Format::Race | Format::Match),
            marker: self.practice.marker,
            banner: matches!(self.phase, Phase::LeadIn(_)).then(|| context.texts.get("game.ready")),
            caption: self.caption(context),
            ..View::new(self.session.game(), &self.effects)
        };
        picture::draw(painter, &view);
        match &self.phase {
            Phase::Paused(cursor) => self.draw_pause(*cursor, painter, context),
            Phase::Ended(outcome) => self.draw_result(outcome, painter, context),
            Phase::Running(_) | Phase::LeadIn(_) => {}
        }
    }

    fn press(&mut self, device: Device, button: Button, context: &mut Context) -> Option<Step> {
        if pauses_by_space(self.setup()) && button == Button::ESC {
            return Some(Step::Back);
        }
        let (side, action) = self.hands.meaning(device, button, self.session.game().setup(), context)?;
        match (&self.phase, action) {
            (Phase::Ended(outcome), _) => return self.press_on_result(*outcome, button, action, context),
            (Phase::Paused(_), Action::Pause) => self.resume(context),
            (Phase::Paused(_), Action::Restart) if context.is_asking(CONFIRM_RESTART) => {
                return Some(self.restart_if_sure(context));
            }
            (Phase::Paused(_), _) | (_, Action::Mute | Action::Fullscreen) => return None,
            (_, Action::Pause) => {
                context.sound("pause");
                self.interrupt(context);
            }
            (_, Action::Restart) => return Some(self.restart_if_sure(context)),
            (Phase::LeadIn(_), Action::Game(key)) => self.hands.press(device, button, side, key, None),
            (_, Action::Game(key)) => {
                self.hands.press(device, button, side, key, Some(&mut self.session));
                self.digest(context);
            }
            (_, Action::Hint) => self.show_hint(context),
        }
        Some(Step::Stay)
    }

    fn release(&mut self, device: Device, button: Button, context: &mut Context) {
        let is_running = matches!(self.phase, Phase::Running(_));
        self.hands.release(device, button, is_running.then_some(&mut self.session));
        if is_running {
            self.digest(context);
        }
    }

    fn intent(&mut self, intent: Intent, context: &mut Context) -> Step {
        match self.phase {
            Phase::Paused(cursor) => return self.intent_on_pause(cursor, intent, context),
            Phase::Ended(outcome) => return self.intent_on_result(outcome, intent, context),
            Phase::Running(_) if matches!(intent, Intent::PageUp | Intent::PageDown) => {
                self.turn_page(if intent == Intent::PageUp { -1 } else { 1 }, context);
            }
            Phase::Running(_) | Phase::LeadIn(_) => {}
        }
        Step::Stay
    }

    fn mouse(&mut self, x: i32, y: i32, mouse: Mouse, context: &mut Context) -> bool {
        let can_paint = self.setup().mode.is_sandbox() && matches!(self.phase, Phase::Running(_));
        if can_paint {
            self.paint(x, y, mouse, context);
        }
        can_paint
    }

    fn shortcut(&mut self, shortcut: Shortcut, context: &mut Context) {
        match (shortcut, &self.phase) {
            (Shortcut::Copy, _) => copy_position(self.session.game(), context),
            (Shortcut::Undo | Shortcut::Redo, Phase::Running(_)) => {
                self.session.tap(0, if shortcut == Shortcut::Undo { Key::Undo } else { Key::Redo });
                self.digest(context);
            }
            _ => {}
        }
    }

    fn pasted(&mut self, text: &str, context: &mut Context) -> Step {
        self.paste(text, context);
        Step::Stay
    }

    fn answered(&mut self, text: &str, context: &mut Context) -> Step {
        self.set_queue(text, context);
        Step::Stay
    }

    fn shown(&mut self, context: &mut Context) -> Step {
        context.has_played = true;
        Step::Stay
    }

    fn update(&mut self, context: &mut Context) -> Step {
        // Pads are found only after the window has opened. One that goes later keeps its seat, for when it is back.
        let is_waiting = self.session.game().count() > 0 || matches!(self.phase, Phase::Paused(_));
        let has_spare_pad = context.pads > self.hands.seating.pads();
        if is_waiting && has_spare_pad && self.setup().sides() == 2 && self.launch.opponent == Opponent::Human(None) {
            self.hands.seating = Seating::for_two(context.pads);
        }
        match &mut self.phase {
            Phase::LeadIn(until) if *until <= context.now => self.run(context),
            &mut Phase::Running(watch) => self.advance_to(watch.read(context.now), context),
            Phase::Ended(outcome) => outcome.update(&mut self.session, context.now),
            Phase::Paused(_) | Phase::LeadIn(_) => {}
        }
        Step::Stay
    }

    fn deadline(&self) -> Option<Micros> {
        let game = self.session.game();
        match &self.phase {
            Phase::Running(watch) => Micros::earliest([
                game.deadline(),
                self.effects.deadline(game),
                self.pilot.as_ref().and_then(Pilot::deadline),
            ])
            .map(|due| watch.when(due)),
            Phase::Paused(_) => None,
            Phase::LeadIn(until) => Some(*until),
            Phase::Ended(outcome) => outcome.deadline(game, &self.effects),
        }
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.update(context);
        self.pause(context);
    }

    fn close(mut self: Box<Self>, context: &mut Context) {
        self.interrupt(context);
        if self.session.game().is_over() {
            self.file(context);
        } else if self.journal.is_some() {
            context.suspended = Some(Suspended::Live(self));
        }
    }

    fn title(&self) -> String {
        let state = match self.phase {
            Phase::Paused(_) => " - Paused",
            _ if self.session.game().is_over() => " - Game Over",
            _ => "",
        };
        window_title(self.session.game()) + state
    }

    fn extent(&self) -> Extent {
        picture::extent(self.setup())
    }

    fn theme(&self) -> &'static str {
        self.setup().rules.look.theme
    }

    fn music(&self) -> Music {
        let game = self.session.game();
        let is_on = matches!(self.phase, Phase::Running(_)) && game.now() >= Micros::ZERO && !game.is_over();
        if is_on {
            Music::Playing { game: self.number, hurried: picture::is_high(game.player().well()) }
        } else {
            Music::Paused
        }
    }

    fn key_schemes(&self) -> &'static [Scheme] {
        if self.hands.seating == Seating::SplitKeyboard {
            &[Scheme::LeftHalf, Scheme::RightHalf]
        } else {
            &[Scheme::Keyboard]
        }
    }

    fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Running(_) | Phase::LeadIn(_))
    }

    #[cfg(test)]
    fn session(&self) -> Option<&Session> {
        Some(&self.session)
    }
}
