//! The statistics that a game shows: what each is called, how it is worked out, and where it appears.
//!
//! A new one is a variant of [`Stat`], its arm in [`Stat::read`], and its place in one of the lists below. If it needs
//! a count that the engine lacks, that goes in `game/player/stats.rs`.

use super::BestView;
use super::reading::{Emphasis, Reading};
use crate::game::{Ending, Game, Micros, Mode, Objective, Ranking, Seat};
use crate::ui::{Look, Text, words};

#[derive(Clone, Copy, PartialEq)]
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
    /// It counts down where time is limited. [`shows_tenths`] says how exact it is.
    RunningTime,
    FinalTime,
    Pieces,
    PiecesPerSecond,
    FinesseFaults,
    Wins,
    AttackPerMinute,
    BackToBack,
    Spins,
    BestCombo,
    Drought,
    LongestDrought,
    QuadRate,
    /// The lines that were not cleared four at a time.
    Burn,
    TransitionScore,
    /// The best game's result, or how far behind it this one is.
    Best,
}

/// The statistic that the mode is about, which has a card of its own.
pub fn leading(game: &Game, seat: Seat) -> Stat {
    match game.well(seat).progress().objective() {
        Objective::WinRounds(_) => Stat::Wins,
        Objective::Survive { .. } => Stat::RunningTime,
        objective if objective.ranks_by_time() => Stat::LinesLeft,
        _ => Stat::Score,
    }
}

/// The statistics in the column beside the field. Where room is short, the last ones are left out.
pub fn beside_field(game: &Game, seat: Seat) -> Vec<Stat> {
    let well = game.well(seat);
    let progress = well.progress();
    if game.setup().mode() == Mode::Puzzle {
        return Vec::new();
    }
    if game.setup().kind.is_score_race() {
        return vec![Stat::Score, Stat::Lines, Stat::Level, Stat::QuadRate];
    }
    if game.setup().mode().is_match() {
        return vec![Stat::AttackPerMinute, Stat::BackToBack, Stat::PiecesPerSecond];
    }
    let mut stats = match progress.rows_left() {
        _ if progress.objective().ranks_by_time() && well.counts_finesse() => vec![Stat::FinesseFaults],
        _ if progress.objective().ranks_by_time() => vec![Stat::Level],
        _ if progress.stage().is_some() => vec![Stat::Level, Stat::LinesLeft],
        Some(_) => vec![Stat::Level, Stat::LinesOfGoal],
        None => vec![Stat::Level, Stat::Lines],
    };
    if leading(game, seat) != Stat::RunningTime {
        stats.push(Stat::RunningTime);
    }
    if Look::of(well.rules()).shows_drought {
        stats.extend([Stat::Drought, Stat::QuadRate, Stat::Burn]);
    } else {
        stats.push(Stat::PiecesPerSecond);
    }
    stats.push(Stat::Best);
    stats
}

/// The statistics on Classic's screen, which has counters of its own for the score and the lines.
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

/// The statistics in large figures at the top of a result. A race adds the keys that a piece took.
pub fn leading_result(game: &Game) -> Vec<Stat> {
    let well = game.well(Seat::FIRST);
    match well.progress().objective() {
        Objective::Survive { .. } => vec![Stat::Lines, Stat::Level, Stat::PiecesPerSecond],
        Objective::SendRows(Some(_)) => vec![Stat::AttackPerMinute, Stat::PiecesPerSecond],
        objective if objective.ranks_by_time() && well.counts_finesse() => {
            vec![Stat::FinesseFaults, Stat::PiecesPerSecond]
        }
        objective if objective.ranks_by_time() => vec![Stat::Pieces, Stat::PiecesPerSecond],
        _ if Look::of(well.rules()).shows_drought => vec![Stat::Burn, Stat::LongestDrought, Stat::TransitionScore],
        _ => vec![Stat::Lines, Stat::Level, Stat::FinalTime],
    }
}

/// A result's other statistics. Where room is short, the last ones are left out.
pub fn rest_of_result(game: &Game) -> Vec<Stat> {
    let rules = game.setup().rules();
    let by_time = game.setup().kind.objective().ranking() != Ranking::HighestScore;
    let names_bonuses = rules.scoring.names_bonuses();
    let wanted = [
        (Stat::Dug, true),
        (Stat::Score, by_time),
        (Stat::Lines, true),
        (Stat::Level, !by_time),
        (Stat::FinalTime, !by_time),
        (Stat::QuadRate, !names_bonuses),
        (Stat::Pieces, true),
        (Stat::PiecesPerSecond, true),
        (Stat::FinesseFaults, rules.has_finesse()),
        (Stat::AttackPerMinute, rules.attack.is_some()),
        (Stat::Spins, rules.has_spins()),
        (Stat::BestCombo, names_bonuses),
        (Stat::LongestDrought, !names_bonuses),
    ];
    let leading = leading_result(game);
    wanted.into_iter().filter(|(stat, is_wanted)| *is_wanted && !leading.contains(stat)).map(|(stat, _)| stat).collect()
}

