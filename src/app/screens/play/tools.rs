//! Practice's rows in the pause menu.

use strum::VariantArray;

use super::practice::{self, Practice, SEAT, gravity};
use crate::app::carry_over::Trainer;
use crate::app::clipboard::keyboard_shortcut;
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle};
use crate::app::feedback::Request;
use crate::app::question::Question;
use crate::app::route::Route;
use crate::app::screen::Reply;
use crate::game::{Edit, Game, GarbageTerms};
use crate::run::Runner;
use crate::ui::{MenuRow, Text, words};

/// In the menu's order.
#[derive(Clone, Copy, VariantArray)]
pub enum Tool {
    Gravity,
    Trainer,
    Finder,
    Garbage,
    Backfire,
    Messiness,
    Queue,
    Clear,
    Page,
    Paste,
}

pub fn offered(practice: &Practice, game: &Game) -> Vec<Tool> {
    let terms = game.well(SEAT).garbage_terms();
    let is_offered = |tool: &Tool| match tool {
        Tool::Trainer => game.well(SEAT).counts_finesse(),
        Tool::Finder => practice.finder.is_some(),
        Tool::Backfire => game.setup().rules().attack.is_some(),
        Tool::Messiness => terms.rate > 0 || terms.backfire,
        Tool::Page => practice.pages.count() > 1,
        _ => true,
    };
    Tool::VARIANTS.iter().copied().filter(is_offered).collect()
}

pub fn rows(practice: &Practice, game: &Game, context: &Context) -> Vec<MenuRow> {
    offered(practice, game).into_iter().map(|tool| row_of(tool, practice, game, context)).collect()
}

fn row_of(tool: Tool, practice: &Practice, game: &Game, context: &Context) -> MenuRow {
    let texts = context.texts;
    let terms = game.well(SEAT).garbage_terms();
    match tool {
        Tool::Gravity => MenuRow::explained(Text::ToolGravity, Text::ToolHelpGravity).adjusting(match gravity(game) {
            Some(level) => texts.fill(Text::ValueLevel, &[&level]),
            None => texts.get(Text::ValueNone).into(),
        }),
        Tool::Trainer => {
            MenuRow::explained(Text::ToolTrainer, Text::ToolHelpTrainer).adjusting(match practice.trainer {
                Trainer::Off => Text::ValueOff,
                Trainer::Show => Text::TrainerShow,
                Trainer::Retry => Text::TrainerRetry,
            })
        }
        Tool::Finder => MenuRow::explained(Text::AimPerfect, Text::ToolHelpFinder)
            .adjusting(words::on_or_off(practice.finds_clears())),
        Tool::Garbage => MenuRow::explained(Text::ToolGarbage, Text::ChooseHelpRate).adjusting(match terms.rate {
            0 => texts.get(Text::ValueNone).into(),
            rate => texts.fill(Text::ValueRate, &[&rate]),
        }),
        Tool::Backfire => {
            MenuRow::explained(Text::ModeBackfire, Text::ToolHelpBackfire).adjusting(words::on_or_off(terms.backfire))
        }
        Tool::Messiness => MenuRow::explained(Text::ChooseMessiness, Text::ChooseHelpMessiness)
            .adjusting(format!("{}%", terms.messiness)),
        Tool::Queue => MenuRow::explained(Text::ToolQueue, Text::ToolHelpQueue),
        Tool::Clear => MenuRow::explained(Text::ToolClear, Text::ToolHelpClear),
        Tool::Page => {
            let page = format!("{} / {}", practice.pages.number() + 1, practice.pages.count());
            MenuRow::explained(Text::ToolPage, Text::ToolHelpPage).adjusting(page)
        }
        Tool::Paste => {
            MenuRow::explained(Text::ToolPaste, Text::ToolHelpPaste).showing(keyboard_shortcut('V', context))
        }
    }
}

pub fn apply(
    tool: Tool,
    row_action: RowAction,
    practice: &mut Practice,
    runner: &mut Runner,
    context: &mut Context,
) -> Reply {
    let step = row_action.step();
    let terms = runner.game().well(SEAT).garbage_terms();
    match tool {
        _ if step == 0 => {}
        Tool::Gravity => step_gravity(step, runner),
        Tool::Trainer => practice.trainer = cycle(Trainer::VARIANTS, &practice.trainer, step),
        Tool::Finder => practice.set_finds_clears(!practice.finds_clears()),
        Tool::Garbage => {
            let rates = [&[0][..], &GarbageTerms::OFFERED_RATES].concat();
            set_garbage(GarbageTerms { rate: cycle(&rates, &terms.rate, step), ..terms }, runner);
        }
        Tool::Backfire => set_garbage(GarbageTerms { backfire: !terms.backfire, ..terms }, runner),
        Tool::Messiness => {
            let messiness = cycle(&GarbageTerms::OFFERED_MESSINESS, &terms.messiness, step);
            set_garbage(GarbageTerms { messiness, ..terms }, runner);
        }
        Tool::Page => practice.turn_page(step, runner),
        // The others have no value to adjust.
        _ if row_action != RowAction::Choose => {}
        Tool::Queue => return Reply::Open(Route::Prompt(Question::Queue)),
        Tool::Clear => practice::clear_board(runner),
        Tool::Paste => context.feedback.request(Request::Paste),
    }
    Reply::Handled
}

fn step_gravity(step: i32, runner: &mut Runner) {
    let setup = runner.game().setup();
    let levels = setup.rules().offered_levels(setup.mode()).into_iter();
    let offered: Vec<Option<u32>> = [None].into_iter().chain(levels.map(Some)).collect();
    let index = offered.iter().position(|&level| level == gravity(runner.game())).unwrap_or(0);
    let next = index.saturating_add_signed(step as isize).min(offered.len() - 1);
    runner.edit(SEAT, [Edit::Gravity(offered[next])]);
}

fn set_garbage(terms: GarbageTerms, runner: &mut Runner) {
    runner.edit(SEAT, [Edit::Garbage(terms)]);
}
