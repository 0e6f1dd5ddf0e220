use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::progress_bar::ProgressBar;
use super::{arguments, output};
use crate::exchange::fumen::{self, Page};
use crate::film::{self, TimeRange};
use crate::game::{Micros, Seat};
use crate::gfx::PixelSize;
use crate::replay::{Moves, Timeline};
use crate::store::{write_whole, write_whole_with};
use crate::ui::OffscreenRenderer;
use crate::util::text::decimal_number;

/// Turn a replay into a GIF, a PNG of its last frame, or a fumen
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("form").required(true))]
pub struct Args {
    file: PathBuf,
    /// The picture to write
    #[arg(long, value_name = "F.gif|F.png", group = "form")]
    out: Option<PathBuf>,
    /// Print a fumen string, with a page for each piece
    #[arg(long, group = "form")]
    fumen: bool,
    /// The picture's theme; by default the rule set's own
    #[arg(long, value_name = "T")]
    theme: Option<String>,
    /// Where the GIF starts, as in 12.5 or 1:05
    #[arg(long, value_name = "TIME", value_parser = parse_time, allow_hyphen_values = true, conflicts_with = "fumen")]
    from: Option<Micros>,
    /// Where the GIF ends, or the moment that the PNG shows
    #[arg(long, value_name = "TIME", value_parser = parse_time, allow_hyphen_values = true, conflicts_with = "fumen")]
    to: Option<Micros>,
    /// The picture's size in pixels, as in 1280x800
    #[arg(long, value_name = "WxH", value_parser = arguments::parse_size, conflicts_with = "fumen")]
    size: Option<PixelSize>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let timeline = Arc::new(Timeline::open(arguments::read_replay(&self.file)?)?);
        let Some(out) = &self.out else { return output::print(&fumen::encode(&pages(&timeline)?)) };
        let header = &timeline.replay().header;
        let theme = arguments::find_theme(self.theme.as_deref(), &header.setup, self.size)?;
        let stretch = self.stretch(&timeline)?;
        let renderer = OffscreenRenderer::new(header, theme, self.size);
        // Without a size it is the screenshot that `simulate` takes.
        let mut renderer = if self.size.is_some() { renderer.without_key_hints() } else { renderer };
        match out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => {
                ensure!(self.from.is_none(), "--from is for a GIF; use --to for the moment that a PNG shows");
                write_whole(out, &renderer.png(&timeline.seek(stretch.to).game)?)?;
            }
            Some("gif") => {
                let mut bar = ProgressBar::new(100);
                let report = |percent| {
                    bar.show(percent as u64, "");
                    Ok(())
                };
                write_whole_with(out, |file| film::write_gif(&timeline, stretch, &mut renderer, file, report))?;
            }
            _ => bail!("--out is \"{}\"; expected a name that ends in .gif or .png", out.display()),
        }
        output::print(&json!({"out": out.to_string_lossy(), "bytes": out.metadata()?.len()}))
    }

    /// A `--to` past the end means the end.
    fn stretch(&self, timeline: &Timeline) -> Result<TimeRange> {
        let end = timeline.end();
        let to = self.to.map_or(end, |to| to.min(end));
        let Some(from) = self.from else { return Ok(TimeRange { to, ..TimeRange::whole(timeline) }) };
        ensure!(from < end, "--from is {from}; expected a time before the replay's end, {end}");
        ensure!(from < to, "--from is {from}; expected a time before --to, {to}");
        Ok(TimeRange { from, to })
    }
}

/// Seconds, with minutes and hours before them if wanted.
fn parse_time(text: &str) -> Result<Micros, &'static str> {
    const EXPECTED: &str = "expected a time of up to 24 hours, as in 12.5, 1:05 or 1:02:03";
    let parts: Vec<&str> = text.split(':').collect();
    let mut seconds = 0.0;
    for (index, part) in parts.iter().enumerate() {
        let number = decimal_number(part).filter(|number| number.is_sign_positive()).ok_or(EXPECTED)?;
        let is_stray_fraction = index + 1 < parts.len() && number.fract() != 0.0;
        if index > 2 || is_stray_fraction || (index > 0 && number >= 60.0) {
            return Err(EXPECTED);
        }
        seconds = seconds * 60.0 + number;
    }
    let time = Micros((seconds * 1e6).round() as i64);
    if time <= Micros::LONGEST_GAME { Ok(time) } else { Err(EXPECTED) }
}

/// A page for each piece, or the one position if none was placed.
fn pages(timeline: &Timeline) -> Result<Vec<Page>> {
    let moves = Moves::of(timeline, Seat::FIRST);
    let (count, most) = (moves.len(), fumen::MOST_PAGES);
    ensure!(count <= most, "the game has {count} pieces; a fumen is limited to {most} pages");
    let pages: Vec<Page> = moves.map(|played| Page::of_lock(played.board, played.lock.piece)).collect();
    Ok(if pages.is_empty() { vec![Page::of(timeline.seek(timeline.end()).game.well(Seat::FIRST))] } else { pages })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_seconds_with_or_without_minutes_and_hours() {
        for (text, ms) in [("0", 0), ("12.5", 12_500), ("90", 90_000), ("1:05.25", 65_250), ("1:02:03", 3_723_000)] {
            assert_eq!(parse_time(text), Ok(Micros::from_ms(ms)));
        }
        for text in ["", "soon", "-1", "-0:30", "1:60", "1.5:00", "1:", "0:0:0:1", "25:00:00", "1e300", "NaN"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}
