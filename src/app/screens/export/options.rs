//! The rows that set up an export.

use strum::VariantArray;

use crate::app::cursor::cycle;
use crate::app::export::{ExportFormat, ExportJob};
use crate::film::TimeRange;
use crate::game::Micros;
use crate::gfx::PixelSize;
use crate::ui::{Choice, ChoiceStyle, Choices, MenuRow, RowLook, Text, USUAL_WINDOW};

const SIZES: [Option<PixelSize>; 3] = [Some(USUAL_WINDOW), Some(PixelSize { width: 640, height: 400 }), None];
const STEP: Micros = Micros::from_ms(1000);

#[derive(Clone, Copy, PartialEq)]
pub enum ExportOption {
    Format,
    From,
    To,
    Moment,
    Size,
    Start,
}

impl ExportOption {
    pub fn offered(format: ExportFormat) -> Vec<Self> {
        match format {
            ExportFormat::Gif => vec![Self::Format, Self::From, Self::To, Self::Size, Self::Start],
            ExportFormat::Png => vec![Self::Format, Self::Moment, Self::Size, Self::Start],
            ExportFormat::Replay => vec![Self::Format, Self::Start],
        }
    }

    pub fn row(self, job: &ExportJob) -> MenuRow {
        let time = |name: Text, time: Micros| {
            let sign = if time < Micros::ZERO { "-" } else { "" };
            MenuRow::explained(name, Text::ExportHelpTime).adjusting(format!("{sign}{:.1}", time.max(-time)))
        };
        match self {
            Self::Format => {
                let chip = |&format: &ExportFormat| Choice::new(name_of(format));
                let chips = Choices::of(ChoiceStyle::Chips, ExportFormat::VARIANTS, &job.format, chip);
                MenuRow::new(Text::ExportForm).with_help(help_of(job.format)).choosing(chips)
            }
            Self::From => time(Text::ExportFrom, job.range.from),
            Self::To => time(Text::ExportTo, job.range.to),
            Self::Moment => time(Text::ExportMoment, job.moment),
            Self::Size => {
                let chip = |size: &Option<PixelSize>| match size {
                    Some(size) => Choice::new(format!("{}x{}", size.width, size.height)),
                    None => Choice::new(Text::ExportFitted),
                };
                let chips = Choices::of(ChoiceStyle::Chips, &SIZES, &job.size, chip);
                MenuRow::explained(Text::ExportSize, Text::ExportHelpSize).choosing(chips)
            }
            Self::Start => {
                MenuRow::explained(Text::ExportHeading, Text::ExportHelpStart).with_look(RowLook::MainButton)
            }
        }
    }

    /// The range is never shortened to less than one step.
    pub fn adjust(self, job: &mut ExportJob, steps: i32) {
        let whole = TimeRange::whole(&job.timeline);
        let by = STEP * steps.into();
        let least = job.range.length().min(STEP);
        let TimeRange { from, to } = &mut job.range;
        match self {
            Self::Format => job.format = cycle(ExportFormat::VARIANTS, &job.format, steps),
            Self::From => *from = (*from + by).min(*to - least).max(whole.from),
            Self::To => *to = (*to + by).max(*from + least).min(whole.to),
            Self::Moment => job.moment = (job.moment + by).max(whole.from).min(whole.to),
            Self::Size => job.size = cycle(&SIZES, &job.size, steps),
            Self::Start => {}
        }
    }
}

fn name_of(format: ExportFormat) -> Text {
    match format {
        ExportFormat::Gif => Text::ExportGif,
        ExportFormat::Png => Text::ExportPng,
        ExportFormat::Replay => Text::ExportReplay,
    }
}

fn help_of(format: ExportFormat) -> Text {
    match format {
        ExportFormat::Gif => Text::ExportHelpGif,
        ExportFormat::Png => Text::ExportHelpPng,
        ExportFormat::Replay => Text::ExportHelpReplay,
    }
}
