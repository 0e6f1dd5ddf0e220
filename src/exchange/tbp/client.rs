//! Drives an outside bot.

use std::io::{self, BufReader, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::messages::{BotMove, FromBot, StartMessage, ToBot, read_line};
use super::process::Process;
use crate::bot::{Brain, ForfeitCause, Placement, Position};
use crate::exchange::json;
use crate::util::task::Cancel;
use crate::util::text::{printable, quote};

/// A bot forfeits when it is silent this long past its time.
const GRACE: Duration = Duration::from_secs(2);
/// The wait for `info`, which an interpreter's start delays.
const INFO_TIME: Duration = Duration::from_secs(10);
/// The wait for `ready`, before which a bot loads its books.
const READY_TIME: Duration = Duration::from_secs(60);
/// A bot may have no move yet straight after `start`, so it is asked again for this long.
const PATIENCE: Duration = Duration::from_secs(1);
/// A bot is taken to be idle if this many times its processor time has passed, and it has not used that up.
const IDLE_FACTOR: u32 = 8;
const CANCEL_CHECK: Duration = Duration::from_millis(20);
/// More messages than this, between two that were asked for, are a flood.
const MOST_UNASKED: usize = 1000;

#[derive(Debug, thiserror::Error)]
enum ProtocolError {
    #[error("it has quit, or has stopped reading")]
    NotReading,
    #[error("it has crashed or quit")]
    Gone,
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it sent nonsense: {}: {}", quote(.line), printable(.cause, 200))]
    Nonsense { line: String, cause: String },
    #[error("it refuses to play: {}", quote(.0))]
    Refusal(String),
    #[error("it floods its output")]
    Flood,
    #[error("it stayed silent for {} s, and sent no \"{expected}\"{instead}", .time.as_secs())]
    Silent { expected: &'static str, time: Duration, instead: String },
    #[error("it sent no move that can be read; the first is {}: {}", quote(.text), printable(.cause, 200))]
    UnreadableMoves { text: String, cause: String },
    #[error("the game has ended")]
    Cancelled,
}

/// An error, followed by the process's exit status and the end of its standard error.
#[derive(Debug, thiserror::Error)]
#[error("{error}{last_words}")]
struct BotFailure {
    error: ProtocolError,
    last_words: String,
}

/// How a bot gets its time for a move.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    /// Every turn is start, a wait, suggest and stop, so it never runs while the game is paused.
    Clock,
    /// It keeps its search from move to move, is suspended in between, and is charged what it has used.
    Processor,
}

pub struct OutsideBot {
    /// Both pipes have a thread, so that a bot which neither reads nor writes blocks nothing.
    outbox: SyncSender<String>,
    inbox: Receiver<io::Result<String>>,
    process: Process,
    think_time: Duration,
    timing: Timing,
    /// The processor time that it was allowed for all its moves so far.
    time_given: Duration,
    time_used: Duration,
    /// While it has a game going: its last position, and the move that it wanted there.
    last_turn: Option<(Position, Placement)>,
    is_ready: bool,
    /// The last message that was not asked for, which may be a misspelt answer.
    ignored: Option<String>,
}

/// The thread ends when the pipe or the channel closes.
fn spawn_writer(mut stdin: ChildStdin) -> SyncSender<String> {
    let (outbox, lines) = mpsc::sync_channel::<String>(64);
    std::thread::spawn(move || -> io::Result<()> {
        for line in lines {
            stdin.write_all(line.as_bytes())?;
        }
        Ok(())
    });
    outbox
}

/// The thread ends when the pipe or the channel closes.
fn spawn_reader(stdout: ChildStdout) -> Receiver<io::Result<String>> {
    let (lines, inbox) = mpsc::sync_channel(16);
    std::thread::spawn(move || -> Result<(), mpsc::SendError<_>> {
        let mut stdout = BufReader::new(stdout);
        while let Some(line) = read_line(&mut stdout).transpose() {
            lines.send(line)?;
        }
        Ok(())
    });
    inbox
}

impl OutsideBot {
    pub fn start(command: &str, think_time: Duration, timing: Timing) -> anyhow::Result<Self> {
        let (process, stdin, stdout) = Process::spawn(command)?;
        Ok(Self {
            outbox: spawn_writer(stdin),
            inbox: spawn_reader(stdout),
            process,
            think_time,
            timing,
            time_given: Duration::ZERO,
            time_used: Duration::ZERO,
            last_turn: None,
            is_ready: false,
            ignored: None,
        })
    }

    fn send(&self, message: &ToBot) -> Result<(), ProtocolError> {
        let line = serde_json::to_string(message).map_err(io::Error::from)? + "\n";
        self.outbox.try_send(line).map_err(|_| ProtocolError::NotReading)
    }

    /// The first message that `wanted` takes, or None if none comes in time.
    fn listen<T>(
        &mut self,
        time: Duration,
        cancel: &Cancel,
        wanted: impl Fn(FromBot) -> Option<T>,
    ) -> Result<Option<T>, ProtocolError> {
        let until = Instant::now() + time;
        let mut unasked = 0;
        while !cancel.is_set() {
            let timeout = until.saturating_duration_since(Instant::now()).min(CANCEL_CHECK);
            let line = match self.inbox.recv_timeout(timeout) {
                Ok(line) => line?,
                Err(RecvTimeoutError::Timeout) if Instant::now() >= until => return Ok(None),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return Err(ProtocolError::Gone),
            };
            if let Some(answer) = wanted(read_message(&line)?) {
                return Ok(Some(answer));
            }
            if unasked == MOST_UNASKED {
                return Err(ProtocolError::Flood);
            }
            unasked += 1;
            self.ignored = Some(line);
            if Instant::now() > until + GRACE {
                return Ok(None);
            }
        }
        Err(ProtocolError::Cancelled)
    }

    /// Lets the time pass, but notices if the bot fails meanwhile.
    fn wait(&mut self, time: Duration, cancel: &Cancel) -> Result<(), ProtocolError> {
        self.listen(time, cancel, |_| None::<()>)?;
        Ok(())
    }

    /// Like [`OutsideBot::listen`], but silence is an error. `expected` is the message's type.
    fn expect<T>(
        &mut self,
        expected: &'static str,
        time: Duration,
        cancel: &Cancel,
        wanted: impl Fn(FromBot) -> Option<T>,
    ) -> Result<T, ProtocolError> {
        self.ignored = None;
        self.listen(time, cancel, wanted)?.ok_or_else(|| {
            let instead = self.ignored.as_ref().map_or(String::new(), |line| format!(", only {}", quote(line)));
            ProtocolError::Silent { expected, time, instead }
        })
    }

    fn greet(&mut self, cancel: &Cancel) -> Result<(), ProtocolError> {
        self.expect("info", INFO_TIME, cancel, |message| matches!(message, FromBot::Info {}).then_some(()))?;
        self.send(&ToBot::Rules { randomizer: "seven_bag".into() })?;
        self.expect("ready", READY_TIME, cancel, |message| matches!(message, FromBot::Ready).then_some(()))?;
        self.is_ready = true;
        Ok(())
    }

    fn ask(&mut self, position: &Position, cancel: &Cancel) -> Result<Vec<Placement>, ProtocolError> {
        if !self.is_ready {
            self.greet(cancel)?;
        }
        let time_before = self.process.processor_time();
        self.send_position(position)?;
        self.process.resume();
        match self.timing {
            Timing::Clock => self.wait(self.think_time, cancel)?,
            Timing::Processor => self.let_think(time_before, cancel)?,
        }
        let placements = self.suggestion(cancel)?;
        self.last_turn = placements.first().map(|&wanted| (position.clone(), wanted));
        match self.timing {
            Timing::Clock => self.stop()?,
            Timing::Processor => self.process.suspend(),
        }
        self.time_used += self.process.processor_time().saturating_sub(time_before);
        Ok(placements)
    }

    fn stop(&mut self) -> Result<(), ProtocolError> {
        self.last_turn = None;
        self.send(&ToBot::Stop)
    }

    /// Sends only its move and the new pieces, if nothing else has happened since its last turn. Otherwise it starts anew.
    fn send_position(&mut self, position: &Position) -> Result<(), ProtocolError> {
        if let Some((mut expected, wanted)) = self.last_turn.take() {
            let played = expected.play(wanted);
            let is_as_expected = played.is_ok()
                && (&expected.board, expected.hold, expected.chain) == (&position.board, position.hold, position.chain);
            if is_as_expected && let Some(new_pieces) = position.queue.strip_prefix(&expected.queue[..]) {
                self.send(&ToBot::Play { r#move: BotMove::of(wanted) })?;
                return new_pieces.iter().try_for_each(|&piece| self.send(&ToBot::NewPiece { piece }));
            }
            self.stop()?;
        }
        self.send(&ToBot::Start(StartMessage::of(position)))
    }

    /// Waits until it has used this move's processor time, less what it has overdrawn on earlier moves.
    fn let_think(&mut self, time_before: Duration, cancel: &Cancel) -> Result<(), ProtocolError> {
        self.time_given = self.time_given.min(self.time_used) + self.think_time;
        let due = self.time_given.saturating_sub(self.time_used);
        let give_up_at = Instant::now() + due * IDLE_FACTOR;
        loop {
            let left = due.saturating_sub(self.process.processor_time().saturating_sub(time_before));
            if left.is_zero() || Instant::now() >= give_up_at {
                return Ok(());
            }
            self.wait(left.max(Duration::from_micros(500)), cancel)?;
        }
    }

    fn suggestion(&mut self, cancel: &Cancel) -> Result<Vec<Placement>, ProtocolError> {
        let give_up_at = Instant::now() + PATIENCE;
        loop {
            self.send(&ToBot::Suggest)?;
            let suggestion = |message| if let FromBot::Suggestion { moves } = message { Some(moves) } else { None };
            let moves = self.expect("suggestion", GRACE, cancel, suggestion)?;
            if !moves.is_empty() || Instant::now() >= give_up_at {
                return readable_moves(&moves);
            }
            self.wait(Duration::from_millis(5), cancel)?;
        }
    }

    fn forfeit(&mut self, error: ProtocolError) -> ForfeitCause {
        ForfeitCause::Protocol(Box::new(BotFailure { error, last_words: self.process.last_words() }))
    }
}

/// The bot's own `error` message counts as an error too.
fn read_message(line: &str) -> Result<FromBot, ProtocolError> {
    if line.is_empty() {
        return Ok(FromBot::Unknown);
    }
    match serde_json::from_str(line) {
        Ok(FromBot::Error { reason: Value::String(reason) }) => Err(ProtocolError::Refusal(reason)),
        Ok(FromBot::Error { reason }) => Err(ProtocolError::Refusal(reason.to_string())),
        Ok(message) => Ok(message),
        Err(error) => {
            let cause = if error.is_data() { error.to_string() } else { json::syntax_error(line, &error).to_string() };
            Err(ProtocolError::Nonsense { line: line.into(), cause })
        }
    }
}

/// An error only if there are moves, and none can be read.
fn readable_moves(moves: &[Value]) -> Result<Vec<Placement>, ProtocolError> {
    let read = |json: &Value| serde_path_to_error::deserialize::<_, BotMove>(json);
    let readable = moves.iter().filter_map(|json| read(json).ok());
    let placements: Vec<Placement> = readable.map(BotMove::placement).collect();
    match moves.first().map(|first| (first, read(first))) {
        Some((first, Err(cause))) if placements.is_empty() => {
            Err(ProtocolError::UnreadableMoves { text: first.to_string(), cause: cause.to_string() })
        }
        _ => Ok(placements),
    }
}

impl Brain for OutsideBot {
    fn think(&mut self, position: &Position, cancel: &Cancel) -> Result<Vec<Placement>, ForfeitCause> {
        self.ask(position, cancel).map_err(|error| self.forfeit(error))
    }

    fn time_used(&self) -> Duration {
        self.time_used
    }

    fn is_ready(&self) -> bool {
        self.is_ready
    }

    fn start_up(&mut self, cancel: &Cancel) -> Result<(), ForfeitCause> {
        self.greet(cancel).map_err(|error| self.forfeit(error))
    }
}

impl Drop for OutsideBot {
    fn drop(&mut self) {
        self.process.resume();
        let was_told = self.send(&ToBot::Quit).is_ok();
        if was_told {
            self.process.wait_briefly();
        }
    }
}
