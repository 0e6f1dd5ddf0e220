//! One seat of a game: a well, the keys, and the driver that turns keys and time into moves.

pub mod finesse;
mod keys;
pub(in crate::game) mod level;
mod lock_delay;
mod phase;
mod rehearsal;
mod row_time;
mod state;
mod stats;
mod ticked;
mod timed;
mod undo;
pub(in crate::game) mod well;

pub use phase::ClearDelay;
pub use rehearsal::Rehearsal;
pub use undo::EditedPosition;
pub use well::Well;

use super::mode::LevelRise;
use super::rules::timing::Clock;
use super::{Edit, Ending, Event, Handling, Key, KeySet, Micros, Moment, Piece, Seat, Setup};
use keys::KeyState;
use phase::Phase;
use row_time::{NANOS_PER_MICRO, row_nanos};
use state::PlayerState;
use ticked::TickedDriver;
use timed::TimedDriver;
use undo::{Direction, FumenPage, UndoHistory};
use well::snapshot::WellSnapshot;

#[derive(Clone)]
enum Driver {
    Ticked(TickedDriver),
    Timed(TimedDriver),
}

#[derive(Clone)]
pub struct Player {
    state: PlayerState,
    driver: Driver,
    /// When this round's first piece appears.
    starts_at: Micros,
    /// Where it appears, if the setup says.
    first_piece: Option<Piece>,
    /// How long each level lasts, in a mode where time raises it.
    level_time: Option<Micros>,
    time_up_at: Option<Micros>,
    /// When the next row rises, where garbage comes by the clock.
    garbage_at: Option<Micros>,
}

impl Player {
    pub(super) fn new(setup: &Setup, seat: Seat, round: u32, starts_at: Micros) -> Self {
        let well = Well::new(setup, seat, round, starts_at);
        let driver = match setup.rules().clock {
            Clock::Ticked(rate, input) => Driver::Ticked(TickedDriver::new(rate, input, &well, starts_at)),
            Clock::Timed(_) => Driver::Timed(TimedDriver::new(setup.seats[seat.0].handling, &well, starts_at)),
        };
        let permissions = setup.mode().permissions();
        let keeps_history = permissions.undo || permissions.edit;
        let history = keeps_history.then(|| Box::new(UndoHistory::new(WellSnapshot::of(&well, None))));
        Self {
            state: PlayerState { well, keys: KeyState::default(), history },
            driver,
            starts_at,
            first_piece: if round == 0 { setup.active } else { None },
            level_time: match setup.kind.level_rise() {
                LevelRise::ByTime(time) => Some(time),
                LevelRise::ByRules | LevelRise::Fixed => None,
            },
            garbage_at: setup.kind.garbage.interval().map(|interval| starts_at + interval),
            time_up_at: setup.kind.objective().time_limit().map(|limit| starts_at + limit),
        }
    }

    /// Keeps the handling, and the keys that were down at the end of the previous round.
    pub(super) fn carry_over_from(&mut self, previous: &Self) {
        self.state.keys = previous.state.keys.clone();
        self.state.keys.tapped = KeySet::default();
        if let Some(handling) = previous.handling() {
            self.change_handling(handling, self.starts_at);
        }
    }

    fn without_history(&self) -> Self {
        let state = PlayerState { well: self.well().clone(), keys: self.state.keys.clone(), history: None };
        Self { state, driver: self.driver.clone(), ..*self }
    }

    /// None in a rule set that leaves nothing to the player.
    pub fn handling(&self) -> Option<Handling> {
        match &self.driver {
            Driver::Timed(timed) => timed.handling(),
            Driver::Ticked(_) => None,
        }
    }

    pub(super) fn change_handling(&mut self, handling: Handling, now: Micros) {
        self.catch_up(now);
        if let Driver::Timed(timed) = &mut self.driver {
            timed.set_handling(handling);
            self.state.well.set_srs_plus(handling.srs_plus);
        }
    }

    /// The positions that the player has set up and not undone, the latest first.
    pub fn edited_positions(&self) -> impl Iterator<Item = EditedPosition> {
        self.state.history.iter().flat_map(|history| history.edited_positions())
    }

    /// The position before the piece in play was dealt. None where the mode allows neither undo nor edits.
    pub fn present_position(&self) -> Option<EditedPosition> {
        Some(self.state.history.as_ref()?.present.position())
    }

