//! The home screen.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::record_text::result_of;
use crate::app::clipboard::open_or_say_why;
use crate::app::context::Context;
use crate::app::cursor::{MenuCursor, RowAction};
use crate::app::feedback::Request;
use crate::app::launch::Launch;
use crate::app::route::Route;
use crate::app::screen::{Reply, Screen, ScreenEvent};
use crate::audio::Sound;
use crate::bot::LEVELS;
use crate::exchange::challenge::Challenge;
use crate::exchange::fumen::Fumen;
use crate::game::{GameKind, Mode, Rules, rules};
use crate::input::{Button, Intent, Scancode};
use crate::learn::{PuzzleEntry, course, file};
use crate::replay::OpponentId;
use crate::store::UsualGame;
use crate::ui::home::{self, HomeCard};
use crate::ui::{Label, Look, Mood, Painter, Picture, Text, Texts, listing, words};
use crate::util::date::today;

const NUMBER_KEYS: [[Scancode; 2]; home::COLUMNS] = [
    [Scancode::Digit1, Scancode::Num1],
    [Scancode::Digit2, Scancode::Num2],
    [Scancode::Digit3, Scancode::Num3],
    [Scancode::Digit4, Scancode::Num4],
];

enum TitleItem {
    Continue(GameKind),
    /// The game last chosen.
    Play(UsualGame),
    AllGames,
    Learn,
    Versus,
    /// A game that a number key starts.
    Quick {
        game: UsualGame,
        number: usize,
    },
    Make,
    Practice,
    Daily,
    Paste,
    Replays,
    Progress,
    Settings,
    Quit,
}

pub struct Title {
    unfinished: Option<GameKind>,
    cursor: MenuCursor,
}

impl Title {
    pub fn new(unfinished: Option<GameKind>) -> Self {
        Self { unfinished, cursor: MenuCursor::default() }
    }

    fn items(&self, context: &Context) -> Vec<TitleItem> {
        let last = last_game(context).unwrap_or_else(|| solo(rules::classic(), Mode::Marathon));
        let first = self.unfinished.clone().map_or(TitleItem::Play(last), TitleItem::Continue);
        let quick = quick_games(context).into_iter().zip(1..).map(|(game, number)| TitleItem::Quick { game, number });
        let cards = [first, TitleItem::AllGames, TitleItem::Learn, TitleItem::Versus];
        let games = [TitleItem::Make, TitleItem::Practice, TitleItem::Daily, TitleItem::Paste];
        let others = [TitleItem::Replays, TitleItem::Progress, TitleItem::Settings, TitleItem::Quit];
        cards.into_iter().chain(quick).chain(games).chain(others).collect()
    }

    fn on_intent(&mut self, intent: Intent, context: &mut Context) -> Reply {
        let items = self.items(context);
        // Esc only points at Quit, so that one press too many does not end the program.
        let intent = if intent == Intent::Back { Intent::Point(items.len() - 1) } else { intent };
        match self.cursor.follow_in_grid(intent, items.len(), home::per_line(context.area()), &mut context.feedback) {
            Some(RowAction::Choose) => items[self.cursor.0].choose(context),
            _ => Reply::Handled,
        }
    }
}

fn solo(rules: Arc<Rules>, mode: Mode) -> UsualGame {
    UsualGame::new(Look::usual_kind(rules, mode), None)
}

fn last_game(context: &Context) -> Option<UsualGame> {
    Some(UsualGame::new(context.settings.last_game.clone()?, Some(&context.settings.last_opponent)))
}

/// In the rules and at the level of the last game, if that was practice.
fn practice(context: &Context) -> Launch {
    let last = context.settings.last_game.clone().filter(|kind| kind.mode == Mode::Practice);
    last.map_or_else(Launch::practice, Launch::new)
}

