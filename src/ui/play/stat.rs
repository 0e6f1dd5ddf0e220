//! The statistics that a game shows: what each is called, how it is worked out, and where it appears.
//!
//! A new one is a variant of [`Stat`], its arm in [`Stat::read`], and its place in one of the lists below. If it needs
//! a count that the engine lacks, that goes in `game/player/stats.rs`.

use super::BestView;
use crate::game::{Game, Micros, Objective, Seat};
use crate::gfx::Color;
use crate::ui::{Look, Palette, Text};

#[derive(Clone, Copy)]
pub enum Stat {
    Score,
    Lines,
    /// As in `12/150`.
    LinesOfGoal,
    /// Lines left in the stage, or else in the goal.
    LinesLeft,
    /// The rows of garbage that have been cleared, in a game that is about them.
    Dug,
    /// The level, or the stage where there are stages.
    Level,
    /// To a tenth of a second. It counts down where time is limited.
    RunningTime,
    FinalTime,
    Pieces,
    PiecesPerSecond,
    FinesseFaults,
    Wins,
    Attack,
    AttackPerMinute,
    Spins,
    BestCombo,
    Drought,
    LongestDrought,
    QuadRate,
    /// The best game's result, or how far behind it this one is.
    Best,
}

/// In the column beside the field.
pub fn beside_field(game: &Game, seat: Seat) -> Vec<Stat> {
    let well = game.well(seat);
    let progress = well.progress();
    let is_race = progress.objective().ranks_by_time();
    let mut stats = if game.setup().mode().is_match() {
        vec![Stat::Wins, Stat::Attack]
    } else {
        let first = if is_race && well.counts_finesse() { Stat::FinesseFaults } else { Stat::Score };
        let lines = match progress.rows_left() {
            _ if is_race || progress.stage().is_some() => Stat::LinesLeft,
            Some(_) => Stat::LinesOfGoal,
            None => Stat::Lines,
        };
        vec![first, lines]
    };
    stats.extend([Stat::Level, Stat::RunningTime, Stat::PiecesPerSecond]);
    if Look::of(well.rules()).shows_drought {
        stats.extend([Stat::Drought, Stat::QuadRate]);
    }
    stats.push(Stat::Best);
    stats
}

/// On a screen that has counters of its own for the score and the lines.
pub fn beside_counters(game: &Game, seat: Seat) -> Vec<Stat> {
    let progress = game.well(seat).progress();
    let mut stats = vec![Stat::Best];
    if progress.stage().is_some() {
        stats.push(Stat::Level);
    }
    stats.push(Stat::LinesLeft);
    if !matches!(progress.objective(), Objective::Score { .. }) {
        stats.push(Stat::RunningTime);
    }
    stats
}

/// On a result that has little room.
pub fn in_brief_result(game: &Game) -> Vec<Stat> {
    if game.setup().mode().is_match() {
        vec![Stat::Attack, Stat::Lines, Stat::PiecesPerSecond]
    } else if game.well(Seat::FIRST).progress().rows_dug().is_some() {
        vec![Stat::Dug, Stat::Lines, Stat::FinalTime, Stat::PiecesPerSecond]
    } else {
        vec![Stat::Score, Stat::Lines, Stat::FinalTime, Stat::PiecesPerSecond]
    }
}

pub fn in_full_result(game: &Game) -> Vec<Stat> {
    let rules = game.setup().rules();
    let mut stats = in_brief_result(game);
    stats.push(Stat::Pieces);
    if !game.setup().mode().is_match() {
        stats.push(Stat::Level);
    }
    if rules.has_finesse() {
        stats.push(Stat::FinesseFaults);
    }
    if rules.attack.is_some() {
        stats.push(Stat::AttackPerMinute);
    }
    if rules.has_spins() {
        stats.push(Stat::Spins);
    }
    if rules.scoring.names_bonuses() {
        stats.push(Stat::BestCombo);
    } else {
        stats.extend([Stat::QuadRate, Stat::LongestDrought]);
    }
    stats
}

#[derive(Clone, Copy)]
enum Mood {
    Plain,
    Good,
    Bad,
}

/// A statistic as it stands.
pub struct Reading {
    pub label: Text,
    pub value: String,
    mood: Mood,
}

