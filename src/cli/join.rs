use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::room::{self, TermsArgs};
use super::{output, window};
use crate::app::{RoomPlan, RoomWay, Route};
use crate::exchange::outcome::Outcome;
use crate::game::Seat;
use crate::net::transport::{Destination, Link, random};
use crate::net::{Client, Introduction, OnlineMatch, Terms};
use crate::replay::{Name, Participant};
use crate::run::{HeadlessVisit, Opponent};
use crate::settings::OnlineSettings;
use crate::store::check_folder_of;
use crate::util::io::warn;
use crate::util::text::bad_value;

/// Join a room for an online match. With --as, or with --watch and --record, it needs no window
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// An address, as in 192.168.1.20:4617, or a code
    #[arg(value_name = "WHERE")]
    destination: String,
    /// The room's name on a server; by default main
    #[arg(long, value_name = "NAME")]
    room: Option<String>,
    /// Yours, if not the one in the settings
    #[arg(long)]
    name: Option<String>,
    /// Take no seat
    #[arg(long, conflicts_with = "computer")]
    watch: bool,
    /// The computer takes a seat, plays one match, and prints its outcome
    #[arg(long = "as", value_name = "cpu:LEVEL")]
    computer: Option<String>,
    /// Without a window, where to write the match's replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    terms: TermsArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let destination = self.destination.parse().map_err(|cause| bad_value("where", &self.destination, cause))?;
        let room = room::read_name("room", self.room.as_deref())?.unwrap_or(OnlineSettings::default().room);
        let name = room::read_name("name", self.name.as_deref())?;
        let terms = self.terms.terms()?;
        let computer = self.computer.as_deref().map(level_of).transpose()?;
        if computer.is_none() && self.record.is_none() {
            let plan = RoomPlan { way: RoomWay::Join { destination, room }, name, is_watching: self.watch, terms };
            return window::open(Route::Room(Box::new(plan)), None);
        }
        ensure!(computer.is_some() || self.watch, "record needs --as or --watch; a window keeps its replays by itself");
        if let Some(path) = &self.record {
            check_folder_of(path)?;
        }
        let name = name.unwrap_or_else(|| Name::from_text(self.computer.as_deref().unwrap_or_default(), "Spectator"));
        let who = Participant { name, computer };
        let introduction = Introduction { token: random(), room, who, is_watching: self.watch };
        let terms = Terms { players: terms.players.or(Some(2)), ..terms };
        visit_without_window(destination, introduction, terms, self.record.as_deref())
    }
}

fn level_of(text: &str) -> Result<u32> {
    match Opponent::parse(text)? {
        Opponent::Computer(level) => Ok(level),
        _ => Err(bad_value("as", text, "expected cpu:1 to cpu:10")),
    }
}

fn visit_without_window(
    destination: Destination,
    introduction: Introduction,
    terms: Terms,
    record: Option<&Path>,
) -> Result<ExitCode> {
    let network = room::network();
    let is_watching = introduction.is_watching;
    let mut guest =
        HeadlessVisit::new(introduction, terms, |waker| Link::dial(destination, &network.with_waker(waker)));
    let result = stay_for_one_match(&mut guest, is_watching, record);
    drop(guest);
    network.wait_for_farewells();
    result
}

fn stay_for_one_match(guest: &mut HeadlessVisit, is_watching: bool, record: Option<&Path>) -> Result<ExitCode> {
    loop {
        guest.step();
        let replaced = guest.visit.client.take_replaced();
        let client = &guest.visit.client;
        let followed = if is_watching {
            // The next match may have begun in the same step in which this one ended.
            replaced.first().map(|(state, _)| state).or(client.current_match())
        } else if client.seat().is_some() {
            client.current_match()
        } else {
            None
        };
        match (followed, client.trouble()) {
            (Some(state), _) if state.is_over() => return report(state, client.seat(), record),
            (Some(state), Some(trouble)) => {
                warn(room::explain(trouble));
                return report(state, client.seat(), record);
            }
            (None, Some(trouble)) => return Err(room::explain(trouble)),
            (_, None) if is_watching => {}
            (_, None) => {
                check_seat(client)?;
                guest.answer_roster();
            }
        }
    }
}

fn check_seat(client: &Client) -> Result<()> {
    match (client.terms(), client.me()) {
        (Some(terms), Some(me)) if me.is_watching => {
            bail!("the room is full: it is for {} players. Try --watch, or another --room", terms.most_players())
        }
        _ => Ok(()),
    }
}

/// A match that has no result is kept and printed as far as it got, with the exit code 1.
fn report(state: &OnlineMatch, seat: Option<Seat>, record: Option<&Path>) -> Result<ExitCode> {
    if let Some(path) = record {
        output::write_replay(path, state.header().clone(), state.replay())?;
    }
    let mut outcome = json!(Outcome::of(state.replay()));
    outcome["seat"] = json!(seat);
    let code = output::print(&outcome)?;
    Ok(if state.replay().game().is_over() {
        code
    } else {
        output::check_failed("the match has ended without a result")
    })
}
