use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::{arguments, output};
use crate::exchange::outcome::Outcome;
use crate::exchange::scenario::{self, Scenario};
use crate::game::Seat;
use crate::gfx::PixelSize;
use crate::replay::Header;
use crate::store::write_whole;
use crate::ui::OffscreenRenderer;
use crate::util::io::read_limited;
use crate::util::text;

/// Play a scenario without a window, and print its outcome
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// A JSON file of at most 16 MB and 24 hours of game time, or - for standard input
    scenario: PathBuf,
    /// A rule set's id or a rule file, in place of the scenario's rules
    #[arg(long, value_name = "R|F.toml")]
    rules: Option<String>,
    /// Play the script in this puzzle: an id, daily, or a file
    #[arg(long, value_name = "ID|FILE", conflicts_with = "rules")]
    puzzle: Option<String>,
    /// Also save the last frame
    #[arg(long, value_name = "F.png")]
    screenshot: Option<PathBuf>,
    /// The screenshot as a window of this size shows it, from 100x100 to 8192x8192
    #[arg(long, value_name = "WxH", value_parser = arguments::parse_size)]
    size: Option<PixelSize>,
    /// The screenshot's theme; by default the rule set's own
    #[arg(long, value_name = "T")]
    theme: Option<String>,
    /// Also save the game as a replay
    #[arg(long, value_name = "F")]
    record: Option<PathBuf>,
}

const EXAMPLE: &str = r#"A scenario, in which every field is optional:
  {"rules": "modern", "mode": "marathon", "goal": 150, "level": 1, "seed": 7, "countdown_ms": 0,
   "rules_version": 2, "speed": "steady", "hold": "S",
   "pieces": "TIO", "board": ["GGG.......", "GG...GGGGG"], "active": {"x": 3, "y": 5, "orientation": "east"},
   "handling": {"das_ms": 100, "arr_ms": 0, "soft_drop": 20}, "script": ["120ms left", "1ms left cw", "1ms drop"]}
A script line holds exactly its keys for that long; a bare number counts ticks.
Keys: left right down drop cw ccw flip hold, and undo redo in practice and puzzles."#;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let rules = self.rules.as_deref().map(arguments::find_rules).transpose()?;
        let text = text::decode(&read_limited(&self.scenario, scenario::LARGEST_FILE)?)?;
        let scenario = match self.puzzle.as_deref().map(arguments::find_puzzle).transpose()? {
            Some(entry) => Scenario::parse_in_puzzle(&text, |seed, handling| entry.puzzle.setup(seed, handling))?,
            None => Scenario::parse(&text, rules, arguments::rules_by_id)?,
        };
        let theme = arguments::find_theme(self.theme.as_deref(), &scenario.setup, self.size)?;
        let session = scenario.play()?;
        let mut result = Outcome::of(&session);
        // No date, so that one scenario always gives one file.
        let header = Header { pieces_known: true, ..Header::new(scenario.setup, 0) };
        if let Some(path) = &self.screenshot {
            let mut renderer = OffscreenRenderer::new(&header, theme, self.size);
            write_whole(path, &renderer.png(session.game())?)?;
            let field = renderer.field(Seat::FIRST);
            result.field = Some([field.x, field.y, field.width, field.height]);
        }
        if let Some(path) = &self.record {
            output::write_replay(path, header, &session)?;
        }
        output::print(&result)
    }
}