    /// Whether no piece has locked since the position was set up.
    pub fn is_at_edited_position(&self) -> bool {
        self.state.history.as_ref().is_some_and(|history| history.present.is_edited)
    }

    /// The page that play started from.
    pub fn fumen_page(&self) -> Option<&FumenPage> {
        self.state.history.as_ref()?.present.page.as_deref()
    }

    pub fn well(&self) -> &Well {
        &self.state.well
    }

    pub(super) fn well_mut(&mut self) -> &mut Well {
        &mut self.state.well
    }

    pub fn held_keys(&self) -> KeySet {
        self.state.keys.held
    }

    pub(super) fn held_in_order(&self) -> Vec<Key> {
        self.state.keys.held_in_order()
    }

    fn ticked(&self) -> Option<&TickedDriver> {
        match &self.driver {
            Driver::Ticked(ticked) => Some(ticked),
            Driver::Timed(_) => None,
        }
    }

    /// Ticks so far, in a ticked rule set.
    pub fn ticks(&self) -> Option<u64> {
        self.ticked().map(TickedDriver::ticks)
    }

    pub fn tick_period(&self) -> Option<Micros> {
        self.ticked().map(TickedDriver::period)
    }

    /// The time in which gravity takes a piece one row down. None if there is none.
    fn row_time(&self, now: Micros) -> Option<Micros> {
        let well = self.well();
        if well.is_weightless() {
            return None;
        }
        let by_ticks = self.ticked().and_then(|ticked| ticked.row_time(well));
        by_ticks.or_else(|| row_nanos(well, now).map(|nanos| Micros(nanos / NANOS_PER_MICRO)))
    }

    /// How far a gliding piece hangs below its row, in eightieths of a row.
    pub fn glide(&self) -> Option<i32> {
        self.ticked().and_then(TickedDriver::glide)
    }

    /// Set while the rules wait to remove full rows.
    pub fn clear_delay(&self) -> Option<ClearDelay> {
        match &self.driver {
            Driver::Ticked(ticked) => ticked.clear_delay(),
            Driver::Timed(timed) => timed.clear_delay(),
        }
    }

    fn has_started(&self) -> bool {
        !matches!(self.well().phase(), Phase::Waiting)
    }

    pub fn deadline(&self) -> Option<Micros> {
        match self.well().phase() {
            Phase::Waiting => Some(self.starts_at),
            Phase::Ended(_) => None,
            _ => Micros::earliest([self.driver_deadline(), self.level_up_at(), self.garbage_at, self.time_up_at]),
        }
    }

    fn driver_deadline(&self) -> Option<Micros> {
        match &self.driver {
            Driver::Ticked(ticked) => Some(ticked.deadline()),
            Driver::Timed(timed) => timed.deadline(&self.state),
        }
    }

    fn level_up_at(&self) -> Option<Micros> {
        let level = self.well().level_progress();
        self.level_time.map(|time| self.starts_at + time * i64::from(level.current - level.start + 1))
    }

    /// Does what is due at this player's deadline, which is now.
    pub(super) fn step(&mut self, moment: &mut Moment) {
        if !self.has_started() {
            return self.start(moment);
        }
        let now = moment.now;
        let is_driver_due = self.driver_deadline() == Some(now);
        self.catch_up(now);
        if self.level_up_at() == Some(now) {
            self.state.well.level_up(moment);
        }
        if is_driver_due {
            match &mut self.driver {
                Driver::Ticked(ticked) => ticked.tick(&mut self.state, moment),
                Driver::Timed(timed) => timed.step(&mut self.state, moment),
            }
        }
        if self.garbage_at == Some(now) {
            self.raise_garbage(moment);
        }
        if self.time_up_at == Some(now) {
            self.state.well.end(Ending::TimeUp, moment);
        }
    }

    fn raise_garbage(&mut self, moment: &mut Moment) {
        self.schedule_garbage(moment.now);
        if self.well().ending().is_none() {
            self.state.well.raise_by_clock(moment);
        }
        if let Driver::Timed(timed) = &mut self.driver {
            timed.settle(&mut self.state, moment);
        }
    }

