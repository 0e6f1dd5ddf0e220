//! The title screen.

use std::sync::Arc;

use crate::app::clipboard::{pasted_fumen, shortcut_if_any};
use crate::app::context::Context;
use crate::app::cursor::{MenuCursor, RowAction};
use crate::app::feedback::Request;
use crate::app::launch::Launch;
use crate::app::route::Route;
use crate::app::screen::{Reply, Screen, ScreenEvent};
use crate::game::{GameKind, Mode, rules};
use crate::input::{Button, Intent, Scancode};
use crate::settings::Settings;
use crate::ui::menu::{self, ROW_HEIGHT};
use crate::ui::{Align, MenuRow, Painter, Text, TextSize, Wording, hints, words};

/// A row that is always there, under the games.
struct FixedRow {
    wording: Wording,
    reply: fn() -> Reply,
}

const fn fixed_row(name: Text, help: Text, reply: fn() -> Reply) -> FixedRow {
    FixedRow { wording: Wording::new(name, help), reply }
}

const FIXED_ROWS: &[FixedRow] = &[
    fixed_row(Text::TitleAllGames, Text::TitleHelpAllGames, || Reply::Open(Route::AllGames)),
    fixed_row(Text::TitleRecords, Text::TitleHelpRecords, || Reply::Open(Route::Records)),
    fixed_row(Text::TitleReplays, Text::TitleHelpReplays, || Reply::Open(Route::Replays)),
    fixed_row(Text::TitleSettings, Text::TitleHelpSettings, || Reply::Open(Route::Settings)),
    fixed_row(Text::TitleAbout, Text::TitleHelpAbout, || Reply::Open(Route::About)),
    fixed_row(Text::TitleQuit, Text::TitleHelpQuit, || Reply::Quit),
];

const ROWS_AFTER_PASTE: usize = 3;

enum TitleItem {
    Continue(GameKind),
    /// The game last chosen, unless it is a featured one.
    Again(GameKind),
    /// A game that a number key starts.
    Featured {
        kind: GameKind,
        number: u32,
    },
    Paste,
    FixedRow(&'static FixedRow),
}

pub struct Title {
    items: Vec<TitleItem>,
    cursor: MenuCursor,
}

impl Title {
    /// It points at the unfinished game, or else at the one last chosen.
    pub fn new(unfinished: Option<GameKind>, settings: &Settings) -> Self {
        let featured = [rules::classic(), rules::modern()].map(|rules| GameKind::new(rules, Mode::Marathon));
        let last = settings.last_game.as_ref();
        let mut items = Vec::new();
        items.extend(unfinished.map(TitleItem::Continue));
        items.extend(last.filter(|last| !featured.contains(last)).cloned().map(TitleItem::Again));
        items.extend(featured.into_iter().zip(1..).map(|(kind, number)| TitleItem::Featured { kind, number }));
        items.extend(FIXED_ROWS.iter().map(TitleItem::FixedRow));
        items.insert(items.len() - ROWS_AFTER_PASTE, TitleItem::Paste);
        let is_likeliest = |item: &TitleItem| match item {
            TitleItem::Continue(_) | TitleItem::Again(_) => true,
            TitleItem::Featured { kind, .. } => Some(kind) == last,
            TitleItem::Paste | TitleItem::FixedRow(_) => false,
        };
        Self { cursor: MenuCursor(items.iter().position(is_likeliest).unwrap_or(0)), items }
    }

    fn on_intent(&mut self, intent: Intent, context: &mut Context) -> Reply {
        // Esc only points at Quit, so that one press too many does not end the program.
        let intent = if intent == Intent::Back { Intent::Point(self.items.len() - 1) } else { intent };
        match self.cursor.follow(intent, self.items.len(), &mut context.feedback) {
            Some(RowAction::Choose) => choose(&self.items[self.cursor.0], context),
            _ => Reply::Handled,
        }
    }

    fn on_press(&self, button: Button, context: &mut Context) -> Reply {
        let pressed = match button {
            Button::Key(Scancode::Digit1 | Scancode::Num1) => 1,
            Button::Key(Scancode::Digit2 | Scancode::Num2) => 2,
            _ => return Reply::Ignored,
        };
        let has_number = |item: &&TitleItem| matches!(item, TitleItem::Featured { number, .. } if *number == pressed);
        self.items.iter().find(has_number).map_or(Reply::Ignored, |item| choose(item, context))
    }
}

fn row(item: &TitleItem, context: &Context) -> MenuRow {
    let game_row = |name: Text, help: Text, kind: &GameKind| {
        MenuRow::new(name).showing(words::game_kind(kind, context.texts)).with_help(help)
    };
    match item {
        TitleItem::Continue(kind) => game_row(Text::TitleContinue, Text::TitleHelpContinue, kind),
        TitleItem::Again(kind) => game_row(Text::TitleAgain, Text::TitleHelpAgain, kind),
        TitleItem::Featured { kind, number } => {
            let row = MenuRow::new(words::rules_name(&kind.rules)).with_help(words::rules_help(&kind.rules));
            if context.is_using_keyboard() { row.showing(number.to_string()) } else { row }
        }
        TitleItem::Paste => {
            MenuRow::new(Text::ToolPaste).with_help(Text::ToolHelpPaste).showing(shortcut_if_any('V', context))
        }
        TitleItem::FixedRow(fixed) => MenuRow::of(fixed.wording),
    }
}

fn choose(item: &TitleItem, context: &mut Context) -> Reply {
    match item {
        TitleItem::Continue(_) => Reply::Open(Route::Continue),
        TitleItem::Again(kind) | TitleItem::Featured { kind, .. } => Reply::Open(Route::UsualGame(kind.clone())),
        TitleItem::Paste => {
            context.feedback.request(Request::Paste);
            Reply::Handled
        }
        TitleItem::FixedRow(fixed) => (fixed.reply)(),
    }
}

fn practise_fumen(text: &str, context: &mut Context) -> Reply {
    let Some(fumen) = pasted_fumen(text, context) else { return Reply::Handled };
    let launch = Launch { fumen: Some(Arc::new(fumen)), ..Launch::new(GameKind::new(rules::modern(), Mode::Practice)) };
    Reply::Open(Route::Game(Box::new(launch)))
}

impl Screen for Title {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let count = self.items.len();
        let muted = painter.palette.muted;
        let legend = context.legend();
        let mut area = painter.area.inset(8, 12);
        painter.transparent_panel(area);
        // The longer the list, the higher the logo.
        area.take_top(156 - 12 * count as i32);
        menu::logo(painter, area.take_top(128));
        painter.text(area.take_top(44), Align::Centre, TextSize::BODY, muted, context.texts.get(Text::TitleTagline));
        area.take_top(36);
        let hints = [legend.menu_hint(&[Intent::Up, Intent::Down], Text::HintMove), legend.choose()];
        hints::row(painter, area.take_bottom(hints::HEIGHT), &hints);
        let list = area.take_top(count as i32 * ROW_HEIGHT).inset(56, 0);
        menu::list(painter, list, count, self.cursor.0, |index| row(&self.items[index], context));
        area.take_top(16);
        let help = row(&self.items[self.cursor.0], context).help;
        painter.paragraph(area.inset(40, 0), Align::Centre, muted, context.texts.show(&help));
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        match event {
            ScreenEvent::Intent(intent) => self.on_intent(intent, context),
            ScreenEvent::Press { button, .. } => self.on_press(button, context),
            ScreenEvent::Pasted(text) => practise_fumen(text, context),
            _ => Reply::Ignored,
        }
    }
}
