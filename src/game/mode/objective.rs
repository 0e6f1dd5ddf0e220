//! What a game is played for.

use crate::game::{Lock, Micros};

/// A count of `None` is endless.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objective {
    /// The highest score, until these lines are cleared or the rule set's last level is reached.
    Score { lines: Option<u32> },
    /// The highest score, until the time is up or these lines are cleared.
    ScoreInTime { time: Micros, lines: Option<u32> },
    /// In the shortest time.
    ClearLines(Option<u32>),
    /// Rows of garbage, in the shortest time.
    ClearGarbage(Option<u32>),
    /// Rows of attack, in the shortest time.
    SendRows(Option<u32>),
    /// For the longest time, unless these lines are cleared first.
    Survive { lines: Option<u32> },
    /// The referee judges this one.
    WinRounds(u32),
}

/// What makes one result better than another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ranking {
    HighestScore,
    ShortestTime,
    LongestTime,
}

impl Objective {
    /// The rows that end the game.
    pub fn rows_to_clear(self) -> Option<u32> {
        match self {
            Self::Score { lines } | Self::ScoreInTime { lines, .. } | Self::Survive { lines } => lines,
            Self::ClearLines(rows) | Self::ClearGarbage(rows) | Self::SendRows(rows) => rows,
            Self::WinRounds(_) => None,
        }
    }

    /// How many of a lock's rows count toward [`Objective::rows_to_clear`].
    pub fn rows_counted(self, lock: &Lock) -> u32 {
        match self {
            Self::ClearGarbage(_) => lock.garbage_rows,
            Self::SendRows(_) => lock.attack,
            _ => lock.clear.lines.into(),
        }
    }

    pub fn time_limit(self) -> Option<Micros> {
        match self {
            Self::ScoreInTime { time, .. } => Some(time),
            _ => None,
        }
    }

    pub fn rounds_to_win(self) -> Option<u32> {
        match self {
            Self::WinRounds(rounds) => Some(rounds),
            _ => None,
        }
    }

    pub fn ranking(self) -> Ranking {
        match self {
            Self::ClearLines(Some(_)) | Self::ClearGarbage(Some(_)) | Self::SendRows(Some(_)) => Ranking::ShortestTime,
            Self::Survive { .. } => Ranking::LongestTime,
            _ => Ranking::HighestScore,
        }
    }

    /// Whether it is a race to a goal.
    pub fn ranks_by_time(self) -> bool {
        self.ranking() == Ranking::ShortestTime
    }
}
