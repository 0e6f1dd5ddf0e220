use std::hint::black_box;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::{bench_server, common};
use crate::bot::movegen::{BitBoard, perft};
use crate::bot::solver::{self, Effort, Field, Hold, Pattern, Problem};
use crate::bot::{Budget, Position, rank, sample};
use crate::coach::Review;
use crate::game::Turn;
use crate::game::rotation::SRS;
use crate::game::{Board, GameKind, Key, Micros, Mode, PieceKind, Rules, Seat, SeatSetup, Session, Setup, rules};
use crate::gfx::PixelSize;
use crate::replay::{Header, Replay, Timeline};
use crate::run::Runner;
use crate::store::{self, Folders, Record};
use crate::ui::play::{Effects, Presenter};
use crate::ui::{BASE_THEME, OffscreenRenderer, Themes, USUAL_WINDOW};
use crate::util::task::Cancel;

const HOUR: Micros = Micros::from_ms(3_600_000);
const STORED_GAMES: u32 = 20_000;

/// Time the engine, the drawing, the stored files and the computer player, beside their targets
#[derive(clap::Args)]
pub struct Args {
    /// Instead, load the room server on this port of 127.0.0.1 with matches of two, and time what it passes on
    #[arg(long, value_name = "PORT")]
    server: Option<u16>,
    /// For that, how many
    #[arg(long, value_name = "N", default_value_t = 100, requires = "server", value_parser = clap::value_parser!(u32).range(1..=250))]
    rooms: u32,
    /// And for how long
    #[arg(long, value_name = "N", default_value_t = 30, requires = "server", value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: u32,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        if let Some(port) = self.server {
            return common::print(&bench_server::measure(port, self.rooms, self.seconds)?);
        }
        common::print(
            &json!({"engine": engine()?, "drawing": drawing(), "replay": replay()?, "records": records()?, "bot": bot(), "solver": solver()?}),
        )
    }
}

/// On one thread, with every move: the perfect-clear opener, and the chance that practice works out on an empty field.
fn solver() -> Result<Value> {
    let moves = solver::Moves::new(&SRS, &[Turn::Clockwise, Turn::Anticlockwise, Turn::Half]);
    let timed = |rows: &[&str], pattern: &str| -> Result<f64> {
        let problem = Problem { field: Field::new(&Board::parse(rows)?, 4)?, moves: &moves, hold: Hold::On };
        let queues = pattern.parse::<Pattern>()?.queues(problem.field.pieces() + 1)?;
        Ok(rounded(time(5, || problem.solve(&queues, &Effort::quiet(&Cancel::default())).solved)))
    };
    let opener = timed(&["GGG.....GG", "GGG....GGG", "GGG...GGGG", "GGG....GGG"], "I,*p4")?;
    Ok(json!({"opener_ms": opener, "empty_field_ms": timed(&[], "IOTSZJL,*p4")?}))
}

/// The median of several runs, in milliseconds.
fn time<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed().as_secs_f64() * 1000.0
    };
    median((0..runs).map(once).collect())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values[values.len() / 2]
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

fn at_most(value: f64, target: f64) -> Value {
    json!({"value": rounded(value), "at_most": target, "met": value <= target})
}

fn at_least(value: f64, target: f64) -> Value {
    json!({"value": value.round(), "at_least": target, "met": value >= target})
}

fn replay_of(session: &Session) -> Replay {
    Replay::of(Header::new(session.game().setup().clone(), 0), session)
}

fn engine() -> Result<Value> {
    let speed = |rules: &Arc<Rules>| {
        let log = replay_of(&sample::busy_practice(rules.clone(), HOUR / 6));
        (rules.id.to_owned(), at_least((HOUR / 6).as_ms() as f64 / time(5, || log.play()), 20_000.0))
    };
    let [short, long] = [HOUR / 10, HOUR].map(|length| replay_of(&sample::modern_game(0, length)));
    // Ten short games are kept in memory together, so that both sides pay alike for fresh pages.
    let ratio = |_| 10.0 * time(1, || long.play()) / time(1, || [(); 10].map(|()| short.play()));
    Ok(json!({
        "times_real_time": rules::all().iter().map(speed).collect::<Map<_, _>>(),
        "ten_times_as_long": {
            "time_ratio": rounded(median((0..21).map(ratio).collect())),
            "log_size_ratio": rounded(long.encode()?.len() as f64 / short.encode()?.len() as f64),
        },
    }))
}

fn renderer_for(setup: &Setup, size: PixelSize) -> OffscreenRenderer {
    OffscreenRenderer::new(&Header::new(setup.clone(), 0), Themes::default().get(BASE_THEME).clone(), Some(size))
}

