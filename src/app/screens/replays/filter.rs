//! Which replays the list shows.

use std::sync::Arc;

use crate::game::{Mode, Rules, rules};
use crate::store::StoredReplay;
use crate::ui::{Text, Texts, words};

#[derive(Clone, PartialEq)]
pub enum Filter {
    All,
    Starred,
    Deleted,
    /// Neither given up nor, in a race, topped out.
    Finished,
    Mode(Mode),
    Rules(Arc<Rules>),
    OwnRules,
}

impl Filter {
    /// A mode or a rule set is offered if there is a replay of it, even a deleted one.
    pub fn offered(replays: &[StoredReplay]) -> Vec<Self> {
        let modes = Mode::OFFERED.iter().copied().map(Self::Mode);
        let kinds = [Self::Finished]
            .into_iter()
            .chain(modes)
            .chain(rules::all().iter().cloned().map(Self::Rules))
            .chain([Self::OwnRules]);
        let played = kinds.filter(|filter| replays.iter().any(|replay| filter.matches(replay)));
        [Self::All, Self::Starred, Self::Deleted].into_iter().chain(played).collect()
    }

    pub fn admits(&self, replay: &StoredReplay) -> bool {
        replay.is_deleted == (*self == Self::Deleted) && self.matches(replay)
    }

    /// Ignores whether the replay is in the trash.
    fn matches(&self, replay: &StoredReplay) -> bool {
        match self {
            Self::All | Self::Deleted => true,
            Self::Starred => replay.labels.is_starred,
            Self::Finished => {
                let result = replay.description.as_ref().and_then(|description| description.result.as_ref());
                result.is_some_and(|record| !record.is_lost_race())
            }
            Self::Mode(mode) => replay.rules_and_mode.as_ref().is_some_and(|(_, own)| own == mode),
            Self::Rules(rules) => replay.rules_and_mode.as_ref().is_some_and(|(own, _)| own.id == rules.id),
            Self::OwnRules => replay.rules_and_mode.as_ref().is_some_and(|(rules, _)| !rules.is_built_in),
        }
    }

    pub fn name(&self, texts: Texts) -> String {
        match self {
            Self::All => texts.get(Text::ReplaysAll).into(),
            Self::Starred => texts.get(Text::ReplaysStarred).into(),
            Self::Deleted => texts.get(Text::ReplaysTrash).into(),
            Self::Finished => texts.get(Text::ReplaysFinished).into(),
            Self::Mode(mode) => texts.get(words::mode(*mode).name).into(),
            Self::Rules(rules) => texts.show(&words::rules_name(rules)).into(),
            Self::OwnRules => texts.get(Text::ReplaysOwnRules).into(),
        }
    }

    /// What an empty list says.
    pub fn when_empty(&self) -> Text {
        match self {
            Self::All => Text::ReplaysNone,
            Self::Starred => Text::ReplaysNoneStarred,
            Self::Deleted => Text::ReplaysNoneDeleted,
            Self::Finished | Self::Mode(_) | Self::Rules(_) | Self::OwnRules => Text::ReplaysNoneOfKind,
        }
    }
}
