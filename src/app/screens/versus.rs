//! Picks an opponent, and the terms of a match.

use strum::VariantArray;

use crate::app::context::{Context, Devices};
use crate::app::cursor::{RowAction, cycle};
use crate::app::launch::Launch;
use crate::app::menu::{Margins, MenuPage};
use crate::app::route::Route;
use crate::app::screen::Reply;
use crate::bot::Computer;
use crate::game::{GameKind, Mode, Seat, SeatSetup, rules};
use crate::input::{Intent, Seating};
use crate::run::Opponent;
use crate::scenery::Place;
use crate::ui::{
    Align, Choice, ChoiceStyle, Choices, Hint, Legend, MenuRow, Mood, Painter, Picture, RowLook, Text, TextSize,
    places, words,
};

const SEATINGS: [Seating; 3] = [Seating::SplitKeyboard, Seating::KeyboardAndPad, Seating::TwoPads];

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum MatchOption {
    Opponent,
    Seating,
    Rounds,
    Level,
    Handicap,
    Start,
}

pub struct VersusPage {
    launch: Launch,
    /// It applies only to two people.
    seating: Seating,
}

impl VersusPage {
    pub fn new(mut launch: Launch, devices: &Devices) -> Self {
        if !launch.kind.mode.is_match() {
            launch.kind = GameKind::new(rules::modern(), Mode::Versus);
        }
        Self { seating: launch.seating.unwrap_or(Seating::for_two(devices.pads.len())), launch }
    }

    fn is_between_people(&self) -> bool {
        self.launch.opponent == Opponent::Human
    }

    fn goals(&self) -> Vec<u32> {
        let mut goals = Mode::Versus.offered_goals(&self.launch.kind.rules);
        goals.sort_unstable();
        goals
    }

    fn portrait(&self, opponent: &Opponent, mood: Mood) -> Picture {
        match opponent {
            Opponent::Computer(level) => Picture::Face(*level, mood),
            Opponent::Human | Opponent::Bot(_) => Picture::Friends(self.seating),
        }
    }

    fn opponent_row(&self, context: &Context) -> MenuRow {
        let choice = |opponent: &Opponent| {
            let is_beaten = context.experience.as_ref().is_some_and(|experience| experience.has_beaten(&opponent.id()));
            let picture = Some(self.portrait(opponent, Mood::Calm));
            match opponent {
                Opponent::Computer(level) => Choice { picture, has_star: is_beaten, ..Choice::new(level.to_string()) },
                _ => Choice { picture, ..Choice::new(words::player(Seat::SECOND)) },
            }
        };
        let portraits = Choices::of(ChoiceStyle::Portraits, &Opponent::offered(), &self.launch.opponent, choice);
        let help = if self.is_between_people() { Text::OpponentHelpHuman } else { Text::OpponentHelpComputer };
        MenuRow::new(Text::ChooseOpponent).with_help(help).choosing(portraits)
    }

    /// A name, and the lines under it.
    fn introduction(&self, context: &Context) -> (Text, Vec<String>) {
        let texts = context.texts;
        let Opponent::Computer(level) = self.launch.opponent else {
            return (Text::OpponentFriend, vec![texts.get(words::seating(self.seating)).into()]);
        };
        let rival = words::rival(level);
        let pace = texts.fill(Text::OpponentPace, &[&level, &(60_000 / Computer::piece_time(level).as_ms())]);
        let rivalry =
            context.experience.as_ref().and_then(|experience| experience.rivalries.get(&self.launch.opponent.id()));
        let record = match rivalry {
            Some(rivalry) => texts.fill(Text::OpponentRecord, &[&rivalry.won, &rivalry.lost]),
            None => texts.get(Text::OpponentNotMet).into(),
        };
        (rival.name, vec![texts.get(rival.help).into(), pace, record])
    }
}

impl MenuPage for VersusPage {
    type Item = MatchOption;
    const WIDTH: i32 = 752;
    const HEIGHT: i32 = 490;
    const ABOVE: i32 = 136;

    fn heading(&self) -> Text {
        Text::ModeVersus
    }

