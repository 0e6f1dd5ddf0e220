//! The list of past games, where they are named, starred, deleted and exported.

mod filter;
mod list;
mod row;

use crate::app::commands::Commands;
use crate::app::confirmation::Confirmation;
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle};
use crate::app::export::ExportSource;
use crate::app::question::Answer;
use crate::app::route::Route;
use crate::app::screen::{MouseAction, Reply, Screen, ScreenEvent};
use crate::audio::Sound;
use crate::gfx::Rect;
use crate::input::{Intent, PadButton, Scancode};
use crate::store::{Folders, LONGEST_NAME, Store};
use crate::ui::{Align, Hint, Legend, Painter, Text, hints, listing, menu, whole_dots};
use filter::Filter;
use list::ReplayList;
use row::RowPainter;

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Star,
    Name,
    Export,
    Delete,
    Restore,
    EmptyTrash,
}

/// Deleting is no menu key, since a menu key repeats while it is held. Backspace serves where there is no Delete.
const COMMANDS: Commands<Command> = Commands(&[
    (Command::Star, Scancode::S, PadButton::Y),
    (Command::Name, Scancode::N, PadButton::Back),
    (Command::Export, Scancode::E, PadButton::Start),
    (Command::Delete, Scancode::Delete, PadButton::X),
    (Command::Delete, Scancode::Backspace, PadButton::X),
]);
/// Emptying has a button that deleting lacks, so that one press too many loses nothing.
const TRASH_COMMANDS: Commands<Command> =
    Commands(&[(Command::Restore, Scancode::R, PadButton::Y), (Command::EmptyTrash, Scancode::E, PadButton::Back)]);

pub struct Replays {
    folders: Folders,
    list: ReplayList,
    rows: RowPainter,
    emptying: Confirmation,
}

impl Replays {
    pub fn new(store: &Store) -> Self {
        Self {
            folders: store.folders.clone(),
            list: ReplayList::new(store.reader.clone(), store.library.clone()),
            rows: RowPainter::new(store.reader.clone()),
            emptying: Confirmation::default(),
        }
    }

    fn is_in_trash(&self) -> bool {
        self.list.filter == Filter::Deleted
    }

    fn commands(&self) -> Commands<Command> {
        if self.is_in_trash() { TRASH_COMMANDS } else { COMMANDS }
    }

    fn carry_out(&mut self, command: Command, context: &mut Context) -> Reply {
        let Some(replay) = self.list.selected() else { return Reply::Handled };
        let (path, name) = (replay.path(&self.folders), replay.labels.name.clone());
        context.feedback.play(Sound::MenuPick);
        match command {
            Command::Name => {
                return Reply::Open(Route::TextEntry {
                    heading: Text::NamingHeading,
                    text: name,
                    longest: LONGEST_NAME,
                });
            }
            Command::Export => return Reply::Open(Route::Export(ExportSource::Stored { path, name })),
            Command::Star => self.list.toggle_star(),
            Command::Delete | Command::Restore => {
                self.list.delete_or_restore();
                context.toast(if command == Command::Delete { Text::ReplaysDeleted } else { Text::ReplaysRestored });
            }
            Command::EmptyTrash => {
                let is_agreed = self.emptying.confirm_twice(Text::ReplaysConfirmEmpty, context);
                if is_agreed {
                    self.list.empty_trash();
                }
            }
        }
        Reply::Handled
    }

    fn on_intent(&mut self, intent: Intent, context: &mut Context) -> Reply {
        if let Some(command) = self.commands().clicked(intent) {
            return self.carry_out(command, context);
        }
        self.emptying.close(&mut context.feedback);
        let ReplayList { filters, filter, cursor, .. } = &self.list;
        let wanted = match intent {
            Intent::Left => Some(cycle(filters, filter, -1)),
            Intent::Right => Some(cycle(filters, filter, 1)),
            Intent::Button(tab) => filters.get(tab).cloned(),
            _ => None,
        };
        match (intent, wanted) {
            (_, Some(filter)) => {
                context.feedback.play(Sound::MenuMove);
                self.list.choose_filter(filter);
                Reply::Handled
            }
            (Intent::Back, _) => {
                context.feedback.play(Sound::MenuBack);
                Reply::Back
            }
            // The first click selects, and the second plays.
            (Intent::Pick(row), _) if row != cursor.0 => self.navigate(Intent::Point(row), context),
            _ => self.navigate(intent, context),
        }
    }

