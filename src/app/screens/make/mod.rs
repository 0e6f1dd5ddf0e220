//! Make: changes a rule set beside a field to try it on.

mod choice;
mod offer;
mod parts;
mod sample;
mod saving;
mod stepper;

use std::sync::Arc;

use strum::VariantArray;

pub use choice::MakeChoice;
pub use offer::OfferPage;

use super::menu_rows::tabs;
use crate::app::commands::Commands;
use crate::app::confirmation::Confirmation;
use crate::app::context::{Context, Draft};
use crate::app::cursor::{RowAction, cycle};
use crate::app::launch::Launch;
use crate::app::menu::{Margins, MenuPage};
use crate::app::question::Answer;
use crate::app::route::Route;
use crate::app::screen::{Reply, ScreenEvent};
use crate::app::trial::Trial;
use crate::game::{Micros, Rules, rules};
use crate::input::{GameControls, Intent, PadButton, Scancode};
use crate::store::{LONGEST_NAME, Store};
use crate::ui::play::preview;
use crate::ui::{Hint, Legend, Look, MenuRow, Painter, RowLook, Text, Texts, words};
use crate::util::text::printable;
use parts::Part;
use sample::trial_setup;
use saving::Saving;

/// Its one command starts the trial.
const TRY: Commands<()> = Commands(&[((), Scancode::T, PadButton::Y)]);

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Group {
    Pieces,
    Speed,
    Field,
    Finish,
}

#[derive(Clone, Copy)]
pub enum MakeItem {
    Group,
    Base,
    Part(Part),
    Name,
    Save,
    Play,
}

impl Group {
    fn name(self) -> Text {
        match self {
            Self::Pieces => Text::MakePieces,
            Self::Speed => Text::MakeSpeed,
            Self::Field => Text::MakeField,
            Self::Finish => Text::MakeFinish,
        }
    }

    fn parts(self) -> &'static [Part] {
        use Part::*;
        match self {
            Self::Pieces => &[Rotation, Randomizer, Previews, Hold, HardDrop, HalfTurn, Ghost],
            Self::Speed => &[Gravity, Levels, Lock, LockDelay, Resets, EntryDelay, ClearDelay, Keys],
            Self::Field => &[Height, Stack, Spins, Scoring, Attack, GarbageCap, Messiness, TopOut],
            Self::Finish => &[Mode, Goal],
        }
    }
}

pub struct MakePage {
    group: Group,
    draft: Draft,
    trial: Trial,
    saving: Saving,
    starting_over: Confirmation,
}

fn suggested_name(base: &Rules, texts: Texts) -> String {
    printable(&texts.fill(Text::MakeOwnName, &[&texts.show(&words::rules_name(base))]), LONGEST_NAME)
}

fn draft_from(base: Arc<Rules>, texts: Texts) -> Draft {
    let name = if base.is_built_in { suggested_name(&base, texts) } else { base.name.clone() };
    Draft {
        rules: Rules { id: Rules::CUSTOM.into(), name, version: 1, is_built_in: false, ..Rules::clone(&base) },
        base,
    }
}

/// The rule sets to start from: the listed ones, and any that have no file but were played lately.
fn bases(context: &Context) -> Vec<Arc<Rules>> {
    let mut bases = context.rules.all().to_vec();
    for game in context.recent_games() {
        if !bases.iter().any(|known| known.plays_like(&game.kind.rules)) {
            bases.push(game.kind.rules.clone());
        }
    }
    bases
}

impl MakePage {
    pub fn new(store: &Store, context: &mut Context) -> Self {
        let draft = context.draft.clone().unwrap_or_else(|| draft_from(rules::modern(), context.texts));
        let trial = Trial::new(trial_setup(&draft.rules, context), context);
        Self { group: Group::Pieces, draft, trial, saving: Saving::new(store), starting_over: Confirmation::default() }
    }

    /// It asks before it throws changes away.
    fn change_base(&mut self, step: i32, context: &mut Context) {
        let has_changes = !self.draft.rules.plays_like(&self.draft.base);
        let is_agreed = self.starting_over.confirm_twice_if(has_changes, Text::MakeConfirmStartOver, context);
        if is_agreed {
            self.draft = draft_from(cycle(&bases(context), &self.draft.base, step), context.texts);
        }
    }

    /// The trial shows the draft, and the context keeps it for the next visit.
    fn on_draft_changed(&mut self, context: &mut Context) {
        if !self.trial.game().setup().rules().plays_like(&self.draft.rules) {
            self.trial = Trial::new(trial_setup(&self.draft.rules, context), context);
        }
        context.draft = Some(self.draft.clone());
    }
}

