//! Drives an outside bot. Every turn is start, think, suggest, stop, so it never runs while the game is paused.

use std::io::{BufReader, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::process::Process;
use super::{FromBot, Move, Start, ToBot, read_line};
use crate::bot::{Brain, Placement, Position};
use crate::game::dial::quote;

/// A bot forfeits when it is silent this long past its time.
const GRACE: Duration = Duration::from_secs(2);
const START_UP_TIME: Duration = Duration::from_secs(2);
/// A bot may have no move yet straight after `start`, so it is asked again for this long.
const PATIENCE: Duration = Duration::from_secs(1);
const CANCEL_CHECK: Duration = Duration::from_millis(20);
/// More messages than this, between two that were asked for, are a flood.
const MOST_UNASKED: usize = 1000;
const MOST_MOVES_TRIED: usize = 200;

pub struct OutsideBot {
    /// Both pipes have a thread, so that a bot which neither reads nor writes blocks nothing.
    outbox: SyncSender<String>,
    inbox: Receiver<Result<String, String>>,
    process: Process,
    think_time: Duration,
    is_ready: bool,
}

impl OutsideBot {
    pub fn start(command: &str, think_time: Duration) -> Result<Self> {
        let (process, mut stdin, stdout) = Process::spawn(command)?;
        let (outbox, to_write) = mpsc::sync_channel::<String>(64);
        let (read, inbox) = mpsc::sync_channel(16);
        std::thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        std::thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            std::iter::from_fn(|| read_line(&mut stdout).transpose())
                .try_for_each(|line| read.send(line.map_err(|error| error.to_string())))
        });
        Ok(Self { outbox, inbox, process, think_time, is_ready: false })
    }

    fn send(&self, message: &ToBot) -> Result<(), String> {
        let line = serde_json::to_string(message).map_err(|error| error.to_string())? + "\n";
        self.outbox.try_send(line).map_err(|_| "it has quit, or has stopped reading".into())
    }

    /// The first message that `wanted` takes, or None if none comes in time.
    fn listen<T>(
        &self,
        time: Duration,
        cancel: &AtomicBool,
        wanted: impl Fn(FromBot) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let (until, mut unasked) = (Instant::now() + time, 0);
        while !cancel.load(Ordering::Relaxed) {
            let line = match self.inbox.recv_timeout(until.saturating_duration_since(Instant::now()).min(CANCEL_CHECK))
            {
                Ok(line) => line?,
                Err(RecvTimeoutError::Timeout) if Instant::now() >= until => return Ok(None),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return Err("it has crashed or quit".into()),
            };
            let message = if line.is_empty() { Ok(FromBot::Unknown) } else { serde_json::from_str(&line) };
            match message.map_err(|_| format!("it sent nonsense: {}", quote(&line)))? {
                FromBot::Error { reason } => return Err(format!("it refuses to play: {}", quote(&reason))),
                message => match wanted(message) {
                    Some(answer) => return Ok(Some(answer)),
                    None if unasked == MOST_UNASKED => return Err("it floods its output".into()),
                    None => unasked += 1,
                },
            }
            if Instant::now() > until + GRACE {
                return Ok(None);
            }
        }
        Err("the game has ended".into())
    }

    fn expect<T>(
        &self,
        name: &str,
        time: Duration,
        cancel: &AtomicBool,
        wanted: impl Fn(FromBot) -> Option<T>,
    ) -> Result<T, String> {
        self.listen(time + GRACE, cancel, wanted)?.ok_or_else(|| format!("it stayed silent, and sent no \"{name}\""))
    }

    fn greet(&mut self, cancel: &AtomicBool) -> Result<(), String> {
        self.expect("info", START_UP_TIME, cancel, |message| matches!(message, FromBot::Info {}).then_some(()))?;
        self.send(&ToBot::Rules { randomizer: "seven_bag".into() })?;
        self.expect("ready", Duration::ZERO, cancel, |message| matches!(message, FromBot::Ready).then_some(()))?;
        self.is_ready = true;
        Ok(())
    }
}

impl Brain for OutsideBot {
    fn think(&mut self, position: &Position, cancel: &AtomicBool) -> Result<Vec<Placement>, String> {
        if !self.is_ready {
            self.greet(cancel)?;
        }
        self.send(&ToBot::Start(Start::of(position)))?;
        let mut wait = self.think_time;
        let give_up_at = Instant::now() + self.think_time + PATIENCE;
        loop {
            self.listen(wait, cancel, |_| None::<()>)?;
            self.send(&ToBot::Suggest)?;
            let suggestion = |message| if let FromBot::Suggestion { moves } = message { Some(moves) } else { None };
            let moves = self.expect("suggestion", Duration::ZERO, cancel, suggestion)?;
            if !moves.is_empty() || Instant::now() >= give_up_at {
                self.send(&ToBot::Stop)?;
                return Ok(moves.into_iter().take(MOST_MOVES_TRIED).map(Move::placement).collect());
            }
            wait = Duration::from_millis(5);
        }
    }
}

impl Drop for OutsideBot {
    fn drop(&mut self) {
        if self.send(&ToBot::Quit).is_ok() {
            self.process.wait_briefly();
        }
    }
}
