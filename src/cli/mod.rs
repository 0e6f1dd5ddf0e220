//! The command line, a file a subcommand.

mod bench;
mod bot;
mod duel;
mod export;
mod fumen;
mod history;
mod perft;
mod play;
mod progress;
mod resume;
mod review;
mod settings;
mod simulate;
mod verify;
mod watch;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use serde_json::Value;

use crate::app::screens::Title;
use crate::app::{App, Context, Screen};
use crate::exchange::text;
use crate::game::Rules;
use crate::game::dial::{find_name, quote};
use crate::platform::{self, Alarm, Desktop, system};
use crate::replay::Replay;
use crate::store::{self, AUTO, Folders};
use crate::ui::{Theme, Themes};

const CHECK_FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// A retro falling-block game. With no command, it opens the title menu.
#[derive(Parser)]
#[command(name = "ochimono", version, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
struct Cli {
    /// A replay to watch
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
    Play(play::Args),
    Resume(resume::Args),
    Watch(watch::Args),
    Simulate(simulate::Args),
    Verify(verify::Args),
    Export(export::Args),
    Review(review::Args),
    Fumen(fumen::Args),
    History(history::Args),
    Settings(settings::Args),
    Perft(perft::Args),
    Bot(bot::Args),
    Duel(duel::Args),
    Bench(bench::Args),
}

/// Runs the program with this command line, whose first word is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    system::attach_console();
    let command = Cli::command().long_version(format!("{}\n{}", env!("CARGO_PKG_VERSION"), platform::back_ends()));
    let result = match command.try_get_matches_from(arguments).and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => dispatch(cli),
        Err(error) => {
            error.print().ok();
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    result.unwrap_or_else(|error| {
        text::warn(format!("{error:#}"));
        system::show_error_if_unseen(&format!("{error:#}"));
        ExitCode::from(BAD_INPUT)
    })
}

fn dispatch(cli: Cli) -> Result<ExitCode> {
    let command = match (cli.command, cli.file) {
        (Some(command), _) => command,
        (None, None) => return open_window(|context| Ok(Box::new(Title::new(context)))),
        (None, Some(file)) if file.exists() || file == Path::new("-") => Command::Watch(watch::Args { file }),
        (None, Some(file)) => bail!("{:?} is neither a command nor a file; `ochimono --help` lists the commands", file),
    };
    match command {
        Command::Play(args) => args.run(),
        Command::Resume(args) => args.run(),
        Command::Watch(args) => args.run(),
        Command::Simulate(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Review(args) => args.run(),
        Command::Fumen(args) => args.run(),
        Command::History(args) => args.run(),
        Command::Settings(args) => args.run(),
        Command::Perft(args) => args.run(),
        Command::Bot(args) => args.run(),
        Command::Duel(args) => args.run(),
        Command::Bench(args) => args.run(),
    }
}

/// The display comes first, so that no game is begun, and none filed away, for a window that cannot open.
fn open_window(first_screen: impl FnOnce(&mut Context) -> Result<Box<dyn Screen>>) -> Result<ExitCode> {
    let (desktop, alarm) = (Desktop::connect()?, Alarm::default());
    let mut context = Context::load(Folders::locate(), alarm.waker());
    let report = context.store.crash_reporter();
    std::panic::set_hook(Box::new(move |cause| report(cause)));
    let screen = first_screen(&mut context)?;
    desktop.run(App::new(context, screen), &alarm)?;
    Ok(ExitCode::SUCCESS)
}

/// A reader that has seen enough, such as `head`, is no error.
fn print(json: &Value) -> Result<ExitCode> {
    match std::io::stdout().write_all(format!("{json}\n").as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(anyhow!("cannot write the result: {error}")),
        _ => Ok(ExitCode::SUCCESS),
    }
}

fn warn(messages: impl IntoIterator<Item = String>) {
    messages.into_iter().for_each(text::warn);
}

fn read_replay(path: &Path) -> Result<Replay> {
    let (replay, is_cut) = store::read_replay(path)?;
    warn(is_cut.then(|| format!("{} is cut short; using it as far as it is whole", path.display())));
    Ok(replay)
}

/// The theme of that name, which may be one of the player's files, or else the rule set's own.
fn find_theme(name: Option<&str>, rules: &Rules) -> Result<Theme> {
    let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case(AUTO)) else {
        return Ok(Themes::default().get(rules.look.theme).clone());
    };
    let (themes, warnings) = Themes::with_files(&Folders::locate().theme_files());
    warn(warnings);
    let index = find_name(name, themes.names()).map_err(|cause| anyhow!("theme is {}; {cause}", quote(name)))?;
    Ok(themes.get(themes.names()[index]).clone())
}
