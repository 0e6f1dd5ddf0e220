//! The places that a screen can lead to. `router.rs` makes the screen for each.

use std::path::PathBuf;

use super::launch::{CarryOver, Launch, TakeOver};
use super::question::Question;
use crate::game::GameKind;
use crate::replay::Replay;

pub enum Route {
    Title,
    AllGames,
    Records,
    Replays,
    Settings,
    Handling,
    Bindings,
    About,
    Prompt(Question),
    Viewer(Box<Replay>),
    /// The viewer, if the file can be read.
    ReplayFile(PathBuf),
    Review(Box<Replay>),

    // A game takes the place of every screen but the title, so that there is only ever one.
    Game(Box<Launch>),
    /// Also offered on the title next time.
    ChosenGame(Box<Launch>),
    /// The same, against the opponent last chosen.
    UsualGame(GameKind),
    Restart(Box<Launch>, CarryOver),
    TakeOver(Box<TakeOver>),
    /// The unfinished game.
    Continue,
}
