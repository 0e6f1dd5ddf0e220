//! The rows of garbage that a lock sends, and how they arrive.

use super::timing::{ONE, Rise, frames};
use super::{Clear, Spin};
use crate::game::Micros;

/// No single attack is larger, so that no count of rows can overflow.
const LARGEST: i64 = 250;

/// The attacks of one lock, each with a hole of its own: a surge's three, the clear's own, and a perfect clear's.
pub type Volley = [u32; 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combo {
    /// Rows that are added, by the combo's count. A longer combo gets the last.
    Table([u32; 12]),
    /// Each count adds a quarter of the attack.
    Multiplier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GarbageRules {
    /// An attack can be cancelled at once, but enters only after this.
    pub travel_frames: u32,
    pub most_per_piece: u8,
    /// The chance, in percent, that the hole moves from one row of an attack to the next.
    pub messiness: u32,
    pub cancels: bool,
    /// For so many pieces an attack cancels double, if the waiting rows are at least those sent so far.
    pub opening_pieces: u32,
}

impl GarbageRules {
    pub fn travel_time(self) -> Micros {
        frames(self.travel_frames)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    /// These three go by the lines cleared.
    pub no_spin: [u32; 5],
    pub mini_spin: [u32; 5],
    pub full_spin: [u32; 5],
    pub combo: Combo,
    pub back_to_back: u32,
    pub perfect: u32,
    /// Whether a perfect clear's rows are an attack of their own.
    pub is_perfect_apart: bool,
    pub perfect_keeps_chain: bool,
    /// Rows added when four lines or a spin clear garbage.
    pub garbage_bonus: u32,
    /// Breaking a back-to-back chain of at least this length sends its length. 0 is never.
    pub surge_from: u32,
    /// How the multiplier of every attack grows from 1.
    pub rise: Rise,
    pub garbage: GarbageRules,
}

/// What an attack depends on, besides its clear.
#[derive(Clone, Copy, Default)]
pub struct Situation {
    pub clears_garbage: bool,
    /// The length of the back-to-back chain that the clear breaks.
    pub broken_chain: u32,
    /// Since the round began.
    pub elapsed: Micros,
}

impl Attack {
    pub const GUIDELINE: Self = Self {
        no_spin: [0, 0, 1, 2, 4],
        mini_spin: [0, 0, 1, 6, 6],
        full_spin: [0, 2, 4, 6, 6],
        combo: Combo::Table([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]),
        back_to_back: 1,
        perfect: 10,
        is_perfect_apart: false,
        perfect_keeps_chain: false,
        garbage_bonus: 0,
        surge_from: 0,
        rise: Rise::NONE,
        garbage: GarbageRules { travel_frames: 20, most_per_piece: 8, messiness: 0, cancels: true, opening_pieces: 0 },
    };

    /// The clear's own attack with its combo, in quarters of a row.
    #[inline]
    fn quarters(&self, clear: Clear) -> u32 {
        let by_lines = match clear.spin {
            Spin::None => &self.no_spin,
            Spin::Mini => &self.mini_spin,
            Spin::Full => &self.full_spin,
        };
        let base = by_lines[clear.size()] + self.back_to_back * u32::from(clear.back_to_back);
        match &self.combo {
            Combo::Table(rows) => 4 * (base + rows[usize::from(clear.combo).min(rows.len() - 1)]),
            Combo::Multiplier => {
                // A combo of c sends at least ln(1 + 1.25 c) rows, which passes a whole number at each of these.
                let least = [2, 6, 16, 43, 118].into_iter().filter(|&from| clear.combo >= from).count() as u32;
                (base * (4 + u32::from(clear.combo))).max(4 * least)
            }
        }
    }

    /// All of a lock's attacks together.
    #[inline]
    pub fn rows_for(&self, clear: Clear, situation: Situation) -> u32 {
        self.volley(clear, situation).iter().sum()
    }

    #[inline]
    pub(in crate::game) fn volley(&self, clear: Clear, situation: Situation) -> Volley {
        if clear.lines == 0 {
            return Volley::default();
        }
        let multiplier = i64::from(ONE) + self.rise.at(situation.elapsed);
        let rows = |quarters: u32| (i64::from(quarters) * multiplier / i64::from(4 * ONE)).min(LARGEST) as u32;
        let has_surge = self.surge_from > 0 && situation.broken_chain >= self.surge_from;
        let surge = if has_surge { rows(4 * situation.broken_chain) } else { 0 };
        let third = (surge + 1) / 3;
        let bonus = self.garbage_bonus * u32::from(situation.clears_garbage && clear.is_difficult());
        let own = rows(self.quarters(clear)) + bonus;
        let perfect = rows(4 * self.perfect) * u32::from(clear.perfect);
        let [own, perfect] = if self.is_perfect_apart { [own, perfect] } else { [own + perfect, 0] };
        [third, third, surge - 2 * third, own, perfect]
    }
}
