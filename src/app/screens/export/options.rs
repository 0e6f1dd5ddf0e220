//! The rows that set up an export.

use strum::VariantArray;

use crate::app::cursor::cycle;
use crate::app::export::{ExportJob, Form};
use crate::film::Stretch;
use crate::game::Micros;
use crate::gfx::PixelSize;
use crate::ui::{Choice, ChoiceStyle, Choices, MenuRow, RowLook, Text, USUAL_WINDOW};

const SIZES: [Option<PixelSize>; 3] = [Some(USUAL_WINDOW), Some(PixelSize { width: 640, height: 400 }), None];
const STEP: Micros = Micros::from_ms(1000);

#[derive(Clone, Copy, PartialEq)]
pub enum ExportOption {
    Form,
    From,
    To,
    Moment,
    Size,
    Start,
}

impl ExportOption {
    pub fn offered(form: Form) -> Vec<Self> {
        match form {
            Form::Gif => vec![Self::Form, Self::From, Self::To, Self::Size, Self::Start],
            Form::Png => vec![Self::Form, Self::Moment, Self::Size, Self::Start],
            Form::Replay => vec![Self::Form, Self::Start],
        }
    }

    pub fn row(self, job: &ExportJob) -> MenuRow {
        let time = |name: Text, time: Micros| {
            let sign = if time < Micros::ZERO { "-" } else { "" };
            MenuRow::new(name).with_help(Text::ExportHelpTime).adjusting(format!("{sign}{:.1}", time.max(-time)))
        };
        match self {
            Self::Form => {
                let chips =
                    Choices::of(ChoiceStyle::Chips, Form::VARIANTS, &job.form, |&form| Choice::new(words(form).0));
                MenuRow::new(Text::ExportForm).with_help(words(job.form).1).choosing(chips)
            }
            Self::From => time(Text::ExportFrom, job.stretch.from),
            Self::To => time(Text::ExportTo, job.stretch.to),
            Self::Moment => time(Text::ExportMoment, job.moment),
            Self::Size => {
                let chip = |size: &Option<PixelSize>| match size {
                    Some(size) => Choice::new(format!("{}x{}", size.width, size.height)),
                    None => Choice::new(Text::ExportFitted),
                };
                let chips = Choices::of(ChoiceStyle::Chips, &SIZES, &job.size, chip);
                MenuRow::new(Text::ExportSize).with_help(Text::ExportHelpSize).choosing(chips)
            }
            Self::Start => {
                MenuRow::new(Text::ExportHeading).with_help(Text::ExportHelpStart).with_look(RowLook::MainButton)
            }
        }
    }

    /// A stretch keeps at least a step, or what it had if that was less.
    pub fn adjust(self, job: &mut ExportJob, steps: i32) {
        let (whole, by) = (Stretch::whole(&job.timeline), STEP * steps.into());
        let least = job.stretch.length().min(STEP);
        let Stretch { from, to } = &mut job.stretch;
        match self {
            Self::Form => job.form = cycle(Form::VARIANTS, &job.form, steps),
            Self::From => *from = (*from + by).min(*to - least).max(whole.from),
            Self::To => *to = (*to + by).max(*from + least).min(whole.to),
            Self::Moment => job.moment = (job.moment + by).max(whole.from).min(whole.to),
            Self::Size => job.size = cycle(&SIZES, &job.size, steps),
            Self::Start => {}
        }
    }
}

/// Its name and its help.
fn words(form: Form) -> (Text, Text) {
    match form {
        Form::Gif => (Text::ExportGif, Text::ExportHelpGif),
        Form::Png => (Text::ExportPng, Text::ExportHelpPng),
        Form::Replay => (Text::ExportReplay, Text::ExportHelpReplay),
    }
}
