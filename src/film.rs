//! A part of a replay as a GIF, for the window and the command line alike.

use std::io::{BufWriter, Write};
use std::sync::Arc;

use anyhow::Result;

use crate::game::Micros;
use crate::gfx::GifWriter;
use crate::replay::Timeline;
use crate::run::Runner;
use crate::ui::OffscreenRenderer;
use crate::ui::play::Presenter;

/// A GIF counts time in hundredths of a second.
const FRAME_CENTISECONDS: u16 = 4;
const LAST_FRAME_CENTISECONDS: u16 = 200;
const FRAME: Micros = Micros::from_ms(10 * FRAME_CENTISECONDS as i64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeRange {
    pub from: Micros,
    pub to: Micros,
}

impl TimeRange {
    /// The whole replay, countdown included.
    pub fn whole(timeline: &Timeline) -> Self {
        Self { from: timeline.start(), to: timeline.end() }
    }

    pub fn length(self) -> Micros {
        self.to - self.from
    }

    /// How far along it a moment is, from 0 to `steps`.
    pub fn share(self, time: Micros, steps: i32) -> i32 {
        ((time - self.from).0 * i64::from(steps) / self.length().0.max(1)).clamp(0, steps.max(0).into()) as i32
    }
}

/// `report` gets the percentage that is done after each frame, and stops the work by returning an error.
pub fn write_gif(
    timeline: &Arc<Timeline>,
    range: TimeRange,
    renderer: &mut OffscreenRenderer,
    out: impl Write,
    mut report: impl FnMut(i32) -> Result<()>,
) -> Result<()> {
    let mut runner = Runner::replaying(timeline, range.from);
    let mut presenter = Presenter::new(runner.game(), Vec::new());
    let mut gif = GifWriter::new(BufWriter::new(out), renderer.picture().bounds())?;
    while runner.game().now() < range.to && !runner.is_at_time_limit() {
        let changed = renderer.draw(runner.game(), &presenter.effects);
        gif.add(renderer.picture(), &changed, FRAME_CENTISECONDS)?;
        runner.run_until((runner.game().now() + FRAME).min(range.to));
        let events = runner.take_events();
        presenter.present(runner.game(), &events);
        report(range.share(runner.game().now(), 100))?;
    }
    // The last frame stays for a while, so it has no effect that is half over.
    presenter.reset(runner.game());
    let changed = renderer.draw(runner.game(), &presenter.effects);
    gif.add(renderer.picture(), &changed, LAST_FRAME_CENTISECONDS)?;
    Ok(gif.finish()?.flush()?)
}
