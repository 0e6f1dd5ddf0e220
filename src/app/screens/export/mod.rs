//! Saves a replay as a GIF, a PNG or a copy of its file.

mod options;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::app::context::Context;
use crate::app::cursor::RowAction;
use crate::app::export::{ExportFormat, ExportJob, ExportProgress, ExportSource};
use crate::app::menu::{Margins, MenuPage};
use crate::app::screen::{Reply, ScreenEvent};
use crate::audio::Sound;
use crate::film::TimeRange;
use crate::gfx::Rect;
use crate::input::Intent;
use crate::replay::Timeline;
use crate::store::{self, Folders, Store};
use crate::ui::{
    Align, Hint, Legend, Look, MenuRow, Painter, Text, TextSize, Texts, USUAL_WINDOW, listing, menu, scrubber, words,
};
use crate::util::task::{Task, Waker};
use options::ExportOption;

struct Running {
    task: Task<ExportProgress>,
    percent: i32,
}

pub struct ExportPage {
    folders: Folders,
    waker: Waker,
    /// Reads a stored replay.
    reading: Option<Task<Result<ExportJob>>>,
    /// None while the replay is being read.
    job: Option<ExportJob>,
    running: Option<Running>,
    /// Where the last export went. It stays on show for longer than a message does.
    saved: Option<String>,
}

/// A GIF of the whole replay, named for its date and its kind of game.
fn usual_job(timeline: Arc<Timeline>) -> ExportJob {
    let header = &timeline.replay().header;
    let range = TimeRange::whole(&timeline);
    let kind = words::game_kind(&header.setup.kind, Texts::ENGLISH).to_lowercase();
    let title = format!("{} {kind}", words::date(header.started_unix, "%Y%m%d %H%M"));
    ExportJob {
        timeline,
        original: None,
        title,
        format: ExportFormat::Gif,
        range,
        moment: range.to,
        size: Some(USUAL_WINDOW),
    }
}

impl ExportPage {
    pub fn new(source: ExportSource, store: &Store, waker: Waker) -> Self {
        let (reading, job) = match source {
            ExportSource::Watched { timeline, range, moment } => {
                (None, Some(ExportJob { range, moment, ..usual_job(timeline) }))
            }
            ExportSource::Stored { path, name } => {
                let reading = store.reader.read(move |_| {
                    let usual = usual_job(Arc::new(Timeline::open(store::read_replay(&path)?.replay)?));
                    let title = if name.is_empty() { usual.title } else { name };
                    Ok(ExportJob { original: Some(path), title, ..usual })
                });
                (Some(reading), None)
            }
        };
        Self { folders: store.folders.clone(), waker, reading, job, running: None, saved: None }
    }

    fn poll(&mut self, context: &mut Context) -> Reply {
        match self.reading.as_ref().and_then(Task::poll) {
            Some(Ok(job)) => self.job = Some(job),
            Some(Err(error)) => {
                context.feedback.toast(&context.texts.fill(Text::ExportFailed, &[&error.root_cause()]));
                return Reply::Back;
            }
            None => {}
        }
        while let Some(running) = &mut self.running {
            match running.task.poll() {
                Some(ExportProgress::Percent(percent)) => running.percent = percent,
                Some(ExportProgress::Done(written)) => self.on_done(written, context),
                None => break,
            }
        }
        Reply::Handled
    }

    fn on_done(&mut self, written: Result<PathBuf>, context: &mut Context) {
        let texts = context.texts;
        let message = match &written {
            Ok(path) => texts.fill(Text::ExportSaved, &[&path.display()]),
            Err(error) => texts.fill(Text::ExportFailed, &[&format!("{error:#}")]),
        };
        context.feedback.toast(&message);
        // The help has no room for the whole path.
        let short = |path: PathBuf| Path::new("exports").join(path.file_name().unwrap_or_default());
        self.saved = written.ok().map(|path| texts.fill(Text::ExportSaved, &[&short(path).display()]));
        self.running = None;
    }

    fn draw_banner(&self, painter: &mut Painter, mut area: Rect, job: &ExportJob) {
        let (colors, texts) = (painter.colors, painter.texts);
        let header = &job.timeline.replay().header;
        let frame = area.take_left(84);
        painter.fill(frame, colors.panel);
        painter.picture(frame, listing::picture_of(&header.setup.kind));
        let mut lines = area.inset(14, 6);
        let name = words::game_kind(&header.setup.kind, texts);
        painter.text(lines.take_top(Painter::LINE), Align::Left, TextSize::STRONG, colors.accent, &name);
        painter.label(lines, Align::Left, colors.muted, &words::date(header.started_unix, "%Y-%m-%d %H:%M"));
    }

