//! Picks an opponent, and the terms of a match.

use strum::VariantArray;

use super::match_terms;
use super::menu_rows::chips;
use crate::app::context::{Context, Devices};
use crate::app::cursor::{RowAction, cycle};
use crate::app::launch::Launch;
use crate::app::menu::{Margins, MenuPage};
use crate::app::route::Route;
use crate::app::screen::Reply;
use crate::bot::{Computer, Pace};
use crate::game::{GameKind, Mode, Seat, SeatSetup, rules};
use crate::input::{Intent, Seating};
use crate::net::Terms;
use crate::run::Opponent;
use crate::scenery::Place;
use crate::ui::{
    Align, Choice, ChoiceStyle, Choices, Hint, Legend, MenuRow, Mood, Painter, Picture, RowLook, Text, TextSize,
    places, words,
};

const SEATINGS: [Seating; 3] = [Seating::SplitKeyboard, Seating::KeyboardAndPads, Seating::Pads];
const SEATS: [usize; 3] = [2, 3, Seating::MOST_PEOPLE];

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum MatchOption {
    Opponent,
    Rules,
    Seats,
    Seating,
    Rounds,
    Level,
    Handicap,
    Start,
    Online,
}

pub struct VersusPage {
    launch: Launch,
    /// It applies only to people.
    seating: Seating,
}

impl VersusPage {
    pub fn new(mut launch: Launch, devices: &Devices) -> Self {
        if !launch.kind.mode.is_match() {
            launch.kind = GameKind::new(rules::modern(), Mode::Versus);
        }
        let seating = launch.seating.unwrap_or(Seating::best(launch.match_seats, devices.pads.len()));
        Self { seating, launch }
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
        let help = match self.launch.opponent {
            Opponent::Human => Text::OpponentHelpHuman,
            _ => Text::OpponentHelpComputer,
        };
        MenuRow::explained(Text::ChooseOpponent, help).choosing(portraits)
    }

    /// The opponent's name, and the lines under it.
    fn introduction(&self, context: &Context) -> (Text, Vec<String>) {
        let texts = context.texts;
        let Opponent::Computer(level) = self.launch.opponent else {
            let mut lines = vec![texts.get(words::seating(self.seating)).into()];
            let needed = self.seating.pads_needed(self.launch.match_seats);
            if needed > 0 {
                lines.push(texts.fill(Text::OpponentPads, &[&needed, &context.devices.pads.len()]));
            }
            return (Text::OpponentFriend, lines);
        };
        let computer = words::computer_opponent(level);
        let Pace { piece_time, hands } = Computer::pace(level);
        let pace = if self.launch.kind.is_score_race() {
            texts.fill(Text::OpponentTaps, &[&level, &hands.taps_per_second])
        } else {
            texts.fill(Text::OpponentPace, &[&level, &(60_000 / piece_time.as_ms())])
        };
        let rivalry =
            context.experience.as_ref().and_then(|experience| experience.rivalries.get(&self.launch.opponent.id()));
        let record = match rivalry {
            Some(rivalry) => texts.fill(Text::OpponentRecord, &[&rivalry.won, &rivalry.lost]),
            None => texts.get(Text::OpponentNotMet).into(),
        };
        (computer.name, vec![texts.get(computer.help).into(), pace, record])
    }
}

impl MenuPage for VersusPage {
    type Item = MatchOption;
    const WIDTH: i32 = 752;
    const HEIGHT: i32 = 610;
    const ABOVE: i32 = 136;

    fn heading(&self) -> Text {
        Text::ModeVersus
    }

    fn items(&self, _context: &Context) -> Vec<MatchOption> {
        let is_offered = |option: &MatchOption| match option {
            MatchOption::Seating => self.launch.is_between_people(),
            MatchOption::Level => match_terms::has_levels(&self.launch.kind),
            _ => true,
        };
        MatchOption::VARIANTS.iter().copied().filter(is_offered).collect()
    }

