//! Tunes the computer player's weights by self-play.
//!
//!     cargo run --release --example tune -- WEIGHTS [GAMES] [SEED] [THREADS]
//!
//! The file is the starting point, and is rewritten as the games go by. Its name says what it is for, as with the files
//! that the game embeds: `assets/weights.txt`, `weights-league.txt`, `weights-dig.txt` and `weights-score.bin`.

use std::error::Error;
use std::path::Path;

use ochimono::Training;

const GAMES_PER_SAVE: u64 = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let path = Path::new(arguments.first().ok_or("usage: tune WEIGHTS [GAMES] [SEED] [THREADS]")?);
    let number = |index: usize, default: u64| arguments.get(index).map_or(Ok(default), |text| text.parse());
    let games = number(1, 10_000)?;
    let seed = number(2, 1)?;
    let threads = number(3, 1)?;
    let training = match path.file_stem().and_then(|stem| stem.to_str()) {
        Some("weights-league") => Training::League,
        Some("weights-dig") => Training::Dig,
        Some("weights-score") => Training::Score,
        _ => Training::Modern,
    };
    let report = |played: u64, weights: &[u8]| {
        if !played.is_multiple_of(GAMES_PER_SAVE) {
            return;
        }
        let saved = std::fs::write(path, weights);
        if saved.is_ok() {
            eprintln!("{played} of {games} games");
        }
    };
    let tuned = ochimono::tune(training, &std::fs::read(path)?, games, seed, threads as usize, &report)?;
    Ok(std::fs::write(path, tuned)?)
}
