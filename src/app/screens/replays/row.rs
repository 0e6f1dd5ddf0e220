//! A replay's row in the list.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::ffi::OsString;

use crate::app::screens::record_text::result_of;
use crate::gfx::Rect;
use crate::store::{Description, Reader, Record, StoredReplay};
use crate::ui::{Align, Mood, Painter, Picture, Text, TextSize, Texts, listing, words};
use crate::util::task::Task;
use crate::util::text::printable;

/// The error says why the file cannot be read.
type Reading = Result<Description, String>;

/// A file that has been handed to the reader, and its description once that has come.
struct Opened {
    task: Task<Reading>,
    reading: OnceCell<Reading>,
}

/// Draws rows. A file that the catalogue could not describe is opened when its row is first shown.
pub struct RowPainter {
    reader: Reader,
    opened: RefCell<HashMap<OsString, Opened>>,
}

#[derive(Default)]
struct RowContent {
    picture: Option<Picture>,
    title: String,
    result: String,
    detail: String,
    date: String,
}

impl RowPainter {
    pub fn new(reader: Reader) -> Self {
        Self { reader, opened: RefCell::default() }
    }

    /// None while it is being read.
    fn reading(&self, replay: &StoredReplay) -> Option<Reading> {
        if let Some(description) = &replay.description {
            return Some(Ok(Description::clone(description)));
        }
        let mut all = self.opened.borrow_mut();
        let opened = all.entry(replay.file.clone()).or_insert_with(|| {
            let replay = replay.clone();
            let read = move |folders: &_| {
                Description::read(&replay.path(folders))
                    .map_err(|error| printable(&error.root_cause().to_string(), 200))
            };
            Opened { task: self.reader.read(read), reading: OnceCell::new() }
        });
        if let Some(reading) = opened.task.poll() {
            opened.reading.set(reading).ok();
        }
        opened.reading.get().cloned()
    }

    fn content(&self, replay: &StoredReplay, texts: Texts) -> RowContent {
        let mut content = match self.reading(replay) {
            Some(Ok(description)) => describe(&description, texts),
            Some(Err(cause)) => RowContent {
                picture: Some(Picture::Face(1, Mood::Hurt)),
                title: printable(&replay.file.to_string_lossy(), 80),
                detail: format!("! {cause}"),
                ..RowContent::default()
            },
            None => RowContent { picture: Some(Picture::ALL_GAMES), ..RowContent::default() },
        };
        if !replay.labels.name.is_empty() {
            content.detail = std::mem::replace(&mut content.title, replay.labels.name.clone());
        }
        content
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect, index: usize, is_selected: bool, replay: &StoredReplay) {
        let RowContent { picture, title, result, detail, date } = self.content(replay, painter.texts);
        if is_selected {
            painter.note_selected_row(&title);
        }
        let (words, inks) = listing::row(painter, area, index, is_selected, picture);
        let mut lower = words.centred(words.width, 2 * Painter::LINE);
        let mut upper = lower.take_top(Painter::LINE);
        if replay.labels.is_starred {
            painter.label(upper.take_left(26), Align::Left, inks.strong, "★");
        }
        listing::at_right(painter, &mut upper, inks.strong, &result);
        painter.text_with_ellipsis(upper, Align::Left, TextSize::BODY, inks.text, &title);
        listing::at_right(painter, &mut lower, inks.quiet, &date);
        painter.text_with_ellipsis(lower, Align::Left, TextSize::BODY, inks.quiet, &detail);
    }
}

fn describe(description: &Description, texts: Texts) -> RowContent {
    let Description { kind, started_unix, opponent, result: record } = description;
    let (picture, title) = match opponent {
        Some(opponent) => {
            let names = record.as_ref().map(Record::other_players).filter(|names| !names.is_empty());
            let against = names.map_or_else(|| words::opponent(opponent, texts), |names| names.join(", "));
            (listing::portrait_of(opponent, Mood::Calm), texts.fill(Text::ReplaysAgainst, &[&against]))
        }
        None => (listing::picture_of(kind), words::game_kind(kind, texts)),
    };
    let result = match record.as_ref().map(|record| (record, record.own_wins_first())) {
        None => texts.get(Text::ReplaysUnfinished).into(),
        Some((_, Some(wins))) => words::wins(&wins),
        Some((record, None)) if record.is_lost_race() => texts.get(Text::ReplaysLost).into(),
        Some((record, None)) => result_of(record),
    };
    let detail = record.as_ref().map_or(String::new(), |record| {
        let lines = record.total_lines.unwrap_or(record.lines);
        texts.fill(Text::ReplaysDetail, &[&lines, &format!("{:.0}", record.time())])
    });
    RowContent { picture: Some(picture), title, result, detail, date: words::date(*started_unix, "%Y-%m-%d %H:%M") }
}
