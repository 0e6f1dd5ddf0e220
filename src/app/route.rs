//! The places that a screen can lead to. `router.rs` makes the screen for each.

use std::path::PathBuf;
use std::sync::Arc;

use super::carry_over::CarryOver;
use super::export::ExportSource;
use super::launch::{Launch, TakeOver};
use super::question::Question;
use super::room_plan::RoomPlan;
use crate::coach::Retry;
use crate::game::Seat;
use crate::learn::drill::Drill;
use crate::learn::{Puzzle, PuzzleEntry, file};
use crate::net::Terms;
use crate::replay::Timeline;
use crate::store::UsualGame;
use crate::ui::Text;

pub enum Route {
    Title,
    AllGames,
    Versus,
    /// The ways into an online match. A room that is opened there starts with these terms.
    Online(Terms),
    Room(Box<RoomPlan>),
    Learn,
    /// A puzzle without a goal opens in practice.
    Puzzle(PuzzleEntry),
    PuzzleFile(PathBuf),
    /// A puzzle from the editor, which is told how it was solved.
    TryPuzzle(PuzzleEntry),
    Drill(Arc<Drill>),
    Make,
    MakeRules,
    /// The editor with this puzzle, or else as it was left.
    Editor(Option<Arc<Puzzle>>),
    /// Offers to add a rule file to the player's own.
    RuleFile(PathBuf),
    Progress,
    Replays,
    Settings,
    /// The handling of the person at that seat.
    Handling(Seat),
    Bindings,
    About,
    Prompt(Question),
    /// Asks for a text of at most `longest` characters, starting from `text`.
    TextEntry {
        heading: Text,
        text: String,
        longest: usize,
    },
    Export(ExportSource),
    Viewer(Arc<Timeline>),
    /// The viewer, if the file can be read.
    ReplayFile(PathBuf),
    /// Reviews the player's own seat, and keeps its worst mistakes. None reviews the first seat, and keeps nothing.
    Review(Arc<Timeline>, Option<Seat>),
    /// A retry from a review.
    Retry(Box<Retry>),
    /// A retry from Learn, where solving it is progress.
    KeptMistake(Box<Retry>),

    // A game takes the place of every screen but the title, so that there is only ever one.
    /// A game from the command line or a pasted fumen. The title does not offer it again.
    Game(Box<Launch>),
    /// A game that was chosen in a menu. The title offers it next time.
    ChosenGame(Box<Launch>),
    /// As `ChosenGame`, with the opponent that was last chosen.
    UsualGame(UsualGame),
    Restart(Box<Launch>, CarryOver),
    TakeOver(Box<TakeOver>),
    /// The unfinished game.
    Continue,
}

impl Route {
    /// By its extension. Any other file is taken for a replay.
    pub fn of_file(path: PathBuf) -> Self {
        match path.extension().and_then(|extension| extension.to_str()).map(str::to_ascii_lowercase).as_deref() {
            Some("toml") => Self::RuleFile(path),
            Some(file::EXTENSION) => Self::PuzzleFile(path),
            _ => Self::ReplayFile(path),
        }
    }
}
