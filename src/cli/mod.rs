//! The command line. Each command has a file, and they share `arguments`, `output`, `progress_bar`, `room` and `window`.
//!
//! The doc comments of a command's `Args` are its `--help`.

mod arguments;
mod autoplay;
mod bench;
mod bot;
mod challenge;
mod duel;
mod export;
mod fumen;
mod history;
mod host;
mod join;
mod openers;
mod output;
mod perft;
mod play;
mod progress_bar;
mod puzzles;
mod resume;
mod review;
mod room;
mod rules;
mod serve;
mod settings;
mod simulate;
mod solve;
mod verify;
mod watch;
mod window;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::app::Route;
use crate::learn::{self, PuzzleEntry};
use crate::platform::{self, system};
use crate::store::{Folders, read_puzzle_file, read_rule_file};
use crate::util::io::warn;
use output::BAD_INPUT;

/// A retro falling-block game. With no command, it opens the home screen.
#[derive(Parser)]
#[command(name = "ochimono", version, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
struct Cli {
    /// A replay to watch, a puzzle to solve, or a rule file to add
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

const AFTER_HELP: &str = "\
Results go to standard output as JSON, and messages to standard error. A file named - is standard input.
Exit codes: 0 done, 1 a check failed, 2 bad usage or bad input.
The player's files are in the system's usual folders, or all in $OCHIMONO_HOME if that is set.";

#[derive(Subcommand)]
enum Command {
    Play(Box<play::Args>),
    Resume(resume::Args),
    Watch(watch::Args),
    Host(host::Args),
    Join(join::Args),
    Serve(serve::Args),
    Simulate(simulate::Args),
    Verify(verify::Args),
    Export(export::Args),
    Review(review::Args),
    Rules(rules::Args),
    Challenge(challenge::Args),
    Puzzles(puzzles::Args),
    Openers(openers::Args),
    Solve(solve::Args),
    Fumen(fumen::Args),
    History(history::Args),
    Settings(settings::Args),
    Perft(perft::Args),
    Bot(bot::Args),
    Autoplay(autoplay::Args),
    Duel(duel::Args),
    Bench(bench::Args),
}

/// Runs the program with this command line, whose first word is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    system::attach_console();
    let command = Cli::command().long_version(format!("{}\n{}", env!("CARGO_PKG_VERSION"), platform::back_ends()));
    let result = match command.try_get_matches_from(arguments).and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(Cli { command: Some(command), .. }) => dispatch(command),
        Ok(Cli { file: Some(file), .. }) => open_file(file),
        Ok(_) => window::open(Route::Title, None),
        Err(error) => {
            error.print().ok();
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    result.unwrap_or_else(|error| {
        warn(format!("{error:#}"));
        system::show_error_if_unseen(&format!("{error:#}"));
        ExitCode::from(BAD_INPUT)
    })
}

/// A file in place of a command, as when it is opened from a file manager.
fn open_file(file: PathBuf) -> Result<ExitCode> {
    if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(learn::file::EXTENSION)) {
        window::open(Route::Puzzle(PuzzleEntry::own(read_puzzle_file(&file)?)), None)
    } else if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        read_rule_file(&file, &Folders::locate())?;
        window::open(Route::RuleFile(file), None)
    } else if file.exists() || file == Path::new("-") {
        watch::Args { file }.run()
    } else {
        bail!("{file:?} is neither a command nor a file; `ochimono --help` lists the commands")
    }
}

fn dispatch(command: Command) -> Result<ExitCode> {
    match command {
        Command::Play(args) => args.run(),
        Command::Resume(args) => args.run(),
        Command::Watch(args) => args.run(),
        Command::Host(args) => args.run(),
        Command::Join(args) => args.run(),
        Command::Serve(args) => args.run(),
        Command::Simulate(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Review(args) => args.run(),
        Command::Rules(args) => args.run(),
        Command::Challenge(args) => args.run(),
        Command::Puzzles(args) => args.run(),
        Command::Openers(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Fumen(args) => args.run(),
        Command::History(args) => args.run(),
        Command::Settings(args) => args.run(),
        Command::Perft(args) => args.run(),
        Command::Bot(args) => args.run(),
        Command::Autoplay(args) => args.run(),
        Command::Duel(args) => args.run(),
        Command::Bench(args) => args.run(),
    }
}