    fn navigate(&mut self, intent: Intent, context: &mut Context) -> Reply {
        let count = self.list.count();
        let row_action = self.list.cursor.follow(intent, count, &mut context.feedback);
        match (row_action, self.list.selected()) {
            (Some(RowAction::Choose), Some(replay)) => Reply::Open(Route::ReplayFile(replay.path(&self.folders))),
            _ => Reply::Handled,
        }
    }

    fn command_hints(&self, legend: Legend) -> Vec<Hint> {
        let Some(replay) = self.list.selected() else { return Vec::new() };
        let labelled: &[(Command, Text)] = if self.is_in_trash() {
            &[(Command::Restore, Text::ReplaysRestore), (Command::EmptyTrash, Text::ReplaysEmpty)]
        } else {
            &[
                (Command::Star, if replay.labels.is_starred { Text::ReplaysUnstar } else { Text::ReplaysStar }),
                (Command::Name, Text::ReplaysName),
                (Command::Export, Text::ExportHeading),
                (Command::Delete, Text::ReplaysDelete),
            ]
        };
        labelled.iter().map(|&(command, label)| self.commands().hint(command, label, legend)).collect()
    }

    fn draw_list(&self, painter: &mut Painter, mut area: Rect) {
        let (texts, count, selected) = (painter.texts, self.list.count(), self.list.cursor.0);
        let mut note = area.take_bottom(Painter::LINE + 2).inset(4, 0);
        listing::at_right(painter, &mut note, painter.colors.muted, &format!("{} / {count}", selected + 1));
        if self.is_in_trash() {
            painter.label(note, Align::Left, painter.colors.muted, texts.get(Text::ReplaysKept));
        }
        let per_page = (area.height / listing::ROW_HEIGHT).max(1);
        let height = whole_dots(area.height / per_page);
        for row in listing::page(painter, &mut area, per_page as usize, count, selected) {
            self.rows.draw(painter, area.take_top(height), row, row == selected, self.list.at(row));
        }
    }
}

impl Screen for Replays {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let (texts, legend, list) = (context.texts, context.legend(), &self.list);
        let mut keys = vec![legend.menu_hint(&[Intent::Left, Intent::Right], Text::ReplaysFilter), legend.back()];
        if list.selected().is_some() {
            keys.insert(0, legend.menu_hint(&[Intent::Confirm], Text::ReplaysWatch));
        }
        let mut area = menu::frame(painter, Text::TitleReplays, &keys, 752, 580);
        let names: Vec<String> = list.filters.iter().map(|filter| filter.name(texts)).collect();
        let chosen = list.filters.iter().position(|filter| *filter == list.filter).unwrap_or(0);
        listing::tabs(painter, area.take_top(listing::TABS_HEIGHT), &names, chosen);
        hints::row(painter, area.take_bottom(hints::HEIGHT).moved(0, 4), &self.command_hints(legend));
        if list.is_reading() {
            menu::remark(painter, area, texts.get(Text::NoticeReading));
        } else if list.count() == 0 {
            listing::nothing_yet(painter, area, texts.get(list.filter.when_empty()));
        } else {
            self.draw_list(painter, area);
        }
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        match event {
            ScreenEvent::Intent(intent) => return self.on_intent(intent, context),
            ScreenEvent::Press { button, .. } => {
                let Some(command) = self.commands().pressed(button) else { return Reply::Ignored };
                return self.carry_out(command, context);
            }
            // On its way to a command the pointer crosses other rows, and must not select them.
            ScreenEvent::Mouse { action: MouseAction::Move, .. } => {}
            ScreenEvent::Answered(Answer::Text(name)) => self.list.rename(name),
            ScreenEvent::TimePassed => self.list.poll(context),
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }
}
