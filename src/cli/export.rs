use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::progress::Progress;
use crate::app::play::{default_hints, names};
use crate::exchange::fumen::{self, Page};
use crate::game::Micros;
use crate::gfx::Animation;
use crate::replay::{Replay, Timeline};
use crate::store::write_whole;
use crate::ui::play::{Effects, View};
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
        let folder = out.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "--out is \"{}\", but there is no such folder", out.display());
        let [left, right] = names(&replay.header, &Texts::english());
        let bytes = match out.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" => camera.png(replay.play().game(), [&left, &right])?,
            Some(extension) if extension == "gif" => film(replay, [&left, &right], &mut camera)?,
            _ => bail!("--out is \"{}\"; expected a name that ends in .gif or .png", out.display()),
        };
        write_whole(&out, &bytes)?;
        super::print(&json!({"out": out.to_string_lossy(), "bytes": bytes.len()}))
    }
}

fn film(replay: Replay, names: [&str; 2], camera: &mut Camera) -> Result<Vec<u8>> {
    let mut effects = Effects::default();
    let mut timeline = Timeline::open(replay);
    let mut progress = Progress::new((timeline.end() - timeline.start()).0 as u64);
    let mut animation = Animation::new(Vec::new(), crate::ui::play::extent(timeline.game().setup()).area())?;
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
            return Ok(animation.finish()?);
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
