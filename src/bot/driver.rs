//! Plays one seat by pressing keys, as a person does, so that the log replays without the brain.

use super::path::{self, PathStep};
use super::search::first_moves;
use super::thread::BotThread;
use super::{Brain, ForfeitCause, Placement, Position};
use crate::game::{Game, Handling, Key, Micros, Piece, Seat, Session, SoftDrop, Well};
use crate::util::task::Waker;

/// How often it asks about one piece before it just drops it.
const MOST_QUESTIONS: u32 = 3;

/// Tells one piece in play from the next.
#[derive(Clone, Copy, PartialEq)]
struct PieceId {
    round: u32,
    pieces_locked: u32,
}

impl PieceId {
    fn in_play(game: &Game, seat: Seat) -> Option<Self> {
        let well = game.well(seat);
        let is_playing = well.active().is_some() && !game.is_between_rounds();
        is_playing.then(|| Self { round: game.round(), pieces_locked: well.stats().pieces })
    }
}

/// The work on one piece.
struct PieceWork {
    id: PieceId,
    began_at: Micros,
    questions: u32,
    /// None while the brain thinks.
    steering: Option<Steering>,
}

struct Steering {
    target: Placement,
    /// Last first, and good only while the piece is at `expected`.
    steps: Vec<PathStep>,
    expected: Option<Piece>,
    next_key_at: Micros,
}

impl Steering {
    /// None if the target can no longer be reached.
    fn next_key(&mut self, well: &Well) -> Option<Key> {
        let piece = well.active()?;
        if piece.kind != self.target.piece.kind {
            return well.can_hold().then_some(Key::Hold);
        }
        if self.expected != Some(piece) {
            self.steps = path::find(well, self.target)?.steps;
            self.steps.reverse();
        }
        let step = self.steps.pop().unwrap_or(PathStep { key: Key::Drop, piece });
        self.expected = Some(step.piece);
        Some(step.key)
    }
}

/// It never advances the game, so any number of them can share one.
pub struct BotDriver {
    thread: BotThread,
    /// The least time that it takes over a piece.
    piece_time: Micros,
    work: Option<PieceWork>,
}

impl BotDriver {
    /// It taps, so only the soft drop matters: fast, but a row at a time, for tucks on the way down.
    pub const HANDLING: Handling = Handling { soft_drop: SoftDrop::Times(200), drop_guard_ms: 0, ..Handling::STANDARD };

    /// `waker` is called when the brain has an answer, and [`BotDriver::act`] should then be too.
    pub fn new(brain: Box<dyn Brain>, piece_time: Micros, waker: Waker) -> Self {
        Self { thread: BotThread::start(brain, waker), piece_time, work: None }
    }

    /// False while its brain is starting up.
    pub fn is_ready(&self) -> bool {
        self.thread.has_started()
    }

    /// When it next presses a key, in the game's time.
    pub fn deadline(&self) -> Option<Micros> {
        Some(self.work.as_ref()?.steering.as_ref()?.next_key_at)
    }

    #[cfg(test)]
    pub fn wait_for_answer(&mut self) {
        self.thread.wait();
    }

    /// Does what is due at the game's present time.
    pub fn act(&mut self, seat: Seat, session: &mut Session) -> Result<(), ForfeitCause> {
        let Some(id) = PieceId::in_play(session.game(), seat) else {
            self.work = None;
            session.set_key(seat, Key::Down, false);
            return Ok(());
        };
        match &self.work {
            Some(work) if work.id == id && work.steering.is_some() => self.steer(seat, session),
            Some(work) if work.id == id => self.take_answer(seat, session)?,
            _ => {
                self.work = Some(PieceWork { id, began_at: session.game().now(), questions: 0, steering: None });
                self.ask(seat, session);
            }
        }
        Ok(())
    }

    /// Also when gravity or garbage has spoiled the way to the last answer.
    fn ask(&mut self, seat: Seat, session: &mut Session) {
        let Some(work) = &mut self.work else { return };
        session.set_key(seat, Key::Down, false);
        if work.questions == MOST_QUESTIONS {
            self.work = None;
            return session.tap(seat, Key::Drop);
        }
        work.questions += 1;
        work.steering = None;
        self.thread.ask(Position::of(session.game().well(seat)));
    }

    fn take_answer(&mut self, seat: Seat, session: &mut Session) -> Result<(), ForfeitCause> {
        let Some(work) = &mut self.work else { return Ok(()) };
        let Some(answer) = self.thread.take_answer() else { return Ok(()) };
        let placements = answer?;
        let well = session.game().well(seat);
        match path::first_playable(well, &placements) {
            Some(target) => {
                let next_key_at = session.game().now() + pause_between_keys(self.piece_time, well);
                work.steering = Some(Steering { target, steps: Vec::new(), expected: None, next_key_at });
            }
            None if work.questions == 1 && !is_playable_from_spawn(well, &placements) => {
                return Err(ForfeitCause::unplayable(well, &placements));
            }
            None => self.ask(seat, session),
        }
        Ok(())
    }

    /// Down stays held until the piece has fallen a row; any other key is a tap.
    fn steer(&mut self, seat: Seat, session: &mut Session) {
        let Some(PieceWork { began_at, steering: Some(steering), .. }) = &mut self.work else { return };
        let now = session.game().now();
        if steering.next_key_at > now {
            return;
        }
        let well = session.game().well(seat);
        let Some(key) = steering.next_key(well) else { return self.ask(seat, session) };
        let drop_at = *began_at + self.piece_time;
        steering.next_key_at = now + pause_between_keys(self.piece_time, well);
        session.set_key(seat, Key::Down, key == Key::Down);
        match key {
            Key::Down => steering.next_key_at = session.game().player(seat).deadline().unwrap_or(steering.next_key_at),
            Key::Drop if now < drop_at => steering.next_key_at = drop_at,
            _ => session.tap(seat, key),
        }
    }
}

/// The lower the computer's level, the slower its hands; but never so slow that gravity gets there first.
fn pause_between_keys(piece_time: Micros, well: &Well) -> Micros {
    (piece_time / 10 / i64::from(well.level().div_ceil(3).max(1))).floor_ms()
}

/// An outside bot knows nothing of how far the piece has fallen while it thought.
fn is_playable_from_spawn(well: &Well, placements: &[Placement]) -> bool {
    let legal = first_moves(&Position { active: None, ..Position::of(well) });
    let cells = |placement: Placement| placement.piece.sorted_cells();
    placements.iter().any(|&wanted| legal.iter().any(|packed| cells(packed.unpack()) == cells(wanted)))
}
