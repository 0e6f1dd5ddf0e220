//! The result of an online match.

use crate::app::context::Context;
use crate::app::cursor::{MenuCursor, RowAction};
use crate::app::feedback::Feedback;
use crate::app::slip_guard::SlipGuard;
use crate::game::Micros;
use crate::input::{Action, Button, Intent};
use crate::net::Client;
use crate::ui::play::{GameLayout, GameView, ResultPanel};
use crate::ui::{Painter, Text, Texts, words};

/// The last verdict is seen first, and presses that were meant for the game are over by then.
const DELAY: Micros = Micros::from_ms(1400);

#[derive(Clone, Copy, PartialEq)]
pub enum ResultChoice {
    Stay,
    Rematch,
    Review,
    Watch,
    ToRoom,
}

pub struct OnlineResult {
    pub shown_at: Micros,
    slip_guard: SlipGuard,
    buttons: Vec<(Text, ResultChoice)>,
    cursor: MenuCursor,
    /// The page of the list of rounds.
    page: i32,
}

impl OnlineResult {
    pub fn new(client: &Client, now: Micros) -> Self {
        let rematch = (Text::ResultRematch, ResultChoice::Rematch);
        let watch = (Text::ResultWatch, ResultChoice::Watch);
        let to_room = (Text::RoomToRoom, ResultChoice::ToRoom);
        let may_play = client.trouble().is_none() && client.me().is_some_and(|me| !me.is_watching || client.is_host());
        let mut buttons = if may_play { vec![rematch, watch, to_room] } else { vec![to_room, watch] };
        if client.seat().is_some() {
            buttons.insert(1, (Text::ResultReview, ResultChoice::Review));
        }
        let shown_at = now + DELAY;
        Self { shown_at, slip_guard: SlipGuard::until(shown_at), buttons, cursor: MenuCursor::default(), page: 0 }
    }

    /// For a button that meant `action` in the match. None leaves it to the menu.
    pub fn on_press(&mut self, button: Button, action: Action, now: Micros) -> Option<ResultChoice> {
        let is_slip = self.slip_guard.note_press(button, action, now);
        if is_slip { Some(ResultChoice::Stay) } else { (action == Action::Restart).then_some(ResultChoice::Rematch) }
    }

    pub fn on_intent(&mut self, intent: Intent, feedback: &mut Feedback) -> ResultChoice {
        match intent {
            Intent::Back => return ResultChoice::ToRoom,
            Intent::PageUp => self.page -= 1,
            Intent::PageDown => self.page += 1,
            _ => {
                let row_action = self.cursor.follow_among_buttons(intent, self.buttons.len(), feedback);
                if row_action == Some(RowAction::Choose) {
                    let (_, choice) = self.buttons[self.cursor.0];
                    return choice;
                }
            }
        }
        ResultChoice::Stay
    }

    pub fn draw(
        &self,
        painter: &mut Painter,
        layout: &GameLayout,
        view: &GameView,
        client: &Client,
        context: &Context,
    ) {
        let (Some(state), Some(referee)) = (client.current_match(), view.game.referee()) else { return };
        let (texts, legend) = (context.texts, context.legend());
        let winner = referee.verdict().and_then(|verdict| verdict.winner);
        let is_victory = client.seat().map(|seat| winner == Some(seat));
        let heading = match (winner, is_victory) {
            (_, Some(true)) => texts.get(Text::ResultYouWin).into(),
            (Some(_), Some(false)) if view.seats.len() == 2 => texts.get(Text::ResultYouLose).into(),
            (Some(seat), _) => texts.fill(Text::ResultWinner, &[&view.seats[seat.0].name]),
            (None, _) => texts.get(Text::GameOver).into(),
        };
        let wins = referee.wins();
        let stayed = state.seats().filter(|&seat| state.member_at(seat).is_some()).count();
        let panel = ResultPanel {
            session: state.replay(),
            heading,
            is_victory,
            headline: words::wins(&Vec::from_iter(view.seats_in_order().map(|seat| wins[seat.0]))),
            ending: if stayed < 2 { texts.get(Text::RoomEndedByLeaving) } else { "" },
            against_best: who_is_ready(client, texts),
            is_best: true,
            code: None,
            splits: Vec::new(),
            best_splits: &[],
            page: self.page,
            buttons: self.buttons.iter().map(|&(name, _)| name).collect(),
            selected: self.cursor.0,
            hints: vec![legend.choose(), legend.back()],
        };
        panel.draw(painter, layout, view);
    }
}

fn who_is_ready(client: &Client, texts: Texts) -> String {
    let players = || client.roster().players();
    match players().filter(|member| member.is_ready).count() {
        0 => String::new(),
        ready => texts.fill(Text::RoomReadyForRematch, &[&ready, &players().count()]),
    }
}
