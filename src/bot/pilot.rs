//! Plays one side of a match by pressing keys, as a person does, so that the log replays without the brain.

use super::path::{self, Stride};
use super::{Placement, Position, Thinker, duel};
use crate::game::{Change, Handling, Key, Micros, Piece, Session, SoftDrop, Well};

/// How often it asks again about one piece before it just drops it.
const MOST_QUESTIONS: u32 = 3;

enum Task {
    Thinking,
    Steering {
        target: Placement,
        /// Last first, and good only while the piece is at `expected`.
        strides: Vec<Stride>,
        expected: Option<Piece>,
        next_key_at: Micros,
    },
}

/// The work on one piece.
struct Turn {
    /// The round, and the pieces locked in it so far.
    id: (u32, u32),
    began_at: Micros,
    questions: u32,
    task: Task,
}

pub struct Pilot {
    side: usize,
    thinker: Thinker,
    piece_time: Micros,
    turn: Option<Turn>,
}

impl Pilot {
    /// It taps, so only the soft drop matters: fast, but a row at a time, for tucks on the way down.
    pub const HANDLING: Handling = Handling { soft_drop: SoftDrop::Times(200), drop_guard_ms: 0, ..Handling::STANDARD };

    pub fn new(side: usize, thinker: Thinker, piece_time: Micros) -> Self {
        Self { side, thinker, piece_time, turn: None }
    }

    /// When it next presses a key, in the game's time.
    pub fn deadline(&self) -> Option<Micros> {
        match self.turn.as_ref()?.task {
            Task::Steering { next_key_at, .. } => Some(next_key_at),
            Task::Thinking => None,
        }
    }

    /// Advances the game to `time`, playing on the way. The error says why it has forfeited.
    pub fn fly(&mut self, session: &mut Session, time: Micros) -> Result<(), String> {
        loop {
            session.advance_to(self.deadline().map_or(time, |due| due.min(time)));
            if let Err(cause) = self.act(session) {
                self.turn = None;
                session.enter(self.side, Change::Forfeit);
                return Err(cause);
            }
            if session.game().now() >= time && self.deadline().is_none_or(|due| due > time) {
                return Ok(());
            }
        }
    }

    fn act(&mut self, session: &mut Session) -> Result<(), String> {
        let game = session.game();
        let well = game.players()[self.side].well();
        let round = game.bout().filter(|bout| bout.verdict().is_none()).map(|bout| bout.round());
        let id = round.filter(|_| well.active().is_some()).map(|round| (round, well.tally().pieces));
        match &self.turn {
            turn if turn.as_ref().map(|turn| turn.id) != id => {
                self.turn = id.map(|id| Turn { id, began_at: game.now(), questions: 1, task: Task::Thinking });
                if id.is_some() {
                    self.thinker.ask(Position::of(well));
                }
                self.press(None, session);
            }
            Some(Turn { task: Task::Thinking, .. }) => self.take_answer(session)?,
            _ => self.steer(session),
        }
        Ok(())
    }

    /// The lower the level, the slower the hands; but never so slow that gravity gets there first.
    fn pause_between_keys(&self, well: &Well) -> Micros {
        (self.piece_time / 10 / i64::from(well.level().div_ceil(3))).floor_ms()
    }

    fn take_answer(&mut self, session: &mut Session) -> Result<(), String> {
        let well = session.game().players()[self.side].well();
        let next_key_at = session.game().now() + self.pause_between_keys(well);
        let (Some(placements), Some(turn)) = (self.thinker.answer().transpose()?, &mut self.turn) else {
            return Ok(());
        };
        match path::first_playable(well, &placements) {
            Some((target, _)) => {
                turn.task = Task::Steering { target, strides: Vec::new(), expected: None, next_key_at }
            }
            None if turn.questions == 1 && !is_playable_from_spawn(well, &placements) => {
                return Err(duel::illegal(&placements));
            }
            None => self.reconsider(session),
        }
        Ok(())
    }

    fn steer(&mut self, session: &mut Session) {
        let now = session.game().now();
        let well = session.game().players()[self.side].well();
        let pause = self.pause_between_keys(well);
        let Some(Turn { began_at, task: Task::Steering { target, strides, expected, next_key_at }, .. }) =
            &mut self.turn
        else {
            return;
        };
        if *next_key_at > now {
            return;
        }
        let Some(key) = next_key(well, *target, strides, expected) else { return self.reconsider(session) };
        let drop_at = *began_at + self.piece_time;
        let is_early = key == Key::Drop && now < drop_at;
        *next_key_at = if is_early { drop_at } else { now + pause };
        self.press((!is_early).then_some(key), session);
    }

    /// Down stays held until the piece has fallen a row; any other key is a tap.
    fn press(&mut self, key: Option<Key>, session: &mut Session) {
        session.set_key(self.side, Key::Down, key == Some(Key::Down));
        match (key, &mut self.turn) {
            (Some(Key::Down), Some(Turn { task: Task::Steering { next_key_at, .. }, .. })) => {
                *next_key_at = session.game().players()[self.side].deadline().unwrap_or(*next_key_at);
            }
            (Some(key), _) => session.tap(self.side, key),
            (None, _) => {}
        }
    }

    /// Gravity or garbage has spoiled the way.
    fn reconsider(&mut self, session: &mut Session) {
        let Some(turn) = &mut self.turn else { return };
        turn.questions += 1;
        turn.task = Task::Thinking;
        if turn.questions > MOST_QUESTIONS {
            self.turn = None;
            return self.press(Some(Key::Drop), session);
        }
        self.thinker.ask(Position::of(session.game().players()[self.side].well()));
        self.press(None, session);
    }
}

fn next_key(well: &Well, target: Placement, strides: &mut Vec<Stride>, expected: &mut Option<Piece>) -> Option<Key> {
    let piece = well.active()?;
    if piece.kind != target.piece.kind {
        return well.can_hold().then_some(Key::Hold);
    }
    if *expected != Some(piece) {
        *strides = path::find(well, target)?.0;
        strides.reverse();
    }
    let (key, after) = strides.pop().unwrap_or((Key::Drop, piece));
    *expected = Some(after);
    Some(key)
}

/// An outside bot knows nothing of how far the piece has fallen while it thought.
fn is_playable_from_spawn(well: &Well, placements: &[Placement]) -> bool {
    let position = Position { active: None, ..Position::of(well) };
    let legal = super::search::first_moves(&position);
    let cells = |placement: Placement| placement.piece.sorted_cells();
    placements.iter().any(|&wanted| legal.iter().any(|spot| cells(spot.placement()) == cells(wanted)))
}
