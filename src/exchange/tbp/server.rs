//! Our computer player, as a bot for any front end.

use std::io::{BufRead, Write};

use anyhow::{Result, anyhow, ensure};
use serde_json::{Value, json};

use super::messages::{BotMove, StartMessage, ToBot, read_line};
use crate::bot::{Budget, Position, Ranking, rank};
use crate::game::{HEIGHT, PieceKind};
use crate::util::task::{Cancel, Task, Waker};
use crate::util::text::quote;

const LONGEST_QUEUE: usize = 10_000;
const MOVES_OFFERED: usize = 8;

/// Ever wider searches of one position, until an answer is wanted or the widest is done.
fn ponder(position: Position) -> Task<Ranking> {
    Task::spawn(Waker::default(), move |reporter| {
        let run = |width: usize, cancel: &Cancel| rank(&position, Budget::beam(width, 7), None, cancel);
        // The first is quick, and is never cut short.
        reporter.send(run(24, &Cancel::default()));
        for width in [96, 400, 1600, 6400, 25_000] {
            let ranking = run(width, &reporter.cancel);
            if reporter.cancel.is_set() {
                return;
            }
            reporter.send(ranking);
        }
    })
}

/// Serves until `quit` or the end of the input. A bad message is an error that names its line.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> Result<()> {
    let mut send = |message: Value| writeln!(output, "{message}").and_then(|()| output.flush());
    send(json!({
        "type": "info",
        "name": "Ochimono",
        "version": env!("CARGO_PKG_VERSION"),
        "author": "The Ochimono authors",
        "features": [],
    }))?;
    let mut server = Server::default();
    for number in 1.. {
        let Some(line) = read_line(&mut input)? else { break };
        if line.is_empty() {
            continue;
        }
        let blame = |cause: anyhow::Error| anyhow!("line {number} is {}; {cause}", quote(&line));
        match serde_json::from_str::<ToBot>(&line).map_err(|error| blame(error.into()))? {
            ToBot::Rules { .. } => send(json!({"type": "ready"}))?,
            ToBot::Start(start) => server.start(start).map_err(blame)?,
            ToBot::Suggest => {
                if let Some(suggestion) = server.suggest() {
                    send(suggestion)?;
                }
            }
            ToBot::Play { r#move } => server.play(r#move).map_err(blame)?,
            ToBot::NewPiece { piece } => server.add_piece(piece).map_err(blame)?,
            ToBot::Stop => server.stop(),
            ToBot::Quit => break,
            ToBot::Unknown => {}
        }
    }
    Ok(())
}

#[derive(Default)]
struct Server {
    /// None outside a game, when the messages about one are ignored.
    position: Option<Position>,
    pondering: Option<Task<Ranking>>,
}

impl Server {
    fn start(&mut self, start: StartMessage) -> Result<()> {
        ensure!(start.board.len() == HEIGHT, "the board has {} rows, not {HEIGHT}", start.board.len());
        self.position = Some(start.position());
        self.ponder_anew();
        Ok(())
    }

    fn suggest(&mut self) -> Option<Value> {
        let position = self.position.as_ref()?;
        let task = self.pondering.take().unwrap_or_else(|| ponder(position.clone()));
        let ranking = task.finish().unwrap_or_default();
        let moves: Vec<BotMove> = ranking.placements().into_iter().take(MOVES_OFFERED).map(BotMove::of).collect();
        Some(json!({"type": "suggestion", "moves": moves, "move_info": {"nodes": ranking.nodes}}))
    }

    /// It does not ponder yet, since a new piece usually follows at once.
    fn play(&mut self, played: BotMove) -> Result<()> {
        let Some(position) = &mut self.position else { return Ok(()) };
        position.play(played.placement())?;
        self.stop_pondering();
        Ok(())
    }

    fn add_piece(&mut self, piece: PieceKind) -> Result<()> {
        let Some(position) = &mut self.position else { return Ok(()) };
        ensure!(position.queue.len() < LONGEST_QUEUE, "the queue is at its limit of {LONGEST_QUEUE}");
        deal(position, piece);
        self.ponder_anew();
        Ok(())
    }

    fn stop(&mut self) {
        self.position = None;
        self.stop_pondering();
    }

    fn ponder_anew(&mut self) {
        self.stop_pondering();
        self.pondering = self.position.clone().map(ponder);
    }

    /// Waits for the search to end, so that a stream of messages cannot pile threads up.
    fn stop_pondering(&mut self) {
        if let Some(task) = self.pondering.take() {
            task.finish();
        }
    }
}

/// An empty bag means that the randomizer is not known to be one.
fn deal(position: &mut Position, piece: PieceKind) {
    position.queue.push(piece);
    match position.bag[..] {
        [last] if last == piece => position.bag = PieceKind::ALL.to_vec(),
        _ if position.bag.contains(&piece) => position.bag.retain(|&kind| kind != piece),
        _ => position.bag.clear(),
    }
}