    fn items(&self) -> Vec<MatchOption> {
        let is_offered = |option: &MatchOption| *option != MatchOption::Seating || self.is_between_people();
        MatchOption::VARIANTS.iter().copied().filter(is_offered).collect()
    }

    fn row(&self, option: MatchOption, context: &Context) -> MenuRow {
        let (texts, kind) = (context.texts, &self.launch.kind);
        let row = |name: Text, help: Text| MenuRow::new(name).with_help(help);
        match option {
            MatchOption::Opponent => self.opponent_row(context),
            MatchOption::Seating => {
                row(Text::ChooseSeating, Text::OpponentHelpHuman).adjusting(words::seating(self.seating))
            }
            MatchOption::Rounds => {
                let chips =
                    Choices::of(ChoiceStyle::Chips, &self.goals(), &kind.goal, |goal| Choice::new(goal.to_string()));
                row(Text::ChooseRounds, Text::ChooseHelpRounds).choosing(chips)
            }
            MatchOption::Level => row(Text::ChooseGravity, Text::ChooseHelpGravity)
                .adjusting(texts.fill(Text::ValueLevel, &[&kind.level])),
            MatchOption::Handicap => {
                row(Text::ChooseHandicap, Text::ChooseHelpHandicap).adjusting(match self.launch.handicap {
                    0 => texts.get(Text::ValueNone).into(),
                    rows @ 1.. => texts.fill(Text::HandicapLeft, &[&rows]),
                    rows => texts.fill(Text::HandicapRight, &[&-rows]),
                })
            }
            MatchOption::Start => row(Text::ChooseStart, Text::ModeHelpVersus).with_look(RowLook::MainButton),
        }
    }

    /// Enter starts the match from any row.
    fn act(&mut self, option: MatchOption, row_action: RowAction, _context: &mut Context) -> Reply {
        let step = match row_action {
            RowAction::Adjust(step) => step,
            RowAction::Erase => return Reply::Handled,
            RowAction::Choose => {
                let seating = self.is_between_people().then_some(self.seating);
                return Reply::Open(Route::ChosenGame(Box::new(Launch { seating, ..self.launch.clone() })));
            }
        };
        let (goals, Launch { kind, opponent, handicap, .. }) = (self.goals(), &mut self.launch);
        match option {
            MatchOption::Opponent => *opponent = cycle(&Opponent::offered(), opponent, step),
            MatchOption::Seating => self.seating = cycle(&SEATINGS, &self.seating, step),
            MatchOption::Rounds => kind.goal = cycle(&goals, &kind.goal, step),
            MatchOption::Level => kind.level = cycle(&kind.mode.offered_levels(&kind.rules), &kind.level, step),
            MatchOption::Handicap => {
                let most = SeatSetup::LARGEST_HANDICAP as i32;
                *handicap = (*handicap + step).clamp(-most, most);
            }
            MatchOption::Start => {}
        }
        Reply::Handled
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, selected: Option<MatchOption>, context: &Context) {
        let colors = painter.colors;
        let mut area = margins.above.inset(0, 2).moved(0, -2);
        let frame = area.take_left(area.height);
        painter.fill(frame, colors.panel);
        let mood = if selected == Some(MatchOption::Start) { Mood::Glad } else { Mood::Calm };
        painter.picture(frame.moved(0, 4), self.portrait(&self.launch.opponent, mood));
        area.take_left(16);
        let (name, lines) = self.introduction(context);
        painter.text(area.take_top(50), Align::Left, TextSize::HUGE, colors.accent, context.texts.get(name));
        for (line, color) in lines.iter().zip([colors.text, colors.muted, colors.muted]) {
            painter.label(area.take_top(Painter::LINE + 2), Align::Left, color, line);
        }
    }

    fn place(&self) -> Place {
        places::of_opponent(Some(&self.launch.opponent.id()))
    }

    fn hints(&self, _selected: MatchOption, legend: Legend) -> Option<Vec<Hint>> {
        Some(vec![legend.change(), legend.menu_hint(&[Intent::Confirm], Text::ChooseStart), legend.back()])
    }
}
