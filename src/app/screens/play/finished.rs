//! How a finished game came out, and the words for it.

use crate::app::screens::record_text::{gap_between, result_of};
use crate::bot::LEVELS;
use crate::game::{Ending, Ranking, Seat, Session};
use crate::replay::{Header, OpponentId};
use crate::store::{Best, Record};
use crate::ui::{Text, Texts, words};

#[derive(Clone, Copy)]
pub struct FinishedGame<'a> {
    pub session: &'a Session,
    pub header: &'a Header,
    /// The player's best before it, or the rival's game.
    pub best: Option<&'a Best>,
    /// Whether it was played against a replay.
    pub has_rival: bool,
}

impl FinishedGame<'_> {
    fn record(&self) -> Record {
        Record::of(self.header, self.session, "".as_ref())
    }

    fn best_record(&self) -> Option<&Record> {
        self.best.map(|best| &best.record)
    }

    pub fn is_lost_race(&self) -> bool {
        self.record().is_lost_race()
    }

    pub fn is_best(&self) -> bool {
        if !self.has_rival {
            return self.record().beats(self.best_record());
        }
        !self.header.setup.mode().is_match() && self.record().value() > self.best_record().and_then(Record::value)
    }

    /// The computer's level, if the player has won against it.
    pub fn beaten_level(&self) -> Option<u32> {
        let Some(OpponentId::Computer(level)) = self.header.opponent else { return None };
        (self.session.game().is_over() && self.winner() == Some(Seat::FIRST)).then_some(level)
    }

    pub fn next_opponent(&self) -> Option<u32> {
        let level = self.beaten_level()?.saturating_add(1);
        LEVELS.contains(&level).then_some(level)
    }

    /// None unless it is a match. One that ends in a draw goes to the first seat.
    fn winner(&self) -> Option<Seat> {
        let verdict = self.session.game().referee()?.verdict();
        Some(verdict.and_then(|verdict| verdict.winner).unwrap_or(Seat::FIRST))
    }

    /// How it ended for the first seat that did not win.
    fn ending(&self) -> Option<Ending> {
        let game = self.session.game();
        game.well(game.seats().find(|&seat| Some(seat) != self.winner())?).ending()
    }

    /// The heading says all there is to say of a goal, and of a match that was played out.
    pub fn ending_to_explain(&self) -> Option<Ending> {
        let is_match = self.header.setup.mode().is_match();
        self.ending().filter(|&ending| if is_match { ending == Ending::Forfeit } else { ending != Ending::GoalReached })
    }

    /// None between people, one of whom has won, and for a game that can only end in a top-out.
    pub fn is_victory(&self) -> Option<bool> {
        match (self.winner(), &self.header.opponent) {
            (Some(_), None | Some(OpponentId::Human)) => None,
            (Some(winner), Some(_)) => Some(winner == Seat::FIRST),
            (None, _) => self.ending().is_some_and(Ending::is_finish).then_some(true),
        }
    }

    pub fn heading(&self, texts: Texts) -> String {
        match self.winner() {
            Some(_) if self.is_victory() == Some(true) => texts.get(Text::ResultYouWin).into(),
            Some(_) if self.is_victory() == Some(false) => texts.get(Text::ResultYouLose).into(),
            Some(winner) => texts.fill(Text::ResultWinner, &[&words::seat_names(self.header, texts)[winner.0]]),
            None if self.ending().is_some_and(Ending::is_finish) => texts.get(Text::GameFinished).into(),
            None => texts.get(Text::GameOver).into(),
        }
    }

    /// What the game was played for, or how far a race got.
    pub fn headline(&self, texts: Texts) -> String {
        if let Some(referee) = self.session.game().referee() {
            return words::wins(&referee.wins());
        }
        let record = self.record();
        if record.is_lost_race() {
            let done = self.session.game().well(Seat::FIRST).progress().rows_done();
            return texts.fill(Text::ResultRowsDone, &[&done, &record.goal]);
        }
        let result = result_of(&record);
        if record.ranking() == Ranking::HighestScore { texts.fill(Text::ResultPoints, &[&result]) } else { result }
    }

    /// How the game stands to the player's best before it or to the rival, or after a match who comes next.
    pub fn against_best(&self, is_best: bool, texts: Texts) -> String {
        if self.header.setup.mode().is_match() {
            return self.who_comes_next(texts);
        }
        match self.best_record() {
            Some(rival) if self.has_rival => self.against_rival(rival, is_best, texts),
            _ => self.against_own_best(is_best, texts),
        }
    }

    /// Empty unless the player has beaten the computer.
    fn who_comes_next(&self, texts: Texts) -> String {
        if let Some(level) = self.next_opponent() {
            texts.fill(Text::ResultNextIs, &[&texts.get(words::computer_opponent(level).name)])
        } else if self.beaten_level().is_some() {
            texts.get(Text::ResultBeatAll).into()
        } else {
            String::new()
        }
    }

    fn against_rival(&self, rival: &Record, is_best: bool, texts: Texts) -> String {
        if rival.is_lost_race() {
            texts.get(Text::ResultRivalLost).into()
        } else if is_best {
            texts.fill(Text::ResultBeatRival, &[&gap_between(&self.record(), rival)])
        } else {
            texts.fill(Text::ResultRival, &[&result_of(rival)])
        }
    }

    fn against_own_best(&self, is_best: bool, texts: Texts) -> String {
        if !self.header.can_set_record() && !self.header.is_challenge {
            return texts.get(Text::ResultNoRecord).into();
        }
        match (self.best_record(), is_best) {
            (Some(best), true) => texts.fill(Text::ResultBetterBy, &[&gap_between(&self.record(), best)]),
            (Some(best), false) => texts.fill(Text::ResultBest, &[&result_of(best)]),
            (None, true) => texts.get(Text::ResultNewBest).into(),
            (None, false) => String::new(),
        }
    }
}
