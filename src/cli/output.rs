//! What a command gives back: JSON on standard output, a replay's file, and an exit code.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde_json::Value;

use crate::exchange::streamed::Streamed;
use crate::game::Session;
use crate::replay::{Header, Replay};
use crate::store::write_whole;
use crate::util::io::warn;

const CHECK_FAILED: u8 = 1;
pub const BAD_INPUT: u8 = 2;

/// Writes as it goes, so a long result is never in memory. A reader that has seen enough, such as `head`, is no error.
pub fn print(result: &impl Serialize) -> Result<ExitCode> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    let written = serde_json::to_writer(&mut out, result).map_err(io::Error::from);
    match written.and_then(|()| writeln!(out)).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(anyhow!("cannot write the result: {error}")),
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// Prints `{"name": [...]}`.
pub fn print_list(name: &str, items: impl Iterator<Item = Value>) -> Result<ExitCode> {
    print(&BTreeMap::from([(name, Streamed::new(items))]))
}

/// Says why on standard error, and gives the exit code for it.
pub fn check_failed(cause: impl Display) -> ExitCode {
    warn(cause);
    ExitCode::from(CHECK_FAILED)
}

pub fn write_replay(path: &Path, header: Header, session: &Session) -> Result<()> {
    write_whole(path, &Replay::of(header, session).encode()?)
}