/// Leaves out the statistics that have no value in this game.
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
        // A seat can be out while others play on.
        let played = well.ended_at().map_or(elapsed, |at| elapsed.min(at - game.round_starts_at()));
        let per_second = |count: u32| f64::from(count) / seconds(played).max(1.0);
        Some(match self {
            Self::Score => Reading::new(Text::StatScore, words::grouped(stats.score)),
            Self::Lines => Reading::new(Text::StatLines, stats.lines),
            Self::LinesOfGoal => Reading::new(Text::StatLines, format!("{}/{goal}", stats.lines)).with_suffix_from('/'),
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
                Some(left) => Reading::new(Text::StatTime, format!("{left:.1}"))
                    .with_suffix_from('.')
                    .bad_if(left < Micros::from_ms(10_000)),
                None if well.ending() == Some(Ending::GoalReached) => {
                    Reading::new(Text::StatTime, elapsed).with_suffix_from('.')
                }
                None if shows_tenths(game) => {
                    Reading::new(Text::StatTime, format!("{elapsed:.1}")).with_suffix_from('.')
                }
                None => Reading::new(Text::StatTime, format!("{elapsed:.0}")),
            },
            Self::FinalTime => Reading::new(Text::StatTime, elapsed).with_suffix_from('.'),
            Self::Pieces => Reading::new(Text::StatPieces, stats.pieces),
            Self::PiecesPerSecond => Reading::new(Text::StatSpeed, format!("{:.2}", per_second(stats.pieces))),
            Self::FinesseFaults => Reading::new(Text::StatFaults, stats.finesse_faults),
            Self::Wins => {
                Reading::new(Text::StatWins, format!("{}/{goal}", game.referee()?.wins()[seat.0])).with_suffix_from('/')
            }
            Self::BackToBack => Reading::new(Text::StatBackToBack, stats.back_to_back),
            Self::AttackPerMinute => {
                Reading::new(Text::StatAttackRate, format!("{:.1}", 60.0 * per_second(stats.attack)))
                    .with_suffix_from('.')
            }
            Self::Spins => Reading::new(Text::StatSpins, stats.spins),
            Self::BestCombo => Reading::new(Text::StatBestCombo, stats.best_combo),
            Self::Drought => Reading::new(Text::StatDrought, stats.drought).bad_if(stats.drought > 12),
            Self::LongestDrought => Reading::new(Text::StatLongestDrought, stats.longest_drought),
            Self::QuadRate => {
                let percent = 400 * u64::from(stats.quads) / u64::from(stats.lines.max(1));
                Reading::new(Text::StatQuadRate, format!("{percent}%"))
            }
            Self::Burn => Reading::new(Text::StatBurn, stats.lines.saturating_sub(4 * stats.quads)),
            Self::TransitionScore => Reading::new(
                Text::StatTransition,
                stats.transition_score.map_or("-".into(), |score| words::grouped(score.into())),
            ),
            Self::Best => read_best(best?),
        })
    }
}

fn read_best(best: BestView) -> Reading {
    let Some(behind) = best.behind else { return Reading::new(best.label(), best.result).with_suffix_from('.') };
    let emphasis = if behind <= Micros::ZERO { Emphasis::Good } else { Emphasis::Bad };
    let label = if best.is_rival { Text::StatVersusRival } else { Text::StatVersusBest };
    Reading::new(label, format!("{:+.2}", seconds(behind))).with_emphasis(emphasis)
}

/// A game for the score alone has no use for a clock that flickers, and rests between its seconds.
pub fn shows_tenths(game: &Game) -> bool {
    !matches!(game.well(Seat::FIRST).progress().objective(), Objective::Score { .. })
}

pub fn seconds(time: Micros) -> f64 {
    time.0 as f64 / 1e6
}

/// The time since this round began.
pub fn elapsed(game: &Game) -> Micros {
    let verdict = game.referee().and_then(|referee| referee.verdict());
    let until = verdict.map_or(game.clock(), |verdict| verdict.at);
    (until - game.round_starts_at()).max(Micros::ZERO)
}
