//! What goes on by itself around the screens: the scenery's motion, journeys between places, the slide of a new menu,
//! and the menus' tune. All of it comes to rest.

use super::context::Context;
use super::screen::{Activity, Status};
use crate::audio::{Music, Sound};
use crate::game::Micros;
use crate::scenery::Place;
use crate::settings::SceneryMode;
use crate::ui::{SceneryView, Travel};

/// The scenery moves 12 times a second.
const TICK: Micros = Micros(1_000_000 / 12 + 1);
/// A screen that has waited this long for the player comes to rest.
const IDLE_TIMEOUT: Micros = Micros::from_ms(15_000);
/// How long a new place's name shows when a game travels there.
const PLACE_NAME_TICKS: u32 = 36;
/// How far down a new menu is in each of its first frames.
const SLIDE_OFFSETS: [i32; 3] = [16, 8, 2];
const SLIDE_FRAME: Micros = Micros::from_ms(24);

#[derive(Clone, Copy)]
struct Journey {
    from: Place,
    started_tick: u32,
    is_within_game: bool,
}

#[derive(Default)]
pub struct Ambience {
    now: Micros,
    tick: u32,
    /// None while the scenery rests.
    next_tick_at: Option<Micros>,
    /// When the player last did something, or a game last ran.
    active_at: Micros,
    is_unfocused: bool,
    place: Option<Place>,
    journey: Option<Journey>,
    slide_started_at: Option<Micros>,
    activity: Activity,
}

impl Ambience {
    pub fn note_input(&mut self) {
        self.active_at = self.now;
    }

    pub fn set_focus(&mut self, has_focus: bool) {
        self.is_unfocused = !has_focus;
    }

    /// Only the picture slides: the screen takes keys and clicks from its first frame.
    pub fn start_slide(&mut self, context: &Context) {
        self.slide_started_at = (!context.settings.preferences.no_flashing).then_some(context.now);
    }

    fn is_attended(&self) -> bool {
        !self.is_unfocused && self.now < self.active_at + IDLE_TIMEOUT
    }

    /// Catches up with the time, the settings and the screen on show.
    pub fn follow(&mut self, status: &Status, context: &mut Context) {
        self.now = context.now;
        let is_within_game = self.activity == Activity::Running && status.activity == Activity::Running;
        self.activity = status.activity;
        if status.activity == Activity::Running {
            self.active_at = self.now;
        }
        let settings = &context.settings;
        let may_move = settings.scenery == SceneryMode::Moving
            && !settings.preferences.no_flashing
            && context.theme(status.theme).has_places();
        let place = settings.place.unwrap_or(status.place);
        if may_move && self.is_attended() && status.activity != Activity::Paused {
            self.run_clock();
        } else {
            self.next_tick_at = None;
            self.journey = None;
        }
        if let Some(from) = self.place
            && from != place
        {
            let is_moving = self.next_tick_at.is_some();
            self.journey = is_moving.then_some(Journey { from, started_tick: self.tick, is_within_game });
            if is_within_game {
                context.feedback.play(Sound::Travel);
            }
        }
        self.place = Some(place);
    }

    /// Ticks that were missed are not caught up.
    fn run_clock(&mut self) {
        match self.next_tick_at {
            Some(due) if due > self.now => return,
            Some(_) => self.tick = self.tick.wrapping_add(1),
            None => {}
        }
        self.next_tick_at = Some(self.now + TICK);
    }

    pub fn deadline(&self) -> Option<Micros> {
        let slide =
            self.slide_frame().zip(self.slide_started_at).map(|(frame, at)| at + SLIDE_FRAME * (frame as i64 + 1));
        let rest = (self.is_attended() && self.activity != Activity::Paused).then_some(self.active_at + IDLE_TIMEOUT);
        Micros::earliest([self.next_tick_at, slide, rest])
    }

    fn slide_frame(&self) -> Option<usize> {
        let frame = ((self.now - self.slide_started_at?).0 / SLIDE_FRAME.0) as usize;
        (frame < SLIDE_OFFSETS.len() && self.activity == Activity::Menu).then_some(frame)
    }

    /// In layout units.
    pub fn slide(&self) -> i32 {
        self.slide_frame().map_or(0, |frame| SLIDE_OFFSETS[frame])
    }

    /// None if it is turned off.
    pub fn scenery(&self, status: &Status, context: &Context) -> Option<SceneryView> {
        if context.settings.scenery == SceneryMode::Off {
            return None;
        }
        let mut view =
            SceneryView { tick: self.tick, ..SceneryView::still(context.settings.place.unwrap_or(status.place)) };
        if let Some(Journey { from, started_tick, is_within_game }) = self.journey {
            let ticks = self.tick.wrapping_sub(started_tick).min(PLACE_NAME_TICKS);
            // A journey between screens goes twice as fast.
            let step = (ticks as i32 + 1) * if is_within_game { 1 } else { 2 };
            view.travel = (step < Travel::STEPS).then_some(Travel { from, step });
            view.is_new = is_within_game && ticks < PLACE_NAME_TICKS;
        }
        Some(view)
    }

    /// What the screen asks for, unless no game is running and no one is there to hear it.
    pub fn music(&self, status: &Status) -> Music {
        match status.music {
            Music::Playing { .. } if status.activity != Activity::Running && !self.is_attended() => Music::Paused,
            music => music,
        }
    }
}
