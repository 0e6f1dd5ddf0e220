//! The screen of a room: while it connects, its lobby, its match and result, and what has gone wrong.

use std::sync::Arc;

use super::connection::Connection;
use super::lobby::LobbyPage;
use super::match_view::MatchView;
use super::result::{OnlineResult, ResultChoice};
use crate::app::context::Context;
use crate::app::menu::Menu;
use crate::app::room_plan::RoomPlan;
use crate::app::route::Route;
use crate::app::screen::{Activity, Reply, Screen, ScreenEvent, Shortcut, Status};
use crate::app::slip_guard::SlipGuard;
use crate::audio::Sound;
use crate::game::Micros;
use crate::input::{Action, Button, Device, Intent};
use crate::net::transport::Network;
use crate::net::{Client, Notice};
use crate::replay::{Replay, Timeline};
use crate::run::HeldButton;
use crate::store::Recorder;
use crate::ui::{Align, Look, Painter, Text, menu, online_words, places};
use crate::util::task::Waker;

/// A pad turns pieces with the button that goes back, and must not wipe away why its match has ended.
const TROUBLE_INPUT_DELAY: Micros = Micros::from_ms(1000);

/// What is on show.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Connecting,
    Lobby,
    Match,
    Result,
    Trouble,
}

pub struct RoomScreen {
    lobby: Menu<LobbyPage>,
    /// From a match's first round until its result is put away.
    round: Option<MatchView>,
    result: Option<OnlineResult>,
    updated_at: Micros,
    /// Renewed for as long as the player's field is in play.
    trouble_guard: SlipGuard,
}

impl RoomScreen {
    pub fn new(plan: RoomPlan, network: Network, recorder: Recorder, waker: Waker, context: &Context) -> Self {
        let name = plan.name.clone().unwrap_or_else(|| context.settings.online.name.clone());
        let lobby = Menu::new(LobbyPage::new(Connection::open(plan, name, network, recorder, waker)));
        Self { lobby, round: None, result: None, updated_at: context.now, trouble_guard: SlipGuard::until(context.now) }
    }

    pub fn client(&self) -> &Client {
        self.lobby.page.connection.client()
    }

    /// A result that has been reached is shown even if the room has closed since.
    fn stage(&self) -> Stage {
        let is_decided = self.client().current_match().is_some_and(|state| state.replay().game().is_over());
        match (&self.round, &self.result) {
            (_, Some(result)) if result.shown_at <= self.updated_at => Stage::Result,
            (Some(_), _) if is_decided => Stage::Match,
            _ if self.client().trouble().is_some() => Stage::Trouble,
            _ if self.client().me().is_none() => Stage::Connecting,
            (Some(_), _) if !self.lobby.page.covers_match => Stage::Match,
            _ => Stage::Lobby,
        }
    }

    fn update(&mut self, context: &mut Context) {
        self.updated_at = context.now;
        self.lobby.page.connection.update(context.now);
        if self.client().is_playing() {
            self.trouble_guard = SlipGuard::until(context.now + TROUBLE_INPUT_DELAY);
        }
        self.follow_match(context);
        for notice in self.lobby.page.connection.visit.client.take_notices() {
            if matches!(notice, Notice::Joined(_)) {
                context.feedback.play(Sound::MenuPick);
            }
            context.feedback.toast(&online_words::notice(&notice, context.texts));
        }
    }

    fn follow_match(&mut self, context: &mut Context) {
        let page = &mut self.lobby.page;
        let client = &mut page.connection.visit.client;
        let Some(state) = client.current_match() else { return };
        let is_abandoned = state.is_over() && !state.replay().game().is_over();
        let is_outdated = self.round.as_ref().map_or(!state.is_over(), |round| !round.is_current(client));
        if is_abandoned {
            self.round = None;
        } else if is_outdated {
            // A player is called back for each round, and a spectator for each match.
            if self.round.is_none() || client.is_in_match() {
                page.covers_match = false;
            }
            self.round = MatchView::new(client, context);
            self.result = None;
        }
        let Some(round) = &mut self.round else { return };
        round.follow(client, context);
        if round.game().is_over() && self.result.is_none() {
            self.result = Some(OnlineResult::new(client, context.now));
        }
    }

