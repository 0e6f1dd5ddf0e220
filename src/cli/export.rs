use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::common;
use super::progress_bar::ProgressBar;
use crate::exchange::fumen::{self, Page};
use crate::game::{Micros, Seat};
use crate::gfx::Animation;
use crate::replay::{Moves, Replay, Timeline};
use crate::run::Runner;
use crate::store::{write_whole, write_whole_with};
use crate::ui::OffscreenRenderer;
use crate::ui::play::Presenter;

/// A GIF counts time in hundredths of a second.
const FRAME_CENTISECONDS: u16 = 4;
const LAST_FRAME_CENTISECONDS: u16 = 200;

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
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let replay = common::read_replay(&self.file)?;
        let Some(out) = self.out else { return common::print(&fumen::encode(&pages(&Timeline::open(replay)?)?)) };
        let theme = common::find_theme(self.theme.as_deref(), replay.setup().rules(), None)?;
        let mut renderer = OffscreenRenderer::new(&replay.header, theme, None);
        match out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => write_whole(&out, &renderer.png(replay.play()?.game())?)?,
            Some("gif") => write_whole_with(&out, |file| write_gif(replay, &mut renderer, file))?,
            _ => bail!("--out is \"{}\"; expected a name that ends in .gif or .png", out.display()),
        }
        common::print(&json!({"out": out.to_string_lossy(), "bytes": out.metadata()?.len()}))
    }
}

fn write_gif(replay: Replay, renderer: &mut OffscreenRenderer, file: &File) -> Result<()> {
    const FRAME: Micros = Micros::from_ms(10 * FRAME_CENTISECONDS as i64);
    let timeline = Arc::new(Timeline::open(replay)?);
    let mut runner = Runner::replaying(&timeline, timeline.start());
    let mut presenter = Presenter::new(runner.game(), Vec::new());
    let mut progress = ProgressBar::new((timeline.end() - timeline.start()).0 as u64);
    let mut animation = Animation::new(BufWriter::new(file), renderer.picture().bounds())?;
    while !runner.is_at_time_limit() {
        let changed = renderer.draw(runner.game(), &presenter.effects);
        animation.add(renderer.picture(), &changed, FRAME_CENTISECONDS)?;
        runner.run_until(runner.game().now() + FRAME);
        let events = runner.take_events();
        presenter.present(runner.game(), &events);
        progress.show((runner.game().now() - timeline.start()).0 as u64, "");
    }
    // The last frame stays for a while, so it has no effect that is half over.
    presenter.reset(runner.game());
    let changed = renderer.draw(runner.game(), &presenter.effects);
    animation.add(renderer.picture(), &changed, LAST_FRAME_CENTISECONDS)?;
    Ok(animation.finish()?.flush()?)
}

/// A page for each piece, or the one position if none was placed.
fn pages(timeline: &Timeline) -> Result<Vec<Page>> {
    let moves = Moves::of(timeline, Seat::FIRST);
    let (count, most) = (moves.len(), fumen::MOST_PAGES);
    ensure!(count <= most, "the game has {count} pieces; a fumen is limited to {most} pages");
    let pages: Vec<Page> = moves.map(|played| Page::of_lock(played.board, &played.lock)).collect();
    Ok(if pages.is_empty() { vec![Page::of(timeline.seek(timeline.end()).game.well(Seat::FIRST))] } else { pages })
}
