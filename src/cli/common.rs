//! What several commands do alike.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use serde_json::Value;

use crate::exchange::fumen::{self, Page};
use crate::game::Rules;
use crate::replay::Replay;
use crate::settings::AUTO;
use crate::store::{self, Folders, ReplayFile};
use crate::ui::{Look, Theme, Themes};
use crate::util::io::{read_limited, warn};
use crate::util::names::find_named;
use crate::util::text::{self, bad_value};

pub const CHECK_FAILED: u8 = 1;
pub const BAD_INPUT: u8 = 2;

/// A reader that has seen enough, such as `head`, is no error.
pub fn print(json: &Value) -> Result<ExitCode> {
    match std::io::stdout().write_all(format!("{json}\n").as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(anyhow!("cannot write the result: {error}")),
        _ => Ok(ExitCode::SUCCESS),
    }
}

pub fn read_replay(path: &Path) -> Result<Replay> {
    let ReplayFile { replay, is_cut_short } = store::read_replay(path)?;
    if is_cut_short {
        warn(format!("{} is cut short; using it as far as it is whole", path.display()));
    }
    Ok(replay)
}

/// A fumen string or link, or `-` for standard input.
pub fn read_fumen(data: &str) -> Result<Vec<Page>> {
    if data == "-" {
        fumen::decode(&text::decode(&read_limited(data.as_ref(), fumen::LONGEST_TEXT as u64)?)?)
    } else {
        fumen::decode(data)
    }
}

/// The theme of that name, which may be one of the player's files, or else the rule set's own.
pub fn find_theme(name: Option<&str>, rules: &Rules) -> Result<Theme> {
    let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case(AUTO)) else {
        return Ok(Themes::default().get(Look::of(rules).theme).clone());
    };
    let (themes, warnings) = Themes::with_files(&Folders::locate().theme_files());
    warnings.iter().for_each(warn);
    let known = *find_named(name, &themes.names(), |known| known).map_err(|cause| bad_value("theme", name, cause))?;
    Ok(themes.get(known).clone())
}
