//! Progress: lifetime totals, a chart and the best ten for each kind of game, and matches by opponent.

mod opponents;
mod series;
mod totals;

use std::path::PathBuf;

use crate::app::context::Context;
use crate::app::cursor::{MenuCursor, RowAction};
use crate::app::route::Route;
use crate::app::screen::{Reply, Screen, ScreenEvent};
use crate::audio::Sound;
use crate::gfx::Rect;
use crate::input::Intent;
use crate::store::standings::{self, Standings};
use crate::store::{Reader, Record};
use crate::ui::{Align, Hint, Legend, Painter, Text, Texts, listing, menu};
use crate::util::task::Task;
use opponents::Opponents;

#[derive(Clone, Copy, PartialEq)]
enum View {
    Kinds,
    /// The best games of the selected kind.
    BestTen,
    Opponents,
}

const TABS: [(View, Text); 2] = [(View::Kinds, Text::RecordsTabGames), (View::Opponents, Text::RecordsTabOpponents)];

pub struct ProgressScreen {
    reader: Reader,
    /// None once the history has been read.
    reading: Option<Task<(Standings, Vec<String>)>>,
    /// Looks for the chosen game's replay, which may have been erased.
    finding: Option<Task<Option<PathBuf>>>,
    standings: Standings,
    opponents: Opponents,
    view: View,
    kind: MenuCursor,
    placing: MenuCursor,
    opponent: MenuCursor,
}

impl ProgressScreen {
    pub fn new(reader: Reader) -> Self {
        let cursor = MenuCursor::default();
        Self {
            reading: Some(reader.read(standings::standings)),
            reader,
            finding: None,
            standings: Standings::default(),
            opponents: Opponents::new(Vec::new()),
            view: View::Kinds,
            kind: cursor,
            placing: cursor,
            opponent: cursor,
        }
    }

    fn poll_history(&mut self, context: &mut Context) {
        if let Some((mut standings, problems)) = self.reading.as_ref().and_then(Task::poll) {
            self.reading = None;
            self.opponents = Opponents::new(std::mem::take(&mut standings.rivalries));
            let last_played = |index: &usize| standings.series[*index].points.last().map(|point| point.0);
            self.kind = MenuCursor((0..standings.series.len()).max_by_key(last_played).unwrap_or(0));
            if standings.series.is_empty() && self.opponents.has_met_any() {
                self.view = View::Opponents;
            }
            self.standings = standings;
            if let Some(problem) = problems.first() {
                context.feedback.queue_warning(problem);
            }
        }
    }

    fn poll_replay(&self, context: &mut Context) -> Reply {
        match self.finding.as_ref().and_then(Task::poll) {
            Some(Some(path)) => return Reply::Open(Route::ReplayFile(path)),
            Some(None) => context.toast(Text::RecordsNoReplay),
            None => {}
        }
        Reply::Handled
    }

    fn watch(&mut self, record: Record) {
        let find = move |folders: &_| Some(record.replay_path(folders)).filter(|path| path.exists());
        self.finding = Some(self.reader.read(find));
    }

    fn show(&mut self, view: View, sound: Sound, context: &mut Context) {
        context.feedback.play(sound);
        self.view = view;
    }

    fn on_intent(&mut self, intent: Intent, context: &mut Context) -> Reply {
        let is_in_first_column = self.opponent.0.is_multiple_of(opponents::columns(context.area()));
        match (self.view, intent) {
            (_, Intent::Button(tab)) => {
                if let Some(&(view, _)) = TABS.get(tab) {
                    self.show(view, Sound::MenuMove, context);
                }
            }
            (View::BestTen, Intent::Back | Intent::Left) => self.show(View::Kinds, Sound::MenuBack, context),
            (_, Intent::Back) => {
                context.feedback.play(Sound::MenuBack);
                return Reply::Back;
            }
            (View::Kinds, Intent::Right | Intent::PageUp | Intent::PageDown) => {
                self.show(View::Opponents, Sound::MenuMove, context);
            }
            (View::Opponents, Intent::PageUp | Intent::PageDown) => self.show(View::Kinds, Sound::MenuMove, context),
            (View::Opponents, Intent::Left) if is_in_first_column => self.show(View::Kinds, Sound::MenuMove, context),
            (View::Kinds, _) => self.navigate_kinds(intent, context),
            (View::BestTen, _) => self.navigate_best_ten(intent, context),
            (View::Opponents, _) => self.navigate_opponents(intent, context),
        }
        Reply::Handled
    }

    fn navigate_kinds(&mut self, intent: Intent, context: &mut Context) {
        let row_action = self.kind.follow(intent, self.standings.series.len(), &mut context.feedback);
        if row_action == Some(RowAction::Choose) {
            self.view = View::BestTen;
            self.placing = MenuCursor::default();
        }
    }