impl MenuPage for MakePage {
    type Item = MakeItem;
    const WIDTH: i32 = 800;
    const HEIGHT: i32 = 428;
    const ASIDE: i32 = 272;

    fn heading(&self) -> Text {
        Text::MakeRules
    }

    fn items(&self, context: &Context) -> Vec<MakeItem> {
        let parts = self.group.parts().iter().filter(|part| part.value(&self.draft, context.texts).is_some());
        let mut items = vec![MakeItem::Group];
        if self.group == Group::Pieces {
            items.push(MakeItem::Base);
        }
        items.extend(parts.copied().map(MakeItem::Part));
        if self.group == Group::Finish {
            items.extend([MakeItem::Name, MakeItem::Save, MakeItem::Play]);
        }
        items
    }

    fn row(&self, item: MakeItem, context: &Context) -> MenuRow {
        match item {
            MakeItem::Group => MenuRow::explained(Text::SettingGroup, Text::MakeHelp).choosing(tabs(
                Group::VARIANTS,
                self.group,
                Group::name,
            )),
            MakeItem::Base => {
                MenuRow::explained(Text::MakeBase, Text::MakeHelpBase).adjusting(words::rules_name(&self.draft.base))
            }
            MakeItem::Part(part) => {
                MenuRow::of(part.wording()).adjusting(part.value(&self.draft, context.texts).unwrap_or_default())
            }
            MakeItem::Name => {
                MenuRow::explained(Text::ReplaysName, Text::MakeHelpName).showing(self.draft.rules.name.clone())
            }
            MakeItem::Save => MenuRow::explained(Text::MakeSave, Text::MakeHelpSave).with_look(RowLook::Button),
            MakeItem::Play => MenuRow::explained(Text::TitlePlay, Text::MakeHelpPlay).with_look(RowLook::MainButton),
        }
    }

    fn act(&mut self, item: MakeItem, row_action: RowAction, context: &mut Context) -> Reply {
        let step = row_action.step();
        match item {
            _ if step == 0 => {}
            MakeItem::Group => self.group = cycle(Group::VARIANTS, &self.group, step),
            MakeItem::Base => self.change_base(step, context),
            MakeItem::Part(part) => {
                let has_changed_another = part.change(&mut self.draft, step, context.texts);
                if has_changed_another {
                    context.toast(Text::MakeMadeRoom);
                }
            }
            _ if row_action != RowAction::Choose => {}
            MakeItem::Name => {
                // A suggested name is there to be replaced, and stays if none is given.
                let is_suggested = self.draft.rules.name == suggested_name(&self.draft.base, context.texts);
                let text = if is_suggested { String::new() } else { self.draft.rules.name.clone() };
                return Reply::Open(Route::TextEntry { heading: Text::MakeNaming, text, longest: LONGEST_NAME });
            }
            MakeItem::Save => self.saving.begin(&self.draft.rules, context),
            MakeItem::Play => {
                let kind = Look::usual_kind(Arc::new(self.draft.rules.clone()), self.draft.rules.goal.mode);
                return Reply::Open(Route::ChosenGame(Box::new(Launch::new(kind))));
            }
        }
        self.on_draft_changed(context);
        Reply::Handled
    }

    fn turn_page(&mut self, _selected: MakeItem, step: i32) -> Reply {
        self.group = cycle(Group::VARIANTS, &self.group, step);
        Reply::Handled
    }

    fn hints(&self, selected: MakeItem, legend: Legend) -> Option<Vec<Hint>> {
        let own = if matches!(selected, MakeItem::Name | MakeItem::Save | MakeItem::Play) {
            legend.choose()
        } else {
            legend.change()
        };
        let group = legend.menu_hint(&[Intent::PageDown], Text::MakeNext);
        self.trial.hints(legend).or(Some(vec![own, TRY.hint((), Text::SettingTry, legend), group, legend.back()]))
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, _selected: Option<MakeItem>, _context: &Context) {
        preview::draw(painter, margins.aside, self.trial.game());
    }

    fn intercept(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        if let Some(saved) = self.saving.poll(context) {
            self.draft.base = saved;
            self.on_draft_changed(context);
        }
        if self.trial.controls().is_some() {
            return self.trial.handle(event, context);
        }
        if let ScreenEvent::Answered(Answer::Text(name)) = event
            && !name.is_empty()
        {
            self.draft.rules.name.clone_from(name);
            self.on_draft_changed(context);
        }
        if TRY.meant_by(event).is_none() {
            return Reply::Ignored;
        }
        self.trial = Trial::started(trial_setup(&self.draft.rules, context), context);
        Reply::Handled
    }

    fn deadline(&self) -> Option<Micros> {
        self.trial.deadline()
    }

    fn controls(&self) -> Option<GameControls> {
        self.trial.controls()
    }
}