/// Classic and Modern always have the keys 1 and 2. The last games have the others, and suggestions stand in for those.
fn quick_games(context: &Context) -> Vec<UsualGame> {
    let fixed = [rules::classic(), rules::modern()].map(|rules| solo(rules, Mode::Marathon));
    let recent = last_game(context).into_iter().chain(context.recent_games().cloned());
    let suggested = [Mode::Sprint, Mode::Dig].map(|mode| solo(rules::modern(), mode));
    let mut games = Vec::new();
    for game in fixed.into_iter().chain(recent).chain(suggested) {
        if !games.contains(&game) && games.len() < home::COLUMNS {
            games.push(game);
        }
    }
    games
}

fn on_press(button: Button, context: &mut Context) -> Reply {
    let number = NUMBER_KEYS.iter().position(|keys| keys.map(Button::Key).contains(&button));
    let Some(index) = number else { return Reply::Ignored };
    context.feedback.play(Sound::MenuPick);
    Reply::Open(Route::UsualGame(quick_games(context).swap_remove(index)))
}

/// The two short lines of a quick game's card.
fn describe(game: &UsualGame, texts: Texts) -> (Label, String) {
    match &game.opponent {
        Some(opponent) => (Text::ModeVersus.into(), words::opponent(opponent, texts)),
        None => (words::rules_name(&game.kind.rules), words::mode_and_level(&game.kind, texts)),
    }
}

impl TitleItem {
    fn card(&self, context: &Context) -> HomeCard {
        let texts = context.texts;
        let named = |name: Text| HomeCard { name: name.into(), ..HomeCard::default() };
        let pictured = |name: Text, picture: Picture, detail: &str| HomeCard {
            picture: Some(picture),
            detail: detail.into(),
            ..named(name)
        };
        let of_game = |name: Text, kind: &GameKind| match kind.mode {
            Mode::Marathon => {
                pictured(name, Picture::of_rules(&kind.rules), texts.show(&words::rules_name(&kind.rules)))
            }
            mode => pictured(name, Picture::of_mode(mode), &words::mode_and_goal(kind, texts)),
        };
        match self {
            Self::Continue(kind) => of_game(Text::TitleContinue, kind),
            Self::Play(UsualGame { opponent: Some(opponent), .. }) => {
                pictured(Text::TitlePlay, listing::portrait_of(opponent, Mood::Calm), &words::opponent(opponent, texts))
            }
            Self::Play(game) => of_game(Text::TitlePlay, &game.kind),
            Self::AllGames => pictured(Text::TitleAllGames, Picture::ALL_GAMES, texts.get(Text::TitleDetailAllGames)),
            Self::Versus => {
                let has_beaten = |&level: &u32| {
                    context
                        .experience
                        .as_ref()
                        .is_some_and(|experience| experience.has_beaten(&OpponentId::Computer(level)))
                };
                let detail = texts.fill(Text::TitleDetailVersus, &[&LEVELS.filter(has_beaten).count(), LEVELS.end()]);
                pictured(Text::ModeVersus, Picture::of_mode(Mode::Versus), &detail)
            }
            Self::Learn => {
                let solved = course::ids().filter(|(_, id)| context.learning.has_solved(id)).count();
                let count = texts.fill(Text::TitleDetailLearn, &[&solved, &course::ids().count()]);
                pictured(
                    Text::TitleLearn,
                    Picture::LEARN,
                    if solved == 0 { texts.get(Text::TitleDetailBegin) } else { &count },
                )
            }
            Self::Make => named(Text::TitleMake),
            Self::Practice => named(Text::ModePractice),
            Self::Daily => named(Text::TitleDaily),
            Self::Paste => named(Text::TitlePaste),
            Self::Quick { game, number } => {
                let (name, detail) = describe(game, texts);
                HomeCard { name, detail, picture: None, key: context.is_using_keyboard().then(|| number.to_string()) }
            }
            Self::Progress => named(Text::TitleRecords),
            Self::Replays => named(Text::TitleReplays),
            Self::Settings => named(Text::TitleSettings),
            Self::Quit => named(Text::TitleQuit),
        }
    }

