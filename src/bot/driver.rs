//! Plays one seat by pressing keys, as a person does, so that the log replays without the brain.

use std::collections::VecDeque;

use super::computer::Pace;
use super::search::first_moves;
use super::strokes::KeyChange;
use super::thread::BotThread;
use super::{Brain, ForfeitCause, Hands, Placement, Position, Route, Routes};
use crate::game::{Game, Handling, Key, Micros, Rehearsal, Seat, Session, SoftDrop, Well};
use crate::util::task::Waker;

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
    /// The keys that are still to be pressed and released. None while the brain thinks.
    keys: Option<VecDeque<KeyChange>>,
}

/// It never advances the game, so any number of them can share one.
pub struct BotDriver {
    thread: BotThread,
    pace: Pace,
    can_forfeit: bool,
    work: Option<PieceWork>,
}

impl BotDriver {
    /// It taps, so only the soft drop matters: fast, but a row at a time, for tucks on the way down.
    pub const HANDLING: Handling = Handling { soft_drop: SoftDrop::Times(200), drop_guard_ms: 0, ..Handling::STANDARD };

    /// `waker` is called when the brain has an answer, and [`BotDriver::act`] should then be too.
    pub fn new(brain: Box<dyn Brain>, pace: Pace, waker: Waker) -> Self {
        Self { can_forfeit: brain.can_forfeit(), thread: BotThread::start(brain, waker), pace, work: None }
    }

    /// False while its brain is starting up.
    pub fn is_ready(&self) -> bool {
        self.thread.has_started()
    }

    /// When it next presses a key, in the game's time.
    pub fn deadline(&self) -> Option<Micros> {
        Some(self.work.as_ref()?.keys.as_ref()?.front()?.at)
    }

    #[cfg(test)]
    pub fn wait_for_answer(&mut self) {
        self.thread.wait();
    }

    /// Releases its keys. The rest of the route may have relied on a held key, so it then starts on the piece again.
    pub fn let_go(&mut self, seat: Seat, session: &mut Session) {
        self.work = None;
        session.release_keys_of(seat);
    }

    /// Does what is due at the game's present time.
    pub fn act(&mut self, seat: Seat, session: &mut Session) -> Result<(), ForfeitCause> {
        self.press_due_keys(seat, session);
        let in_play = PieceId::in_play(session.game(), seat);
        match (&self.work, in_play) {
            (Some(work), Some(id)) if work.id == id => {
                if work.keys.is_none() {
                    self.plan_keys(seat, session)?;
                }
            }
            (_, Some(id)) => {
                self.let_go(seat, session);
                self.work = Some(PieceWork { id, began_at: session.game().now(), keys: None });
                self.thread.ask(self.routes(seat, session.game()));
            }
            (_, None) => self.let_go(seat, session),
        }
        Ok(())
    }

    fn press_due_keys(&mut self, seat: Seat, session: &mut Session) {
        let Some(PieceWork { id, keys: Some(keys), .. }) = &mut self.work else { return };
        while let Some(&KeyChange { at, key, is_down }) = keys.front()
            && at <= session.game().now()
            && PieceId::in_play(session.game(), seat) == Some(*id)
        {
            keys.pop_front();
            session.set_key(seat, key, is_down);
        }
    }

    /// The routes begin when its hands are ready, which is one tap's time after the piece appeared.
    fn routes(&self, seat: Seat, game: &Game) -> Routes {
        let rehearsal = Rehearsal::of(game.player(seat), game.now());
        let waited = self.work.as_ref().map_or(Micros::ZERO, |work| game.now() - work.began_at);
        let reaction = (self.pace.hands.gap(&rehearsal) - waited).max(Micros::ZERO);
        Routes::new(&rehearsal, Hands { reaction, ..self.pace.hands })
    }

    /// Turns the brain's answer into keys, if it has come. The piece has fallen meanwhile, so the routes are found anew.
    fn plan_keys(&mut self, seat: Seat, session: &Session) -> Result<(), ForfeitCause> {
        let Some(answer) = self.thread.take_answer() else { return Ok(()) };
        let placements = answer?;
        let well = session.game().well(seat);
        let mut routes = self.routes(seat, session.game());
        let wanted = routes.find_first(&placements);
        if wanted.is_none() && self.can_forfeit && !is_playable_from_spawn(well, &placements) {
            return Err(ForfeitCause::unplayable(well, &placements));
        }
        let route = wanted.or_else(|| routes.find_any());
        if let Some(work) = &mut self.work {
            let drop_at = (work.began_at + self.pace.piece_time).ceil_ms();
            work.keys = Some(route.map_or_else(VecDeque::new, |route| keys_with_drop_at(drop_at, route)));
        }
        Ok(())
    }
}

/// The route's keys, with its drop put off until `time`. If gravity is quicker, it locks the piece in the same place.
fn keys_with_drop_at(time: Micros, Route { mut keys, drop_from, .. }: Route) -> VecDeque<KeyChange> {
    let drop = &mut keys[drop_from..];
    let delay = drop.first().map_or(Micros::ZERO, |first| (time - first.at).max(Micros::ZERO));
    drop.iter_mut().for_each(|change| change.at += delay);
    // A soft drop that starts later may take longer, so the key stays down until the next piece.
    if matches!(drop, [press, release] if press.key == Key::Down && release.at > press.at) {
        keys.pop();
    }
    keys.into()
}

/// An outside bot knows nothing of gravity, or of how far the piece has fallen while it thought.
fn is_playable_from_spawn(well: &Well, placements: &[Placement]) -> bool {
    let legal = first_moves(&Position { active: None, ..Position::of(well) });
    placements.iter().any(|&wanted| legal.iter().any(|packed| packed.unpack().covers_same(wanted)))
}
