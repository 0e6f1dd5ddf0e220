//! The clock of a game: running, stopping, and acting on what the engine reports.

use super::result::Outcome;
use super::{Phase, Play, Stopwatch, sound_of};
use crate::app::Context;
use crate::app::page::Cursor;
use crate::exchange::text::warn;
use crate::game::{Event, Lock, Micros};

const LEAD_IN: Micros = Micros::from_ms(1000);

impl Play {
    pub(super) fn run(&mut self, context: &mut Context) {
        self.phase = Phase::Running(Stopwatch::start(self.session.game().now(), context.now));
        self.hands.apply_held(&mut self.session);
        self.digest(context);
    }

    /// Releases every key, so that none can stick, and saves the clock.
    pub(super) fn pause(&mut self, context: &mut Context) {
        if matches!(self.phase, Phase::Running(_) | Phase::LeadIn(_)) {
            self.phase = Phase::Paused(Cursor(0));
            self.hands.let_go();
            self.session.release_keys();
            self.save(context);
        }
    }

    pub(super) fn resume(&mut self, context: &mut Context) {
        if super::pauses_by_space(self.setup()) {
            self.run(context);
        } else {
            self.lead_in(context);
        }
    }

    pub(super) fn lead_in(&mut self, context: &Context) {
        self.phase = Phase::LeadIn(context.now + LEAD_IN);
    }

    pub(super) fn save(&mut self, context: &Context) {
        if let Some(journal) = &mut self.journal {
            self.session.mark();
            context.store.extend(journal, &self.session);
        }
    }

    pub(super) fn advance_to(&mut self, time: Micros, context: &mut Context) {
        let before = self.session.game().count();
        let time = time.min(Micros::LONGEST_GAME);
        if let Some(Err(cause)) = self.pilot.as_mut().map(|pilot| pilot.fly(&mut self.session, time)) {
            warn(format!("the bot forfeits: {cause}"));
            context.confirm(context.texts.fill("versus.forfeit", &[&cause]));
            self.pilot = None;
        }
        self.session.advance_to(time);
        match (before, self.session.game().count()) {
            (1.., 0) => context.sound("go"),
            (before, after) if before != after => context.sound("count"),
            _ => {}
        }
        self.digest(context);
    }

    /// Acts on all that has happened in the game since the last call.
    pub(super) fn digest(&mut self, context: &mut Context) {
        let mut has_locked = false;
        while let events = self.session.take_events()
            && !events.is_empty()
        {
            for (side, event) in events {
                self.effects.note(self.session.game(), side, &event);
                if self.hands.is_human(side) {
                    sound_of(&event, self.session.game()).into_iter().for_each(|sound| context.sound(sound));
                }
                match event {
                    Event::Locked(lock) => self.on_lock(&lock, context),
                    Event::Undone | Event::Redone => self.practice.forget_advice(),
                    _ => {}
                }
                has_locked |= matches!(event, Event::Locked(_) | Event::Undone | Event::Redone);
            }
        }
        let game = self.session.game();
        // Practice waits for an undo instead.
        let has_ended = (game.is_over() && !self.setup().mode.is_sandbox()) || game.now() >= Micros::LONGEST_GAME;
        match self.phase {
            Phase::Running(watch) if has_ended => self.phase = Phase::Ended(Outcome::conclude(self, watch, context)),
            _ if has_locked => self.save(context),
            _ => {}
        }
    }

    fn on_lock(&mut self, lock: &Lock, context: &mut Context) {
        if let Some(best) = self.best(context).filter(|_| lock.clear.lines > 0) {
            let own = crate::store::standings::splits(self.session.locks(0), self.setup().mode);
            let line = own.len().min(best.splits.len()).checked_sub(1);
            self.behind = line.map(|line| own[line] - best.splits[line]);
        }
        self.practice.forget_advice();
        if self.setup().mode.is_sandbox() {
            self.coach(lock, context);
        }
    }
}
