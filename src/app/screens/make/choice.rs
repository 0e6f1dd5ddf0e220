//! What is to be made: rules, or a board.

use crate::app::context::Context;
use crate::app::cursor::{MenuCursor, RowAction};
use crate::app::route::Route;
use crate::app::screen::{Reply, Screen, ScreenEvent};
use crate::audio::Sound;
use crate::input::Intent;
use crate::ui::home::{self, HomeCard};
use crate::ui::{Align, Painter, Picture, Text, Wording, menu};

const CARDS: [(Wording, Picture); 2] = [
    (Wording::new(Text::MakeRules, Text::MakeHelpRules), Picture::MAKE),
    (Wording::new(Text::EditorHeading, Text::MakeHelpEditor), Picture::EDITOR),
];

#[derive(Default)]
pub struct MakeChoice {
    cursor: MenuCursor,
}

impl Screen for MakeChoice {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        const HEIGHT: i32 = 330;
        let legend = context.legend();
        let room = menu::frame(painter, Text::TitleMake, &[legend.choose(), legend.back()], 560, HEIGHT);
        let mut area = room.centred(room.width, HEIGHT).inset(8, 0);
        let cards = area.take_top(256).inset(0, 16).moved(0, 8);
        let (selected, _) = CARDS[self.cursor.0];
        painter.paragraph(area, Align::Centre, painter.colors.text, context.texts.get(selected.help));
        for (index, ((wording, picture), place)) in CARDS.into_iter().zip(cards.columns(CARDS.len(), 16)).enumerate() {
            let card = HomeCard { name: wording.name.into(), picture: Some(picture), ..HomeCard::default() };
            painter.hotspot(place, Intent::Pick(index));
            home::draw_card(painter, place, &card, index == self.cursor.0);
        }
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        let ScreenEvent::Intent(intent) = event else { return Reply::Ignored };
        if intent == Intent::Back {
            context.feedback.play(Sound::MenuBack);
            return Reply::Back;
        }
        match self.cursor.follow_in_grid(intent, CARDS.len(), CARDS.len(), &mut context.feedback) {
            Some(RowAction::Choose) if self.cursor.0 == 0 => Reply::Open(Route::MakeRules),
            Some(RowAction::Choose) => Reply::Open(Route::Editor(None)),
            _ => Reply::Handled,
        }
    }
}