    fn schedule_garbage(&mut self, now: Micros) {
        self.garbage_at = self.well().garbage_terms().interval().map(|interval| now.max(self.starts_at) + interval);
    }

    fn start(&mut self, moment: &mut Moment) {
        self.state.spawn(self.first_piece, moment);
        match &mut self.driver {
            Driver::Ticked(ticked) => ticked.start(&mut self.state, moment),
            Driver::Timed(timed) => timed.start(&mut self.state, moment),
        }
    }

    /// Brings the timers up to `now`. Call it before any change, since they run by the keys and piece as they were.
    fn catch_up(&mut self, now: Micros) {
        let has_started = self.has_started();
        if has_started && let Driver::Timed(timed) = &mut self.driver {
            timed.catch_up(&self.state, now);
        }
    }

    /// A press that moves nothing, as between two rounds.
    pub(super) fn note_press(&mut self, key: Key, now: Micros) {
        self.state.keys.press(key, now);
    }

    pub(super) fn note_release(&mut self, key: Key) {
        self.state.keys.held.remove(key);
    }

    pub(super) fn press(&mut self, key: Key, moment: &mut Moment) {
        self.catch_up(moment.now);
        let was_down = self.held_keys().contains(key);
        self.note_press(key, moment.now);
        if was_down || !self.has_started() {
            return;
        }
        match key {
            Key::Undo => self.undo_or_redo(Direction::Undo, moment),
            Key::Redo => self.undo_or_redo(Direction::Redo, moment),
            // A ticked driver reads the key at its next tick.
            _ => {
                if let Driver::Timed(timed) = &mut self.driver {
                    timed.press(key, &mut self.state, moment);
                }
            }
        }
    }

    pub(super) fn release(&mut self, key: Key, moment: &mut Moment) {
        self.catch_up(moment.now);
        self.note_release(key);
        if let Driver::Timed(timed) = &mut self.driver {
            timed.settle(&mut self.state, moment);
        }
    }

    pub(super) fn forfeit(&mut self, moment: &mut Moment) {
        self.catch_up(moment.now);
        self.state.well.end(Ending::Forfeit, moment);
    }

    fn undo_or_redo(&mut self, direction: Direction, moment: &mut Moment) {
        let has_just_locked = self.clear_delay().is_some();
        if direction == Direction::Redo && has_just_locked {
            return;
        }
        self.finish_clear(moment);
        let Some(history) = &mut self.state.history else { return };
        let stepped = history.step(direction);
        if let Some(event) = stepped {
            moment.emit(event);
            self.deal_again(moment);
        }
    }

    pub(super) fn edit(&mut self, edit: &Edit, moment: &mut Moment) {
        self.catch_up(moment.now);
        self.finish_clear(moment);
        let was_over = self.well().ending().is_some();
        self.state.edit(edit);
        match edit {
            Edit::Checkpoint | Edit::CarriedCheckpoint | Edit::Fumen(_) | Edit::Page(_) => return,
            Edit::Garbage(_) => return self.schedule_garbage(moment.now),
            Edit::Gravity(_) => {}
            Edit::Cell(..) | Edit::Board(_) | Edit::Queue { .. } => moment.emit(Event::Edited),
        }
        self.state.well.lift(moment);
        if !self.has_started() {
            self.state.restore();
        } else if was_over || matches!(edit, Edit::Queue { .. }) {
            self.deal_again(moment);
        } else if let Driver::Timed(timed) = &mut self.driver {
            timed.restart_timers(&mut self.state, moment);
        }
    }

    /// Cuts a line clear short, so that the history holds every lock.
    fn finish_clear(&mut self, moment: &mut Moment) {
        match &mut self.driver {
            Driver::Ticked(ticked) => ticked.finish_clear(&mut self.state, moment),
            Driver::Timed(timed) => timed.finish_clear(&mut self.state, moment),
        }
    }

    /// Deals the history's present piece afresh. The clock runs on.
    fn deal_again(&mut self, moment: &mut Moment) {
        self.state.restore();
        self.schedule_garbage(moment.now);
        self.state.spawn(None, moment);
        match &mut self.driver {
            Driver::Ticked(ticked) => ticked.resume(&mut self.state, moment),
            Driver::Timed(timed) => timed.resume(&mut self.state, moment),
        }
    }
}