impl Reading {
    fn new(label: Text, value: impl ToString) -> Self {
        Self { label, value: value.to_string(), mood: Mood::Plain }
    }

    fn bad_if(self, is_bad: bool) -> Self {
        if is_bad { Self { mood: Mood::Bad, ..self } } else { self }
    }

    pub fn color(&self, palette: Palette) -> Color {
        match self.mood {
            Mood::Plain => palette.text,
            Mood::Good => palette.good,
            Mood::Bad => palette.bad,
        }
    }
}

/// Those of the statistics that have a value in this game.
pub fn read_all(stats: &[Stat], game: &Game, seat: Seat, best: Option<BestView>) -> Vec<Reading> {
    stats.iter().filter_map(|stat| stat.read(game, seat, best)).collect()
}

impl Stat {
    fn read(self, game: &Game, seat: Seat, best: Option<BestView>) -> Option<Reading> {
        let well = game.well(seat);
        let stats = well.stats();
        let progress = well.progress();
        let goal = game.setup().kind.goal;
        let elapsed = elapsed(game);
        let per_second = |count: u32| f64::from(count) / seconds(elapsed).max(1.0);
        Some(match self {
            Self::Score => Reading::new(Text::StatScore, stats.score),
            Self::Lines => Reading::new(Text::StatLines, stats.lines),
            Self::LinesOfGoal => Reading::new(Text::StatLines, format!("{}/{goal}", stats.lines)),
            Self::LinesLeft => {
                Reading::new(Text::StatToGo, progress.stage().map(|stage| stage.lines_left).or(progress.rows_left())?)
            }
            Self::Dug => Reading::new(Text::StatDug, progress.rows_dug()?),
            Self::Level => match progress.stage() {
                Some(stage) => Reading::new(Text::StatStage, stage.number),
                None if well.is_weightless() => Reading::new(Text::StatLevel, "-"),
                None => Reading::new(Text::StatLevel, well.level()),
            },
            Self::RunningTime => match progress.objective().time_limit().map(|limit| limit - elapsed) {
                Some(left) => Reading::new(Text::StatTime, format!("{left:.1}")).bad_if(left < Micros::from_ms(10_000)),
                None => Reading::new(Text::StatTime, format!("{elapsed:.1}")),
            },
            Self::FinalTime => Reading::new(Text::StatTime, elapsed),
            Self::Pieces => Reading::new(Text::StatPieces, stats.pieces),
            Self::PiecesPerSecond => Reading::new(Text::StatSpeed, format!("{:.2}", per_second(stats.pieces))),
            Self::FinesseFaults => Reading::new(Text::StatFaults, stats.finesse_faults),
            Self::Wins => Reading::new(Text::StatWins, format!("{}/{goal}", game.referee()?.wins()[seat.0])),
            Self::Attack => Reading::new(Text::StatAttack, stats.attack),
            Self::AttackPerMinute => {
                Reading::new(Text::StatAttackRate, format!("{:.1}", 60.0 * per_second(stats.attack)))
            }
            Self::Spins => Reading::new(Text::StatSpins, stats.spins),
            Self::BestCombo => Reading::new(Text::StatBestCombo, stats.best_combo),
            Self::Drought => Reading::new(Text::StatDrought, stats.drought).bad_if(stats.drought > 12),
            Self::LongestDrought => Reading::new(Text::StatLongestDrought, stats.longest_drought),
            Self::QuadRate => {
                let percent = 400 * u64::from(stats.quads) / u64::from(stats.lines.max(1));
                Reading::new(Text::StatQuadRate, format!("{percent}%"))
            }
            Self::Best => read_best(best?),
        })
    }
}

fn read_best(best: BestView) -> Reading {
    let Some(behind) = best.behind else { return Reading::new(Text::StatBest, best.result) };
    let mood = if behind <= Micros::ZERO { Mood::Good } else { Mood::Bad };
    Reading { mood, ..Reading::new(Text::StatVersusBest, format!("{:+.2}", seconds(behind))) }
}

fn seconds(time: Micros) -> f64 {
    time.0 as f64 / 1e6
}

/// Since this round began.
fn elapsed(game: &Game) -> Micros {
    let verdict = game.referee().and_then(|referee| referee.verdict());
    let until = verdict.map_or(game.clock(), |verdict| verdict.at);
    (until - game.round_starts_at()).max(Micros::ZERO)
}
