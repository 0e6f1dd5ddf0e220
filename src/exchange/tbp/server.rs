//! Our computer player, as a bot for any front end.

use std::io::{BufRead, Write};

use anyhow::{Result, anyhow, ensure};
use serde_json::{Value, json};

use super::messages::{BotMove, ToBot, read_line};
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

/// Ends the last search before the next begins, so that a stream of messages cannot pile threads up.
fn ponder_anew(pondering: &mut Option<Task<Ranking>>, position: Option<&Position>) {
    if let Some(task) = pondering.take() {
        task.finish();
    }
    *pondering = position.cloned().map(ponder);
}

/// Serves until `quit` or the end of the input. A bad message is an error that names its line.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> Result<()> {
    let mut send = |message: Value| writeln!(output, "{message}").and_then(|()| output.flush());
    send(
        json!({"type": "info", "name": "Ochimono", "version": env!("CARGO_PKG_VERSION"), "author": "The Ochimono authors", "features": []}),
    )?;
    let mut game: Option<Position> = None;
    let mut pondering: Option<Task<Ranking>> = None;
    for number in 1.. {
        let Some(line) = read_line(&mut input)? else { break };
        let blame = |cause: &dyn std::fmt::Display| anyhow!("line {number} is {}; {cause}", quote(&line));
        let message = if line.is_empty() { Ok(ToBot::Unknown) } else { serde_json::from_str(&line) };
        match (message.map_err(|error| blame(&error))?, &mut game) {
            (ToBot::Quit, _) => break,
            (ToBot::Rules { .. }, _) => send(json!({"type": "ready"}))?,
            (ToBot::Suggest, Some(position)) => {
                let task = pondering.take().unwrap_or_else(|| ponder(position.clone()));
                let ranking = task.finish().unwrap_or_default();
                let moves: Vec<BotMove> =
                    ranking.placements().into_iter().take(MOVES_OFFERED).map(BotMove::of).collect();
                send(json!({"type": "suggestion", "moves": moves, "move_info": {"nodes": ranking.nodes}}))?;
            }
            (ToBot::Stop, _) => {
                game = None;
                ponder_anew(&mut pondering, None);
            }
            (ToBot::Start(start), _) => {
                ensure!(
                    start.board.len() == HEIGHT,
                    blame(&format!("the board has {} rows, not {HEIGHT}", start.board.len()))
                );
                game = Some(start.position());
                ponder_anew(&mut pondering, game.as_ref());
            }
            (ToBot::Play { r#move }, Some(position)) => {
                position.play(r#move.placement()).map_err(|cause| blame(&cause))?;
                ponder_anew(&mut pondering, None);
            }
            (ToBot::NewPiece { piece }, Some(position)) => {
                ensure!(
                    position.queue.len() < LONGEST_QUEUE,
                    blame(&format!("the queue is at its limit of {LONGEST_QUEUE}"))
                );
                deal(position, piece);
                ponder_anew(&mut pondering, Some(position));
            }
            (ToBot::Suggest | ToBot::Play { .. } | ToBot::NewPiece { .. } | ToBot::Unknown, _) => {}
        }
    }
    Ok(())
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