    fn on_press_in_match(&mut self, device: Device, button: Button, context: &mut Context) -> Reply {
        match self.action_of(device, button, context) {
            Some(Action::Game(key)) if self.client().is_in_match() => {
                self.lobby.page.connection.visit.press(HeldButton { device, button, key });
            }
            Some(Action::Pause) if button != Button::SPACE => self.open_lobby_over_match(),
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }

    fn open_lobby_over_match(&mut self) {
        self.lobby.page.connection.visit.release_keys();
        self.lobby.page.covers_match = true;
        self.lobby.go_to_top();
    }

    fn on_event_in_match(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        match event {
            ScreenEvent::Shortcut(Shortcut::Copy) => self.round.iter().for_each(|round| round.copy_position(context)),
            // The result is not on show yet, so this only tells its guard that the player is still pressing.
            ScreenEvent::Press { device, button } if self.result.is_some() => {
                self.on_press_after_match(device, button, context);
            }
            _ if self.result.is_some() => {}
            ScreenEvent::Press { device, button } => return self.on_press_in_match(device, button, context),
            ScreenEvent::Intent(Intent::Back) => self.open_lobby_over_match(),
            ScreenEvent::Intent(Intent::Confirm) if !self.client().is_in_match() => self.lobby.page.say_ready(context),
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }

    /// What the button means in the round on show.
    fn action_of(&self, device: Device, button: Button, context: &Context) -> Option<Action> {
        Some(self.round.as_ref()?.controls.action_of(device, button, &context.settings.bindings)?.action)
    }

    /// None leaves the press to the result's menu.
    fn on_press_after_match(&mut self, device: Device, button: Button, context: &Context) -> Option<ResultChoice> {
        let action = self.action_of(device, button, context)?;
        self.result.as_mut()?.on_press(button, action, context.now)
    }

    fn on_event_in_result(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        let choice = match (event, &mut self.result) {
            (ScreenEvent::Intent(intent), Some(result)) => Some(result.on_intent(intent, &mut context.feedback)),
            (ScreenEvent::Press { device, button }, _) => self.on_press_after_match(device, button, context),
            _ => None,
        };
        match choice {
            None => return Reply::Ignored,
            Some(ResultChoice::Stay) => return Reply::Handled,
            Some(ResultChoice::Watch) => return self.open_replay(Route::Viewer),
            Some(ResultChoice::Review) => {
                return self.open_replay(|timeline| Route::Review(timeline, self.client().seat()));
            }
            Some(ResultChoice::Rematch) => self.lobby.page.say_ready(context),
            Some(ResultChoice::ToRoom) => {}
        }
        self.round = None;
        self.result = None;
        self.lobby.go_to_top();
        Reply::Handled
    }

    fn open_replay(&self, route: impl FnOnce(Arc<Timeline>) -> Route) -> Reply {
        let replay = self.client().current_match().map(|state| Replay::of(state.header().clone(), state.replay()));
        let timeline = replay.and_then(|replay| Timeline::open(replay).ok());
        timeline.map_or(Reply::Handled, |timeline| Reply::Open(route(Arc::new(timeline))))
    }

    fn draw_message(&self, painter: &mut Painter, heading: Text, message: &str, context: &Context) {
        let area = menu::frame(painter, heading, &[context.legend().back()], 600, 7 * Painter::LINE);
        painter.paragraph(area.inset(4, 8), Align::Left, painter.colors.text, message);
    }
}

impl Screen for RoomScreen {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let (client, texts) = (self.client(), context.texts);
        match (self.stage(), &self.round, &self.result, client.trouble()) {
            (Stage::Lobby, ..) => self.lobby.draw(painter, context),
            (Stage::Match, Some(round), ..) => round.draw(painter, client, context),
            (Stage::Result, Some(round), Some(result), _) => {
                round.draw_with(client, context, |layout, view| result.draw(painter, layout, view, client, context));
            }
            (.., Some(trouble)) => {
                let heading = if client.me().is_some() { Text::RoomHeadingEnded } else { Text::RoomHeadingFailed };
                self.draw_message(painter, heading, &online_words::trouble(trouble, texts), context);
            }
            _ => self.draw_message(painter, Text::RoomHeadingConnecting, texts.get(Text::RoomConnecting), context),
        }
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        let reply = match (event, self.stage()) {
            (ScreenEvent::TimePassed, _) => Reply::Handled,
            // It comes with the time at which a stall began, which is no time to read packets at.
            (ScreenEvent::Interrupted, _) => {
                self.lobby.page.connection.visit.release_keys();
                return Reply::Handled;
            }
            (ScreenEvent::Release { device, button }, _) => {
                self.lobby.page.connection.visit.release(device, button);
                Reply::Handled
            }
            (_, Stage::Lobby) => self.lobby.handle(event, context),
            (_, Stage::Match) => self.on_event_in_match(event, context),
            (_, Stage::Result) => self.on_event_in_result(event, context),
            (event, _) if self.trouble_guard.is_on(context.now) => {
                if let ScreenEvent::Press { device, button } = event
                    && let Some(action) = self.action_of(device, button, context)
                {
                    self.trouble_guard.note_press(button, action, context.now);
                }
                Reply::Handled
            }
            (ScreenEvent::Intent(Intent::Back), Stage::Connecting | Stage::Trouble) => Reply::Back,
            _ => Reply::Ignored,
        };
        self.update(context);
        reply
    }

    fn deadline(&self) -> Option<Micros> {
        let frame = match &self.round {
            Some(round) if self.stage() != Stage::Trouble => round.deadline(self.client()),
            _ => None,
        };
        let result = self.result.as_ref().map(|result| result.shown_at).filter(|&due| due > self.updated_at);
        Micros::earliest([self.lobby.page.connection.visit.deadline(), frame, result])
    }

    fn runs_while_covered(&self) -> bool {
        true
    }

    fn status(&self, context: &Context) -> Status {
        let (stage, place) = (self.stage(), places::of_opponent(None));
        let mut status = Status { place, ..Status::default() };
        if let (Some(round), Stage::Match | Stage::Result) = (&self.round, stage) {
            status.theme = Look::of(round.game().setup().rules()).theme;
            status.music = round.music(context.settings.place.unwrap_or(place), self.client());
            status.activity = if stage == Stage::Match { Activity::Running } else { Activity::Waiting };
            status.controls = (stage == Stage::Match).then_some(round.controls);
        }
        status.window.is_playing = stage == Stage::Match;
        status.window.title += match stage {
            Stage::Connecting => " - Connecting",
            Stage::Lobby => " - Room",
            Stage::Match => " - Online",
            Stage::Result => " - Online - Game Over",
            Stage::Trouble => " - Disconnected",
        };
        status
    }
}
