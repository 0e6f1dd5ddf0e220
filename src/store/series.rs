//! The games of one kind, boiled down as they are read: a point for each, the best ten, and averages.

use std::collections::VecDeque;

use super::Record;

const BEST_KEPT: usize = 10;

/// The mean merit of `games` games in a row, without the best and the worst.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Average {
    pub games: usize,
    /// None with too few games, or with two races among them that were not finished.
    pub current: Option<i64>,
    pub best: Option<i64>,
}

#[derive(Clone)]
pub struct Placing {
    pub record: Record,
    /// Its place in [`Series::points`].
    pub point: usize,
}

/// The games of one kind that could set a record.
pub struct Series {
    /// Best first; of equals, the earlier.
    pub best_ten: Vec<Placing>,
    /// When each game with a result started, and its merit. Oldest first.
    pub points: Vec<(i64, i64)>,
    pub averages: [Average; 2],
    /// It counts the races that were not finished too.
    pub games: usize,
    /// The merits that the averages need, latest first. None is a race that was not finished.
    latest: VecDeque<Option<i64>>,
}

impl Default for Series {
    fn default() -> Self {
        let averages = [5, 12].map(|games| Average { games, current: None, best: None });
        Self { best_ten: Vec::new(), points: Vec::new(), averages, games: 0, latest: VecDeque::new() }
    }
}

impl Series {
    /// The standings hold no series without a best game.
    pub fn best(&self) -> &Record {
        &self.best_ten[0].record
    }

    pub(super) fn add(&mut self, record: Record) {
        // A score of nothing sets no record, but is a result.
        let merit = (!record.is_lost_race()).then(|| record.merit().unwrap_or(0));
        self.games += 1;
        self.add_to_averages(merit);
        let Some(merit) = merit else { return };
        let point = self.points.len();
        self.points.push((record.started_unix, merit));
        let place = self.best_ten.partition_point(|placing| self.points[placing.point].1 >= merit);
        if place < BEST_KEPT && record.merit().is_some() {
            self.best_ten.truncate(BEST_KEPT - 1);
            self.best_ten.insert(place, Placing { record, point });
        }
    }

    fn add_to_averages(&mut self, merit: Option<i64>) {
        self.latest.push_front(merit);
        self.latest.truncate(self.averages[1].games);
        for average in self.averages.iter_mut().filter(|average| average.games <= self.latest.len()) {
            average.current = trimmed_mean(self.latest.range(..average.games).copied());
            average.best = average.best.max(average.current);
        }
    }
}

/// A race that was not finished is the worst, so one of them is dropped and a second leaves no average.
fn trimmed_mean(merits: impl ExactSizeIterator<Item = Option<i64>> + Clone) -> Option<i64> {
    let unfinished = merits.clone().filter(Option::is_none).count();
    if unfinished > 1 {
        return None;
    }
    let kept = merits.len() - 2;
    let best = merits.clone().max()??;
    // An unfinished race is the least, and adds nothing to the sum.
    let worst = merits.clone().min()?.unwrap_or(0);
    let sum = merits.flatten().map(i128::from).sum::<i128>() - i128::from(best) - i128::from(worst);
    Some((sum as f64 / kept as f64).round() as i64)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Sprints of so many milliseconds, where 0 is one that was not finished.
    fn sprints(times: &[u32]) -> Series {
        let mut series = Series::default();
        for ms in times {
            let ending = if *ms == 0 { "block_out" } else { "goal_reached" };
            let line = json!({"version": 1, "rules": "modern", "mode": "sprint", "goal": 40, "level": 1, "score": 1,
                "lines": 40, "ms": ms, "ending": ending, "ranked": true, "replay": ""});
            series.add(serde_json::from_value(line).unwrap());
        }
        series
    }

    fn averages(times: &[u32]) -> [[Option<i64>; 2]; 2] {
        sprints(times).averages.map(|average| [average.current, average.best].map(|merit| merit.map(i64::abs)))
    }

    #[test]
    fn an_average_leaves_out_the_best_and_the_worst() {
        assert_eq!(averages(&[10, 20, 30, 40]), [[None; 2]; 2]);
        assert_eq!(averages(&[1, 20, 30, 42, 900]), [[Some(31); 2], [None; 2]]);
        let slowing: Vec<u32> = (1..=13).map(|game| game * 10).collect();
        assert_eq!(averages(&slowing), [[Some(110), Some(30)], [Some(75), Some(65)]]);
    }

    #[test]
    fn an_unfinished_race_is_the_worst_and_two_leave_no_average() {
        assert_eq!(averages(&[10, 20, 30, 40, 0])[0], [Some(30); 2]);
        assert_eq!(averages(&[10, 20, 30, 40, 0, 0])[0], [None, Some(30)]);
    }

    #[test]
    fn the_best_ten_are_in_order_and_the_earlier_wins_a_tie() {
        let series = sprints(&[50, 0, 30, 30, 90, 80, 70, 60, 40, 20, 95, 99, 10]);
        let best: Vec<_> = series.best_ten.iter().map(|placing| (placing.record.ms, placing.point)).collect();
        assert_eq!(best, [(10, 11), (20, 8), (30, 1), (30, 2), (40, 7), (50, 0), (60, 6), (70, 5), (80, 4), (90, 3)]);
        assert_eq!((series.games, series.points.len()), (13, 12));
    }
}
