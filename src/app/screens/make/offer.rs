//! A rule file has been dropped on the window.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use strum::VariantArray;

use super::sample::trial_setup;
use super::saving::Saving;
use crate::app::context::{Context, Draft};
use crate::app::cursor::RowAction;
use crate::app::launch::Launch;
use crate::app::menu::{Margins, MenuPage};
use crate::app::route::Route;
use crate::app::screen::{Reply, ScreenEvent};
use crate::app::trial::Trial;
use crate::game::Rules;
use crate::store::{Store, read_rule_file};
use crate::ui::play::preview;
use crate::ui::{Align, Look, MenuRow, Painter, RowLook, Text, TextSize};

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum OfferChoice {
    Add,
    Play,
    Change,
}

pub struct OfferPage {
    rules: Arc<Rules>,
    sample: Trial,
    saving: Saving,
}

impl OfferPage {
    pub fn new(path: &Path, store: &Store, context: &mut Context) -> Result<Self> {
        let rules = read_rule_file(path, &store.folders)?;
        Ok(Self {
            sample: Trial::new(trial_setup(&rules, context), context),
            rules: Arc::new(rules),
            saving: Saving::new(store),
        })
    }

    fn is_added(&self, context: &Context) -> bool {
        context.rules.listed_as(&self.rules).is_some_and(|listed| listed.name == self.rules.name)
    }
}

impl MenuPage for OfferPage {
    type Item = OfferChoice;
    const WIDTH: i32 = 680;
    const HEIGHT: i32 = 420;
    const ABOVE: i32 = 52;
    const ASIDE: i32 = 252;

    fn heading(&self) -> Text {
        Text::OfferHeading
    }

    fn items(&self, context: &Context) -> Vec<OfferChoice> {
        OfferChoice::VARIANTS
            .iter()
            .copied()
            .filter(|&choice| choice != OfferChoice::Add || !self.is_added(context))
            .collect()
    }

    fn row(&self, choice: OfferChoice, context: &Context) -> MenuRow {
        let (name, help) = match choice {
            OfferChoice::Add => (Text::OfferAdd, Text::OfferHelpAdd),
            OfferChoice::Play if self.is_added(context) => (Text::TitlePlay, Text::OfferHelpAdded),
            OfferChoice::Play => (Text::TitlePlay, Text::OfferHelpPlay),
            OfferChoice::Change => (Text::OfferChange, Text::OfferHelpChange),
        };
        MenuRow::explained(name, help).with_look(RowLook::Button)
    }

    fn act(&mut self, choice: OfferChoice, row_action: RowAction, context: &mut Context) -> Reply {
        match choice {
            _ if row_action != RowAction::Choose => {}
            OfferChoice::Add => self.saving.begin(&self.rules, context),
            OfferChoice::Play => {
                let kind = Look::usual_kind(self.rules.clone(), self.rules.goal.mode);
                return Reply::Open(Route::ChosenGame(Box::new(Launch::new(kind))));
            }
            OfferChoice::Change => {
                context.draft = Some(Draft { base: self.rules.clone(), rules: Rules::clone(&self.rules) });
                return Reply::Open(Route::MakeRules);
            }
        }
        Reply::Handled
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, _selected: Option<OfferChoice>, _context: &Context) {
        let size = painter.size_that_fits(&[TextSize::HUGE, TextSize::STRONG], &self.rules.name, margins.above.width);
        painter.text_with_ellipsis(
            margins.above.moved(0, -4),
            Align::Left,
            size,
            painter.colors.accent,
            &self.rules.name,
        );
        preview::draw(painter, margins.aside, self.sample.game());
    }

    fn intercept(&mut self, _event: ScreenEvent, context: &mut Context) -> Reply {
        self.saving.poll(context);
        Reply::Ignored
    }
}
