//! The four players of one tune, and where each is heard.

use super::block::{self, Mono, SILENCE, Stereo};
use super::player::Player;
use super::score::Score;

/// For lead, counter, bass and drums: the position from left to right, and the share that goes to the echo.
const SEATS: [(f32, f32); 4] = [(-0.25, 0.34), (0.6, 0.4), (0.0, 0.0), (0.0, 0.08)];

pub struct Band {
    players: [Player; 4],
    gains: [f32; 4],
    seconds: f64,
    pub echo_seconds: f32,
}

impl Band {
    pub fn new(score: Score, rate: f32) -> Self {
        let mut players = score.parts.map(|notes| Player::new(notes, rate));
        players.iter_mut().for_each(|player| player.start(0));
        Self { players, gains: score.gains, seconds: score.seconds.into(), echo_seconds: score.echo_seconds }
    }

    /// `score_seconds` is how much of the score this block covers.
    pub fn add_to(&mut self, out: &mut Stereo, to_echo: &mut Mono, score_seconds: f32) {
        for ((player, gain), (position, echo_share)) in self.players.iter_mut().zip(self.gains).zip(SEATS) {
            let mut part = SILENCE;
            player.add_to(&mut part, score_seconds);
            player.repeat_after(self.seconds);
            for (side, side_gain) in block::pan(position).into_iter().enumerate() {
                block::add(&mut out[side], &part[side], gain * side_gain);
                block::add(to_echo, &part[side], gain * echo_share / 2.0);
            }
        }
    }
}
