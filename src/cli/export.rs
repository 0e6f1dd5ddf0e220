use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::progress::Progress;
use crate::app::play::default_hints;
use crate::exchange::fumen::{self, Page};
use crate::game::Micros;
use crate::gfx::Animation;
use crate::replay::{Replay, Timeline};
use crate::store::{write_whole, write_whole_with};
use crate::ui::play::{self, Effects, View};
use crate::ui::{Camera, Texts};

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
        let replay = super::read_replay(&self.file)?;
        let Some(out) = self.out else { return super::print(&fumen::encode(&pages(&replay)?).into()) };
        let setup = &replay.header.setup;
        let mut camera = Camera::new(super::find_theme(self.theme.as_deref(), setup.rules)?, default_hints(setup));
        let [left, right] = play::names(&replay.header, &Texts::english());
        match out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => write_whole(&out, &camera.png(replay.play().game(), [&left, &right])?)?,
            Some("gif") => write_whole_with(&out, |file| film(replay, [&left, &right], &mut camera, file))?,
            _ => bail!("--out is \"{}\"; expected a name that ends in .gif or .png", out.display()),
        }
        super::print(&json!({"out": out.to_string_lossy(), "bytes": out.metadata()?.len()}))
    }
}

fn film(replay: Replay, names: [&str; 2], camera: &mut Camera, file: &File) -> Result<()> {
    let mut effects = Effects::default();
    let mut timeline = Timeline::open(replay);
    let mut progress = Progress::new((timeline.end() - timeline.start()).0 as u64);
    let mut animation = Animation::new(BufWriter::new(file), play::extent(timeline.game().setup()).area())?;
    loop {
        let is_last = timeline.now() == timeline.end();
        if is_last {
            effects = Effects::default();
        }
        let changed = camera.shoot(&View { names, ..View::new(timeline.game(), &effects) }, None);
        animation.add(
            camera.picture(),
            &changed,
            if is_last { LAST_FRAME_CENTISECONDS } else { FRAME_CENTISECONDS },
        )?;
        progress.show((timeline.now() - timeline.start()).0 as u64, "");
        if is_last {
            return Ok(animation.finish()?.flush()?);
        }
        for (side, event) in timeline.advance_to(timeline.now() + Micros::from_ms(10 * i64::from(FRAME_CENTISECONDS))) {
            effects.note(timeline.game(), side, &event);
        }
    }
}

/// A page for each piece, or the one position if none was placed.
fn pages(replay: &Replay) -> Result<Vec<Page>> {
    let pages: Vec<Page> = replay.moves().into_iter().map(|played| Page::of_lock(played.board, &played.lock)).collect();
    ensure!(
        pages.len() <= fumen::MOST_PAGES,
        "the game has {} pieces; a fumen is limited to {} pages",
        pages.len(),
        fumen::MOST_PAGES
    );
    Ok(if pages.is_empty() { vec![Page::of(replay.play().game().player().well())] } else { pages })
}