    /// Shows how far the export has got, or else the part of the replay that is chosen.
    fn draw_bar(&self, painter: &mut Painter, mut line: Rect, job: &ExportJob) {
        let colors = painter.colors;
        let whole = TimeRange::whole(&job.timeline);
        let figure = line.take_right(110);
        let bar = line.inset(8, 0);
        let along = |time| whole.share(time, bar.width);
        let text = match (&self.running, job.format) {
            (Some(Running { percent, .. }), _) => {
                let bar = bar.centred(bar.width, 20);
                painter.outline(bar, 2, colors.muted);
                painter.fill(bar.inset(4, 4).take_left((bar.width - 8) * percent / 100), colors.accent);
                format!("{percent}%")
            }
            (None, ExportFormat::Png) => {
                scrubber::draw(painter, bar, Some(along(job.moment)), None);
                format!("{:.1}", job.moment)
            }
            (None, ExportFormat::Gif | ExportFormat::Replay) => {
                let range = if job.format == ExportFormat::Gif { job.range } else { whole };
                scrubber::draw(painter, bar, None, Some(along(range.from)..along(range.to)));
                format!("{:.1}", range.length())
            }
        };
        painter.label(figure, Align::Centre, colors.text, &text);
    }
}

/// The program may be ending, and the thread must first remove its draft. That takes it a frame at most.
impl Drop for ExportPage {
    fn drop(&mut self) {
        if let Some(running) = &self.running {
            running.task.finish();
        }
    }
}

impl MenuPage for ExportPage {
    type Item = ExportOption;
    const WIDTH: i32 = 640;
    const HEIGHT: i32 = 380;
    const ABOVE: i32 = 116;

    fn heading(&self) -> Text {
        Text::ExportHeading
    }

    fn items(&self, _context: &Context) -> Vec<ExportOption> {
        self.job.as_ref().map_or(Vec::new(), |job| ExportOption::offered(job.format))
    }

    fn row(&self, option: ExportOption, _context: &Context) -> MenuRow {
        let row = self.job.as_ref().map_or_else(MenuRow::default, |job| option.row(job));
        match (&self.running, &self.saved) {
            (Some(_), _) => row.with_help(Text::ExportWorking),
            (None, Some(message)) => row.with_help(message.clone()),
            (None, None) => row,
        }
    }

    /// Enter exports from any row.
    fn act(&mut self, option: ExportOption, row_action: RowAction, context: &mut Context) -> Reply {
        let Some(job) = &mut self.job else { return Reply::Handled };
        self.saved = None;
        if row_action == RowAction::Choose {
            let theme = context.theme(Look::of(job.timeline.replay().setup().rules()).theme).clone();
            let task = job.clone().start(theme, self.folders.clone(), self.waker.clone());
            self.running = Some(Running { task, percent: 0 });
        } else {
            option.adjust(job, row_action.step());
        }
        Reply::Handled
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, _selected: Option<ExportOption>, context: &Context) {
        let mut area = margins.above;
        let Some(job) = &self.job else { return menu::remark(painter, area, context.texts.get(Text::NoticeReading)) };
        self.draw_banner(painter, area.take_top(64), job);
        self.draw_bar(painter, area, job);
    }

    fn hints(&self, _selected: ExportOption, legend: Legend) -> Option<Vec<Hint>> {
        Some(match self.running {
            Some(_) => vec![legend.menu_hint(&[Intent::Back], Text::ExportCancel)],
            None => vec![legend.change(), legend.menu_hint(&[Intent::Confirm], Text::ExportHeading), legend.back()],
        })
    }

    fn intercept(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        match event {
            ScreenEvent::TimePassed => self.poll(context),
            ScreenEvent::Intent(Intent::Back) if self.running.is_some() => {
                self.running = None;
                context.feedback.play(Sound::MenuBack);
                context.toast(Text::ExportCancelled);
                Reply::Handled
            }
            ScreenEvent::Intent(_) if self.running.is_some() => Reply::Handled,
            _ => Reply::Ignored,
        }
    }
}
