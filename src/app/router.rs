//! Makes the screen for a route, with what it needs from the player's files.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::context::Context;
use super::launch::CarryOver;
use super::launcher::Launcher;
use super::menu::Menu;
use super::route::Route;
use super::screen::Screen;
use super::screens::{
    About, AllGamesPage, BindingsPage, HandlingPage, Prompt, RecordsPage, ReplaysPage, Review, SettingsPage, Title,
    Viewer,
};
use crate::store::{self, ReplayFile};
use crate::ui::Text;

pub fn make_screen(route: Route, launcher: &mut Launcher, context: &mut Context) -> Result<Box<dyn Screen>> {
    Ok(match route {
        Route::Title => Box::new(Title::new(launcher.suspended_kind(), &context.settings)),
        Route::AllGames => {
            Box::new(Menu::new(AllGamesPage::new(launcher.last_launch(&context.settings), &context.devices)))
        }
        Route::Records => Box::new(Menu::new(RecordsPage::load(&launcher.store, &mut context.feedback))),
        Route::Replays => Box::new(Menu::new(ReplaysPage::load(&launcher.store))),
        Route::Settings => Box::new(Menu::new(SettingsPage)),
        Route::Handling => Box::new(Menu::new(HandlingPage::new(context))),
        Route::Bindings => Box::new(Menu::new(BindingsPage::new(context.devices.last_used))),
        Route::About => Box::new(About),
        Route::Prompt(question) => Box::new(Prompt::new(question)),
        Route::Viewer(replay) => Box::new(Viewer::new(*replay, context.now)),
        Route::ReplayFile(path) => Box::new(open_replay(&path, context)?),
        Route::Review(replay) => Box::new(Review::new(*replay, launcher.waker.clone())),
        Route::Game(launch) => launcher.start(*launch, CarryOver::default(), context)?,
        Route::ChosenGame(launch) => launcher.start_chosen(*launch, context)?,
        Route::UsualGame(kind) => launcher.start_chosen(launcher.usual_launch(kind, &context.settings), context)?,
        Route::Restart(launch, carried) => launcher.start(*launch, carried, context)?,
        Route::TakeOver(take_over) => launcher.take_over(*take_over, context)?,
        Route::Continue => launcher.resume(context)?,
    })
}

fn open_replay(path: &Path, context: &mut Context) -> Result<Viewer> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let ReplayFile { replay, is_cut_short } =
        store::read_replay(path).map_err(|error| anyhow!("{name}: {}", error.root_cause()))?;
    if is_cut_short {
        context.toast(Text::ViewerCutShort);
    }
    Ok(Viewer::new(replay, context.now))
}