    fn help(&self, context: &Context) -> String {
        let texts = context.texts;
        let text = match self {
            Self::Continue(kind) => return texts.fill(Text::TitleHelpContinue, &[&words::game_kind(kind, texts)]),
            Self::Play(game) | Self::Quick { game, .. } if game.kind.mode == Mode::Marathon => {
                return texts.show(&words::rules_help(&game.kind.rules)).into();
            }
            Self::Play(UsualGame { kind, .. }) | Self::Quick { game: UsualGame { kind, .. }, .. } => {
                return format!("{}: {}", words::game_kind(kind, texts), texts.get(words::kind_help(kind)));
            }
            Self::AllGames => Text::TitleHelpAllGames,
            Self::Versus => Text::ModeHelpVersus,
            Self::Make => Text::TitleHelpMake,
            Self::Practice => Text::TitleHelpPractice,
            Self::Daily => return daily_help(context),
            Self::Paste => Text::TitleHelpPaste,
            Self::Learn => Text::TitleHelpLearn,
            Self::Progress => Text::TitleHelpRecords,
            Self::Replays => Text::TitleHelpReplays,
            Self::Settings => Text::TitleHelpSettings,
            Self::Quit => Text::TitleHelpQuit,
        };
        texts.get(text).into()
    }

    fn choose(&self, context: &mut Context) -> Reply {
        Reply::Open(match self {
            Self::Continue(_) => Route::Continue,
            Self::Play(game) | Self::Quick { game, .. } => Route::UsualGame(game.clone()),
            Self::AllGames => Route::AllGames,
            Self::Versus => Route::Versus,
            Self::Practice => Route::Game(Box::new(practice(context))),
            Self::Make => Route::Make,
            Self::Daily => Route::Game(Box::new(Launch::of_challenge(Challenge::daily(today())))),
            Self::Paste => {
                context.feedback.request(Request::Paste);
                return Reply::Handled;
            }
            Self::Learn => Route::Learn,
            Self::Progress => Route::Progress,
            Self::Replays => Route::Replays,
            Self::Settings => Route::Settings,
            Self::Quit => return Reply::Quit,
        })
    }
}

fn daily_help(context: &Context) -> String {
    let (texts, Challenge { kind, seed }) = (context.texts, Challenge::daily(today()));
    let name = words::game_kind(&kind, texts);
    match context.experience.as_ref().and_then(|experience| experience.best(&kind, Some(seed))) {
        Some(best) => texts.fill(Text::TitleHelpDailyBest, &[&name, &result_of(best)]),
        None => texts.fill(Text::TitleHelpDaily, &[&name]),
    }
}

/// A challenge's code, a puzzle's link, or else a fumen to practise.
fn route_of_pasted(text: &str, texts: Texts) -> Result<Route> {
    if let Some(challenge) = Challenge::find(text) {
        return Ok(Route::Game(Box::new(Launch::of_challenge(challenge?))));
    }
    // Every fumen has an @, which a link may have escaped.
    ensure!(text.contains(['@', '%']), texts.get(Text::NoticeNothingToPaste));
    let fumen = Fumen::find(text)?;
    Ok(match file::in_fumen(&fumen) {
        Some(puzzle) => Route::Puzzle(PuzzleEntry::own(puzzle?)),
        None => Route::Game(Box::new(Launch { fumen: Some(Arc::new(fumen)), ..Launch::practice() })),
    })
}

impl Screen for Title {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let items = self.items(context);
        let cards: Vec<HomeCard> = items.iter().map(|item| item.card(context)).collect();
        let legend = context.legend();
        let arrows = [Intent::Left, Intent::Right, Intent::Up, Intent::Down];
        let hints = [legend.menu_hint(&arrows, Text::HintMove), legend.choose()];
        home::draw(painter, &cards, self.cursor.0, &items[self.cursor.0].help(context), &hints);
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        match event {
            ScreenEvent::Intent(intent) => self.on_intent(intent, context),
            ScreenEvent::Press { button, .. } => on_press(button, context),
            ScreenEvent::Pasted(text) => open_or_say_why(route_of_pasted(text, context.texts), context),
            _ => Reply::Ignored,
        }
    }
}
