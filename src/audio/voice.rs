//! One oscillator with its envelope.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    /// High for this fraction of each cycle.
    Pulse(f32),
    Triangle,
    Noise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub wave: Wave,
    pub hertz: f32,
    pub loudness: f32,
    /// The seconds in which loudness and pitch fall to a third.
    pub decay: f32,
    pub pitch_decay: f32,
}

/// The level takes about this many seconds to follow a change, which is what keeps clicks out.
const SMOOTHING: f32 = 0.0015;
/// Low enough for a change of wave not to click.
const QUIET: f32 = 0.002;
const INAUDIBLE: f32 = 1e-5;

pub struct Voice {
    rate: f32,
    wave: Wave,
    /// The tone that starts when the last one has faded.
    next: Option<Tone>,
    phase: f32,
    step: f32,
    step_factor: f32,
    level: f32,
    target: f32,
    target_factor: f32,
    noise: u16,
}

impl Voice {
    pub fn new(rate: f32) -> Self {
        let wave = Wave::Triangle;
        Self {
            rate,
            wave,
            next: None,
            phase: 0.0,
            step: 0.0,
            step_factor: 1.0,
            level: 0.0,
            target: 0.0,
            target_factor: 1.0,
            noise: 1,
        }
    }

    pub fn strike(&mut self, tone: Tone) {
        // A change of wave would jump, so it waits for quiet; a change of pitch keeps the phase.
        if tone.wave != self.wave && self.level > QUIET {
            self.next = Some(tone);
            self.target = 0.0;
            return;
        }
        let factor = |seconds: f32| (-1.0 / (seconds * self.rate)).exp();
        self.target_factor = factor(tone.decay);
        self.step_factor = factor(tone.pitch_decay);
        self.wave = tone.wave;
        self.step = tone.hertz / self.rate;
        self.target = tone.loudness;
        self.next = None;
    }

    pub fn release(&mut self) {
        self.target = 0.0;
        self.next = None;
    }

    pub fn is_silent(&self) -> bool {
        self.level < INAUDIBLE && self.target < INAUDIBLE && self.next.is_none()
    }

    pub fn add_to(&mut self, samples: &mut [f32], gain: f32) {
        let follow = 1.0 / (SMOOTHING * self.rate);
        for sample in samples {
            if self.is_silent() {
                return;
            }
            if let Some(tone) = self.next
                && self.level <= QUIET
            {
                self.strike(tone);
            }
            self.target *= self.target_factor;
            self.level += (self.target * gain - self.level) * follow;
            *sample += self.level * self.oscillate();
        }
    }

    fn oscillate(&mut self) -> f32 {
        self.step *= self.step_factor;
        self.phase += self.step;
        if self.phase >= 1.0 {
            self.phase = self.phase.fract();
            self.noise = self.noise >> 1 | ((self.noise ^ self.noise >> 1) & 1) << 14;
        }
        match self.wave {
            Wave::Triangle => 4.0 * (self.phase - 0.5).abs() - 1.0,
            Wave::Noise => f32::from(self.noise & 1) * 2.0 - 1.0,
            Wave::Pulse(duty) => {
                let (raw, since_fall) =
                    if self.phase < duty { (1.0, self.phase - duty + 1.0) } else { (-1.0, self.phase - duty) };
                raw + self.round_edge(self.phase) - self.round_edge(since_fall) - (2.0 * duty - 1.0)
            }
        }
    }

    /// Softens the samples on either side of an edge, so that high notes do not alias.
    fn round_edge(&self, since_edge: f32) -> f32 {
        if since_edge < self.step {
            -(1.0 - since_edge / self.step).powi(2)
        } else if since_edge > 1.0 - self.step {
            (1.0 - (1.0 - since_edge) / self.step).powi(2)
        } else {
            0.0
        }
    }
}
