//! The title screen.

use crate::app::page::{Cursor, Menu, Verb};
use crate::app::play::{Launch, Play, Suspended};
use crate::app::{Context, Screen, Step};
use crate::exchange::fumen;
use crate::game::Choice;
use crate::game::modes::{MARATHON, PRACTICE};
use crate::game::rules::{CLASSIC, MODERN};
use crate::input::{Button, Device, Intent};
use crate::ui::menu::{self, ROW_HEIGHT};
use crate::ui::{Align, Painter, Row, Size, hints};

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Continue,
    Game(Choice),
    /// A place in `PLACES`.
    Place(usize),
}

type Opener = fn(&mut Context) -> Step;

/// The entries after the games: each one's name among the texts, and where it leads.
const PLACES: &[(&str, Opener)] = &[
    ("more", |context| Menu::open(super::choose::Choose::new(context))),
    ("records", |context| Menu::open(super::records::Records::load(context))),
    ("replays", |context| Menu::open(super::replays::Replays::load(context))),
    ("settings", |_| Menu::open(super::SettingsPage)),
    ("about", |_| Step::open(super::about::About)),
    ("quit", |_| Step::Quit),
];

pub struct Title(Cursor);

/// The games that have a key of their own: 1 and 2.
fn featured() -> [Choice; 2] {
    [&CLASSIC, &MODERN].map(|rules| Choice::new(rules, &MARATHON))
}

fn entries(context: &Context) -> Vec<Entry> {
    let last = context.settings.last_game.filter(|last| !featured().contains(last));
    let games = last.into_iter().chain(featured()).map(Entry::Game);
    let rest = (0..PLACES.len()).map(Entry::Place);
    context.suspended.iter().map(|_| Entry::Continue).chain(games).chain(rest).collect()
}

fn row(entry: Entry, context: &Context) -> Row {
    let texts = &context.texts;
    let plain = |name: &str| Row::new(texts.of("title", name)).helped(texts.of("title.help", name));
    match entry {
        Entry::Continue => plain("continue")
            .showing(context.suspended.as_ref().map_or(String::new(), |game| texts.choice(game.choice()))),
        Entry::Game(choice) => match featured().iter().position(|&own| own == choice) {
            Some(index) => {
                let key = if context.device == Device::Keyboard { (index + 1).to_string() } else { String::new() };
                Row::new(texts.rules(choice.rules)).showing(key).helped(texts.of("rules.help", choice.rules.id))
            }
            None => plain("again").showing(texts.choice(choice)),
        },
        Entry::Place(index) => plain(PLACES[index].0),
    }
}

fn choose(entry: Entry, context: &mut Context) -> Step {
    match entry {
        Entry::Continue => context.suspended.take().map_or(Step::Stay, |game| Step::Play(game.resume(context))),
        Entry::Game(choice) => Launch::usual(choice, context).choose(context),
        Entry::Place(index) => PLACES[index].1(context),
    }
}

impl Title {
    #[cfg(test)]
    pub fn row_of(place: &str, context: &Context) -> Option<usize> {
        entries(context).iter().position(|&entry| matches!(entry, Entry::Place(index) if PLACES[index].0 == place))
    }

    pub fn new(context: &mut Context) -> Self {
        context.suspended = Suspended::find(context);
        let mut title = Self(Cursor(0));
        title.point_at_likeliest(context);
        title
    }

    fn point_at_likeliest(&mut self, context: &Context) {
        let is_likeliest =
            |&entry: &Entry| entry == Entry::Continue || Some(entry) == context.settings.last_game.map(Entry::Game);
        self.0 = Cursor(entries(context).iter().position(is_likeliest).unwrap_or(0));
    }
}

impl Screen for Title {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let entries = entries(context);
        let mut area = painter.area.inset(8, 12);
        let cursor = self.0.0.min(entries.len() - 1);
        painter.bare_panel(area);
        area.take_top(36 + (10 - entries.len() as i32) * 12);
        menu::logo(painter, area.take_top(128));
        painter.text(
            area.take_top(44),
            Align::Centre,
            Size::BODY,
            painter.ink.muted,
            context.texts.get("title.tagline"),
        );
        area.take_top(36);
        let hints = [
            context.menu_hint(&[Intent::Up, Intent::Down], "hint.move"),
            context.menu_hint(&[Intent::Confirm], "hint.choose"),
        ];
        hints::row(painter, area.take_bottom(hints::HEIGHT), &hints);
        let list = area.take_top(entries.len() as i32 * ROW_HEIGHT).inset(56, 0);
        menu::list(painter, list, entries.len(), cursor, |index| row(entries[index], context));
        area.take_top(16);
        painter.paragraph(area.inset(40, 0), Align::Centre, painter.ink.muted, &row(entries[cursor], context).help);
    }

    fn intent(&mut self, intent: Intent, context: &mut Context) -> Step {
        let entries = entries(context);
        // Esc only points at Quit, so that one press too many does not end the program.
        let intent = if intent == Intent::Back { Intent::Point(entries.len() - 1) } else { intent };
        match self.0.follow(intent, entries.len(), context) {
            Some(Verb::Choose) => choose(entries[self.0.0], context),
            _ => Step::Stay,
        }
    }

    fn press(&mut self, _device: Device, button: Button, context: &mut Context) -> Option<Step> {
        let index = button.name().trim_start_matches("Num").parse::<usize>().ok()?.checked_sub(1)?;
        Some(choose(Entry::Game(*featured().get(index)?), context))
    }

    fn pasted(&mut self, text: &str, context: &mut Context) -> Step {
        match fumen::decode(text) {
            Ok(pages) => {
                return Play::start(Launch { pages, ..Launch::new(Choice::new(&MODERN, &PRACTICE)) }, context);
            }
            Err(error) => context.confirm(format!("{error:#}")),
        }
        Step::Stay
    }

    fn shown(&mut self, context: &mut Context) -> Step {
        if std::mem::take(&mut context.has_played) {
            self.point_at_likeliest(context);
        }
        Step::Stay
    }

    fn is_home(&self) -> bool {
        true
    }
}