    fn navigate_best_ten(&mut self, intent: Intent, context: &mut Context) {
        let best_ten = &self.standings.series[self.kind.0].best_ten;
        let row_action = self.placing.follow(intent, best_ten.len(), &mut context.feedback);
        if row_action == Some(RowAction::Choose) {
            self.watch(best_ten[self.placing.0].record.clone());
        }
    }

    fn navigate_opponents(&mut self, intent: Intent, context: &mut Context) {
        let (count, columns) = (self.opponents.count(), opponents::columns(context.area()));
        let row_action = self.opponent.follow_in_grid(intent, count, columns, &mut context.feedback);
        if let (Some(RowAction::Choose), Some(latest)) = (row_action, self.opponents.latest_match(self.opponent.0)) {
            self.watch(latest.clone());
        }
    }

    fn hints(&self, legend: Legend) -> Vec<Hint> {
        if self.standings.games == 0 {
            return vec![legend.back()];
        }
        let confirm = |label| legend.menu_hint(&[Intent::Confirm], label);
        let tab = |label| legend.menu_hint(&[Intent::PageDown], label);
        let mut hints = match self.view {
            View::Kinds if self.standings.series.is_empty() => vec![tab(Text::RecordsTabOpponents)],
            View::Kinds => vec![confirm(Text::RecordsBestTen), tab(Text::RecordsTabOpponents)],
            View::BestTen => vec![confirm(Text::ReplaysWatch)],
            View::Opponents if self.opponents.latest_match(self.opponent.0).is_none() => {
                vec![tab(Text::RecordsTabGames)]
            }
            View::Opponents => vec![confirm(Text::ReplaysWatch), tab(Text::RecordsTabGames)],
        };
        hints.push(legend.back());
        hints
    }

    fn help(&self, texts: Texts) -> String {
        match (self.view, self.standings.series.get(self.kind.0)) {
            (View::Opponents, _) => self.opponents.help(self.opponent.0, texts),
            (View::Kinds, Some(kind)) => texts.get(series::help_of_kind(kind)).into(),
            (View::BestTen, Some(kind)) => series::help_of_game(&kind.best_ten[self.placing.0].record, texts),
            (_, None) => String::new(),
        }
    }

    fn draw_view(&self, painter: &mut Painter, mut area: Rect) {
        let (texts, all) = (painter.texts, &self.standings.series);
        if self.view == View::BestTen {
            return series::draw_best_ten(painter, area, &all[self.kind.0], self.placing.0);
        }
        totals::draw(painter, area.take_top(totals::HEIGHT), &self.standings);
        let names = TABS.map(|(_, name)| texts.get(name).into());
        listing::tabs(painter, area.take_top(listing::TABS_HEIGHT), &names, usize::from(self.view == View::Opponents));
        if self.view == View::Opponents {
            self.opponents.draw(painter, area, self.opponent.0);
        } else if all.is_empty() {
            listing::nothing_yet(painter, area, texts.get(Text::RecordsNone));
        } else {
            series::draw_kinds(painter, area, all, self.kind.0);
        }
    }
}

impl Screen for ProgressScreen {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let mut area = menu::frame(painter, Text::TitleRecords, &self.hints(context.legend()), 752, 560);
        if self.reading.is_some() {
            return menu::remark(painter, area, context.texts.get(Text::NoticeReading));
        }
        if self.standings.games == 0 {
            return listing::nothing_yet(painter, area, context.texts.get(Text::RecordsNone));
        }
        let help_area = area.take_bottom(Painter::LINE * if menu::is_narrow(painter.area) { 3 } else { 2 });
        self.draw_view(painter, area);
        let help = self.help(context.texts);
        painter.paragraph(help_area.inset(4, 0).moved(0, 4), Align::Left, painter.colors.muted, &help);
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        match event {
            ScreenEvent::Intent(intent) => self.on_intent(intent, context),
            ScreenEvent::TimePassed => {
                self.poll_history(context);
                self.poll_replay(context)
            }
            _ => Reply::Ignored,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Settings;
    use crate::store::{Folders, RuleBook, Store};
    use crate::ui::{Languages, Themes};
    use crate::util::task::Waker;

    #[test]
    fn the_arrows_work_among_the_opponents_before_the_history_has_been_read() {
        let home = tempfile::TempDir::new().unwrap();
        let store = Store::new(Folders::within(home.path()), Settings::default(), Waker::default());
        let context =
            &mut Context::new(Settings::default(), Themes::default(), Languages::default(), RuleBook::default());
        let mut screen = ProgressScreen::new(store.reader.clone());
        for intent in [Intent::Right, Intent::Down] {
            screen.handle(ScreenEvent::Intent(intent), context);
        }
        assert!(screen.reading.is_some());
        assert_eq!(screen.opponent.0, opponents::columns(context.area()));
    }
}
