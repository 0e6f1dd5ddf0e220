//! What the history says that the player has done, for the menus and the key hints.

use std::collections::{BTreeMap, HashMap};

use super::history::Games;
use super::standings::{Rivalry, count_match};
use super::{Folders, Record};
use crate::game::{GameKind, Mode, Rules};
use crate::replay::OpponentId;

const RECENT_KINDS: usize = 6;

/// Enough to start a game like an earlier one.
#[derive(Clone, PartialEq)]
pub struct UsualGame {
    pub kind: GameKind,
    /// None unless it is a match.
    pub opponent: Option<OpponentId>,
}

impl UsualGame {
    pub fn new(kind: GameKind, opponent: Option<&OpponentId>) -> Self {
        let opponent = if kind.mode.is_match() { opponent.cloned() } else { None };
        Self { kind, opponent }
    }
}

#[derive(Default)]
pub struct Experience {
    /// The latest first, each only once.
    pub recent: Vec<UsualGame>,
    pub rivalries: BTreeMap<OpponentId, Rivalry>,
    /// By the kind of game, and the seed if it was a challenge.
    bests: HashMap<(GameKind, Option<u64>), Record>,
    /// By the rule set's id.
    pieces: HashMap<String, u64>,
}

impl Experience {
    pub fn read(folders: &Folders) -> Self {
        let mut all = Self::default();
        for record in Games::open(folders).map(|record| record.completed(folders)) {
            all.add(record);
        }
        // A line may have been edited into a game that cannot be started.
        all.recent.retain(|game| game.kind.check().is_ok() && Mode::OFFERED.contains(&game.kind.mode));
        all
    }

    fn add(&mut self, record: Record) {
        let kind = record.kind();
        if !record.is_outdated() && record.opponent != Some(OpponentId::Online) {
            let game = UsualGame::new(kind.clone(), record.opponent.as_ref());
            self.recent.retain(|known| *known != game);
            self.recent.insert(0, game);
            self.recent.truncate(RECENT_KINDS);
        }
        count_match(&record, &mut self.rivalries);
        let pieces = record.total_pieces.unwrap_or(record.pieces);
        *self.pieces.entry(record.rules.stored_id().into()).or_default() += u64::from(pieces);
        let key = (kind, record.challenge);
        if record.beats(self.bests.get(&key)) {
            self.bests.insert(key, record);
        }
    }

    pub fn best(&self, kind: &GameKind, challenge: Option<u64>) -> Option<&Record> {
        self.bests.get(&(kind.clone(), challenge))
    }

    pub fn pieces_played(&self, rules: &Rules) -> u64 {
        self.pieces.get(rules.stored_id()).copied().unwrap_or(0)
    }

    pub fn has_beaten(&self, opponent: &OpponentId) -> bool {
        self.rivalries.get(opponent).is_some_and(|rivalry| rivalry.won > 0)
    }
}
