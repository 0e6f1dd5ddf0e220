//! The editor's rows: what each shows, and what those that change the sheet do to it.

use strum::VariantArray;

use super::document::{Check, Document};
use crate::app::clipboard::keyboard_shortcut;
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle, cycle_optional};
use crate::app::screens::menu_rows::tabs;
use crate::game::{Block, Board, Cell, GoalKind, PieceKind};
use crate::learn::search::Verdict;
use crate::learn::{Puzzle, Sheet};
use crate::ui::{Label, MenuRow, RowLook, Text, learn_words};

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Group {
    Board,
    Puzzle,
    Pages,
    Share,
}

#[derive(Clone, Copy, PartialEq)]
pub enum EditorRow {
    Group,
    Paint,
    Colour,
    Mirror,
    ShiftRows,
    ShiftColumns,
    Clear,
    Queue,
    Hold,
    Goal,
    Count,
    Height,
    Hint,
    Page,
    AddPage,
    RemovePage,
    Comment,
    Title,
    Try,
    Save,
    Copy,
    Paste,
    StartOver,
}

impl Group {
    fn name(self) -> Text {
        match self {
            Self::Board => Text::EditorBoard,
            Self::Puzzle => Text::ModePuzzle,
            Self::Pages => Text::EditorPages,
            Self::Share => Text::MakeFinish,
        }
    }

    pub fn rows(self, sheet: &Sheet) -> Vec<EditorRow> {
        use EditorRow::*;
        let all: &[EditorRow] = match self {
            Self::Board => &[Group, Paint, Colour, Mirror, ShiftRows, ShiftColumns, Clear],
            Self::Puzzle => &[Group, Queue, Hold, Goal, Count, Height, Hint],
            Self::Pages => &[Group, Page, AddPage, RemovePage, Comment],
            Self::Share => &[Group, Title, Try, Save, Copy, Paste, StartOver],
        };
        let is_offered = |row: &EditorRow| match row {
            Count => sheet.goal.is_some_and(|goal| goal != GoalKind::Shape),
            Height | Hint => sheet.goal.is_some(),
            _ => true,
        };
        all.iter().copied().filter(is_offered).collect()
    }
}

/// The state of the check, in a word or two.
pub fn check_name(check: &Check) -> Text {
    match check {
        Check::NoPieces | Check::Unfinished(_) => Text::EditorUnfinished,
        Check::Position => Text::EditorPosition,
        Check::Running(_) => Text::EditorChecking,
        Check::Done(Verdict::Solved(_)) => Text::EditorSolvable,
        Check::Done(Verdict::Impossible) => Text::EditorImpossible,
        Check::Done(Verdict::Unknown) => Text::EditorUnknown,
    }
}

/// The same, in a sentence.
pub fn check_help(check: &Check) -> Label {
    match check {
        Check::NoPieces => Text::EditorHelpNoPieces.into(),
        Check::Unfinished(cause) => cause.clone().into(),
        Check::Position => Text::EditorHelpPosition.into(),
        Check::Running(_) => Text::EditorHelpChecking.into(),
        Check::Done(Verdict::Solved(_)) => Text::EditorHelpSolvable.into(),
        Check::Done(Verdict::Impossible) => Text::PuzzleImpossible.into(),
        Check::Done(Verdict::Unknown) => Text::EditorHelpUnknown.into(),
    }
}

