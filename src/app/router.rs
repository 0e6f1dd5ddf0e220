//! Makes the screen for a route, with what it needs from the player's files.

use anyhow::Result;

use super::context::Context;
use super::launch::CarryOver;
use super::launcher::Launcher;
use super::menu::Menu;
use super::opening::OpeningReplay;
use super::route::Route;
use super::screen::Screen;
use super::screens::{
    About, AllGamesPage, BindingsPage, ExportPage, HandlingPage, MakePage, Naming, OfferPage, Prompt, Records, Replays,
    Review, SettingsPage, Title, VersusPage, Viewer,
};

pub enum Destination {
    Screen(Box<dyn Screen>),
    /// Its screen comes once the file has been read.
    Replay(OpeningReplay),
}

pub fn resolve(route: Route, launcher: &mut Launcher, context: &mut Context) -> Result<Destination> {
    let reader = &launcher.store.reader;
    Ok(Destination::Screen(match route {
        Route::Title => Box::new(Title::new(launcher.suspended_kind())),
        Route::AllGames => Box::new(Menu::new(AllGamesPage::new(launcher.last_launch(&context.settings)))),
        Route::Versus => {
            Box::new(Menu::new(VersusPage::new(launcher.last_launch(&context.settings), &context.devices)))
        }
        Route::Make => Box::new(Menu::new(MakePage::new(&launcher.store, context))),
        Route::RuleFile(path) => Box::new(Menu::new(OfferPage::new(&path, &launcher.store, context)?)),
        Route::Records => Box::new(Records::new(reader.clone())),
        Route::Replays => Box::new(Replays::new(&launcher.store)),
        Route::Settings => Box::new(Menu::new(SettingsPage::default())),
        Route::Handling(seat) => Box::new(Menu::new(HandlingPage::new(seat, context))),
        Route::Bindings => Box::new(Menu::new(BindingsPage::new(context.devices.last_used))),
        Route::About => Box::new(About),
        Route::Prompt(question) => Box::new(Prompt::new(question)),
        Route::Name(heading, name) => Box::new(Naming::new(heading, name)),
        Route::Export(source) => Box::new(Menu::new(ExportPage::new(source, &launcher.store, launcher.waker.clone()))),
        Route::Viewer(timeline) => Box::new(Viewer::new(timeline, context.now)),
        Route::ReplayFile(path) => return Ok(Destination::Replay(OpeningReplay::start(path, reader, context.now))),
        Route::Review(timeline) => Box::new(Review::new(timeline, launcher.waker.clone())),
        Route::Game(launch) => launcher.start(*launch, CarryOver::default(), context)?,
        Route::ChosenGame(launch) => launcher.start_chosen(*launch, context)?,
        Route::UsualGame(game) => launcher.start_chosen(launcher.usual_launch(game, &context.settings), context)?,
        Route::Restart(launch, carried) => launcher.start(*launch, carried, context)?,
        Route::TakeOver(take_over) => launcher.take_over(*take_over, context)?,
        Route::Continue => launcher.resume(context)?,
    }))
}
