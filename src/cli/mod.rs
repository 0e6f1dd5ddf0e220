//! The command line.

use std::process::ExitCode;

use crate::exchange::{outcome::outcome, scenario, text};

pub fn main() -> ExitCode {
    let run = || {
        let path = std::env::args().nth(2).unwrap_or_default();
        let source = text::decode(&text::read_limited(path.as_ref(), scenario::LARGEST_FILE)?)?;
        anyhow::Ok(outcome(&scenario::Scenario::parse(&source)?.play()))
    };
    match run() {
        Ok(json) => println!("{json}"),
        Err(error) => {
            eprintln!("ochimono: {error:#}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
