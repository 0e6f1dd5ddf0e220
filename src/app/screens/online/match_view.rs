//! A round of an online match on the screen, for a player or a spectator.

use crate::app::clipboard;
use crate::app::context::Context;
use crate::app::feedback::Request;
use crate::audio::{Music, Sound};
use crate::game::{Game, Micros, Seat};
use crate::input::{Device, GameControls, Seating};
use crate::net::{Client, LiveView, OnlineMatch};
use crate::scenery::Place;
use crate::settings::KeyHints;
use crate::ui::play::{self, GameLayout, GameView, Presenter, Reaction, SeatView};
use crate::ui::{Hint, Look, Painter, Text, places};

/// In a match's first round the keys are listed until so many pieces have been placed.
const PIECES_WITH_HINTS: u32 = 8;

pub struct MatchView {
    live: LiveView,
    presenter: Presenter,
    /// None for a spectator.
    own_seat: Option<Seat>,
    pub controls: GameControls,
}

impl MatchView {
    /// None until a round has been called.
    pub fn new(client: &Client, context: &mut Context) -> Option<Self> {
        let live = LiveView::new(client, context.now)?;
        let own_seat = client.seat();
        context.feedback.play(Sound::Count);
        Some(Self {
            presenter: Presenter::new(live.game(), vec![own_seat.unwrap_or(Seat::FIRST)]),
            controls: Look::controls(live.game().setup(), Seating::Solo),
            live,
            own_seat,
        })
    }

    pub fn is_current(&self, client: &Client) -> bool {
        self.live.is_current(client)
    }

    pub fn game(&self) -> &Game {
        self.live.game()
    }

    /// The player's own field, or for a spectator the first.
    pub fn copy_position(&self, context: &mut Context) {
        clipboard::copy_position(self.game().well(self.own_seat.unwrap_or(Seat::FIRST)), context);
    }

    pub fn follow(&mut self, client: &mut Client, context: &mut Context) {
        let digit = self.game().countdown_digit();
        let own_events = client.take_events();
        let events = self.live.follow(client, own_events, context.now);
        context.feedback.play_countdown(digit, self.game().countdown_digit());
        let Reaction { sounds, rumbles } = self.presenter.present(self.live.game(), &events);
        context.feedback.play_all(sounds);
        if context.settings.preferences.rumble
            && let Device::Pad(pad) = context.devices.last_used
        {
            for (_, rumble) in rumbles.into_iter().filter(|&(seat, _)| Some(seat) == self.own_seat) {
                context.feedback.request(Request::Rumble { pad, rumble });
            }
        }
    }

    pub fn deadline(&self, client: &Client) -> Option<Micros> {
        let others = self.live.deadline(client.current_match()?);
        client.when(Micros::earliest([others, self.presenter.next_frame(self.game())])?)
    }

    pub fn music(&self, place: Place, client: &Client) -> Music {
        let game = self.game();
        if game.now() < Micros::ZERO || game.is_over() {
            return Music::Paused;
        }
        let number = client.current_match().map_or(0, |state| state.origin().as_ms() as usize);
        let hurried = self.own_seat.is_some_and(|seat| play::is_stack_high(game.well(seat)));
        Music::Playing { tune: places::tune(place), game: number, hurried }
    }

    fn key_hints(&self, seat: Seat, context: &Context) -> Vec<Hint> {
        let game = self.game();
        let is_wanted = match context.settings.key_hints {
            KeyHints::Always => true,
            KeyHints::Never => false,
            KeyHints::Auto => game.round() == 0 && game.well(seat).stats().pieces < PIECES_WITH_HINTS,
        };
        if !is_wanted || Some(seat) != self.own_seat {
            return Vec::new();
        }
        let mut hints = play::key_hints(game.setup(), &self.controls, Seat::FIRST, context.legend());
        // An online match can be neither restarted nor paused.
        hints.retain(|hint| hint.label != Some(Text::ShortRestart));
        for hint in hints.iter_mut().filter(|hint| hint.label == Some(Text::ShortPause)) {
            hint.label = Some(Text::ShortMenu);
        }
        hints
    }

    /// Whether the player's field has ended while two or more play on.
    fn is_out_early(&self) -> bool {
        let game = self.game();
        let plays_on = |seat: &Seat| game.well(*seat).ending().is_none() && game.well(*seat).stats().pieces > 0;
        self.own_seat.is_some_and(|seat| game.well(seat).ending().is_some())
            && game.seats().filter(plays_on).count() >= 2
    }

    fn caption(&self, client: &Client, state: &OnlineMatch, context: &Context) -> Option<String> {
        let texts = context.texts;
        let text = match (client.me(), self.live.straggler(state)) {
            _ if client.is_link_down(context.now) => Text::RoomLinkDown,
            _ if client.is_hub_late(context.now) => Text::RoomLinkSlow,
            (_, Some(seat)) => return Some(texts.fill(Text::RoomAwaiting, &[&state.header().players[seat.0].name])),
            _ if self.is_out_early() && client.is_in_match() => Text::RoomOutOfRound,
            _ if client.is_in_match() || state.is_over() => return None,
            (Some(me), _) if me.is_ready && !me.is_watching => Text::RoomJoinsNextRound,
            (Some(me), _) if !me.is_watching => {
                let button = context.legend().choose().keys;
                return Some(texts.fill(Text::RoomMayJoin, &[&button]));
            }
            _ => Text::RoomWatching,
        };
        Some(texts.get(text).into())
    }

    /// `draw` is given the picture's layout and contents.
    pub fn draw_with(&self, client: &Client, context: &Context, draw: impl FnOnce(&GameLayout, &GameView)) {
        let Some(state) = client.current_match() else { return };
        let seats = SeatView::all(state.header(), context.texts, |seat| self.key_hints(seat, context));
        let caption = self.caption(client, state, context);
        let setup = self.game().setup();
        let layout = match self.own_seat {
            Some(seat) => GameLayout::around(setup, context.area(), seat),
            None => GameLayout::new(setup, context.area(), 0),
        };
        let view = GameView::new(self.game(), &self.presenter.effects, &seats);
        let first_seat = self.own_seat.unwrap_or(Seat::FIRST);
        draw(&layout, &GameView { first_seat, caption: caption.as_deref(), ..view });
    }

    pub fn draw(&self, painter: &mut Painter, client: &Client, context: &Context) {
        self.draw_with(client, context, |layout, view| play::draw(painter, layout, view));
    }
}
