//! Draws the game's screen.

use super::flow::PlayScreen;
use super::state::PlayState;
use super::tools;
use crate::app::context::Context;
use crate::ui::play::{self, GameView, Outline};
use crate::ui::{Painter, Text, menu};

pub fn draw(screen: &PlayScreen, painter: &mut Painter, context: &Context) {
    let layout = screen.layout(context);
    let seats = screen.seats.views(&screen.header, screen.game(), context);
    let caption = caption(screen, context);
    let verdict = screen.practice.as_ref().and_then(|practice| practice.finder.as_ref()?.verdict(context.texts));
    let verdict_name = if menu::is_narrow(painter.area) { Text::StatPerfectShort } else { Text::StatPerfect };
    let view = GameView {
        lead: verdict.as_deref().map(|verdict| (verdict_name, verdict)),
        outline: Outline { pieces: &screen.advice.outline, ..Outline::default() },
        best: screen.best.view(),
        rival: screen.rival.as_ref().map(|rival| rival.game()),
        is_hidden: screen.state.hides_field(),
        has_overlay: !screen.state.is_playing(),
        marker: screen.advice.marker.or_else(|| screen.practice.as_ref()?.marker(screen.game())),
        banner: matches!(screen.state, PlayState::LeadIn { .. }).then(|| context.texts.get(Text::GameReady)),
        caption: caption.as_deref(),
        ..GameView::new(screen.game(), &screen.presenter.effects, &seats)
    };
    // Where Space and Esc have meanings of their own, they are the keys that a menu over the game shows.
    let shows_space = screen.seats.controls.native.pauses_by_space && context.is_using_keyboard();
    match &screen.state {
        PlayState::Paused(menu) => {
            play::draw(painter, &layout, &view);
            let tool_rows =
                screen.practice.as_ref().map_or(Vec::new(), |practice| tools::rows(practice, screen.game(), context));
            let keys = screen.seats.views_with_hints(&screen.header, context);
            menu.draw(painter, &layout, tool_rows, &keys, shows_space, context);
        }
        PlayState::Ended(result) => {
            result.draw(painter, &layout, screen.finished_game(), &view, shows_space, context.legend())
        }
        _ => play::draw(painter, &layout, &view),
    }
}

fn caption(screen: &PlayScreen, context: &Context) -> Option<String> {
    let text = match (&screen.state, &screen.practice) {
        _ if screen.seats.lacks_a_pad(&context.devices) => Text::VersusNeedsPad,
        (_, Some(practice)) => return Some(practice.caption(screen.game(), &screen.advice, context)),
        (PlayState::AwaitingKey, None) => Text::GameAwaitingKey,
        (PlayState::AwaitingBot, None) => Text::VersusAwaitingBot,
        (PlayState::Running, None) if warns_of_no_record(screen) => Text::ResultNoRecord,
        (_, None) => return None,
    };
    Some(context.texts.get(text).into())
}

/// A restart keeps the seed of "Same pieces", so a race says beforehand that it will not count.
fn warns_of_no_record(screen: &PlayScreen) -> bool {
    let (header, game) = (&screen.header, screen.game());
    let is_own_race = !header.is_challenge && screen.rival.is_none() && !game.setup().mode().is_match();
    is_own_race && header.pieces_known && game.countdown_digit().is_some()
}
