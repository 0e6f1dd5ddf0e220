//! What each event does on the game's screen.

use std::sync::Arc;

use super::advice::Advice;
use super::flow::PlayScreen;
use super::pause::PauseChoice;
use super::result::ResultChoice;
use super::state::PlayState;
use super::{practice, tools};
use crate::app::clipboard::{copy_challenge, copy_position};
use crate::app::context::Context;
use crate::app::launch::Launch;
use crate::app::question::Answer;
use crate::app::route::Route;
use crate::app::screen::{MouseAction, Reply, ScreenEvent, Shortcut};
use crate::audio::Sound;
use crate::exchange::challenge::Challenge;
use crate::exchange::fumen::Fumen;
use crate::game::{Key, Seat};
use crate::input::{Action, Button, Device, Intent, SeatAction};
use crate::replay::{Replay, Timeline};
use crate::run::{HeldButton, Opponent};
use crate::ui::Text;

pub fn handle(screen: &mut PlayScreen, event: ScreenEvent, context: &mut Context) -> Reply {
    let mut reply = Reply::Handled;
    match event {
        ScreenEvent::Press { device, button } => reply = on_press(screen, device, button, context),
        ScreenEvent::Release { device, button } => screen.runner.release(device, button),
        ScreenEvent::Intent(intent) => reply = on_intent(screen, intent, context),
        ScreenEvent::Mouse { x, y, action } => reply = on_mouse(screen, x, y, action, context),
        ScreenEvent::Shortcut(shortcut) => on_shortcut(screen, shortcut, context),
        ScreenEvent::Pasted(text) => on_paste(screen, text, context),
        ScreenEvent::Answered(answer) => on_answer(screen, answer),
        ScreenEvent::TimePassed => screen.update(context),
        ScreenEvent::Interrupted => screen.pause(context),
        ScreenEvent::Typed(_) => reply = Reply::Ignored,
    }
    screen.handle_events(context);
    let is_staying = matches!(reply, Reply::Handled | Reply::Ignored);
    if is_staying && screen.runner.is_recording_full() { screen.close_full_recording(context) } else { reply }
}

fn on_press(screen: &mut PlayScreen, device: Device, button: Button, context: &mut Context) -> Reply {
    if screen.seats.controls.native.pauses_by_space && button == Button::ESC {
        return Reply::Back;
    }
    let Some(pressed) = screen.seats.controls.action_of(device, button, &context.settings.bindings) else {
        return Reply::Ignored;
    };
    match &mut screen.state {
        PlayState::Paused(_) => on_press_in_pause(screen, pressed.action, context),
        PlayState::Ended(result) => match result.on_press(button, pressed.action, context.now) {
            Some(choice) => on_result_choice(screen, choice, context),
            None => Reply::Ignored,
        },
        _ => on_press_in_play(screen, device, button, pressed, context),
    }
}

fn on_press_in_play(
    screen: &mut PlayScreen,
    device: Device,
    button: Button,
    pressed: SeatAction,
    context: &mut Context,
) -> Reply {
    let awaits_key = matches!(screen.state, PlayState::AwaitingKey);
    match pressed.action {
        Action::Game(key @ (Key::Undo | Key::Redo)) if awaits_key => screen.runner.tap(pressed.seat, key),
        Action::Game(key) => {
            if awaits_key {
                screen.run_for_first_key(context);
            }
            screen.runner.press(pressed.seat, HeldButton { device, button, key });
        }
        Action::Pause => {
            context.feedback.play(Sound::Pause);
            screen.pause(context);
        }
        Action::Restart => return screen.restart_if_sure(context),
        Action::Hint => {
            let way = screen.practice.as_ref().and_then(|practice| practice.finder.as_ref()?.way());
            screen.advice = Advice::hint(screen.game(), way, context.texts);
        }
        Action::Mute | Action::Fullscreen => return Reply::Ignored,
    }
    Reply::Handled
}

fn on_press_in_pause(screen: &mut PlayScreen, action: Action, context: &mut Context) -> Reply {
    match action {
        Action::Pause => on_pause_choice(screen, PauseChoice::Resume, context),
        Action::Restart => screen.restart_if_sure(context),
        _ => Reply::Ignored,
    }
}

