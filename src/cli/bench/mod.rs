mod drawing;
mod server;
mod timing;

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::output;
use crate::bot::movegen::{BitBoard, perft};
use crate::bot::solver::{self, Effort, Field, Hold, Pattern, Problem};
use crate::bot::{Budget, Position, rank, sample};
use crate::coach::Review;
use crate::game::rotation::SRS;
use crate::game::{Board, GameKind, Micros, Mode, PieceKind, Rules, Seat, Session, Setup, Turn, rules};
use crate::replay::{Header, Replay, Timeline};
use crate::run::Runner;
use crate::store::{self, Folders, Record};
use crate::util::task::Cancel;
use timing::{at_least, at_most, median, median_ms, rounded};

const HOUR: Micros = Micros::from_ms(3_600_000);
const STORED_GAMES: u32 = 20_000;

/// Time the engine, the drawing, the stored files and the computer player, beside their targets
#[derive(clap::Args)]
pub struct Args {
    /// Instead, load the room server on this port of 127.0.0.1 with matches of two, and time what it passes on
    #[arg(long, value_name = "PORT")]
    server: Option<u16>,
    /// With --server, the number of rooms
    #[arg(long, value_name = "N", default_value_t = 100, requires = "server", value_parser = clap::value_parser!(u32).range(1..=250))]
    rooms: u32,
    /// With --server, how long to play
    #[arg(long, value_name = "N", default_value_t = 30, requires = "server", value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: u32,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        if let Some(port) = self.server {
            return output::print(&server::measure(port, self.rooms, self.seconds)?);
        }
        output::print(&json!({
            "engine": engine()?,
            "drawing": drawing::measure(),
            "replay": replay()?,
            "records": records()?,
            "bot": bot(),
            "solver": solver()?,
        }))
    }
}

/// On one thread, with every move: the perfect-clear opener, and the chance that practice works out on an empty field.
fn solver() -> Result<Value> {
    let moves = solver::Moves::new(&SRS, &[Turn::Clockwise, Turn::Anticlockwise, Turn::Half]);
    let timed = |rows: &[&str], pattern: &str| -> Result<f64> {
        let problem = Problem { field: Field::new(&Board::parse(rows)?, 4)?, moves: &moves, hold: Hold::On };
        let queues = pattern.parse::<Pattern>()?.queues(problem.field.pieces() + 1)?;
        Ok(rounded(median_ms(5, || problem.solve(&queues, &Effort::quiet(&Cancel::default())).solved)))
    };
    let opener = timed(&["GGG.....GG", "GGG....GGG", "GGG...GGGG", "GGG....GGG"], "I,*p4")?;
    let empty_field = timed(&[], "IOTSZJL,*p4")?;
    Ok(json!({"opener_ms": opener, "empty_field_ms": empty_field, "two_threads_speed": two_threads_speed()?}))
}

/// How many times as fast two threads are as one, from the pattern to the count, with three pieces placed.
fn two_threads_speed() -> Result<Value> {
    let moves = solver::Moves::new(&SRS, &[Turn::Clockwise, Turn::Anticlockwise]);
    let board = Board::parse(&["GG........", "GGG.......", "GGGG......", "GGG......."])?;
    let problem = Problem { field: Field::new(&board, 4)?, moves: &moves, hold: Hold::On };
    let (pattern, cancel) = ("*,*!".parse::<Pattern>()?, Cancel::default());
    let timed = |threads: usize| {
        let effort = Effort { threads, ..Effort::quiet(&cancel) };
        median_ms(1, || pattern.queues(pattern.length()).map(|queues| problem.solve(&queues, &effort).solved))
    };
    Ok(at_least(median((0..31).map(|_| timed(1) / timed(2)).collect()), 1.7))
}

fn replay_of(session: &Session) -> Replay {
    Replay::of(Header::new(session.game().setup().clone(), 0), session)
}

fn engine() -> Result<Value> {
    let speed = |rules: &Arc<Rules>| {
        let log = replay_of(&sample::busy_practice(rules.clone(), HOUR / 6));
        (rules.id.to_owned(), at_least(((HOUR / 6).as_ms() as f64 / median_ms(5, || log.play())).round(), 20_000.0))
    };
    let [short, long] = [HOUR / 10, HOUR].map(|length| replay_of(&sample::modern_game(0, length)));
    // Ten short games are kept in memory together, so that both sides pay alike for fresh pages.
    let ratio = |_| 10.0 * median_ms(1, || long.play()) / median_ms(1, || [(); 10].map(|()| short.play()));
    Ok(json!({
        "times_real_time": rules::all().iter().map(speed).collect::<Map<_, _>>(),
        "ten_times_as_long": {
            "time_ratio": rounded(median((0..21).map(ratio).collect())),
            "log_size_ratio": rounded(long.encode()?.len() as f64 / short.encode()?.len() as f64),
        },
    }))
}

fn replay() -> Result<Value> {
    let bytes = replay_of(&sample::modern_game(0, HOUR)).encode()?;
    let open = || anyhow::Ok(Arc::new(Timeline::open(Replay::decode(&bytes)?.replay)?));
    let timeline = open()?;
    // A large prime scatters the seeks over the hour.
    let slowest = (0..400)
        .map(|step| median_ms(1, || Runner::replaying(&timeline, HOUR * (step * 7919 % 1000) / 1000)))
        .fold(0.0, f64::max);
    Ok(json!({"open_one_hour_ms": at_most(median_ms(5, open), 250.0), "slowest_seek_ms": at_most(slowest, 16.0)}))
}

fn records() -> Result<Value> {
    let home = std::env::temp_dir().join(format!("ochimono-bench-{}", std::process::id()));
    std::fs::create_dir(&home)?;
    let folders = Folders::within(&home);
    let session = sample::modern_game(40, HOUR);
    let record =
        Record::of(&replay_of(&session).header, &session, "20260101-120000-1f2e-0001-modern-sprint.ochi".as_ref());
    let lines: String = (0..STORED_GAMES)
        .map(|game| format!("{}\n", json!(Record { ms: 90_000 - game, level: 1 + game % 20, ..record.clone() })))
        .collect();
    let opened = store::write_whole(&folders.history(), lines.as_bytes())
        .map(|()| median_ms(5, || store::standings::standings(&folders)));
    std::fs::remove_dir_all(&home)?;
    Ok(json!({"games": STORED_GAMES, "open_ms": at_most(opened?, 100.0)}))
}

fn bot() -> Value {
    let queue = [PieceKind::I, PieceKind::O, PieceKind::L, PieceKind::J, PieceKind::S, PieceKind::Z];
    let mut nodes = 0;
    let perft_ms = median_ms(3, || nodes = perft(&BitBoard::default(), &queue));
    let position = Position::of(
        Session::new(Setup::new(GameKind::new(rules::modern(), Mode::Marathon), 1)).game().well(Seat::FIRST),
    );
    let mut searched = 0;
    let search_ms = median_ms(9, || searched = rank(&position, Budget::beam(500, 7), None, &Cancel::default()).nodes);
    let sprint = replay_of(&sample::modern_game(40, HOUR));
    let review = |timeline| Review::of(&timeline, Seat::FIRST, &Cancel::default(), |_, _| {});
    json!({
        "perft_million_nodes_per_s": (nodes as f64 / perft_ms / 1000.0).round(),
        "search_million_nodes_per_s": rounded(searched as f64 / search_ms / 1000.0),
        "review_of_a_sprint_ms": at_most(median_ms(1, || Timeline::open(sprint.clone()).map(review)), 3000.0),
    })
}
