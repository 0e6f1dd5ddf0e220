use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::json;

use super::{output, room};
use crate::net::transport::{DEFAULT_PORT, Hosting, Server, ServerEvent, read_or_make_key};
use crate::util::io::warn;

/// Run a room server, with no window. It prints its address, logs to standard error, and stops at Ctrl+C or SIGTERM
#[derive(clap::Args)]
pub struct Args {
    /// Port 0 picks one
    #[arg(long, value_name = "IP:PORT", default_value_t = ([0, 0, 0, 0], DEFAULT_PORT).into())]
    listen: SocketAddr,
    /// A file with the server's own key, which is made if it is missing. The address then ends in # and its public half
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// Be joined by a code, through a relay, which is an outside service unless the settings name your own
    #[arg(long, conflicts_with = "key")]
    internet: bool,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let key =
            self.key.map(|path| read_or_make_key(&path).with_context(|| path.display().to_string())).transpose()?;
        let network = room::network();
        let hosting = Hosting { host: None, address: Some(self.listen), has_code: self.internet, key };
        let server = Server::start(hosting, &network);
        for event in &server.events {
            match event {
                ServerEvent::Listening(invitation) => {
                    log(format!("listening on {}", invitation.address));
                    let mut line = json!({"address": invitation.address});
                    if let Some(code) = invitation.code {
                        line["code"] = code.into();
                    }
                    output::print(&line)?;
                }
                ServerEvent::Failed(trouble) => return Err(room::explain(&trouble).context(self.listen)),
                ServerEvent::Log(line) => log(line),
            }
        }
        log("stopped".into());
        Ok(ExitCode::SUCCESS)
    }
}

fn log(line: String) {
    warn(format!("{:.0} {line}", jiff::Timestamp::now()));
}