    fn row(&self, option: MatchOption, context: &Context) -> MenuRow {
        let (texts, kind) = (context.texts, &self.launch.kind);
        match option {
            MatchOption::Opponent => self.opponent_row(context),
            MatchOption::Rules => MenuRow::new(Text::ChooseRules)
                .with_help(words::rules_help(&kind.rules))
                .adjusting(words::rules_name(&kind.rules)),
            MatchOption::Seats => {
                let seats = chips(&SEATS, &self.launch.match_seats, usize::to_string);
                MenuRow::explained(Text::ChooseSeats, Text::ChooseHelpSeats).choosing(seats)
            }
            MatchOption::Seating => {
                MenuRow::explained(Text::ChooseSeating, Text::OpponentHelpHuman).adjusting(words::seating(self.seating))
            }
            MatchOption::Rounds => {
                let goals = chips(&match_terms::goals(kind), &kind.goal, u32::to_string);
                MenuRow::explained(Text::ChooseRounds, Text::ChooseHelpRounds).choosing(goals)
            }
            MatchOption::Level => {
                let help = match_terms::level_help(kind);
                MenuRow::explained(Text::ChooseGravity, help).adjusting(texts.fill(Text::ValueLevel, &[&kind.level]))
            }
            MatchOption::Handicap => MenuRow::explained(Text::ChooseHandicap, Text::ChooseHelpHandicap).adjusting(
                match self.launch.handicap {
                    0 => texts.get(Text::ValueNone).into(),
                    rows @ 1.. => texts.fill(Text::HandicapLeft, &[&rows]),
                    rows => texts.fill(Text::HandicapRight, &[&-rows]),
                },
            ),
            MatchOption::Start => {
                MenuRow::explained(Text::ChooseStart, words::kind_help(kind)).with_look(RowLook::MainButton)
            }
            MatchOption::Online => {
                MenuRow::explained(Text::OnlineEnter, Text::OnlineHelpEnter).with_look(RowLook::Button)
            }
        }
    }

    /// Enter starts the match from any row but the last.
    fn act(&mut self, option: MatchOption, row_action: RowAction, context: &mut Context) -> Reply {
        let step = match row_action {
            RowAction::Adjust(step) => step,
            RowAction::Erase => return Reply::Handled,
            RowAction::Choose if option == MatchOption::Online => {
                return Reply::Open(Route::Online(Terms::new(&self.launch.kind, None)));
            }
            RowAction::Choose => {
                let seating = self.launch.is_between_people().then_some(self.seating);
                return Reply::Open(Route::ChosenGame(Box::new(Launch { seating, ..self.launch.clone() })));
            }
        };
        let opponents = Opponent::offered();
        let Launch { kind, opponent, handicap, match_seats, .. } = &mut self.launch;
        match option {
            MatchOption::Opponent => *opponent = cycle(&opponents, opponent, step),
            MatchOption::Rules => match_terms::step_rules(kind, step, context),
            MatchOption::Seats => {
                *match_seats = cycle(&SEATS, match_seats, step);
                self.seating = Seating::best(*match_seats, context.devices.pads.len());
            }
            MatchOption::Seating => self.seating = cycle(&SEATINGS, &self.seating, step),
            MatchOption::Rounds => match_terms::step_goal(kind, step),
            MatchOption::Level => match_terms::step_level(kind, step),
            MatchOption::Handicap => {
                let most = SeatSetup::LARGEST_HANDICAP as i32;
                *handicap = (*handicap + step).clamp(-most, most);
            }
            MatchOption::Start | MatchOption::Online => {}
        }
        Reply::Handled
    }

    fn turn_page(&mut self, selected: MatchOption, step: i32) -> Reply {
        if selected != MatchOption::Level {
            return Reply::Ignored;
        }
        match_terms::step_level(&mut self.launch.kind, step * ChoiceStyle::GRID_COLUMNS as i32);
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

    fn place(&self, _context: &Context) -> Place {
        places::of_opponent(Some(&self.launch.opponent.id()))
    }

    fn hints(&self, selected: MatchOption, legend: Legend) -> Option<Vec<Hint>> {
        let start = legend.menu_hint(&[Intent::Confirm], Text::ChooseStart);
        (selected != MatchOption::Online).then(|| vec![legend.change(), start, legend.back()])
    }
}
