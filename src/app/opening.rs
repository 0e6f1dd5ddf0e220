//! A replay file on its way to the viewer. The screen on show stays alive meanwhile.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::context::Context;
use super::feedback::ToastId;
use super::screens::Viewer;
use crate::game::Micros;
use crate::replay::Timeline;
use crate::store::{self, Reader, ReplayFile};
use crate::ui::Text;
use crate::util::task::Task;

/// Most files take far less, and a notice would only flicker.
const NOTICE_AFTER: Micros = Micros::from_ms(300);

struct Opened {
    timeline: Timeline,
    is_cut_short: bool,
}

pub struct OpeningReplay {
    name: String,
    reading: Task<Result<Opened>>,
    /// None once the notice has been shown.
    pub notice_at: Option<Micros>,
    notice: Option<ToastId>,
}

impl OpeningReplay {
    pub fn start(path: PathBuf, reader: &Reader, now: Micros) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let reading = reader.read(move |_| {
            let ReplayFile { replay, is_cut_short } = store::read_replay(&path)?;
            Ok(Opened { timeline: Timeline::open(replay)?, is_cut_short })
        });
        Self { name, reading, notice_at: Some(now + NOTICE_AFTER), notice: None }
    }

    /// None while it is being read.
    pub fn poll(&mut self, context: &mut Context) -> Option<Result<Viewer>> {
        let Some(result) = self.reading.poll() else {
            if self.notice_at.is_some_and(|due| due <= context.now) {
                self.notice_at = None;
                self.notice = Some(context.feedback.toast(&context.texts.fill(Text::NoticeOpening, &[&self.name])));
            }
            return None;
        };
        context.feedback.withdraw(self.notice);
        let opened = match result {
            Ok(opened) => opened,
            Err(error) => return Some(Err(anyhow!("{}: {}", self.name, error.root_cause()))),
        };
        if opened.is_cut_short {
            context.toast(Text::ViewerCutShort);
        }
        Some(Ok(Viewer::new(Arc::new(opened.timeline), context.now)))
    }
}
