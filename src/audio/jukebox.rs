//! Chooses what music is heard. One tune fades out before the next fades in, so two keys never sound together.

use super::band::Band;
use super::block::{FRAMES, Fader, SILENCE, Stereo};
use super::echo::Echo;
use super::score::Score;
use super::{Music, Tune};

/// Multiplies the tempo while the stack is high.
const HURRIED_TEMPO: f32 = 1.2;

/// The seconds of a fade at a pause or a new game.
const QUICK_FADE: f32 = 0.12;
/// The seconds of a fade when a game leaves a place, and when the menu's tune starts or pauses.
const SLOW_FADE: f32 = 0.7;

/// One playing of a tune. It keeps its place for as long as this stays the same.
#[derive(Clone, Copy, PartialEq)]
struct Performance {
    tune: Tune,
    /// None for the menu's tune.
    game: Option<usize>,
}

impl Performance {
    fn of(music: Music) -> Option<Self> {
        let Music::Playing { tune, game, .. } = music else { return None };
        Some(Self { tune, game: (tune != Tune::Menu).then_some(game) })
    }

    fn is_menu(self) -> bool {
        self.game.is_none()
    }
}

pub struct Jukebox {
    rate: f32,
    /// The band that is heard, or was last.
    current: Option<(Performance, Band)>,
    /// The menu's band while a game's is current, and the other way round.
    suspended: Option<(Performance, Band)>,
    echo: Echo,
    fader: Fader,
    fade_in_seconds: f32,
    tempo_factor: f32,
}

impl Jukebox {
    pub fn new(rate: f32) -> Self {
        Self {
            rate,
            current: None,
            suspended: None,
            echo: Echo::default(),
            fader: Fader::default(),
            fade_in_seconds: QUICK_FADE,
            tempo_factor: 1.0,
        }
    }

    pub fn next_block(&mut self, music: Music) -> Stereo {
        let wanted = Performance::of(music);
        if self.fader.is_closed() {
            let Some(wanted) = wanted else { return SILENCE };
            self.switch_to(wanted);
        }
        let Some((heard, band)) = &mut self.current else { return SILENCE };
        let is_wanted = wanted == Some(*heard);
        if is_wanted {
            self.tempo_factor = if matches!(music, Music::Playing { hurried: true, .. }) { HURRIED_TEMPO } else { 1.0 };
        }
        let block_seconds = FRAMES as f32 / self.rate;
        let (mut block, mut to_echo) = (SILENCE, [0.0; FRAMES]);
        band.add_to(&mut block, &mut to_echo, block_seconds * self.tempo_factor);
        self.echo.add_to(&mut block, &to_echo);
        let (target, seconds) =
            if is_wanted { (1.0, self.fade_in_seconds) } else { (0.0, fade_out_seconds(*heard, wanted)) };
        self.fader.apply(&mut block, target, block_seconds / seconds);
        block
    }

    fn switch_to(&mut self, wanted: Performance) {
        self.fade_in_seconds = if wanted.is_menu() { SLOW_FADE } else { QUICK_FADE };
        if self.current.as_ref().is_some_and(|(last, _)| *last == wanted) {
            return;
        }
        if self.current.as_ref().is_some_and(|(last, _)| last.is_menu() != wanted.is_menu()) {
            std::mem::swap(&mut self.current, &mut self.suspended);
        }
        let band = match self.current.take() {
            Some((last, band)) if last == wanted => band,
            _ => Band::new(Score::of(wanted.tune), self.rate),
        };
        self.echo.reset(band.echo_seconds * self.rate);
        self.current = Some((wanted, band));
    }
}

fn fade_out_seconds(heard: Performance, wanted: Option<Performance>) -> f32 {
    let is_changing_place = wanted.is_some_and(|wanted| wanted.game == heard.game);
    let is_menu_paused = heard.is_menu() && wanted.is_none();
    if is_changing_place || is_menu_paused { SLOW_FADE } else { QUICK_FADE }
}
