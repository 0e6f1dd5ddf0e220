//! Wins and losses, as a tile with a portrait for each opponent.

use std::cmp::Ordering;

use crate::app::screens::record_text::day_of;
use crate::bot::LEVELS;
use crate::game::Seat;
use crate::gfx::Rect;
use crate::replay::OpponentId;
use crate::store::Record;
use crate::store::standings::Rivalry;
use crate::ui::{Align, Mood, Painter, Text, TextSize, Texts, listing, whole_dots, words};

const LEAST_TILE_HEIGHT: i32 = 80;

/// The computers and a friend, whether or not they have been met, and then any others.
pub struct Opponents {
    tiles: Vec<Tile>,
}

struct Tile {
    opponent: OpponentId,
    /// None until they have been met.
    rivalry: Option<Rivalry>,
}

pub fn columns(window: Rect) -> usize {
    if window.width < 780 { 2 } else { 3 }
}

impl Opponents {
    pub fn new(rivalries: Vec<Rivalry>) -> Self {
        let usual = LEVELS.map(OpponentId::Computer).chain([OpponentId::Human]);
        let mut tiles: Vec<Tile> = usual.map(|opponent| Tile { opponent, rivalry: None }).collect();
        for rivalry in rivalries {
            match tiles.iter_mut().find(|tile| tile.opponent == rivalry.opponent) {
                Some(tile) => tile.rivalry = Some(rivalry),
                None => tiles.push(Tile { opponent: rivalry.opponent.clone(), rivalry: Some(rivalry) }),
            }
        }
        Self { tiles }
    }

    pub fn count(&self) -> usize {
        self.tiles.len()
    }

    pub fn has_met_any(&self) -> bool {
        self.tiles.iter().any(|tile| tile.rivalry.is_some())
    }

    pub fn latest_match(&self, index: usize) -> Option<&Record> {
        Some(&self.tiles.get(index)?.rivalry.as_ref()?.latest)
    }

    pub fn help(&self, index: usize, texts: Texts) -> String {
        let Some(Rivalry { won, lost, latest, .. }) = &self.tiles[index].rivalry else {
            return texts.get(Text::OpponentNotMet).into();
        };
        let rounds = words::wins(&latest.own_wins_first().unwrap_or_default());
        let is_friend = self.tiles[index].opponent == OpponentId::Human;
        let text = if is_friend { Text::RecordsLastFriendly } else { Text::RecordsLastMatch };
        texts.fill(text, &[won, lost, &rounds, &day_of(latest)])
    }

    pub fn draw(&self, painter: &mut Painter, mut area: Rect, selected: usize) {
        let columns = columns(painter.area);
        let lines = (area.height / LEAST_TILE_HEIGHT).clamp(1, self.count().div_ceil(columns) as i32);
        let height = whole_dots(area.height / lines);
        let shown = listing::page(painter, &mut area, lines as usize * columns, self.count(), selected);
        let places = std::iter::repeat_with(|| area.take_top(height).columns(columns, 4)).flatten();
        for (index, place) in shown.zip(places) {
            self.draw_tile(painter, place, index, index == selected);
        }
    }

    fn draw_tile(&self, painter: &mut Painter, place: Rect, index: usize, is_selected: bool) {
        let texts = painter.texts;
        let Tile { opponent, rivalry } = &self.tiles[index];
        let (won, lost) = rivalry.as_ref().map_or((0, 0), |rivalry| (rivalry.won, rivalry.lost));
        let mood = match won.cmp(&lost) {
            Ordering::Greater => Mood::Worried,
            Ordering::Equal => Mood::Calm,
            Ordering::Less => Mood::Glad,
        };
        let name = match opponent {
            OpponentId::Human => texts.get(Text::OpponentFriend).into(),
            _ => words::opponent(opponent, texts),
        };
        if is_selected {
            painter.note_selected_row(&name);
        }
        let (words, inks) =
            listing::row(painter, place, index, is_selected, Some(listing::portrait_of(opponent, mood)));
        let mut lines = words.centred(words.width, 2 * Painter::LINE + 12);
        painter.text_with_ellipsis(lines.take_top(Painter::LINE), Align::Left, TextSize::BODY, inks.text, &name);
        let mut line = lines.take_top(Painter::LINE);
        let bar = lines.take_bottom(8);
        painter.fill(bar, inks.quiet.faded(70));
        if rivalry.is_none() {
            return painter.label(line, Align::Left, inks.quiet, "–");
        }
        let (wins, losses) = if *opponent == OpponentId::Human {
            (format!("{} {won}", words::player(Seat::FIRST)), format!("{} {lost}", words::player(Seat::SECOND)))
        } else {
            (texts.fill(Text::RecordsWon, &[&won]), texts.fill(Text::RecordsLost, &[&lost]))
        };
        if painter.text_width(TextSize::BODY, &wins) + painter.text_width(TextSize::BODY, &losses) + 12 <= line.width {
            listing::at_right(painter, &mut line, inks.quiet, &losses);
            painter.label(line, Align::Left, inks.strong, &wins);
        } else {
            painter.label(line, Align::Left, inks.strong, &words::wins(&[won, lost]));
        }
        let share = f64::from(won) / (f64::from(won) + f64::from(lost));
        painter.fill(Rect { width: (f64::from(bar.width) * share) as i32, ..bar }, inks.strong);
    }
}
