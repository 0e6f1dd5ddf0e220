use std::net::SocketAddr;
use std::process::ExitCode;

use anyhow::Result;

use super::room::{self, TermsArgs};
use super::window;
use crate::app::{RoomPlan, RoomWay, Route};

/// Open a room for an online match, which those on the same network find in their list
#[derive(clap::Args)]
pub struct Args {
    /// Yours, if not the one in the settings
    #[arg(long)]
    name: Option<String>,
    /// By default port 4617 of every interface
    #[arg(long, value_name = "IP:PORT")]
    listen: Option<SocketAddr>,
    /// Be joined by a code instead, through a relay, which is an outside service unless the settings name your own
    #[arg(long)]
    internet: bool,
    #[command(flatten)]
    terms: TermsArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let plan = RoomPlan {
            way: RoomWay::Host { address: self.listen, has_code: self.internet },
            name: room::read_name("name", self.name.as_deref())?,
            is_watching: false,
            terms: self.terms.terms()?,
        };
        window::open(Route::Room(Box::new(plan)), None)
    }
}
