//! Tunes the computer player's weights by self-play.
//!
//!     cargo run --release --example tune -- WEIGHTS.txt [GAMES] [SEED] [THREADS]
//!
//! The file is the starting point, and is rewritten as the games go by. The game embeds `assets/weights.txt`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let path = arguments.first().ok_or("usage: tune WEIGHTS.txt [GAMES] [SEED] [THREADS]")?;
    let number = |index: usize, default: u64| arguments.get(index).map_or(Ok(default), |text| text.parse());
    let games = number(1, 10_000)?;
    let seed = number(2, 1)?;
    let threads = number(3, 1)?;
    let report = |played: u64, weights: &str| {
        if played.is_multiple_of(200) && std::fs::write(path, weights).is_ok() {
            eprintln!("{played} of {games} games");
        }
    };
    let tuned = ochimono::tune_weights(&std::fs::read_to_string(path)?, games, seed, threads as usize, &report)?;
    Ok(std::fs::write(path, tuned)?)
}