fn on_intent(screen: &mut PlayScreen, intent: Intent, context: &mut Context) -> Reply {
    let offered = screen.practice.as_ref().map_or(Vec::new(), |practice| tools::offered(practice, screen.game()));
    match &mut screen.state {
        PlayState::Paused(menu) => match menu.on_intent(intent, &offered, &mut context.feedback) {
            Some(choice) => on_pause_choice(screen, choice, context),
            None => Reply::Handled,
        },
        PlayState::Ended(result) => {
            let choice = result.on_intent(intent, &mut context.feedback);
            on_result_choice(screen, choice, context)
        }
        PlayState::Running | PlayState::AwaitingKey => {
            let (Some(step), Some(practice)) = (intent.page_step(), &screen.practice) else { return Reply::Ignored };
            practice.turn_page(step, &mut screen.runner);
            Reply::Handled
        }
        PlayState::LeadIn { .. } | PlayState::AwaitingBot => Reply::Ignored,
    }
}

fn on_pause_choice(screen: &mut PlayScreen, choice: PauseChoice, context: &mut Context) -> Reply {
    match (choice, &mut screen.practice) {
        (PauseChoice::Resume, _) => {
            screen.resume(context);
            Reply::Handled
        }
        (PauseChoice::Restart, _) => screen.restart_if_sure(context),
        (PauseChoice::Tool(tool, row_action), Some(practice)) => {
            tools::apply(tool, row_action, practice, &mut screen.runner, context)
        }
        (PauseChoice::Tool(..), None) => Reply::Handled,
        (PauseChoice::Copy, _) => {
            copy_position(screen.game().well(Seat::FIRST), context);
            Reply::Handled
        }
        (PauseChoice::Settings, _) => Reply::Open(Route::Settings),
        (PauseChoice::Leave, _) => Reply::Back,
    }
}

fn on_result_choice(screen: &mut PlayScreen, choice: ResultChoice, context: &mut Context) -> Reply {
    // Opening fails only for a replay that is too long, and a game is stopped before that.
    let open = |route: fn(Arc<Timeline>) -> Route| {
        let timeline = Timeline::open(Replay::of(screen.header.clone(), screen.runner.session()));
        timeline.map_or(Reply::Handled, |timeline| Reply::Open(route(Arc::new(timeline))))
    };
    match choice {
        ResultChoice::Stay => Reply::Handled,
        ResultChoice::Restart => screen.restart_as_started(),
        ResultChoice::NewGame => screen.restart(None),
        ResultChoice::NextOpponent(level) => {
            let launch =
                Launch { opponent: Opponent::Computer(level), ..screen.restart.launch.clone().with_seed(None) };
            Reply::Open(Route::ChosenGame(Box::new(launch)))
        }
        ResultChoice::SamePieces => screen.restart(Some(screen.setup().seed)),
        ResultChoice::Challenge => {
            if let Some(challenge) = Challenge::of(screen.setup()) {
                copy_challenge(&challenge, context);
            }
            Reply::Handled
        }
        ResultChoice::Watch => open(Route::Viewer),
        ResultChoice::Review => open(|timeline| Route::Review(timeline, Some(Seat::FIRST))),
        ResultChoice::Leave => Reply::Back,
    }
}

fn on_mouse(screen: &mut PlayScreen, x: i32, y: i32, action: MouseAction, context: &Context) -> Reply {
    let cell = screen.layout(context).field(Seat::FIRST).cell_at(x, y);
    match &mut screen.practice {
        Some(practice) if screen.state.takes_edits() => {
            practice.brush.paint(cell, action, &mut screen.runner);
            Reply::Handled
        }
        _ => Reply::Ignored,
    }
}

fn on_shortcut(screen: &mut PlayScreen, shortcut: Shortcut, context: &mut Context) {
    match shortcut {
        Shortcut::Copy if screen.state.hides_field() => context.toast(Text::NoticeHidden),
        Shortcut::Copy => copy_position(screen.game().well(Seat::FIRST), context),
        Shortcut::Undo if screen.state.takes_edits() => screen.runner.tap(Seat::FIRST, Key::Undo),
        Shortcut::Redo if screen.state.takes_edits() => screen.runner.tap(Seat::FIRST, Key::Redo),
        Shortcut::Undo | Shortcut::Redo => {}
    }
}

fn on_paste(screen: &mut PlayScreen, text: &str, context: &mut Context) {
    if screen.practice.is_none() || !screen.runner.is_recording() {
        return context.toast(Text::NoticePracticeOnly);
    }
    match Fumen::find(text) {
        Ok(fumen) => practice::paste(&fumen, &mut screen.runner),
        Err(error) => context.feedback.toast_error(&error),
    }
}

fn on_answer(screen: &mut PlayScreen, answer: &Answer) {
    if let (Answer::Queue(pieces), Some(_)) = (answer, &screen.practice) {
        practice::set_queue(pieces, &mut screen.runner);
    }
}