impl EditorRow {
    pub fn describe(self, group: Group, brush: Block, document: &Document, context: &Context) -> MenuRow {
        let sheet = document.sheet();
        let number_or =
            |number: Option<u32>, none: Text| number.map_or(none.into(), |number| Label::from(number.to_string()));
        match self {
            Self::Group => MenuRow::explained(Text::SettingGroup, Text::EditorHelp).choosing(tabs(
                Group::VARIANTS,
                group,
                Group::name,
            )),
            Self::Paint => MenuRow::explained(Text::EditorPaint, Text::EditorHelpPaint),
            Self::Colour => MenuRow::explained(Text::EditorColour, Text::EditorHelpColour).adjusting(match brush {
                Block::Garbage => Label::from(Text::AimGarbage),
                Block::Piece(kind) => kind.letter().to_string().into(),
            }),
            Self::Mirror => MenuRow::explained(Text::EditorMirror, Text::EditorHelpMirror),
            Self::ShiftRows => {
                MenuRow::explained(Text::EditorShift, Text::EditorHelpShift).adjusting(Text::EditorDownUp)
            }
            Self::ShiftColumns => {
                MenuRow::explained(Text::EditorSlide, Text::EditorHelpShift).adjusting(Text::EditorLeftRight)
            }
            Self::Clear => MenuRow::explained(Text::ToolClear, Text::ToolHelpClear),
            Self::Queue => MenuRow::explained(Text::EditorQueue, Text::PromptPattern).showing(sheet.queue.clone()),
            Self::Hold => MenuRow::explained(Text::ShortHold, Text::EditorHelpHold).adjusting(match sheet.hold {
                _ if sheet.forbids_hold => Label::from(Text::ValueOff),
                Some(kind) => kind.letter().to_string().into(),
                None => Text::EditorEmpty.into(),
            }),
            Self::Goal => {
                let help =
                    if sheet.goal == Some(GoalKind::Shape) { Text::EditorHelpShape } else { Text::EditorHelpGoal };
                MenuRow::explained(Text::ChooseGoal, help)
                    .adjusting(sheet.goal.map_or(Text::ValueNone, |goal| learn_words::goal_kind(goal).name))
            }
            Self::Count => MenuRow::explained(Text::EditorCount, Text::EditorHelpCount).adjusting(
                match (sheet.count, sheet.to_puzzle().ok().and_then(|puzzle| puzzle.goal)) {
                    (None, Some(goal)) => context.texts.fill(Text::EditorAuto, &[&goal.count]).into(),
                    (count, _) => number_or(count, Text::ValueAuto),
                },
            ),
            Self::Height => MenuRow::explained(Text::EditorHeight, Text::EditorHelpHeight)
                .adjusting(number_or(sheet.height, Text::ValueNone)),
            Self::Hint => MenuRow::explained(Text::ShortHint, Text::EditorHelpHint).showing(sheet.words.hint.clone()),
            Self::Page => {
                let page = format!("{} / {}", sheet.page + 1, sheet.pages.len());
                MenuRow::explained(Text::ToolPage, Text::EditorHelpPage).adjusting(page)
            }
            Self::AddPage => MenuRow::explained(Text::EditorAddPage, Text::EditorHelpAddPage),
            Self::RemovePage => MenuRow::explained(Text::EditorRemovePage, Text::EditorHelpPage),
            Self::Comment => {
                MenuRow::explained(Text::EditorComment, Text::EditorHelpComment).showing(sheet.shown().comment.clone())
            }
            Self::Title => {
                MenuRow::explained(Text::ReplaysName, Text::EditorHelpTitle).showing(sheet.words.title.clone())
            }
            Self::Try => MenuRow::explained(Text::SettingTry, Text::EditorHelpTry),
            Self::Save => {
                MenuRow::new(Text::MakeSave).with_help(check_help(&document.check)).with_look(RowLook::MainButton)
            }
            Self::Copy => {
                MenuRow::explained(Text::EditorCopy, Text::EditorHelpCopy).showing(keyboard_shortcut('C', context))
            }
            Self::Paste => {
                MenuRow::explained(Text::ToolPaste, Text::ToolHelpPaste).showing(keyboard_shortcut('V', context))
            }
            Self::StartOver => MenuRow::explained(Text::EditorStartOver, Text::EditorHelpStartOver),
        }
    }

    /// A row that does something else leaves the sheet as it is.
    pub fn change(self, sheet: &mut Sheet, row_action: RowAction) {
        let step = row_action.step();
        match (self, row_action) {
            (Self::Queue, RowAction::Erase) => sheet.queue.clear(),
            (_, RowAction::Erase) => {}
            (Self::ShiftRows, _) => sheet.shift(Cell::new(0, step as i8)),
            (Self::ShiftColumns, _) => sheet.shift(Cell::new(step as i8, 0)),
            (Self::Hold, _) => {
                let held = PieceKind::ALL.map(|kind| (Some(kind), false));
                let offered = [&[(None, false)], &held[..], &[(None, true)]].concat();
                (sheet.hold, sheet.forbids_hold) = cycle(&offered, &(sheet.hold, sheet.forbids_hold), step);
            }
            (Self::Goal, _) => {
                sheet.goal = cycle_optional(GoalKind::VARIANTS, sheet.goal, step);
                sheet.count = None;
            }
            (Self::Count, _) => {
                sheet.count = cycle_optional(&Vec::from_iter(1..=Puzzle::MOST_PIECES as u32), sheet.count, step)
            }
            (Self::Height, _) => {
                sheet.height = cycle_optional(&Vec::from_iter(0..=Puzzle::MOST_ROWS as u32), sheet.height, step)
            }
            (Self::Mirror, RowAction::Choose) => sheet.mirror(),
            (Self::Clear, RowAction::Choose) => sheet.shown_mut().board = Board::default(),
            (Self::AddPage, RowAction::Choose) => sheet.add_page(),
            (Self::RemovePage, RowAction::Choose) => sheet.remove_page(),
            (Self::StartOver, RowAction::Choose) => *sheet = Sheet::default(),
            _ => {}
        }
    }
}