fn drawing() -> Value {
    let mut session = sample::modern_game(0, Micros::from_ms(30_000));
    let (setup, effects) = (session.game().setup().clone(), Effects::new(session.game()));
    let mut usual = renderer_for(&setup, USUAL_WINDOW);
    let mut keys = [Key::Left, Key::Right];
    let after_move = time(2001, || {
        keys.reverse();
        session.tap(Seat::FIRST, keys[0]);
        usual.draw(session.game(), &effects)
    });
    let whole = |mut renderer: OffscreenRenderer| {
        time(101, || {
            renderer.invalidate();
            renderer.draw(session.game(), &effects)
        })
    };
    json!({
        "after_a_move_us": at_most(after_move * 1000.0, 50.0),
        "whole_frame_ms": at_most(whole(usual), 2.0),
        "whole_frame_4k_ms": at_most(whole(renderer_for(&setup, PixelSize { width: 3840, height: 2160 })), 16.0),
        "four_line_clear_ms": at_most(busiest_frame(Mode::Marathon, 1), 2.0),
        "eight_seats_ms": at_most(busiest_frame(Mode::Versus, 8), 2.0),
    })
}

/// At 1920x1080, every seat clears four lines in the same instant. Each frame of the next second is timed over several
/// runs, and this is the largest of their medians.
fn busiest_frame(mode: Mode, seats: usize) -> f64 {
    const FRAMES: usize = 60;
    let mut setup = Setup::new(GameKind::new(rules::modern(), mode), 1);
    setup.seats = vec![SeatSetup::default(); seats];
    setup.board =
        Board::parse(&[["JJJTTTLL..", "SSOOZZII.."].repeat(3), ["IIIILLJJJ.", "OOSSTTZZL."].repeat(2)].concat()).ok();
    setup.pieces = [PieceKind::I].into();
    let mut renderer = renderer_for(&setup, PixelSize { width: 1920, height: 1080 });
    let mut run = || {
        let mut session = Session::new(setup.clone());
        let mut presenter = Presenter::new(session.game(), Vec::new());
        let tap = |session: &mut Session, key: Key| Seat::all(seats).for_each(|seat| session.tap(seat, key));
        [Key::Cw, Key::Right, Key::Right, Key::Right, Key::Right].into_iter().for_each(|key| tap(&mut session, key));
        renderer.draw(session.game(), &presenter.effects);
        tap(&mut session, Key::Drop);
        [(); FRAMES].map(|()| {
            let events = session.take_events();
            presenter.present(session.game(), &events);
            let ms = time(1, || renderer.draw(session.game(), &presenter.effects));
            session.advance_to(session.game().now() + Micros::from_ms(16));
            ms
        })
    };
    let runs = [(); 15].map(|()| run());
    (0..FRAMES).map(|frame| median(runs.iter().map(|run| run[frame]).collect())).fold(0.0, f64::max)
}

fn replay() -> Result<Value> {
    let bytes = replay_of(&sample::modern_game(0, HOUR)).encode()?;
    let open = || anyhow::Ok(Arc::new(Timeline::open(Replay::decode(&bytes)?.replay)?));
    let timeline = open()?;
    let slowest = (0..400)
        .map(|step| time(1, || Runner::replaying(&timeline, HOUR * (step * 7919 % 1000) / 1000)))
        .fold(0.0, f64::max);
    Ok(json!({"open_one_hour_ms": at_most(time(5, open), 250.0), "slowest_seek_ms": at_most(slowest, 16.0)}))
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
        .map(|()| time(5, || store::standings::standings(&folders)));
    std::fs::remove_dir_all(&home)?;
    Ok(json!({"games": STORED_GAMES, "open_ms": at_most(opened?, 100.0)}))
}

fn bot() -> Value {
    let queue = [PieceKind::I, PieceKind::O, PieceKind::L, PieceKind::J, PieceKind::S, PieceKind::Z];
    let mut nodes = 0;
    let perft_ms = time(3, || nodes = perft(&BitBoard::default(), &queue));
    let position = Position::of(
        Session::new(Setup::new(GameKind::new(rules::modern(), Mode::Marathon), 1)).game().well(Seat::FIRST),
    );
    let mut searched = 0;
    let search_ms = time(9, || searched = rank(&position, Budget::beam(500, 7), None, &Cancel::default()).nodes);
    let sprint = replay_of(&sample::modern_game(40, HOUR));
    let review = |timeline| Review::of(&timeline, Seat::FIRST, &Cancel::default(), |_, _| {});
    json!({
        "perft_million_nodes_per_s": (nodes as f64 / perft_ms / 1000.0).round(),
        "search_million_nodes_per_s": rounded(searched as f64 / search_ms / 1000.0),
        "review_of_a_sprint_ms": at_most(time(1, || Timeline::open(sprint.clone()).map(review)), 3000.0),
    })
}
