//! Our computer player, as a bot for any front end.

use std::io::{BufRead, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use anyhow::{Result, anyhow, ensure};
use serde_json::{Value, json};

use super::{Move, ToBot, read_line};
use crate::bot::{Budget, Placement, Position, Ranking, Weights, search};
use crate::game::dial::quote;
use crate::game::{HEIGHT, Kind};

const LONGEST_QUEUE: usize = 10_000;
const MOVES_OFFERED: usize = 8;

/// Ever wider searches of one position, until an answer is wanted or the widest is done.
struct Pondering {
    cancel: Arc<AtomicBool>,
    thread: Option<JoinHandle<Ranking>>,
}

impl Pondering {
    fn start(position: Position) -> Self {
        let cancel = Arc::new(AtomicBool::new(false));
        let is_cancelled = cancel.clone();
        let ponder = move || {
            let run = |width: usize, cancel: &AtomicBool| {
                search(&position, &Weights::tuned(), Budget::beam(width, 7), None, cancel)
            };
            // The first is quick, and is never cut short.
            let first = run(24, &AtomicBool::new(false));
            let wider = [96, 400, 1600, 6400, 25_000].into_iter().map(|width| run(width, &is_cancelled));
            wider.take_while(|_| !is_cancelled.load(Ordering::Relaxed)).last().unwrap_or(first)
        };
        Self { cancel, thread: Some(std::thread::spawn(ponder)) }
    }

    fn finish(&mut self) -> Option<Ranking> {
        self.cancel.store(true, Ordering::Relaxed);
        self.thread.take()?.join().ok()
    }
}

impl Drop for Pondering {
    fn drop(&mut self) {
        self.finish();
    }
}

/// Serves until `quit` or the end of the input. A bad message is an error that names its line.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> Result<()> {
    let mut send = |message: Value| writeln!(output, "{message}").and_then(|()| output.flush());
    send(
        json!({"type": "info", "name": "Ochimono", "version": env!("CARGO_PKG_VERSION"), "author": "The Ochimono authors", "features": []}),
    )?;
    let (mut game, mut pondering): (Option<Position>, Option<Pondering>) = (None, None);
    for number in 1.. {
        let Some(line) = read_line(&mut input)? else { break };
        let blame = |cause: &dyn std::fmt::Display| anyhow!("line {number} is {}; {cause}", quote(&line));
        let message = if line.is_empty() { Ok(ToBot::Unknown) } else { serde_json::from_str(&line) };
        match (message.map_err(|error| blame(&error))?, &mut game) {
            (ToBot::Quit, _) => break,
            (ToBot::Rules { .. }, _) => send(json!({"type": "ready"}))?,
            (ToBot::Suggest, Some(position)) => {
                let mut thought = pondering.take().unwrap_or_else(|| Pondering::start(position.clone()));
                let ranking = thought.finish().unwrap_or_default();
                let moves: Vec<Move> = ranking.placements().into_iter().take(MOVES_OFFERED).map(Move::of).collect();
                send(json!({"type": "suggestion", "moves": moves, "move_info": {"nodes": ranking.nodes}}))?;
            }
            (ToBot::Stop, _) => (game, pondering) = (None, None),
            (ToBot::Start(start), _) => {
                ensure!(
                    start.board.len() == HEIGHT,
                    blame(&format!("the board has {} rows, not {HEIGHT}", start.board.len()))
                );
                pondering = Some(Pondering::start(game.insert(start.position()).clone()));
            }
            (ToBot::Play { r#move }, Some(position)) => {
                play(position, r#move.placement()).map_err(|cause| blame(&cause))?;
                pondering = None;
            }
            (ToBot::NewPiece { piece }, Some(position)) => {
                ensure!(
                    position.queue.len() < LONGEST_QUEUE,
                    blame(&format!("the queue is at its limit of {LONGEST_QUEUE}"))
                );
                deal(position, piece);
                pondering = Some(Pondering::start(position.clone()));
            }
            (ToBot::Suggest | ToBot::Play { .. } | ToBot::NewPiece { .. } | ToBot::Unknown, _) => {}
        }
    }
    Ok(())
}

fn play(position: &mut Position, Placement { piece, spin }: Placement) -> Result<(), &'static str> {
    let current = *position.queue.first().ok_or("there is no piece to play")?;
    if piece.kind != current && Some(piece.kind) != position.alternative() {
        return Err("that piece is neither in play nor to be had by a hold");
    }
    if !position.board.fits(piece) {
        return Err("the piece does not fit there");
    }
    let uses_two = piece.kind != current && position.hold.replace(current).is_none();
    position.queue.drain(..if uses_two { 2 } else { 1 });
    position.board.stamp(piece);
    position.chain.extend(position.board.full_rows().len() as u8, spin, false);
    position.board.clear_full_rows();
    Ok(())
}

/// An empty bag means that the randomizer is not known to be one.
fn deal(position: &mut Position, piece: Kind) {
    position.queue.push(piece);
    match position.bag[..] {
        [last] if last == piece => position.bag = Kind::ALL.to_vec(),
        _ if position.bag.contains(&piece) => position.bag.retain(|&kind| kind != piece),
        _ => position.bag.clear(),
    }
}
