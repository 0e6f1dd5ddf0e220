//! What can be exported from the window, and the thread that does it.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::film::{self, TimeRange};
use crate::game::Micros;
use crate::gfx::PixelSize;
use crate::replay::{self, Timeline};
use crate::store::{self, Folders};
use crate::ui::{OffscreenRenderer, Theme};
use crate::util::io::read_regular;
use crate::util::task::{Reporter, Task, Waker};

/// What is offered for export.
pub enum ExportSource {
    /// The name is the player's, and may be empty.
    Stored {
        path: PathBuf,
        name: String,
    },
    Watched {
        timeline: Arc<Timeline>,
        range: TimeRange,
        moment: Micros,
    },
}

#[derive(Clone, Copy, PartialEq, strum::VariantArray)]
pub enum ExportFormat {
    Gif,
    Png,
    Replay,
}

#[derive(Clone)]
pub struct ExportJob {
    pub timeline: Arc<Timeline>,
    /// The replay's file, if it is known to have one.
    pub original: Option<PathBuf>,
    pub title: String,
    pub format: ExportFormat,
    /// The part that a GIF shows.
    pub range: TimeRange,
    /// The moment that a PNG shows.
    pub moment: Micros,
    /// None fits the picture to the game.
    pub size: Option<PixelSize>,
}

pub enum ExportProgress {
    Percent(i32),
    Done(Result<PathBuf>),
}

impl ExportJob {
    /// Dropping the task stops the work, and leaves no file.
    pub fn start(self, theme: Arc<Theme>, folders: Folders, waker: Waker) -> Task<ExportProgress> {
        let extension = match self.format {
            ExportFormat::Gif => "gif",
            ExportFormat::Png => "png",
            ExportFormat::Replay => replay::EXTENSION,
        };
        Task::spawn(waker, move |reporter| {
            let written = store::write_export(&folders, &self.title, extension, |file| {
                self.write(theme, file, &reporter)?;
                fail_if_cancelled(&reporter)
            });
            reporter.send(ExportProgress::Done(written));
        })
    }

    fn write(&self, theme: Arc<Theme>, mut out: impl Write, reporter: &Reporter<ExportProgress>) -> Result<()> {
        let replay = self.timeline.replay();
        let renderer = || OffscreenRenderer::new(&replay.header, theme, self.size).without_key_hints();
        let bytes = match (self.format, &self.original) {
            (ExportFormat::Gif, _) => return self.write_gif(&mut renderer(), out, reporter),
            (ExportFormat::Png, _) => renderer().png(&self.timeline.seek(self.moment).game)?,
            (ExportFormat::Replay, Some(path)) => read_regular(path, replay::LARGEST_FILE)?,
            (ExportFormat::Replay, None) => replay.encode()?,
        };
        Ok(out.write_all(&bytes)?)
    }

    fn write_gif(
        &self,
        renderer: &mut OffscreenRenderer,
        out: impl Write,
        reporter: &Reporter<ExportProgress>,
    ) -> Result<()> {
        let mut reported = 0;
        film::write_gif(&self.timeline, self.range, renderer, out, |percent| {
            // Each report costs the window a frame.
            if percent != reported {
                reported = percent;
                reporter.send(ExportProgress::Percent(percent));
            }
            fail_if_cancelled(reporter)
        })
    }
}

fn fail_if_cancelled(reporter: &Reporter<ExportProgress>) -> Result<()> {
    ensure!(!reporter.cancel.is_set(), "cancelled");
    Ok(())
}
