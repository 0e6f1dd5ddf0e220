//! The card under a replay: its timeline, and what the keys do.

use super::marks::Marks;
use crate::app::clipboard::shortcut_name;
use crate::app::commands::Commands;
use crate::app::context::Context;
use crate::film::TimeRange;
use crate::game::Micros;
use crate::gfx::Rect;
use crate::input::{Intent, PadButton, Scancode};
use crate::run::PlaybackSpeed;
use crate::ui::{Align, Hint, Painter, Text, hints, scrubber};

const BAR_HEIGHT: i32 = 32;
/// With less, the hints need a third line.
const WIDTH: i32 = 760;
/// What a click on the speed sends.
pub const NEXT_SPEED: Intent = Intent::Button(0);

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    TakeOver,
    /// Starts a game with this replay as its rival.
    PlayAgainst,
    Review,
    MarkStart,
    MarkEnd,
    Export,
}

pub const COMMANDS: Commands<Command> = Commands(&[
    (Command::TakeOver, Scancode::T, PadButton::Y),
    (Command::PlayAgainst, Scancode::V, PadButton::R3),
    (Command::Review, Scancode::R, PadButton::Back),
    (Command::MarkStart, Scancode::I, PadButton::Lt),
    (Command::MarkEnd, Scancode::O, PadButton::Rt),
    (Command::Export, Scancode::E, PadButton::Start),
]);

pub struct Strip {
    pub whole: TimeRange,
    pub position: Micros,
    pub marks: Marks,
    pub speed: PlaybackSpeed,
    pub is_playing: bool,
    /// An online match can be neither taken over nor played against.
    pub is_online: bool,
}

/// Takes the strip's room from the foot of the window.
pub fn take_room(window: &mut Rect) -> Rect {
    let width = WIDTH.min(window.width - 40);
    let height = BAR_HEIGHT + hints::HEIGHT * if width < WIDTH { 3 } else { 2 };
    window.take_bottom(height + 16).centred(width, height)
}

/// The timeline, in the strip's first line.
pub fn bar(mut strip: Rect) -> Rect {
    strip.take_top(BAR_HEIGHT).inset(88, 0)
}

impl Strip {
    pub fn draw(&self, painter: &mut Painter, mut area: Rect, context: &Context) {
        let colors = painter.colors;
        let bar = bar(area);
        painter.card(area.inset(-12, -4));
        let mut line = area.take_top(BAR_HEIGHT);
        painter.label(line.take_left(80), Align::Left, colors.text, &format!("{:.0}", self.position));
        painter.label(line.take_right(80), Align::Right, colors.muted, &format!("{:.0}", self.whole.to));
        let along = |time| self.whole.share(time, bar.width);
        let marked = self.marks.within(self.whole).map(|range| along(range.from)..along(range.to));
        scrubber::draw(painter, bar, Some(along(self.position)), marked);
        for line in self.hint_lines(area.width, context) {
            hints::row(painter, area.take_top(hints::HEIGHT), &line);
        }
    }

    fn hint_lines(&self, width: i32, context: &Context) -> Vec<Vec<Hint>> {
        let playback = self.playback_hints(context);
        let [start, end, export] = self.export_hints(context);
        let commands = self.command_hints(context);
        if width < WIDTH {
            let (first, rest) = commands.split_at(1);
            vec![playback, [&[start, end, export], first].concat(), rest.to_vec()]
        } else {
            vec![[playback, vec![start, end]].concat(), [vec![export], commands].concat()]
        }
    }

    fn playback_hints(&self, context: &Context) -> Vec<Hint> {
        let legend = context.legend();
        let speed = format!("{}x", self.speed.quarters as f32 / PlaybackSpeed::REAL.quarters as f32);
        vec![
            legend.menu_hint(&[Intent::Confirm], if self.is_playing { Text::HintPause } else { Text::HintPlay }),
            legend.menu_hint(&[Intent::Left, Intent::Right], Text::HintPiece),
            legend.menu_hint(&[Intent::Up, Intent::Down], Text::HintSpeed),
            Hint { keys: speed, lit: true, intent: Some(NEXT_SPEED), ..Hint::default() },
        ]
    }

    fn export_hints(&self, context: &Context) -> [Hint; 3] {
        let hint = |command, label, lit| Hint { lit, ..COMMANDS.hint(command, label, context.legend()) };
        [
            hint(Command::MarkStart, Text::ViewerMarkStart, self.marks.start.is_some()),
            hint(Command::MarkEnd, Text::ViewerMarkEnd, self.marks.end.is_some()),
            hint(Command::Export, Text::ExportHeading, false),
        ]
    }

    fn command_hints(&self, context: &Context) -> Vec<Hint> {
        let legend = context.legend();
        let mut hints = Vec::new();
        if !self.is_online {
            hints.push(COMMANDS.hint(Command::TakeOver, Text::HintTakeOver, legend));
            hints.push(COMMANDS.hint(Command::PlayAgainst, Text::HintRace, legend));
        }
        hints.push(COMMANDS.hint(Command::Review, Text::ResultReview, legend));
        let mut copy = legend.menu_hint(&[Intent::Erase], Text::HintCopy);
        if context.is_using_keyboard() {
            copy.keys = shortcut_name('C');
        }
        hints.extend([copy, legend.back()]);
        hints
    }
}
