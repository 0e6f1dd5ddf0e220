//! Makes the screen for a route, with what it needs from the player's files.

use anyhow::Result;

use super::carry_over::CarryOver;
use super::context::Context;
use super::launch::Launch;
use super::launcher::Launcher;
use super::menu::Menu;
use super::opening::OpeningReplay;
use super::route::Route;
use super::screen::Screen;
use super::screens::{
    About, AllGamesPage, BindingsPage, DrillScreen, EditorPage, ExportPage, HandlingPage, LearnPage, MakeChoice,
    MakePage, OfferPage, OnlinePage, OwnSeat, ProgressScreen, Prompt, PuzzleScreen, Replays, RetryScreen, ReviewScreen,
    RoomScreen, SettingsPage, TextEntry, Title, VersusPage, Viewer,
};
use crate::game::Seat;
use crate::learn::PuzzleEntry;
use crate::store::read_puzzle_file;

pub enum Destination {
    Screen(Box<dyn Screen>),
    /// Its screen comes once the file has been read.
    Replay(OpeningReplay),
}

pub fn resolve(route: Route, launcher: &mut Launcher, context: &mut Context) -> Result<Destination> {
    let reader = &launcher.store.reader;
    let library = launcher.store.library.clone();
    let waker = launcher.waker.clone();
    Ok(Destination::Screen(match route {
        Route::Title => Box::new(Title::new(launcher.suspended_kind())),
        Route::AllGames => Box::new(Menu::new(AllGamesPage::new(launcher.last_launch(&context.settings)))),
        Route::Versus => {
            Box::new(Menu::new(VersusPage::new(launcher.last_launch(&context.settings), &context.devices)))
        }
        Route::Online(terms) => Box::new(Menu::new(OnlinePage::new(terms, launcher.network.clone()))),
        Route::Room(plan) => {
            let network = launcher.network.with_relay(context.settings.online.relay.clone());
            Box::new(RoomScreen::new(*plan, network, launcher.store.recorder(), waker, context))
        }
        Route::Learn => Box::new(Menu::new(LearnPage::new(reader.clone()))),
        Route::Puzzle(entry) | Route::TryPuzzle(entry) if entry.puzzle.goal.is_none() => {
            launcher.start(Launch::of_position(&entry.puzzle, context.seeds.fresh())?, CarryOver::default(), context)?
        }
        Route::Puzzle(entry) => Box::new(PuzzleScreen::new(entry, Some(library), waker, context)),
        Route::TryPuzzle(entry) => Box::new(PuzzleScreen::new(entry, None, waker, context)),
        Route::PuzzleFile(path) => {
            return resolve(Route::Puzzle(PuzzleEntry::own(read_puzzle_file(&path)?)), launcher, context);
        }
        Route::Drill(drill) => Box::new(DrillScreen::new(drill, library, context)),
        Route::Make => Box::new(MakeChoice::default()),
        Route::MakeRules => Box::new(Menu::new(MakePage::new(&launcher.store, context))),
        Route::Editor(puzzle) => Box::new(Menu::new(EditorPage::new(puzzle, &launcher.store, waker))),
        Route::RuleFile(path) => Box::new(Menu::new(OfferPage::new(&path, &launcher.store, context)?)),
        Route::Progress => Box::new(ProgressScreen::new(reader.clone())),
        Route::Replays => Box::new(Replays::new(&launcher.store)),
        Route::Settings => Box::new(Menu::new(SettingsPage::default())),
        Route::Handling(seat) => Box::new(Menu::new(HandlingPage::new(seat, context))),
        Route::Bindings => Box::new(Menu::new(BindingsPage::new(context.devices.last_used))),
        Route::About => Box::new(About),
        Route::Prompt(question) => Box::new(Prompt::new(question)),
        Route::TextEntry { heading, text, longest } => Box::new(TextEntry::new(heading, text, longest)),
        Route::Export(source) => Box::new(Menu::new(ExportPage::new(source, &launcher.store, waker))),
        Route::Viewer(timeline) => Box::new(Viewer::new(timeline, context.now)),
        Route::ReplayFile(path) => return Ok(Destination::Replay(OpeningReplay::start(path, reader, context.now))),
        Route::Review(timeline, seat) => {
            let own = seat.map(|seat| OwnSeat { seat, library });
            Box::new(ReviewScreen::new(timeline, seat.unwrap_or(Seat::FIRST), own, waker))
        }
        Route::Retry(retry) => Box::new(RetryScreen::new(*retry, None, context)),
        Route::KeptMistake(retry) => Box::new(RetryScreen::new(*retry, Some(library), context)),
        Route::Game(launch) => launcher.start(*launch, CarryOver::default(), context)?,
        Route::ChosenGame(launch) => launcher.start_chosen(*launch, context)?,
        Route::UsualGame(game) => launcher.start_chosen(launcher.usual_launch(game, &context.settings), context)?,
        Route::Restart(launch, carried) => launcher.start(*launch, carried, context)?,
        Route::TakeOver(take_over) => launcher.take_over(*take_over, context)?,
        Route::Continue => launcher.resume(context)?,
    }))
}
