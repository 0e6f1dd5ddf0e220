//! The player's best game of this kind or the rival's, and how the running one compares with it.

use crate::app::screens::record_text::result_of;
use crate::game::{Micros, Seat, Session};
use crate::store::{Best, standings};
use crate::ui::play::BestView;
use crate::util::task::Task;

pub struct BestGame {
    /// The store looks it up while the game starts.
    lookup: Task<Option<Best>>,
    best: Option<Best>,
    is_rival: bool,
    result: String,
    /// How much later than the best game's the last clear came.
    behind: Option<Micros>,
}

impl BestGame {
    pub fn new(lookup: Task<Option<Best>>, is_rival: bool) -> Self {
        Self { lookup, is_rival, best: None, result: String::new(), behind: None }
    }

    pub fn poll(&mut self) {
        if let Some(Some(best)) = self.lookup.poll() {
            self.result = if best.record.is_lost_race() { "-".into() } else { result_of(&best.record) };
            self.best = Some(best);
        }
    }

    pub fn get(&self) -> Option<&Best> {
        self.best.as_ref()
    }

    /// Compares the times at the last line that both games have cleared.
    pub fn compare_with(&mut self, session: &Session) {
        let Some(best) = self.best.as_ref().filter(|best| !best.splits.is_empty()) else { return };
        let own = standings::splits(session.locks(Seat::FIRST), session.game().setup().kind.objective());
        self.behind = own.iter().zip(&best.splits).next_back().map(|(&own, &best)| own - best);
    }

    pub fn view(&self) -> Option<BestView<'_>> {
        self.best.as_ref().map(|best| BestView {
            is_rival: self.is_rival,
            result: &self.result,
            splits: &best.splits,
            behind: self.behind,
        })
    }
}
